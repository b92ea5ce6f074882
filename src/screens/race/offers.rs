//! What can be done with a level besides racing it: share it, keep it, or be its author.

use egui::Ui;

use crate::session::Session;
use crate::store::settings::Action;
use crate::ui::input::Input;
use crate::ui::keys;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Offer {
    Share,
    /// Share, with someone else's run as the ghost.
    Answer,
    Keep,
    BeAuthor,
}

impl Offer {
    fn label(self) -> &'static str {
        match self {
            Self::Share => "Share",
            Self::Answer => "Answer",
            Self::Keep => "Keep the level",
            Self::BeAuthor => "Make author time",
        }
    }

    /// Its key, unless the player has bound that; and a gamepad's button, with the action that the button has in a race.
    fn controls(self) -> (&'static str, &'static str, Action) {
        match self {
            Self::Share | Self::Answer => ("KeyC", "Start", Action::Pause),
            Self::Keep => ("KeyK", "X", Action::GiveUp),
            Self::BeAuthor => ("KeyT", "X", Action::GiveUp),
        }
    }

    fn legend(self, session: &Session, input: &Input) -> &'static str {
        match self.controls() {
            (_, button, _) if input.is_pad_in_use => button,
            (key, ..) if session.settings.race_keys.action(key).is_none() => keys::legend(key),
            _ => "Click",
        }
    }

    fn is_pressed(self, session: &Session, input: &Input) -> bool {
        let (key, _, action) = self.controls();
        let by_key = input.keys.iter().any(|pressed| pressed == key)
            && session.settings.race_keys.action(key).is_none();
        by_key || (input.is_pad_in_use && input.pressed(action))
    }
}

/// A row of buttons across a panel. Returns the one that was pressed.
pub fn show(ui: &mut Ui, session: &Session, input: &Input, offers: &[Offer]) -> Option<Offer> {
    if offers.is_empty() {
        return None;
    }
    let row = Vec::from_iter(offers.iter().map(|offer| (offer.legend(session, input), offer.label())));
    let clicked = keys::plain_buttons(ui, &row).map(|index| offers[index]);
    clicked.or_else(|| offers.iter().copied().find(|offer| offer.is_pressed(session, input)))
}
