//! Scores a way of steering: simulates a point mass in strides of several ticks, and adds up the cost of its path.
//! That is far cheaper than the real step, and the rival decides again before the errors grow.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::cost_map::CostMap;
use crate::ground::{FIELD, Ground};
use crate::physics::Marble;
use crate::physics::crowd::DIAMETER;
use crate::physics::tuning::*;
use crate::race::{DEADLY_HEIGHT, MAX_RACERS};

pub const TICKS_PER_STRIDE: u32 = 8;
const STRIDE: f64 = TICKS_PER_STRIDE as f64 * TICK;
/// 1.6 s: long enough to stop from top speed.
pub const STRIDES: usize = 24;
/// A push for each stride, at most 1 long.
pub type Steering = [DVec2; STRIDES];

// Costs are in units of flat ground.
/// For a fall in the last stride; a sooner one costs up to twice as much.
const FALL_COST: f64 = 20_000.0;
/// Under 1, so that crossing costly ground always beats waiting in front of it.
const EXTRA_COST_SHARE: f64 = 0.9;
/// For a stride in the air, where there is little steering.
const FLIGHT_COST: f64 = 12.0;
/// For each unit/s of an impact on the ground, after which the forecast is worth little.
const IMPACT_COST: f64 = 0.4;
/// For a stride right on top of another marble, which counts for this many strides ahead and units around.
const CROWDING_COST: f64 = 160.0;
const CROWDING_STRIDES: usize = 10;
const CROWDING_DISTANCE: f64 = 1.6 * DIAMETER;
/// For each unit rolled faster than the rival's cruising speed.
const OVERSPEED_COST: f64 = 3.0;
/// Speed at the end counts as the distance that it covers in this many seconds.
const MOMENTUM: f64 = 0.45;
/// How hard the first guess steers against a sideways drift, in 1/s.
const DRIFT_CORRECTION: f64 = 4.0;
/// Ground that turns by less than this cosine in a stride is rolled along, not hit.
const GENTLE_TURN: f64 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Finish,
    Reach(DVec2),
}

/// A marble simplified to a point that moves on the ground's surface.
#[derive(Clone, Copy)]
pub struct PointMass {
    position: DVec3,
    velocity: DVec3,
    normal: Option<DVec3>,
}

impl PointMass {
    /// A skidding marble is taken at the speed at which it will roll: 5/7 its own and 2/7 its spin's.
    pub fn of(marble: &Marble) -> Self {
        let normal = marble.footing.map(|footing| footing.normal);
        let rolling =
            |normal: DVec3| (5.0 * marble.velocity + 2.0 * RADIUS * marble.spin.cross(normal)) / 7.0;
        Self {
            position: marble.position - normal.unwrap_or(DVec3::Z) * RADIUS,
            velocity: normal.map_or(marble.velocity, rolling),
            normal,
        }
    }

    /// Returns the speed of its impact on the ground, or 0.
    fn stride(&mut self, ground: &Ground, push: DVec2) -> f64 {
        let before = self.velocity;
        let horizontal = self.velocity.xy();
        let fade = push.dot(horizontal).max(0.0)
            / (PUSH_FADE_SPEED * horizontal.length().max(PUSH_FADE_SPEED / 100.0));
        let push = (push - horizontal * fade) * PUSH;
        let mut pressing = DVec3::ZERO;
        if let Some(normal) = self.normal {
            let force = push.extend(-GRAVITY);
            pressing = normal * (force.dot(normal) * STRIDE);
            self.velocity += (force * STRIDE - pressing) * (5.0 / 7.0) - before * (ROLLING_DRAG * STRIDE);
        } else {
            self.velocity += (push * AIR_CONTROL).extend(-GRAVITY) * STRIDE;
        }
        self.position += (before + self.velocity + pressing) * (0.5 * STRIDE);

        let surface = ground.surface(self.position.xy());
        if self.position.z > surface.height {
            self.velocity += pressing;
            self.normal = None;
            return 0.0;
        }
        self.position.z = surface.height;
        if surface.slope == DVec2::ZERO && self.normal == Some(DVec3::Z) {
            return 0.0;
        }
        let normal = surface.normal();
        let rolls_on = self.normal.is_some_and(|old| old.dot(normal) > GENTLE_TURN);
        self.normal = Some(normal);
        let impact = -self.velocity.dot(normal);
        let along = self.velocity.reject_from_normalized(normal);
        if rolls_on {
            self.velocity = along.normalize_or_zero() * self.velocity.length();
            return 0.0;
        }
        self.velocity = along;
        impact.max(0.0)
    }

    fn is_lost(&self) -> bool {
        let DVec3 { x, y, z } = self.position;
        z < DEADLY_HEIGHT || x.abs() > FIELD.x || y < -FIELD.y
    }
}

