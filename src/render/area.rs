//! All that lies within a radius of a level line: the reach of a disc, a sweep or a shadow, seen from above.

use std::f64::consts::SQRT_2;

use glam::DVec2;

use super::terrain::bounds::Rect;
use super::terrain::heights::Heights;
use crate::level::Bump;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub center: DVec2,
    /// A unit vector along the line.
    pub axis: DVec2,
    pub half_length: f64,
    pub radius: f64,
}

impl Area {
    pub fn round(center: DVec2, radius: f64) -> Self {
        Self { center, axis: DVec2::X, half_length: 0.0, radius }
    }

    pub fn rect(&self) -> Rect {
        let half = self.axis.abs() * self.half_length + self.radius;
        Rect { min: self.center - half, max: self.center + half }
    }

    pub fn may_touch(&self, rect: Rect) -> bool {
        let half = 0.5 * rect.size();
        self.distance_to(rect.min + half) <= half.length()
    }

    /// Of the sum of these bumps.
    pub fn heights_of<'a>(&self, bumps: impl IntoIterator<Item = &'a Bump>) -> Heights {
        let of_bump = |bump: &Bump| {
            let gap = (self.distance_to(bump.center()) / bump.radius).clamp(0.0, 1.0);
            let nearest = -bump.height * (1.0 - gap * gap).powi(2);
            Heights { lowest: nearest.min(0.0), highest: nearest.max(0.0) }
        };
        bumps.into_iter().map(of_bump).fold(Heights::LEVEL, Heights::plus)
    }

    /// Negative inside it.
    fn distance_to(&self, point: DVec2) -> f64 {
        let along = (point - self.center).dot(self.axis).clamp(-self.half_length, self.half_length);
        point.distance(self.center + self.axis * along) - self.radius
    }

    /// Of an octagon around it, in turn, once it has grown by `pad`.
    pub fn corners(&self, pad: f64) -> [DVec2; 8] {
        const HALF_SIDE: f64 = SQRT_2 - 1.0;
        const QUARTER: [DVec2; 2] = [DVec2::new(1.0, HALF_SIDE), DVec2::new(HALF_SIDE, 1.0)];
        const TURNS: [DVec2; 4] = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        std::array::from_fn(|index| {
            let outward = TURNS[index / 2].rotate(QUARTER[index % 2]);
            let end = DVec2::X * self.half_length.copysign(outward.x);
            self.center + self.axis.rotate(end + outward * (self.radius + pad))
        })
    }
}
