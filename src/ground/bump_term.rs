//! One bump's term in the sum that is the ground's height.

use glam::DVec2;

use crate::level::Bump;

/// A bump in the form that the formula wants.
#[derive(Clone, Copy, Debug)]
pub struct BumpTerm {
    pub center: DVec2,
    pub radius: f64,
    pub inverse_radius_squared: f64,
    /// The height of its centre over the plain: positive for a hill.
    pub peak: f64,
}

impl BumpTerm {
    pub fn new(bump: &Bump) -> Self {
        Self {
            center: bump.center(),
            radius: bump.radius,
            inverse_radius_squared: 1.0 / (bump.radius * bump.radius),
            peak: -bump.height,
        }
    }

    /// `1 − d²/r²`: 1 at the centre, 0 on the rim and beyond.
    #[inline]
    pub fn closeness(&self, at: DVec2) -> f64 {
        (1.0 - at.distance_squared(self.center) * self.inverse_radius_squared).max(0.0)
    }

    /// Whether its rim comes within `reach` of a point.
    #[inline]
    pub fn is_within(&self, at: DVec2, reach: f64) -> bool {
        self.center.distance_squared(at) < (self.radius + reach) * (self.radius + reach)
    }

    /// It curves no more than this within `reach` of a point.
    #[inline]
    pub fn greatest_curvature(&self, at: DVec2, reach: f64) -> f64 {
        if self.is_within(at, reach) { 8.0 * self.peak.abs() * self.inverse_radius_squared } else { 0.0 }
    }

    #[inline]
    pub fn height(&self, at: DVec2) -> f64 {
        let closeness = self.closeness(at);
        self.peak * closeness * closeness
    }
}
