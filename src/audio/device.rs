//! Keeps the mix playing on the default sound device, through its absence, its failure and its return.
//! Runs on a thread of its own, since opening or closing a device can take seconds.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rodio::cpal::BufferSize;
use rodio::{ChannelCount, CpalErrorKind, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate};

use super::mixer::Mixer;
use super::signal::{BLOCK_FRAMES, Block, SAMPLE_RATE, SILENCE};

const RATE: SampleRate = NonZero::new(SAMPLE_RATE).unwrap();
const STEREO: ChannelCount = NonZero::new(2).unwrap();
/// Frames for each callback: 21 ms at first, and doubled whenever the machine shows that it cannot keep up.
const SHORTEST_PERIOD: u32 = 1024;
const LONGEST_PERIOD: u32 = 4096;
const UNDERRUNS_TO_LENGTHEN: u32 = 3;
/// No working device underruns this often between two checks: it is failing, and calling each failure an underrun.
const UNDERRUN_STORM: u32 = 100;
const CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// A missing device is looked for after this many checks, and one that lasts as long is believed to be back.
const CHECKS_TO_RETRY: u32 = 40;

/// What the device's error callback has seen. It may be called without end, so it only sets these.
#[derive(Default)]
struct Health {
    failed: AtomicBool,
    underruns: AtomicU32,
}

impl Health {
    fn record(&self, error: CpalErrorKind) {
        match error {
            CpalErrorKind::Xrun => _ = self.underruns.fetch_add(1, Relaxed),
            // The stream plays on after these.
            CpalErrorKind::DeviceChanged | CpalErrorKind::RealtimeDenied => {}
            _ => self.failed.store(true, Relaxed),
        }
    }
}

/// Plays `mixer` until the sender of `running` is dropped.
pub fn play(mixer: Mixer, running: &Receiver<()>, notices: &Sender<String>) {
    let mixer = Arc::new(Mutex::new(mixer));
    let mut watch = Watch::new(|period, health| open(&mixer, period, health));
    loop {
        if let Some(notice) = watch.check() {
            notices.send(notice.to_owned()).ok();
        }
        if running.recv_timeout(CHECK_INTERVAL) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

/// Decides when to open and drop a stream, and what to tell the user.
struct Watch<Stream, Open> {
    open: Open,
    stream: Option<Stream>,
    health: Arc<Health>,
    period: u32,
    /// At this period.
    underruns: u32,
    /// Since the stream was last opened, lost or looked for.
    checks: u32,
    said_silent: bool,
}

impl<Stream, Open: FnMut(u32, Arc<Health>) -> Option<Stream>> Watch<Stream, Open> {
    fn new(open: Open) -> Self {
        let health = Arc::default();
        Self {
            open,
            stream: None,
            health,
            period: SHORTEST_PERIOD,
            underruns: 0,
            checks: CHECKS_TO_RETRY,
            said_silent: false,
        }
    }

    /// Called at intervals. Returns a notice when sound is lost and when it is back, however often it is tried.
    fn check(&mut self) -> Option<&'static str> {
        self.checks = self.checks.saturating_add(1);
        let waited = self.checks >= CHECKS_TO_RETRY;
        if self.stream.is_none() {
            return if waited { self.reopen() } else { None };
        }
        let new_underruns = self.health.underruns.swap(0, Relaxed);
        if self.health.failed.load(Relaxed) || new_underruns >= UNDERRUN_STORM {
            self.stream = None;
            self.checks = 0;
            return self
                .say_silent("the sound device stopped working; playing without sound until it is back");
        }
        self.underruns = self.underruns.saturating_add(new_underruns);
        if self.underruns >= UNDERRUNS_TO_LENGTHEN && self.period < LONGEST_PERIOD {
            self.period *= 2;
            self.underruns = 0;
            return self.reopen();
        }
        (waited && std::mem::take(&mut self.said_silent)).then_some("sound is back")
    }

    fn reopen(&mut self) -> Option<&'static str> {
        // Some devices take only one stream, so the old one goes first.
        self.stream = None;
        self.health = Arc::default();
        self.stream = (self.open)(self.period, Arc::clone(&self.health));
        self.checks = 0;
        if self.stream.is_some() {
            None
        } else {
            self.say_silent("no sound device was found; playing without sound")
        }
    }

    fn say_silent(&mut self, notice: &'static str) -> Option<&'static str> {
        (!std::mem::replace(&mut self.said_silent, true)).then_some(notice)
    }
}

fn open(mixer: &Arc<Mutex<Mixer>>, period: u32, health: Arc<Health>) -> Option<MixerDeviceSink> {
    silence_alsa();
    let mut sink =
        open_default(period, health).inspect_err(|error| log::debug!("sound device: {error:?}")).ok()?;
    log::info!("sound device: {:?}", sink.config());
    sink.log_on_drop(false);
    mixer.lock().ok()?.restart();
    sink.mixer().add(Output { mixer: Arc::clone(mixer), block: SILENCE, next_sample: 0 });
    Some(sink)
}

fn open_default(period: u32, health: Arc<Health>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let mut silenced = false;
    DeviceSinkBuilder::from_default_device()?
        .with_sample_rate(RATE)
        .with_channels(STEREO)
        .with_buffer_size(BufferSize::Fixed(period))
        .with_error_callback(move |error: rodio::CpalError| {
            if !std::mem::replace(&mut silenced, true) {
                silence_alsa();
            }
            health.record(error.kind());
        })
        // Failing that format, any that the device has: rodio converts.
        .open_sink_or_fallback()
}

/// ALSA prints its complaints to standard error, unless the calling thread collects them.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    alsa::Output::local_error_handler().ok();
}

