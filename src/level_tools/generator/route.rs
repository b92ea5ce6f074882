//! The winding way that a generated level is built round, and that is kept clear.
//! It always leads up the course, so it has one x for each y.

use glam::DVec2;

use crate::ground::FIELD;

/// Units of y between the points that distances are measured to.
const STEP: f64 = 20.0;
/// No bump that is placed by its distance from the route is further off than this, in units.
const REACH: f64 = 700.0;

pub struct ClearWay {
    points: Vec<DVec2>,
}

impl ClearWay {
    /// It runs straight up the course at each bend. The first and last bends lie at or beyond the field's ends.
    pub fn through(bends: &[DVec2]) -> Self {
        let point = |step: u32| {
            let y = f64::from(step) * STEP - FIELD.y;
            let next = bends.partition_point(|bend| bend.y <= y).clamp(1, bends.len() - 1);
            let from = bends[next - 1];
            let to = bends[next];
            let share = (y - from.y) / (to.y - from.y);
            DVec2::new(from.x + (to.x - from.x) * share * share * (3.0 - 2.0 * share), y)
        };
        Self { points: (0..=(2.0 * FIELD.y / STEP) as u32).map(point).collect() }
    }

    pub fn at(&self, y: f64) -> DVec2 {
        self.points[self.index(y)].with_y(y)
    }

    pub fn distance(&self, from: DVec2) -> f64 {
        let near = &self.points[self.index(from.y - REACH)..=self.index(from.y + REACH)];
        near.iter().map(|point| point.distance_squared(from)).fold(f64::INFINITY, f64::min).sqrt()
    }

    /// The first place to the left (−1) or right (1) of the route, level with `y`, that is this far from all of it.
    pub fn beside(&self, y: f64, side: f64, distance: f64) -> DVec2 {
        let mut place = self.at(y) + DVec2::X * side * distance;
        while self.distance(place) < distance {
            place.x += 4.0 * side;
        }
        place
    }

    fn index(&self, y: f64) -> usize {
        (((y + FIELD.y) / STEP) as usize).min(self.points.len() - 1)
    }
}
