//! What fills the fourth quarter beside three views: the whole course with every marble on it, and the order.

use egui::{Align2, Rect, Stroke, Ui, vec2};
use glam::Vec3Swizzles;

use super::group::{self, ROW};
use super::layout::HudLayout;
use crate::ground::FIELD;
use crate::ui::theme::{INK, MUTED, TEXT};
use crate::ui::{self, fitted_text};
use crate::view::RaceView;

const HEADING_HEIGHT: f32 = 42.0;
const TALLEST_ROW: f32 = 34.0;
const GAP: f32 = 8.0;

/// The `players` have the first seats, and `view` is any of theirs.
pub fn show(ui: &Ui, view: &RaceView, players: usize, caption: &str, level_name: &str) {
    let painter = ui.painter();
    let layout = HudLayout::of(ui);
    let room = layout.room.shrink2(vec2(GAP, if layout.canvas.is_phone() { 0.0 } else { GAP }));
    painter.rect_filled(ui::picture(ui), 0, INK);
    if !room.is_positive() {
        return;
    }
    fitted_text(painter, room.min, Align2::LEFT_TOP, caption, 12.0, MUTED, room.width());
    fitted_text(painter, room.min + vec2(0.0, 13.0), Align2::LEFT_TOP, level_name, 20.0, TEXT, room.width());

    let map_size = vec2(1.0, (FIELD.x / FIELD.y) as f32) * room.width();
    let map = Rect::from_min_size(room.min + vec2(0.0, HEADING_HEIGHT), map_size);
    show_course(ui, view, players, map);

    let table = room.with_min_y(map.bottom() + GAP);
    let columns = if layout.is_narrow() { 1 } else { 2 };
    let rows = view.standings.len().div_ceil(columns);
    let width = table.width() / columns as f32;
    // A row's words grow with its height, and must still fit its width.
    let tallest = TALLEST_ROW.min(ROW.y * width / ROW.x).floor();
    let pitch = (table.height() / rows as f32).min(tallest + GAP).floor();
    for (index, &seat) in view.standings.iter().enumerate() {
        let corner = table.min + vec2(width * (index / rows) as f32, pitch * (index % rows) as f32);
        let row = Rect::from_min_size(corner, vec2(width, pitch.min(tallest).max(ROW.y)));
        group::show_row(view, painter, row, seat, seat < players);
    }
}

fn show_course(ui: &Ui, view: &RaceView, players: usize, rect: Rect) {
    let painter = ui.painter();
    let place_of = view.level.minimap.show_whole(ui, rect);
    for ring in view.level.waypoints.rings() {
        painter.circle_stroke(place_of(ring.center), 4.0, Stroke::new(1.0, INK));
    }
    for (seat, marble) in view.marbles.iter().enumerate().rev() {
        let place = place_of(marble.sample.position.xy());
        if seat < players {
            marble.entrant.show_badge(painter, place, 7.0);
        } else {
            painter.circle(place, 3.5, marble.entrant.paint(), Stroke::new(1.0, INK));
        }
    }
}
