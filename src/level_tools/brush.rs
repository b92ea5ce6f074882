//! The shapes that a click can place.
//! Each is only a start: the wheel and the handles make any bump of any other.

use glam::DVec2;

use crate::level::Bump;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    #[default]
    Hill,
    Hole,
    Spike,
    Ramp,
}

impl Brush {
    pub const ALL: [Self; 4] = [Self::Hill, Self::Hole, Self::Spike, Self::Ramp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hill => "Hill",
            Self::Hole => "Hole",
            Self::Spike => "Spike",
            Self::Ramp => "Ramp",
        }
    }

    pub fn bump(self, at: DVec2) -> Bump {
        let (radius, height) = match self {
            Self::Hill => (180.0, -200.0),
            Self::Hole => (150.0, 500.0),
            Self::Spike => (70.0, -360.0),
            Self::Ramp => (140.0, -60.0),
        };
        Bump { x: at.x, y: at.y, radius, height }
    }
}
