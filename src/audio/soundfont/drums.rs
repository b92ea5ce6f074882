//! The drum kit: General MIDI's keys 35 to 81, and the common extensions from 27 to 87.
//! Each drum is a few layers, at the level it should have in a mix.

use super::sf2::{Generator, SoundSample, Writer, Zone};
use crate::audio::layer::{self, SoundLayer, band, hiss, metal, sine};
use crate::audio::signal::{SAMPLE_RATE, peak};

pub const KEYS: std::ops::RangeInclusive<u8> = 27..=87;
pub const BANK: u16 = 128;
/// Scales the layers' levels to the melodic programs'.
const LEVEL: f32 = 0.56;

pub fn add_kit(writer: &mut Writer) {
    let zones: Vec<Zone> = KEYS.map(|key| zone(writer, key)).collect();
    writer.add_preset(BANK, 0, &zones, &[Zone::velocities(0..=127)]);
}

fn zone(writer: &mut Writer, key: u8) -> Zone {
    let mut data = layer::render(&layers(key), SAMPLE_RATE as f32);
    let gain = LEVEL.min(1.0 / peak(&data));
    for sample in data.iter_mut() {
        *sample *= gain;
    }
    let sample = writer.add_sample(&SoundSample { data, rate: SAMPLE_RATE, root_key: key, loop_start: 0 });
    let is_bass_drum = matches!(key, 35 | 36);
    Zone::keys(key..=key)
        .seconds(Generator::Delay, 0.0)
        .seconds(Generator::Attack, 0.0)
        // A drum rings on however short its note is.
        .seconds(Generator::Release, 100.0)
        .set(Generator::ReverbPermille, if is_bass_drum { -250.0 } else { 50.0 })
        .set(Generator::PanPermille, pan_permille(key))
        .set(Generator::ExclusiveClass, choke_group(key))
        .playing(sample)
}

/// Where the drum stands, as the audience hears it.
fn pan_permille(key: u8) -> f32 {
    match key {
        41 | 43 | 45 | 47 | 48 | 50 => (f32::from(key) - 45.5) * 55.0,
        42 | 44 | 46 | 49 | 55 | 60 | 61 | 65 | 66 | 73..=75 => 180.0,
        51..=54 | 57 | 59 | 62..=64 | 67..=70 | 80..=84 => -200.0,
        _ => 0.0,
    }
}

/// Ways to play one instrument cut each other off: a closed hi-hat stops an open one.
fn choke_group(key: u8) -> f32 {
    match key {
        42 | 44 | 46 => 1.0,
        71 | 72 => 2.0,
        73 | 74 => 3.0,
        78 | 79 => 4.0,
        80 | 81 => 5.0,
        86 | 87 => 6.0,
        _ => 0.0,
    }
}

