//! The player's steering, quantised so that a run can be stored and sent exactly.
//! Right is +x and up the course is +y.

use glam::DVec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Push {
    pub x: i8,
    pub y: i8,
}

impl Push {
    pub const NONE: Self = Self { x: 0, y: 0 };
    const FULL: f64 = i8::MAX as f64;

    /// Each axis runs from −1 to 1.
    pub fn new(x: f64, y: f64) -> Self {
        let quantise = |axis: f64| (axis.clamp(-1.0, 1.0) * Self::FULL).round() as i8;
        Self { x: quantise(x), y: quantise(y) }
    }

    /// At most 1 long, so that a diagonal is no stronger.
    #[inline]
    pub fn direction(self) -> DVec2 {
        (DVec2::new(self.x.into(), self.y.into()) / Self::FULL).clamp_length_max(1.0)
    }
}
