//! The game's only source of chance: PCG's raw stream,
//! so that a seed stands for the same forest and the same game in every release.

use rand::Rng;
use rand_pcg::Pcg32;

use super::grid::Cell;

#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

#[derive(Clone, Copy)]
pub enum Stream {
    Forest,
    Game,
}

impl Dice {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self(Pcg32::new(seed, stream as u64))
    }

    /// From 0 to `sides - 1`.
    pub fn roll(&mut self, sides: i32) -> i32 {
        ((i64::from(self.0.next_u32()) * i64::from(sides)) >> 32) as i32
    }

    /// At most `reach` columns and rows away.
    pub fn near(&mut self, center: Cell, reach: i32) -> Cell {
        center + Cell::new(self.roll(2 * reach + 1) - reach, self.roll(2 * reach + 1) - reach)
    }
}
