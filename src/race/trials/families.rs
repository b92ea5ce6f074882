//! Seeded families of levels, each of which has one kind of way to its finish and no other.

use glam::DVec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::level::{self, Bump, Color, Level};
use crate::race::Course;

/// Walls and chasms run this far to each side, well past the edges.
const SIDE: f64 = 900.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Holding Up runs along a valley and jumps a chasm from a ramp.
    StraightJump,
    /// The chasm's one ramp is off to a side, and a narrower place without one beckons.
    SideJump,
    /// Two chasms have their ramps on opposite sides.
    TwoJumps,
    /// A spur climbs beside the field, and the only way over a wide chasm is to drop off its end.
    Drop,
    /// Trenches force the way back down the course and up again.
    Switchback,
    /// A lane ends blind, and the one ramp over the trench at its side lies far behind that end.
    SidewaysJump,
    /// The only way to the ramp is a gap at its very foot, so the jump needs a run-up back down the course.
    RunUp,
}

impl Family {
    pub const ALL: [Self; 7] = [
        Self::StraightJump,
        Self::SideJump,
        Self::TwoJumps,
        Self::Drop,
        Self::Switchback,
        Self::SidewaysJump,
        Self::RunUp,
    ];

    pub fn bumps(self, seed: u64) -> Vec<Bump> {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut within = |low: f64, high: f64| {
            (low + (high - low) * f64::from(random.next_u32()) / f64::from(u32::MAX)).round()
        };
        let side = within(-1.0, 1.0).signum();
        let bumps = match self {
            Self::StraightJump => straight_jump(&mut within),
            Self::SideJump => side_jump(&mut within),
            Self::TwoJumps => two_jumps(&mut within),
            Self::Drop => drop(&mut within),
            Self::Switchback => switchback(&mut within),
            Self::SidewaysJump => sideways_jump(&mut within),
            Self::RunUp => run_up(&mut within),
        };
        bumps.into_iter().map(|bump| Bump { x: bump.x * side, ..bump }).collect()
    }
}

/// Draws a whole number between two others.
type Within<'a> = &'a mut dyn FnMut(f64, f64) -> f64;

fn straight_jump(within: Within) -> Vec<Bump> {
    let y = within(-1500.0, 3500.0);
    let radius = within(120.0, 150.0);
    let valley_end = y - within(1200.0, 1600.0);
    let banks = [-300.0, 300.0].map(|x| line((x, valley_end - 2500.0), (x, valley_end), 360.0, -110.0));
    let ramp =
        Bump { x: 0.0, y: y - radius - within(30.0, 50.0), radius: 140.0, height: -within(55.0, 70.0) };
    [banks.concat(), across(y, radius, 320.0), vec![ramp]].concat()
}

fn side_jump(within: Within) -> Vec<Bump> {
    let y = within(-3500.0, 3500.0);
    let x = within(250.0, 550.0);
    let radius = within(112.0, 125.0);
    let narrow = line((-SIDE, y), (-100.0, y), 100.0, 320.0);
    [narrow, line((-100.0, y), (SIDE, y), radius, 320.0), ramp((x, y - radius), within)].concat()
}

fn two_jumps(within: Within) -> Vec<Bump> {
    let first = within(-3500.0, -1000.0);
    let second = first + within(2000.0, 3500.0);
    let jump = |(y, side): (f64, f64)| {
        let radius = within(105.0, 120.0);
        let x = side * within(150.0, 500.0);
        [across(y, radius, 320.0), ramp((x, y - radius), within)].concat()
    };
    [(first, 1.0), (second, -1.0)].map(jump).concat()
}

fn drop(within: Within) -> Vec<Bump> {
    let y = within(-2000.0, 3000.0);
    let x = within(250.0, 450.0);
    let height = within(220.0, 280.0);
    let radius = within(125.0, 145.0);
    let step = |step: u32| {
        let share = f64::from(step) / 20.0;
        Bump { x, y: y - 2400.0 * (1.0 - share), radius: 260.0, height: -0.43 * height * share }
    };
    [(1..=20).map(step).collect(), across(y, radius, 900.0)].concat()
}

fn switchback(within: Within) -> Vec<Bump> {
    let near = within(-4000.0, 1000.0);
    let far = near + within(1500.0, 2300.0);
    let lane = within(200.0, 280.0);
    let gap = within(420.0, 550.0);
    let trench = |from, to| line(from, to, 110.0, 320.0);
    [
        trench((SIDE, near), (-lane, near)),
        trench((-lane, near), (-lane, far - gap)),
        trench((-SIDE, far), (lane, far)),
        trench((lane, far), (lane, near + gap)),
    ]
    .concat()
}

fn sideways_jump(within: Within) -> Vec<Bump> {
    let near = within(-4000.0, 1000.0);
    let far = near + within(1800.0, 2600.0);
    let x = within(100.0, 200.0);
    let radius = within(95.0, 110.0);
    [
        line((SIDE, near), (x, near), 200.0, 400.0),
        line((x, near), (x, far), radius, 320.0),
        line((x, far), (-SIDE, far), 200.0, 400.0),
        ramp((x - radius, near + within(500.0, 800.0)), within),
    ]
    .concat()
}

fn run_up(within: Within) -> Vec<Bump> {
    let y = within(-3000.0, 1000.0);
    let radius = within(105.0, 120.0);
    let wall = |from, to| line(from, to, 60.0, -900.0);
    let lane_start = y - within(1700.0, 2200.0);
    [
        wall((150.0, y - 430.0), (150.0, lane_start)),
        wall((150.0, lane_start), (SIDE, lane_start)),
        wall((-SIDE, y - 180.0), (150.0, y - 180.0)),
        across(y, radius, 320.0),
        ramp((within(420.0, 520.0), y - radius), within),
    ]
    .concat()
}

fn ramp((x, y): (f64, f64), within: Within) -> Vec<Bump> {
    vec![Bump { x, y, radius: within(145.0, 170.0), height: -within(60.0, 75.0) }]
}

/// Bumps half a radius apart, which make an even wall or trench.
pub fn line(from: (f64, f64), to: (f64, f64), radius: f64, height: f64) -> Vec<Bump> {
    let from = DVec2::from(from);
    let to = DVec2::from(to);
    let gaps = (2.0 * from.distance(to) / radius).ceil();
    let bump = |step: u32| {
        let at = from.lerp(to, f64::from(step) / gaps);
        Bump { x: at.x, y: at.y, radius, height }
    };
    (0..=gaps as u32).map(bump).collect()
}

/// From edge to edge.
pub fn across(y: f64, radius: f64, height: f64) -> Vec<Bump> {
    line((-SIDE, y), (SIDE, y), radius, height)
}

pub fn level(bumps: Vec<Bump>) -> Level {
    let grey = Color([128; 3]);
    Level { even: grey, odd: grey, marble: grey, bumps, extras: Vec::new(), world: None }
}

pub fn course(bumps: Vec<Bump>) -> Course {
    Course::new(&level(bumps)).unwrap()
}

/// A file of `tests/samples/solver`.
pub fn sample(name: &str) -> Level {
    let path = format!("{}/tests/samples/solver/{name}.dat", env!("CARGO_MANIFEST_DIR"));
    level::parse(&std::fs::read(path).unwrap()).unwrap().level
}
