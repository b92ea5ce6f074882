//! Decides when to open and drop a stream, and what to tell the user.
//! It knows no device and no clock: it is given a way to open one, and is called at intervals.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use rodio::CpalErrorKind;

/// Frames for each callback: 21 ms at first, and doubled whenever the machine shows that it cannot keep up.
const SHORTEST_PERIOD: u32 = 1024;
const LONGEST_PERIOD: u32 = 4096;
const UNDERRUNS_TO_LENGTHEN: u32 = 3;
/// No working device underruns this often between two checks: it is failing, and calling each failure an underrun.
const UNDERRUN_STORM: u32 = 100;
pub const CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// A missing device is looked for after this many checks, and one that lasts as long is believed to be back.
const CHECKS_TO_RETRY: u32 = 40;
/// A stream that fails has usually lost its device to another, which is tried for at this many checks in a row.
const QUICK_TRIES: u32 = 6;

const NOT_FOUND: &str = "no sound device was found; playing without sound";
const STOPPED: &str = "the sound device stopped working; playing without sound until it is back";

/// What the device's error callback has seen. It may be called without end, so it only sets these.
#[derive(Default)]
pub struct Health {
    failed: AtomicBool,
    underruns: AtomicU32,
}

impl Health {
    pub fn record(&self, error: CpalErrorKind) {
        match error {
            CpalErrorKind::Xrun => _ = self.underruns.fetch_add(1, Relaxed),
            // The stream plays on after these.
            CpalErrorKind::DeviceChanged | CpalErrorKind::RealtimeDenied => {}
            _ => self.failed.store(true, Relaxed),
        }
    }
}

enum StreamState<Stream> {
    Playing {
        _stream: Stream,
    },
    /// Tried again at each check, without telling the user.
    Interrupted,
    /// Looked for now and then.
    Missing,
}

pub struct Supervisor<Stream, Open> {
    open: Open,
    state: StreamState<Stream>,
    health: Arc<Health>,
    period: u32,
    /// At this period.
    underruns: u32,
    /// Since the stream was last opened, lost or looked for.
    checks: u32,
    /// Only a stream that lasts renews these.
    quick_tries_left: u32,
    said_silent: bool,
}

impl<Stream, Open: FnMut(u32, Arc<Health>) -> Option<Stream>> Supervisor<Stream, Open> {
    pub fn new(open: Open) -> Self {
        Self {
            open,
            state: StreamState::Missing,
            health: Arc::default(),
            period: SHORTEST_PERIOD,
            underruns: 0,
            checks: CHECKS_TO_RETRY,
            quick_tries_left: QUICK_TRIES,
            said_silent: false,
        }
    }

