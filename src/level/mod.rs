//! What a level is: three colours, a list of bumps and perhaps extras, on a field of fixed size.
//! The submodules read and write `.dat` files and level lists.

pub mod built_in;
mod dat;
pub mod extra_limits;
mod extras;
pub mod limits;
pub mod list;
pub mod portable;
mod source;
pub mod tour;
mod world;

use glam::DVec2;
use serde::{Deserialize, Serialize};

pub use dat::{Parsed, parse, read};
pub use extras::{
    Disc, DiscKind, Extra, ExtraKind, Motion, Mover, Ring, distance_to_segment, heading_vector,
};
pub use source::Source;
pub use world::World;

/// The field spans `-HALF_WIDTH..=HALF_WIDTH` in x.
pub const HALF_WIDTH: f64 = 700.0;
/// The field spans `-HALF_LENGTH..=HALF_LENGTH` in y, and the finish line is its far end.
pub const HALF_LENGTH: f64 = 6000.0;
/// The side of one square of the checker.
pub const SQUARE: f64 = 100.0;

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Color(pub [u8; 3]);

/// One hill or hole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bump {
    pub x: f64,
    pub y: f64,
    pub radius: f64,
    /// As in the 1998 files: negative is a hill, positive a hole.
    pub height: f64,
}

impl Bump {
    pub fn center(&self) -> DVec2 {
        DVec2::new(self.x, self.y)
    }

    /// How far it lowers the ground at a point.
    pub fn depth_at(&self, at: DVec2) -> f64 {
        let closeness = (1.0 - at.distance_squared(self.center()) / (self.radius * self.radius)).max(0.0);
        self.height * closeness * closeness
    }

    /// Whether the bump's disc reaches into the rectangle.
    pub fn touches(&self, min: DVec2, max: DVec2) -> bool {
        self.center().clamp(min, max).distance_squared(self.center()) < self.radius * self.radius
    }
}

/// Deserialising checks nothing, so it is only for the game's own workers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub even: Color,
    pub odd: Color,
    pub marble: Color,
    pub bumps: Vec<Bump>,
    /// In the file's order.
    pub extras: Vec<Extra>,
    /// Without one, its colours choose.
    pub world: Option<World>,
}

impl Level {
    /// A world of its own comes first.
    pub fn with_default_world(&self, world: Option<World>) -> Self {
        Self { world: self.world.or(world), ..self.clone() }
    }

    /// Whether it is the same level, in whatever world.
    pub fn plays_like(&self, other: &Self) -> bool {
        let Self { even, odd, marble, bumps, extras, world: _ } = self;
        (even, odd, marble, bumps, extras)
            == (&other.even, &other.odd, &other.marble, &other.bumps, &other.extras)
    }
}
