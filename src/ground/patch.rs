//! The ground round one place, with the moving bumps there worked out once for the many questions of a search.

use glam::{DMat2, DVec2, DVec3};

use super::bump_term::BumpTerm;
use super::index::Index;

/// The ground at one place, to the second order.
#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub height: f64,
    /// The gradient of the height: it points uphill.
    pub slope: DVec2,
    /// The second derivatives of the height.
    pub curvature: DMat2,
}

impl Surface {
    pub(super) const FLAT: Self = Self { height: 0.0, slope: DVec2::ZERO, curvature: DMat2::ZERO };

    pub fn normal(&self) -> DVec3 {
        (-self.slope).extend(1.0).normalize()
    }

    /// With `q = 1 − |o|²/r²` at the offset `o`, the term `peak·q²` has the gradient `−4·peak·q·o/r²`
    /// and the second derivatives `8·peak·o·oᵀ/r⁴ − 4·peak·q·I/r²`.
    #[inline]
    pub(super) fn add(&mut self, term: &BumpTerm, at: DVec2) {
        let closeness = term.closeness(at);
        if closeness > 0.0 {
            let offset = at - term.center;
            let scale = 4.0 * term.peak * term.inverse_radius_squared;
            let bend = offset * (2.0 * scale * term.inverse_radius_squared);
            self.height += term.peak * closeness * closeness;
            self.slope -= offset * (scale * closeness);
            self.curvature += DMat2::from_cols(bend * offset.x, bend * offset.y)
                - DMat2::from_diagonal(DVec2::splat(scale * closeness));
        }
    }
}

pub(super) struct GroundPatch<'a> {
    pub index: &'a Index,
    /// The plain bumps of the square at its middle.
    pub still: &'a [BumpTerm],
    /// The moving bumps that matter here, as they now are.
    pub moving: &'a [BumpTerm],
}

impl GroundPatch<'_> {
    #[inline(always)]
    pub fn surface(&self, at: DVec2) -> Surface {
        let mut sum = Surface::FLAT;
        for term in &self.index.square(at).terms {
            sum.add(term, at);
        }
        for term in self.moving {
            sum.add(term, at);
        }
        sum
    }

    /// The bumps that come within `reach` of its middle, `at`.
    #[inline]
    pub fn within_reach(&self, at: DVec2, reach: f64) -> impl Iterator<Item = &BumpTerm> {
        self.still.iter().chain(self.moving).filter(move |term| term.is_within(at, reach))
    }

    /// The sum of those bumps curves no more than this anywhere.
    #[inline(always)]
    pub fn greatest_curvature(&self, at: DVec2, reach: f64) -> f64 {
        let mut sum = 0.0;
        for term in self.still {
            sum += term.greatest_curvature(at, reach);
        }
        for term in self.moving {
            sum += term.greatest_curvature(at, reach);
        }
        sum
    }
}
