//! Where the player goes from a panel of results.

use super::offers::Offer;
use crate::audio::Cue;
use crate::session::Session;
use crate::store::settings::Action;

pub enum NextStep {
    Continue,
    Restart,
    Menu,
    /// The panel stays.
    Take(Offer),
}

impl NextStep {
    /// By the button of this action, which is heard.
    pub fn chosen(action: Action, session: &mut Session) -> Self {
        session.audio.cue(if action == Action::Back { Cue::MenuBack } else { Cue::MenuSelect });
        match action {
            Action::Back => Self::Menu,
            Action::Restart => Self::Restart,
            _ => Self::Continue,
        }
    }
}
