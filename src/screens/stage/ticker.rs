//! Turns the uneven time of frames into whole ticks,
//! and says how far between two ticks a frame falls.

use crate::physics::tuning::TICK;

/// After a longer stall the game slows down, rather than racing on unseen.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ticker {
    share: f64,
}

impl Ticker {
    /// The ticks that are now due.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        let due = self.share + seconds.min(LONGEST_FRAME) / TICK;
        self.share = due.fract();
        due as u32
    }

    pub fn share(self) -> f64 {
        self.share
    }
}
