//! Mixes music and effects for the device's callback, and the game's handle on that mix.
//! The two meet only in wait-free queues and atomics: the callback never blocks or allocates.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use rtrb::{Consumer, Producer, RingBuffer};

use super::effects::{Cue, CuePlayer, Rolling, RollingSound};
use super::music_queue::MusicReader;
use super::settings::AudioSettings;
use super::signal::{Block, Limiter, Smoothed, add};

/// At full volume the music sits this far down, which leaves the effects room above it.
const MUSIC_GAIN: f32 = 0.8;
/// −12 dB.
const DUCKED_GAIN: f32 = 0.25;
/// Time constants.
const MUSIC_SMOOTHING_SECONDS: f32 = 0.05;
const EFFECTS_SMOOTHING_SECONDS: f32 = 0.02;
/// Enough for thousands of frames a second between two callbacks.
const QUEUED_EFFECTS: usize = 1024;

enum Effect {
    Cue(Cue),
    Rolling(Rolling),
}

/// Unlike effects, these must not be lost while no device is reading.
#[derive(Default)]
struct Gains {
    music_gain_bits: AtomicU32,
    effects_gain_bits: AtomicU32,
    ducked: AtomicBool,
}

pub struct MixerControls {
    gains: Arc<Gains>,
    effects: Producer<Effect>,
}

/// The far end of [`MixerControls`], from which a [`Mixer`] is made.
pub struct ControlsReader {
    gains: Arc<Gains>,
    effects: Consumer<Effect>,
}

pub fn controls() -> (MixerControls, ControlsReader) {
    let gains = Arc::new(Gains::default());
    let (producer, consumer) = RingBuffer::new(QUEUED_EFFECTS);
    (
        MixerControls { gains: Arc::clone(&gains), effects: producer },
        ControlsReader { gains, effects: consumer },
    )
}

impl MixerControls {
    pub fn set_volumes(&self, settings: &AudioSettings) {
        // Squared, a slider's travel sounds even. A NaN fails the comparison, and is silence.
        let gain = |volume: f32| if volume > 0.0 && !settings.muted { volume.min(1.0).powi(2) } else { 0.0 };
        self.gains.music_gain_bits.store((MUSIC_GAIN * gain(settings.music_volume)).to_bits(), Relaxed);
        self.gains.effects_gain_bits.store(gain(settings.effects_volume).to_bits(), Relaxed);
    }

    pub fn set_ducked(&self, ducked: bool) {
        self.gains.ducked.store(ducked, Relaxed);
    }

    pub fn cue(&mut self, cue: Cue) {
        self.send(Effect::Cue(cue));
    }

    pub fn set_rolling(&mut self, rolling: Rolling) {
        self.send(Effect::Rolling(rolling));
    }

    /// The queue fills only while no device is playing, and then nobody misses the effect.
    fn send(&mut self, effect: Effect) {
        self.effects.push(effect).ok();
    }
}

pub struct Mixer {
    controls: ControlsReader,
    music: MusicReader,
    cues: CuePlayer,
    rolling: RollingSound,
    music_gain: Smoothed,
    effects_gain: Smoothed,
    limiter: Limiter,
}

impl Mixer {
    pub fn new(controls: ControlsReader, music: MusicReader) -> Self {
        Self {
            controls,
            music,
            cues: CuePlayer::new(),
            rolling: RollingSound::new(),
            music_gain: Smoothed::default(),
            effects_gain: Smoothed::default(),
            limiter: Limiter::new(),
        }
    }

    /// Readies the mix for a newly opened device: old effects are forgotten, and the rest fades in.
    pub fn restart(&mut self) {
        while self.controls.effects.pop().is_ok() {}
        self.cues.stop();
        self.rolling.set(Rolling::default());
        self.music_gain = Smoothed::default();
        self.effects_gain = Smoothed::default();
        self.limiter = Limiter::new();
    }

    pub fn render(&mut self) -> Block {
        let ControlsReader { gains, effects } = &mut self.controls;
        while let Ok(effect) = effects.pop() {
            match effect {
                Effect::Cue(cue) => self.cues.play(cue),
                Effect::Rolling(rolling) => self.rolling.set(rolling),
            }
        }
        let mut music_gain = f32::from_bits(gains.music_gain_bits.load(Relaxed));
        if gains.ducked.load(Relaxed) {
            music_gain *= DUCKED_GAIN;
            self.rolling.set(Rolling::default());
        }
        let mut music = self.music.read();
        self.music_gain.scale(&mut music, music_gain, MUSIC_SMOOTHING_SECONDS);

        let mut mix = self.rolling.render();
        self.cues.add_to(&mut mix);
        let effects_gain = f32::from_bits(gains.effects_gain_bits.load(Relaxed));
        self.effects_gain.scale(&mut mix, effects_gain, EFFECTS_SMOOTHING_SECONDS);
        add(&mut mix, &music);
        self.limiter.process(mix)
    }
}
