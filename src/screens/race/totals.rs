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
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, GOOD, MUTED};
use crate::ui::{self, keys, medal};
use crate::view::table::{self, INSET, RowSize, TableRow};

/// Where the columns end, in points from the right.
const FALLS_END: f32 = 210.0;
const RETRIES_END: f32 = 144.0;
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
        let falls = self.levels.iter().map(|done| done.replay.trajectory.falls()).sum();
        let retries = self.levels.iter().map(|done| done.retries).sum();
        let pressed = ui::panel(ui, "totals", Align2::CENTER_CENTER, ui.max_rect().center(), 440.0, |ui| {
            ui::line(ui, &self.name, 28.0, ACCENT);
            table::show_headings(ui, &[("Falls", FALLS_END), ("Retries", RETRIES_END), ("Time", INSET)]);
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
            let total = TableRow { is_lit: true, ..TableRow::named("Total", RowSize::LARGE) };
            show_row(ui, &total, falls, retries, self.time());
            ui.add_space(8.0);
            self.show_standing(ui, retries == 0);
            let row = [(Action::Start, "Done"), (Action::Restart, "Play again"), (Action::Back, "Menu")];
            keys::buttons(ui, &session.settings.race_keys, input, &row)
        });
        pressed.map(|action| {
            NextStep::chosen(if action == Action::Start { Action::Back } else { action }, session)
        })
    }

    fn show_standing(&self, ui: &mut Ui, is_clean: bool) {
        let Some(placed) = &self.placed else { return };
        if is_clean {
            ui::line(ui, "A clean run! The best clean runs:", 14.0, GOOD);
            show_ranks(ui, &placed.table.top_clean(), placed.clean_rank);
        } else {
            ui::line(ui, "The best totals:", 14.0, MUTED);
            show_ranks(ui, &placed.table.top(), placed.rank);
        }
    }
}

fn show_row(ui: &mut Ui, row: &TableRow, falls: u32, retries: u32, time: Time) {
    row.show(ui, &[row.figure(falls, FALLS_END), row.figure(retries, RETRIES_END), row.figure(time, INSET)]);
}
