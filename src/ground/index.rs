//! Finds the few bumps and discs that matter at a place, whatever their number on the whole field.
//! Each square of the checker lists, in file order, those within reach of it.

use std::ops::Range;

use glam::DVec2;

use super::bump_term::BumpTerm;
use super::{FIELD, MAX_REACH, Stretch};
use crate::level::{Bump, Disc, HALF_LENGTH, HALF_WIDTH, Mover, SQUARE};

const COLUMNS: usize = (2.0 * HALF_WIDTH / SQUARE) as usize;
const ROWS: usize = (2.0 * HALF_LENGTH / SQUARE) as usize;

#[derive(Clone, Debug, Default)]
pub struct Square {
    pub terms: Vec<BumpTerm>,
    /// No ground within reach of the square is ever higher than this.
    pub ceiling: f64,
    /// The same without the moving bumps.
    still_ceiling: f64,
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
        list_bumps(&mut squares, 0..COLUMNS * ROWS, bumps);
        Self::with_extras(squares, movers, discs)
    }

    /// The same as a new one, for plain bumps that differ from this one's only within `changed`.
    pub fn revised(&self, changed: Stretch, bumps: &[Bump], movers: &[Mover], discs: &[Disc]) -> Self {
        let stale = changed.widened(MAX_REACH);
        let [(_, first_row), (_, last_row)] = [stale.near, stale.far].map(|y| locate(DVec2::Y * y));
        let redone = first_row * COLUMNS..(last_row + 1) * COLUMNS;
        let mut squares = self.squares.clone();
        squares[redone.clone()].fill(Square::default());
        let nearby = stale.widened(MAX_REACH + SQUARE);
        list_bumps(&mut squares, redone, bumps.iter().filter(|bump| nearby.is_reached_by(bump)));
        Self::with_extras(squares, movers, discs)
    }

    fn with_extras(mut squares: Vec<Square>, movers: &[Mover], discs: &[Disc]) -> Self {
        squares.iter_mut().for_each(|square| square.ceiling = square.still_ceiling);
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

/// Only in the squares with these indexes.
fn list_bumps<'a>(squares: &mut [Square], wanted: Range<usize>, bumps: impl IntoIterator<Item = &'a Bump>) {
    for bump in bumps {
        let term = BumpTerm::new(bump);
        for Area { index, min, max } in areas_near(term.center, DVec2::splat(bump.radius)) {
            if wanted.contains(&index) && bump.touches(min, max) {
                squares[index].terms.push(term);
                squares[index].still_ceiling += term.height(term.center.clamp(min, max)).max(0.0);
            }
        }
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
