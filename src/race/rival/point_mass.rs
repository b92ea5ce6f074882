//! A marble simplified to a point on the ground's surface, which moves in strides of several ticks.
//! That is far cheaper than the real step, and a rival decides again before the errors grow.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::ground::{FIELD, Ground, Landscape, Surface};
use crate::level::{DiscKind, heading_vector};
use crate::physics::Marble;
use crate::physics::tuning::*;
use crate::race::DEADLY_HEIGHT;

pub const TICKS_PER_STRIDE: u32 = 8;
/// In seconds.
pub const STRIDE: f64 = TICKS_PER_STRIDE as f64 * TICK;
/// Ground that turns by less than this cosine in a stride is rolled along, not hit.
const GENTLE_TURN: f64 = 0.8;
/// A stride on moving ground, a boost or a spring is made in this many steps.
const FINE_STEPS: u32 = 3;
/// A marble that comes down faster than this many units/s has been in the air for two strides or more.
const HIGH_LANDING: f64 = 250.0;

#[derive(Clone, Copy)]
pub struct PointMass {
    pub position: DVec3,
    pub velocity: DVec3,
    /// Of the ground under it; `None` in the air.
    pub normal: Option<DVec3>,
    /// A spring has thrown it, and it has not yet stopped bouncing.
    pub is_sprung: bool,
}

/// Whether a spring has thrown a marble, given whether that was so a stride ago.
pub fn is_sprung(landscape: &Landscape, marble: &Marble, was_sprung: bool) -> bool {
    let is_off_the_ground =
        marble.footing.is_none_or(|footing| footing.normal.dot(marble.velocity) > BOUNCE_THRESHOLD / 2.0);
    let is_on_spring = |seconds_ago: f64| {
        let disc = landscape.disc_at((marble.position - marble.velocity * seconds_ago).xy());
        disc.is_some_and(|disc| matches!(disc.kind, DiscKind::Spring { .. }))
    };
    is_off_the_ground
        && (was_sprung || (0..=TICKS_PER_STRIDE).any(|ticks| is_on_spring(f64::from(ticks) * TICK)))
}

/// What a point mass met in one stride.
#[derive(Clone, Copy, Default)]
pub struct StrideContact {
    /// In units/s, or 0 if it only rolled or flew on.
    pub impact: f64,
    /// The ground under it did.
    pub has_moved: bool,
    /// How near it came to missing a spring, from 0 to 1.
    pub off_spring_center: f64,
}

impl PointMass {
    /// A skidding marble is taken at the speed at which it will roll: 5/7 its own and 2/7 its spin's.
    pub fn of(marble: &Marble) -> Self {
        let velocity = marble.footing.map_or(marble.velocity, |footing| {
            let by_spin = RADIUS * marble.spin.cross(footing.normal) + footing.normal * footing.ground_speed;
            (5.0 * marble.velocity + 2.0 * by_spin) / 7.0
        });
        let normal = marble.footing.map(|footing| footing.normal);
        Self {
            position: marble.position - normal.unwrap_or(DVec3::Z) * RADIUS,
            velocity,
            normal,
            is_sprung: false,
        }
    }

    pub fn rolling(ground: &Ground, at: DVec2, velocity: DVec2) -> Self {
        let surface = ground.surface(at);
        Self {
            position: at.extend(surface.height),
            velocity: velocity.extend(velocity.dot(surface.slope)),
            normal: Some(surface.normal()),
            is_sprung: false,
        }
    }

    /// `ground` is as it is at the stride's start.
    pub fn stride(&mut self, ground: &Ground, push: DVec2) -> StrideContact {
        let mut contact = StrideContact::default();
        let ahead = self.position.xy() + self.velocity.xy() * STRIDE;
        let mut kinds = ground.landscape().discs_near(ahead).map(|disc| disc.kind);
        let is_driven = kinds.any(|kind| matches!(kind, DiscKind::Boost { .. } | DiscKind::Spring { .. }));
        let steps = if is_driven || ground.may_move_at(ahead) { FINE_STEPS } else { 1 };
        let seconds = STRIDE / f64::from(steps);
        for step in 1..=steps {
            self.step(&ground.after(seconds * f64::from(step)), push, seconds, &mut contact);
        }
        contact
    }

