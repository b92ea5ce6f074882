//! Symmetric shadowcasting, as Albert Ford describes it, with slopes as exact fractions.
//! An open cell is seen when its centre is lit, and a blocker shades the width of its own middle.

use super::{Observer, SeenPart, cells_to_edge};
use crate::party::seek::grid::{Facing, Grid, MapCell};

/// Columns aside for each row ahead.
#[derive(Clone, Copy)]
struct Slope {
    rise: i32,
    run: i32,
}

/// The light between two slopes, as it reaches one row.
#[derive(Clone, Copy)]
pub struct LightRow {
    depth: i32,
    left: Slope,
    right: Slope,
}

/// The quarter of the view between two diagonals, in rows ahead and columns to the right.
pub struct Quarter {
    origin: MapCell,
    ahead: MapCell,
    aside: MapCell,
    last_depth: i32,
    map_columns: [i32; 2],
    /// The slopes that the viewer's angle leaves of it, each −1, 0 or 1.
    cone: [i32; 2],
    reach: i32,
}

/// `trace` is told of each lit stretch of each row.
pub fn cast(
    viewer: &Observer,
    blockers: &Grid<bool>,
    mut see: impl FnMut(MapCell, SeenPart),
    mut trace: impl FnMut(&Quarter, LightRow),
) {
    let whole = LightRow { depth: 1, left: Slope { rise: -1, run: 1 }, right: Slope { rise: 1, run: 1 } };
    for facing in Facing::STRAIGHT {
        if let Some(quarter) = Quarter::new(viewer, blockers.size(), facing) {
            quarter.scan(blockers, whole, &mut see, &mut trace);
        }
    }
}

impl Slope {
    /// Through the left end of a cell.
    fn before(depth: i32, column: i32) -> Self {
        Self { rise: 2 * column - 1, run: 2 * depth }
    }

    /// The column that it crosses at this depth; between two, the right one.
    fn column(self, depth: i32) -> i32 {
        (2 * depth * self.rise + self.run).div_euclid(2 * self.run)
    }

    fn mirrored(self) -> Self {
        Self { rise: -self.rise, ..self }
    }
}

impl Quarter {
    fn new(viewer: &Observer, size: MapCell, facing: Facing) -> Option<Self> {
        let origin = viewer.cell;
        let ahead = facing.offset();
        let aside = facing.turned(2).offset();
        let mut faced = (-1..=1).filter(|&slope| viewer.faces(ahead + aside * slope));
        let first = faced.next()?;
        Some(Self {
            origin,
            ahead,
            aside,
            last_depth: cells_to_edge(size, origin, ahead).min(viewer.reach()),
            map_columns: [-cells_to_edge(size, origin, aside * -1), cells_to_edge(size, origin, aside)],
            cone: [first, faced.next_back().unwrap_or(first)],
            reach: viewer.reach(),
        })
    }

    /// The first and last columns that are lit and in view. Cutting rows short loses nothing:
    /// a blocker beyond the angle, the radius or the map shades no cell within them.
    fn columns(&self, row: &LightRow) -> [i32; 2] {
        let depth = row.depth;
        let first = row.left.column(depth).max(self.map_columns[0]).max(self.cone[0] * depth);
        let last = (-row.right.mirrored().column(depth)).min(self.map_columns[1]).min(self.cone[1] * depth);
        let spare = self.reach * self.reach - depth * depth;
        if first * first <= spare && last * last <= spare {
            return [first, last];
        }
        let widest = spare.isqrt();
        [first.max(-widest), last.min(widest)]
    }

    fn scan(
        &self,
        blockers: &Grid<bool>,
        mut row: LightRow,
        see: &mut impl FnMut(MapCell, SeenPart),
        trace: &mut impl FnMut(&Self, LightRow),
    ) {
        let values = blockers.values();
        let stride = blockers.index(self.aside);
        while row.depth <= self.last_depth {
            trace(self, row);
            let [first, last] = self.columns(&row);
            let depth = row.depth;
            let middle = self.origin + self.ahead * row.depth;
            let center = blockers.index(middle);
            let is_blocked = |column: i32| values[(center + stride * column) as usize];
            if first > last {
                return;
            }
            // Only the cells at its ends can be lit off their centres.
            let lit_first = if first * row.left.run < depth * row.left.rise { first + 1 } else { first };
            let lit_last = if last * row.right.run > depth * row.right.rise { last - 1 } else { last };
            let mut cell = middle + self.aside * lit_first;
            for _ in lit_first..lit_last + 1 {
                see(cell, SeenPart::Center);
                cell = cell + self.aside;
            }
            for (end, lit) in [(first, lit_first), (last, lit_last)] {
                if (end != lit) & is_blocked(end) {
                    see(middle + self.aside * end, SeenPart::Edge);
                }
            }
            row.depth += 1;
            let mut open_from = first;
            for column in (first..last + 1).filter(|&column| is_blocked(column)) {
                if column > open_from {
                    self.scan(blockers, LightRow { right: Slope::before(depth, column), ..row }, see, trace);
                }
                open_from = column + 1;
                row.left = Slope::before(depth, column + 1);
            }
            if open_from > last {
                return;
            }
        }
    }

    /// The sides of the light that blockers have cut, from the row before to this one.
    #[cfg(feature = "client")]
    pub fn outlines(&self, row: LightRow) -> impl Iterator<Item = super::ShadowEdge> {
        let vector = |cell: MapCell| glam::Vec2::new(cell.x as f32, cell.y as f32);
        let [first, last] = self.columns(&row);
        let is_in_view =
            [first == row.left.column(row.depth), last == -row.right.mirrored().column(row.depth)];
        let sides = [row.left, row.right].into_iter().zip(is_in_view);
        sides.filter(move |(slope, is_in_view)| slope.run > 1 && *is_in_view && first <= last).map(
            move |(slope, _)| {
                let way = vector(self.ahead) + vector(self.aside) * slope.rise as f32 / slope.run as f32;
                [row.depth - 1, row.depth].map(|depth| vector(self.origin) + way * depth as f32)
            },
        )
    }
}

/// Whether [`cast`] would see the centre of one cell from the other, at the cost of the line between them.
pub fn is_line_clear(from: MapCell, to: MapCell, is_blocked: impl Fn(MapCell) -> bool) -> bool {
    let way = to - from;
    let across = MapCell::new(way.x.signum(), 0);
    let down = MapCell::new(0, way.y.signum());
    let (ahead, aside) = if way.x.abs() >= way.y.abs() { (across, down) } else { (down, across) };
    let slope = Slope { rise: way.dot(aside), run: way.dot(ahead) };
    // Light may graze blockers on either side of it, but between both it has no width.
    let mut is_shut_left = false;
    let mut is_shut_right = false;
    (1..slope.run).all(|depth| {
        let middle = from + ahead * depth;
        is_shut_left |= is_blocked(middle - aside * slope.mirrored().column(depth));
        is_shut_right |= is_blocked(middle + aside * slope.column(depth));
        !(is_shut_left && is_shut_right)
    })
}
