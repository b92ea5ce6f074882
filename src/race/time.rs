//! The two measures of time in a race:
//! whole ticks of the simulation, and results to the millisecond.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::physics::tuning::TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICKS_PER_SECOND)
    }
}

/// A result. It is whole milliseconds so that the times shown add up to the total shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Time {
    pub millis: u32,
}

impl Time {
    pub fn from_seconds(seconds: f64) -> Self {
        Self { millis: (seconds * 1000.0).round() as u32 }
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.millis) / 1000.0
    }
}

impl std::iter::Sum for Time {
    fn sum<I: Iterator<Item = Self>>(times: I) -> Self {
        Self { millis: times.fold(0, |sum, time| sum.saturating_add(time.millis)) }
    }
}

impl fmt::Display for Time {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(&format!("{}.{:03}", self.millis / 1000, self.millis % 1000))
    }
}
