//! The least cost from each cell of the field to some goals, by Sethian's fast marching.
//! Unlike steps from cell to cell it favours no direction, so the ways that it gives are smooth.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use glam::{DVec2, IVec2};

use crate::physics::tuning::RADIUS;
use crate::race::field_grid::{FieldGrid, SIDES};

pub const GRID: FieldGrid = FieldGrid::new(RADIUS);

/// By the index of a cell: the cells from which it can be reached in one go, and at what cost.
pub type Shortcuts = BTreeMap<usize, Vec<(IVec2, f32)>>;

/// How far each cell is from the nearest of `cells`, as far as `limit` units.
pub fn distances(cells: impl Iterator<Item = IVec2>, limit: f64) -> Vec<f32> {
    least_costs(cells.map(|cell| (cell, 0.0)), &Shortcuts::new(), limit as f32, |_| 1.0)
}

/// Each goal comes with the cost that remains from there, which must not be negative.
pub fn least_costs(
    goals: impl Iterator<Item = (IVec2, f32)>,
    shortcuts: &Shortcuts,
    limit: f32,
    unit_cost: impl Fn(IVec2) -> f32,
) -> Vec<f32> {
    let mut front = MarchFront { costs: vec![limit; GRID.cell_count()], queue: BinaryHeap::new() };
    let mut is_known = vec![false; GRID.cell_count()];
    for (cell, cost) in goals {
        front.offer(cell, cost);
    }
    while let Some(Reverse((_, reached))) = front.queue.pop() {
        let reached = IVec2::from(reached);
        let index = GRID.index(reached);
        if is_known[index] {
            continue;
        }
        is_known[index] = true;
        for &(from, cost) in shortcuts.get(&index).into_iter().flatten() {
            front.offer(from, front.costs[index] + cost);
        }
        for cell in SIDES.map(|side| reached + side) {
            if !GRID.contains(cell) || is_known[GRID.index(cell)] {
                continue;
            }
            let cost_of = |cell| if GRID.contains(cell) { front.costs[GRID.index(cell)] } else { limit };
            let [right, left, ahead, behind] = SIDES.map(|side| cost_of(cell + side));
            let across = right.min(left);
            let along = ahead.min(behind);
            let step = GRID.cell_side as f32 * unit_cost(cell);
            let gap = across - along;
            let cost = if gap.abs() < step {
                0.5 * (across + along + (2.0 * step * step - gap * gap).sqrt())
            } else {
                across.min(along) + step
            };
            front.offer(cell, cost);
        }
    }
    front.costs
}

/// The cells whose centres are within a circle, and always the one nearest to its centre.
pub fn cells_within(center: DVec2, radius: f64) -> impl Iterator<Item = IVec2> {
    let first = GRID.cell_at(center - radius.max(0.0));
    let last = GRID.cell_at(center + radius.max(0.0));
    let square = (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
    square.filter(move |&cell| cell == GRID.cell_at(center) || GRID.center(cell).distance(center) <= radius)
}

struct MarchFront {
    costs: Vec<f32>,
    /// The bits of positive floats sort as the floats do.
    queue: BinaryHeap<Reverse<(u32, [i32; 2])>>,
}

impl MarchFront {
    fn offer(&mut self, cell: IVec2, cost: f32) {
        if cost < self.costs[GRID.index(cell)] {
            self.costs[GRID.index(cell)] = cost;
            self.queue.push(Reverse((cost.to_bits(), cell.to_array())));
        }
    }
}
