//! How hard a generated level is, and the measures that follow from that.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difficulty(u8);

impl Difficulty {
    pub const RANGE: RangeInclusive<u8> = 1..=5;

    /// A number outside [`Self::RANGE`] becomes the nearest within it.
    pub fn new(number: u8) -> Self {
        Self(number.clamp(*Self::RANGE.start(), *Self::RANGE.end()))
    }

    pub fn get(self) -> u8 {
        self.0
    }

    /// Units of clear ground on each side of the route.
    pub(super) fn clearance(self) -> f64 {
        [160.0, 120.0, 98.0, 80.0, 64.0][usize::from(self.0 - 1)]
    }

    /// The furthest that a bend lies from the middle of the field, in units.
    pub(super) fn swing(self) -> f64 {
        270.0 + 20.0 * f64::from(self.0)
    }
}
