//! The camera that follows a marble, and those of the replay viewer.

mod chase;
mod framing;
#[cfg(test)]
mod moving_tests;
mod outlook;
mod replay;
mod rig;
#[cfg(test)]
mod tests;
mod vantage;

use glam::{DVec3, UVec2};

use super::animation::MarblePose;
use crate::render::Camera;
pub(super) use chase::Chase;
pub use chase::Surroundings;
pub use replay::{CameraKind, ReplayCamera, Steering};
pub use vantage::is_in_sight;

const NARROWEST_ASPECT: f64 = 1.1;

/// The player's choices.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Vertical, in degrees.
    pub fov: f64,
    /// The width over the height of the part of the picture that must show the marble and the way ahead.
    pub aspect: f64,
    /// Factors on the whole boom, and on its height alone.
    pub distance: f64,
    pub height: f64,
    /// No shake and no zoom.
    pub is_calm: bool,
}

impl Lens {
    /// A wider picture is framed as if it were this.
    pub const WIDEST_ASPECT: f64 = 4.0 / 3.0;

    /// For a picture of this size. A tall one sees more up and down, so that it does not see less to the sides.
    pub fn fitted_to(self, size: UVec2) -> Self {
        let size = size.as_dvec2();
        let tallness = (NARROWEST_ASPECT * size.y / size.x.max(1.0)).max(1.0);
        let widened = 2.0 * ((self.fov / 2.0).to_radians().tan() * tallness).atan().to_degrees();
        Self { fov: widened.min(110.0), aspect: (size.x.max(1.0) / size.y).min(Self::WIDEST_ASPECT), ..self }
    }
}

impl Default for Lens {
    fn default() -> Self {
        Self { fov: 55.0, aspect: Self::WIDEST_ASPECT, distance: 1.0, height: 1.0, is_calm: false }
    }
}

/// The camera of a marble that waits at its start.
pub fn at_start(around: Surroundings, lens: Lens, marble: DVec3) -> Camera {
    Chase::settled(around, lens, MarblePose::at_rest(marble)).camera(1.0)
}
