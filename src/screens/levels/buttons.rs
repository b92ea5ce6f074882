//! The choices as a phone has them: a grid of buttons under the level's details.

use egui::{Rect, Ui, UiBuilder};

use super::Levels;
use super::choices::Selected;
use crate::ui::canvas::Canvas;
use crate::ui::page::{self, Side};

pub const GAP: f32 = 4.0;

fn columns(canvas: Canvas, count: usize) -> usize {
    count.clamp(1, if canvas == Canvas::Upright { 3 } else { 4 })
}

pub fn height(canvas: Canvas, count: usize) -> f32 {
    count.div_ceil(columns(canvas, count)) as f32 * (canvas.target(0.0) + GAP) - GAP
}

impl Levels {
    /// Returns the index of the one that was pressed.
    pub(super) fn show_buttons(&mut self, ui: &mut Ui, selected: &Selected, rect: Rect) -> Option<usize> {
        let choices = selected.choices();
        let cells = page::cells(rect, choices.len(), columns(Canvas::of(ui), choices.len()), GAP);
        // The longest label fits at this size.
        let size = if Canvas::of(ui) == Canvas::Upright { 13.0 } else { 11.5 };
        let mut pressed = None;
        for (index, (choice, cell)) in choices.into_iter().zip(cells).enumerate() {
            let mut ui = ui.new_child(UiBuilder::new());
            if selected.hindrance(choice).is_some() {
                ui.set_opacity(0.45);
            }
            if page::button_with_size(&ui, cell, &selected.label(choice), size, index == self.choices.cursor)
            {
                pressed = Some(index);
            }
        }
        self.choices.cursor = pressed?;
        self.focus = Side::Details;
        pressed
    }
}
