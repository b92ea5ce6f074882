//! The end of a set: each level's time, medal, falls and retries, their sum,
//! and its place among the set's records.

use std::sync::Arc;

use egui::{Align2, Ui, vec2};

use super::onward::NextStep;
use super::ranks::{keep, show_ranks};
use crate::race::Time;
use crate::session::Session;
use crate::store::medals::Medal;
use crate::store::records::{Finish, Placement};
use crate::store::replay::Replay;
use crate::store::settings::Action;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, GOOD, MUTED};
use crate::ui::{self, keys, medal};
use crate::view::table::{self, INSET, RowSize, TableRow};

/// In points from the right.
const MEDAL_MIDDLE: f32 = 96.0;

/// A finished level.
#[derive(Clone)]
pub struct FinishedLevel {
    pub replay: Arc<Replay>,
    /// Time-outs and restarts before the finish.
    pub retries: u32,
}

impl FinishedLevel {
    pub fn time(&self) -> Time {
        self.replay.time.unwrap_or_default()
    }
}

pub struct Totals {
    name: String,
    levels: Vec<FinishedLevel>,
    /// `None` if the record could not be saved.
    pub placed: Option<Placement>,
}

impl Totals {
    pub fn record(name: &str, levels: Vec<FinishedLevel>, session: &mut Session) -> Self {
        let finishes: Vec<_> =
            levels.iter().map(|done| Finish { replay: &done.replay, retries: done.retries }).collect();
        let placed = keep(session.records.add_set(name, &finishes), session);
        Self { name: name.to_owned(), levels, placed }
    }

    /// After the record has been given a name.
    pub fn read_again(&mut self, session: &Session) {
        if let Some(placed) = &mut self.placed {
            placed.table = session.records.of_set(self.levels.iter().map(|done| &*done.replay.level));
        }
    }

    pub fn time(&self) -> Time {
        self.levels.iter().map(FinishedLevel::time).sum()
    }

    /// `medals` are those of its levels.
    pub fn show(
        &self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        medals: &[Option<Medal>],
    ) -> Option<NextStep> {
        let width = if Canvas::of(ui) == Canvas::Sideways { 700.0 } else { 440.0 };
        let pressed = ui::panel(ui, "totals", Align2::CENTER_CENTER, ui.max_rect().center(), width, |ui| {
            ui::line(ui, &self.name, 28.0, ACCENT);
            ui::in_halves(ui, |ui| self.show_levels(ui, medals), |ui| self.show_standing(ui));
            let row = [(Action::Start, "Done"), (Action::Restart, "Play again"), (Action::Back, "Menu")];
            keys::buttons(ui, &session.settings.race_keys, input, &row)
        });
        pressed.map(|action| {
            NextStep::chosen(if action == Action::Start { Action::Back } else { action }, session)
        })
    }

    fn retries(&self) -> u32 {
        self.levels.iter().map(|done| done.retries).sum()
    }

    fn show_levels(&self, ui: &mut Ui, medals: &[Option<Medal>]) {
        let [falls_end, retries_end] = column_ends(ui);
        table::show_headings(ui, &[("Falls", falls_end), ("Retries", retries_end), ("Time", INSET)]);
        egui::ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
            for (done, &earned) in self.levels.iter().zip(medals) {
                let row = TableRow::named(&done.replay.level_name, RowSize::USUAL);
                let corner = ui.cursor().right_top();
                show_row(ui, &row, done.replay.trajectory.falls(), done.retries, done.time());
                if let Some(earned) = earned {
                    let center = corner + vec2(-MEDAL_MIDDLE, 0.5 * row.size.height);
                    medal::draw(ui.painter(), center, 9.5, earned, true);
                }
            }
        });
        ui.add_space(4.0);
        let falls = self.levels.iter().map(|done| done.replay.trajectory.falls()).sum();
        let total = TableRow { is_lit: true, ..TableRow::named("Total", RowSize::LARGE) };
        show_row(ui, &total, falls, self.retries(), self.time());
        ui.add_space(8.0);
    }

    fn show_standing(&self, ui: &mut Ui) {
        let Some(placed) = &self.placed else { return };
        if self.retries() == 0 {
            ui::line(ui, "A clean run! The best clean runs:", 14.0, GOOD);
            show_ranks(ui, &placed.table.top_clean(), placed.clean_rank);
        } else {
            ui::line(ui, "The best totals:", 14.0, MUTED);
            show_ranks(ui, &placed.table.top(), placed.rank);
        }
    }
}

/// Those of the falls and the retries, in points from the right.
fn column_ends(ui: &Ui) -> [f32; 2] {
    if Canvas::of(ui).is_phone() { [166.0, 116.0] } else { [210.0, 144.0] }
}

fn show_row(ui: &mut Ui, row: &TableRow, falls: u32, retries: u32, time: Time) {
    let [falls_end, retries_end] = column_ends(ui);
    row.show(ui, &[row.figure(falls, falls_end), row.figure(retries, retries_end), row.figure(time, INSET)]);
}
