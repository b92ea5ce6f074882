//! How low and how high the ground may be within a rectangle, by interval arithmetic.

use std::borrow::Borrow;

use glam::DVec2;

use super::bounds::Rect;
use crate::level::Bump;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heights {
    pub lowest: f64,
    pub highest: f64,
}

impl Heights {
    pub const LEVEL: Self = Self { lowest: 0.0, highest: 0.0 };
    pub const EMPTY: Self = Self { lowest: f64::INFINITY, highest: f64::NEG_INFINITY };

    /// Of the sum of these bumps.
    pub fn within(rect: Rect, bumps: impl IntoIterator<Item: Borrow<Bump>>) -> Self {
        let half = 0.5 * rect.size();
        let center = rect.min + half;
        let of_bump = |bump: &Bump| {
            let offset = (bump.center() - center).abs();
            let [near, far] = [(offset - half).max(DVec2::ZERO), offset + half].map(|way| {
                let closeness = (1.0 - way.length_squared() / (bump.radius * bump.radius)).max(0.0);
                -bump.height * closeness * closeness
            });
            Self { lowest: near.min(far), highest: near.max(far) }
        };
        bumps.into_iter().map(|bump| of_bump(bump.borrow())).fold(Self::LEVEL, Self::plus)
    }

    /// Of the sum of two grounds.
    pub fn plus(self, other: Self) -> Self {
        Self { lowest: self.lowest + other.lowest, highest: self.highest + other.highest }
    }

    pub fn union(self, other: Self) -> Self {
        Self { lowest: self.lowest.min(other.lowest), highest: self.highest.max(other.highest) }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { lowest: self.lowest.max(other.lowest), highest: self.highest.min(other.highest) }
    }
}
