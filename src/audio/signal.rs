//! The sample format, and the small signal processors that the font, the effects and the mixer share.
//! None of them allocates, so all may run in the device's callback.

use std::f32::consts::PI;

use rand::Rng;
use rand_pcg::Pcg32;

/// Frames a second, for everything the game plays or renders.
pub const SAMPLE_RATE: u32 = 48_000;
/// Sound is made this many frames (1.3 ms) at a time; notes and cues start between blocks.
pub const BLOCK_FRAMES: usize = 64;
pub const BLOCK_SECONDS: f32 = BLOCK_FRAMES as f32 / SAMPLE_RATE as f32;

/// A left and a right sample.
pub type StereoFrame = [f32; 2];
pub type Block = [StereoFrame; BLOCK_FRAMES];
pub const SILENCE: Block = [[0.0; 2]; BLOCK_FRAMES];

pub fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

pub fn key_to_hertz(key: u8) -> f32 {
    440.0 * ((f32::from(key) - 69.0) / 12.0).exp2()
}

pub fn add(mix: &mut Block, block: &Block) {
    for (mixed, sample) in mix.as_flattened_mut().iter_mut().zip(block.as_flattened()) {
        *mixed += sample;
    }
}

/// Scales a block by a gain that moves evenly between two values, since a step would click.
pub fn ramp(block: &mut Block, from: f32, to: f32) {
    let step = (to - from) / BLOCK_FRAMES as f32;
    for (index, frame) in block.iter_mut().enumerate() {
        let gain = from + step * (index + 1) as f32;
        *frame = frame.map(|sample| sample * gain);
    }
}

/// White noise in −1..1, the same on every run.
#[derive(Clone)]
pub struct Noise(Pcg32);

impl Noise {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    pub fn sample(&mut self) -> f32 {
        self.0.next_u32() as i32 as f32 / i32::MAX as f32
    }
}

/// A two-pole state-variable filter (trapezoidal), which stays stable while it is retuned.
#[derive(Default)]
pub struct Filter {
    warped_frequency: f32,
    damping: f32,
    scale: f32,
    noise_gain: f32,
    band_state: f32,
    low_state: f32,
}

/// What a [`Filter`] makes of one sample. Each band passes its own frequencies at a gain of 1.
pub struct Bands {
    pub middle: f32,
    pub high: f32,
}

impl Filter {
    /// `frequency` is in cycles a sample; `sharpness` is the centre over the width (Q).
    pub fn tune(&mut self, frequency: f32, sharpness: f32) {
        self.warped_frequency = (PI * frequency.min(0.45)).tan();
        self.damping = 1.0 / sharpness;
        self.scale = 1.0 / (1.0 + self.warped_frequency * (self.warped_frequency + self.damping));
        // The middle band keeps this share of white noise's power, which is 1/3 for `Noise`.
        let share = self.warped_frequency * self.damping * self.scale;
        self.noise_gain = (3.0 / share).sqrt();
    }

    pub fn tune_to(&mut self, hertz: f32, sharpness: f32) {
        self.tune(hertz / SAMPLE_RATE as f32, sharpness);
    }

    pub fn split(&mut self, input: f32) -> Bands {
        let high =
            (input - (self.damping + self.warped_frequency) * self.band_state - self.low_state) * self.scale;
        let band = self.warped_frequency * high + self.band_state;
        self.band_state = 2.0 * band - self.band_state;
        self.low_state += 2.0 * self.warped_frequency * band;
        Bands { middle: self.damping * band, high }
    }

    /// Noise in the middle band, with a root mean square of 1 however the filter is tuned.
    pub fn band_of(&mut self, noise: &mut Noise) -> f32 {
        self.split(noise.sample()).middle * self.noise_gain
    }
}

/// A value that follows its target smoothly, a block at a time.
#[derive(Default)]
pub struct Smoothed {
    pub value: f32,
}

impl Smoothed {
    /// Moves on by one block; `seconds` is the time constant.
    pub fn toward(&mut self, target: f32, seconds: f32) -> f32 {
        self.value += (target - self.value) * (BLOCK_SECONDS / seconds).min(1.0);
        // Arriving exactly keeps silence silent, and clear of slow subnormal numbers.
        if (target - self.value).abs() < 1e-5 {
            self.value = target;
        }
        self.value
    }

    /// Moves on by one block, and scales `block` by the value.
    pub fn scale(&mut self, block: &mut Block, target: f32, seconds: f32) {
        let before = self.value;
        ramp(block, before, self.toward(target, seconds));
    }
}

/// Keeps sound under [`Limiter::CEILING`] by looking one block ahead, and leaves quieter sound untouched.
pub struct Limiter {
    waiting: Block,
    waiting_allows: f32,
    gain: f32,
}

impl Limiter {
    /// −1 dB, which leaves room for peaks between samples.
    pub const CEILING: f32 = 0.89;
    const RECOVERY_SECONDS: f32 = 0.2;

    pub fn new() -> Self {
        Self { waiting: SILENCE, waiting_allows: 1.0, gain: 1.0 }
    }

    /// Takes a block and returns the one before it.
    pub fn process(&mut self, block: Block) -> Block {
        let allows = Self::CEILING / peak(block.as_flattened()).max(Self::CEILING);
        let recovered = self.gain + (1.0 - self.gain) * (BLOCK_SECONDS / Self::RECOVERY_SECONDS);
        // Both ends of every ramp suit the block between them, so the whole ramp does.
        let gain = recovered.min(self.waiting_allows).min(allows);
        let mut limited = std::mem::replace(&mut self.waiting, block);
        ramp(&mut limited, self.gain, gain);
        self.gain = gain;
        self.waiting_allows = allows;
        limited
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::measure::rms;

    #[test]
    fn the_limiter_holds_any_burst_under_its_ceiling() {
        let mut limiter = Limiter::new();
        let mut noise = Noise::new(1);
        for _ in 0..2000 {
            let level = 40.0 * noise.sample().powi(9);
            let limited = limiter.process(SILENCE.map(|frame| frame.map(|_| level * noise.sample())));
            assert!(peak(limited.as_flattened()) <= Limiter::CEILING + 1e-4);
        }
    }

    #[test]
    fn the_limiter_only_delays_quiet_sound() {
        let mut limiter = Limiter::new();
        let mut noise = Noise::new(2);
        let quiet = SILENCE.map(|frame| frame.map(|_| 0.8 * noise.sample()));
        assert_eq!(limiter.process(quiet), SILENCE);
        assert_eq!(limiter.process(SILENCE), quiet);
    }

    #[test]
    fn a_band_of_noise_is_as_strong_at_any_tuning() {
        for (frequency, sharpness) in [(0.005, 1.0), (0.05, 8.0), (0.3, 0.7)] {
            let mut filter = Filter::default();
            let mut noise = Noise::new(3);
            filter.tune(frequency, sharpness);
            let samples: Vec<f32> = (0..200_000).map(|_| filter.band_of(&mut noise)).collect();
            assert!((rms(&samples) - 1.0).abs() < 0.05, "{frequency}: {}", rms(&samples));
        }
    }
}
