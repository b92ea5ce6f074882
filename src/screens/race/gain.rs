//! The card beside a level's results that counts new medals of the Tour, and announces a design that they earn.

use egui::{Align2, Ui, pos2};

use crate::session::tour_gain::TourGain;
use crate::store::designs::Design;
use crate::ui::theme::{ACCENT, GOOD, MARGIN, MUTED, TEXT};
use crate::ui::{self, counted};
use crate::view::Entrant;

const WIDTH: f32 = 190.0;
const BADGE_RADIUS: f32 = 32.0;

pub fn show(ui: &Ui, gain: TourGain) {
    let screen = ui.max_rect();
    let left = (screen.center().x - WIDTH - 200.0).max(screen.left() + MARGIN);
    ui::panel(ui, "gain", Align2::LEFT_CENTER, pos2(left, screen.center().y - 12.0), WIDTH, |ui| {
        ui::line(ui, &format!("+{}", counted(gain.new_medals, "medal")), 24.0, GOOD);
        ui::line(ui, &format!("{} in the Tour so far", gain.medals), 13.0, TEXT);
        if let Some(design) = gain.new_design() {
            ui.add_space(6.0);
            ui::line(ui, "A new marble!", 20.0, ACCENT);
            let marble = Entrant::showing(design);
            let center = ui::strip(ui, 2.0 * BADGE_RADIUS).center();
            marble.show_badge(ui.painter(), center, BADGE_RADIUS);
            ui::line(ui, marble.pattern.name(), 18.0, TEXT);
            ui::line(ui, "Choose it under Marbles", 12.0, MUTED);
        } else if let Some(next) = Design::next_after(gain.medals) {
            ui::line(
                ui,
                &format!("{} more for a new marble", next.medals_needed() - gain.medals),
                13.0,
                MUTED,
            );
        }
    });
}
