//! One preferred lane's way through a whole course: a cost map for each number of rings taken.
//! Each map goes on from its ring with the costs of the next, so what remains falls steadily all the way.

use glam::{DVec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::cost_map::{CostMap, MapInputs, PreferredLane, WayToFinish};
use super::ground_costs::{GroundCosts, longest_period};
use super::spring_jump::SpringJump;
use crate::ground::FIELD;
use crate::level::{Disc, Ring};
use crate::race::solver::TrailPoint;
use crate::race::{Course, DEADLY_HEIGHT, Racer, rings};

/// A rival aims this many units inside a ring, but at most this share of its radius.
const RING_MARGIN: f64 = 25.0;
const RING_MARGIN_SHARE: f64 = 0.3;
/// It looks along its way for this many steps of this length.
const OUTLOOK_STEPS: usize = 22;
const OUTLOOK_STEP: f64 = 50.0;
/// A climb of this many units is a ridge.
const RIDGE_HEIGHT: f64 = 110.0;

/// How far a marble has got.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Whereabouts {
    pub at: DVec2,
    pub rings_taken: usize,
}

impl Whereabouts {
    pub fn of(racer: &Racer) -> Self {
        Self { at: racer.marble.position.xy(), rings_taken: racer.rings_taken() }
    }

    pub fn on_trail(point: &TrailPoint) -> Self {
        Self { at: point.position.xy(), rings_taken: point.rings_taken }
    }

    /// After a straight move.
    pub fn moved_to(self, at: DVec2, rings: &[Ring]) -> Self {
        let left = rings.get(self.rings_taken..).unwrap_or_default();
        Self { at, rings_taken: self.rings_taken + rings::count_passed(left, self.at, at) }
    }
}

/// What lies on the next 1100 units of the way.
#[derive(Clone, Copy, Default)]
pub struct Outlook {
    /// A ridge or a gap.
    pub calls_for_speed: bool,
    /// The longest period of any moving ground, in seconds.
    pub period: Option<f64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Itinerary {
    /// The course's, made smaller so as to be sure of them.
    pub rings: Vec<Ring>,
    /// One more than there are rings.
    maps: Vec<CostMap>,
}

impl Itinerary {
    /// `ground_costs` has an entry for each number of rings taken.
    pub fn new(
        course: &Course,
        ground_costs: &[GroundCosts],
        discs: &[Disc],
        jumps: &[Vec<SpringJump>],
        preferred_lane: &PreferredLane,
    ) -> Self {
        let smaller = |ring: &Ring| Ring {
            radius: ring.radius - RING_MARGIN.min(RING_MARGIN_SHARE * ring.radius),
            ..*ring
        };
        let rings: Vec<Ring> = course.rings().iter().map(smaller).collect();
        let mut maps: Vec<CostMap> = Vec::new();
        for (rings_taken, ground_costs) in ground_costs.iter().enumerate().rev() {
            let end = rings.get(rings_taken).copied().zip(maps.last());
            maps.push(CostMap::new(&MapInputs { ground_costs, discs, jumps, end }, preferred_lane));
        }
        maps.reverse();
        Self { rings, maps }
    }

    pub fn map(&self, place: Whereabouts) -> &CostMap {
        &self.maps[place.rings_taken.min(self.rings.len())]
    }

    pub fn way_to_finish(&self, place: Whereabouts) -> WayToFinish {
        self.map(place).way_to_finish(place.at)
    }

    pub fn remaining(&self, place: Whereabouts) -> f64 {
        self.way_to_finish(place).remaining
    }

    pub fn outlook(&self, course: &Course, from: Whereabouts) -> Outlook {
        let height = |at: DVec2| course.still_ground().height(at.clamp(-FIELD, FIELD));
        let easy_heights = DEADLY_HEIGHT..height(from.at) + RIDGE_HEIGHT;
        let mut outlook = Outlook::default();
        let mut place = from;
        for _ in 0..OUTLOOK_STEPS {
            outlook.calls_for_speed |= !easy_heights.contains(&height(place.at));
            let period = longest_period(course.landscape(), place.at.clamp(-FIELD, FIELD));
            outlook.period = outlook.period.into_iter().chain(period).reduce(f64::max);
            place = place.moved_to(place.at + self.way_to_finish(place).heading * OUTLOOK_STEP, &self.rings);
        }
        outlook
    }
}
