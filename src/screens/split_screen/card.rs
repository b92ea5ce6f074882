//! One seat on the page where players join. Each card fills the `Ui` that it is given.

use egui::{Align2, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

use crate::ui::controller::Controller;
use crate::ui::form::Step;
use crate::ui::theme::{ACCENT, EDGE, MUTED, RAISED, TEXT};
use crate::ui::{self, keys, page, text};
use crate::view::Entrant;

const MARBLE_RADIUS: f32 = 38.0;

fn marble_center(card: Rect) -> Pos2 {
    ui::within(card, 0.5, 0.39)
}

/// `is_next` for the one that the next player will get.
pub fn show_free(ui: &Ui, is_next: bool) {
    let painter = ui.painter();
    let card = ui.max_rect();
    let center = marble_center(card);
    let color = if is_next { ACCENT } else { MUTED };
    painter.rect_filled(card, 10, RAISED.gamma_multiply(0.3));
    painter.circle_stroke(center, MARBLE_RADIUS - 2.0, Stroke::new(2.0, EDGE.color));
    text(painter, center, Align2::CENTER_CENTER, "+", 36.0, color);
    let words = if is_next { "Press to join" } else { "Free" };
    text(painter, center + vec2(0.0, MARBLE_RADIUS + 16.0), Align2::CENTER_CENTER, words, 16.0, color);
}

/// Returns the way of an arrow that was clicked.
pub fn show_taken(ui: &Ui, entrant: &Entrant, controller: Controller) -> Option<Step> {
    let painter = ui.painter();
    let card = ui.max_rect();
    let center = marble_center(card);
    painter.rect(card, 10, RAISED.gamma_multiply(0.6), Stroke::new(2.0, entrant.paint()), StrokeKind::Inside);
    entrant.show_badge(painter, center, MARBLE_RADIUS);
    let line =
        |at: Pos2, words: &str, size, color| text(painter, at, Align2::CENTER_CENTER, words, size, color);
    line(card.center_top() + vec2(0.0, 21.0), &entrant.name, 20.0, TEXT);
    line(center + vec2(0.0, MARBLE_RADIUS + 16.0), entrant.pattern.name(), 16.0, TEXT);
    line(card.center_bottom() - vec2(0.0, 42.0), controller.name(), 14.0, MUTED);
    keys::hints(painter, card.center_bottom() - vec2(0.0, 18.0), &[(controller.give_up_legend(), "Leave")]);

    let mut clicked = None;
    for (step, arrow, side) in [(Step::Previous, "◀", -1.0), (Step::Next, "▶", 1.0)] {
        let rect =
            Rect::from_center_size(center + vec2(side * (MARBLE_RADIUS + 21.0), 0.0), vec2(30.0, 36.0));
        if page::button_with_size(ui, rect, arrow, 13.0, false) {
            clicked = Some(step);
        }
    }
    clicked
}
