//! Decides when the next frame is due. It is told the time, and knows no window.

use std::time::Duration;

use crate::platform::clock::Instant;

/// For a monitor that does not say.
pub const USUAL_REFRESH: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How soon to try again when there was nothing to draw on.
const RETRY: Duration = Duration::from_millis(250);
/// Wayland sends a hidden window no redraws, and no word that it is hidden.
const OVERDUE: Duration = Duration::from_millis(250);
/// One miss is usual around a resize.
const FORGIVEN_MISSES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PacingStep {
    Sleep,
    SleepUntil(Instant),
    /// Ask the window for a redraw, and wait for it until then.
    Redraw(Instant),
    /// The redraw has not come, and the game must go on without it.
    RunUndrawn,
}

/// How a frame ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameEnd {
    Moving,
    /// Nothing moves until there is input, or until this much time has passed.
    Still(Duration),
    /// There was nothing to draw on.
    Missed,
    /// No frame is of use until there is a wake.
    Waiting,
}

pub struct FramePacer {
    pub refresh: Duration,
    pub vsync: bool,
    last_frame: Instant,
    next_frame: Option<Instant>,
    /// When the redraw that has not come yet was first asked for.
    asked: Option<Instant>,
    /// Frames in a row that had nothing to draw on.
    misses: u32,
}

impl FramePacer {
    pub fn new(now: Instant) -> Self {
        Self {
            refresh: USUAL_REFRESH,
            vsync: true,
            last_frame: now,
            next_frame: Some(now),
            asked: None,
            misses: 0,
        }
    }

    /// Something has happened that may change the picture.
    pub fn wake(&mut self) {
        let soonest = self.last_frame + self.gap();
        self.next_frame = Some(self.next_frame.map_or(soonest, |due| due.min(soonest)));
    }

    pub fn step(&mut self, now: Instant) -> PacingStep {
        match self.next_frame {
            None => PacingStep::Sleep,
            Some(due) if due > now => PacingStep::SleepUntil(due),
            Some(_) => {
                let deadline = *self.asked.get_or_insert(now) + OVERDUE;
                if now < deadline { PacingStep::Redraw(deadline) } else { PacingStep::RunUndrawn }
            }
        }
    }

    pub fn redraw_came(&mut self) {
        self.asked = None;
    }

    pub fn end_frame(&mut self, started: Instant, ending: FrameEnd) {
        self.last_frame = started;
        self.asked = None;
        self.misses = if ending == FrameEnd::Missed { self.misses.saturating_add(1) } else { 0 };
        self.next_frame = match ending {
            FrameEnd::Missed if self.is_unseen() => Some(started + RETRY),
            FrameEnd::Moving | FrameEnd::Missed => Some(started + self.gap()),
            FrameEnd::Still(delay) => started.checked_add(delay.max(self.gap())),
            FrameEnd::Waiting => None,
        };
    }

    /// So many frames have been missed that the player cannot be seeing the game.
    pub fn is_unseen(&self) -> bool {
        self.misses > FORGIVEN_MISSES
    }

    /// Some drivers do not wait for vsync when asked to, and would draw frames that nobody sees.
    /// The gap is a little short, so as to leave the pacing to those that do.
    fn gap(&self) -> Duration {
        if self.vsync { self.refresh.mul_f64(0.9) } else { Duration::ZERO }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);
    const MILLISECOND: Duration = Duration::from_millis(1);

    /// The frames of one second, each of which costs a millisecond once `acquire` has returned.
    fn frames(pacer: &mut FramePacer, start: Instant, acquire: impl Fn(Instant) -> Instant) -> u32 {
        let mut now = start;
        let mut count = 0;
        while now < start + SECOND {
            match pacer.step(now) {
                PacingStep::SleepUntil(due) => now = due,
                PacingStep::Redraw(_) => {
                    pacer.redraw_came();
                    now = acquire(now);
                    pacer.end_frame(now, FrameEnd::Moving);
                    now += MILLISECOND;
                    count += 1;
                }
                other => panic!("{other:?}"),
            }
        }
        count
    }

    #[test]
    fn no_refresh_is_missed_and_few_frames_are_wasted_at_any_rate() {
        for rate in [60, 144, 240] {
            let start = Instant::now();
            let refresh = SECOND / rate;
            let pacer = || FramePacer { refresh, ..FramePacer::new(start) };
            let next_refresh =
                |now: Instant| start + refresh * ((now - start).div_duration_f64(refresh) as u32 + 1);
            assert_eq!(frames(&mut pacer(), start, next_refresh), rate);
            let unpaced = frames(&mut pacer(), start, |now| now);
            assert!((rate..=rate * 9 / 8).contains(&unpaced), "{unpaced} frames at {rate} Hz");
            assert_eq!(frames(&mut FramePacer { vsync: false, ..pacer() }, start, |now| now), 1000);
        }
    }

    #[test]
    fn a_still_picture_sleeps_until_a_wake_or_its_own_time() {
        let start = Instant::now();
        let mut pacer = FramePacer::new(start);
        pacer.end_frame(start, FrameEnd::Still(SECOND));
        assert_eq!(pacer.step(start), PacingStep::SleepUntil(start + SECOND));
        pacer.end_frame(start, FrameEnd::Still(Duration::MAX));
        assert_eq!(pacer.step(start + SECOND), PacingStep::Sleep);
        pacer.wake();
        assert!(matches!(pacer.step(start + SECOND), PacingStep::Redraw(_)));
    }

    #[test]
    fn a_window_that_gets_no_redraws_runs_undrawn_twice_a_second_and_counts_as_unseen() {
        let start = Instant::now();
        let mut pacer = FramePacer::new(start);
        let mut now = start;
        let mut last_run = start;
        while now < start + 10 * SECOND {
            match pacer.step(now) {
                PacingStep::SleepUntil(due) | PacingStep::Redraw(due) => now = due,
                PacingStep::RunUndrawn => {
                    pacer.end_frame(now, FrameEnd::Missed);
                    last_run = now;
                }
                PacingStep::Sleep => panic!("it sleeps for good"),
            }
            assert!(now - last_run <= SECOND / 2);
            assert!(pacer.is_unseen() || now < start + 2 * SECOND);
        }
        pacer.end_frame(now, FrameEnd::Moving);
        assert!(!pacer.is_unseen());
    }
}
