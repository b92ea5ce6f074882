//! The end of a set: each level's time, falls and retries, their sum,
//! and its place among the set's records.

use std::sync::Arc;

use egui::{Align2, Color32, Stroke, Ui};

use super::Transition;
use super::results::{keep, show_ranks, transition_for};
use crate::race::Time;
use crate::session::Session;
use crate::store::records::{Finish, Placement};
use crate::store::replay::Replay;
use crate::store::settings::Action;
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, GOOD, MUTED, RAISED, TEXT};
use crate::ui::{self, keys};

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

    pub fn show(&self, ui: &Ui, session: &mut Session, input: &Input) -> Option<Transition> {
        let falls = self.levels.iter().map(|done| done.replay.trajectory.falls()).sum();
        let retries = self.levels.iter().map(|done| done.retries).sum();
        let pressed = ui::panel(ui, "totals", Align2::CENTER_CENTER, ui.max_rect().center(), 440.0, |ui| {
            ui::line(ui, &self.name, 28.0, ACCENT);
            row(ui, ["", "Falls", "Retries", "Time"].map(String::from), 12.0, MUTED);
            egui::ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
                for done in &self.levels {
                    row(
                        ui,
                        cells(
                            &done.replay.level_name,
                            done.replay.trajectory.falls(),
                            done.retries,
                            done.time(),
                        ),
                        16.0,
                        TEXT,
                    );
                }
            });
            let rule = ui::strip(ui, 2.0);
            ui.painter().hline(rule.x_range(), rule.center().y, Stroke::new(1.5, RAISED));
            row(ui, cells("Total", falls, retries, self.time()), 23.0, ACCENT);
            ui.add_space(4.0);
            self.show_standing(ui, retries == 0);
            let row = [(Action::Start, "Done"), (Action::Restart, "Play again"), (Action::Back, "Menu")];
            keys::buttons(ui, &session.settings.race_keys, input, &row)
        });
        pressed.map(|action| {
            transition_for(if action == Action::Start { Action::Back } else { action }, session)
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

fn cells(name: &str, falls: u32, retries: u32, time: Time) -> [String; 4] {
    [name.to_owned(), falls.to_string(), retries.to_string(), time.to_string()]
}

fn row(ui: &mut Ui, cells: [String; 4], size: f32, color: Color32) {
    let strip = ui::strip(ui, 1.25 * size);
    let columns = [
        (0.03, Align2::LEFT_CENTER),
        (0.48, Align2::CENTER_CENTER),
        (0.63, Align2::CENTER_CENTER),
        (0.97, Align2::RIGHT_CENTER),
    ];
    for (cell, (across, anchor)) in cells.iter().zip(columns) {
        ui::fitted_text(
            ui.painter(),
            ui::within(strip, across, 0.5),
            anchor,
            cell,
            size,
            color,
            0.39 * strip.width(),
        );
    }
}
