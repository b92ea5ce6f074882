//! Plays every program and drum of the built-in font, and measures what comes out.
//! Also what becomes of a user's font, good or bad.

use super::sf2::{Generator, SoundSample, Writer, Zone};
use super::*;
use crate::audio::measure::*;
use crate::audio::midi::{Repeat, Song, SongPlayer};
use crate::audio::signal::key_to_hertz;

/// Counted from 0: all that comes before the woodblock, less the drum-like and the wobbling.
fn pitched_programs() -> impl Iterator<Item = u8> {
    (0..115).filter(|program| ![47, 101, 103].contains(program))
}

/// A note held for 1.5 s and left to ring for 0.2 s.
fn note(program: u8, key: u8, velocity: u8) -> Vec<f32> {
    start_of_note(program, key, velocity, 1.72)
}

fn start_of_note(program: u8, key: u8, velocity: u8, seconds: f32) -> Vec<f32> {
    let file = simple_file(&[(0, &[0xC0, program]), (0, &[0x90, key, velocity]), (150, &[0x80, key, 0])], 50);
    let mut player = player(&file, Repeat::Once);
    record(seconds, || player.next().unwrap())
}

fn loudest_decibels(sound: &[f32]) -> f32 {
    (0..15)
        .map(|step| decibels(during(sound, 0.1 * step as f32..0.1 * step as f32 + 0.3)))
        .fold(f32::MIN, f32::max)
}

#[test]
fn every_program_is_about_as_loud_as_the_piano_across_the_keyboard() {
    let piano = loudest_decibels(&note(0, 60, 100));
    for program in 0..128 {
        for key in [40, 60, 79] {
            let difference = loudest_decibels(&note(program, key, 100)) - piano;
            assert!((-8.0..4.0).contains(&difference), "program {program}, key {key}: {difference} dB");
        }
    }
}

#[test]
fn a_font_of_only_a_songs_programs_plays_it_as_the_whole_one_does() {
    // The channel's first program, one in a bank that the font lacks, the last of all, and a drum.
    let events: [(u16, &[u8]); 7] = [
        (0, &[0x90, 60, 100]),
        (0, &[0xB1, 0, 8]),
        (0, &[0xC1, 41]),
        (0, &[0x91, 64, 100]),
        (0, &[0xC2, 127]),
        (0, &[0x92, 67, 100]),
        (0, &[0x99, 38, 100]),
    ];
    let song = || Song::parse(&simple_file(&events, 50)).unwrap();
    assert_eq!(song().programs(), 1 | 1 << 41 | 1 << 127);
    let [whole, part] = [SoundFont::built_in(), SoundFont::built_in_for(song().programs())]
        .map(|font| mono(SongPlayer::new(song(), &font, Repeat::Once)));
    assert!(whole == part && peak(&whole) > 0.05);
}

#[test]
fn every_pitched_program_is_in_tune() {
    for program in pitched_programs() {
        for key in [50, 67, 96] {
            // Before any vibrato; a doubled voice has two peaks, a few cents to either side.
            let cents = cents_from(&start_of_note(program, key, 100, 0.2), key_to_hertz(key));
            assert!(cents.abs() <= 16.0, "program {program}, key {key}: {cents} cents");
        }
    }
}

#[test]
fn a_plain_voice_is_in_tune_to_two_cents_in_every_octave() {
    for key in (24..=120).step_by(7) {
        let cents = cents_from(during(&note(16, key, 100), 0.1..1.4), key_to_hertz(key));
        assert!(cents.abs() <= 2.0, "key {key}: {cents} cents");
    }
}

#[test]
fn high_notes_do_not_alias() {
    // Bright and steady programs, on the highest key of a sample. Aliases would fall between the harmonics.
    for (program, key) in [(109, 83), (109, 95), (109, 107), (87, 107), (71, 119)] {
        let sound = note(program, key, 127);
        let sound = during(&sound, 1.0..1.05);
        let hertz = key_to_hertz(key);
        let between = (5..800)
            .map(|step| 25.0 * step as f32)
            .filter(|probe| (probe - (probe / hertz).round() * hertz).abs() > 250.0);
        let worst = between.map(|probe| amplitude_at(sound, probe)).fold(0.0, f32::max);
        assert!(worst < 0.003 * rms(sound), "program {program}, key {key}: {}", worst / rms(sound));
    }
}

#[test]
fn the_sixteen_families_differ_in_spectrum_or_envelope() {
    let portrait = |family: u8| -> Vec<f32> {
        let sound = note(8 * family, 60, 100);
        let loudest = loudest_decibels(&sound);
        let harmonics =
            (1..=10).map(|number| amplitude_at(during(&sound, 0.1..0.2), number as f32 * key_to_hertz(60)));
        let envelope = [0.0, 0.1, 0.5, 1.2, 1.6].map(|start| rms(during(&sound, start..start + 0.04)));
        harmonics.chain(envelope).map(|level| (20.0 * level.log10() - loudest).max(-40.0)).collect()
    };
    let portraits: Vec<Vec<f32>> = (0..16).map(portrait).collect();
    for (first, one) in portraits.iter().enumerate() {
        for (second, other) in portraits.iter().enumerate().take(first) {
            let widest = one.iter().zip(other).map(|(one, other)| (one - other).abs()).fold(0.0, f32::max);
            assert!(widest > 6.0, "families {first} and {second} are within {widest} dB everywhere");
        }
    }
}

