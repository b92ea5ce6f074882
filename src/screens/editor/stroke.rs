//! The pointer's way over the ground while a shape is drawn, and the few points that are kept of it.

use std::sync::Arc;

use egui::Pos2;
use glam::DVec2;

use super::drag::{GRAIN, snapped};
use super::viewport::{Viewport, as_vector};
use crate::ground::FIELD;
use crate::level::distance_to_segment;
use crate::level_tools::shape::{MAX_POINTS, simplified};
use crate::render::Terrain;

/// A hand may wander by this many points of the window, and still have drawn a straight line.
const STEADINESS: f64 = 9.0;
/// It bounds the work of a step, however long the button is held.
const MOST_SAMPLES: usize = 1200;
/// An end within this many units of the field's side goes on to it, so that no gap is left there.
const EDGE_PULL: f64 = 50.0;

pub struct Stroke {
    /// As it was before the shape, which would otherwise rise under the pointer that draws it.
    terrain: Arc<Terrain>,
    /// That wander in units, which is also how far apart the samples are.
    tolerance: f64,
    /// Never empty.
    samples: Vec<DVec2>,
    /// Where the pointer is.
    end: DVec2,
    /// In the window. Over uneven ground, such a stroke is crooked on the field, which is not what was meant.
    looks_straight: bool,
}

impl Stroke {
    pub fn begin(from: Pos2, viewport: &Viewport, terrain: &Arc<Terrain>) -> Option<Self> {
        let start = viewport.on_or_beside_ground(from)?;
        let tolerance = STEADINESS * viewport.units_per_point(viewport.lid(start));
        Some(Self {
            terrain: Arc::clone(terrain),
            tolerance,
            samples: vec![start],
            end: start,
            looks_straight: true,
        })
    }

    pub fn lead_to(&mut self, to: Pos2, viewport: &Viewport) {
        let viewport = viewport.over(self.terrain.landscape.at(viewport.seconds));
        self.end = viewport.on_or_beside_ground(to).unwrap_or(self.end);
        while let Some(&last) = self.samples.last()
            && last.distance(self.end) > 1.5 * self.tolerance
            && self.samples.len() < MOST_SAMPLES
        {
            self.samples.push(last.move_towards(self.end, self.tolerance));
        }
        let places =
            Vec::from_iter(self.samples.iter().filter_map(|&sample| viewport.pin(sample)).map(as_vector));
        self.looks_straight = places.first().is_some_and(|&first| {
            places.iter().all(|&place| distance_to_segment(place, first, as_vector(to)) <= STEADINESS)
        });
    }

    /// Of the curve that was meant. `None` while it is too short to be one.
    pub fn points(&self) -> Option<Vec<DVec2>> {
        let mut samples = [&self.samples[..], &[pulled_to_edge(self.end)]].concat();
        samples[0] = pulled_to_edge(samples[0]);
        let most = if self.looks_straight { 2 } else { MAX_POINTS };
        let points = simplified(&samples, self.tolerance, most);
        (self.samples.len() > 1).then(|| on_grain(&points, GRAIN))?
    }

    /// Of the straight line from its start to the pointer.
    pub fn ends(&self, grain: f64) -> Option<Vec<DVec2>> {
        on_grain(&[self.samples[0], self.end].map(pulled_to_edge), grain)
    }
}

fn on_grain(points: &[DVec2], grain: f64) -> Option<Vec<DVec2>> {
    let mut points = Vec::from_iter(points.iter().map(|&point| snapped(point, grain)));
    points.dedup();
    (points.len() > 1).then_some(points)
}

fn pulled_to_edge(point: DVec2) -> DVec2 {
    let is_near = (FIELD.x - point.x.abs()).abs() < EDGE_PULL;
    if is_near { point.with_x(FIELD.x.copysign(point.x)) } else { point }
}
