//! Whether a marble seems stuck, so that its player may be told of the way out.

use glam::{DVec2, Vec3Swizzles};

use crate::ground::Landscape;
use crate::physics::tuning::TICK;
use crate::race::Status;
use crate::view::sample::MarbleSample;
use crate::view::waypoints::Waypoints;

/// A marble that has not got `LEAST_PROGRESS` units further in this many seconds may be stuck.
const STUCK_SECONDS: f64 = 4.0;
const LEAST_PROGRESS: f64 = 10.0;
/// The way to a ring may lead away from it, so there a marble is not stuck while it covers this many units.
const DETOUR: f64 = 400.0;
/// Within this many units of a mover's reach, it may be waiting for its moment, and may let this many periods pass.
const WAITING_RANGE: f64 = 500.0;
const WAITING_PERIODS: f64 = 2.0;

#[derive(Default)]
pub struct StuckWatch {
    /// Where it last got on, and the least that it has had left to go since its last fall.
    last_progress: Option<(DVec2, f64)>,
    seconds: f64,
}

impl StuckWatch {
    /// One tick.
    pub fn watch(&mut self, waypoints: &Waypoints, marble: &MarbleSample) {
        let at = marble.position.xy();
        let left = waypoints.left_to_go(at, marble.rings_taken);
        let has_got_on = self.last_progress.is_none_or(|(place, least_left)| {
            let is_on_detour = !waypoints.rings().is_empty() && at.distance(place) > DETOUR;
            left < least_left - LEAST_PROGRESS || is_on_detour
        });
        if has_got_on || marble.status != Status::Racing {
            self.last_progress = Some((at, left));
            self.seconds = 0.0;
        } else {
            self.seconds += TICK;
        }
    }

    pub fn is_stuck(&self, landscape: &Landscape, at: DVec2) -> bool {
        let near = landscape
            .movers()
            .iter()
            .filter(|mover| mover.least_distance(at) < mover.bump.radius + WAITING_RANGE);
        let longest_period = near.map(|mover| mover.period).fold(0.0, f64::max);
        self.seconds > STUCK_SECONDS + WAITING_PERIODS * longest_period
    }
}
