//! How much a level asks of a player, read from a run through it.

use std::f64::consts::{PI, TAU};
use std::fmt;

use glam::{DVec2, Vec3Swizzles};

use super::safe_line::{STEP, SafeLine};
use crate::level::{Extra, HALF_LENGTH, Level, Ring};
use crate::race::{Command, Course, Race, Status, Time};

/// A push brakes if its cosine with the motion is less than this.
const OPPOSED: f64 = -0.3;
/// The heading is read at every so many of the ticks in which the marble is faster than so many units/s.
const TICKS_PER_HEADING: usize = 60;
const LEAST_SPEED: f64 = 100.0;

/// A run keeps to a line if it passes within this many units of a point of it every so many units.
const LEEWAY: f64 = 130.0;
const CHECK_SPACING: f64 = 500.0;

pub struct Demands {
    pub time: Option<Time>,
    pub falls: u32,
    /// Shares of the run.
    pub braking: f64,
    pub airborne: f64,
    /// Over the ground, in units/s.
    pub top_speed: f64,
    /// The degrees that the heading sweeps.
    pub turning: f64,
}

impl Demands {
    pub fn of(course: &Course, commands: &[Command]) -> Self {
        let mut race = Race::solo(course);
        let mut velocities = Vec::new();
        let mut ticks_braking = 0.0;
        let mut ticks_airborne = 0.0;
        for &command in commands {
            if race.is_over() {
                break;
            }
            race.step(course, &[command]);
            let racer = race.first();
            let velocity = racer.marble.velocity.xy();
            if command.push.direction().normalize_or_zero().dot(velocity.normalize_or_zero()) < OPPOSED {
                ticks_braking += 1.0;
            }
            if racer.status == Status::Racing && racer.marble.footing.is_none() {
                ticks_airborne += 1.0;
            }
            velocities.push(velocity);
        }
        Self {
            time: race.first().finish_time(),
            falls: race.first().falls,
            braking: ticks_braking / velocities.len() as f64,
            airborne: ticks_airborne / velocities.len() as f64,
            top_speed: velocities.iter().map(|velocity| velocity.length()).fold(0.0, f64::max),
            turning: turning(&velocities),
        }
    }

    pub fn is_clean_finish(&self) -> bool {
        self.time.is_some() && self.falls == 0
    }
}

impl fmt::Display for Demands {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { time, braking, airborne, top_speed, turning, .. } = self;
        let seconds = time.map_or(f64::INFINITY, Time::seconds);
        write!(
            out,
            "{seconds:.1} | {:.0}% | {:.0}% | {top_speed:.0} | {turning:.0}°",
            100.0 * braking,
            100.0 * airborne
        )
    }
}

fn turning(velocities: &[DVec2]) -> f64 {
    let moving = velocities.iter().filter(|velocity| velocity.length() > LEAST_SPEED);
    let headings: Vec<f64> = moving.step_by(TICKS_PER_HEADING).map(|velocity| velocity.to_angle()).collect();
    let turns = headings.array_windows().map(|[from, to]| ((to - from + PI).rem_euclid(TAU) - PI).abs());
    turns.sum::<f64>().to_degrees()
}

/// The level with every moving bump half a period on.
pub fn shifted(level: &Level) -> Level {
    let mut level = level.clone();
    for extra in &mut level.extras {
        if let Extra::Mover(mover) = extra {
            mover.phase = (mover.phase + 0.5).fract();
        }
    }
    level
}

/// The level with more rings, among its own, so that only a run which keeps to the line can finish.
pub fn held_to(level: &Level, line: &SafeLine) -> Level {
    let mut rings: Vec<(usize, Ring)> = Vec::new();
    for &ring in level.rings() {
        let from = rings.last().map_or(0, |&(index, _)| index);
        rings.push((line.passage(from, ring.center, ring.radius).expect("the line takes each ring"), ring));
    }
    let spacing = (CHECK_SPACING / STEP) as usize;
    let own_indices: Vec<usize> = rings.iter().map(|&(index, _)| index).collect();
    for (index, point) in line.points.iter().enumerate().step_by(spacing).skip(1) {
        let has_ring = own_indices.iter().any(|own| own.abs_diff(index) < spacing / 2);
        if !has_ring && point.at.y < HALF_LENGTH - LEEWAY {
            rings.push((index, Ring { center: point.at, radius: LEEWAY }));
        }
    }
    rings.sort_by_key(|&(index, _)| index);
    let mut level = level.clone();
    level.extras.retain(|extra| !matches!(extra, Extra::Ring(_)));
    level.extras.extend(rings.into_iter().map(|(_, ring)| Extra::Ring(ring)));
    level
}
