//! The short sounds that mark events: what each is made of, and a player for several at once.
//! They are rendered once, and then played faster, slower or softer as the event asks.

use serde::{Deserialize, Serialize};

use crate::audio::layer::{self, SoundLayer, band, hiss, metal, sine};
use crate::audio::signal::{Block, Noise, SAMPLE_RATE, key_to_hertz};

const VOICES: usize = 16;
/// Along the normal, in units a second: slower impacts are silent, and faster ones no louder.
const SOFTEST_IMPACT: f32 = 60.0;
const HARDEST_IMPACT: f32 = 1000.0;
/// Impacts closer together than this are one, unless the later is much harder.
const IMPACT_SPACING_SECONDS: f64 = 0.04;
const BOOST_SPACING_SECONDS: f64 = 0.2;
/// From here down, the countdown's tick becomes an alarm.
const URGENT_SECONDS: u32 = 3;
/// The notes that rings climb, in semitones from their clip's: two octaves of C major's pentatonic scale.
const RING_SCALE: [f32; 11] = [-12.0, -10.0, -8.0, -5.0, -3.0, 0.0, 2.0, 4.0, 7.0, 9.0, 12.0];
/// A few rings begin at this step of it, and more begin lower.
const FIRST_RING_STEP: usize = 3;
/// A spring of this height, in units, sounds as its clip does. A stronger one is deeper and longer.
const USUAL_SPRING: f32 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    /// `speed` is along the normal, in units a second: a small hop is 100 and a hard landing 900.
    Impact {
        speed: f32,
    },
    Growl,
    Paw,
    Whoosh,
    Fall,
    Return,
    Countdown {
        seconds_left: u32,
    },
    Finish,
    TimeUp,
    Record,
    Split {
        ahead: bool,
    },
    Boost,
    /// `height` is how far it throws the marble, in units.
    Spring {
        height: f32,
    },
    /// `number` counts from 1.
    Ring {
        number: usize,
        of: usize,
    },
    FinishOpened,
    FinishShut,
    Slide,
    Bray,
    Clink,
    Treasure,
    MenuMove,
    MenuSelect,
    MenuBack,
}

#[derive(Clone, Copy, PartialEq)]
enum Clip {
    Clack,
    Thud,
    Growl,
    Whoosh,
    Fall,
    Return,
    Tick,
    Alarm,
    Finish,
    TimeUp,
    Record,
    Ahead,
    Behind,
    Boost,
    Spring,
    Ring,
    FinishOpened,
    FinishShut,
    Slide,
    Bray,
    Clink,
    Treasure,
    MenuMove,
    MenuSelect,
    MenuBack,
}

impl Clip {
    /// In the order of declaration, which indexes the rendered clips.
    const ALL: [Self; 25] = {
        use Clip::*;
        [
            Clack,
            Thud,
            Growl,
            Whoosh,
            Fall,
            Return,
            Tick,
            Alarm,
            Finish,
            TimeUp,
            Record,
            Ahead,
            Behind,
            Boost,
            Spring,
            Ring,
            FinishOpened,
            FinishShut,
            Slide,
            Bray,
            Clink,
            Treasure,
            MenuMove,
            MenuSelect,
            MenuBack,
        ]
    };

