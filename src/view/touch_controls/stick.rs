//! The stick that appears under a thumb, wherever that is put.

use egui::{Align2, Painter, Pos2, Shape, Stroke, TouchId, Ui, Vec2};
use glam::DVec2;

use crate::ui;
use crate::ui::theme::{ACCENT, INK, TEXT};
use crate::ui::touch::{self, Finger};

/// In points from the base: where the push begins, and where it is full.
const DEAD_ZONE: f32 = 5.0;
const RIM: f32 = 45.0;
const KNOB_RADIUS: f32 = 22.0;

#[derive(Default)]
pub struct Stick {
    held: Option<Grip>,
}

#[derive(Clone, Copy)]
struct Grip {
    finger: TouchId,
    base: Pos2,
}

impl Stick {
    /// Follows its finger, or else takes any that is free. Returns the push, which is at most 1 long.
    pub fn show(&mut self, ui: &Ui) -> DVec2 {
        let mut free = touch::fingers(ui);
        free.retain(|finger| {
            !finger.has_lifted && finger.button.is_none() && finger.has_landed_on(ui, ui::picture(ui))
        });
        let Some((mut grip, at)) = self.kept(&free).or_else(|| free.first().map(Grip::new)) else {
            self.held = None;
            return DVec2::ZERO;
        };
        let distance = grip.base.distance(at).min(RIM);
        let way = (at - grip.base).normalized();
        // The base is dragged along, so that turning back never takes more than the stick's width.
        grip.base = at - distance * way;
        self.held = Some(grip);
        paint(ui.painter(), grip.base, at);
        let push = way * egui::remap_clamp(distance, DEAD_ZONE..=RIM, 0.0..=1.0);
        DVec2::new(push.x.into(), (-push.y).into())
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// With where its finger now is.
    fn kept(&self, fingers: &[Finger]) -> Option<(Grip, Pos2)> {
        let grip = self.held?;
        let finger = fingers.iter().find(|finger| finger.id == grip.finger && !finger.has_landed)?;
        Some((grip, finger.at))
    }
}

impl Grip {
    /// A finger that takes over from another begins with no push.
    fn new(finger: &Finger) -> (Self, Pos2) {
        let base = if finger.has_landed { finger.landed_at } else { finger.at };
        (Self { finger: finger.id, base }, finger.at)
    }
}

/// A stick that nobody holds, to show what a thumb would get.
pub fn show_example(painter: &Painter, center: Pos2) {
    paint(painter, center, center);
    ui::text(painter, center, Align2::CENTER_CENTER, "Drag", 13.0, INK);
}

fn paint(painter: &Painter, base: Pos2, knob: Pos2) {
    painter.circle(base, RIM, INK.gamma_multiply(0.35), Stroke::new(2.0, TEXT.gamma_multiply(0.7)));
    for way in [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT] {
        let corners = [38.0 * way, 30.0 * way - 6.0 * way.rot90(), 30.0 * way + 6.0 * way.rot90()];
        painter.add(Shape::convex_polygon(corners.map(|corner| base + corner).to_vec(), TEXT, Stroke::NONE));
    }
    painter.circle(knob, KNOB_RADIUS, ACCENT, Stroke::new(1.5, INK));
}
