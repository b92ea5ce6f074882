//! The way to one ring or to the finish from every cell, by Dijkstra's method.
//! A step may also pass between two neighbours, as in fast marching, so a way over open ground is straight at any angle.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

use super::floors::{Floors, STEPS};
use super::leaps::Leaps;
use crate::level::Ring;
use crate::race::solver::step_costs::GRID;

/// A way leads this many units into its ring, or to the middle of a small one.
const RING_MARGIN: f64 = 20.0;
/// What a marble in a ring's cell is behind one that has taken it, in units.
const RING_COST: f64 = 40.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Onward {
    /// In this direction.
    Roll(DVec2),
    /// By this offset, from a spring or a boost.
    Leap(DVec2),
    /// The cell is in the ring.
    NextLeg,
}

#[derive(Clone, Copy)]
pub struct Way {
    /// All the way to the finish, in units of flat ground.
    pub cost: f64,
    pub onward: Onward,
}

pub struct RouteLeg {
    ways: Vec<Way>,
}

impl RouteLeg {
    pub fn to_finish(floors: &Floors, leaps: &Leaps) -> Self {
        let way = Way { cost: 0.5 * GRID.cell_side, onward: Onward::Roll(DVec2::Y) };
        Self::new(floors, leaps, GRID.last_row().map(|cell| (cell, way)))
    }

    pub fn to_ring(floors: &Floors, leaps: &Leaps, ring: &Ring, next: &Self) -> Self {
        let middle = GRID.cell_at(ring.center);
        let is_inside = |&cell: &IVec2| {
            cell == middle || GRID.center(cell).distance(ring.center) <= ring.radius - RING_MARGIN
        };
        let goal = |cell| (cell, Way { cost: next.way(cell).cost + RING_COST, onward: Onward::NextLeg });
        Self::new(floors, leaps, GRID.cells().filter(is_inside).map(goal))
    }

    pub fn way(&self, cell: IVec2) -> Way {
        self.ways[GRID.index(cell)]
    }

    fn new(floors: &Floors, leaps: &Leaps, goals: impl Iterator<Item = (IVec2, Way)>) -> Self {
        let unreached = Way { cost: f64::INFINITY, onward: Onward::Roll(DVec2::Y) };
        let mut front = Front { ways: vec![unreached; GRID.cell_count()], queue: BinaryHeap::new() };
        goals.for_each(|(cell, way)| front.offer(cell, way));
        while let Some((to, cost)) = front.pop() {
            for (step, offset) in STEPS.into_iter().enumerate() {
                let from = to - offset;
                if GRID.contains(from) && front.ways[GRID.index(from)].cost > cost {
                    front.try_step(floors, from, step);
                }
            }
            for leap in leaps.get(&GRID.index(to)).into_iter().flatten() {
                let onward = Onward::Leap(GRID.center(to) - GRID.center(leap.from));
                front.offer(leap.from, Way { cost: cost + leap.cost, onward });
            }
        }
        Self { ways: front.ways }
    }
}

/// The ways found so far, and the cells whose neighbours have yet to hear of theirs.
struct Front {
    ways: Vec<Way>,
    /// The bits of a positive number are in the same order as it is.
    queue: BinaryHeap<Reverse<(u64, [i32; 2])>>,
}

impl Front {
    fn offer(&mut self, cell: IVec2, way: Way) {
        let known = &mut self.ways[GRID.index(cell)];
        if way.cost < known.cost && known.onward != Onward::NextLeg {
            *known = way;
            self.queue.push(Reverse((way.cost.to_bits(), cell.to_array())));
        }
    }

    /// The cheapest cell, and its cost.
    fn pop(&mut self) -> Option<(IVec2, f64)> {
        loop {
            let Reverse((bits, cell)) = self.queue.pop()?;
            let cost = self.ways[GRID.index(cell.into())].cost;
            if cost.to_bits() == bits {
                return Some((cell.into(), cost));
            }
        }
    }

    fn try_step(&mut self, floors: &Floors, from: IVec2, step: usize) {
        let offset = STEPS[step].as_dvec2() * GRID.cell_side;
        let cost =
            self.ways[GRID.index(from + STEPS[step])].cost + floors.unit_cost(from, step) * offset.length();
        let mut best = Way { cost, onward: Onward::Roll(offset.normalize()) };
        // A cell beside this one is always reached after the corner that a way may lean towards.
        if step.is_multiple_of(2) {
            for corner in [step + 1, (step + STEPS.len() - 1) % STEPS.len()] {
                best = self
                    .between(floors, from, step, corner)
                    .filter(|way| way.cost < best.cost)
                    .unwrap_or(best);
            }
        }
        self.offer(from, best);
    }

    /// The cost falls by `drop` from the side cell to the corner cell, and by `straight` over a cell's length
    /// along the way. So it falls by `√(straight² − drop²)` towards the side cell.
    fn between(&self, floors: &Floors, from: IVec2, side: usize, corner: usize) -> Option<Way> {
        if !GRID.contains(from + STEPS[corner]) {
            return None;
        }
        let side_cost = self.ways[GRID.index(from + STEPS[side])].cost;
        let drop = side_cost - self.ways[GRID.index(from + STEPS[corner])].cost;
        let straight = floors.unit_cost(from, side).max(floors.unit_cost(from, corner)) * GRID.cell_side;
        if drop <= 0.0 || 2.0 * drop * drop >= straight * straight {
            return None;
        }
        let ahead = (straight * straight - drop * drop).sqrt();
        let direction = STEPS[side].as_dvec2() * ahead + (STEPS[corner] - STEPS[side]).as_dvec2() * drop;
        Some(Way { cost: side_cost + ahead, onward: Onward::Roll(direction / straight) })
    }
}
