//! Says how much time a frame has to catch up, and whether the game was stalled for too long to do so.

use std::time::Duration;

use super::heartbeat::{Heartbeat, Stopwatch};
use crate::platform::clock::Instant;

/// A longer stall is not caught up, and pauses a race.
const LONGEST_STALL: Duration = Duration::from_secs(1);
/// What the screens take beyond this is not caught up. It is a level being loaded, or else
/// a simulation that is slower than life, whose frames would grow without end.
const LONGEST_THINKING: Duration = Duration::from_millis(250);
/// Only this much of a rest counts, so that nothing leaps when it ends.
const LONGEST_REST: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lapse {
    Passed(Duration),
    Stalled,
}

/// What has happened since the last frame began.
#[derive(Clone, Copy, Default)]
struct Interval {
    whole: Duration,
    /// The whole process did not run.
    stopped: Duration,
    /// The window system kept the thread, as Windows does while a title bar is held.
    kept_waiting: Duration,
    /// The processor's time in the screens.
    thinking: Duration,
    is_rest: bool,
}

impl Interval {
    fn lapse(self) -> Lapse {
        if self.is_rest {
            Lapse::Passed(self.whole.min(LONGEST_REST))
        } else if self.stopped.max(self.kept_waiting) > LONGEST_STALL {
            Lapse::Stalled
        } else {
            Lapse::Passed(self.whole.saturating_sub(self.thinking.saturating_sub(LONGEST_THINKING)))
        }
    }
}

pub struct Clock {
    heartbeat: Heartbeat,
    last_frame: Instant,
    waiting_since: Instant,
    interval: Interval,
}

impl Clock {
    pub fn start() -> std::io::Result<Self> {
        let now = Instant::now();
        let interval = Interval { is_rest: true, ..Interval::default() };
        Ok(Self { heartbeat: Heartbeat::start()?, last_frame: now, waiting_since: now, interval })
    }

    /// The thread goes back to the window system...
    pub fn begin_waiting(&mut self) {
        self.waiting_since = Instant::now();
    }

    /// ...and is the game's again.
    pub fn end_waiting(&mut self) {
        self.interval.kept_waiting += self.waiting_since.elapsed();
    }

    /// Also returns the whole time since the last frame began.
    pub fn begin_frame(&mut self) -> (Lapse, Duration) {
        // The time is read first, so that any stop within it has been noticed.
        let now = Instant::now();
        let whole = now - std::mem::replace(&mut self.last_frame, now);
        let stopped = self.heartbeat.take_stopped();
        (Interval { whole, stopped, ..std::mem::take(&mut self.interval) }.lapse(), whole)
    }

    pub fn think<T>(&mut self, thinking: impl FnOnce() -> T) -> T {
        let started = Stopwatch::start();
        let thought = thinking();
        self.interval.thinking += started.elapsed();
        thought
    }

    /// Nothing moves until the next frame, however late that is.
    pub fn rest(&mut self) {
        self.interval.is_rest = true;
        self.heartbeat.rest();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn millis(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn lasting(count: u64) -> Interval {
        Interval { whole: millis(count), ..Interval::default() }
    }

    #[test]
    fn a_stall_of_over_a_second_is_reported_and_a_shorter_one_is_caught_up() {
        for (stall, lapse) in [(990, Lapse::Passed(millis(1050))), (1010, Lapse::Stalled)] {
            assert_eq!(Interval { stopped: millis(stall), ..lasting(1050) }.lapse(), lapse);
            assert_eq!(Interval { kept_waiting: millis(stall), ..lasting(1050) }.lapse(), lapse);
        }
    }

    #[test]
    fn slow_drawing_is_caught_up_but_loading_and_resting_are_not_and_none_is_a_stall() {
        assert_eq!(lasting(3000).lapse(), Lapse::Passed(millis(3000)));
        assert_eq!(Interval { thinking: millis(2950), ..lasting(3000) }.lapse(), Lapse::Passed(millis(300)));
        let rest = Interval { is_rest: true, kept_waiting: millis(9000), ..lasting(9000) };
        assert_eq!(rest.lapse(), Lapse::Passed(LONGEST_REST));
    }

    #[test]
    fn a_frame_that_waits_long_for_the_driver_is_not_taken_for_a_stop() {
        let mut clock = Clock::start().unwrap();
        clock.begin_frame();
        std::thread::sleep(LONGEST_STALL + millis(200));
        let (lapse, whole) = clock.begin_frame();
        assert_eq!(lapse, Lapse::Passed(whole));
    }
}
