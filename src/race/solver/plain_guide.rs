//! The guide for a plain level: a rough map of the way to the finish from everywhere, by Dijkstra's method on a grid.
//! `par_time` drives by it, so its answers can never change.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2, Vec3Swizzles};

use super::guide::Guide;
use super::step_costs::{
    Floor, GRID, GuideStyle, JUMP_CELLS, NEIGHBOURS, RAMP_HEIGHTS, SIDES, neighbours, proven_cells,
};
use crate::ground::Ground;
use crate::physics::tuning::RADIUS;
use crate::race::{DEADLY_HEIGHT, Race, Racer};

/// The heading of a cell points at the cell this many steps further along the way.
const HEADING_STEPS: usize = 10;
/// Speed along the heading counts as the distance that it covers in this many seconds.
const MOMENTUM: f64 = 0.7;

#[derive(Clone, Copy)]
struct Way {
    /// In whole units of flat ground.
    cost: u64,
    next: IVec2,
}

pub struct PlainGuide {
    ways: Vec<Way>,
}

impl PlainGuide {
    /// Wherever a marble is known to get through, along `trail`, counts as flat ground.
    pub fn new(ground: &Ground, style: GuideStyle, trail: &[DVec2]) -> Self {
        let floors = floors(ground);
        let step_costs = style.step_costs();
        let is_proven = proven_cells(trail);
        let mut ways = vec![Way { cost: u64::MAX, next: IVec2::ZERO }; floors.len()];
        let mut queue = BinaryHeap::new();
        for cell in GRID.last_row() {
            ways[GRID.index(cell)] = Way { cost: 0, next: cell + IVec2::Y };
            queue.push(Reverse((0, cell.to_array())));
        }
        while let Some(Reverse((cost, to))) = queue.pop() {
            let to = IVec2::from(to);
            if cost > ways[GRID.index(to)].cost {
                continue;
            }
            for from in neighbours(to, NEIGHBOURS.len()) {
                let length = GRID.center(from).distance(GRID.center(to));
                let unit_cost = if is_proven[GRID.index(from)] && is_proven[GRID.index(to)] {
                    1.0
                } else {
                    step_costs.unit_cost(floors[GRID.index(from)], floors[GRID.index(to)], length)
                };
                let cost = cost + (length * unit_cost) as u64;
                if cost < ways[GRID.index(from)].cost {
                    ways[GRID.index(from)] = Way { cost, next: to };
                    queue.push(Reverse((cost, from.to_array())));
                }
            }
        }
        Self { ways }
    }
}

impl Guide for PlainGuide {
    fn remaining(&self, race: &Race) -> f64 {
        let marble = &race.first().marble;
        let at = marble.position.xy();
        let cell = GRID.cell_at(at);
        let lead = at - GRID.center(cell) + marble.velocity.xy() * MOMENTUM;
        self.ways[GRID.index(cell)].cost as f64 - self.heading(0, at).dot(lead)
    }

    fn headway(&self, racer: &Racer) -> f64 {
        racer.marble.position.y
    }

    fn heading(&self, _leg: usize, at: DVec2) -> DVec2 {
        let cell = GRID.cell_at(at);
        let mut ahead = cell;
        for _ in 0..HEADING_STEPS {
            ahead = if GRID.contains(ahead) { self.ways[GRID.index(ahead)].next } else { ahead + IVec2::Y };
        }
        (ahead - cell).as_dvec2().normalize_or(DVec2::Y)
    }

    fn run_up_axis(&self, _racer: &Racer) -> DVec2 {
        DVec2::Y
    }

    fn meets_movers(&self, _racer: &Racer, _within: f64) -> bool {
        false
    }
}

fn floors(ground: &Ground) -> Vec<Floor> {
    let surfaces: Vec<_> = GRID.cells().map(|cell| ground.surface(GRID.center(cell))).collect();
    let highest_behind = |cell: IVec2| {
        let rows = (cell.y - JUMP_CELLS).max(0)..cell.y;
        rows.map(|row| surfaces[GRID.index(cell.with_y(row))].height).fold(0.0, f64::max)
    };
    let floor = |cell: IVec2| {
        let here = &surfaces[GRID.index(cell)];
        // A marble does not fit into a gap narrower than itself.
        let beside = neighbours(cell, SIDES).map(|other| surfaces[GRID.index(other)].height - RADIUS);
        let height = beside.fold(here.height, f64::max);
        if here.height < DEADLY_HEIGHT {
            Floor::Hole { has_ramp: RAMP_HEIGHTS.contains(&highest_behind(cell)) }
        } else {
            Floor::SolidGround { height, slope: here.slope.length() }
        }
    };
    GRID.cells().map(floor).collect()
}
