//! The only source of chance in any game, level or computer player. It takes nothing from a library but PCG's raw
//! stream, which is fixed by its definition, so no update can change what a seed stands for.

use std::ops::Range;

use glam::DVec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

#[derive(Clone, Debug, PartialEq)]
pub struct Dice(Pcg32);

impl Dice {
    /// The streams of one seed have nothing to do with each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// On a stream that the seed chooses.
    pub fn from_seed(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    /// From −1 to 1.
    pub fn signed(&mut self) -> f64 {
        f64::from(self.0.next_u32().cast_signed()) / f64::from(i32::MAX)
    }

    /// From −1 to 1 on each axis.
    pub fn vector(&mut self) -> DVec2 {
        DVec2::new(self.signed(), self.signed())
    }

    pub fn within(&mut self, range: Range<f64>) -> f64 {
        range.start + (range.end - range.start) * self.share()
    }

    /// An index into a list of this length.
    pub fn index(&mut self, length: usize) -> usize {
        (self.share() * length as f64) as usize
    }

    /// As [`Self::index`], but by remainder. A seed's rivals drive as they always did only with this one.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[self.below(choices.len())]
    }

    /// −1 for left or 1 for right.
    pub fn side(&mut self) -> f64 {
        [-1.0, 1.0][self.index(2)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
