//! The menu of a game that is paused or over.

use egui::{Align2, Ui, vec2};

use super::{Play, hud};
use crate::screens::seek::SeekMatch;
use crate::screens::tabletop::Overlay;
use crate::screens::{Next, Route};
use crate::session::Session;
use crate::ui;
use crate::ui::input::{Input, MenuKey};
use crate::ui::theme::{ACCENT, TEXT};

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Again,
    Help,
    Settings,
    Leave,
}

impl Play {
    pub(super) fn show_menu(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Next {
        const PAUSED: &[(Choice, &str)] = &[
            (Choice::Resume, "Resume"),
            (Choice::Help, "How to play"),
            (Choice::Again, "Start again"),
            (Choice::Settings, "Settings"),
            (Choice::Leave, "Leave"),
        ];
        const OVER: &[(Choice, &str)] = &[(Choice::Again, "Play again"), (Choice::Leave, "Leave")];
        let ((title, color), choices, back) = match self.outcome() {
            None => (("Paused", ACCENT), PAUSED, Choice::Resume),
            Some(outcome) => (hud::verdict(outcome), OVER, Choice::Leave),
        };
        let choice = ui::panel(
            ui,
            "seek menu",
            Align2::CENTER_CENTER,
            ui.max_rect().center() - vec2(0.0, 20.0),
            290.0,
            |ui| {
                ui::line(ui, title, 25.0, color);
                ui::line(
                    ui,
                    &format!("{}, round {}", self.table.rules.seek.map.name, self.table.board.view().round),
                    14.0,
                    TEXT,
                );
                self.menu.show(ui, &mut session.audio, input, choices)
            },
        );
        match choice.or(input.moved(MenuKey::Back).then_some(back)) {
            None => {}
            Some(Choice::Resume) => self.overlay = None,
            Some(Choice::Help) => self.overlay = Some(Overlay::Help),
            Some(Choice::Settings) => return Next::Open(Route::Settings),
            Some(Choice::Leave) => return Next::Back,
            Some(Choice::Again) => {
                let SeekMatch { map, players, seed, .. } = &self.table.rules.seek;
                match SeekMatch::new(map.clone(), players.clone(), seed.wrapping_add(1)) {
                    Ok(seek) => {
                        let stage = self.table.stage;
                        *self = Self::new(seek);
                        self.table.stage = stage;
                    }
                    Err(refusal) => session.notices.refuse(refusal),
                }
            }
        }
        Next::Stay
    }
}
