//! The moment of a race that the editor shows: where the moving ground is, and the marble on a trail.

use glam::DVec3;

use crate::physics::tuning::TICK;
use crate::race::TIME_LIMIT;
use crate::race::solver::Run;

#[derive(Default)]
pub struct Playback {
    /// On the ground's clock, which has no penalties.
    seconds: f64,
    is_playing: bool,
}

impl Playback {
    pub fn length() -> f64 {
        TIME_LIMIT.seconds()
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn switch(&mut self) {
        self.is_playing = !self.is_playing;
    }

    pub fn stop_at(&mut self, seconds: f64) {
        *self = Self { seconds: seconds.clamp(0.0, Self::length()), is_playing: false };
    }

    pub fn advance(&mut self, seconds: f64) {
        if self.is_playing {
            self.seconds = (self.seconds + seconds) % Self::length();
        }
    }

    /// `None` once the run is over.
    pub fn marble_on(&self, run: &Run) -> Option<DVec3> {
        run.trail.get((self.seconds / TICK) as usize).map(|point| point.position)
    }
}
