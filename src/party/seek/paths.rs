//! Shortest walks from one cell, found outward from it and only as far as is needed,
//! so that their cost does not grow with the map.

use super::grid::{Grid, MapCell};

const UNREACHED: u8 = u8::MAX;

pub struct Paths {
    /// The top left cell of `steps`, which is a square around the start.
    corner: MapCell,
    steps: Grid<u8>,
    /// Nearest first, from the start itself.
    reached: Vec<MapCell>,
}

impl Paths {
    /// Every walk of up to `limit` steps.
    pub fn within(start: MapCell, limit: u8, is_open: impl Fn(MapCell) -> bool) -> Self {
        Self::spread(start, limit, None, is_open)
    }

    /// The walk to `goal`, or to the nearest cell to it that can be reached.
    pub fn route(start: MapCell, goal: MapCell, is_open: impl Fn(MapCell) -> bool) -> Vec<MapCell> {
        const LONGEST: u8 = 60;
        let paths = Self::spread(start, LONGEST, Some(goal), is_open);
        let nearest = paths.reached.iter().min_by_key(|cell| cell.distance_squared(goal));
        paths.to(*nearest.unwrap_or(&start))
    }

    fn spread(start: MapCell, limit: u8, goal: Option<MapCell>, is_open: impl Fn(MapCell) -> bool) -> Self {
        let middle = MapCell::new(limit.into(), limit.into());
        let steps = Grid::filled(middle * 2 + MapCell::new(1, 1), UNREACHED);
        let mut paths = Self { corner: start - middle, steps, reached: vec![start] };
        paths.steps.set(middle, 0);
        let mut done = 0;
        while let Some(&cell) = paths.reached.get(done).filter(|&&cell| Some(cell) != goal) {
            let Some(steps) = paths.steps_to(cell).filter(|&steps| steps < limit) else { break };
            for next in cell.neighbors() {
                if paths.steps_to(next).is_none() && is_open(next) {
                    paths.steps.set(next - paths.corner, steps + 1);
                    paths.reached.push(next);
                }
            }
            done += 1;
        }
        paths
    }

    pub fn reached(&self) -> &[MapCell] {
        &self.reached
    }

    pub fn steps_to(&self, cell: MapCell) -> Option<u8> {
        self.steps.get(cell - self.corner).filter(|&steps| steps != UNREACHED)
    }

    /// The cells stepped on, in order. Of equal walks it takes one that keeps near the straight line.
    pub fn to(&self, end: MapCell) -> Vec<MapCell> {
        let start = self.reached[0];
        let back = |&cell: &MapCell| {
            let steps = self.steps_to(cell)?.checked_sub(1)?;
            let nearer = cell.neighbors().into_iter().filter(|&each| self.steps_to(each) == Some(steps));
            nearer.min_by_key(|&each| (each - start).cross(end - start).abs())
        };
        let mut walk = Vec::from_iter(std::iter::successors(Some(end), back));
        walk.pop();
        walk.reverse();
        walk
    }
}
