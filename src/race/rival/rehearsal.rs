//! How a rival drives a stunt: it tries approaches with the real physics, until one gets through.
//! Unless the marble is knocked, that one then goes exactly as it was tried, however fine the jump.

use glam::{DVec3, Vec3Swizzles};

use super::ground_costs::longest_period;
use super::itinerary::Whereabouts;
use super::point_mass::TICKS_PER_STRIDE;
use super::stunt::{Approach, Stunt};
use crate::base::dice::Dice;
use crate::ground::FIELD;
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::physics::{Marble, Push};
use crate::race::{Course, FALL_HEIGHT, Racer, Tick};

/// An approach has failed after this many strides, or this many without coming to another waypoint.
const MAX_STRIDES: u32 = 260;
const MAX_IDLE_STRIDES: u32 = 50;
/// A marble within this many units of its waypoint is on the line. It must end within twice as many.
const LINE_WIDTH: f64 = 140.0;
/// An approach that fails is followed, in the hope of a better, while the failure is this many strides off,
const SAFE_STRIDES: u32 = 26;
/// and if it goes along the line for this many.
const MIN_STRIDES_ON_LINE: u32 = 12;
/// The last strides of a stunt, which take it from a low speed to the end.
const RUN_UP_STRIDES: u32 = 40;
/// Before moving ground it may wait for a period of that, and for the time that it takes to stop.
const STOPPING_SECONDS: f64 = 1.0;
/// In the units of [`Marble::tick_work`]: 2000 ticks on the plain.
const WORK_PER_DECISION: i64 = 24_000;

/// A marble alone on the course.
#[derive(Clone, Copy)]
pub struct LoneMarble {
    marble: Marble,
    place: Whereabouts,
    tick: Tick,
}

impl LoneMarble {
    pub fn of(racer: &Racer, tick: Tick) -> Self {
        Self { marble: racer.marble, place: Whereabouts::of(racer), tick }
    }

    /// It stops at a fall.
    fn after_stride(mut self, course: &Course, push: Push) -> Self {
        for _ in 0..TICKS_PER_STRIDE {
            if self.marble.position.z >= FALL_HEIGHT {
                self.marble.advance(&course.ground_at(self.tick.seconds()), push);
                self.place = self.place.moved_to(self.marble.position.xy(), course.rings());
            }
            self.tick.0 = self.tick.0.saturating_add(1);
        }
        self
    }
}

/// An approach, and what came of trying it.
#[derive(Clone, Copy)]
struct TrialRun {
    approach: Approach,
    gets_through: bool,
    /// From now to its end.
    strides: u32,
    strides_on_line: u32,
    furthest_waypoint: usize,
    /// In whole units/s, when it was last on the ground. Lack of speed is the usual cause of a failure.
    last_speed: u32,
}

impl TrialRun {
    fn is_usable(&self) -> bool {
        self.gets_through || self.strides > SAFE_STRIDES && self.strides_on_line >= MIN_STRIDES_ON_LINE
    }

    fn beats(&self, other: &Self) -> bool {
        let merit =
            |trial: &Self| (trial.gets_through, trial.is_usable(), trial.furthest_waypoint, trial.last_speed);
        merit(self) > merit(other)
    }
}

pub struct Rehearsal {
    /// Which of the plan's stunts it is of.
    pub stunt: usize,
    best: Option<TrialRun>,
    /// Where the marble is at the next decision if `best` still holds.
    expected: Option<DVec3>,
    /// The work that it may still do. Trials cost more on crowded ground, so it makes fewer there.
    work_left: i64,
}

impl Rehearsal {
    pub fn new(stunt: usize) -> Self {
        Self { stunt, best: None, expected: None, work_left: 0 }
    }

    pub fn is_under_way(&self, stunt: &Stunt) -> bool {
        self.best.is_some_and(|best| !best.approach.has_ended(stunt))
    }

    /// Whether there is enough run-up left to make good a loss of speed.
    pub fn has_time_to_spare(&self) -> bool {
        self.best.is_some_and(|best| {
            best.gets_through && !best.approach.is_backing() && best.strides > RUN_UP_STRIDES
        })
    }

