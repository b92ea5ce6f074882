//! The player's race clock. It runs ahead of the server's, by just enough
//! that a command arrives before its tick even when the two datagrams before it are lost.

use std::collections::VecDeque;

use crate::net::Moment;
use crate::net::protocol::COUNTDOWN;

/// Seconds between two datagrams of inputs, unless frames are slower. It lets every frame at 60 Hz send one.
pub const SENDING_GAP: f64 = 0.014;
const LOSSES_ALLOWED_FOR: f64 = 2.0;
/// Seconds. Slower frames make a loss cost more, but a longer lead would make every other marble worse.
const LONGEST_WAIT_FOR_A_REPEAT: f64 = 0.025;
const LONGEST_FRAME: f64 = 0.25;
/// Seconds over which the length of a frame is averaged.
const FRAME_MEMORY: f64 = 0.5;
/// Two seconds of snapshots, of which the slowest tenth are ignored.
const SAMPLES: usize = 60;
/// The shares by which the clock may run fast or slow while it is being set.
const FASTER: f64 = 0.08;
const SLOWER: f64 = 0.02;
/// Seconds of error beyond which it jumps instead.
const JUMP: f64 = 0.3;

pub struct RaceClock {
    beginning: Moment,
    /// Since `beginning`.
    own: Moment,
    /// Seconds to add to `own`.
    offset: f64,
    frame: f64,
    arrivals: VecDeque<i64>,
}

impl RaceClock {
    pub fn new(now: Moment) -> Self {
        Self { beginning: now, own: Moment::ZERO, offset: 0.0, frame: SENDING_GAP, arrivals: VecDeque::new() }
    }

    /// Seconds since the start, which are negative during the countdown.
    pub fn seconds(&self) -> f64 {
        self.own.as_secs_f64() + self.offset - COUNTDOWN.as_secs_f64()
    }

    /// What a datagram that is sent at this moment is marked with.
    pub fn stamp(&self, now: Moment) -> u32 {
        now.saturating_sub(self.beginning).as_millis() as u32
    }

    pub fn receive(&mut self, arrival: i64) {
        self.arrivals.truncate(SAMPLES - 1);
        self.arrivals.push_front(arrival);
    }

    /// Once a frame.
    pub fn advance(&mut self, now: Moment) {
        let own = now.saturating_sub(self.beginning);
        let passed = own.saturating_sub(self.own).as_secs_f64();
        self.own = own;
        let frame = passed.min(LONGEST_FRAME);
        self.frame += (frame - self.frame) * frame / FRAME_MEMORY;
        if let Some(error) = self.wanted_offset().map(|wanted| wanted - self.offset) {
            let may_jump = error.abs() > JUMP || self.seconds() < -1.0;
            self.offset += if may_jump { error } else { error.clamp(-SLOWER * passed, FASTER * passed) };
        }
    }

    fn wanted_offset(&self) -> Option<f64> {
        let mut arrivals = Vec::from(self.arrivals.clone());
        arrivals.sort_unstable();
        let slow = *arrivals.get(arrivals.len() * 9 / 10)? as f64 / 1000.0;
        // A command waits for the end of its frame, and then for each repeat.
        let gap = (SENDING_GAP / self.frame).ceil() * self.frame;
        Some(slow + gap + LOSSES_ALLOWED_FOR * gap.min(LONGEST_WAIT_FOR_A_REPEAT))
    }
}
