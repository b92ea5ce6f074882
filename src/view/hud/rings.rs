//! The HUD of a level with rings: their count, an arrow to the next, and the words for a ring and a shut finish.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use glam::Vec3Swizzles;

use super::layout::{HudLayout, PLATE_HEIGHT};
use super::{on_screen, projection, show_note, under_clock};
use crate::ground::{DEADLY_HEIGHT, FIELD};
use crate::physics::tuning::RADIUS;
use crate::render::Sight;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{DANGER, GOOD, INK, MUTED, PANEL, TEXT};
use crate::ui::{self, headline, keys, text, within};
use crate::view::RaceView;
use crate::view::camera::is_in_sight;
use crate::view::race_view::Style;

/// On the full canvas, the arrow keeps this much further from the left, where a group's order is.
const ORDER_WIDTH: f32 = 150.0;
/// A ring counts as in the picture within this share of the way to its edge, and as seen within this share of sight.
const IN_PICTURE: f64 = 0.94;
const IN_SIGHT: f64 = 0.8;
/// The arrow over a ring that is not seen stands this far above it, in points.
const OVER_RING: f32 = 34.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrow {
    pub at: Pos2,
    /// Of unit length.
    pub way: Vec2,
}

pub fn show_count(view: &RaceView, ui: &Ui) {
    let (taken, of) = view.rings_taken_of();
    if of == 0 {
        return;
    }
    let layout = HudLayout::of(ui);
    let side = if layout.canvas == Canvas::Upright { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
    let width = if of < 10 { 78.0 } else { layout.rings.width() };
    let rect = side.align_size_within_rect(vec2(width, PLATE_HEIGHT), layout.rings);
    let color = if taken == of { GOOD } else { TEXT };
    ui::plate(ui.painter(), rect);
    text(ui.painter(), within(rect, 0.5, 0.22), Align2::CENTER_CENTER, "Rings", 11.0, MUTED);
    text(ui.painter(), within(rect, 0.5, 0.64), Align2::CENTER_CENTER, &format!("{taken}/{of}"), 26.0, color);
}

/// `split` is a figure with its colour.
pub fn show_taken(view: &RaceView, ui: &Ui, number: usize, split: Option<(String, Color32)>) {
    let (_, of) = view.rings_taken_of();
    match split {
        Some((figure, color)) => show_note(ui, 204.0, &format!("Ring {number} of {of}"), &figure, color),
        None => show_note(ui, 150.0, "Ring", &format!("{number} of {of}"), TEXT),
    }
    if number == of {
        headline(ui.painter(), under_clock(ui) + vec2(0.0, 38.0), "The finish is open", 22.0, GOOD);
    }
}

pub fn show_shut(view: &RaceView, ui: &Ui) {
    let (taken, of) = view.rings_taken_of();
    let why = match of.saturating_sub(taken) {
        0 => return,
        1 => format!("Ring {of} is still to take"),
        2 => format!("Rings {} and {of} are still to take", taken + 1),
        _ => format!("Rings {} to {of} are still to take", taken + 1),
    };
    let painter = ui.painter();
    let width = keys::width_of(painter, &why, 14.0).max(170.0) + 32.0;
    let layout = HudLayout::of(ui);
    let center = (layout.under_clock() + vec2(0.0, 106.0)).min(layout.room.max - vec2(0.0, 28.0));
    let rect = Rect::from_center_size(center, vec2(width, 56.0));
    ui::plate(painter, rect);
    text(painter, within(rect, 0.5, 0.34), Align2::CENTER_CENTER, "The finish is shut", 20.0, DANGER);
    text(painter, within(rect, 0.5, 0.73), Align2::CENTER_CENTER, &why, 14.0, TEXT);
}

/// Before the start it keeps out of the words that stand in the middle.
pub fn show_arrow(view: &RaceView, ui: &Ui, sight: Sight) {
    let screen = ui.max_rect();
    let opening_words = Rect::from_min_max(ui::within(screen, 0.15, 0.15), ui::within(screen, 0.85, 0.55));
    let is_clear = |arrow: &Arrow| view.clock > 0.0 || !opening_words.contains(arrow.at);
    if let Some(arrow) = arrow(view, &HudLayout::of(ui), sight).filter(is_clear) {
        paint_arrow(ui.painter(), arrow, view.own().sample.rings_taken + 1);
    }
}

/// `None` while the next ring is in plain sight. One that is in the picture but hidden or too far has the arrow over it.
/// Else the arrow is at the edge, and points the way to push.
pub fn arrow(view: &RaceView, layout: &HudLayout, sight: Sight) -> Option<Arrow> {
    let marble = view.own();
    let ring = view.level.waypoints.rings().get(marble.sample.rings_taken)?;
    if marble.sample.is_done() || marble.animation.is_falling() {
        return None;
    }
    let ground = view.ground();
    let floor = ground.height(ring.center.clamp(-FIELD, FIELD)).max(DEADLY_HEIGHT);
    let center = ring.center.extend(floor + 2.0 * RADIUS);
    let projection = projection(view, layout.picture);
    let clip = projection.clip(center);
    let mut track = layout.arrow_track();
    if view.style == Style::Group && !layout.canvas.is_phone() && !layout.is_split {
        track.min.x += ORDER_WIDTH;
    }
    if clip.xy().abs().max_element() < IN_PICTURE * clip.z {
        let is_near = projection.eye.distance(center) < IN_SIGHT * sight.reach();
        let is_seen = is_near && is_in_sight(&ground, projection.eye, center);
        let over = on_screen(layout.picture, clip) - Vec2::Y * OVER_RING;
        if is_seen {
            return None;
        } else if over.y > layout.level.bottom() + OVER_RING / 2.0 {
            return Some(Arrow { at: over, way: Vec2::DOWN });
        }
    }
    let toward = (ring.center - marble.animation.between(view.share).position.xy()).try_normalize()?;
    let way = vec2(toward.x as f32, -toward.y as f32);
    let half = 0.5 * track.size();
    Some(Arrow { at: track.center() + way / (way / half).length(), way })
}

/// A badge with the ring's number, and a point on it.
fn paint_arrow(painter: &Painter, Arrow { at, way }: Arrow, number: usize) {
    let corners = [way * 29.0, way * 12.0 - way.rot90() * 12.0, way * 12.0 + way.rot90() * 12.0];
    painter.add(Shape::convex_polygon(
        corners.map(|corner| at + corner).to_vec(),
        GOOD,
        Stroke::new(1.5, INK),
    ));
    painter.circle_filled(at, 15.0, PANEL.to_opaque());
    painter.circle_stroke(at, 11.0, Stroke::new(2.5, GOOD));
    text(painter, at, Align2::CENTER_CENTER, &number.to_string(), 13.0, TEXT);
}
