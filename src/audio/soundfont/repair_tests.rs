//! Fonts with the faults that real ones have, judged by what they play.
//! Each has two sines, and its first preset plays the second, which ends the wave data.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::sf2::{Generator, SampleBounds, SampleHeader, Writer, Zone};
use super::tests::choose;
use crate::audio::measure::{mono, rms, simple_file};
use crate::audio::{Repeat, Song, SongPlayer};

const SAMPLE: u16 = Generator::SoundSample as u16;
const INSTRUMENT: u16 = Generator::Instrument as u16;
const LOOPING: (u16, i16) = (Generator::Looping as u16, 1);

struct TestFont {
    /// Of the two samples, in the file's order.
    bounds: [[i64; 4]; 2],
    instruments: Vec<Vec<Zone>>,
    presets: Vec<Vec<Zone>>,
}

fn zone(settings: &[(u16, i16)]) -> Zone {
    Zone(settings.to_vec())
}

fn font(slip: impl FnOnce(&mut TestFont)) -> Vec<u8> {
    let mut draft = TestFont {
        bounds: [[0, 480, 0, 480], [480, 960, 480, 960]],
        instruments: vec![vec![zone(&[LOOPING, (SAMPLE, 1)])], vec![zone(&[LOOPING, (SAMPLE, 0)])]],
        presets: vec![vec![zone(&[(INSTRUMENT, 0)])]],
    };
    slip(&mut draft);
    let mut writer = Writer::default();
    for bounds in draft.bounds.map(SampleBounds::from_file_order) {
        writer.add_sample_header(&SampleHeader { bounds, rate: 48_000, root_key: 60, correction_cents: 0 });
    }
    draft.instruments.iter().for_each(|zones| writer.add_instrument(zones));
    (0..).zip(&draft.presets).for_each(|(program, zones)| writer.add_preset_zones(0, program, zones));
    let sine = |period: f32| (0..480).map(move |index| (std::f32::consts::TAU * index as f32 / period).sin());
    let wave: Vec<u8> =
        sine(24.0).chain(sine(48.0)).flat_map(|value| ((value * 3e4) as i16).to_le_bytes()).collect();
    let mut file = Vec::new();
    std::io::copy(&mut writer.around(wave.as_slice(), wave.len()), &mut file).unwrap();
    // The writer pads the wave data, and these fonts are to have no room to spare.
    let padding = position(&file, b"smpl") + 8 + wave.len()..position(&file, b"pdta") - 8;
    let removed = file.drain(padding).count() as i32;
    resize(&mut file, b"smpl", -removed);
    resize(&mut file, b"sdta", -removed);
    file
}

fn position(file: &[u8], id: &[u8; 4]) -> usize {
    file.windows(4).position(|window| window == id).unwrap()
}

/// Changes the size that a chunk or a list claims.
fn resize(file: &mut [u8], id: &[u8; 4], change: i32) {
    let is_list = [b"INFO", b"sdta", b"pdta"].contains(&id);
    let at = if is_list { position(file, id) - 4 } else { position(file, id) + 4 };
    let size: &mut [u8; 4] = file[at..].first_chunk_mut().unwrap();
    *size = (i32::from_le_bytes(*size) + change).to_le_bytes();
}

/// A note that is held for many turns of the loop.
#[track_caller]
fn sound(file: &[u8]) -> Vec<f32> {
    let (font, notice) = choose(file);
    assert_eq!(notice, None);
    let song = Song::parse(&simple_file(&[(0, &[0x90, 60, 100])], 20)).unwrap();
    let mut player = SongPlayer::new(song, &font, Repeat::Once);
    let sound = mono(&mut player);
    assert_eq!(player.take_font_notice(), None);
    sound
}

#[test]
fn a_slip_in_a_sample_or_a_zone_leaves_the_sound_as_it_was_meant() {
    let meant = sound(&font(|_| {}));
    assert!(rms(&meant[8000..9000]) > 0.05);
    type Slip = fn(&mut TestFont);
    let slips: [(&str, Slip); 15] = [
        ("a loop that ends past the samples", |font| font.bounds[1][3] = 5000),
        ("a loop that ends at -1", |font| font.bounds[1][3] = u32::MAX.into()),
        ("a loop that starts before its sample", |font| font.bounds[1][2] = 7),
        ("a loop that is back to front", |font| font.bounds[1] = [480, 960, 960, 480]),
        ("a sample that ends past the samples", |font| font.bounds[1][1] = 961),
        ("another sample that is empty", |font| font.bounds[0] = [0; 4]),
        ("another sample that is not there", |font| font.bounds[0] = [9000, 9900, 9000, 9900]),
        ("an offset past the end", |font| font.instruments[0][0].0.insert(0, (50, 3))),
        ("a global offset before the start", |font| font.instruments[0].insert(0, zone(&[(0, -900)]))),
        ("a setting after the sample", |font| {
            font.instruments[0][0].0.push((Generator::TuneCents as u16, 50))
        }),
        ("a second zone with no sample", |font| font.instruments[0].push(zone(&[LOOPING]))),
        ("a zone whose sample is missing", |font| font.instruments[0].push(zone(&[(SAMPLE, 9)]))),
        ("a zone whose instrument is missing", |font| font.presets[0].push(zone(&[(INSTRUMENT, 9)]))),
        ("an empty instrument", |font| font.instruments.push(Vec::new())),
        ("an empty preset", |font| font.presets.push(Vec::new())),
    ];
    for (name, slip) in slips {
        assert!(sound(&font(slip)) == meant, "{name}");
    }
}

#[test]
fn a_loop_of_no_length_is_no_loop() {
    let once = sound(&font(|font| font.instruments[0] = vec![zone(&[(SAMPLE, 1)])]));
    for bounds in [[480, 960, 0, 0], [480, 960, 500, 500], [480, 960, 959, 960], [480, 960, 5000, 5000]] {
        assert!(sound(&font(|font| font.bounds[1] = bounds)) == once, "{bounds:?}");
    }
}

#[test]
fn offsets_that_stay_inside_the_sample_are_kept() {
    let shortened = sound(&font(|font| font.bounds[1] = [492, 960, 480, 948]));
    let offset = sound(&font(|font| font.instruments[0].insert(0, zone(&[(0, 12), (2, 12), (3, -12)]))));
    assert!(offset == shortened && offset != sound(&font(|_| {})));
}

#[test]
fn unknown_chunks_and_odd_lengths_are_passed_over() {
    let meant = sound(&font(|_| {}));
    for list in [b"INFO", b"sdta", b"pdta"] {
        for chunk in [&b"xtra\x02\0\0\0ab"[..], b"xtra\x01\0\0\0a\0", b"xtra\x01\0\0\0a"] {
            let mut file = font(|_| {});
            let start = position(&file, list) + 4;
            file.splice(start..start, chunk.iter().copied());
            resize(&mut file, list, chunk.len() as i32);
            file.extend(b"a tag that a download added");
            assert!(sound(&file) == meant, "{chunk:?} in {list:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_scrambled_font_is_explained_or_plays(changes in prop::collection::vec((1..420usize, any::<u8>()), 1..6)) {
        let mut file = font(|_| {});
        let end = file.len();
        for (back, byte) in changes {
            file[end - back] = byte;
        }
        let (font, notice) = choose(&file);
        prop_assert_eq!(font.path.is_none(), notice.is_some());
        let song = Song::parse(&simple_file(&[(0, &[0x90, 60, 100])], 3)).unwrap();
        prop_assert!(mono(SongPlayer::new(song, &font, Repeat::Forever).take(30)).iter().all(|sample| sample.abs() < 1.0));
    }
}
