//! What the screens that are built round a scene share on a phone or a tablet.

mod pinch;
mod setup;
mod sheet;
mod stage;
#[cfg(test)]
mod testing;

use egui::{Color32, Context, Rect, Ui};

use super::canvas::{Canvas, SMALLEST_TEXT};
use super::{page, touch};
pub use pinch::{Pinch, PinchReader};
pub use setup::SetupPage;
pub use sheet::{help_page, scrolling};
pub use stage::Stage;

/// Between buttons, and between the plates of a HUD.
pub const GAP: f32 = 6.0;
pub const BUTTON_HEIGHT: f32 = 44.0;

/// Whether this frame is to be laid out for fingers.
pub fn is_for_fingers(context: &Context) -> bool {
    Canvas::of(context).is_phone() || touch::is_in_use(context)
}

/// Equal buttons across `rect`. Returns the value of the one that was pressed.
pub fn buttons<T: Copy>(ui: &Ui, rect: Rect, row: &[(T, &str)], is_lit: impl Fn(T) -> bool) -> Option<T> {
    let mut pressed = None;
    for (&(value, label), cell) in row.iter().zip(page::cells(rect, row.len(), row.len(), GAP)) {
        if page::button(ui, cell, label, is_lit(value)) {
            pressed = Some(value);
        }
    }
    pressed
}

/// Cuts a strip off the top of `room`, and a gap after it.
pub fn cut_top(room: &mut Rect, height: f32) -> Rect {
    let strip = room.with_max_y(room.top() + height);
    room.min.y = strip.bottom() + GAP;
    strip
}

pub fn cut_bottom(room: &mut Rect, height: f32) -> Rect {
    let strip = room.with_min_y(room.bottom() - height);
    room.max.y = strip.top() - GAP;
    strip
}

pub fn cut_left(room: &mut Rect, width: f32) -> Rect {
    let strip = room.with_max_x(room.left() + width);
    room.min.x = strip.right() + GAP;
    strip
}

pub fn cut_right(room: &mut Rect, width: f32) -> Rect {
    let strip = room.with_min_x(room.right() - width);
    room.max.x = strip.left() - GAP;
    strip
}

/// A headline in the middle of `rect`, which shrinks to fit it.
pub fn caption(ui: &Ui, rect: Rect, words: &str, size: f32, color: Color32) {
    let size = super::size_to_fit(ui.painter(), words, size, rect.width() - 4.0).max(SMALLEST_TEXT);
    super::headline(ui.painter(), rect.center(), words, size, color);
}

/// The room for a list in a panel that also has a title and a button. A phone shows as many of the rows as fit.
pub fn list_strip(ui: &mut Ui, rows: usize, row_height: f32) -> Rect {
    const REST_OF_PANEL: f32 = 130.0;
    let canvas = Canvas::of(ui);
    let height = rows as f32 * canvas.target(row_height);
    super::strip(ui, height.min(canvas.size().y - REST_OF_PANEL))
}
