//! A level being laid out: the bumps so far, and the ways of adding more that leave the route clear.
//! Here a peak is the height above the plain, so that a hole's is negative.

use std::ops::Range;

use glam::DVec2;

use super::difficulty::Difficulty;
use super::route::ClearWay;
use crate::base::dice::Dice;
use crate::ground::FIELD;
use crate::level::Bump;

/// How many places are tried for each bump that is scattered.
const TRIES: usize = 30;
/// So that the camera sees over them, scattered hills are no more units high than this at the route's side,
/// and this much more for each unit back from it.
const WAYSIDE_PEAK: f64 = 120.0;
const WAYSIDE_RISE: f64 = 1.3;

pub struct LevelBuilder<'a> {
    pub dice: &'a mut Dice,
    pub route: ClearWay,
    pub difficulty: Difficulty,
    /// Units of clear ground on each side of the route.
    pub clearance: f64,
    pub bumps: Vec<Bump>,
}

/// A kind of bump to scatter.
pub struct Scatter {
    pub count: usize,
    pub radius: Range<f64>,
    /// The peak, in radii.
    pub steepness: Range<f64>,
    /// Units of plain ground to keep between it and any other bump.
    pub gap: f64,
}

impl LevelBuilder<'_> {
    /// In whole numbers. A bump that would hardly reach the field is left out.
    pub fn add(&mut self, at: DVec2, radius: f64, peak: f64) {
        if at.x.abs() < FIELD.x + 0.7 * radius {
            // Adding zero turns −0 into 0.
            let [x, y, radius, height] = [at.x, at.y, radius, -peak].map(|number| number.round() + 0.0);
            self.bumps.push(Bump { x, y, radius, height });
        }
    }

    pub fn add_pit(&mut self, at: DVec2, radius: f64) {
        self.add(at, radius, -(3.0 * radius).clamp(260.0, 1000.0));
    }

    /// Where a bump of this radius just touches the route's clear ground.
    pub fn beside_route(&self, y: f64, side: f64, radius: f64) -> DVec2 {
        self.route.beside(y, side, self.clearance + radius)
    }

    pub fn is_vacant(&self, at: DVec2, radius: f64, gap: f64) -> bool {
        self.route.distance(at) >= self.clearance + radius
            && self.bumps.iter().all(|bump| bump.center().distance(at) >= bump.radius + radius + gap)
    }

    /// Adds as many of the bumps as find room.
    pub fn scatter(&mut self, span: &Range<f64>, kind: &Scatter) {
        let goal = self.bumps.len() + kind.count;
        for _ in 0..TRIES * kind.count {
            let radius = self.dice.within(kind.radius.clone());
            let x = self.dice.within(-1.0..1.0) * (FIELD.x - 0.8 * radius);
            let at = DVec2::new(x, self.dice.within(span.start + radius..span.end - radius));
            if self.bumps.len() < goal && self.is_vacant(at, radius, kind.gap) {
                let peak = radius * self.dice.within(kind.steepness.clone());
                let back_from_route = self.route.distance(at) - self.clearance - radius;
                self.add(at, radius, peak.min(WAYSIDE_PEAK + WAYSIDE_RISE * back_from_route));
            }
        }
    }
}
