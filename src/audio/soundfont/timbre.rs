//! Turns the description of an instrument's tone into a looped sample for one octave of the keyboard.
//! The tone is a sum of harmonics, and has none that could alias at the octave's highest key.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use super::sf2::SoundSample;
use crate::audio::layer::SoundLayer;
use crate::audio::signal::{Filter, Noise, key_to_hertz};

pub const MIDDLE_C_HERTZ: f32 = 261.63;
/// Loudness is judged over this much of a note's start.
pub const LOUDNESS_SECONDS: f32 = 0.3;
/// No partial is higher; a bend of a fourth still keeps it under half the output's rate.
const TOP_HERTZ: f32 = 16_000.0;
/// Every tone is lifted by this share above this frequency, to make up for what filter and interpolation take.
const PRESENCE: f32 = 0.6;
const PRESENCE_HERTZ: f32 = 2000.0;
const MOST_HARMONICS: usize = 96;
/// The synthesizer interpolates linearly, which is clean only with many samples to a cycle.
const SAMPLES_PER_TOP_CYCLE: f32 = 6.0;
const SAMPLES_PER_FUNDAMENTAL: f32 = 48.0;
const NOISE_RATE: f32 = 24_000.0;
/// The synthesizer overruns a loop that is shorter than its step, so loops outlast the highest bent note's.
const SHORTEST_LOOP: usize = 2048;
/// Looped noise is not heard to repeat at this length.
const BREATH_LOOP_SECONDS: f32 = 0.6;
/// A struck tone mellows for this long at middle C, through this many spectra.
const MELLOWING_SECONDS: f32 = 0.9;
const SPECTRA: usize = 12;
const FADE_IN_SECONDS: f32 = 0.001;

/// The keys that share a sample, and the one that plays it at its own pitch.
pub struct Octave {
    pub keys: RangeInclusive<u8>,
    pub root_key: u8,
}

pub fn octaves() -> impl Iterator<Item = Octave> {
    (30..=114).step_by(12).map(|root_key| {
        let lowest = if root_key == 30 { 0 } else { root_key - 6 };
        let highest = if root_key == 114 { 127 } else { root_key + 5 };
        Octave { keys: lowest..=highest, root_key }
    })
}

/// Steady noise in a tone.
pub struct Breath {
    pub hertz: f32,
    pub sharpness: f32,
    pub level: f32,
}

pub struct Timbre {
    /// The amplitude of a harmonic, from its number (1 is the fundamental) and its frequency in hertz.
    pub harmonic: fn(f32, f32) -> f32,
    /// How much faster each higher harmonic fades, in nepers a second; 0 for a tone that is kept up.
    pub damping: f32,
    /// Partials that ring and die, with their pitches as multiples of the note's.
    pub overtones: &'static [SoundLayer],
    /// The hammer, pick or tongue, the same on every key.
    pub onset: &'static [SoundLayer],
    pub breath: Option<Breath>,
}

impl Timbre {
    pub fn sample(&self, octave: &Octave) -> SoundSample {
        let hertz = key_to_hertz(octave.root_key);
        let top_hertz = TOP_HERTZ * hertz / key_to_hertz(*octave.keys.end());
        let stretch = (MIDDLE_C_HERTZ / hertz).powf(0.4).min(1.3);
        let harmonics = self.harmonics(hertz, top_hertz);
        let overtones = self.overtones.iter().map(|layer| layer.transposed(hertz).stretched(stretch));
        let mut layers: Vec<SoundLayer> = overtones.filter(|layer| layer.hertz() < top_hertz).collect();

        let highest = layers.iter().map(SoundLayer::hertz).fold(harmonics.len() as f32 * hertz, f32::max);
        let noisy = self.breath.is_some() || !self.onset.is_empty();
        let least_rate = (SAMPLES_PER_TOP_CYCLE * highest).max(if noisy { NOISE_RATE } else { 0.0 });
        let period = (least_rate / hertz).max(SAMPLES_PER_FUNDAMENTAL).ceil() as usize;
        let rate = period as f32 * hertz;
        layers.extend(self.onset);

        let whole_periods = |seconds: f32| (seconds * hertz).ceil() as usize * period;
        let mellowing = if self.damping > 0.0 { MELLOWING_SECONDS * stretch } else { 0.0 };
        let loop_start = whole_periods(
            layers.iter().map(SoundLayer::end_seconds).fold(mellowing.max(FADE_IN_SECONDS), f32::max),
        );
        let loop_length = match self.breath {
            Some(_) => whole_periods(BREATH_LOOP_SECONDS),
            None => SHORTEST_LOOP.next_multiple_of(period),
        };

        let spectra = self.spectra(&harmonics, hertz, period, mellowing);
        let mut data = blend(&spectra, whole_periods(mellowing), loop_start + loop_length);
        let mut noise = Noise::new(u64::from(octave.root_key));
        for layer in layers {
            layer.add_to(&mut data, rate, &mut noise);
        }
        if let Some(breath) = &self.breath {
            breath.add_to(&mut data, loop_length, rate);
        }
        let fade_in = FADE_IN_SECONDS * rate;
        for (index, sample) in data.iter_mut().take(fade_in as usize).enumerate() {
            *sample *= index as f32 / fade_in;
        }
        SoundSample { data, rate: rate.round() as u32, root_key: octave.root_key, loop_start }
    }

