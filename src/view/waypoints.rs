//! How far along a level a marble is, by straight lines from the start through each ring to the finish line.

use glam::DVec2;

use crate::level::{HALF_LENGTH, Level, Ring};
use crate::race::Course;

/// The way begins this many units before the start, as the field does on a level without a start of its own.
const LEAD_IN: f64 = HALF_LENGTH + Course::USUAL_START.y;

pub struct Waypoints {
    rings: Vec<Ring>,
    /// The length of the way from its beginning, and then from each ring.
    lengths: Vec<f64>,
}

impl Waypoints {
    pub fn new(level: &Level) -> Self {
        let rings = Vec::from_iter(level.rings().copied());
        let mut points = vec![Course::wanted_start(level) - DVec2::Y * LEAD_IN];
        points.extend(rings.iter().map(|ring| ring.center));
        let length_from = |index: usize| {
            let legs = points[index..].windows(2).map(|leg| leg[0].distance(leg[1]));
            legs.sum::<f64>() + HALF_LENGTH - points[rings.len()].y
        };
        Self { lengths: (0..points.len()).map(length_from).collect(), rings }
    }

    pub fn rings(&self) -> &[Ring] {
        &self.rings
    }

    pub fn rings_after(&self, taken: usize) -> &[Ring] {
        self.rings.get(taken..).unwrap_or_default()
    }

    /// In units, from a marble that has taken this many rings.
    pub fn left_to_go(&self, at: DVec2, rings_taken: usize) -> f64 {
        match self.rings.get(rings_taken) {
            Some(next) => at.distance(next.center) + self.lengths[rings_taken + 1],
            None => HALF_LENGTH - at.y,
        }
    }

    /// From 0 to 1 at the finish. A ring that was taken is never lost, so the order is that of the places.
    pub fn progress(&self, at: DVec2, rings_taken: usize) -> f32 {
        let from_last_ring = self.lengths[rings_taken.min(self.rings.len())];
        self.share_with(self.left_to_go(at, rings_taken).min(from_last_ring))
    }

    /// The progress at each ring.
    pub fn ring_marks(&self) -> impl Iterator<Item = f32> {
        self.lengths[1..].iter().map(|&left| self.share_with(left))
    }

    fn share_with(&self, left_to_go: f64) -> f32 {
        (1.0 - left_to_go / self.lengths[0].max(LEAD_IN)).clamp(0.0, 1.0) as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::testing::field_with;

    #[test]
    fn without_rings_it_goes_by_y_from_the_start() {
        let plain = Waypoints::new(&field_with(""));
        let shares = [-7000.0, -6000.0, 3000.0, 6500.0].map(|y| plain.progress(DVec2::new(300.0, y), 0));
        assert_eq!(shares, [0.0, 0.0, 0.75, 1.0]);
        assert_eq!(Waypoints::new(&field_with("start 0 2100")).progress(DVec2::Y * 4000.0, 0), 0.5);
    }

    #[test]
    fn a_way_that_doubles_back_goes_on_growing_and_a_missed_ring_holds_it_back() {
        let way = Waypoints::new(&field_with("ring 0 0 50\nring 0 -2000 50"));
        assert!(way.ring_marks().eq([0.375, 0.5]));
        let at = |y: f64, rings_taken| way.progress(DVec2::Y * y, rings_taken);
        assert_eq!([at(-2000.0, 0), at(-1000.0, 1), at(2000.0, 2)], [0.25, 0.4375, 0.75]);
        assert_eq!([at(4000.0, 0), at(4000.0, 1)], [0.125, 0.375]);
    }
}
