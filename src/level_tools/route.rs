//! The way that a level is meant to be driven, as far as its rings tell: straight from each to the next.

use glam::DVec2;

use crate::level::{HALF_LENGTH, Level, distance_to_segment};
use crate::race::Course;

/// The part of the route from the start or a ring to the next ring or the finish.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub rings_before: usize,
    pub heading: DVec2,
}

impl Leg {
    /// Of two as near, the earlier.
    pub fn nearest(level: &Level, at: DVec2) -> Self {
        let mut points = vec![Course::wanted_start(level)];
        points.extend(level.rings().map(|ring| ring.center));
        points.push(points[points.len() - 1].with_y(HALF_LENGTH));
        let gap = |&leg: &usize| distance_to_segment(at, points[leg], points[leg + 1]);
        let leg = (0..points.len() - 1).min_by(|one, other| gap(one).total_cmp(&gap(other))).unwrap_or(0);
        Self { rings_before: leg, heading: (points[leg + 1] - points[leg]).normalize_or(DVec2::Y) }
    }
}
