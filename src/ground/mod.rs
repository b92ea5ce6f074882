//! The heightfield: its height, slope and curvature anywhere on the field, and its closest points.
//! `shaders/ground.wgsl` holds the same formula, and a test keeps the two together.

mod bump_term;
mod closest;
mod index;
mod landscape;
mod patch;
mod stretch;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

use glam::DVec2;

use crate::level::{HALF_LENGTH, HALF_WIDTH, Motion, Mover};
use bump_term::BumpTerm;
pub use landscape::Landscape;
pub use patch::Surface;
pub use stretch::Stretch;

/// The field spans `-FIELD..=FIELD`.
pub const FIELD: DVec2 = DVec2::new(HALF_WIDTH, HALF_LENGTH);
/// Ground below this is a deadly pit; anything higher is only a dip.
pub const DEADLY_HEIGHT: f64 = -60.0;
/// The level floor beyond the finish line. It is scenery, and no part of the ground.
pub const PLATFORM_LENGTH: f64 = 900.0;
/// The farthest that [`Ground::contacts`] can look from a point.
pub const MAX_REACH: f64 = 24.0;

#[inline]
pub fn on_field(at: DVec2) -> bool {
    at.abs().cmple(FIELD).all()
}

/// The ground of one level at one moment. It answers for points on the field; beyond the edges there is none.
#[derive(Clone, Copy, Debug)]
pub struct Ground<'a> {
    landscape: &'a Landscape,
    /// `None` if it has no moving bumps, or they are left out.
    seconds: Option<f64>,
}

impl<'a> Ground<'a> {
    pub fn landscape(&self) -> &'a Landscape {
        self.landscape
    }

    /// The same ground a little later.
    #[inline]
    pub fn after(&self, seconds: f64) -> Self {
        Self { seconds: self.seconds.map(|now| now + seconds), ..*self }
    }

    /// `z = −Σ height · (1 − d²/radius²)²`
    #[inline]
    pub fn height(&self, at: DVec2) -> f64 {
        let mut sum =
            self.landscape.index.square(at).terms.iter().fold(0.0, |sum, term| sum + term.height(at));
        if self.may_move_at(at) {
            sum = self.moving_terms(at).fold(sum, |sum, term| sum + term.height(at));
        }
        sum
    }

    #[inline]
    pub fn surface(&self, at: DVec2) -> Surface {
        let mut sum = Surface::FLAT;
        for term in &self.landscape.index.square(at).terms {
            sum.add(term, at);
        }
        if self.may_move_at(at) {
            self.moving_terms(at).for_each(|term| sum.add(&term, at));
        }
        sum
    }

    /// Whether a moving bump may be within [`MAX_REACH`] of a point, now or later.
    #[inline]
    pub fn may_move_at(&self, at: DVec2) -> bool {
        self.seconds.is_some() && self.landscape.movers_near(at).next().is_some()
    }

    /// `∂z/∂t`, in units/s. A term `peak·q²` changes by `q²·peak′` as it swells,
    /// and by `4·peak·q·(o·c′)/r²` as its centre `c` slides, where `o` is the offset from that.
    pub fn rise(&self, at: DVec2) -> f64 {
        let Some(seconds) = self.seconds else { return 0.0 };
        let rise_of = |mover: &Mover| {
            let term = BumpTerm::new(&mover.bump_at(seconds));
            let closeness = term.closeness(at);
            if closeness == 0.0 {
                return 0.0;
            }
            let angle = mover.angle_at(seconds);
            let change = match mover.motion {
                Motion::Slide { sweep } => {
                    let toward = (at - term.center).dot(sweep) * libm::cos(angle);
                    4.0 * term.peak * closeness * toward * term.inverse_radius_squared
                }
                Motion::Pulse => -0.5 * mover.bump.height * libm::sin(angle) * closeness * closeness,
            };
            change * std::f64::consts::TAU / mover.period
        };
        self.landscape.movers_near(at).map(rise_of).sum()
    }

    /// About the fastest that the ground within `reach` of a point ever comes at a marble, in units/s.
    #[inline]
    pub fn top_speed(&self, at: DVec2, reach: f64) -> f64 {
        let Some(seconds) = self.seconds else { return 0.0 };
        let is_near = |mover: &&Mover| BumpTerm::new(&mover.bump_at(seconds)).is_within(at, reach);
        self.landscape.movers_near(at).filter(is_near).map(Mover::top_speed).sum()
    }

    /// The moving bumps that may be within [`MAX_REACH`] of a point, as they now are.
    #[inline]
    fn moving_terms(&self, at: DVec2) -> impl Iterator<Item = BumpTerm> {
        self.seconds.into_iter().flat_map(move |seconds| {
            self.landscape.movers_near(at).map(move |mover| BumpTerm::new(&mover.bump_at(seconds)))
        })
    }

    /// The moving bumps for a `GroundPatch` round a point, which is then right within [`MAX_REACH`] of that.
    #[inline]
    fn moving_near(&self, at: DVec2) -> Vec<BumpTerm> {
        if !self.may_move_at(at) {
            return Vec::new();
        }
        self.moving_terms(at).filter(|term| term.is_within(at, MAX_REACH)).collect()
    }
}