fn layers(key: u8) -> Vec<SoundLayer> {
    match key {
        27 => vec![sine(180.0, 0.6, 0.09).swept_from(4000.0, 0.008)], // high Q
        28 => vec![band(1700.0, 1.0, 0.7, 0.08), sine(300.0, 0.3, 0.05)], // slap
        29 => vec![band(1500.0, 4.0, 0.4, 0.1).swept_from(400.0, 0.05).swelling(0.04)], // scratch, pushed
        30 => vec![band(400.0, 4.0, 0.4, 0.1).swept_from(1700.0, 0.05).swelling(0.04)], // scratch, pulled
        31 => wood(2100.0, 0.05),                                     // sticks
        32 => vec![band(3000.0, 2.0, 0.5, 0.02)],                     // square click
        33 => wood(1300.0, 0.04),                                     // metronome click
        34 => bell(2100.0, 0.5),                                      // metronome bell
        35 => bass_drum(47.0, 0.42),
        36 => bass_drum(54.0, 0.34),
        37 => vec![sine(480.0, 0.4, 0.06), sine(1650.0, 0.3, 0.05), band(2600.0, 1.2, 0.4, 0.04)], // side stick
        38 => snare(186.0, 0.26),
        39 => clap(),
        40 => snare(225.0, 0.2),
        41 => tom(78.0),
        42 => cymbal(7500.0, 0.26, 0.085), // closed hi-hat
        43 => tom(95.0),
        44 => vec![hiss(6000.0, 0.17, 0.08).swelling(0.006), metal(5500.0, 0.12, 0.07)], // pedal hi-hat
        45 => tom(116.0),
        46 => cymbal(7000.0, 0.22, 0.65), // open hi-hat
        47 => tom(140.0),
        48 => tom(168.0),
        49 => crash(4300.0, 2.6),
        50 => tom(200.0),
        51 => ride(5600.0),
        52 => vec![metal(2300.0, 0.24, 1.5), band(3400.0, 1.2, 0.3, 1.3).swelling(0.01)], // Chinese cymbal
        53 => [bell(1180.0, 1.2), vec![metal(5200.0, 0.1, 1.2)]].concat(),                // ride bell
        54 => jingles(7800.0, 0.2),                                                       // tambourine
        55 => crash(6000.0, 1.0),                                                         // splash
        56 => vec![sine(562.0, 0.3, 0.35), sine(845.0, 0.26, 0.28), sine(1690.0, 0.14, 0.12), STICK], // cowbell
        57 => crash(3700.0, 2.9),
        58 => rattle(2500.0, 26, 0.03, 0.88), // vibraslap
        59 => ride(4800.0),
        60 => hand_drum(420.0, 0.15), // bongos
        61 => hand_drum(315.0, 0.19),
        62 => hand_drum(340.0, 0.07), // congas
        63 => hand_drum(290.0, 0.3),
        64 => hand_drum(205.0, 0.36),
        65 => timbale(390.0),
        66 => timbale(280.0),
        67 => bell(940.0, 0.35), // agogos
        68 => bell(700.0, 0.4),
        69 => vec![band(8000.0, 1.5, 0.2, 0.1).swelling(0.02)], // cabasa
        70 => vec![hiss(6500.0, 0.22, 0.06).swelling(0.005)],   // maracas
        71 => whistle(2500.0, 0.16),
        72 => whistle(2200.0, 0.7),
        73 => rattle(3000.0, 6, 0.012, 1.0), // guiros
        74 => rattle(2600.0, 18, 0.019, 1.0),
        75 => wood(2450.0, 0.11), // claves
        76 => wood(1050.0, 0.1),  // wood blocks
        77 => wood(760.0, 0.12),
        78 => vec![sine(760.0, 0.35, 0.18).swept_from(480.0, 0.04).swelling(0.02)], // cuicas
        79 => vec![sine(290.0, 0.4, 0.35).swept_from(560.0, 0.08).swelling(0.02)],
        80 => triangle(0.16),
        81 => triangle(1.7),
        82 => vec![band(6200.0, 1.3, 0.2, 0.09).swelling(0.014)], // shaker
        83 => jingles(5600.0, 0.55),                              // sleigh bells
        84 => bell_tree(),
        85 => rattle(2100.0, 2, 0.022, 1.3), // castanets
        86 => hand_drum(84.0, 0.2),          // surdos
        _ => hand_drum(68.0, 0.9),
    }
}

const STICK: SoundLayer = band(3200.0, 0.9, 0.22, 0.02);

fn bass_drum(hertz: f32, seconds: f32) -> Vec<SoundLayer> {
    vec![
        sine(hertz, 1.15, seconds).swept_from(3.2 * hertz, 0.02),
        sine(2.3 * hertz, 0.3, 0.09).swept_from(7.0 * hertz, 0.01),
        band(2600.0, 0.8, 0.28, 0.018),
    ]
}

fn snare(hertz: f32, seconds: f32) -> Vec<SoundLayer> {
    vec![
        sine(hertz, 0.65, 0.17).swept_from(1.5 * hertz, 0.01),
        sine(1.78 * hertz, 0.3, 0.11),
        band(2300.0, 0.6, 0.52, seconds),
        hiss(5000.0, 0.2, 1.15 * seconds),
    ]
}

