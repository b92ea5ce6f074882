//! What all rivals know of a course before the start: a cost map for each preferred lane, and its stunts.
//! A lone rival tries the plan. Where it fails or has to jump, the solver shows the way.

use std::sync::Arc;

use glam::Vec3Swizzles;

use super::cost_map::{CostMap, GroundCosts, PreferredLane};
use super::stunt::Stunt;
use super::{Rival, Strength};
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::solver::{self, Effort, Run};
use crate::race::{Course, DEADLY_HEIGHT, Race};

const PREFERRED_LANES: [PreferredLane; 4] = [
    [-450.0, -450.0, 0.0, 450.0, 300.0],
    [450.0, 450.0, 0.0, -450.0, -300.0],
    [-150.0, 200.0, 450.0, 150.0, -150.0],
    [150.0, -200.0, -450.0, -150.0, 150.0],
];
const MAX_STUNTS: usize = 6;
/// The solver is past a hard place when it is on the ground this many units further up the course.
const CLEARANCE: f64 = 150.0;
/// A stunt begins this many ticks before that, which is time to reach top speed, and ends this many after.
const LEAD_IN: usize = 6 * TICKS_PER_SECOND as usize;
const LEAD_OUT: usize = TICKS_PER_SECOND as usize * 3 / 4;
/// A marble that is over a pit for this many ticks on end is jumping it.
const JUMP_TICKS: u32 = 12;

#[derive(Clone)]
pub struct RivalPlan {
    pub(super) cost_maps: Vec<CostMap>,
    /// In the order in which they are met.
    pub(super) stunts: Vec<Stunt>,
}

impl RivalPlan {
    /// The same course always gives the same plan. One that needs the solver can take seconds.
    pub fn new(course: &Course) -> Self {
        let mut extra_costs = GroundCosts::new(&course.still_ground());
        let mut plan = Self { cost_maps: cost_maps(&extra_costs), stunts: Vec::new() };
        let mut solved = None;
        while plan.stunts.len() < MAX_STUNTS {
            let Some(trouble) = plan.next_trouble(course) else { break };
            let run = solved.get_or_insert_with(|| solver::solve(course, Effort::Quick));
            let Some(stunt) = stunt_past(trouble, run) else { break };
            extra_costs.lead_along(&Vec::from_iter(stunt.line()));
            plan.cost_maps = cost_maps(&extra_costs);
            plan.stunts.push(stunt);
        }
        plan
    }

    /// How far up the course a lone rival has got when it first falls, jumps or runs out of time beyond the stunts.
    fn next_trouble(&self, course: &Course) -> Option<f64> {
        let known = self.stunts.last().map_or(f64::NEG_INFINITY, |stunt| stunt.beyond.y);
        let mut rival = Rival::new(Arc::new(self.clone()), Strength::Expert, 0);
        let mut race = Race::solo(course);
        let mut furthest = f64::NEG_INFINITY;
        let mut ticks_over_pit = 0;
        while !race.is_over() {
            let at = race.first().marble.position.xy();
            let falls = race.first().falls;
            furthest = furthest.max(at.y);
            ticks_over_pit =
                if course.still_ground().height(at) < DEADLY_HEIGHT { ticks_over_pit + 1 } else { 0 };
            race.step(course, &[rival.command(course, &race, 0)]);
            let is_in_trouble = race.first().falls > falls || ticks_over_pit >= JUMP_TICKS;
            if is_in_trouble && furthest > known {
                return Some(furthest);
            }
        }
        (race.first().finish_time().is_none() && furthest > known).then_some(furthest)
    }
}

fn cost_maps(extra_costs: &GroundCosts) -> Vec<CostMap> {
    PREFERRED_LANES.iter().map(|preferred_lane| CostMap::new(extra_costs, preferred_lane)).collect()
}

/// The stretch in which the run gets past this y, unless it does not or has to fall to.
fn stunt_past(trouble: f64, run: &Run) -> Option<Stunt> {
    let clear =
        run.trail.iter().position(|point| point.position.y > trouble + CLEARANCE && !point.is_airborne);
    let clear = clear.or(run.time.map(|_| run.commands.len()))?;
    let is_unbroken = |tick: &usize| run.trail[*tick].falls == run.trail[clear].falls;
    let first = (clear.saturating_sub(LEAD_IN)..clear).find(is_unbroken)?;
    let last = (clear..=(clear + LEAD_OUT).min(run.commands.len())).take_while(is_unbroken).last()?;
    Some(Stunt::new(run, first..last, run.trail[clear].position.xy()))
}