    /// Returns a notice when sound is lost and when it is back, however often it is tried.
    pub fn check(&mut self) -> Option<&'static str> {
        self.checks = self.checks.saturating_add(1);
        match self.state {
            StreamState::Playing { .. } => self.check_stream(),
            StreamState::Interrupted => self.recover(),
            StreamState::Missing if self.checks < CHECKS_TO_RETRY => None,
            StreamState::Missing => {
                self.reopen();
                match self.state {
                    StreamState::Playing { .. } => None,
                    StreamState::Interrupted | StreamState::Missing => self.give_up(NOT_FOUND),
                }
            }
        }
    }

    fn check_stream(&mut self) -> Option<&'static str> {
        let new_underruns = self.health.underruns.swap(0, Relaxed);
        if self.health.failed.load(Relaxed) || new_underruns >= UNDERRUN_STORM {
            return self.recover();
        }
        self.underruns = self.underruns.saturating_add(new_underruns);
        if self.underruns >= UNDERRUNS_TO_LENGTHEN && self.period < LONGEST_PERIOD {
            self.period *= 2;
            self.underruns = 0;
            self.reopen();
        }
        if self.checks < CHECKS_TO_RETRY {
            return None;
        }
        self.quick_tries_left = QUICK_TRIES;
        std::mem::take(&mut self.said_silent).then_some("sound is back")
    }

    fn recover(&mut self) -> Option<&'static str> {
        if self.quick_tries_left == 0 {
            return self.give_up(STOPPED);
        }
        self.quick_tries_left -= 1;
        self.reopen();
        None
    }

    fn reopen(&mut self) {
        // Some devices take only one stream, so the old one goes first.
        self.state = StreamState::Interrupted;
        self.health = Arc::default();
        self.checks = 0;
        if let Some(stream) = (self.open)(self.period, Arc::clone(&self.health)) {
            self.state = StreamState::Playing { _stream: stream };
        }
    }

    fn give_up(&mut self, notice: &'static str) -> Option<&'static str> {
        self.state = StreamState::Missing;
        self.checks = 0;
        let is_news = !self.said_silent;
        self.said_silent = true;
        is_news.then_some(notice)
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::sync::Weak;

    use super::*;

    /// A stream is only the `Health` that it reports to.
    type FakeStream = Arc<Health>;

    /// A device that can be unplugged.
    #[derive(Default)]
    struct FakeDevice {
        plugged_in: Cell<bool>,
        periods_asked: RefCell<Vec<u32>>,
        stream: RefCell<Weak<Health>>,
    }

    impl FakeDevice {
        fn supervisor(&self) -> Supervisor<FakeStream, impl FnMut(u32, Arc<Health>) -> Option<FakeStream>> {
            Supervisor::new(|period, health| {
                self.periods_asked.borrow_mut().push(period);
                self.stream.replace(Arc::downgrade(&health));
                self.plugged_in.get().then_some(health)
            })
        }

        fn is_playing(&self) -> bool {
            self.stream.borrow().strong_count() > 1
        }

        fn report(&self, error: CpalErrorKind, times: u32) {
            let health = self.stream.borrow().upgrade().unwrap();
            (0..times).for_each(|_| health.record(error));
        }
    }

    fn notices(mut check: impl FnMut() -> Option<&'static str>, retries: u32) -> Vec<&'static str> {
        (0..retries * CHECKS_TO_RETRY).filter_map(|_| check()).collect()
    }

    #[test]
    fn a_missing_device_is_reported_once_and_found_later() {
        let device = FakeDevice::default();
        let mut supervisor = device.supervisor();
        assert_eq!(notices(|| supervisor.check(), 5), ["no sound device was found; playing without sound"]);
        assert_eq!(device.periods_asked.borrow().len(), 5);
        device.plugged_in.set(true);
        assert_eq!(notices(|| supervisor.check(), 5), ["sound is back"]);
        assert_eq!(device.periods_asked.borrow().len(), 6);
    }

    #[test]
    fn a_replaced_device_is_opened_at_once_and_without_a_word() {
        let device = FakeDevice { plugged_in: true.into(), ..Default::default() };
        let mut supervisor = device.supervisor();
        assert_eq!(supervisor.check(), None);
        // Windows gives the first when a headset is plugged in, and may give the second when it is pulled out.
        let errors = [CpalErrorKind::StreamInvalidated, CpalErrorKind::DeviceNotAvailable];
        for error in errors.repeat(QUICK_TRIES as usize) {
            let opened = device.periods_asked.borrow().len();
            device.report(error, 1);
            assert_eq!(supervisor.check(), None);
            assert!(device.is_playing() && device.periods_asked.borrow().len() == opened + 1);
            assert_eq!(notices(|| supervisor.check(), 1), [""; 0]);
        }
    }

    #[test]
    fn a_replacement_may_take_a_moment_but_one_that_never_comes_is_reported() {
        let device = FakeDevice { plugged_in: true.into(), ..Default::default() };
        let mut supervisor = device.supervisor();
        supervisor.check();
        device.plugged_in.set(false);
        device.report(CpalErrorKind::StreamInvalidated, 1);
        assert_eq!([supervisor.check(), supervisor.check()], [None, None]);
        device.plugged_in.set(true);
        assert!(supervisor.check().is_none() && device.is_playing());

        device.plugged_in.set(false);
        device.report(CpalErrorKind::DeviceNotAvailable, 1);
        assert_eq!(notices(|| supervisor.check(), 3), [STOPPED]);
        device.plugged_in.set(true);
        assert_eq!(notices(|| supervisor.check(), 3), ["sound is back"]);
    }

    #[test]
    fn a_device_that_keeps_failing_is_reported_once_and_then_seldom_tried() {
        for error in [CpalErrorKind::StreamInvalidated, CpalErrorKind::Xrun, CpalErrorKind::HostUnavailable] {
            let device = FakeDevice { plugged_in: true.into(), ..Default::default() };
            let mut supervisor = device.supervisor();
            let fail_and_check = || {
                if device.is_playing() {
                    device.report(error, 1000);
                }
                supervisor.check()
            };
            assert_eq!(notices(fail_and_check, 5), [STOPPED]);
            assert_eq!(device.periods_asked.borrow().len(), QUICK_TRIES as usize + 5);
        }
    }

    #[test]
    fn underruns_lengthen_the_period_up_to_a_limit() {
        let device = FakeDevice { plugged_in: true.into(), ..Default::default() };
        let mut supervisor = device.supervisor();
        for _ in 0..6 {
            assert_eq!(supervisor.check(), None);
            device.report(CpalErrorKind::Xrun, UNDERRUNS_TO_LENGTHEN);
        }
        assert_eq!(*device.periods_asked.borrow(), [1024, 2048, 4096]);
    }
}