    fn layers(self) -> Vec<SoundLayer> {
        match self {
            Self::Clack => vec![
                sine(1850.0, 0.25, 0.09),
                sine(3120.0, 0.13, 0.05),
                sine(520.0, 0.28, 0.11),
                band(2400.0, 0.8, 0.25, 0.025),
            ],
            Self::Thud => vec![sine(78.0, 0.42, 0.28).swept_from(190.0, 0.025), band(320.0, 0.8, 0.26, 0.14)],
            // Two voices a few hertz apart beat against each other, which makes the rasp.
            Self::Growl => (1..=6u8)
                .flat_map(|harmonic| [68.0, 79.0].map(|hertz| (hertz * f32::from(harmonic), harmonic)))
                .map(|(hertz, harmonic)| {
                    sine(hertz, 0.13 / f32::from(harmonic), 1.1).swept_from(1.4 * hertz, 0.25)
                })
                .chain([band(380.0, 2.0, 0.2, 0.9).swept_from(800.0, 0.2)])
                .map(|layer| layer.swelling(0.08))
                .collect(),
            Self::Whoosh => vec![band(700.0, 2.0, 0.3, 0.35).swept_from(3200.0, 0.1).swelling(0.07)],
            Self::Fall => vec![
                sine(130.0, 0.26, 2.0).swept_from(1400.0, 0.33).swelling(0.03),
                sine(260.0, 0.1, 1.6).swept_from(2800.0, 0.33).swelling(0.03),
                band(200.0, 1.5, 0.22, 1.2).swept_from(2600.0, 0.25).swelling(0.12),
            ],
            Self::Return => {
                let rise = sine(1050.0, 0.2, 0.16).swept_from(240.0, 0.09).swelling(0.12);
                [vec![rise], chimes(&[84, 91], 0.07, 0.18, 0.45, 0.14)].concat()
            }
            Self::Tick => [chimes(&[81], 0.0, 0.3, 0.2, 0.0), vec![band(3000.0, 2.0, 0.15, 0.02)]].concat(),
            Self::Alarm => chimes(&[88, 88], 0.12, 0.34, 0.3, 0.0),
            // The finish and the record are in C major, as the sting that plays under them is.
            Self::Finish => {
                let rush = band(5000.0, 1.2, 0.14, 0.6).swept_from(700.0, 0.12).swelling(0.06);
                [vec![rush], chimes(&[84, 91, 96], 0.05, 0.17, 0.9, 0.0)].concat()
            }
            Self::TimeUp => (1..=9u8)
                .flat_map(|harmonic| [110.0, 116.5].map(|hertz| (hertz * f32::from(harmonic), harmonic)))
                .map(|(hertz, harmonic)| sine(hertz, 0.15 / f32::from(harmonic), 1.3).swelling(0.008))
                .collect(),
            Self::Record => {
                let glitter = hiss(8000.0, 0.04, 1.0).swelling(0.4).after(0.3);
                [vec![glitter], chimes(&[84, 88, 91, 96, 91, 96, 100, 103], 0.085, 0.17, 0.9, 0.3)].concat()
            }
            Self::Ahead => chimes(&[86, 93], 0.08, 0.24, 0.4, 0.0),
            Self::Behind => chimes(&[74, 70], 0.1, 0.26, 0.35, 0.0),
            Self::Boost => vec![
                band(3600.0, 2.5, 0.26, 0.7).swept_from(350.0, 0.2).swelling(0.1),
                sine(660.0, 0.13, 0.7).swept_from(110.0, 0.16).swelling(0.07),
                sine(990.0, 0.08, 0.6).swept_from(165.0, 0.16).swelling(0.07),
                sine(70.0, 0.22, 0.2).swept_from(130.0, 0.03),
            ],
            // Two voices that slide up and end a few hertz apart, so that they wobble as a coil does.
            Self::Spring => vec![
                sine(95.0, 0.25, 0.14).swept_from(210.0, 0.02),
                sine(430.0, 0.2, 0.9).swept_from(140.0, 0.07).swelling(0.01),
                sine(447.0, 0.14, 0.9).swept_from(146.0, 0.07).swelling(0.01),
                sine(1190.0, 0.06, 0.45).swept_from(390.0, 0.07).swelling(0.01),
            ],
            Self::Ring => {
                let shimmer = sine(1.006 * key_to_hertz(84), 0.1, 1.1).swelling(0.002);
                [vec![shimmer, band(4200.0, 3.0, 0.07, 0.04)], chimes(&[84], 0.0, 0.26, 1.1, 0.0)].concat()
            }
            // After the last ring's note: a bolt is drawn, and a chord opens upward.
            Self::FinishOpened => {
                let bolt = sine(131.0, 0.22, 0.3).swept_from(220.0, 0.02).after(0.2);
                let rush = band(2800.0, 1.5, 0.07, 0.7).swept_from(500.0, 0.2).swelling(0.25).after(0.2);
                [vec![bolt, rush], chimes(&[67, 72, 76, 79], 0.07, 0.15, 1.1, 0.24)].concat()
            }
            // An iron gate that is struck, and two notes that say no.
            Self::FinishShut => {
                let gate = [(98.0, 0.22, 0.5), (271.0, 0.16, 0.7), (529.0, 0.1, 0.5), (875.0, 0.07, 0.35)];
                let clang = gate.map(|(hertz, level, ring)| sine(hertz, level, ring)).to_vec();
                [clang, vec![metal(1400.0, 0.08, 0.3)], chimes(&[63, 57], 0.19, 0.22, 0.6, 0.2)].concat()
            }
            Self::Slide => vec![
                band(420.0, 1.2, 0.3, 0.55).swept_from(240.0, 0.15).swelling(0.2),
                band(1500.0, 1.0, 0.06, 0.4).swelling(0.2),
                sine(150.0, 0.25, 0.14).swept_from(260.0, 0.02).after(0.45),
                band(900.0, 1.0, 0.18, 0.04).after(0.45),
            ],
            Self::Bray => bray(),
            Self::Clink => vec![sine(3520.0, 0.13, 0.3), sine(5370.0, 0.08, 0.2), sine(7900.0, 0.04, 0.1)],
            Self::Treasure => chimes(&[81, 86, 89, 93], 0.06, 0.2, 0.5, 0.0),
            Self::MenuMove => vec![sine(1320.0, 0.27, 0.08), band(3500.0, 2.0, 0.07, 0.015)],
            Self::MenuSelect => chimes(&[79, 86], 0.055, 0.2, 0.22, 0.0),
            Self::MenuBack => chimes(&[79, 72], 0.055, 0.2, 0.18, 0.0),
        }
    }
}

