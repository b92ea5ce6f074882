//! Instruments for the tests: small MIDI files to play, and measurements of rendered sound.
//! Times are in seconds throughout.

use std::f32::consts::TAU;
use std::ops::Range;

use super::effects::Cue;
use super::midi::{Repeat, Song, SongPlayer};
use super::signal::{BLOCK_SECONDS, Block, SAMPLE_RATE};
use super::soundfont::SoundFont;

pub const RATE: f32 = SAMPLE_RATE as f32;
/// With the default tempo, a tick of 10 ms.
pub const CENTISECONDS: u16 = 50;
pub const END: [u8; 3] = [0xFF, 0x2F, 0];
pub const EVERY_CUE: [Cue; 21] = [
    Cue::Impact { speed: 600.0 },
    Cue::Growl,
    Cue::Paw,
    Cue::Whoosh,
    Cue::Fall,
    Cue::Return,
    Cue::Countdown { seconds_left: 9 },
    Cue::Countdown { seconds_left: 2 },
    Cue::Finish,
    Cue::TimeUp,
    Cue::Record,
    Cue::Split { ahead: true },
    Cue::Split { ahead: false },
    Cue::Boost,
    Cue::Spring { height: 400.0 },
    Cue::Ring { number: 2, of: 4 },
    Cue::FinishOpened,
    Cue::FinishShut,
    Cue::MenuMove,
    Cue::MenuSelect,
    Cue::MenuBack,
];

/// A file whose `tracks` are given byte by byte.
pub fn midi_file(format: u16, division: u16, tracks: &[&[u8]]) -> Vec<u8> {
    let mut file = b"MThd\0\0\0\x06".to_vec();
    file.extend([format, tracks.len() as u16, division].into_iter().flat_map(u16::to_be_bytes));
    for track in tracks {
        file.extend([b"MTrk", &(track.len() as u32).to_be_bytes(), *track].concat());
    }
    file
}

/// A track without reverb on its first channel. Each event follows its delay in ticks; the end follows `rest`.
pub fn track(events: &[(u16, &[u8])], rest: u16) -> Vec<u8> {
    let events = [&[(0, &[0xB0, 91, 0][..])], events, &[(rest, &END)]].concat();
    events
        .iter()
        .flat_map(|&(delay, event)| [&[0x80 | (delay >> 7) as u8, delay as u8 & 0x7F], event].concat())
        .collect()
}

/// A file of one [`track`], with ticks of 10 ms.
pub fn simple_file(events: &[(u16, &[u8])], rest: u16) -> Vec<u8> {
    midi_file(0, CENTISECONDS, &[&track(events, rest)])
}

/// One second of the ocarina, which is nearly a sine.
pub fn tone_file(key: u8) -> Vec<u8> {
    simple_file(&[(0, &[0xC0, 79]), (0, &[0x90, key, 100]), (100, &[0x80, key, 0])], 0)
}

pub fn player(file: &[u8], repeat: Repeat) -> SongPlayer {
    SongPlayer::new(Song::parse(file).unwrap(), &SoundFont::built_in(), repeat)
}

pub fn mono(blocks: impl Iterator<Item = Block>) -> Vec<f32> {
    blocks.flatten().map(|[left, right]| (left + right) / 2.0).collect()
}

pub fn record(seconds: f32, next_block: impl FnMut() -> Block) -> Vec<f32> {
    mono(std::iter::repeat_with(next_block).take((seconds / BLOCK_SECONDS).round() as usize))
}

pub fn during(sound: &[f32], seconds: Range<f32>) -> &[f32] {
    &sound[(seconds.start * RATE) as usize..(seconds.end * RATE) as usize]
}

pub fn rms(sound: &[f32]) -> f32 {
    (sound.iter().map(|&sample| f64::from(sample).powi(2)).sum::<f64>() / sound.len() as f64).sqrt() as f32
}

pub fn decibels(sound: &[f32]) -> f32 {
    20.0 * rms(sound).log10()
}

/// The largest step from one sample to the next: a click is a step that the sound around it does not have.
pub fn largest_step(sound: &[f32]) -> f32 {
    sound.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max)
}

/// The frequency of a sine that would change as fast as `sound` does.
pub fn brightness_hertz(sound: &[f32]) -> f32 {
    let steps: Vec<f32> = sound.windows(2).map(|pair| pair[1] - pair[0]).collect();
    rms(&steps) / rms(sound) * RATE / TAU
}

/// The amplitude of `sound` at one frequency (Goertzel's method, under a smooth window).
pub fn amplitude_at(sound: &[f32], hertz: f32) -> f32 {
    let coefficient = 2.0 * f64::from(TAU * hertz / RATE).cos();
    let mut last = 0.0;
    let mut before = 0.0;
    for (index, &sample) in sound.iter().enumerate() {
        let along = index as f64 / sound.len() as f64;
        let window = 30.0 * (along * (1.0 - along)).powi(2);
        let next = window * f64::from(sample) + coefficient * last - before;
        before = last;
        last = next;
    }
    (2.0 * (last * last + before * before - coefficient * last * before).sqrt() / sound.len() as f64) as f32
}

/// How far the strongest frequency within a semitone of `hertz` lies from it.
pub fn cents_from(sound: &[f32], hertz: f32) -> f32 {
    let strength = |cents: f32| (amplitude_at(sound, hertz * (cents / 1200.0).exp2()), cents);
    (-50..=50).map(|step| strength(2.0 * step as f32)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

/// When sound begins after at least 50 ms of quiet.
pub fn onsets(sound: &[f32]) -> Vec<f32> {
    let loud = sound.iter().enumerate().filter(|(_, sample)| sample.abs() > 0.01);
    let mut previous = -1.0;
    let times = loud.map(|(index, _)| index as f32 / RATE);
    times.filter(|&time| time - std::mem::replace(&mut previous, time) > 0.05).collect()
}
