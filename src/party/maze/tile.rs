//! The four directions,
//! and a tile as the set of those that it is open to.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    North,
    East,
    South,
    West,
}

impl Direction {
    pub const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// By quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        Self::CLOCKWISE[(self as usize + quarters) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// In columns and rows, which count from the north-west corner.
    pub fn offset(self) -> (i8, i8) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }
}

/// A bit for each direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MazeTile(u8);

impl MazeTile {
    pub const STRAIGHT: Self = Self(0b0101);
    pub const CORNER: Self = Self(0b0011);
    /// Closed to the north.
    pub const CROSSING: Self = Self(0b1110);

    pub(super) fn open_where(is_open: impl Fn(Direction) -> bool) -> Self {
        let open_ways = Direction::CLOCKWISE.into_iter().filter(|&way| is_open(way));
        Self(open_ways.map(|way| 1 << way as u8).sum())
    }

    /// Whether it is one of the three kinds, turned some way.
    pub(super) fn is_sound(self) -> bool {
        let is_turned = |kind: Self| (0..4).any(|quarters| kind.turned(quarters) == self);
        [Self::STRAIGHT, Self::CORNER, Self::CROSSING].into_iter().any(is_turned)
    }

    pub fn is_open(self, way: Direction) -> bool {
        self.0 >> way as u8 & 1 == 1
    }

    /// By quarter turns clockwise.
    pub fn turned(self, quarters: usize) -> Self {
        let doubled = self.0 << (quarters % 4);
        Self((doubled | doubled >> 4) & 0b1111)
    }
}
