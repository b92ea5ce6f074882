//! The menu of ready-made calls.

use egui::{Align2, Ui};

use crate::net::GameKind;
use crate::net::signal::Call;
use crate::session::Session;
use crate::ui;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::menu::Menu;
use crate::ui::theme::ACCENT;

/// Opens and closes it, unless the player has bound it to something else.
pub const KEY: &str = "KeyT";
pub const TITLE: &str = "Say something";

#[derive(Clone, Copy)]
pub enum CallChoice {
    Call(Call),
    /// A cell is to be chosen next.
    Ping,
    Nothing,
}

#[derive(Default)]
pub struct CallMenu {
    menu: Menu,
}

pub fn is_key_pressed(input: &Input) -> bool {
    input.keys.iter().any(|key| key == KEY)
}

/// What is said at the end of it.
pub fn praise(game: GameKind) -> Call {
    if game == GameKind::Race { Call::GoodRace } else { Call::GoodGame }
}

impl CallMenu {
    pub fn show(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        game: GameKind,
        has_board: bool,
    ) -> Option<CallChoice> {
        let calls = [Call::Here, Call::Wait, Call::Go, Call::Thanks, Call::Oops, praise(game)];
        let mut choices = Vec::from_iter(has_board.then_some((CallChoice::Ping, "Point at a cell")));
        choices.extend(calls.map(|call| (CallChoice::Call(call), call.words())));
        let is_low = Canvas::of(ui) == Canvas::Sideways;
        choices.push((CallChoice::Nothing, "Back"));
        let choice = ui::panel(ui, "calls", Align2::CENTER_CENTER, ui.max_rect().center(), 220.0, |ui| {
            if !is_low {
                ui::line(ui, TITLE, 24.0, ACCENT);
            }
            self.menu.show(ui, &mut session.audio, input, &choices)
        });
        choice.or((input.moved(MenuKey::Back) || is_key_pressed(input)).then_some(CallChoice::Nothing))
    }
}
