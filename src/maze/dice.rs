//! The game's only source of chance. The board and the computers each have a stream,
//! so that a seed deals the same board whoever plays on it.

use rand::Rng;
use rand_pcg::Pcg32;

#[derive(Clone, Debug, PartialEq)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn for_game(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    pub fn for_computers(seed: u64) -> Self {
        Self(Pcg32::new(seed, 2))
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / (f64::from(u32::MAX) + 1.0)
    }

    /// An index into a list of this length.
    pub fn index(&mut self, length: usize) -> usize {
        (self.share() * length as f64) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