    /// The amplitudes up to the last audible harmonic, tapered so that no octave ends in a wall.
    fn harmonics(&self, hertz: f32, top_hertz: f32) -> Vec<f32> {
        let count = ((top_hertz / hertz) as usize).clamp(1, MOST_HARMONICS);
        let mut amplitudes: Vec<f32> = (0..count)
            .map(|index| {
                let number = index as f32 + 1.0;
                let presence = 1.0 + PRESENCE / (1.0 + (PRESENCE_HERTZ / (number * hertz)).powi(2));
                (self.harmonic)(number, number * hertz)
                    * presence
                    * (1.0 - (index as f32 / count as f32).powi(3))
            })
            .collect();
        let audible = 0.002 * amplitudes.iter().copied().fold(0.0, f32::max);
        amplitudes.truncate(amplitudes.iter().rposition(|&amplitude| amplitude > audible).unwrap_or(0) + 1);
        amplitudes
    }

    /// One period of the wave at each stage of its mellowing, with the stages closest together at the start.
    fn spectra(&self, harmonics: &[f32], hertz: f32, period: usize, mellowing: f32) -> Vec<Vec<f32>> {
        let sine: Vec<f32> = (0..period).map(|index| (TAU * index as f32 / period as f32).sin()).collect();
        let damping = self.damping * (hertz / MIDDLE_C_HERTZ).powf(0.7);
        let stages = if mellowing > 0.0 { SPECTRA } else { 1 };
        (0..stages)
            .map(|stage| {
                let progress = (stage as f32 / (SPECTRA - 1) as f32).powi(2);
                // The fading slows to a stop, so that nothing changes abruptly where the loop begins.
                let age = mellowing * progress * (1.0 - progress / 2.0);
                let mut wave = vec![0.0; period];
                for (index, amplitude) in harmonics.iter().enumerate() {
                    let amplitude = amplitude * (-age * damping * (0.4 + (index as f32).powf(0.8))).exp();
                    // Phases that grow with the square of the number spread the peaks over the period.
                    let mut phase = index * index * period / (2 * harmonics.len().min(14)) % period;
                    for sample in &mut wave {
                        *sample += amplitude * sine[phase];
                        phase += index + 1;
                        if phase >= period {
                            phase -= period;
                        }
                    }
                }
                wave
            })
            .collect()
    }
}

/// Passes through `spectra` in `mellowing` samples, and then repeats the last up to `length`.
fn blend(spectra: &[Vec<f32>], mellowing: usize, length: usize) -> Vec<f32> {
    let last = spectra.len() - 1;
    let period = spectra[last].len();
    let stage_at = |index: usize| last as f32 * (index as f32 / mellowing as f32).sqrt();
    let mut data = Vec::with_capacity(length);
    for start in (0..mellowing).step_by(period) {
        let from = stage_at(start);
        let to = stage_at(start + period);
        data.extend((0..period).map(|phase| {
            let stage = from + (to - from) * phase as f32 / period as f32;
            let earlier = (stage as usize).min(last - 1);
            let before = spectra[earlier][phase];
            let after = spectra[earlier + 1][phase];
            before + (after - before) * (stage - earlier as f32)
        }));
    }
    while data.len() < length {
        data.extend_from_slice(&spectra[last]);
    }
    data
}

impl Breath {
    fn add_to(&self, data: &mut [f32], loop_length: usize, rate: f32) {
        let mut filter = Filter::default();
        filter.tune(self.hertz / rate, self.sharpness);
        // The same noise twice through the filter: the second pass ends as it began, so it loops.
        let mut pass = || {
            let mut noise = Noise::new(1);
            (0..loop_length).map(|_| self.level * filter.band_of(&mut noise)).collect::<Vec<f32>>()
        };
        pass();
        for (sample, breath) in data.iter_mut().zip(pass().iter().cycle()) {
            *sample += breath;
        }
    }
}

/// The root mean square of a sample's start, with the treble counted 4 dB up, as the ear and BS.1770 count it.
pub fn loudness(sample: &SoundSample) -> f32 {
    let count = (LOUDNESS_SECONDS * sample.rate as f32) as usize;
    let played = sample.data.iter().chain(sample.data[sample.loop_start..].iter().cycle());
    let mut filter = Filter::default();
    filter.tune(1500.0 / sample.rate as f32, 0.7);
    let energy: f32 =
        played.take(count).map(|&value| value * value + 1.5 * filter.split(value).high.powi(2)).sum();
    (energy / count as f32).sqrt()
}
