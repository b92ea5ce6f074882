//! Scores a way of steering: simulates a point mass on the ground as it will be, and adds up the cost of its path.

use arrayvec::ArrayVec;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::itinerary::{Itinerary, Whereabouts};
use super::point_mass::{PointMass, STRIDE, StrideContact};
use super::spring_jump::{LANDING_LENGTH, LAUNCH_RANGE, Launch};
use super::strength::Ability;
use crate::ground::{FIELD, Ground, MAX_REACH};
use crate::level::{Disc, DiscKind};
use crate::physics::crowd::DIAMETER;
use crate::physics::tuning::{AIR_CONTROL, GRAVITY, PUSH};
use crate::race::{Collisions, MAX_RACERS};

/// 1.6 s: long enough to stop from top speed on the plain.
pub const USUAL_STRIDES: usize = 24;
pub const MAX_STRIDES: usize = 48;

// Costs are in units of flat ground.
/// For a fall in the last stride; a sooner one costs up to twice as much.
const FALL_COST: f64 = 20_000.0;
/// Under 1, so that crossing costly ground always beats waiting in front of it.
const EXTRA_COST_SHARE: f64 = 0.9;
/// For a stride in the air, where there is little steering.
const FLIGHT_COST: f64 = 12.0;
/// For each unit/s of an impact on the ground, after which the forecast is worth little.
const IMPACT_COST: f64 = 0.4;
/// For a stride on the steep side of a moving bump, where a small error in timing makes a large one.
const MOVING_SLOPE_COST: f64 = 120.0;
/// For a stride right on top of another marble, which counts for this many strides ahead and units around.
const CROWDING_COST: f64 = 160.0;
const CROWDING_STRIDES: usize = 10;
const CROWDING_DISTANCE: f64 = 1.6 * DIAMETER;
/// For a stride right in the track of a marble ahead, which counts for this many units to each side.
const FOLLOWING_COST: f64 = 6.0;
const TRACK_WIDTH: f64 = 2.5 * DIAMETER;
/// For each stride of a full push after a spring. What it does not plan to use is left for mending errors.
const AIR_STEERING_COST: f64 = 12.0;
/// For meeting a spring at its very edge, which a small error would miss.
const SPRING_EDGE_COST: f64 = 400.0;
/// For a stride of rolling within this many units of a spring, where a small error would set it off too slowly.
const BESIDE_SPRING_COST: f64 = 80.0;
const SPRING_MARGIN: f64 = MAX_REACH;
/// Gained by taking a ring. Without it, a rival that must turn back there would put that off for ever.
const RING_GAIN: f64 = 900.0;
/// A unit of the way in the first stride gains this much more than one in the last,
/// so that a long forecast is no reason to dawdle.
const HASTE: f64 = 0.3;
/// Speed at the end counts as the distance that it covers in this many seconds.
const MOMENTUM: f64 = 0.45;
/// A forecast that would end in the air goes on to the landing, for at most this many strides.
const MAX_FLIGHT_STRIDES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    Finish,
    Reach(DVec2),
}

/// All that one decision is based on.
pub struct Forecast<'a> {
    /// As it is now.
    pub ground: Ground<'a>,
    pub itinerary: &'a Itinerary,
    pub goal: Goal,
    pub ability: Ability,
    /// Up to 1: how much it minds rough or moving ground, flights and springs.
    pub caution: f64,
    /// How far it looks ahead.
    pub strides: usize,
    pub start: Prospect,
    /// The marbles nearby. They are expected to keep straight on.
    pub others: ArrayVec<PointMass, MAX_RACERS>,
    pub collisions: Collisions,
}

/// A moment of a forecast, with the cost of the way to it.
#[derive(Clone, Copy)]
pub struct Prospect {
    pub point_mass: PointMass,
    pub place: Whereabouts,
    pub cost: f64,
}

/// A push, at most 1 long, and the moment at which it begins.
#[derive(Clone, Copy)]
pub struct Stride {
    pub from: Prospect,
    pub push: DVec2,
}

/// A way of steering. It keeps each moment, so that a change is simulated only from where it begins.
#[derive(Clone)]
pub struct Steering {
    /// They end early at a fall or at the finish.
    pub strides: ArrayVec<Stride, MAX_STRIDES>,
    /// The lower, the better.
    cost: f64,
    pub ends_in_a_fall: bool,
}

