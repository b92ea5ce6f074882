//! The generator's only source of chance. It takes nothing from a library but PCG's raw stream,
//! which is fixed by its definition, so no update can change the level that a seed stands for.

use std::ops::Range;

use rand::Rng;
use rand_pcg::Pcg32;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    pub fn within(&mut self, range: Range<f64>) -> f64 {
        let share = f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0);
        range.start + (range.end - range.start) * share
    }

    /// An index into a list of this length.
    pub fn index(&mut self, length: usize) -> usize {
        self.within(0.0..length as f64) as usize
    }

    /// −1 for left or 1 for right.
    pub fn side(&mut self) -> f64 {
        [-1.0, 1.0][self.index(2)]
    }
}
