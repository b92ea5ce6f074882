//! What a fall costs at each moment of a run, with its five seconds. The marble is given up there, and put back by the rules.

use glam::{DVec2, Vec3Swizzles};

use super::clumsy::{Attempt, Lessons};
use crate::level::DiscKind;
use crate::physics::Push;
use crate::physics::tuning::*;
use crate::race::solver::{Run, TrailPoint};
use crate::race::{Command, Course, Race};

const TICKS_BETWEEN_FALLS: usize = 60;
const PENALTY: f64 = 5.0;
/// The two runs are compared where the one without the fall is this many ticks later.
const HORIZON: usize = 5 * TICKS_PER_SECOND as usize;
/// The driver gets this many tries at reaching that place without another fall, each of at most so many ticks.
const TRIES: u32 = 8;
const LONGEST_TRY: u32 = 25 * TICKS_PER_SECOND;
/// The median of the first so many that succeed is taken. Each sets off this many ticks later than the last.
const SAMPLES: usize = 3;
const TICKS_BETWEEN_TRIES: u32 = 130;
/// A run that passes a place again within this many units passes the same place.
const SAME_PLACE: f64 = 50.0;
/// The share of a force that speeds up a rolling marble.
const ROLLING_SHARE: f64 = 5.0 / 7.0;
/// In units/s. No estimate has the marble slower than this, on a climb or on its way to the run's line.
const CRAWL: f64 = 200.0;

#[derive(Clone, Copy, Debug)]
pub struct FallCost {
    pub lost_at: DVec2,
    pub is_airborne: bool,
    pub put_at: DVec2,
    /// Infinite if the driver cannot get on from there.
    pub seconds: f64,
}

/// As the clumsy driver finds them, in a run of its that has no fall. Its waits for moving ground are left out,
/// since a fall is as likely to shorten one as to lengthen it.
pub fn driven(lessons: &Lessons, seed: u64) -> Vec<FallCost> {
    let clock = |attempt: &Attempt| attempt.race.first().clock() - attempt.seconds_waited;
    let mut attempt = Attempt::new(lessons, seed);
    attempt.race.lift_time_limit();
    let mut moments = Vec::new();
    let mut clocks_by_progress = Vec::new();
    while !attempt.race.is_over() {
        if (attempt.race.tick().0 as usize).is_multiple_of(TICKS_BETWEEN_FALLS) {
            moments.push(attempt.clone());
        }
        attempt.step();
        if attempt.progress() >= clocks_by_progress.len() {
            clocks_by_progress.resize(attempt.progress() + 1, clock(&attempt));
        }
    }
    let cost_at = |(number, moment): (usize, &Attempt)| {
        let goal = moments.get(number + HORIZON / TICKS_BETWEEN_FALLS).map(Attempt::progress);
        let usual = goal.map_or(clock(&attempt), |goal| clocks_by_progress[goal]);
        let goal = goal.map(|goal| goal.max(moment.progress() + 1));
        let mut fallen = moment.clone();
        fallen.give_up();
        let arrivals =
            (0..TRIES).filter_map(|number| drive_on(fallen.clone(), number * TICKS_BETWEEN_TRIES, goal));
        let mut costs: Vec<f64> = arrivals.take(SAMPLES).map(|arrival| clock(&arrival) - usual).collect();
        costs.sort_by(f64::total_cmp);
        FallCost {
            lost_at: moment.race.first().marble.position.xy(),
            is_airborne: moment.race.first().marble.footing.is_none(),
            put_at: fallen.race.first().marble.position.xy(),
            seconds: costs.get(costs.len().saturating_sub(1) / 2).copied().unwrap_or(f64::INFINITY),
        }
    };
    moments.iter().enumerate().map(cost_at).collect()
}

/// To a point of its line, or else to the finish. `None` if it falls again.
fn drive_on(mut attempt: Attempt<'_>, pause: u32, goal: Option<usize>) -> Option<Attempt<'_>> {
    attempt.pause(pause);
    let falls = attempt.race.first().falls;
    for _ in 0..LONGEST_TRY {
        attempt.step();
        if attempt.race.first().falls > falls {
            return None;
        }
        if attempt.race.is_over() || goal.is_some_and(|goal| attempt.progress() >= goal) {
            return Some(attempt);
        }
    }
    None
}

/// For a run that no driver could take up again: the marble rejoins it where it is put back,
/// and rolls along its path from rest, flat out but never faster than the run did.
pub fn estimated(course: &Course, run: &Run) -> Vec<FallCost> {
    let mut race = Race::solo(course);
    let mut costs = Vec::new();
    for (tick, &command) in run.commands.iter().enumerate() {
        if tick.is_multiple_of(TICKS_BETWEEN_FALLS) {
            let mut fallen = race.clone();
            fallen.step(course, &[Command { push: Push::NONE, give_up: true }]);
            let put_at = fallen.first().marble.position.xy();
            let rejoined = rejoining_tick(&run.trail, put_at, fallen.first().rings_taken());
            let detour = (run.trail[rejoined].position.xy().distance(put_at) - SAME_PLACE).max(0.0) / CRAWL;
            let setback = (tick as f64 - rejoined as f64) * TICK;
            let seconds = PENALTY + detour + setback + loss_from_rest(course, &run.trail[rejoined..]);
            let TrailPoint { position, is_airborne, .. } = run.trail[tick];
            costs.push(FallCost { lost_at: position.xy(), is_airborne, put_at, seconds });
        }
        race.step(course, &[command]);
    }
    costs
}

/// The last time that the run passes a place on the ground, with no more rings than these.
fn rejoining_tick(trail: &[TrailPoint], at: DVec2, rings_taken: usize) -> usize {
    let open = &trail[..trail.partition_point(|point| point.rings_taken <= rings_taken)];
    let distance = |tick: usize| open[tick].position.xy().distance(at);
    let grounded = || (0..open.len()).rev().filter(|&tick| !open[tick].is_airborne);
    let least = grounded().map(distance).fold(f64::INFINITY, f64::min);
    let is_near = |tick: &usize| distance(*tick) <= least + SAME_PLACE;
    let last_pass = grounded().skip_while(|tick| !is_near(tick)).take_while(is_near);
    last_pass.min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
}

/// The seconds by which a marble that starts from rest falls behind on a trail.
fn loss_from_rest(course: &Course, trail: &[TrailPoint]) -> f64 {
    let mut speed: f64 = 0.0;
    let mut loss = 0.0;
    for [from, to] in trail.array_windows() {
        let way = to.position - from.position;
        let own_speed = way.length() / TICK;
        let disc = course.landscape().disc_at(from.position.xy());
        let is_boosted =
            !from.is_airborne && disc.is_some_and(|disc| matches!(disc.kind, DiscKind::Boost { .. }));
        let push = PUSH * (1.0 - speed / PUSH_FADE_SPEED).max(0.0);
        let work =
            ROLLING_SHARE * (push * way.length() - GRAVITY * way.z) - ROLLING_DRAG * speed * way.length();
        let next_speed = (speed * speed + 2.0 * work).max(speed.min(CRAWL).powi(2)).sqrt();
        if is_boosted || next_speed >= own_speed {
            break;
        }
        loss += way.length() / (0.5 * (speed + next_speed)).max(0.1 * CRAWL) - TICK;
        speed = next_speed;
    }
    loss
}
