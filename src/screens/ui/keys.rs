//! Keys drawn as keys, beside what they do.
//! They are named from the player's own bindings, so a hint is never wrong.

use egui::{Align2, Painter, Pos2, Rect, Vec2, vec2};

use super::theme::{INK, TEXT};
use super::{font, text};
use crate::store::settings::{Action, KeyBindings};

const SIZE: f32 = 13.0;
const GAP: f32 = 16.0;

/// What is printed on the key with this name in the settings.
pub fn legend(name: &str) -> &str {
    match name {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "Escape" => "Esc",
        _ => name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(name),
    }
}

/// The legends of the first key of each action.
pub fn of(bindings: &KeyBindings, actions: &[Action]) -> String {
    let first = |&action: &Action| bindings.keys(action).first().map_or("–", |name| legend(name));
    actions.iter().map(first).collect::<Vec<_>>().join(" ")
}

pub fn cap(painter: &Painter, at: Pos2, anchor: Align2, legend: &str) -> Rect {
    let rect = anchor.anchor_size(at, cap_size(painter, legend));
    painter.rect_filled(rect.translate(vec2(0.0, 2.0)), 5, egui::Color32::from_rgb(128, 122, 178));
    painter.rect_filled(rect, 5, TEXT);
    text(painter, rect.center(), Align2::CENTER_CENTER, legend, SIZE - 1.0, INK);
    rect
}

fn cap_size(painter: &Painter, legend: &str) -> Vec2 {
    vec2((width_of(painter, legend, SIZE - 1.0) + 10.0).max(19.0), 17.0)
}

fn width_of(painter: &Painter, words: &str, size: f32) -> f32 {
    painter.layout_no_wrap(words.to_owned(), font(size), TEXT).size().x
}

/// The width that [`hints`] takes.
fn hints_width(painter: &Painter, hints: &[(&str, &str)]) -> f32 {
    let width = |(legend, does): &(&str, &str)| {
        cap_size(painter, legend).x + 6.0 + width_of(painter, does, SIZE) + GAP
    };
    hints.iter().map(width).sum::<f32>() - GAP
}

/// A centred row of legends, each with what it does.
pub fn hints(painter: &Painter, center: Pos2, hints: &[(&str, &str)]) {
    let mut pen = center - vec2(0.5 * hints_width(painter, hints), 0.0);
    for (legend, does) in hints {
        pen.x = cap(painter, pen - vec2(0.0, 1.0), Align2::LEFT_CENTER, legend).right() + 6.0;
        pen.x = text(painter, pen, Align2::LEFT_CENTER, does, SIZE, TEXT).right() + GAP;
    }
}

/// [`hints`] on a plate of their own.
pub fn hint_bar(painter: &Painter, center: Pos2, row: &[(&str, &str)]) {
    super::plate(painter, Rect::from_center_size(center, vec2(hints_width(painter, row) + 28.0, 34.0)));
    hints(painter, center, row);
}
