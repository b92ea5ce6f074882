//! A solid sphere on the ground: it rolls, skids, flies and bounces, one fixed tick at a time.
//! Mass is 1 throughout, so a force is an acceleration and an impulse a change of velocity.

pub mod crowd;
mod discs;
#[cfg(test)]
mod living_tests;
mod push;
mod supports;
#[cfg(test)]
mod tests;
pub mod tuning;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::ground::Ground;
use crate::level::DiscKind;
use crate::level::extra_limits::MAX_MOVER_SPEED;
use discs::Traction;
pub use push::Push;
use supports::Supports;
use tuning::*;

/// How the marble stands on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    /// The normal of the contact that bears most.
    pub normal: DVec3,
    /// How fast the marble's surface slides over the ground, in units/s: 0 when it rolls.
    pub slip: f64,
    /// How fast the ground comes up along the normal, in units/s.
    pub ground_speed: f64,
}

impl Footing {
    /// Neither it nor the ground is known to slide.
    pub fn firm(normal: DVec3) -> Self {
        Self { normal, slip: 0.0, ground_speed: 0.0 }
    }
}

/// What the ground did to a marble in a tick, or a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Touch {
    /// The speed of the hardest impact, or 0.
    pub impact: f64,
    /// The disc that it came on to, from other ground or from the air.
    pub entered: Option<DiscKind>,
}

