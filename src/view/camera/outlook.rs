//! What lies ahead of a marble: the places that the player must see, and how far the camera must rise to show them.
//! It is judged by the still ground and by the whole sweep of each moving hill, so it never changes with their motion.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::rig::Rig;
use crate::ground::{DEADLY_HEIGHT, FIELD, Ground, Landscape};
use crate::level::{Mover, Ring};
use crate::physics::tuning::{GRAVITY, RADIUS};
use crate::view::animation::MarblePose;

/// The way ahead is where the marble will be in this many seconds, and this many units on toward its rings.
const LOOK_SECONDS: f64 = 0.6;
const RING_LOOK: f64 = 500.0;
/// That look is given up by the time it rolls away from the ring at this many units/s, as on the way round a bend.
const LEAVING_SPEED: f64 = 800.0;
/// A flight is followed in steps of this many seconds, and for this many of them.
const FLIGHT_STEP: f64 = 0.05;
const FLIGHT_STEPS: u8 = 100;
/// Over these heights above its landing, a hop becomes a jump. The camera then rises by this share of the angle down.
const JUMP_HEIGHTS: Range<f64> = 150.0..550.0;
const JUMP_TILT: f64 = 0.6;
/// The landing of a flight that falls further than this from its top is kept in the picture.
const LEAST_DROP: f64 = 280.0;
/// A descent is measured over this many units, so that a knoll is none, and counts from this many degrees.
const DESCENT_RUN: f64 = 700.0;
const LEAST_DESCENT: f64 = 13.0;
const DESCENT_TILT: f64 = 1.25;
/// Over these speeds or distances to the side or back, the way stops being up the course.
const OFF_COURSE: Range<f64> = 120.0..400.0;
/// In degrees: the rise for such a way, the most that a wall adds, and how well the eye clears that wall.
const OFF_COURSE_TILT: f64 = 10.0;
const MAX_WALL_TILT: f64 = 45.0;
const WALL_MARGIN: f64 = 6.0;
/// Among moving hills of this height or more, the camera rises by this many degrees.
const TALL_MOVER: f64 = 220.0;
const MOVER_TILT: f64 = 18.0;
/// A moving hill counts from this many units beyond its reach, and the eye passes this far over its top.
const MOVER_RANGE: f64 = 450.0;
const MOVER_CLEARANCE: f64 = 70.0;

pub struct Outlook<'a> {
    still: Ground<'a>,
    marble: MarblePose,
    /// Where the marble is going: after a long flight, where it lands.
    ahead: DVec3,
    /// Of a high flight, to its very end.
    landing: Option<DVec3>,
    /// On the way to the next ring. A marble in a long flight has no say in that.
    toward_rings: Option<DVec3>,
}

impl<'a> Outlook<'a> {
    /// `rings` are those that it has yet to take.
    pub fn new(landscape: &'a Landscape, rings: &[Ring], marble: MarblePose) -> Self {
        let still = landscape.still();
        let MarblePose { position, velocity, .. } = marble;
        let flight = if marble.is_grounded { 0.0 } else { flight_seconds(&still, marble) };
        // At the foot of a slope, the speed down it becomes speed over the ground.
        let steepness = if marble.is_grounded {
            (-velocity.z / velocity.xy().length().max(1.0)).clamp(0.0, 1.2)
        } else {
            0.0
        };
        let seconds = flight.max(LOOK_SECONDS * steepness.hypot(1.0));
        // A mountain in the way is steered round, so only a marble that is climbing looks up at it.
        let highest = position.z + velocity.z.max(0.0) * seconds;
        let place = |at: DVec2| at.extend((floor(&still, at) + RADIUS).min(highest));
        let place_after = |seconds: f64| place(position.xy() + velocity.xy() * seconds);
        let landing = place_after(flight);
        let drop = position.z - landing.z + velocity.z * velocity.z / (2.0 * GRAVITY);
        let toward_rings = along_rings(marble, rings).filter(|_| flight < LOOK_SECONDS);
        Self {
            still,
            marble,
            ahead: place_after(seconds),
            landing: (!marble.is_grounded && drop > LEAST_DROP).then_some(landing),
            toward_rings: toward_rings.map(place),
        }
    }

    /// Those to keep in the picture beside the marble, the most needed last.
    pub fn places(&self) -> impl Iterator<Item = DVec3> {
        self.toward_rings.into_iter().chain([self.ahead]).chain(self.landing)
    }

    /// The marble's velocity, and its way to the rings as if that were one.
    pub fn ways(&self) -> impl Iterator<Item = DVec2> {
        let to_rings = self.toward_rings.map(|place| place.xy() - self.marble.position.xy());
        to_rings.into_iter().chain([self.marble.velocity.xy()])
    }

    /// By how many degrees to raise `rig`.
    pub fn tilt(&self, rig: Rig) -> f64 {
        let for_movers = self.moving_hills().map(|hill| {
            let tallness = (-hill.bump.height / TALL_MOVER).min(1.0);
            MOVER_TILT * tallness * self.nearness(hill, self.marble.position.xy() + 0.5 * rig.boom.xy())
        });
        for_movers
            .chain([self.descent_tilt(), self.jump_tilt(), self.off_course_tilt(rig)])
            .fold(0.0, f64::max)
    }

