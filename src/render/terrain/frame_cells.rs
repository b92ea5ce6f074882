//! The cells of one frame. Those that a moving bump now touches are cut again, by the rules for plain bumps,
//! so moving ground costs as much to march as the same ground standing still.

use std::borrow::Cow;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::bounds::Rect;
use super::cells::{Cell, Cells, RecordTexel, bumps_within, choose_cut};
use super::heights::Heights;
use crate::ground::FIELD;
use crate::level::Bump;

const PARTS_PER_RADIAN: f64 = 40.0;

pub struct FrameCells<'a> {
    /// Nearest first.
    cells: Vec<Cow<'a, Cell>>,
    /// Of the cells that were cut again. They follow the level's own.
    pub records: Vec<RecordTexel>,
    /// No ground is lower, in sight or out of it.
    pub lowest: f64,
}

impl<'a> FrameCells<'a> {
    /// `movers` are as they now are. It holds at least the cells whose boxes are `wanted`.
    pub fn new(still: &'a Cells, movers: &[Bump], eye: DVec2, wanted: impl Fn(DVec3, DVec3) -> bool) -> Self {
        let lowest = still.lowest() + Heights::within(Rect { min: -FIELD, max: FIELD }, movers).lowest;
        let cells = Self { cells: Vec::new(), records: Vec::new(), lowest };
        let mut cutter = Cutter { cells, first_record: still.records.len(), eye, wanted: &wanted };
        let may_be_wanted = |low: DVec3, high: DVec3| {
            let moved = Heights::within(Rect { min: low.xy(), max: high.xy() }, movers);
            wanted(low + DVec3::Z * moved.lowest, high + DVec3::Z * moved.highest)
        };
        still.front_to_back(eye, &may_be_wanted, &mut |cell| {
            let rect = cell.bounds.rect();
            let mut bumps = bumps_within(rect, movers);
            if bumps.is_empty() {
                cutter.cells.cells.push(Cow::Borrowed(cell));
            } else {
                bumps.extend(still.bumps_of(cell));
                cutter.cut(rect, &bumps);
            }
        });
        cutter.cells
    }

    pub fn front_to_back(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().map(Cow::as_ref)
    }
}

struct Cutter<'a, Wanted> {
    cells: FrameCells<'a>,
    first_record: usize,
    eye: DVec2,
    wanted: Wanted,
}

impl<Wanted: Fn(DVec3, DVec3) -> bool> Cutter<'_, Wanted> {
    fn cut(&mut self, rect: Rect, candidates: &[Bump]) {
        let bumps = bumps_within(rect, candidates);
        let heights = Heights::within(rect, &bumps);
        if !(self.wanted)(rect.min.extend(heights.lowest), rect.max.extend(heights.highest)) {
            return;
        }
        if let Some((axis, at)) = choose_cut(rect, &bumps) {
            let halves = rect.split(axis, at);
            let near = usize::from(self.eye[axis] > at);
            self.cut(halves[near], &bumps);
            self.cut(halves[1 - near], &bumps);
        } else {
            let first_record = self.first_record + self.cells.records.len();
            let cell = Cell::new(rect, &bumps, parts_across(rect, bumps.len(), self.eye), first_record);
            cell.append_records(&bumps, &mut self.cells.records);
            self.cells.cells.push(Cow::Owned(cell));
        }
    }
}

/// These bounds serve one frame, so they are only as fine as the cell is large in it.
fn parts_across(rect: Rect, bump_count: usize, eye: DVec2) -> u32 {
    let most = match bump_count {
        0 => 1,
        1..=4 => 14,
        _ => 6,
    };
    let angle = rect.size().max_element() / eye.distance(rect.min.midpoint(rect.max));
    ((PARTS_PER_RADIAN * angle) as u32).max(3).min(most)
}
