//! The parts of the HUD that only a race of several has: names over the marbles,
//! the order with everyone's progress, and the followed marble's place.

use egui::{Align2, Color32, Painter, Rect, Stroke, Ui, Vec2, pos2, vec2};
use glam::DVec3;

use super::layout::{HudLayout, PLATE_HEIGHT, SMALL_PLATE};
use super::plates::MapPlate;
use super::{on_screen, plate_at, projection, rings, show_count, split_figure};
use crate::physics::tuning::RADIUS;
use crate::race::Status;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ACCENT, DANGER, GOOD, INK, MUTED, PANEL, RAISED, TEXT};
use crate::ui::{self, fitted_text, headline, keys, text};
use crate::view::RaceView;
use crate::view::camera::is_in_sight;
use crate::view::race_view::{Message, ShownMarble};
use crate::view::results::ordinal;

pub const ROW: Vec2 = vec2(142.0, 21.0);
/// With only the place and the marble.
const NARROW_ROW: Vec2 = vec2(36.0, 21.0);
/// "Go!" stays this many seconds.
const GO_SECONDS: f64 = 0.7;
/// Names are shown between these distances ahead of the eye, in units.
const NAME_RANGE: std::ops::Range<f64> = 230.0..1900.0;
const NAME_WIDTH: f32 = 96.0;

/// "Go!", a ring, the wait after a fall and, to a player who has a key to give up with, the way out when stuck.
pub fn show_messages(view: &RaceView, ui: &Ui, give_up: Option<&str>) {
    let painter = ui.painter();
    let layout = HudLayout::of(ui);
    let (down, size) = if layout.is_split { (14.0, 32.0) } else { (30.0, 44.0) };
    let at = layout.under_clock() + vec2(0.0, down);
    match view.current_message() {
        Some((Message::FinishShut, _)) => rings::show_shut(view, ui),
        Some((Message::Ring { number, split }, _)) => {
            // Rings are timed by the tick here.
            return rings::show_taken(view, ui, number, split.map(|split| split_figure(split, 2)));
        }
        _ => {}
    }
    match (view.own().sample.status, give_up) {
        (Status::Held(left), _) => {
            let words = format!("Back in {}", left.seconds().ceil());
            headline(painter, at, &words, size, DANGER);
        }
        (Status::Parked, _) => headline(painter, at, "Go!", size, GOOD),
        _ if view.clock > 0.0 && view.clock < GO_SECONDS => show_count(ui, "Go!"),
        (_, Some(key)) if view.is_stuck() => {
            let words = if layout.is_narrow() { "Give up" } else { "Stuck? Give up (5 s)" };
            keys::hint_bar(painter, layout.wide_line(), &[(key, words)]);
        }
        _ => {}
    }
}

/// Nearest first, and a name that would cover another or be cut off is left out.
/// The followed one is named on the grid, before any other.
pub fn show_names(view: &RaceView, ui: &Ui) {
    let painter = ui.painter();
    let screen = ui::picture(ui);
    let projection = projection(view, screen);
    let crown =
        |marble: &ShownMarble| marble.animation.between(view.share).position + DVec3::Z * 1.3 * RADIUS;
    let followed = view.own();
    let mut named: Vec<(DVec3, &ShownMarble)> = view
        .others()
        .chain((view.clock == 0.0).then_some(followed))
        .filter(|marble| !marble.animation.is_falling())
        .map(|marble| (projection.clip(crown(marble)), marble))
        .filter(|(clip, _)| NAME_RANGE.contains(&clip.z))
        .filter(|(_, marble)| is_in_sight(&view.ground(), projection.eye, crown(marble)))
        .collect();
    let rank =
        |&(clip, marble): &(DVec3, &ShownMarble)| if std::ptr::eq(marble, followed) { 0.0 } else { clip.z };
    named.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    let mut taken: Vec<Rect> = Vec::new();
    let layout = HudLayout::of(ui);
    if layout.is_split {
        taken.extend([layout.level, layout.clock, layout.map, layout.rings]);
        taken.extend(layout.is_tall().then(|| order_plate(view, &layout)));
        taken.push(layout.room.with_min_y(layout.room.bottom() - SMALL_PLATE.y));
    } else if layout.canvas.is_phone() {
        taken.push(layout.room.with_min_y(layout.room.bottom() - PLATE_HEIGHT));
    }
    for (clip, marble) in named {
        let foot = on_screen(screen, clip);
        let name = &marble.entrant.name;
        let is_followed = std::ptr::eq(marble, followed);
        let (fill, color) = if is_followed { (ACCENT, INK) } else { (PANEL, TEXT) };
        let width = painter.layout_no_wrap(name.clone(), ui::font(11.0), TEXT).size().x.min(NAME_WIDTH);
        let rect = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(width + 12.0, 16.0));
        if ui.max_rect().contains_rect(rect) && taken.iter().all(|other| !other.intersects(rect)) {
            painter.rect(rect, 8, fill, Stroke::new(1.0, marble.entrant.paint()), egui::StrokeKind::Inside);
            fitted_text(painter, rect.center(), Align2::CENTER_CENTER, name, 11.0, color, NAME_WIDTH);
            taken.push(rect);
        }
    }
}

