//! The plates at the edges of any race's picture: the level, the clock, the speed, the map and F3's legend.

use egui::{Align2, Pos2, Rect, Stroke, Ui, vec2};

use super::layout::{HudLayout, LEGEND_SIZE, PLATE_HEIGHT};
use super::{paint, plate_at, signed};
use crate::physics::tuning::PUSH_FADE_SPEED;
use crate::race::TIME_LIMIT;
use crate::ui::theme::{ACCENT, DANGER, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, fitted_text, text, within};
use crate::view::race_view::HURRY_SECONDS;
use crate::view::vectors::{self, NORMAL_COLOR, TANGENT_COLOR};

pub fn show_level(ui: &Ui, caption: &str, name: &str) {
    let painter = ui.painter();
    let HudLayout { level: most, canvas, .. } = HudLayout::of(ui);
    let width = most.width() - 26.0;
    let size = if canvas.is_phone() { ui::size_to_fit(painter, name, 19.0, width).max(13.0) } else { 19.0 };
    let backing = painter.add(egui::Shape::Noop);
    let at = most.min + vec2(13.0, 7.0);
    let caption = fitted_text(painter, at, Align2::LEFT_TOP, caption, 11.0, MUTED, width);
    let name = fitted_text(painter, at + vec2(0.0, 12.0), Align2::LEFT_TOP, name, size, TEXT, width);
    let rect = most.with_max_x(caption.union(name).right() + 13.0);
    painter.set(backing, ui::plate_shape(rect));
}

/// The time used beside the time left, which is `None` in practice.
pub fn show_clock(ui: &Ui, seconds_left: Option<f64>) {
    let painter = ui.painter();
    let rect = HudLayout::of(ui).clock;
    ui::plate(painter, rect);
    let Some(left) = seconds_left else {
        text(painter, rect.center(), Align2::CENTER_CENTER, "Practice", 21.0, TEXT);
        return;
    };
    let is_hurried = left <= HURRY_SECONDS;
    if is_hurried {
        let pulse = left.fract() as f32;
        painter.rect_stroke(
            rect,
            ui::theme::CORNER,
            Stroke::new(1.0 + 3.0 * pulse, DANGER),
            egui::StrokeKind::Inside,
        );
    }
    let used = TIME_LIMIT.seconds() - left;
    let left_color = if is_hurried { DANGER } else { ACCENT };
    for (across, label, seconds, color) in [(0.26, "Time", used, TEXT), (0.74, "Left", left, left_color)] {
        text(painter, within(rect, across, 0.22), Align2::CENTER_CENTER, label, 11.0, MUTED);
        text(
            painter,
            within(rect, across, 0.64),
            Align2::CENTER_CENTER,
            &format!("{seconds:04.1}"),
            30.0,
            color,
        );
    }
    painter.vline(rect.center().x, rect.y_range().shrink(9.0), ui::theme::EDGE);
}

pub fn show_speed(ui: &Ui, speed: f64) {
    let painter = ui.painter();
    let rect = plate_at(ui, Align2::LEFT_BOTTOM, vec2(128.0, PLATE_HEIGHT));
    let inner = rect.shrink2(vec2(13.0, 9.0));
    text(painter, inner.left_top() + vec2(0.0, 12.0), Align2::LEFT_CENTER, "Speed", 11.0, MUTED);
    text(
        painter,
        inner.right_top() + vec2(0.0, 9.0),
        Align2::RIGHT_CENTER,
        &format!("{speed:.0}"),
        21.0,
        TEXT,
    );
    let bar = inner.with_min_y(inner.bottom() - 6.0);
    painter.rect_filled(bar, 3, RAISED);
    let share = (speed / PUSH_FADE_SPEED).min(1.0) as f32;
    painter.rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 3, ACCENT);
}

/// The plate at the top right: room for the minimap, and beside it a bar from the start up to the finish.
pub struct MapPlate {
    pub map: Rect,
    pub bar: Rect,
}

impl MapPlate {
    /// With the bar filled as far as `progress`, and a notch at each of the `marks`.
    pub fn show(ui: &Ui, progress: f32, marks: impl IntoIterator<Item = f32>) -> Self {
        let rect = HudLayout::of(ui).map;
        ui::plate(ui.painter(), rect);
        let (map, bar) = rect.shrink(8.0).split_left_right_at_x(rect.right() - 24.0);
        let plate = Self { map, bar: bar.translate(vec2(3.0, 0.0)).shrink2(vec2(5.0, 0.0)) };
        ui.painter().rect_filled(plate.bar, 3, RAISED);
        ui.painter().rect_filled(plate.bar.with_min_y(plate.on_bar(progress).y), 3, ACCENT);
        for mark in marks {
            ui.painter().hline(plate.bar.x_range(), plate.on_bar(mark).y, Stroke::new(1.5, INK));
        }
        plate
    }

    pub fn on_bar(&self, progress: f32) -> Pos2 {
        within(self.bar, 0.5, 1.0 - progress)
    }
}

/// The legend of F3's arrows.
pub fn show_legend(ui: &Ui, frame: vectors::Frame) {
    let painter = ui.painter();
    let layout = HudLayout::of(ui);
    // In a low view of a split screen, the caption would cover the marble.
    let has_caption = !layout.is_split || layout.is_tall();
    let plate =
        plate_at(ui, Align2::RIGHT_BOTTOM, LEGEND_SIZE - vec2(0.0, if has_caption { 0.0 } else { 18.0 }));
    let rect = plate.with_min_y(plate.bottom() - LEGEND_SIZE.y);
    if has_caption {
        let caption =
            if frame.is_touching { "At the point of contact" } else { "In the air: at the nearest ground" };
        text(painter, rect.min + vec2(12.0, 14.0), Align2::LEFT_CENTER, caption, 11.0, MUTED);
    }
    let rows =
        [("↑ Normal", frame.normal, NORMAL_COLOR, 32.0), ("→ Tangent", frame.tangent, TANGENT_COLOR, 50.0)];
    for (name, vector, color, down) in rows {
        text(painter, rect.min + vec2(12.0, down), Align2::LEFT_CENTER, name, 12.0, paint(color));
        // Adding zero turns a rounded −0 into 0.
        let rounded = (vector * 100.0).round() / 100.0 + 0.0;
        let figures = rounded.to_array().map(|part| signed(part, 2)).join(" ");
        text(painter, rect.right_top() + vec2(-12.0, down), Align2::RIGHT_CENTER, &figures, 11.0, TEXT);
    }
}
