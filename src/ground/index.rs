//! Finds the few bumps and discs that matter at a place, whatever their number on the whole field.
//! Each square of the checker lists, in file order, those within reach of it.

use glam::DVec2;

use super::bump_term::BumpTerm;
use super::{FIELD, MAX_REACH};
use crate::level::{Bump, Disc, HALF_LENGTH, HALF_WIDTH, Mover, SQUARE};

const COLUMNS: usize = (2.0 * HALF_WIDTH / SQUARE) as usize;
const ROWS: usize = (2.0 * HALF_LENGTH / SQUARE) as usize;

#[derive(Clone, Debug, Default)]
pub struct Square {
    pub terms: Vec<BumpTerm>,
    /// No ground within reach of the square is ever higher than this.
    pub ceiling: f64,
}

/// Indexes of the movers and discs that reach a square.
#[derive(Clone, Debug, Default)]
pub struct SquareExtras {
    pub movers: Vec<u16>,
    pub discs: Vec<u16>,
}

#[derive(Debug)]
pub struct Index {
    squares: Vec<Square>,
    /// Empty on a level with neither movers nor discs.
    extras: Vec<SquareExtras>,
}

impl Index {
    pub fn new(bumps: &[Bump], movers: &[Mover], discs: &[Disc]) -> Self {
        let mut squares = vec![Square::default(); COLUMNS * ROWS];
        for bump in bumps {
            let term = BumpTerm::new(bump);
            for Area { index, min, max } in areas_near(term.center, DVec2::splat(bump.radius)) {
                if bump.touches(min, max) {
                    squares[index].terms.push(term);
                    squares[index].ceiling += term.height(term.center.clamp(min, max)).max(0.0);
                }
            }
        }
        let has_extras = !movers.is_empty() || !discs.is_empty();
        let mut extras = vec![SquareExtras::default(); if has_extras { COLUMNS * ROWS } else { 0 }];
        for (number, mover) in (0..).zip(movers) {
            let bump = mover.bump;
            for Area { index, min, max } in areas_near(bump.center(), mover.sweep().abs() + bump.radius) {
                if mover.least_distance(min.midpoint(max)) < bump.radius + 0.5 * min.distance(max) {
                    extras[index].movers.push(number);
                    squares[index].ceiling += (-bump.height).max(0.0);
                }
            }
        }
        for (number, disc) in (0..).zip(discs) {
            for Area { index, min, max } in areas_near(disc.center, DVec2::splat(disc.radius)) {
                if disc.contains(disc.center.clamp(min, max)) {
                    extras[index].discs.push(number);
                }
            }
        }
        Self { squares, extras }
    }

    /// The square under a point, or the nearest one when the point is off the field.
    #[inline]
    pub fn square(&self, at: DVec2) -> &Square {
        let (column, row) = locate(at);
        &self.squares[row * COLUMNS + column]
    }

    #[inline]
    pub fn extras(&self, at: DVec2) -> &SquareExtras {
        static NONE: SquareExtras = SquareExtras { movers: Vec::new(), discs: Vec::new() };
        if self.extras.is_empty() {
            return &NONE;
        }
        let (column, row) = locate(at);
        &self.extras[row * COLUMNS + column]
    }
}

/// A square, and all that is within reach of it.
struct Area {
    index: usize,
    min: DVec2,
    max: DVec2,
}

/// The squares within reach of a rectangle that extends so far to each side of its centre.
fn areas_near(center: DVec2, extent: DVec2) -> impl Iterator<Item = Area> {
    let (first_column, first_row) = locate(center - (extent + MAX_REACH));
    let (last_column, last_row) = locate(center + (extent + MAX_REACH));
    (first_row..=last_row).flat_map(move |row| {
        (first_column..=last_column).map(move |column| {
            let corner = DVec2::new(column as f64, row as f64) * SQUARE - FIELD;
            Area { index: row * COLUMNS + column, min: corner - MAX_REACH, max: corner + SQUARE + MAX_REACH }
        })
    })
}

#[inline]
fn locate(at: DVec2) -> (usize, usize) {
    let place = (at + FIELD) * (1.0 / SQUARE);
    ((place.x as usize).min(COLUMNS - 1), (place.y as usize).min(ROWS - 1))
}
