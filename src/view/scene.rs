//! A view's scene: the marbles between two ticks, a ghost, dust and confetti, and F3's arrows.

use std::ops::Range;
use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::race_view::{ShownMarble, Style};
use super::{Overlays, RaceView, vectors};
use crate::ground::{DEADLY_HEIGHT, on_field};
use crate::physics::tuning::{RADIUS, TICK};
use crate::render::{Ball, Light, Pattern, Scene};
use crate::store::replay::Pose;

/// Of a marble in a group that cannot be hit.
const UNHITTABLE_OPACITY: f32 = 0.65;
const GHOST_OPACITY: f32 = 0.55;
const GHOST_COLOR: Light = Light::new(0.45, 0.8, 1.0);
/// Over these distances from the eye, another marble and the ghost go from unseen to whole.
const OTHER_EYE_FADE: Range<f64> = 130.0..260.0;
const GHOST_EYE_FADE: Range<f64> = 120.0..270.0;
/// The ghost also thins out where it would cover the player's marble.
const GHOST_MARBLE_FADE: Range<f64> = 0.0..70.0;

impl RaceView {
    pub fn scene(&self, overlays: Overlays) -> Scene {
        let terrain = &self.level.terrain;
        let mut scene = Scene::new(Arc::clone(terrain), self.camera.camera(self.share), overlays.sight);
        let eye = scene.camera.eye;

        let own = self.own();
        scene.ground_seconds = self.ground_clock.between(self.share);
        if !self.lens.is_calm {
            self.pattern_clock.animate(&mut scene);
            scene.trail.extend(own.animation.trail(own.entrant.color.into(), self.share));
        }
        scene.rings_taken = own.sample.rings_taken;
        own.animation.show(&mut scene, Ball { shows_through: true, ..self.ball_of(own) }, self.share);
        scene.rods.extend(self.particles.rods(self.share));
        if overlays.vectors && !own.animation.is_falling() {
            let pose = own.animation.between(self.share);
            scene.rods.extend(vectors::Frame::at(&self.ground(), pose).arrows());
        }
        for other in self.others() {
            let ball = self.ball_of(other);
            let opacity = ball.opacity * fade(OTHER_EYE_FADE, ball.center.distance(eye));
            if opacity > 0.0 {
                other.animation.show(&mut scene, Ball { opacity, ..ball }, self.share);
            }
        }
        if let Some(ghost) = self.ghost_pose() {
            let by_marble = fade(GHOST_MARBLE_FADE, ghost.position.distance(own.sample.position));
            let by_eye = fade(GHOST_EYE_FADE, ghost.position.distance(eye));
            let ball = self.ball(ghost.position, ghost.orientation, GHOST_COLOR);
            scene.balls.push(Ball { opacity: GHOST_OPACITY * by_marble.min(by_eye), ..ball });
        }
        scene
    }

    pub(super) fn ghost_pose(&self) -> Option<Pose> {
        let ghost = self.ghost.as_ref().filter(|_| !self.is_over())?;
        let clock = self.own().sample.clock - (1.0 - self.share) * TICK;
        Some(ghost.ghost_pose(clock, self.ground_clock.between(self.share)))
    }

    fn ball_of(&self, marble: &ShownMarble) -> Ball {
        let pose = marble.animation.between(self.share);
        let is_solid = self.style == Style::Solo || marble.sample.is_clear || marble.sample.is_done();
        Ball {
            pattern: marble.entrant.pattern,
            opacity: if is_solid { 1.0 } else { UNHITTABLE_OPACITY },
            ..self.ball(pose.position, pose.turn, marble.entrant.color.into())
        }
    }

    /// A marble over its shadow.
    fn ball(&self, center: DVec3, turn: DQuat, color: Light) -> Ball {
        let ground = self.ground();
        let floor = if on_field(center.xy()) { ground.height(center.xy()).max(DEADLY_HEIGHT) } else { 0.0 };
        Ball {
            center,
            radius: RADIUS,
            // Tilted, so that the swirl does not roll on its own axis of symmetry.
            turn: turn * DQuat::from_rotation_y(0.7),
            color,
            pattern: Pattern::Swirl,
            opacity: 1.0,
            floor,
            shows_through: false,
        }
    }
}

/// From 0 at the start of the range to 1 at its end.
fn fade(range: Range<f64>, distance: f64) -> f32 {
    ((distance - range.start) / (range.end - range.start)).clamp(0.0, 1.0) as f32
}
