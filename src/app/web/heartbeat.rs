//! A page has no second thread to tell a stop from hard work, and no clock of the processor's time.
//! It is stopped only between frames, which the game's clock sees by itself.

use std::time::Duration;

use crate::platform::clock::Instant;

pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

pub struct Heartbeat;

impl Heartbeat {
    pub fn start() -> std::io::Result<Self> {
        Ok(Self)
    }

    pub fn take_stopped(&self) -> Duration {
        Duration::ZERO
    }

    pub fn rest(&self) {}
}