/// Hee-haw, twice: a squeak on the breath in and a honk on the breath out, each loudest near its vowel's formant.
/// The honk is two voices a little apart, whose beating makes it hoarse.
fn bray() -> Vec<SoundLayer> {
    let call = |from: f32, to: f32, formant: f32, swell: f32, ring: f32, delay: f32| {
        let partial = move |harmonic: f32| {
            let level = 0.075 / (1.0 + ((harmonic * to - formant) / (0.55 * formant)).powi(2));
            sine(harmonic * to, level, ring).swept_from(harmonic * from, 0.12)
        };
        let partials = (1..=8u8).map(f32::from).map(partial).chain([band(formant, 3.0, 0.06, ring)]);
        partials.map(move |layer| layer.swelling(swell).after(delay))
    };
    let hee_haw = |delay: f32| {
        let honk = move |hertz: f32| call(1.35 * hertz, hertz, 850.0, 0.14, 0.55, delay + 0.22);
        call(620.0, 930.0, 1900.0, 0.17, 0.16, delay).chain(honk(205.0)).chain(honk(219.0))
    };
    hee_haw(0.0).chain(hee_haw(0.56)).collect()
}

/// Glassy notes, one after another. Times are in seconds.
fn chimes(keys: &[u8], apart: f32, level: f32, ring: f32, delay: f32) -> Vec<SoundLayer> {
    let chime = |(index, &key): (usize, &u8)| {
        let hertz = key_to_hertz(key);
        [
            sine(hertz, level, ring),
            sine(2.0 * hertz, 0.3 * level, 0.6 * ring),
            sine(4.0 * hertz, 0.12 * level, 0.3 * ring),
        ]
        .map(|partial| partial.swelling(0.002).after(delay + index as f32 * apart))
    };
    keys.iter().enumerate().flat_map(chime).collect()
}

/// How much faster than its clip a ring is played. More rings than the scale has notes share out its range.
fn ring_pitch(number: usize, of: usize) -> f32 {
    let before = number.min(of).saturating_sub(1);
    let [lowest, .., highest] = RING_SCALE;
    let semitones = match RING_SCALE.len().checked_sub(of) {
        Some(spare) => RING_SCALE[spare.min(FIRST_RING_STEP) + before],
        None => lowest + (highest - lowest) * before as f32 / (of - 1) as f32,
    };
    (semitones / 12.0).exp2()
}

struct Voice {
    clip: Clip,
    /// In samples of the clip, and samples of the clip for each frame.
    position: f64,
    step: f64,
    gain: f32,
}

pub struct CuePlayer {
    clips: [Vec<f32>; Clip::ALL.len()],
    /// Never grows past its first capacity.
    voices: Vec<Voice>,
    variation: Noise,
}