impl Steering {
    /// Any other is better.
    pub const NONE: Self =
        Self { strides: ArrayVec::new_const(), cost: f64::INFINITY, ends_in_a_fall: false };
}

impl Forecast<'_> {
    /// Keeps `best` up to stride `first`, and lets `pilot` steer from there. If that costs less, it replaces `best`.
    /// The pilot is given the number of the stride, its first moment, and the strides of `best`.
    pub fn consider(
        &self,
        best: &mut Steering,
        first: usize,
        mut pilot: impl FnMut(usize, &Prospect, &[Stride]) -> DVec2,
    ) {
        let kept = best.strides.get(first).map(|stride| stride.from);
        let Some(mut now) = kept.or((first == 0).then_some(self.start)) else { return };
        let mut strides = ArrayVec::<Stride, MAX_STRIDES>::new();
        let mut stride = first;
        while stride < self.strides && !self.has_ended(&now) {
            let push = pilot(stride, &now, &best.strides);
            strides.push(Stride { from: now, push });
            self.advance(&mut now, stride, push);
            stride += 1;
        }
        let last_stride = self.strides + MAX_FLIGHT_STRIDES;
        while now.point_mass.normal.is_none() && stride < last_stride && !self.has_ended(&now) {
            let push = self.push_in_flight(&now);
            self.advance(&mut now, stride, push);
            stride += 1;
        }
        let cost = self.final_cost(&now, stride);
        if cost < best.cost {
            best.cost = cost;
            best.ends_in_a_fall = self.is_a_fall(&now);
            best.strides.truncate(first);
            best.strides.extend(strides);
        }
    }

    pub fn is_long(&self) -> bool {
        self.strides > USUAL_STRIDES
    }

    pub fn heading(&self, place: Whereabouts) -> DVec2 {
        match self.goal {
            Goal::Finish => self.itinerary.way_to_finish(place).heading,
            Goal::Reach(goal) => (goal - place.at).normalize_or(DVec2::Y),
        }
    }

    /// After one spring it steers for the next, if it would come down near one.
    pub fn push_in_flight(&self, now: &Prospect) -> DVec2 {
        let PointMass { position, velocity, is_sprung, .. } = now.point_mass;
        if !is_sprung {
            return DVec2::ZERO;
        }
        let push_for = |spring: &Launch| {
            let drop = position.z - self.ground.height(spring.center.clamp(-FIELD, FIELD));
            let landing_squared = velocity.z * velocity.z + 2.0 * GRAVITY * drop;
            if landing_squared < 0.0 {
                return None;
            }
            let seconds = (velocity.z + landing_squared.sqrt()) / GRAVITY;
            let miss = spring.center - (position + velocity * seconds).xy();
            let reach = 0.5 * PUSH * AIR_CONTROL * seconds * seconds;
            let is_in_reach = seconds > STRIDE && miss.length() < reach + spring.at.distance(spring.center);
            is_in_reach.then(|| (miss / reach).clamp_length_max(1.0))
        };
        let is_near_spring =
            |launch: &&Launch| launch.speed.is_some() && launch.at.distance(position.xy()) < LAUNCH_RANGE;
        let launches = &self.itinerary.map(now.place).launches;
        launches.iter().filter(is_near_spring).find_map(push_for).unwrap_or_default()
    }

    fn has_ended(&self, now: &Prospect) -> bool {
        now.point_mass.is_lost() || now.place.at.y > FIELD.y
    }

    fn is_a_fall(&self, now: &Prospect) -> bool {
        let finish_is_shut = now.place.rings_taken < self.itinerary.rings.len();
        now.point_mass.is_lost() || now.place.at.y > FIELD.y && finish_is_shut
    }

    fn advance(&self, now: &mut Prospect, stride: usize, push: DVec2) {
        let ground = self.ground.after(stride as f64 * STRIDE);
        let before = *now;
        let push = self.ability.restrain(push, before.point_mass.velocity.xy());
        let contact = now.point_mass.stride(&ground, push);
        now.place = before.place.moved_to(now.point_mass.position.xy(), &self.itinerary.rings);
        let way = now.place.at - before.place.at;
        let extra_cost = EXTRA_COST_SHARE * self.itinerary.map(now.place).extra_cost(now.place.at);
        now.cost += self.caution * risk(&before.point_mass, &now.point_mass, contact, push);
        if !before.point_mass.is_sprung {
            let share = if ground.may_move_at(now.place.at) { self.caution } else { 1.0 };
            now.cost += share * way.length() * extra_cost;
        } else if contact.impact > 0.0 {
            now.cost += LANDING_LENGTH * extra_cost;
        }
        if now.point_mass.normal.is_some() && is_beside_spring(&ground, now.place.at) {
            now.cost += BESIDE_SPRING_COST;
        }
        if now.place.rings_taken > before.place.rings_taken {
            now.cost -= RING_GAIN;
        }
        if stride < USUAL_STRIDES {
            now.cost += self.crowding(now.point_mass.position, stride);
        }
        if self.is_long() && stride < self.strides {
            let earliness = 1.0 - stride as f64 / self.strides as f64;
            let heading = if before.point_mass.is_sprung {
                way.normalize_or_zero()
            } else {
                self.heading(before.place)
            };
            now.cost -= HASTE * earliness * heading.dot(way);
        }
    }

    /// Of a forecast that has come to `now` in so many strides: its costs, less what it has gained.
    fn final_cost(&self, now: &Prospect, strides: usize) -> f64 {
        let velocity = now.point_mass.velocity.xy();
        if self.is_a_fall(now) {
            // Slower is better even so: the next decision may yet find a way out.
            let urgency = (2.0 - strides as f64 / self.strides as f64).max(1.0);
            return FALL_COST * urgency + velocity.length();
        }
        let spare_seconds = (self.strides as f64 - strides as f64) * STRIDE;
        let gain = match self.goal {
            Goal::Finish => {
                let way = self.itinerary.way_to_finish(now.place);
                let momentum = MOMENTUM * way.heading.dot(velocity).min(self.ability.top_speed);
                self.itinerary.remaining(self.start.place) - way.remaining
                    + momentum
                    + spare_seconds * velocity.length()
            }
            Goal::Reach(goal) => goal.distance(self.start.place.at) - goal.distance(now.place.at),
        };
        now.cost - gain
    }

    fn crowding(&self, position: DVec3, stride: usize) -> f64 {
        let seconds = (stride + 1) as f64 * STRIDE;
        let may_hit = self.collisions == Collisions::On && stride < CROWDING_STRIDES;
        let nearness = |gap_squared: f64, reach: f64| (1.0 - gap_squared / (reach * reach)).max(0.0);
        let mut cost = 0.0;
        for other in &self.others {
            let velocity = other.velocity.xy();
            let gap = other.position.xy() + velocity * seconds - position.xy();
            if may_hit {
                cost += CROWDING_COST * nearness(gap.length_squared(), CROWDING_DISTANCE);
            }
            if gap.dot(velocity) > 0.0 {
                let aside = gap.perp_dot(velocity);
                cost += FOLLOWING_COST * nearness(aside * aside / velocity.length_squared(), TRACK_WIDTH);
            }
        }
        cost
    }
}

fn is_beside_spring(ground: &Ground, at: DVec2) -> bool {
    let is_near_spring = |disc: &Disc| {
        matches!(disc.kind, DiscKind::Spring { .. }) && disc.center.distance(at) < disc.radius + SPRING_MARGIN
    };
    ground.landscape().discs_near(at).any(is_near_spring)
}

/// The cost of what makes a stride hard to foresee, which the cost maps know nothing of.
fn risk(before: &PointMass, after: &PointMass, contact: StrideContact, push: DVec2) -> f64 {
    let of_missing_spring = SPRING_EDGE_COST * contact.off_spring_center.powi(4);
    if before.is_sprung {
        return of_missing_spring + AIR_STEERING_COST * push.length_squared();
    }
    let of_footing = match after.normal {
        None => FLIGHT_COST,
        Some(normal) if contact.has_moved => MOVING_SLOPE_COST * normal.xy().length_squared(),
        Some(_) => 0.0,
    };
    of_missing_spring + of_footing + IMPACT_COST * contact.impact
}
