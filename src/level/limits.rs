//! How large and how crowded a level may be.
//! The same limits hold for a file and for a level built in memory.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::{Bump, HALF_LENGTH, HALF_WIDTH, Level, SQUARE, extra_limits};
use crate::base::problem::Problem;

pub const MAX_FILE_BYTES: usize = 4 << 20;
pub const MAX_BUMPS: usize = 20_000;
pub const MAX_BUMPS_ON_A_SQUARE: usize = 256;
/// For |x|, |y|, the radius and |height|.
pub const MAX_MAGNITUDE: f64 = 20_000.0;
pub const MIN_RADIUS: f64 = 1.0;
/// How long a finishing run can take, given a start beside the finish: from the least time that is kept to the limit.
pub const FINISH_SECONDS: RangeInclusive<f64> = 0.001..=45.0;
/// On a plain level it takes at least this, which is less than a free fall the length of the field.
pub const LEAST_PLAIN_FINISH_SECONDS: f64 = 3.0;

const COLUMNS: usize = (2.0 * HALF_WIDTH / SQUARE) as usize;
const ROWS: usize = (2.0 * HALF_LENGTH / SQUARE) as usize;
const FIELD_CORNER: DVec2 = DVec2::new(-HALF_WIDTH, -HALF_LENGTH);

/// A bump or an extra, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Row {
    Bump(usize),
    Extra(usize),
}

/// The first limit that a level passes.
#[derive(Clone, Debug, PartialEq)]
pub struct LimitViolation {
    pub row: Row,
    /// Which of the row's numbers is at fault, when it is only one.
    pub column: Option<u8>,
    pub problem: Problem,
}

/// A square of the field that too many bumps touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CrowdedSquare {
    /// The index of the bump that is one too many.
    pub bump: usize,
    pub center: DVec2,
}

impl Level {
    /// A level that passes this can be written, and read again.
    pub fn check_limits(&self) -> Result<(), LimitViolation> {
        if self.bumps.len() > MAX_BUMPS {
            return Err(LimitViolation {
                row: Row::Bump(MAX_BUMPS),
                column: None,
                problem: too_many_bumps(),
            });
        }
        for (index, bump) in self.bumps.iter().enumerate() {
            check_bump(bump).map_err(|(column, problem)| LimitViolation {
                row: Row::Bump(index),
                column: Some(column),
                problem,
            })?;
        }
        extra_limits::check(&self.extras)?;
        let Some(CrowdedSquare { bump, center }) = self.first_crowded_square(MAX_BUMPS_ON_A_SQUARE) else {
            return Ok(());
        };
        let message = format!(
            "the bumps that touch the square at ({}, {}) are over the limit of {MAX_BUMPS_ON_A_SQUARE}",
            center.x, center.y
        );
        let problem = Problem::new(message, "remove some of them, spread them out or make them smaller");
        Err(LimitViolation { row: Row::Bump(bump), column: None, problem })
    }

    /// The first square that more than `most` bumps touch. Stopping there bounds the work.
    pub fn first_crowded_square(&self, most: usize) -> Option<CrowdedSquare> {
        let mut touching = vec![[0; COLUMNS]; ROWS];
        for (index, bump) in self.bumps.iter().enumerate() {
            let low = (bump.center() - bump.radius - FIELD_CORNER) / SQUARE;
            let high = ((bump.center() + bump.radius - FIELD_CORNER) / SQUARE).ceil();
            for (row, counts) in touching.iter_mut().enumerate().take(high.y as usize).skip(low.y as usize) {
                for (column, count) in
                    counts.iter_mut().enumerate().take(high.x as usize).skip(low.x as usize)
                {
                    let corner = FIELD_CORNER + DVec2::new(column as f64, row as f64) * SQUARE;
                    if bump.touches(corner, corner + SQUARE) {
                        *count += 1;
                    }
                    if *count > most {
                        return Some(CrowdedSquare { bump: index, center: corner + SQUARE / 2.0 });
                    }
                }
            }
        }
        None
    }
}

pub(super) fn too_many_bumps() -> Problem {
    Problem::new(format!("the level is over the limit of {MAX_BUMPS} bumps"), "remove some of them")
}

/// `help` is for a radius that is not positive.
pub(super) fn check_radius(radius: f64, help: &str) -> Result<(), Problem> {
    if radius <= 0.0 {
        return Err(Problem::new("the radius must be positive", help));
    }
    if radius < MIN_RADIUS {
        let message = format!("the radius is under the limit of {MIN_RADIUS}");
        return Err(Problem::new(message, "a usual radius is 50 to 200"));
    }
    Ok(())
}

fn check_bump(bump: &Bump) -> Result<(), (u8, Problem)> {
    const RADIUS_COLUMN: u8 = 2;
    check_radius(bump.radius, "write a radius above 0; it is a negative height that makes a hill")
        .map_err(|problem| (RADIUS_COLUMN, problem))?;
    let numbers = [
        (bump.x, "x", "the field spans x from -700 to 700"),
        (bump.y, "y", "the field spans y from -6000 to 6000"),
        (bump.radius, "the radius", "a usual radius is 50 to 200"),
        (bump.height, "the height", "a usual height is -1000 to 1000"),
    ];
    for (column, (value, name, help)) in (0..).zip(numbers) {
        if !(-MAX_MAGNITUDE..=MAX_MAGNITUDE).contains(&value) {
            return Err((
                column,
                Problem::new(format!("{name} is beyond the limit of ±{MAX_MAGNITUDE}"), help),
            ));
        }
    }
    Ok(())
}
