//! What all rivals know of a course before the start: several charts of it, which favour different lanes.
//! They are tried by a lone rival. Where it fails, as at a jump, the solver shows the way.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3Swizzles;

use super::chart::{Chart, Taste, Tolls};
use super::{Rival, Strength};
use crate::race::solver::{self, Effort};
use crate::race::{Course, Race};

const TASTES: [Taste; 4] = [
    [-450.0, -450.0, 0.0, 450.0, 300.0],
    [450.0, 450.0, 0.0, -450.0, -300.0],
    [-150.0, 200.0, 450.0, 150.0, -150.0],
    [150.0, -200.0, -450.0, -150.0, 150.0],
];
/// The solver's way is taken over from this many units before a trouble to this many after it,
const LESSON: Range<f64> = -1100.0..700.0;
/// for up to this many troubles.
const MAX_LESSONS: usize = 5;

#[derive(Clone)]
pub struct Plan {
    pub(super) charts: Vec<Chart>,
}

impl Plan {
    /// The same course always gives the same plan. One that needs the solver can take seconds.
    pub fn new(course: &Course) -> Self {
        let mut tolls = Tolls::new(course.ground());
        let mut plan = Self::charted(&tolls);
        let mut solved = None;
        for _ in 0..MAX_LESSONS {
            let Some(trouble) = plan.first_trouble(course) else { break };
            let run = solved.get_or_insert_with(|| solver::solve(course, Effort::Quick));
            if run.furthest().y < trouble + LESSON.end && run.time.is_none() {
                break;
            }
            for point in run.trail.iter().filter(|point| LESSON.contains(&(point.position.y - trouble))) {
                tolls.waive(point.position.xy());
            }
            plan = Self::charted(&tolls);
        }
        plan
    }

    fn charted(tolls: &Tolls) -> Self {
        Self { charts: TASTES.iter().map(|taste| Chart::new(tolls, taste)).collect() }
    }

    /// The y that a lone rival gets to before it falls or runs out of time, if it does.
    fn first_trouble(&self, course: &Course) -> Option<f64> {
        let mut rival = Rival::new(Arc::new(self.clone()), Strength::Expert, 0);
        let (mut race, mut furthest) = (Race::solo(course), f64::NEG_INFINITY);
        while !race.is_over() && race.first().falls == 0 {
            furthest = furthest.max(race.first().marble.position.y);
            race.step(course, &[rival.command(course, &race, 0)]);
        }
        race.first().finish_time().is_none().then_some(furthest)
    }
}
