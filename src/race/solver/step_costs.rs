//! What a guide takes a step from one cell of the field to the next to cost.
//! `par_time` depends on every number here, so none may change.

use std::ops::Range;

use glam::{DVec2, IVec2};

use crate::physics::tuning::RADIUS;
use crate::race::field_grid::FieldGrid;

pub const GRID: FieldGrid = FieldGrid::new(RADIUS);
/// So many of the neighbours, which come first, are beside a cell.
pub const SIDES: usize = 4;
pub const NEIGHBOURS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)];
/// A hill of such a height, in units, at most this many cells before a hole, may throw a marble over it.
pub const RAMP_HEIGHTS: Range<f64> = 30.0..300.0;
pub const JUMP_CELLS: i32 = 14;
/// Slopes up to this cost nothing extra.
const EASY_SLOPE: f64 = 0.25;

/// How readily a guide leads over holes and hills, which may or may not turn out to be crossable.
#[derive(Clone, Copy, Debug)]
pub enum GuideStyle {
    Cautious,
    Bold,
}

/// The ground as a marble meets it.
#[derive(Clone, Copy)]
pub enum Floor {
    Hole { has_ramp: bool },
    SolidGround { height: f64, slope: f64 },
}

/// What a unit of distance costs, where a unit of flat ground costs 1.
pub struct StepCosts {
    over_a_hole: f64,
    /// Over a hole that has a ramp before it.
    jumping: f64,
    /// Times the square of the slope.
    climbing: f64,
}

impl GuideStyle {
    pub const ALL: [Self; 2] = [Self::Cautious, Self::Bold];

    pub(super) fn step_costs(self) -> StepCosts {
        match self {
            Self::Bold => StepCosts { over_a_hole: 8.0, jumping: 1.0, climbing: 1.0 },
            Self::Cautious => StepCosts { over_a_hole: 30.0, jumping: 12.0, climbing: 8.0 },
        }
    }
}

impl StepCosts {
    pub fn unit_cost(&self, from: Floor, to: Floor, length: f64) -> f64 {
        let (height, slope) = match to {
            Floor::SolidGround { height, slope } => (height, slope),
            Floor::Hole { has_ramp: true } => return self.jumping,
            Floor::Hole { has_ramp: false } => return self.over_a_hole,
        };
        let rise = match from {
            Floor::SolidGround { height: from_height, .. } => height - from_height,
            Floor::Hole { .. } => height.max(0.0),
        };
        // Any slope can be dropped down, but to keep to the side of one is half as hard as to climb it.
        let steepness = (rise / length).max(0.5 * (slope + rise / length));
        let excess = (steepness - EASY_SLOPE).max(0.0);
        let unit_cost = 1.0 + self.climbing * excess * excess;
        // The lip of a hole is steep, but a jump passes over it.
        if height < 0.0 { unit_cost.min(0.5 * self.over_a_hole) } else { unit_cost }
    }
}

/// For each cell, whether it is on or beside a trail along which a marble is known to get through.
pub fn proven_cells(trail: &[DVec2]) -> Vec<bool> {
    let mut is_proven = vec![false; GRID.cell_count()];
    for &at in trail {
        is_proven[GRID.index(GRID.cell_at(at))] = true;
        neighbours(GRID.cell_at(at), SIDES).for_each(|cell| is_proven[GRID.index(cell)] = true);
    }
    is_proven
}

pub fn neighbours(cell: IVec2, count: usize) -> impl Iterator<Item = IVec2> {
    NEIGHBOURS[..count]
        .iter()
        .map(move |&step| cell + IVec2::from(step))
        .filter(|&other| GRID.contains(other))
}
