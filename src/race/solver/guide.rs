//! What tells a search which of its races to try first. A guide rules nothing out.

use glam::DVec2;

use crate::race::{Race, Racer};

/// What a second on the clock costs, in units of distance.
pub const PACE: f64 = 600.0;

/// Its races have one marble. A leg is the way to one ring or to the finish, and is numbered by the rings taken.
pub trait Guide: Send + Sync {
    /// What remains to be done, in units of flat ground. Speed the right way lessens it.
    fn remaining(&self, race: &Race) -> f64;

    /// How far a marble has come, whatever its speed, as the y that it would have on a straight course.
    fn headway(&self, racer: &Racer) -> f64;

    /// The direction in which the way leads from a place.
    fn heading(&self, leg: usize, at: DVec2) -> DVec2;

    /// The axis along which a marble that gets no further should back up and run again.
    fn run_up_axis(&self, racer: &Racer) -> DVec2;

    /// Whether the way leads over moving ground within so many units.
    fn meets_movers(&self, racer: &Racer, within: f64) -> bool;

    /// What remains and the time taken so far, together. The lower, the more promising.
    fn cost(&self, race: &Race) -> f64 {
        self.remaining(race) + race.first().clock() * PACE
    }
}
