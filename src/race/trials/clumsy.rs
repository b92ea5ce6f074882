//! A stand-in for a beginner: it has only the arrow keys, sees 200 ms late and misjudges where it is.
//! It drives every level alike. All that it is told of one is its safe line.

use std::collections::VecDeque;

use glam::{DVec2, Vec3Swizzles};
use rand::Rng;
use rand_pcg::Pcg32;

use crate::ground::Ground;
use crate::physics::{Marble, Push};
use crate::race::solver::Run;
use crate::race::{Command, Course, Race, Status};

const DELAY_TICKS: usize = 24;
/// It changes keys at most every 100 ms.
const TICKS_PER_DECISION: u32 = 12;
/// Its idea of its own x drifts by up to this many units a decision, and keeps this share of the last error.
const MISJUDGEMENT: f64 = 22.0;
const MISJUDGEMENT_KEPT: f64 = 0.9;
/// The share of decisions at which it is too slow to move its fingers.
const LAPSES: f64 = 0.15;
/// In units/s: the speed that it likes on a straight, at the least and at the most.
const CRUISE: [f64; 2] = [480.0, 620.0];
/// In units/s²: the most that it trusts itself to turn or brake with.
const MAX_ACCELERATION: f64 = 330.0;
/// It aims at the line this many units and seconds ahead.
const AIM_DISTANCE: f64 = 110.0;
const AIM_TIME: f64 = 0.45;
/// It presses no key against an error of fewer units/s than this.
const IGNORED_ERROR: f64 = 45.0;
/// It goes flat out at a climb of this many units, from this far off, and backs up as far if it fails.
const RIDGE_HEIGHT: f64 = 120.0;
const RUN_UP: f64 = 1000.0;
/// After this many decisions without a gain it backs up, and after twice as many more it gives up.
const PATIENCE: u32 = 20;

/// Units between the points of a [`SafeLine`].
const STEP: f64 = 20.0;

/// A way up the course, as evenly spaced points.
pub struct SafeLine {
    points: Vec<DVec2>,
}

impl SafeLine {
    /// From lines of `X Y`.
    pub fn parse(text: &str) -> Self {
        let numbers: Vec<f64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        Self::through(&Vec::from_iter(numbers.as_chunks().0.iter().copied().map(DVec2::from_array)))
    }

    /// With the corners rounded off.
    pub fn through(corners: &[DVec2]) -> Self {
        let side = |&[from, to]: &[DVec2; 2]| {
            let steps = (from.distance(to) / STEP).round();
            (0..steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
        };
        let sharp: Vec<DVec2> = corners.array_windows().flat_map(side).collect();
        let mean = |points: &[DVec2]| points.iter().sum::<DVec2>() / points.len() as f64;
        Self { points: sharp.windows(9).map(mean).collect() }
    }

    fn nearest(&self, at: DVec2) -> usize {
        let distance = |index: &usize| self.points[*index].distance_squared(at);
        (0..self.points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
    }

    fn ahead(&self, index: usize, distance: f64) -> DVec2 {
        self.points[index.saturating_add_signed((distance / STEP) as isize).min(self.points.len() - 1)]
    }

    /// The speed from which it could brake for each bend in sight.
    fn safe_speed(&self, index: usize) -> f64 {
        const CHORD: f64 = 160.0;
        let speed_for_bend = |distance: f64| {
            let [a, b, c] = [-CHORD, 0.0, CHORD].map(|offset| self.ahead(index, distance + offset));
            let curvature = (b - a).normalize_or(DVec2::Y).distance((c - b).normalize_or(DVec2::Y)) / CHORD;
            (MAX_ACCELERATION / curvature + 2.0 * MAX_ACCELERATION * (distance - CHORD).max(0.0)).sqrt()
        };
        (0..8).map(|hundreds| speed_for_bend(100.0 * f64::from(hundreds))).fold(f64::INFINITY, f64::min)
    }

    fn has_ridge_ahead(&self, index: usize, ground: &Ground) -> bool {
        self.points[index..]
            .iter()
            .take((RUN_UP / STEP) as usize + 10)
            .any(|&at| ground.height(at) > RIDGE_HEIGHT)
    }
}

struct ClumsyDriver<'a> {
    line: &'a SafeLine,
    ground: &'a Ground<'a>,
    random: Pcg32,
    cruise: f64,
    misjudgement: f64,
    best_index: usize,
    decisions_stalled: u32,
    is_backing: bool,
}

impl ClumsyDriver<'_> {
    fn chance(&mut self) -> f64 {
        f64::from(self.random.next_u32()) / f64::from(u32::MAX)
    }

    fn decide(&mut self, seen: &Marble, held: Command) -> Command {
        self.misjudgement =
            self.misjudgement * MISJUDGEMENT_KEPT + (2.0 * self.chance() - 1.0) * MISJUDGEMENT;
        let at = seen.position.xy() + DVec2::X * self.misjudgement;
        let velocity = seen.velocity.xy();
        let index = self.line.nearest(at);
        self.decisions_stalled = if index > self.best_index { 0 } else { self.decisions_stalled + 1 };
        self.best_index = self.best_index.max(index);
        if self.decisions_stalled > 4 * PATIENCE {
            return Command { push: Push::NONE, give_up: true };
        }
        let has_ridge_ahead = self.line.has_ridge_ahead(index, self.ground);
        self.is_backing |= has_ridge_ahead && self.decisions_stalled == PATIENCE / 2;
        self.is_backing &= (self.best_index - index) as f64 * STEP < RUN_UP;
        if self.chance() < LAPSES {
            return held;
        }

        let reach = AIM_DISTANCE + AIM_TIME * velocity.length();
        let aim = self.line.ahead(index, if self.is_backing { -reach } else { reach });
        let heading = (aim - at).normalize_or(DVec2::Y);
        let speed = if has_ridge_ahead && !self.is_backing {
            velocity.length() + 4.0 * IGNORED_ERROR
        } else {
            self.cruise.min(self.line.safe_speed(index))
        };
        let key = |error: f64| if error.abs() > IGNORED_ERROR { error.signum() } else { 0.0 };
        let error = heading * speed - velocity;
        Push::new(key(error.x), key(error.y)).into()
    }
}

pub fn drive(course: &Course, line: &SafeLine, seed: u64) -> Run {
    let mut driver = ClumsyDriver {
        line,
        ground: &course.still_ground(),
        random: Pcg32::new(seed, 1998),
        cruise: 0.0,
        misjudgement: 0.0,
        best_index: 0,
        decisions_stalled: 0,
        is_backing: false,
    };
    driver.cruise = CRUISE[0] + (CRUISE[1] - CRUISE[0]) * driver.chance();
    let mut race = Race::solo(course);
    let mut sights = VecDeque::from([course.start(); DELAY_TICKS]);
    let mut commands = Vec::new();
    let mut held = Command::default();
    while !race.is_over() {
        sights.push_back(race.first().marble);
        let seen = sights.pop_front().unwrap();
        if matches!(race.first().status, Status::Held(_)) {
            held = Command::default();
            driver.best_index = 0;
            driver.decisions_stalled = 0;
        } else if race.tick().0.is_multiple_of(TICKS_PER_DECISION) {
            held = driver.decide(&seen, held);
        }
        race.step(course, &[held]);
        commands.push(held);
    }
    Run::play(course, commands)
}
