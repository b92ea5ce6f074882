//! The HUD of a split screen: in each view its player's name, the time left, the map, the speed and the place.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, vec2};
use glam::{UVec2, Vec2};

use super::layout::{HudLayout, SMALL_PLATE};
use super::{board, group, plate_at, rings, show_count};
use crate::race::Status;
use crate::render::split_screen::{MOST_VIEWS, ViewGrid};
use crate::ui::controller::Controller;
use crate::ui::theme::{ACCENT, CORNER, DANGER, GOOD, MUTED, TEXT};
use crate::ui::{self, headline, keys, text};
use crate::view::race_view::HURRY_SECONDS;
use crate::view::results::{ordinal, verdict};
use crate::view::{Overlays, RaceView};

/// Draws over each view and, beside three, the board. Returns the part of `ui` that lies over each view.
pub fn show(
    ui: &mut Ui,
    views: &[&RaceView],
    overlays: Overlays,
    caption: &str,
    level_name: &str,
) -> Vec<Ui> {
    let has_board = views.len() == MOST_VIEWS - 1;
    let mut parts = parts_of(ui, views.len() + usize::from(has_board));
    if let Some(spare) = parts.pop_if(|_| has_board) {
        board::show(&spare, views[0], views.len(), caption, level_name);
    }
    for (view, part) in views.iter().zip(&parts) {
        show_view(view, part, overlays);
    }
    parts
}

/// As the renderer shares the window.
fn parts_of(ui: &mut Ui, count: usize) -> Vec<Ui> {
    let window = ui::picture(ui);
    let pixels_per_point = ui.pixels_per_point();
    let grid = ViewGrid::new(
        (Vec2::new(window.width(), window.height()) * pixels_per_point).round().as_uvec2(),
        count,
    );
    let in_points = |pixels: UVec2| vec2(pixels.x as f32, pixels.y as f32) / pixels_per_point;
    let picture =
        |&corner: &UVec2| Rect::from_min_size(window.min + in_points(corner), in_points(grid.view_size));
    grid.corners.iter().map(picture).map(|picture| ui::over_picture(ui, picture)).collect()
}

fn show_view(view: &RaceView, ui: &Ui, overlays: Overlays) {
    let layout = HudLayout::of(ui);
    group::show_names(view, ui);
    show_player(view, ui, layout.level);
    let left = view.seconds_left();
    show_figure(
        ui,
        layout.clock,
        "Left",
        &format!("{left:04.1}"),
        if left <= HURRY_SECONDS { DANGER } else { ACCENT },
    );
    group::show_map(view, ui);
    rings::show_arrow(view, ui, overlays.sight);
    view.show_legend(ui, overlays);
    // Until the start, the foot tells the player's keys.
    if view.count().is_some() {
        return;
    }
    let (taken, of) = view.rings_taken_of();
    if of > 0 {
        show_figure(
            ui,
            layout.rings,
            "Rings",
            &format!("{taken}/{of}"),
            if taken == of { GOOD } else { TEXT },
        );
    }
    if layout.is_tall() {
        group::show_order(view, ui);
    }
    let speed = Align2::LEFT_BOTTOM.align_size_within_rect(SMALL_PLATE, layout.room);
    show_figure(ui, speed, "Speed", &format!("{:.0}", view.own().sample.velocity.length()), TEXT);
    if !overlays.vectors && view.clock > 0.0 {
        show_place(view, ui);
    }
}

fn show_player(view: &RaceView, ui: &Ui, rect: Rect) {
    let entrant = &view.own().entrant;
    ui::plate(ui.painter(), rect);
    ui.painter().rect_stroke(rect, CORNER, Stroke::new(2.0, entrant.paint()), StrokeKind::Inside);
    entrant.show_badge(ui.painter(), rect.left_center() + vec2(16.0, 0.0), 10.0);
    ui::label(
        ui.painter(),
        rect.with_min_x(rect.left() + 26.0).shrink2(vec2(3.0, 0.0)),
        &entrant.name,
        15.0,
        TEXT,
    );
}

fn show_figure(ui: &Ui, rect: Rect, label: &str, figure: &str, color: Color32) {
    let inner = rect.shrink2(vec2(8.0, 0.0));
    ui::plate(ui.painter(), rect);
    let label = text(ui.painter(), inner.left_center(), Align2::LEFT_CENTER, label, 11.0, MUTED);
    let size = ui::size_to_fit(ui.painter(), figure, 18.0, inner.right() - label.right() - 3.0);
    text(ui.painter(), inner.right_center(), Align2::RIGHT_CENTER, figure, size, color);
}

fn show_place(view: &RaceView, ui: &Ui) {
    let inner = plate_at(ui, Align2::RIGHT_BOTTOM, SMALL_PLATE).shrink2(vec2(9.0, 0.0));
    let of = format!("of {}", view.marbles.len());
    text(
        ui.painter(),
        inner.left_center(),
        Align2::LEFT_CENTER,
        &ordinal(view.own().sample.place),
        21.0,
        ACCENT,
    );
    text(ui.painter(), inner.right_center() + vec2(0.0, 3.0), Align2::RIGHT_CENTER, &of, 11.0, MUTED);
}

/// In one view: the level and the player's keys during the count, the message of the moment, or how their race ended.
pub fn show_messages(view: &RaceView, ui: &Ui, controller: Controller, caption: &str, level_name: &str) {
    let painter = ui.painter();
    let layout = HudLayout::of(ui);
    let at = layout.under_clock();
    let own = view.own().sample;
    if let Some(count) = view.count() {
        for (down, words, size) in [(-3.0, level_name, 18.0), (15.0, caption, 12.0)] {
            let size = ui::size_to_fit(painter, words, size, layout.message_width()).max(11.0);
            headline(painter, at + vec2(0.0, down), words, size, TEXT);
        }
        show_count(ui, &count.to_string());
        let push = controller.push_legend();
        let hints = [(push.as_str(), "Push"), (controller.give_up_legend(), "Give up")];
        let shown = if layout.is_narrow() { &hints[..1] } else { &hints };
        keys::hint_bar(painter, layout.room.center_bottom() - vec2(0.0, 17.0), shown);
    } else if own.is_done() {
        let (words, color) = verdict(own.place, matches!(own.status, Status::Finished(_)));
        headline(painter, at + vec2(0.0, 16.0), &words, 34.0, color);
        if let Status::Finished(time) = own.status {
            headline(painter, at + vec2(0.0, 48.0), &time.to_string(), 20.0, TEXT);
        }
    } else {
        group::show_messages(view, ui, Some(controller.give_up_legend()));
    }
}