impl Touch {
    fn and(self, later: Self) -> Self {
        Self { impact: later.impact.max(self.impact), entered: later.entered.or(self.entered) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marble {
    pub position: DVec3,
    pub velocity: DVec3,
    /// In radians a second.
    pub spin: DVec3,
    /// `None` in the air.
    pub footing: Option<Footing>,
}

impl Marble {
    /// A still marble, lowered on to a point of the field.
    pub fn resting(ground: &Ground, at: DVec2) -> Self {
        let position = ground.rest_sphere(at, RADIUS);
        let footing = Some(Footing::firm(ground.nearest(position).normal));
        Self { position, velocity: DVec3::ZERO, spin: DVec3::ZERO, footing }
    }

    /// Moves on by one tick, at whose start the ground is as given.
    pub fn advance(&mut self, ground: &Ground, push: Push) -> Touch {
        let substeps = self.begin_tick(ground);
        let seconds = TICK / f64::from(substeps);
        let push = push.direction();
        let mut touch = Touch::default();
        for done in 0..substeps {
            touch = touch.and(self.substep(&ground.after(f64::from(done + 1) * seconds), push, seconds));
        }
        touch
    }

    /// Returns how many substeps keep the marble and the ground from closing by more than [`MAX_SUBSTEP`] in one.
    #[inline]
    fn begin_tick(&mut self, ground: &Ground) -> u32 {
        self.velocity = self.velocity.clamp_length_max(TERMINAL_SPEED);
        let speed = self.velocity.length();
        let reach = RADIUS + (speed + MAX_MOVER_SPEED) * TICK;
        let ground_speed = ground.top_speed(self.position.xy(), reach).min(TERMINAL_SPEED);
        ((speed + ground_speed) * TICK / MAX_SUBSTEP) as u32 + 1
    }

    /// Roughly what a tick costs here, so that a search can ration its work without a clock.
    pub fn tick_work(&self, ground: &Ground) -> u32 {
        const ON_THE_PLAIN: u32 = 12;
        ON_THE_PLAIN + ground.contact_work(self.position, RADIUS) as u32
    }

    /// Flies an exact parabola, then is lifted out of the ground, as that is at the end, and loses its speed into it.
    /// The lift costs less energy than that speed carried, so the marble never gains any from still ground.
    fn substep(&mut self, ground: &Ground, push: DVec2, seconds: f64) -> Touch {
        let before = *self;
        let landscape = ground.landscape();
        let old_disc = before.footing.and_then(|_| landscape.disc_at(before.position.xy()));
        self.velocity += self.steering_force(push, Traction::of(old_disc)).extend(-GRAVITY) * seconds;
        self.position += (before.velocity + self.velocity) * (0.5 * seconds);

        let supports = Supports::separate(ground, &mut self.position, before.position);
        if supports.is_empty() {
            self.footing = None;
            return Touch::default();
        }
        let disc = landscape.disc_along(before.position.xy(), self.position.xy());
        let traction = Traction::of(disc);
        let impact = self.collide(&supports, traction.friction);
        self.roll_against_drag(traction, seconds);
        if let (Some(disc), Some(footing)) = (disc, self.footing) {
            self.drive(disc.kind, footing, seconds);
        }
        if self.footing.is_some_and(|footing| footing.ground_speed != 0.0) {
            // Two walls that close on the marble can squeeze it out at any speed.
            self.velocity = self.velocity.clamp_length_max(TERMINAL_SPEED);
        } else if self.velocity == DVec3::ZERO && before.velocity == DVec3::ZERO {
            // Gravity moved it before friction acted; without this a resting marble would creep.
            self.position = before.position;
        }
        let entered = disc.map(|disc| disc.kind).filter(|&kind| old_disc.is_none_or(|old| old.kind != kind));
        Touch { impact, entered }
    }

    /// The push loses its forward part as speed grows. Steering and braking keep their strength.
    fn steering_force(&self, push: DVec2, traction: &Traction) -> DVec2 {
        let heading = self.velocity.xy().normalize_or_zero();
        let fade = (self.velocity.length() / PUSH_FADE_SPEED).min(1.0);
        let strength = if self.footing.is_some() { traction.push } else { PUSH * AIR_CONTROL };
        (push - heading * (push.dot(heading).max(0.0) * fade)) * strength
    }

    /// Applies the ground's impulses. Returns the speed of the impact, or 0 if the marble only rolled on.
    fn collide(&mut self, supports: &Supports, friction: f64) -> f64 {
        let reaction = supports.stop(self.velocity);
        let speed = reaction.total.length();
        // A curve turns the marble a little each substep, which is no impact however fast it goes.
        let rolls_on = self.footing.is_some_and(|old| old.normal.dot(reaction.total) >= SAME_SLOPE * speed);
        let impact = if rolls_on { 0.0 } else { speed };
        let rebound = if impact > BOUNCE_THRESHOLD { 1.0 + BOUNCE } else { 1.0 };
        self.velocity += reaction.total * rebound;

        let mut heaviest = f64::NEG_INFINITY;
        for (index, footing) in supports.footings().enumerate() {
            let load = reaction.shares[index];
            let slip = self.rub(footing.normal, friction * load * rebound);
            if load > heaviest {
                heaviest = load;
                self.footing = Some(Footing { slip, ..footing });
            }
        }
        // In a crease, friction on one side pushes into the other.
        self.velocity += supports.stop(self.velocity).total;
        impact
    }

    /// Spends up to `grip` of impulse on stopping the contact point, and returns its remaining speed.
    /// An impulse `j` there changes that speed by `j + j·R²/I`, which is `7j/2` for a solid sphere.
    fn rub(&mut self, normal: DVec3, grip: f64) -> f64 {
        let arm = normal * -RADIUS;
        let sliding = (self.velocity + self.spin.cross(arm)).reject_from_normalized(normal);
        let impulse = (sliding * (-2.0 / 7.0)).clamp_length_max(grip);
        self.velocity += impulse;
        self.spin += arm.cross(impulse) / INERTIA;
        (sliding + impulse * 3.5).length()
    }

    /// Drag slows the rolling, and not the speed with which moving ground carries the marble.
    fn roll_against_drag(&mut self, traction: &Traction, seconds: f64) {
        let mut carried = None;
        if let Some(Footing { normal, ground_speed, .. }) = self.footing {
            self.spin -= normal * (self.spin.dot(normal) * traction.twist_drag * seconds);
            carried = (ground_speed != 0.0).then(|| normal * ground_speed);
        }
        let rolling = carried.map_or(self.velocity, |carried| self.velocity - carried);
        let speed = rolling.length().max(self.spin.length() * RADIUS);
        let loss = (traction.rolling_drag * speed + traction.rolling_resistance) * seconds;
        let kept = if speed > loss { 1.0 - loss / speed } else { 0.0 };
        self.velocity = carried.map_or(rolling * kept, |carried| carried + rolling * kept);
        self.spin *= kept;
    }
}