    /// The push for the next stride, or `None` while it knows of no good one.
    pub fn steer(
        &mut self,
        course: &Course,
        stunt: &Stunt,
        lone: LoneMarble,
        dice: &mut Dice,
    ) -> Option<Push> {
        self.work_left = (self.work_left + WORK_PER_DECISION).min(WORK_PER_DECISION);
        let mut is_checked = self.expected.take() == Some(lone.marble.position);
        if self.work_left > 0 {
            if !is_checked {
                self.best = self.best.map(|best| self.try_out(best.approach, course, stunt, lone));
                is_checked = true;
            }
            self.best = self.search(course, stunt, lone, dice);
        }
        self.best = self.best.filter(TrialRun::is_usable);
        let best = self.best.as_mut()?;
        let push = best.approach.steer(stunt, &lone.marble, lone.tick);
        best.strides = best.strides.saturating_sub(1);
        self.expected = is_checked.then(|| lone.after_stride(course, push).marble.position);
        Some(push)
    }

    /// The first approach that gets through, or the best found when the work runs out.
    fn search(
        &mut self,
        course: &Course,
        stunt: &Stunt,
        lone: LoneMarble,
        dice: &mut Dice,
    ) -> Option<TrialRun> {
        if self.best.is_some_and(|best| best.gets_through) {
            return self.best;
        }
        let joining = Approach::joining(stunt, &course.still_ground(), &lone.marble, lone.place);
        let fresh = joining.or(self.best.map(|best| best.approach))?;
        let period = stunt.line().filter_map(|at| longest_period(course.landscape(), at)).reduce(f64::max);
        let mut best = self.best.unwrap_or_else(|| self.try_out(fresh, course, stunt, lone));
        while self.work_left > 0 && !best.gets_through {
            let mut approach = alternative(&best, fresh, dice);
            if let Some(period) = period.filter(|_| dice.below(3) > 0) {
                let wait = dice.share() * (period + STOPPING_SECONDS) * f64::from(TICKS_PER_SECOND);
                approach = approach.setting_off_at(Tick(lone.tick.0.saturating_add(wait as u32)));
            }
            let trial = self.try_out(approach, course, stunt, lone);
            if trial.beats(&best) {
                best = trial;
            }
        }
        Some(best)
    }

    fn try_out(
        &mut self,
        mut approach: Approach,
        course: &Course,
        stunt: &Stunt,
        lone: LoneMarble,
    ) -> TrialRun {
        let mut trial = TrialRun {
            approach,
            gets_through: false,
            strides: 0,
            strides_on_line: 0,
            furthest_waypoint: 0,
            last_speed: 0,
        };
        let mut lone = lone;
        let mut idle_strides = 0;
        while !trial.gets_through && trial.strides < MAX_STRIDES && idle_strides < MAX_IDLE_STRIDES {
            let waypoint_before = approach.waypoint;
            lone = lone.after_stride(course, approach.steer(stunt, &lone.marble, lone.tick));
            let marble = lone.marble;
            let work = marble.tick_work(&course.ground_at(lone.tick.seconds()));
            self.work_left -= i64::from(work * TICKS_PER_STRIDE);
            if marble.position.z < FALL_HEIGHT {
                break;
            }
            trial.strides += 1;
            let is_idle = approach.waypoint == waypoint_before && !approach.is_waiting(lone.tick);
            idle_strides = if is_idle { idle_strides + 1 } else { 0 };
            if marble.footing.is_some() {
                trial.last_speed = marble.velocity.length() as u32;
            }
            let distance_off = approach.distance_off(stunt, &marble);
            let has_the_rings = approach.has_the_rings(stunt, lone.place);
            if approach.waypoint > waypoint_before && distance_off < LINE_WIDTH && has_the_rings {
                trial.strides_on_line += 1;
                trial.furthest_waypoint = approach.waypoint;
            }
            let has_arrived = approach.has_ended(stunt) && distance_off < 2.0 * LINE_WIDTH && has_the_rings;
            let has_finished = marble.position.y > FIELD.y && lone.place.rings_taken >= course.rings().len();
            trial.gets_through = has_arrived || has_finished;
        }
        trial
    }
}

/// A run-up costs seconds, so it is thought of only when there is no going on.
fn alternative(best: &TrialRun, fresh: Approach, dice: &mut Dice) -> Approach {
    let may_back_up = !best.is_usable() || best.approach.is_backing();
    match dice.below(4) {
        0 => fresh.varied(dice),
        1 | 2 if may_back_up => fresh.varied(dice).with_run_up(dice),
        _ => best.approach.varied(dice),
    }
}
