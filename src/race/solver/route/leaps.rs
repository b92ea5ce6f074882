//! The ways that springs and boosts open: from the middle of the disc straight to where it may send a marble.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use glam::{DVec2, IVec2};

use super::CRUISING_SPEED;
use super::floors::{Floors, STEPS};
use crate::ground::{FIELD, on_field};
use crate::level::{Disc, DiscKind, heading_vector};
use crate::physics::tuning::GRAVITY;
use crate::race::DEADLY_HEIGHT;
use crate::race::solver::step_costs::{GRID, GuideStyle};

/// A spring is tried in this many directions,
const DIRECTIONS: u32 = 24;
/// at each of these speeds, in units/s.
const SPEEDS: [f64; 7] = [200.0, 350.0, 500.0, 620.0, 740.0, 1000.0, 1400.0];
/// In seconds.
const FLIGHT_STEP: f64 = 0.03;
/// A marble stays where it lands only on slopes up to this.
const LANDING_SLOPE: f64 = 0.8;
/// A boost saves this much of each unit for so many units.
const BOOST_SAVING: f64 = 0.5;
const BOOST_LENGTH: f64 = 1000.0;
/// Of the cells along a boost's heading, one in this many ends a leap.
const BOOST_END_INTERVAL: u32 = 5;

#[derive(Clone, Copy)]
pub struct Leap {
    pub from: IVec2,
    /// In units of flat ground.
    pub cost: f64,
}

/// By the index of the cell where they end.
pub type Leaps = BTreeMap<usize, Vec<Leap>>;

pub fn find(floors: &Floors, discs: &[Disc], style: GuideStyle) -> Leaps {
    let mut leaps = Leaps::new();
    for disc in discs {
        let from = GRID.cell_at(disc.center);
        let ends = match disc.kind {
            DiscKind::Spring { height } => spring_ends(floors, disc, height, style),
            DiscKind::Boost { heading } => boost_ends(floors, GRID.center(from), heading_vector(heading)),
            DiscKind::Ice | DiscKind::Sand => continue,
        };
        for (end, cost) in ends {
            leaps.entry(GRID.index(GRID.cell_at(end))).or_default().push(Leap { from, cost });
        }
    }
    leaps
}

/// Each place and its cost.
fn spring_ends(floors: &Floors, disc: &Disc, height: f64, style: GuideStyle) -> Vec<(DVec2, f64)> {
    // Only a hill or a boost gives more than the cruising speed, and there may be none.
    let excess_speed_cost = match style {
        GuideStyle::Cautious => 20.0,
        GuideStyle::Bold => 4.0,
    };
    let mut ends = Vec::new();
    for turn in 0..DIRECTIONS {
        let direction = DVec2::from_angle(TAU * f64::from(turn) / f64::from(DIRECTIONS));
        let rim = (disc.center - direction * disc.radius).clamp(-FIELD, FIELD);
        for speed in SPEEDS {
            let Some(seconds) = flight_time(floors, rim, direction * speed, height) else { continue };
            let end = rim + direction * speed * seconds;
            let flying = (seconds * CRUISING_SPEED - disc.radius).max(end.distance(disc.center));
            ends.push((end, flying + (speed - CRUISING_SPEED).max(0.0) * excess_speed_cost));
        }
    }
    ends
}

/// `None` unless it comes down on ground where it can stay.
fn flight_time(floors: &Floors, from: DVec2, velocity: DVec2, height: f64) -> Option<f64> {
    let start = floors.cell_at(from).solid?.highest;
    let upward = (2.0 * GRAVITY * height).sqrt();
    let mut seconds = 0.0;
    loop {
        seconds += FLIGHT_STEP;
        let at = from + velocity * seconds;
        let z = start + (upward - 0.5 * GRAVITY * seconds) * seconds;
        if z < DEADLY_HEIGHT || !on_field(at) {
            return None;
        }
        if let Some(solid) = floors.cell_at(at).solid.filter(|solid| z <= solid.lowest) {
            return (solid.slope.length() <= LANDING_SLOPE).then_some(seconds);
        }
    }
}

/// Each place and its cost.
fn boost_ends(floors: &Floors, from: DVec2, heading: DVec2) -> Vec<(DVec2, f64)> {
    let likeness = |step: usize| STEPS[step].as_dvec2().normalize().dot(heading);
    let step = (0..STEPS.len()).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap_or(0);
    let mut ends = Vec::new();
    let mut at = from;
    let mut cost = 0.0;
    for count in 1..=(BOOST_LENGTH / GRID.cell_side) as u32 {
        cost += (floors.unit_cost(GRID.cell_at(at), step) - BOOST_SAVING) * GRID.cell_side;
        at += heading * GRID.cell_side;
        if !on_field(at) {
            break;
        }
        if count.is_multiple_of(BOOST_END_INTERVAL) {
            ends.push((at, cost));
        }
    }
    ends
}