    pub fn is_lost(&self) -> bool {
        let DVec3 { x, y, z } = self.position;
        z < DEADLY_HEIGHT || x.abs() > FIELD.x || y < -FIELD.y
    }

    /// `ground` is as it is at the step's end.
    fn step(&mut self, ground: &Ground, push: DVec2, seconds: f64, contact: &mut StrideContact) {
        let before = self.velocity;
        let horizontal = self.velocity.xy();
        let speed = horizontal.length().max(PUSH_FADE_SPEED / 100.0);
        let push = push - horizontal * (push.dot(horizontal).max(0.0) / (speed * speed.max(PUSH_FADE_SPEED)));
        let mut pressing = DVec3::ZERO;
        if let Some(normal) = self.normal {
            let (strength, drag) = match ground.landscape().disc_at(self.position.xy()).map(|disc| disc.kind)
            {
                Some(DiscKind::Ice) => (ICE_PUSH, 0.0),
                Some(DiscKind::Sand) => (PUSH, SAND_DRAG),
                _ => (PUSH, ROLLING_DRAG),
            };
            let force = (push * strength).extend(-GRAVITY);
            pressing = normal * (force.dot(normal) * seconds);
            self.velocity += (force * seconds - pressing) * (5.0 / 7.0) - before * (drag * seconds);
        } else {
            self.velocity += (push * (PUSH * AIR_CONTROL)).extend(-GRAVITY) * seconds;
        }
        self.position += (before + self.velocity + pressing) * (0.5 * seconds);

        let surface = ground.surface(self.position.xy());
        if self.position.z > surface.height {
            self.velocity += pressing;
            self.normal = None;
            return;
        }
        let was_rolling = self.normal.is_some();
        let rise = ground.rise(self.position.xy());
        contact.has_moved |= rise != 0.0;
        contact.impact = contact.impact.max(self.meet(&surface, rise));
        let Some(disc) = ground.landscape().disc_at(self.position.xy()) else { return };
        match disc.kind {
            DiscKind::Boost { heading } => self.boost(heading_vector(heading), seconds),
            DiscKind::Spring { height } => {
                let offset = (self.position.xy() - disc.center) / disc.radius;
                let aside = offset.perp_dot(horizontal / speed).abs();
                contact.off_spring_center = if was_rolling { aside } else { offset.length() };
                self.velocity.z = (2.0 * GRAVITY * height).sqrt();
                self.normal = None;
                self.is_sprung = true;
            }
            DiscKind::Ice | DiscKind::Sand => {}
        }
    }

    /// Puts it on ground that rises at so many units/s. Returns the speed of the impact, or 0.
    fn meet(&mut self, surface: &Surface, rise: f64) -> f64 {
        self.position.z = surface.height;
        if surface.slope == DVec2::ZERO && rise == 0.0 && self.normal == Some(DVec3::Z) {
            return 0.0;
        }
        let normal = surface.normal();
        let was_flying = self.normal.is_none();
        let rolls_on = self.normal.is_some_and(|old| old.dot(normal) > GENTLE_TURN);
        let closing = rise * normal.z - self.velocity.dot(normal);
        let speed = self.velocity.length();
        self.normal = Some(normal);
        self.velocity += normal * closing;
        if rolls_on {
            if rise == 0.0 {
                self.velocity = self.velocity.normalize_or_zero() * speed;
            }
            return 0.0;
        }
        if was_flying && closing > HIGH_LANDING {
            self.velocity += normal * (closing * BOUNCE);
            self.normal = None;
        } else {
            self.is_sprung = false;
        }
        closing.max(0.0)
    }

    fn boost(&mut self, direction: DVec2, seconds: f64) {
        let normal = self.normal.unwrap_or(DVec3::Z);
        let along_ground = direction.extend(0.0).reject_from_normalized(normal).normalize_or_zero();
        let lacking = BOOST_SPEED - self.velocity.dot(along_ground);
        self.velocity += along_ground * lacking.clamp(0.0, BOOST_ACCELERATION * seconds);
    }
}