    /// How much higher than `eye` the camera must be to pass over every moving hill, whatever its phase.
    pub fn lift(&self, eye: DVec3) -> f64 {
        let lifts = self.moving_hills().map(|hill| {
            let top = floor(&self.still, eye.xy()) - hill.bump.height;
            (top + MOVER_CLEARANCE - eye.z) * self.nearness(hill, eye.xy())
        });
        lifts.fold(0.0, f64::max)
    }

    /// The steepest stretch from a little behind the marble to well ahead of it.
    fn descent_tilt(&self) -> f64 {
        let at = self.marble.position.xy();
        let drop_from = |start: f64| {
            // The least of three lanes, since a spike is not a slope.
            let drops = [-130.0, 0.0, 130.0].map(|aside| {
                let height = |along: f64| floor(&self.still, at + DVec2::new(aside, along)).max(0.0);
                // Nor is the far side of a hill that has yet to be climbed.
                let top = if start > 0.0 { height(start).min(height(0.0)) } else { height(start) };
                top - height(start + DESCENT_RUN)
            });
            drops.into_iter().fold(f64::INFINITY, f64::min)
        };
        let drop = [-400.0, -100.0, 200.0, 500.0].map(drop_from).into_iter().fold(0.0, f64::max);
        DESCENT_TILT * (drop.atan2(DESCENT_RUN).to_degrees() - LEAST_DESCENT)
    }

    fn jump_tilt(&self) -> f64 {
        if self.marble.is_grounded {
            return 0.0;
        }
        let down = self.marble.position - self.ahead;
        JUMP_TILT * share_of(JUMP_HEIGHTS, down.z) * down.z.atan2(down.xy().length()).to_degrees()
    }

    /// A way that runs across the course or back has its walls between it and the camera.
    fn off_course_tilt(&self, rig: Rig) -> f64 {
        let off_course = |way: DVec2| share_of(OFF_COURSE, (way.x.abs() - way.y.max(0.0)).max(-way.y));
        let weight = self.ways().map(off_course).fold(0.0, f64::max);
        if weight == 0.0 {
            return 0.0;
        }
        let wall = self
            .places()
            .chain([self.marble.position])
            .map(|place| self.wall_behind(place))
            .fold(0.0, f64::max);
        weight * (wall + WALL_MARGIN - rig.elevation()).clamp(OFF_COURSE_TILT, MAX_WALL_TILT)
    }

    /// How many degrees the ground rises from a place, on the camera's side.
    fn wall_behind(&self, place: DVec3) -> f64 {
        let distances = (1..=10_u8).map(|step| 40.0 * f64::from(step));
        let angle =
            |distance: f64| (floor(&self.still, place.xy() - DVec2::Y * distance) - place.z).atan2(distance);
        distances.map(angle).fold(0.0, f64::max).to_degrees()
    }

    fn moving_hills(&self) -> impl Iterator<Item = &Mover> {
        self.still.landscape().movers().iter().filter(|mover| mover.bump.height < 0.0)
    }

    /// 1 where a point that travels with the marble is, or soon will be, within a mover's reach; 0 far from it.
    fn nearness(&self, mover: &Mover, at: DVec2) -> f64 {
        let step = self.marble.velocity.xy() * LOOK_SECONDS / 3.0;
        let distances = (0..=3_u8).map(|steps| mover.least_distance(at + step * f64::from(steps)));
        let radius = mover.bump.radius;
        1.0 - share_of(radius..radius + MOVER_RANGE, distances.fold(f64::INFINITY, f64::min))
    }
}

/// The height to look at: no lower than a pit's rim, and level with the platform beyond the finish.
fn floor(ground: &Ground, at: DVec2) -> f64 {
    if at.y > FIELD.y { 0.0 } else { ground.height(at.clamp(-FIELD, FIELD)).max(DEADLY_HEIGHT) }
}

/// Until a marble that is not pushed comes down.
fn flight_seconds(ground: &Ground, marble: MarblePose) -> f64 {
    let clearance = |seconds: f64| {
        let at = marble.position + marble.velocity * seconds;
        at.z - 0.5 * GRAVITY * seconds * seconds - RADIUS - floor(ground, at.xy())
    };
    let mut times = (1..=FLIGHT_STEPS).map(|step| FLIGHT_STEP * f64::from(step));
    times.find(|&seconds| clearance(seconds) < 0.0).unwrap_or(FLIGHT_STEP * f64::from(FLIGHT_STEPS))
}

/// [`RING_LOOK`] units along straight lines from ring to ring, so that a turn at the next is seen before it.
fn along_rings(marble: MarblePose, rings: &[Ring]) -> Option<DVec2> {
    let mut at = marble.position.xy();
    let leaving = marble.velocity.xy().dot((at - rings.first()?.center).normalize_or_zero());
    let mut left = RING_LOOK * (1.0 - share_of(0.0..LEAVING_SPEED, leaving));
    for ring in rings {
        let leg = at.distance(ring.center);
        if leg >= left {
            return Some(at.move_towards(ring.center, left));
        }
        at = ring.center;
        left -= leg;
    }
    Some(at + DVec2::Y * left)
}

/// From 0 at the start of the range to 1 at its end.
fn share_of(range: Range<f64>, value: f64) -> f64 {
    ((value - range.start) / (range.end - range.start)).clamp(0.0, 1.0)
}
