//! What the driver has learnt of a level, point by point along its safe line:
//! where to brake, where to take a run, and what to aim at.

use std::ops::RangeInclusive;

use glam::DVec2;

use crate::level::DiscKind;
use crate::physics::tuning::{GRAVITY, ICE_PUSH, PUSH};
use crate::race::Course;
use crate::race::trials::safe_line::{CHORD, Pace, STEP, SafeLine};

/// In units/s²: the most that it trusts itself to turn or brake with on firm, level ground,
const MAX_ACCELERATION: f64 = 330.0;
/// and the least that it counts on anywhere.
const LEAST_BRAKING: f64 = 60.0;
/// A ridge rises by this many units within a run-up, and somewhere at this slope.
const RIDGE_HEIGHT: f64 = 120.0;
const RIDGE_SLOPE: f64 = 0.3;
/// It goes flat out at a ridge from this many units off, and backs up as far if it fails.
pub const RUN_UP: f64 = 1000.0;

/// A ring, a spring or a boost that the line passes through.
#[derive(Clone, Copy)]
pub struct Target {
    pub index: usize,
    pub center: DVec2,
    pub radius: f64,
}

/// A line, and what goes with it on one course. Lists of numbers have one for each point of the line.
pub struct Lessons<'a> {
    pub course: &'a Course,
    pub line: &'a SafeLine,
    pub rings: Vec<Target>,
    pub launchers: Vec<Target>,
    /// The speed from which it can brake for ice and for the line's own limits.
    pub speed_limits: Vec<f64>,
    /// The speed from which it can halt at the next stop.
    pub stopping_speeds: Vec<f64>,
    is_ridge: Vec<bool>,
}

impl<'a> Lessons<'a> {
    pub fn new(course: &'a Course, line: &'a SafeLine) -> Self {
        let ground = course.still_ground();
        let heights: Vec<f64> = line.points.iter().map(|point| ground.height(point.at).max(0.0)).collect();
        let mut lessons = Self {
            course,
            line,
            rings: rings(course, line),
            launchers: launchers(course, line),
            speed_limits: vec![f64::INFINITY; heights.len()],
            stopping_speeds: vec![f64::INFINITY; heights.len()],
            is_ridge: (0..heights.len()).map(|index| ends_in_a_ridge(&heights[..=index])).collect(),
        };
        for index in (0..line.last()).rev() {
            lessons.learn_braking(index, heights[index] - heights[index + 1]);
        }
        lessons
    }

    /// From what is known of the next point, which is `drop` units lower.
    fn learn_braking(&mut self, index: usize, drop: f64) {
        let point = self.line.points[index];
        let next = self.line.points[index + 1];
        let grip = if self.is_icy(point.at) { ICE_PUSH / PUSH } else { 1.0 };
        let braking = (MAX_ACCELERATION * (grip - GRAVITY / PUSH * drop.max(0.0) / STEP)).max(LEAST_BRAKING);
        let before = |speed: f64| (speed * speed + 2.0 * braking * STEP).sqrt();

        if !point.pace.is_forced() {
            let mut limit = before(self.speed_limits[index + 1]);
            if let Pace::AtMost(speed) = point.pace {
                limit = limit.min(speed);
            }
            if self.is_icy(point.at) {
                limit = limit.min((MAX_ACCELERATION * grip / self.line.curvature(index, 0.0)).sqrt());
            }
            self.speed_limits[index] = limit;
        } else if let Pace::Exactly(speed) = point.pace {
            self.speed_limits[index] = speed;
        }

        let ends_forced_pace = point.pace.is_forced() && point.pace != next.pace;
        if next.stop.is_some() {
            self.stopping_speeds[index] = before(0.0);
        } else if !ends_forced_pace {
            self.stopping_speeds[index] = before(self.stopping_speeds[index + 1]);
        }
    }

    pub fn is_icy(&self, at: DVec2) -> bool {
        self.course.landscape().disc_at(at).is_some_and(|disc| disc.kind == DiscKind::Ice)
    }

    /// The speed from which it could brake for each bend in sight.
    pub fn speed_for_bends(&self, index: usize) -> f64 {
        let speed_for_bend = |distance: f64| {
            let braking_distance = (distance - CHORD).max(0.0);
            (MAX_ACCELERATION / self.line.curvature(index, distance)
                + 2.0 * MAX_ACCELERATION * braking_distance)
                .sqrt()
        };
        (0..8).map(|hundreds| speed_for_bend(100.0 * f64::from(hundreds))).fold(f64::INFINITY, f64::min)
    }

    pub fn has_ridge_ahead(&self, index: usize) -> bool {
        self.is_ridge[index..].iter().take((RUN_UP / STEP) as usize + 10).any(|&is_ridge| is_ridge)
    }

    /// From the last stop at or before a point, or the line's start, to the next stop or its end.
    pub fn leg_at(&self, index: usize) -> RangeInclusive<usize> {
        let is_stop = |index: &usize| self.line.points[*index].stop.is_some();
        let first = (0..=index).rfind(is_stop).unwrap_or(0);
        let last = (index + 1..self.line.last()).find(is_stop).unwrap_or(self.line.last());
        first..=last
    }

    /// Where the line has crossed the first moving ground of a leg, or else the leg's end.
    pub fn end_of_crossing(&self, leg: &RangeInclusive<usize>) -> usize {
        let moves = |index: &usize| self.course.landscape().moves_at(self.line.points[*index].at);
        leg.clone().skip_while(|index| !moves(index)).find(|index| !moves(index)).unwrap_or(*leg.end())
    }
}

fn ends_in_a_ridge(heights: &[f64]) -> bool {
    let run_up = &heights[heights.len().saturating_sub((RUN_UP / STEP) as usize)..];
    let foot = run_up.iter().copied().fold(f64::INFINITY, f64::min);
    let is_steep = run_up.array_windows().any(|[low, high]| high - low > RIDGE_SLOPE * STEP);
    is_steep && heights[heights.len() - 1] - foot > RIDGE_HEIGHT
}

fn rings(course: &Course, line: &SafeLine) -> Vec<Target> {
    let mut targets: Vec<Target> = Vec::new();
    for (ring, number) in course.rings().iter().zip(1..) {
        let from = targets.last().map_or(0, |target| target.index);
        let index = line.passage(from, ring.center, ring.radius);
        let index = index.unwrap_or_else(|| panic!("the safe line misses ring {number}, at {}", ring.center));
        targets.push(Target { index, center: ring.center, radius: ring.radius });
    }
    targets
}

fn launchers(course: &Course, line: &SafeLine) -> Vec<Target> {
    let disc_at = |index: usize| course.landscape().disc_at(line.points[index].at);
    let entered_at = |index: usize| {
        let disc = disc_at(index).filter(|&disc| Some(disc) != disc_at(index - 1))?;
        let target = Target {
            index: line.passage(index, disc.center, disc.radius)?,
            center: disc.center,
            radius: disc.radius,
        };
        matches!(disc.kind, DiscKind::Boost { .. } | DiscKind::Spring { .. }).then_some(target)
    };
    (1..line.points.len()).filter_map(entered_at).collect()
}