/// All that one decision is based on.
pub struct Forecast<'a> {
    pub ground: &'a Ground<'a>,
    pub cost_map: &'a CostMap,
    pub goal: Goal,
    /// Its cruising speed, in units/s.
    pub cruise: f64,
    pub start: PointMass,
    /// Those that it might hit. They are expected to keep straight on.
    pub others: ArrayVec<PointMass, MAX_RACERS>,
}

/// A moment of a forecast, with the cost of the way to it.
#[derive(Clone, Copy)]
struct Checkpoint {
    point_mass: PointMass,
    cost: f64,
}

/// A way of steering, with a checkpoint before each stride, so that a change is simulated only from where it begins.
pub struct ScoredSteering {
    pub steering: Steering,
    checkpoints: ArrayVec<Checkpoint, STRIDES>,
    /// The lower, the better.
    cost: f64,
}

impl Forecast<'_> {
    pub fn score(&self, steering: Steering) -> ScoredSteering {
        let mut checkpoints = ArrayVec::new();
        let cost =
            self.cost(Checkpoint { point_mass: self.start, cost: 0.0 }, &steering, 0, &mut checkpoints);
        ScoredSteering { steering, checkpoints, cost }
    }

    /// Replaces `best` with `steering` if that costs less.
    pub fn consider(&self, best: &mut ScoredSteering, steering: Steering) {
        let first = steering.iter().zip(&best.steering).take_while(|(new, old)| new == old).count();
        let Some(&checkpoint) = best.checkpoints.get(first) else { return };
        let mut checkpoints = ArrayVec::new();
        let cost = self.cost(checkpoint, &steering, first, &mut checkpoints);
        if cost < best.cost {
            best.steering = steering;
            best.cost = cost;
            best.checkpoints.truncate(first);
            best.checkpoints.extend(checkpoints);
        }
    }

    fn cost(
        &self,
        from: Checkpoint,
        steering: &Steering,
        first: usize,
        checkpoints: &mut ArrayVec<Checkpoint, STRIDES>,
    ) -> f64 {
        let Checkpoint { mut point_mass, mut cost } = from;
        for (stride, &push) in steering.iter().enumerate().skip(first) {
            checkpoints.push(Checkpoint { point_mass, cost });
            if point_mass.position.y > FIELD.y {
                point_mass.position += point_mass.velocity * STRIDE;
                continue;
            }
            cost += IMPACT_COST * point_mass.stride(self.ground, push);
            let speed = point_mass.velocity.xy().length();
            if point_mass.is_lost() {
                // Slower is better even so: the next decision may yet find a way out.
                let urgency = 2.0 - stride as f64 / STRIDES as f64;
                return FALL_COST * urgency + speed + self.remaining(&self.start);
            }
            cost += STRIDE * speed * EXTRA_COST_SHARE * self.cost_map.extra_cost(point_mass.position.xy());
            cost += STRIDE * OVERSPEED_COST * (speed - self.cruise).max(0.0);
            if point_mass.normal.is_none() {
                cost += FLIGHT_COST;
            }
            if stride < CROWDING_STRIDES {
                cost += self.crowding(point_mass.position, (stride + 1) as f64 * STRIDE);
            }
        }
        cost + self.remaining(&point_mass)
    }

    /// Flat out along the cost map's way, as a first guess.
    pub fn first_guess(&self) -> Steering {
        let mut point_mass = self.start;
        std::array::from_fn(|_| {
            let wanted = self.heading(point_mass.position.xy() + point_mass.velocity.xy() * STRIDE);
            let drift = point_mass.velocity.xy().reject_from_normalized(wanted);
            let push = (wanted * PUSH - drift * DRIFT_CORRECTION).normalize_or(wanted);
            point_mass.stride(self.ground, push);
            push
        })
    }

    fn heading(&self, at: DVec2) -> DVec2 {
        match self.goal {
            Goal::Finish => self.cost_map.way_to_finish(at).heading,
            Goal::Reach(place) => (place - at).normalize_or(DVec2::Y),
        }
    }

    fn remaining(&self, point_mass: &PointMass) -> f64 {
        let at = point_mass.position.xy();
        let velocity = point_mass.velocity.xy();
        match self.goal {
            Goal::Finish => {
                let way_to_finish = self.cost_map.way_to_finish(at);
                way_to_finish.remaining - MOMENTUM * way_to_finish.heading.dot(velocity).min(self.cruise)
            }
            Goal::Reach(place) => place.distance(at),
        }
    }

    fn crowding(&self, position: DVec3, seconds: f64) -> f64 {
        let nearness = |other: &PointMass| {
            let gap = (other.position + other.velocity * seconds).xy().distance_squared(position.xy());
            (1.0 - gap / (CROWDING_DISTANCE * CROWDING_DISTANCE)).max(0.0)
        };
        CROWDING_COST * self.others.iter().map(nearness).sum::<f64>()
    }
}
