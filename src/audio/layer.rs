//! Short sounds described as layers that swell, sweep and die away.
//! Drums, the onsets of instruments and the game's cues are all written this way.

use std::f32::consts::TAU;

use super::signal::{Filter, Noise};

/// The natural logarithm of 1000: a layer ends 60 dB down.
const DECAY_NEPERS: f32 = 6.908;
/// Square waves at clashing pitches, in hertz, whose upper partials ring like a cymbal's.
const METAL_HERTZ: [f32; 6] = [211.0, 317.0, 379.0, 509.0, 563.0, 823.0];
/// A sweeping filter is retuned once in this many samples.
const RETUNE_SAMPLES: usize = 16;

#[derive(Clone, Copy)]
enum Wave {
    Sine,
    Band { sharpness: f32 },
    Hiss,
    Metal,
}

#[derive(Clone, Copy)]
pub struct SoundLayer {
    wave: Wave,
    hertz: f32,
    level: f32,
    decay_seconds: f32,
    attack_seconds: f32,
    delay_seconds: f32,
    first_hertz: f32,
    sweep_seconds: f32,
}

pub const fn sine(hertz: f32, level: f32, decay_seconds: f32) -> SoundLayer {
    SoundLayer {
        wave: Wave::Sine,
        hertz,
        level,
        decay_seconds,
        attack_seconds: 0.0005,
        delay_seconds: 0.0,
        first_hertz: hertz,
        sweep_seconds: 1.0,
    }
}

/// Noise around `hertz`; a `sharpness` of 1 is broad and 20 nearly a note.
pub const fn band(hertz: f32, sharpness: f32, level: f32, decay_seconds: f32) -> SoundLayer {
    SoundLayer { wave: Wave::Band { sharpness }, ..sine(hertz, level, decay_seconds) }
}

/// Noise above `hertz`.
pub const fn hiss(hertz: f32, level: f32, decay_seconds: f32) -> SoundLayer {
    SoundLayer { wave: Wave::Hiss, ..sine(hertz, level, decay_seconds) }
}

/// A cymbal's ring around `hertz`.
pub const fn metal(hertz: f32, level: f32, decay_seconds: f32) -> SoundLayer {
    SoundLayer { wave: Wave::Metal, ..sine(hertz, level, decay_seconds) }
}

impl SoundLayer {
    pub const fn after(self, delay_seconds: f32) -> Self {
        Self { delay_seconds, ..self }
    }

    pub const fn swelling(self, attack_seconds: f32) -> Self {
        Self { attack_seconds, ..self }
    }

    /// Starts at another pitch, and approaches its own with this time constant.
    pub const fn swept_from(self, first_hertz: f32, sweep_seconds: f32) -> Self {
        Self { first_hertz, sweep_seconds, ..self }
    }

    pub fn transposed(self, ratio: f32) -> Self {
        Self { hertz: self.hertz * ratio, first_hertz: self.first_hertz * ratio, ..self }
    }

    pub fn stretched(self, ratio: f32) -> Self {
        Self { decay_seconds: self.decay_seconds * ratio, ..self }
    }

    pub fn hertz(&self) -> f32 {
        self.hertz
    }

    pub fn end_seconds(&self) -> f32 {
        self.delay_seconds + self.attack_seconds + self.decay_seconds
    }

    pub fn add_to(&self, samples: &mut [f32], rate: f32, noise: &mut Noise) {
        let span = (self.delay_seconds * rate) as usize..(self.end_seconds() * rate) as usize;
        let attack_samples = self.attack_seconds * rate;
        let decay = (-DECAY_NEPERS / (self.decay_seconds * rate)).exp();
        let sweep = (-1.0 / (self.sweep_seconds * rate)).exp();
        let mut oscillator = Oscillator::default();
        let mut level = self.level;
        let mut hertz_to_go = self.first_hertz - self.hertz;
        for (index, sample) in samples.iter_mut().take(span.end).skip(span.start).enumerate() {
            let frequency = (self.hertz + hertz_to_go) / rate;
            if index == 0 || (index % RETUNE_SAMPLES == 0 && hertz_to_go != 0.0) {
                oscillator.tune(self.wave, frequency);
            }
            let swell = index as f32 / attack_samples;
            if swell >= 1.0 {
                level *= decay;
            }
            *sample += level * swell.min(1.0) * oscillator.sample(self.wave, rate, noise);
            hertz_to_go = if hertz_to_go.abs() > 0.01 { hertz_to_go * sweep } else { 0.0 };
        }
    }
}

/// The whole of a sound, in mono.
pub fn render(layers: &[SoundLayer], rate: f32) -> Vec<f32> {
    let seconds = layers.iter().map(SoundLayer::end_seconds).fold(0.0, f32::max);
    let mut samples = vec![0.0; (seconds * rate) as usize];
    let mut noise = Noise::new(samples.len() as u64);
    for layer in layers {
        layer.add_to(&mut samples, rate, &mut noise);
    }
    samples
}

/// Makes each wave about as strong as a sine of amplitude 1.
#[derive(Default)]
struct Oscillator {
    filter: Filter,
    /// A sine is a point going round a circle: its angle so far, and its turn each sample.
    angle: Rotation,
    turn: Rotation,
    metal_phases: [f32; METAL_HERTZ.len()],
}

struct Rotation {
    sine: f32,
    cosine: f32,
}

impl Default for Rotation {
    fn default() -> Self {
        Self { sine: 0.0, cosine: 1.0 }
    }
}

impl Oscillator {
    fn tune(&mut self, wave: Wave, frequency: f32) {
        match wave {
            Wave::Sine => {
                let (sine, cosine) = (TAU * frequency).sin_cos();
                self.turn = Rotation { sine, cosine };
            }
            Wave::Band { sharpness } => self.filter.tune(frequency, sharpness),
            Wave::Hiss => self.filter.tune(frequency, 0.8),
            Wave::Metal => self.filter.tune(frequency, 2.0),
        }
    }

    fn sample(&mut self, wave: Wave, rate: f32, noise: &mut Noise) -> f32 {
        match wave {
            Wave::Sine => {
                let Rotation { sine, cosine } = &self.angle;
                let turn = &self.turn;
                self.angle = Rotation {
                    sine: sine * turn.cosine + cosine * turn.sine,
                    cosine: cosine * turn.cosine - sine * turn.sine,
                };
                self.angle.sine
            }
            Wave::Band { .. } => 0.5 * self.filter.band_of(noise),
            Wave::Hiss => self.filter.split(noise.sample()).high,
            Wave::Metal => {
                let mut sum = 0.0;
                for (phase, hertz) in self.metal_phases.iter_mut().zip(METAL_HERTZ) {
                    *phase += hertz / rate - if *phase >= 1.0 { 1.0 } else { 0.0 };
                    sum += if *phase < 0.5 { 1.0 } else { -1.0 };
                }
                self.filter.split(sum).high * 0.7
            }
        }
    }
}