pub fn show_map(view: &RaceView, ui: &Ui) {
    let dot = |marble: &ShownMarble| (marble.sample.position, marble.entrant.paint());
    let own = view.own();
    let plate = MapPlate::show(ui, view.progress_of(&own.sample), view.level.waypoints.ring_marks());
    view.level.minimap.show(ui, plate.map, view, view.others().map(dot));
    let on_bar = |marble: &ShownMarble| plate.on_bar(view.progress_of(&marble.sample));
    for other in view.others() {
        ui.painter().circle(on_bar(other), 3.5, other.entrant.paint(), Stroke::new(1.0, INK));
    }
    ui.painter().circle(on_bar(own), 4.0, own.entrant.paint(), Stroke::new(1.5, TEXT));
}

/// A phone that is upright and a view of a split screen have no room for the names.
fn row_size(layout: &HudLayout) -> Vec2 {
    if layout.is_split || layout.canvas == Canvas::Upright { NARROW_ROW } else { ROW }
}

fn order_plate(view: &RaceView, layout: &HudLayout) -> Rect {
    let rows = row_size(layout) * vec2(1.0, view.marbles.len() as f32);
    Rect::from_min_size(layout.under_level(), rows + Vec2::splat(12.0))
}

/// A row for each marble.
pub fn show_order(view: &RaceView, ui: &Ui) {
    let layout = HudLayout::of(ui);
    let corner = layout.under_level();
    let size = row_size(&layout);
    ui::plate(ui.painter(), order_plate(view, &layout));
    for (index, seat) in view.standings.iter().copied().enumerate() {
        let row = Rect::from_min_size(corner + vec2(6.0, 6.0 + size.y * index as f32), size);
        show_row(view, ui.painter(), row, seat, seat == view.followed);
    }
}

/// One marble's place and, in a row that is wide enough, its name over a line that reaches the end at the finish.
/// All of it grows with the row's height.
pub fn show_row(view: &RaceView, painter: &Painter, row: Rect, seat: usize, is_lit: bool) {
    let Some(ShownMarble { entrant, sample, .. }) = view.marbles.get(seat) else { return };
    let scale = row.height() / ROW.y;
    let color = match sample.status {
        _ if is_lit => ACCENT,
        Status::Held(_) | Status::Retired => MUTED,
        _ => TEXT,
    };
    let along = |points: f32| row.left_center() + vec2(scale * points, 0.0);
    if view.clock > 0.0 {
        text(painter, along(8.0), Align2::CENTER_CENTER, &sample.place.to_string(), 13.0 * scale, color);
    }
    entrant.show_badge(painter, along(26.0), 8.0 * scale);
    if row.width() < 2.0 * NARROW_ROW.x {
        return;
    }
    let bar = Rect::from_min_max(pos2(along(39.0).x, row.bottom() - 4.5), row.max - vec2(5.0, 1.5));
    let (note, note_color) = note_on(sample.status);
    let note_at = bar.right_top() - vec2(0.0, 1.0);
    let note = text(painter, note_at, Align2::RIGHT_BOTTOM, &note, 11.0 * scale, note_color);
    let room = bar.width() - note.width() - 3.0;
    fitted_text(painter, bar.left_top(), Align2::LEFT_BOTTOM, &entrant.name, 12.0 * scale, color, room);
    painter.rect_filled(bar, 0, RAISED);
    let reached = bar.left() + bar.width() * view.progress_of(sample);
    painter.rect_filled(bar.with_max_x(reached), 0, entrant.paint());
}

fn note_on(status: Status) -> (String, Color32) {
    match status {
        Status::Finished(time) => (format!("{:.1}", time.seconds()), GOOD),
        Status::Held(_) => ("fell".to_owned(), DANGER),
        Status::Retired => ("left".to_owned(), MUTED),
        _ => (String::new(), MUTED),
    }
}

pub fn show_place(view: &RaceView, ui: &Ui) {
    let rect = plate_at(ui, Align2::RIGHT_BOTTOM, vec2(128.0, PLATE_HEIGHT));
    let place = ordinal(view.own().sample.place);
    let of = format!("of {}", view.marbles.len());
    text(ui.painter(), rect.left_center() + vec2(14.0, 0.0), Align2::LEFT_CENTER, &place, 33.0, ACCENT);
    text(ui.painter(), rect.right_center() + vec2(-13.0, 6.0), Align2::RIGHT_CENTER, &of, 14.0, MUTED);
}
