//! How far to turn a song up or down so that it is as loud as the soundtrack.
//! It renders short excerpts from all through the song, so an hour of music costs no more than a minute.

use std::sync::Arc;

use super::player::{Repeat, SongPlayer};
use super::song::Song;
use crate::audio::signal::{BLOCK_FRAMES, Block};
use crate::audio::soundfont::SoundFont;

/// The soundtrack's level, as a root mean square: −19 dB.
const TARGET: f32 = 0.112;
/// +18 dB. What is fainter still is meant to be faint.
const MOST_GAIN: f32 = 8.0;
/// Keeps the loudest song clear of the limiter while it is measured.
const MEASURING_GAIN: f32 = 0.1;

const EXCERPTS: u64 = 20;
/// Sound is measured in windows of 0.1 s.
const WINDOW_BLOCKS: usize = 75;
const EXCERPT_WINDOWS: usize = 7;
const EXCERPT_FRAMES: u64 = (EXCERPT_WINDOWS * WINDOW_BLOCKS * BLOCK_FRAMES) as u64;
/// After a skip all the held notes are struck at once, so these windows are left out.
const SETTLING_WINDOWS: usize = 2;
/// A window with less than this share of the mean power (−15 dB) is a rest, which makes a song no quieter.
const REST_SHARE: f32 = 0.03;

/// `keep_playing` is called after each window, for work that cannot wait until the end.
pub fn levelling_gain(song: &Arc<Song>, font: &SoundFont, mut keep_playing: impl FnMut()) -> f32 {
    let mut player = SongPlayer::new(Arc::clone(song), font, Repeat::Once);
    player.set_gain(MEASURING_GAIN);
    let mut powers = Vec::new();
    let mut reached = 0;
    for start in excerpt_starts(song) {
        let settling = if start > reached { SETTLING_WINDOWS } else { 0 };
        reached = reached.max(start);
        if reached > song.loop_frames {
            break;
        }
        player.skip_to(reached);
        for window in 0..EXCERPT_WINDOWS {
            let power = mean_power(player.by_ref().take(WINDOW_BLOCKS));
            if window >= settling {
                powers.push(power);
            }
            keep_playing();
        }
        reached += EXCERPT_FRAMES;
    }
    let rest = REST_SHARE * mean(&powers);
    powers.retain(|&power| power > rest);
    if powers.is_empty() {
        return 1.0;
    }
    let level = mean(&powers).sqrt() / MEASURING_GAIN;
    (TARGET / level).min(MOST_GAIN)
}

/// Evenly through the song, except that one which would hear no note begin moves on to just before the next.
fn excerpt_starts(song: &Song) -> impl Iterator<Item = u64> {
    (0..EXCERPTS).filter_map(|index| {
        let even = song.loop_frames * index / EXCERPTS;
        let later = &song.events[song.events.partition_point(|event| event.frame < even)..];
        let note = later.iter().find(|event| event.message.starts_a_note())?;
        Some(even.max(note.frame.saturating_sub(EXCERPT_FRAMES / 2)))
    })
}

/// Of one window, which the end of the song may cut short.
fn mean_power(blocks: impl Iterator<Item = Block>) -> f32 {
    let energy: f32 = blocks.flatten().flatten().map(|sample| sample * sample).sum();
    energy / (WINDOW_BLOCKS * BLOCK_FRAMES * 2) as f32
}

fn mean(powers: &[f32]) -> f32 {
    powers.iter().sum::<f32>() / powers.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::library::{CUP_SONGS, LEVEL_SONGS, TITLE};
    use crate::audio::measure::simple_file;

    /// Also counts the windows that were rendered.
    fn measure(file: &[u8]) -> (f32, usize) {
        let mut windows = 0;
        let gain =
            levelling_gain(&Arc::new(Song::parse(file).unwrap()), &SoundFont::built_in(), || windows += 1);
        (20.0 * gain.log10(), windows)
    }

    /// Organ notes of one second, each after a rest.
    fn notes(count: usize, rest: u16) -> Vec<u8> {
        let note: [(u16, &[u8]); 2] = [(rest, &[0x90, 60, 100]), (100, &[0x80, 60, 0])];
        simple_file(&[&[(0, &[0xC0, 16][..])][..], &note.repeat(count)].concat(), 0)
    }

    #[test]
    fn the_target_is_the_soundtracks_own_level() {
        for song in LEVEL_SONGS.iter().chain(CUP_SONGS).chain([&TITLE]) {
            let (decibels, _) = measure(song.bytes);
            assert!(decibels.abs() < 2.0, "{} would move by {decibels} dB", song.name);
        }
    }

    #[test]
    fn neither_length_nor_rests_change_the_gain_and_an_hour_is_no_more_work() {
        let (short, _) = measure(&notes(3, 0));
        for file in [notes(3500, 0), notes(3, 3000)] {
            let (decibels, windows) = measure(&file);
            assert!((decibels - short).abs() < 1.5, "{decibels} dB against {short}");
            assert!(windows <= EXCERPTS as usize * EXCERPT_WINDOWS);
        }
    }

    #[test]
    fn silence_is_left_alone() {
        let muted = simple_file(&[(0, &[0xB0, 7, 0]), (0, &[0x90, 60, 100])], 100);
        for file in [simple_file(&[], 100), muted] {
            assert_eq!(measure(&file).0, 0.0);
        }
    }
}
