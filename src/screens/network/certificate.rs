//! A server's certificate as a player sees it, and the question whether to trust one that has changed.

use egui::{Align2, FontId, RichText, Ui};

use super::Invitation;
use crate::net::Trust;
use crate::session::Session;
use crate::store::identity::Fingerprint;
use crate::store::pins::Pins;
use crate::ui;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::menu::Menu;
use crate::ui::theme::{ACCENT, DANGER, MUTED, TEXT};

/// Asks what to do when a server has another certificate than its pin.
pub struct CertificatePrompt {
    invitation: Invitation,
    expected: Option<Fingerprint>,
    offered: Fingerprint,
    menu: Menu,
}

impl CertificatePrompt {
    pub fn new(invitation: Invitation, expected: Option<Fingerprint>, offered: Fingerprint) -> Self {
        Self { invitation, expected, offered, menu: Menu::default() }
    }

    /// To the same game, with the new certificate.
    pub fn accepted(&self, session: &Session) -> Invitation {
        let trust = Trust::Accepted(Pins::new(&session.folders), self.offered);
        Invitation { trust, ..self.invitation.clone() }
    }

    /// Returns whether the new one is trusted, once the player has said.
    pub fn show(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Option<bool> {
        const ADVICE: &str = "Either the game there was set up anew, or another computer now has that address, or \
        somebody is posing as it. Nothing has been sent to it. Its host can read you the number from the \
        lobby, or from what the server printed.";
        let expected = self.expected.map_or("It can no longer be read".to_owned(), |pin| grouped(pin, 8));
        let fingerprints = [("Remembered", expected, MUTED), ("Now", grouped(self.offered, 8), TEXT)];
        let advise = |ui: &mut Ui| {
            ui::line(ui, "The certificate has changed", 26.0, DANGER);
            ui::line(ui, &self.invitation.address.to_string(), 15.0, TEXT);
            ui::paragraph(ui, ADVICE, 14.0, TEXT);
        };
        let ask = |ui: &mut Ui| {
            for (label, digits, color) in fingerprints {
                ui::paragraph(ui, label, 12.0, ACCENT);
                ui.label(RichText::new(digits).font(FontId::monospace(13.0)).color(color));
            }
            ui.add_space(6.0);
            self.menu.show(
                ui,
                &mut session.audio,
                input,
                &[(false, "Do not join"), (true, "Trust the new one")],
            )
        };
        let width = if Canvas::of(ui) == Canvas::Sideways { 700.0 } else { 440.0 };
        let center = ui.max_rect().center();
        let answer = ui::panel(ui, "certificate", Align2::CENTER_CENTER, center, width, |ui| {
            ui::in_halves(ui, advise, ask)
        });
        answer.or(input.moved(MenuKey::Back).then_some(false))
    }
}

/// In fours, with this many of them to a line.
pub fn grouped(fingerprint: Fingerprint, across: usize) -> String {
    let digits = fingerprint.to_string();
    let fours = Vec::from_iter((0..digits.len()).step_by(4).map(|at| &digits[at..at + 4]));
    Vec::from_iter(fours.chunks(across).map(|line| line.join(" "))).join("\n")
}
