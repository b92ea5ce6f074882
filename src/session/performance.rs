//! The F2 overlay: the frame rate, a graph of frame times,
//! and where the time goes.

use egui::{Align2, Rect, Stroke, Ui, Vec2, pos2, vec2};

use crate::session::Meters;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ACCENT, DANGER, GOOD, MUTED, TEXT};
use crate::ui::{fitted_text, plate, text, touch};
use crate::view::hud::HudLayout;

/// The milliseconds of a frame at 60 fps, and at the top of the graph.
const BUDGET: f32 = 1000.0 / 60.0;
const GRAPH_TOP: f32 = 3.0 * BUDGET;
const TALL: Vec2 = vec2(204.0, 198.0);
/// Where the figures stand beside the graph.
const WIDE_HEIGHT: f32 = 116.0;
/// For a button at the left edge.
const BUTTON_ROOM: f32 = 42.0;

pub fn show(ui: &Ui, meters: &Meters) {
    let painter = ui.ctx().layer_painter(crate::ui::performance_layer());
    let layout = HudLayout::of(ui);
    let is_wide = layout.canvas == Canvas::Upright;
    let whole = if is_wide {
        Align2::CENTER_BOTTOM
            .anchor_size(layout.foot() + vec2(0.0, 17.0), vec2(layout.room.width(), WIDE_HEIGHT))
    } else {
        let down = if touch::is_in_use(ui) { BUTTON_ROOM } else { 0.0 };
        Rect::from_min_size(layout.under_level() + vec2(0.0, down), TALL)
    };
    plate(&painter, whole);
    let inner = Rect::from_min_size(whole.min, TALL).shrink(12.0);
    let figures = if is_wide {
        whole.shrink(12.0).with_min_x(inner.right() + 16.0).translate(vec2(0.0, 11.0))
    } else {
        inner.translate(vec2(0.0, 84.0))
    };

    let recent = meters.frames.len().clamp(1, 30);
    let frame = meters.frames.iter().rev().take(recent).sum::<f32>() / recent as f32;
    let rate = if frame > 0.0 { format!("{:.0} fps", 1000.0 / frame) } else { "– fps".to_owned() };
    text(&painter, inner.left_top() + vec2(0.0, 9.0), Align2::LEFT_CENTER, &rate, 20.0, TEXT);
    text(
        &painter,
        inner.right_top() + vec2(0.0, 11.0),
        Align2::RIGHT_CENTER,
        &format!("{frame:.1} ms"),
        12.0,
        MUTED,
    );
    graph(&painter, Rect::from_min_size(inner.min + vec2(0.0, 25.0), vec2(inner.width(), 45.0)), meters);

    let rows = [
        ("CPU", format!("{:.1} ms", meters.cpu)),
        ("GPU", meters.gpu.map_or("not reported".to_owned(), |gpu| format!("{gpu:.1} ms"))),
        ("Tick", format!("{:.1} µs", meters.tick)),
        ("Window", format!("{}×{}", meters.size.x, meters.size.y)),
        ("Scale", format!("{:.0}%", 100.0 * meters.scale)),
    ];
    let mut y = figures.top();
    for (name, figure) in rows {
        text(&painter, pos2(figures.left(), y), Align2::LEFT_CENTER, name, 12.0, MUTED);
        text(&painter, pos2(figures.right(), y), Align2::RIGHT_CENTER, &figure, 12.0, TEXT);
        y += 14.5;
    }
    let size = layout.canvas.legible(10.0);
    let width = whole.width() - 24.0;
    for (line, y) in meters.adapter.rsplitn(2, ", ").zip([y + 12.0, y]) {
        fitted_text(&painter, pos2(inner.left(), y), Align2::LEFT_CENTER, line, size, MUTED, width);
    }
}

fn graph(painter: &egui::Painter, rect: Rect, meters: &Meters) {
    let height_of = |milliseconds: f32| rect.bottom() - rect.height() * (milliseconds / GRAPH_TOP).min(1.0);
    let width = rect.width() / Meters::FRAMES_KEPT as f32;
    let mut bars = egui::Mesh::default();
    for (age, &frame) in meters.frames.iter().rev().enumerate() {
        let right = rect.right() - age as f32 * width;
        let color = [GOOD, ACCENT, DANGER][((frame / (1.1 * BUDGET)) as usize).min(2)];
        bars.add_colored_rect(
            Rect::from_min_max(pos2(right - width, height_of(frame)), pos2(right, rect.bottom())),
            color,
        );
    }
    painter.add(bars);
    painter.hline(rect.x_range(), height_of(BUDGET), Stroke::new(1.0, TEXT));
}
