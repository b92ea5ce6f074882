//! The sizes of a form's rows, and the plate that holds them on the right of a page.

use egui::{Rect, Ui, vec2};

use crate::ui;
use crate::ui::canvas::Canvas;
use crate::ui::list::{INSET, Row};
use crate::ui::page;
use crate::ui::theme::{EDGE, MUTED};

/// At the foot of a plate.
const HELP_HEIGHT: f32 = 44.0;

#[derive(Clone, Copy, Debug)]
pub struct FormStyle {
    pub row_height: f32,
    pub label_size: f32,
    pub value_size: f32,
    /// Of the box at the right end of a row, with its arrows.
    pub value_width: f32,
    pub arrow_width: f32,
}

impl FormStyle {
    /// For the right of a page.
    pub const WIDE: Self =
        Self { row_height: 36.0, label_size: 16.0, value_size: 15.0, value_width: 230.0, arrow_width: 30.0 };
    /// For a panel beside a scene.
    pub const NARROW: Self =
        Self { row_height: 31.0, label_size: 14.0, value_size: 13.0, value_width: 164.0, arrow_width: 20.0 };

    /// As [`super::Form::show`] has it on this frame's canvas: a phone's rows and arrows are for fingers.
    pub fn on(self, ui: &Ui) -> Self {
        let canvas = Canvas::of(ui);
        let widest = if canvas == Canvas::Upright { 190.0 } else { f32::INFINITY };
        Self {
            row_height: canvas.target(self.row_height),
            value_width: self.value_width.min(widest),
            arrow_width: if canvas.is_phone() { self.arrow_width.max(32.0) } else { self.arrow_width },
            ..self
        }
    }

    pub fn height_of(self, rows: usize) -> f32 {
        rows as f32 * self.row_height
    }

    pub fn value_rect(self, row: &Row) -> Rect {
        row.rect.shrink2(vec2(INSET, 4.0)).with_min_x(row.rect.right() - INSET - self.value_width)
    }
}

/// A name and a line about it above a form, and a word of help below.
pub struct Plate<'a> {
    pub name: &'a str,
    pub about: &'a str,
    pub help: &'a str,
}

impl Plate<'_> {
    /// Draws it at the top of `most`. Returns the room inside, which is `height` tall if `most` allows.
    pub fn show(&self, ui: &mut Ui, most: Rect, height: f32) -> Rect {
        let padding = Canvas::of(ui).padding();
        let needed = 2.0 * padding + page::HEADING + height + HELP_HEIGHT;
        let plate = most.with_max_y(most.top() + needed.min(most.height()));
        ui::plate(ui.painter(), plate);
        let room = page::heading(ui, plate.shrink(padding), self.name, self.about);
        let (inside, foot) = room.split_top_bottom_at_y(room.bottom() - HELP_HEIGHT);
        ui.painter().hline(foot.x_range(), foot.top() + 6.0, EDGE);
        ui::paragraph(&mut page::inside(ui, foot.translate(vec2(0.0, 13.0))), self.help, 13.0, MUTED);
        inside
    }
}
