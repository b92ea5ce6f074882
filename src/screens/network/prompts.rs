//! The wait for a server, which the player may give up.

use egui::{Align2, Ui};

use crate::net::Address;
use crate::session::Session;
use crate::store::settings::Action;
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::{self, keys};

/// Returns whether the player gives up.
pub fn show_connecting(ui: &Ui, session: &Session, input: &Input, address: &Address) -> bool {
    ui::panel(ui, "connecting", Align2::CENTER_CENTER, ui.max_rect().center(), 320.0, |ui| {
        ui::line(ui, "Connecting…", 28.0, ACCENT);
        ui::line(ui, &address.to_string(), 15.0, TEXT);
        ui.add_space(6.0);
        keys::buttons(ui, &session.settings.race_keys, input, &[(Action::Back, "Cancel")]).is_some()
    })
}
