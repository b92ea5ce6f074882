//! How a lone Expert got through the course. A slower rival reads from it whether it has the time to be slow.

use serde::{Deserialize, Serialize};

use super::point_mass::STRIDE;

/// Faster than this many units/s, a marble is coasting, which any rival can do.
const PUSHING_SPEED: f64 = 750.0;
/// A rival that is late tries speeds this many units/s apart.
const SPEED_STEP: f64 = 20.0;

/// What the Expert did in one stride.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct TimetableRow {
    /// By the plan's first itinerary.
    remaining: f64,
    /// In units/s.
    speed: f64,
    /// Of the moving ground there, in seconds, or 0.
    period: f64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Timetable(Vec<TimetableRow>);

impl Timetable {
    pub fn add_stride(&mut self, remaining: f64, speed: f64, period: f64) {
        self.0.push(TimetableRow { remaining, speed, period });
    }

    /// The least cruising speed from `usual` up that covers what remains in so many seconds.
    /// `None` if only an Expert's driving may do.
    pub fn cruise_to_finish(&self, remaining: f64, seconds: f64, usual: f64) -> Option<f64> {
        let ahead = &self.0[self.0.iter().rposition(|row| row.remaining > remaining).unwrap_or(0)..];
        // It may come to moving ground at a worse moment than the Expert did.
        let seconds = seconds - ahead.iter().map(|row| row.period).fold(0.0, f64::max);
        let seconds_at = |cruise: f64| {
            let slowdown = |row: &TimetableRow| (row.speed.min(PUSHING_SPEED) / cruise).max(1.0);
            STRIDE * ahead.iter().map(slowdown).sum::<f64>()
        };
        let cruises = std::iter::successors(Some(usual), |cruise| Some(cruise + SPEED_STEP));
        cruises.take_while(|&cruise| cruise < PUSHING_SPEED).find(|&cruise| seconds_at(cruise) <= seconds)
    }
}
