//! Draws a form's rows, to suit a lit row or a dark one, and reads the mouse on their arrows and sliders.

use egui::{Align2, Color32, Rect, Sense, Ui, pos2, vec2};

use super::{Field, FormEvent, FormStyle, Step, Text, Widget};
use crate::ui;
use crate::ui::list::{INSET, Row};
use crate::ui::theme::{ACCENT, INK, MUTED, RAISED, TEXT};
use crate::ui::touch::{self, Gesture};

/// Returns what the mouse did to an arrow or a slider. A click elsewhere on the row is the form's to read.
pub fn show<Id: Copy>(ui: &Ui, style: FormStyle, row: &Row, field: &Field<Id>) -> Option<FormEvent<Id>> {
    let style = FormStyle { value_width: value_width(ui, style, row, field), ..style };
    if !matches!(field.widget, Widget::Button | Widget::Custom { .. }) {
        let color = if field.is_read_only() { MUTED } else { TEXT };
        row.label(ui.painter(), [field.indent, style.value_width], &field.label, style.label_size, color);
    }
    match &field.widget {
        Widget::Button => button(ui, row, &field.label),
        Widget::Switch(is_on) => switch(ui, style, row, *is_on),
        Widget::Text(text) => boxed(ui, style, row, &text.words),
        Widget::ReadOnly(words) => centered(ui, style, row, words, style.value_width),
        Widget::Picker(words) | Widget::PickerOrText(Text { words, .. }) => {
            return picker(ui, style, row, words).map(|step| FormEvent::Stepped(field.id, step));
        }
        Widget::Slider { share, words } => {
            return slider(ui, style, row, *share, words).map(|share| FormEvent::Slid(field.id, share));
        }
        Widget::Custom { .. } => {}
    }
    None
}

/// The value gives up some of its room to a long label, such as a player's name.
fn value_width<Id>(ui: &Ui, style: FormStyle, row: &Row, field: &Field<Id>) -> f32 {
    const GAP: f32 = 4.0;
    let label = field.indent + ui::keys::width_of(ui.painter(), &field.label, style.label_size);
    let left_over = row.rect.width() - 2.0 * INSET - label - GAP;
    left_over.clamp(0.6 * style.value_width, style.value_width)
}

/// For a finger, a part of a row is as tall as all of the row that is in sight.
fn reach_of(ui: &Ui, row: &Row, part: Rect) -> Rect {
    let height = if touch::is_in_use(ui) { row.response.rect.y_range() } else { part.y_range() };
    Rect::from_x_y_ranges(part.x_range(), height)
}

fn groove(row: &Row) -> Color32 {
    if row.is_lit { INK.gamma_multiply(0.25) } else { RAISED }
}

fn button(ui: &Ui, row: &Row, label: &str) {
    if !row.is_lit {
        row.clipped(ui.painter()).rect_filled(row.rect.shrink2(vec2(0.0, 2.0)), 8, RAISED);
    }
    let size = 0.25 * row.rect.height().min(FormStyle::WIDE.row_height) + 9.0;
    ui::label(&row.clipped(ui.painter()), row.rect.shrink2(vec2(INSET, 0.0)), label, size, row.color(TEXT));
}

fn switch(ui: &Ui, style: FormStyle, row: &Row, is_on: bool) {
    let track = Align2::RIGHT_CENTER.anchor_size(style.value_rect(row).right_center(), vec2(38.0, 20.0));
    let painter = row.clipped(ui.painter());
    let knob_at = |x| pos2(x, track.center().y);
    if is_on {
        painter.rect_filled(track, 10, row.color(ACCENT));
        painter.circle_filled(knob_at(track.right() - 10.0), 7.0, if row.is_lit { ACCENT } else { INK });
    } else {
        painter.rect_filled(track, 10, groove(row));
        painter.circle_filled(knob_at(track.left() + 10.0), 7.0, row.color(MUTED));
    }
    row.value(ui.painter(), 48.0, if is_on { "On" } else { "Off" }, style.value_size, TEXT);
}

fn centered(ui: &Ui, style: FormStyle, row: &Row, words: &str, width: f32) {
    let rect = Rect::from_center_size(style.value_rect(row).center(), vec2(width, 0.0));
    ui::label(&row.clipped(ui.painter()), rect, words, style.value_size, row.color(TEXT));
}

fn boxed(ui: &Ui, style: FormStyle, row: &Row, words: &str) {
    row.clipped(ui.painter()).rect_filled(style.value_rect(row), 7, groove(row).gamma_multiply(0.6));
    centered(ui, style, row, words, style.value_width - 2.0 * style.arrow_width);
}

/// Returns the arrow that was clicked.
fn picker(ui: &Ui, style: FormStyle, row: &Row, words: &str) -> Option<Step> {
    boxed(ui, style, row, words);
    let room = style.value_rect(row);
    let ends = [
        (Step::Previous, "◀", room.with_max_x(room.left() + style.arrow_width)),
        (Step::Next, "▶", room.with_min_x(room.right() - style.arrow_width)),
    ];
    let mut clicked = None;
    for (step, arrow, rect) in ends {
        ui::text(
            &row.clipped(ui.painter()),
            rect.center(),
            Align2::CENTER_CENTER,
            arrow,
            12.0,
            row.color(MUTED),
        );
        if ui.interact(reach_of(ui, row, rect), row.response.id.with(arrow), Sense::CLICK).clicked() {
            clicked = Some(step);
        }
    }
    clicked
}

/// Returns the share that the mouse holds it at.
fn slider(ui: &Ui, style: FormStyle, row: &Row, share: f32, words: &str) -> Option<f32> {
    let corner = style.value_rect(row).left_center() + vec2(7.0, -3.0);
    let track = Rect::from_min_size(corner, vec2(style.value_width - 66.0, 6.0));
    let knob = ui::within(track, share, 0.5);
    let painter = row.clipped(ui.painter());
    painter.rect_filled(track, 3, groove(row));
    painter.rect_filled(track.with_max_x(knob.x), 3, row.color(ACCENT));
    painter.circle_filled(knob, 7.5, row.color(TEXT));
    row.value(ui.painter(), 0.0, words, style.value_size, TEXT);

    let reach = reach_of(ui, row, track.expand2(vec2(10.0, 11.0)));
    let response = ui.interact(reach, row.response.id.with("slider"), Sense::CLICK | Sense::DRAG);
    // A finger that has yet to go across may be scrolling the rows.
    let is_sliding = touch::finger_on(ui, reach).is_none_or(|finger| finger.gesture == Gesture::Across);
    let pointer = response.interact_pointer_pos().filter(|_| is_sliding || response.clicked())?;
    Some(egui::remap_clamp(pointer.x, track.x_range(), 0.0..=1.0))
}