fn clap() -> Vec<SoundLayer> {
    let hand = band(1250.0, 1.4, 0.6, 0.035);
    vec![hand, hand.after(0.01), hand.after(0.021), band(1400.0, 1.1, 0.55, 0.22).after(0.03)]
}

fn tom(hertz: f32) -> Vec<SoundLayer> {
    let seconds = 6.5 / hertz.sqrt();
    vec![
        sine(hertz, 0.8, seconds).swept_from(1.55 * hertz, 0.045),
        sine(1.6 * hertz, 0.25, 0.4 * seconds).swept_from(2.3 * hertz, 0.04),
        band(1300.0, 0.7, 0.25, 0.06),
    ]
}

fn hand_drum(hertz: f32, seconds: f32) -> Vec<SoundLayer> {
    vec![
        sine(hertz, 0.55, seconds).swept_from(1.2 * hertz, 0.012),
        sine(2.14 * hertz, 0.16, 0.4 * seconds),
        band(1800.0, 1.0, 0.2, 0.025),
    ]
}

fn timbale(hertz: f32) -> Vec<SoundLayer> {
    vec![sine(hertz, 0.4, 0.35), sine(2.3 * hertz, 0.25, 0.25), sine(3.6 * hertz, 0.18, 0.18), STICK]
}

fn wood(hertz: f32, seconds: f32) -> Vec<SoundLayer> {
    vec![sine(hertz, 0.45, seconds), sine(2.6 * hertz, 0.13, 0.4 * seconds), STICK]
}

fn bell(hertz: f32, seconds: f32) -> Vec<SoundLayer> {
    vec![
        sine(hertz, 0.2, seconds),
        sine(2.42 * hertz, 0.14, 0.8 * seconds),
        sine(3.9 * hertz, 0.08, 0.5 * seconds),
    ]
}

fn cymbal(hertz: f32, level: f32, seconds: f32) -> Vec<SoundLayer> {
    vec![metal(hertz, 0.7 * level, seconds), band(1.2 * hertz, 1.2, level, seconds)]
}

fn crash(hertz: f32, seconds: f32) -> Vec<SoundLayer> {
    [cymbal(hertz, 0.24, seconds), vec![band(0.5 * hertz, 0.6, 0.24, 0.3 * seconds)]].concat()
}

fn ride(hertz: f32) -> Vec<SoundLayer> {
    vec![metal(hertz, 0.11, 1.9), hiss(1.4 * hertz, 0.04, 1.4), band(1.2 * hertz, 2.0, 0.24, 0.07)]
}

fn triangle(seconds: f32) -> Vec<SoundLayer> {
    [1490.0, 4130.0, 5710.0, 8090.0, 10_430.0].map(|hertz| sine(hertz, 0.055, seconds)).to_vec()
}

fn jingles(hertz: f32, seconds: f32) -> Vec<SoundLayer> {
    vec![
        band(hertz, 9.0, 0.2, seconds),
        band(1.33 * hertz, 9.0, 0.17, seconds).after(0.012),
        hiss(hertz, 0.14, 0.5 * seconds),
    ]
}

fn whistle(hertz: f32, seconds: f32) -> Vec<SoundLayer> {
    // The pea's trill is the beat of two close tones.
    [hertz, hertz + 38.0].map(|hertz| sine(hertz, 0.11, seconds).swelling(0.3 * seconds)).to_vec()
}

/// `count` clicks, `seconds_apart`, each `growth` times as loud as the one before.
fn rattle(hertz: f32, count: i32, seconds_apart: f32, growth: f32) -> Vec<SoundLayer> {
    (0..count)
        .map(|click| band(hertz, 4.0, 0.4 * growth.powi(click), 0.03).after(click as f32 * seconds_apart))
        .collect()
}

fn bell_tree() -> Vec<SoundLayer> {
    (0..12).map(|bell| sine(8200.0 * 0.93f32.powi(bell), 0.06, 0.8).after(bell as f32 * 0.045)).collect()
}
