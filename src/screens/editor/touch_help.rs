//! What fingers do: a line for the moment at hand, and a page on request.

use egui::{Painter, Ui};

use super::layout::EditorLayout;
use super::pointer::shape_in_hand;
use super::{Editor, handles};
use crate::ui::handheld;
use crate::ui::theme::TEXT;

const TOPICS: [(&str, &str); 5] = [
    (
        "Build",
        "Pick something under Tools, and tap the field to place it. Draw a wall or a channel with a finger.",
    ),
    (
        "Change",
        "Tap a piece to select it, drag it to move it, and drag its handles to size it. \
        Adjust has its numbers, and copies, mirrors and turns it.",
    ),
    (
        "Look",
        "Slide, pinch and twist with two fingers. One finger slides too, unless it is drawing. \
        Tap the map to go there.",
    ),
    (
        "Two switches under Tools",
        "Select several adds each piece that you tap or drag a box round, and removes a point of a line that you tap. \
        Snap and stack keeps drags to the squares, and places on top of other pieces.",
    ),
    (
        "Try and keep",
        "Test drives the level, or asks whether it can be finished. Menu saves, opens and shares it.",
    ),
];

/// Returns whether it has been closed.
pub fn show_page(ui: &Ui) -> bool {
    handheld::help_page(ui, "The editor", &TOPICS)
}

/// Not beside a sheet, which leaves no room for it.
pub fn show_hint(painter: &Painter, layout: &EditorLayout, editor: &Editor) {
    if editor.sheet.is_none() {
        handles::label(painter, layout.hints, &hint(editor), TEXT);
    }
}

fn hint(editor: &Editor) -> String {
    let brush = editor.brush;
    let does = if editor.latched.shift {
        return "Tap pieces, or drag a box, to select several".to_owned();
    } else if shape_in_hand(&editor.open_level.document, brush).is_some() {
        "tap to lead it on, or draw another"
    } else if brush.draws() {
        "draw it with a finger"
    } else {
        "tap the field to place it"
    };
    let snapping = if editor.latched.command { ", snapping" } else { "" };
    format!("{}{snapping}: {does}", brush.name())
}
