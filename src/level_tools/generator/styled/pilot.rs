//! Drives a draft's own line in a real race. It decides which drafts become levels, so unlike the solver and the
//! rivals it must never be improved.

use glam::{DVec2, Vec3Swizzles};

use crate::physics::Push;
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::{Course, Race, Time};

/// In units/s: its speed on a straight, and round a corner that turns right back.
const CRUISE: f64 = 700.0;
const CRAWL: f64 = 120.0;
/// In units/s²: the braking that it counts on.
const BRAKING: f64 = 450.0;
/// It aims along the line by this many units and seconds.
const AIM_DISTANCE: f64 = 70.0;
const AIM_TIME: f64 = 0.3;
/// It turns to the next waypoint this many seconds, and units, before it is level with one.
const TURNING_TIME: f64 = 0.15;
const ARRIVAL: f64 = 25.0;
/// It pushes fully against an error of this many units/s, and never asks for more than so many above its speed.
const FULL_PUSH_ERROR: f64 = 50.0;
const MOST_GAIN: f64 = 150.0;
/// It has failed if it is this many units off its line, or takes this many ticks from one waypoint to the next.
const MOST_STRAYING: f64 = 170.0;
const LONGEST_SIDE: u32 = 10 * TICKS_PER_SECOND;
/// At moving ground it tries so many waits, each this many ticks longer than the last.
const WAITS: usize = 36;
const TICKS_PER_WAIT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    /// It brakes for the corner ahead.
    Free,
    /// In units/s.
    Steady(f64),
    FlatOut,
}

#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub at: DVec2,
    /// On the way here.
    pub pace: Pace,
    pub waits: bool,
}

#[derive(Clone)]
struct Pilot<'a> {
    course: &'a Course,
    line: &'a [Waypoint],
    race: Race,
    /// The index of the waypoint that it heads for.
    next: usize,
}

/// The time in which it finishes, if it does so without a fall.
pub fn drive(course: &Course, line: &[Waypoint]) -> Option<Time> {
    let mut pilot = Pilot { course, line, race: Race::solo(course), next: 1 }.drive_to_wait()?;
    while !pilot.race.is_over() {
        pilot = (0..WAITS).find_map(|_| {
            let onward = pilot.clone().drive_to_wait();
            pilot.stand();
            onward
        })?;
    }
    pilot.race.first().finish_time()
}

impl Pilot<'_> {
    /// To the next place to wait, or the end of the race.
    fn drive_to_wait(mut self) -> Option<Self> {
        loop {
            self.drive_to_waypoint()?;
            let waits = self.line[self.next].waits;
            self.next += 1;
            if waits || self.race.is_over() {
                return Some(self);
            }
        }
    }

    fn drive_to_waypoint(&mut self) -> Option<()> {
        let goal = self.line.get(self.next)?;
        let from = self.line[self.next - 1].at;
        let onward = (goal.at - from).normalize_or(DVec2::Y);
        let arrival_speed = self.arrival_speed(self.next);
        for _ in 0..LONGEST_SIDE {
            let racer = self.race.first();
            let at = racer.marble.position.xy();
            let speed = racer.marble.velocity.xy().length();
            let remaining = (goal.at - at).dot(onward);
            if racer.falls > 0 || (at - from).perp_dot(onward).abs() > MOST_STRAYING {
                return None;
            }
            if remaining < ARRIVAL + TURNING_TIME * speed || racer.is_done() {
                return Some(());
            }
            let wanted_speed = match goal.pace {
                Pace::Free => speed_before(arrival_speed, remaining - ARRIVAL),
                Pace::Steady(steady) => steady,
                Pace::FlatOut => f64::INFINITY,
            };
            let aim = goal.at + onward * (AIM_DISTANCE + AIM_TIME * speed - remaining);
            self.steer((aim - at).normalize_or(onward) * wanted_speed.min(speed + MOST_GAIN));
        }
        None
    }

    /// Slow enough for the corner at a waypoint, and for those beyond it.
    fn arrival_speed(&self, index: usize) -> f64 {
        let Some([before, corner, after]) = self.line.get(index - 1..=index + 1) else { return CRUISE };
        if corner.waits {
            return 0.0;
        }
        let way_in = (corner.at - before.at).normalize_or(DVec2::Y);
        let way_out = (after.at - corner.at).normalize_or(DVec2::Y);
        let straightness = 0.5 + 0.5 * way_in.dot(way_out);
        let for_corner = CRAWL + (CRUISE - CRAWL) * straightness * straightness * straightness;
        for_corner.min(match after.pace {
            Pace::Free => speed_before(self.arrival_speed(index + 1), corner.at.distance(after.at)),
            Pace::Steady(steady) => steady,
            Pace::FlatOut => CRUISE,
        })
    }

    fn stand(&mut self) {
        for _ in 0..TICKS_PER_WAIT {
            self.steer(self.line[self.next - 1].at - self.race.first().marble.position.xy());
        }
    }

    /// One tick toward a velocity.
    fn steer(&mut self, velocity: DVec2) {
        let error = velocity - self.race.first().marble.velocity.xy();
        let push = (error / FULL_PUSH_ERROR).clamp_length_max(1.0);
        self.race.step(self.course, &[Push::new(push.x, push.y).into()]);
    }
}

/// From which it can brake to `speed` within `distance`.
fn speed_before(speed: f64, distance: f64) -> f64 {
    (speed * speed + 2.0 * BRAKING * distance).sqrt().min(CRUISE)
}
