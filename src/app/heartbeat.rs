//! Tells a process that was stopped from one that was busy. A thread beats while the game moves,
//! and only what stops the whole process, wherever in a frame that is, makes it miss its beats.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::Thread;
use std::time::{Duration, Instant, SystemTime};

const BEAT: Duration = Duration::from_millis(20);
/// A shorter silence is the scheduler's doing.
const SHORTEST_STOP: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Beats {
    /// `None` while the game rests. Only the calendar's clock goes on while the computer sleeps.
    last: Option<(Instant, SystemTime)>,
    stopped: Duration,
}

impl Beats {
    fn beat(&mut self, now: Instant, date: SystemTime) {
        if let Some((last, last_date)) = self.last.replace((now, date)) {
            let silence = (now - last).max(date.duration_since(last_date).unwrap_or_default());
            if silence > SHORTEST_STOP {
                self.stopped += silence - BEAT;
            }
        }
    }
}

/// It counts only the time in which this thread runs.
pub struct Stopwatch(Option<cpu_time::ThreadTime>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(cpu_time::ThreadTime::try_now().ok())
    }

    pub fn elapsed(&self) -> Duration {
        self.0.and_then(|started| started.try_elapsed().ok()).unwrap_or_default()
    }
}

pub struct Heartbeat {
    beats: Arc<Mutex<Beats>>,
    thread: Thread,
}

impl Heartbeat {
    pub fn start() -> std::io::Result<Self> {
        let beats = Arc::default();
        let shared = Arc::downgrade(&beats);
        let beat_on = move || {
            while let Some(is_resting) = shared.upgrade().map(|beats| beat_unless_resting(&beats)) {
                if is_resting { std::thread::park() } else { std::thread::sleep(BEAT) }
            }
        };
        let thread = std::thread::Builder::new().name("heartbeat".into()).spawn(beat_on)?;
        Ok(Self { beats, thread: thread.thread().clone() })
    }

    /// For how long the process was stopped since the last call, at the least. It ends a rest.
    pub fn take_stopped(&self) -> Duration {
        let mut beats = lock(&self.beats);
        // After a stop this thread may be the first to run.
        beats.beat(Instant::now(), SystemTime::now());
        self.thread.unpark();
        std::mem::take(&mut beats.stopped)
    }

    pub fn rest(&self) {
        *lock(&self.beats) = Beats::default();
    }
}

impl Drop for Heartbeat {
    fn drop(&mut self) {
        self.beats = Arc::default();
        self.thread.unpark();
    }
}

fn beat_unless_resting(beats: &Mutex<Beats>) -> bool {
    let mut beats = lock(beats);
    let is_resting = beats.last.is_none();
    if !is_resting {
        beats.beat(Instant::now(), SystemTime::now());
    }
    is_resting
}

fn lock(beats: &Mutex<Beats>) -> MutexGuard<'_, Beats> {
    beats.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In milliseconds: each silence by the steady clock, and by the calendar's.
    fn stopped(silences: &[(u64, u64)]) -> u128 {
        let mut now = Instant::now();
        let mut date = SystemTime::now();
        let mut beats = Beats::default();
        beats.beat(now, date);
        for &(steady, calendar) in silences {
            now += Duration::from_millis(steady);
            date += Duration::from_millis(calendar);
            beats.beat(now, date);
        }
        beats.stopped.as_millis()
    }

    #[test]
    fn stops_add_up_and_a_sleeping_computer_is_one_but_late_beats_are_not() {
        assert_eq!(stopped(&[(60, 60); 100]), 0);
        assert_eq!(stopped(&[(720, 720), (20, 20), (720, 720)]), 1400);
        assert_eq!(stopped(&[(20, 60_020)]), 60_000);
    }
}