impl CuePlayer {
    pub fn new() -> Self {
        Self {
            clips: Clip::ALL.map(|clip| layer::render(&clip.layers(), SAMPLE_RATE as f32)),
            voices: Vec::with_capacity(VOICES),
            variation: Noise::new(0),
        }
    }

    pub fn play(&mut self, cue: Cue) {
        let clip = match cue {
            Cue::Impact { speed } => {
                self.play_impact(speed);
                return;
            }
            Cue::Countdown { seconds_left: 0..=URGENT_SECONDS } => Clip::Alarm,
            Cue::Countdown { .. } => Clip::Tick,
            Cue::Paw => {
                self.start(Clip::Thud, 0.6, 0.8);
                return;
            }
            Cue::Spring { height } => {
                let pitch = (USUAL_SPRING / height.max(1.0)).powf(0.2);
                self.start(Clip::Spring, 1.0, pitch.clamp(0.7, 1.6));
                return;
            }
            Cue::Ring { number, of } => {
                self.start(Clip::Ring, 1.0, ring_pitch(number, of));
                return;
            }
            // A marble that hops along a boost enters it again and again.
            Cue::Boost if self.has_just_started(Clip::Boost, BOOST_SPACING_SECONDS) => return,
            Cue::Boost => Clip::Boost,
            Cue::FinishOpened => Clip::FinishOpened,
            Cue::FinishShut => Clip::FinishShut,
            Cue::Growl => Clip::Growl,
            Cue::Whoosh => Clip::Whoosh,
            Cue::Fall => Clip::Fall,
            Cue::Return => Clip::Return,
            Cue::Finish => Clip::Finish,
            Cue::TimeUp => Clip::TimeUp,
            Cue::Record => Clip::Record,
            Cue::Split { ahead: true } => Clip::Ahead,
            Cue::Split { ahead: false } => Clip::Behind,
            Cue::Slide => Clip::Slide,
            Cue::Bray => Clip::Bray,
            Cue::Clink => Clip::Clink,
            Cue::Treasure => Clip::Treasure,
            Cue::MenuMove => Clip::MenuMove,
            Cue::MenuSelect => Clip::MenuSelect,
            Cue::MenuBack => Clip::MenuBack,
        };
        self.start(clip, 1.0, 1.0);
    }

    fn play_impact(&mut self, speed: f32) {
        let force = ((speed - SOFTEST_IMPACT) / (HARDEST_IMPACT - SOFTEST_IMPACT)).clamp(0.0, 1.0);
        let gain = force.sqrt();
        let masks = |voice: &Voice| {
            voice.clip == Clip::Clack
                && voice.position < IMPACT_SPACING_SECONDS * f64::from(SAMPLE_RATE)
                && gain < 1.5 * voice.gain
        };
        if gain > 0.0 && !self.voices.iter().any(masks) {
            // No two bounces ring quite alike, and only a hard one shakes the ground.
            let pitch = 1.1 - 0.2 * force + 0.04 * self.variation.sample();
            self.start(Clip::Clack, gain, pitch);
            self.start(Clip::Thud, force, pitch);
        }
    }

    fn has_just_started(&self, clip: Clip, seconds: f64) -> bool {
        self.voices
            .iter()
            .any(|voice| voice.clip == clip && voice.position < seconds * f64::from(SAMPLE_RATE))
    }

    /// With every voice busy the new sound is dropped, since cutting an old one off would click.
    fn start(&mut self, clip: Clip, gain: f32, pitch: f32) {
        if self.voices.len() < VOICES {
            self.voices.push(Voice { clip, position: 0.0, step: f64::from(pitch), gain });
        }
    }

    pub fn stop(&mut self) {
        self.voices.clear();
    }

    pub fn add_to(&mut self, block: &mut Block) {
        self.voices.retain_mut(|voice| {
            let clip = &self.clips[voice.clip as usize];
            for frame in block.iter_mut() {
                let index = voice.position as usize;
                let Some(&[before, after]) = clip.get(index..index + 2) else { return false };
                let sample =
                    voice.gain * (before + (after - before) * (voice.position - index as f64) as f32);
                *frame = frame.map(|mixed| mixed + sample);
                voice.position += voice.step;
            }
            true
        });
    }
}