#[test]
fn a_soft_note_is_quieter_and_darker() {
    let soft = note(0, 60, 40);
    let hard = note(0, 60, 120);
    assert!(loudest_decibels(&soft) < loudest_decibels(&hard) - 15.0);
    assert!(brightness_hertz(during(&soft, 0.0..0.1)) < 0.95 * brightness_hertz(during(&hard, 0.0..0.1)));
}

fn drum(events: &[(u16, &[u8])]) -> Vec<f32> {
    mono(player(&simple_file(&[&[(0, &[0xB9, 91, 0][..])], events].concat(), 100), Repeat::Once))
}

#[test]
fn every_drum_has_a_sound_of_its_own() {
    let sounds: Vec<Vec<f32>> =
        drums::KEYS.map(|key| drum(&[(0, &[0x99, key, 100]), (1, &[0x89, key, 0])])).collect();
    for (index, (key, sound)) in drums::KEYS.zip(&sounds).enumerate() {
        assert!((0.025..0.6).contains(&peak(sound)), "key {key} peaks at {}", peak(sound));
        assert!(!sounds[..index].contains(sound), "key {key}");
    }
    let brightness = |key: usize| brightness_hertz(&sounds[key - usize::from(*drums::KEYS.start())]);
    let kick = brightness(36);
    let snare = brightness(38);
    let hi_hat = brightness(42);
    assert!(kick < 800.0 && snare > 2.0 * kick && hi_hat > 6000.0, "{kick} {snare} {hi_hat}");
}

#[test]
fn a_closed_hi_hat_stops_an_open_one() {
    let open: (u16, &[u8]) = (0, &[0x99, 46, 100]);
    let ringing = drum(&[open]);
    let stopped = drum(&[open, (2, &[0x99, 42, 100])]);
    assert!(rms(during(&stopped, 0.15..0.25)) < 0.2 * rms(during(&ringing, 0.15..0.25)));
}

/// A font whose only sound is a sine of 1 kHz on key 60, with a loop of `loop_length` samples.
fn sine_font(loop_length: usize) -> Vec<u8> {
    let mut writer = Writer::default();
    let data = (0..480).map(|index| (std::f32::consts::TAU * index as f32 / 48.0).sin()).collect();
    let sample =
        writer.add_sample(&SoundSample { data, rate: 48_000, root_key: 60, loop_start: 480 - loop_length });
    let zone = Zone::keys(0..=127).set(Generator::Looping, 1.0).playing(sample);
    writer.add_preset(0, 0, &[zone], &[Zone::velocities(0..=127)]);
    writer.finish()
}

pub(super) fn choose(bytes: &[u8]) -> (SoundFont, Option<String>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut notice = None;
    (SoundFont::chosen(Some(file.path()), |line| notice = Some(line)), notice)
}

#[test]
fn a_users_font_is_played() {
    let (font, notice) = choose(&sine_font(48));
    let sound = mono(SongPlayer::new(Song::parse(&tone_file(60)).unwrap(), &font, Repeat::Once));
    assert_eq!(notice, None);
    assert!(amplitude_at(during(&sound, 0.1..0.9), 1000.0) > 0.05);
}

#[test]
fn a_bad_font_is_explained_and_replaced() {
    let good = sine_font(48);
    let changed = |id: &[u8], offset: usize, bytes: &[u8]| {
        let mut font = good.clone();
        let start = font.windows(4).position(|window| window == id).unwrap() + 8 + offset;
        font[start..start + bytes.len()].copy_from_slice(bytes);
        font
    };
    for (bytes, cause) in [
        (tone_file(60), "not a SoundFont"),
        (good[..300].to_vec(), "cut short"),
        (changed(b"smpl", 0, b"OggS"), ".sf3"),
        (changed(b"shdr", 44, &[0x11, 0]), ".sf3"),
        (changed(b"shdr", 44, &[1, 0x80]), "none of its instruments has a sample"),
        // A zone that claims more generators than there are.
        (changed(b"ibag", 4, &[0xFF, 0x7F]), "damaged"),
    ] {
        let (font, notice) = choose(&bytes);
        assert!(font.path.is_none() && notice.as_ref().unwrap().contains(cause), "{notice:?}");
    }
}

#[test]
fn a_font_that_fails_in_play_gives_way_to_the_built_in_one() {
    // A high note steps over a loop this short, and rustysynth reads past its samples.
    let (font, _) = choose(&sine_font(2));
    let file = simple_file(&[(0, &[0xC0, 16]), (0, &[0x90, 100, 100]), (50, &[0x90, 69, 100])], 50);
    let mut player = SongPlayer::new(Song::parse(&file).unwrap(), &font, Repeat::Once);
    let sound = mono(&mut player);
    assert!(player.take_font_notice().unwrap().contains("damaged"));
    assert!(amplitude_at(during(&sound, 0.6..1.0), 440.0) > 0.03);
}