/// The mix as rodio pulls it, a sample at a time.
struct Output {
    /// The lock only hands the mixer from one stream to the next; nobody else takes it while a stream plays.
    mixer: Arc<Mutex<Mixer>>,
    block: Block,
    next_sample: usize,
}

impl Iterator for Output {
    type Item = rodio::Sample;

    fn next(&mut self) -> Option<Self::Item> {
        if self.next_sample == 2 * BLOCK_FRAMES {
            self.block = self.mixer.try_lock().map_or(SILENCE, |mut mixer| mixer.render());
            self.next_sample = 0;
        }
        self.next_sample += 1;
        Some(self.block.as_flattened()[self.next_sample - 1])
    }
}

impl rodio::Source for Output {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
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
        fn watch(&self) -> Watch<FakeStream, impl FnMut(u32, Arc<Health>) -> Option<FakeStream>> {
            Watch::new(|period, health| {
                self.periods_asked.borrow_mut().push(period);
                self.stream.replace(Arc::downgrade(&health));
                self.plugged_in.get().then_some(health)
            })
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
        let mut watch = device.watch();
        assert_eq!(notices(|| watch.check(), 5), ["no sound device was found; playing without sound"]);
        assert_eq!(device.periods_asked.borrow().len(), 5);
        device.plugged_in.set(true);
        assert_eq!(notices(|| watch.check(), 5), ["sound is back"]);
        assert_eq!(device.periods_asked.borrow().len(), 6);
    }

    #[test]
    fn a_device_that_keeps_failing_is_dropped_each_time_and_reported_once() {
        let device = FakeDevice { plugged_in: true.into(), ..Default::default() };
        let mut watch = device.watch();
        assert_eq!(watch.check(), None);
        let mut said = Vec::new();
        for error in [CpalErrorKind::DeviceNotAvailable, CpalErrorKind::Xrun, CpalErrorKind::HostUnavailable]
        {
            device.report(error, 1000);
            said.extend(watch.check());
            assert!(watch.stream.is_none());
            said.extend(notices(|| watch.check(), 1));
            assert!(watch.stream.is_some());
        }
        assert_eq!(said, ["the sound device stopped working; playing without sound until it is back"]);
    }

    #[test]
    fn underruns_lengthen_the_period_up_to_a_limit() {
        let device = FakeDevice { plugged_in: true.into(), ..Default::default() };
        let mut watch = device.watch();
        for _ in 0..6 {
            assert_eq!(watch.check(), None);
            device.report(CpalErrorKind::Xrun, UNDERRUNS_TO_LENGTHEN);
        }
        assert_eq!(*device.periods_asked.borrow(), [1024, 2048, 4096]);
    }
}
