//! What all rivals know of a course before the start: an itinerary for each preferred lane, and its stunts.
//! A lone rival tries the plan. Where it fails or has to jump, the solver shows the way.

use std::sync::Arc;

use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use super::cost_map::PreferredLane;
use super::ground_costs::{GroundCosts, longest_period};
use super::itinerary::{Itinerary, Whereabouts};
use super::point_mass::{self, TICKS_PER_STRIDE};
use super::stunt::Stunt;
use super::timetable::Timetable;
use super::{Rival, Strength, spring_jump};
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::solver::{self, Effort, Run};
use crate::race::{Course, DEADLY_HEIGHT, EventKind, Race};

const PREFERRED_LANES: [PreferredLane; 4] = [
    [-450.0, -450.0, 0.0, 450.0, 300.0],
    [450.0, 450.0, 0.0, -450.0, -300.0],
    [-150.0, 200.0, 450.0, 150.0, -150.0],
    [150.0, -200.0, -450.0, -150.0, 150.0],
];
/// Many rings leave little choice of lane, so such a course has fewer itineraries and no more cost maps than this.
const MAX_COST_MAPS: usize = 36;
const MAX_STUNTS: usize = 6;
/// The solver is past a hard place when it is on the ground this many units beyond it.
const CLEARANCE: f64 = 150.0;
/// A stunt begins this many ticks before that, which is time to reach top speed, and ends this many after.
const LEAD_IN: usize = 6 * TICKS_PER_SECOND as usize;
const LEAD_OUT: usize = TICKS_PER_SECOND as usize * 3 / 4;
/// A marble that is over a pit for this many ticks on end is jumping it.
const JUMP_TICKS: u32 = 12;

#[derive(Clone, Serialize, Deserialize)]
pub struct RivalPlan {
    pub(super) itineraries: Vec<Itinerary>,
    /// In the order in which they are met.
    pub(super) stunts: Vec<Stunt>,
    pub(super) timetable: Timetable,
}

/// What came of a lone rival's try.
struct TestDrive {
    timetable: Timetable,
    /// How far it had got when it first fell, jumped or ran out of time beyond the stunts.
    trouble: Option<Whereabouts>,
}

impl RivalPlan {
    /// The same course always gives the same plan. One that needs the solver can take seconds.
    pub fn new(course: &Course) -> Self {
        let mut ground_costs = vec![GroundCosts::new(course.landscape()); course.rings().len() + 1];
        let discs = spring_jump::discs(course);
        let jumps = spring_jump::jumps(course, &discs, &ground_costs[0]);
        let itinerary = |costs: &[GroundCosts], lane| Itinerary::new(course, costs, &discs, &jumps, lane);
        let mut plan = Self { itineraries: Vec::new(), stunts: Vec::new(), timetable: Timetable::default() };
        let mut solved = None;
        loop {
            plan.itineraries = vec![itinerary(&ground_costs, &PREFERRED_LANES[0])];
            let TestDrive { timetable, trouble } = plan.test_drive(course);
            plan.timetable = timetable;
            let Some(trouble) = trouble.filter(|_| plan.stunts.len() < MAX_STUNTS) else { break };
            let run = solved.get_or_insert_with(|| solver::solve(course, Effort::Quick));
            let Some(stunt) = plan.stunt_past(trouble, run) else { break };
            let line = Vec::from_iter(stunt.line());
            for costs in ground_costs.iter_mut().take(stunt.legs().end).skip(stunt.legs().start) {
                costs.lead_along(&line);
            }
            plan.stunts.push(stunt);
        }
        let other_lanes = PREFERRED_LANES.iter().take(MAX_COST_MAPS / ground_costs.len()).skip(1);
        plan.itineraries.extend(other_lanes.map(|lane| itinerary(&ground_costs, lane)));
        plan
    }

    fn test_drive(&self, course: &Course) -> TestDrive {
        let itinerary = &self.itineraries[0];
        let known = self.stunts.last().map_or(f64::INFINITY, |stunt| itinerary.remaining(stunt.beyond));
        let mut rival = Rival::new(Arc::new(self.clone()), Strength::Expert, 0);
        let mut race = Race::solo(course);
        let mut drive = TestDrive { timetable: Timetable::default(), trouble: None };
        let mut furthest = Whereabouts::of(race.first());
        let mut ticks_over_pit = 0;
        let mut is_sprung = false;
        while !race.is_over() {
            let racer = race.first();
            let place = Whereabouts::of(racer);
            let remaining = itinerary.remaining(place);
            if remaining < itinerary.remaining(furthest) {
                furthest = place;
            }
            if race.tick().0.is_multiple_of(TICKS_PER_STRIDE) {
                let period = longest_period(course.landscape(), place.at).unwrap_or(0.0);
                drive.timetable.add_stride(remaining, racer.marble.velocity.xy().length(), period);
            }
            is_sprung = point_mass::is_sprung(course.landscape(), &racer.marble, is_sprung);
            let is_over_pit = course.ground_at(race.tick().seconds()).height(place.at) < DEADLY_HEIGHT;
            ticks_over_pit = if is_over_pit && !is_sprung { ticks_over_pit + 1 } else { 0 };
            let mut is_in_trouble = ticks_over_pit >= JUMP_TICKS;
            for event in race.step(course, &[rival.command(course, &race, 0)]) {
                is_in_trouble |= matches!(event.kind, EventKind::Fell { .. } | EventKind::TimedOut);
            }
            if is_in_trouble && itinerary.remaining(furthest) < known {
                drive.trouble.get_or_insert(furthest);
            }
        }
        drive
    }

    /// The stretch in which the run gets past this place, unless it does not or has to fall to.
    fn stunt_past(&self, trouble: Whereabouts, run: &Run) -> Option<Stunt> {
        let itinerary = &self.itineraries[0];
        let is_clear = |tick: &usize| {
            let place = Whereabouts::on_trail(&run.trail[*tick]);
            let is_further = itinerary.remaining(place) < itinerary.remaining(trouble) - CLEARANCE;
            is_further && place.at.distance(trouble.at) > CLEARANCE && !run.trail[*tick].is_airborne
        };
        let clear = (0..run.trail.len()).find(is_clear).or(run.time.map(|_| run.commands.len()))?;
        let is_unbroken = |tick: &usize| run.trail[*tick].falls == run.trail[clear].falls;
        let first = (clear.saturating_sub(LEAD_IN)..clear).find(is_unbroken)?;
        let last = (clear..=(clear + LEAD_OUT).min(run.commands.len())).take_while(is_unbroken).last()?;
        Some(Stunt::new(run, first..last, Whereabouts::on_trail(&run.trail[clear])))
    }
}
