//! The card beside a level's results that counts new medals of the Tour, and announces a design that they earn.

use egui::{Align2, Color32, Rect, Ui, Vec2, pos2, vec2};

use crate::session::tour_gain::TourGain;
use crate::store::designs::Design;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ACCENT, GOOD, MARGIN, MUTED, TEXT};
use crate::ui::{self, counted, page};
use crate::view::Entrant;

const WIDTH: f32 = 190.0;
const BADGE_RADIUS: f32 = 32.0;
const STRIP: Vec2 = vec2(384.0, 58.0);
const WHERE_TO_CHOOSE: &str = "Choose it under Marbles";

pub fn show(ui: &Ui, gain: TourGain) {
    if Canvas::of(ui).is_phone() {
        return show_strip(ui, gain);
    }
    let screen = ui.max_rect();
    let left = (screen.center().x - WIDTH - 200.0).max(screen.left() + MARGIN);
    ui::panel(ui, "gain", Align2::LEFT_CENTER, pos2(left, screen.center().y - 12.0), WIDTH, |ui| {
        ui::line(ui, &gained(gain), 24.0, GOOD);
        ui::line(ui, &so_far(gain), 13.0, TEXT);
        if let Some(design) = gain.new_design() {
            ui.add_space(6.0);
            ui::line(ui, "A new marble!", 20.0, ACCENT);
            let marble = Entrant::showing(design);
            let center = ui::strip(ui, 2.0 * BADGE_RADIUS).center();
            marble.show_badge(ui.painter(), center, BADGE_RADIUS);
            ui::line(ui, marble.pattern.name(), 18.0, TEXT);
            ui::line(ui, WHERE_TO_CHOOSE, 12.0, MUTED);
        } else if let Some(words) = still_to_go(gain) {
            ui::line(ui, &words, 13.0, MUTED);
        }
    });
}

/// The same across the top of a phone.
fn show_strip(ui: &Ui, gain: TourGain) {
    let painter = ui.painter();
    let plate = Align2::CENTER_TOP.align_size_within_rect(STRIP, page::room(ui));
    ui::plate(painter, plate);
    let (left, mut right) = plate.shrink(8.0).split_left_right_at_fraction(0.4);
    let two_lines = |rect: Rect, upper: &str, color: Color32, lower: &str| {
        let (above, below) = rect.split_top_bottom_at_fraction(0.6);
        ui::label(painter, above, upper, 19.0, color);
        ui::label(painter, below, lower, 12.0, TEXT);
    };
    two_lines(left, &gained(gain), GOOD, &so_far(gain));
    if let Some(design) = gain.new_design() {
        let marble = Entrant::showing(design);
        let radius = 0.5 * right.height();
        marble.show_badge(painter, right.right_center() - vec2(radius, 0.0), radius);
        right.max.x -= 2.0 * radius + 4.0;
        two_lines(right, &format!("A new marble: {}", marble.pattern.name()), ACCENT, WHERE_TO_CHOOSE);
    } else if let Some(words) = still_to_go(gain) {
        ui::label(painter, right, &words, 13.0, MUTED);
    }
}

fn gained(gain: TourGain) -> String {
    format!("+{}", counted(gain.new_medals, "medal"))
}

fn so_far(gain: TourGain) -> String {
    format!("{} in the Tour so far", gain.medals)
}

fn still_to_go(gain: TourGain) -> Option<String> {
    let next = Design::next_after(gain.medals)?;
    Some(format!("{} more for a new marble", next.medals_needed() - gain.medals))
}
