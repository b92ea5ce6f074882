//! Renders the effects alone, and measures how they follow what the marble does.
//! How they sit over the music is tested with the mixer.

use super::*;
use crate::audio::measure::*;
use crate::audio::signal::{SILENCE, key_to_hertz, peak};

fn cues(cues: &[Cue]) -> Vec<f32> {
    let mut player = CuePlayer::new();
    cues.iter().for_each(|&cue| player.play(cue));
    listen(&mut player, 2.5)
}

fn listen(player: &mut CuePlayer, seconds: f32) -> Vec<f32> {
    record(seconds, || {
        let mut block = SILENCE;
        player.add_to(&mut block);
        block
    })
}

fn rolling_at(speed: f32) -> Rolling {
    Rolling { speed, grounded: true, ..Rolling::default() }
}

fn roll(sound: &mut RollingSound, state: Rolling, seconds: f32) -> Vec<f32> {
    record(seconds, || {
        sound.set(state);
        sound.render()
    })
}

fn steady(state: Rolling) -> Vec<f32> {
    during(&roll(&mut RollingSound::new(), state, 2.0), 0.5..2.0).to_vec()
}

#[test]
fn rolling_grows_louder_and_higher_with_speed() {
    assert_eq!(peak(&steady(rolling_at(0.0))), 0.0);
    let sounds = [100.0, 400.0, 1000.0, 2000.0].map(|speed| steady(rolling_at(speed)));
    for pair in sounds.windows(2) {
        assert!(decibels(&pair[1]) > decibels(&pair[0]) + 3.0);
        assert!(brightness_hertz(&pair[1]) > 1.15 * brightness_hertz(&pair[0]));
    }
}

#[test]
fn rolling_stops_in_the_air_without_a_click() {
    let mut sound = RollingSound::new();
    let ground = roll(&mut sound, rolling_at(800.0), 1.0);
    let air = roll(&mut sound, Rolling { grounded: false, ..rolling_at(800.0) }, 0.5);
    assert!(rms(during(&air, 0.1..0.5)) < 0.01 * rms(&ground));
    assert!(largest_step(&[&ground[ground.len() - 1..], &air].concat()) <= largest_step(&ground));
}

#[test]
fn rolling_stops_when_the_game_stops_reporting() {
    let mut sound = RollingSound::new();
    sound.set(Rolling { quake: 1.0, ..rolling_at(800.0) });
    let heard = record(3.0, || sound.render());
    assert!(rms(during(&heard, 0.5..0.9)) > 0.01 && peak(during(&heard, 2.5..3.0)) == 0.0);
}

#[test]
fn a_skid_is_brighter_than_a_roll() {
    let skid = steady(Rolling { slip: 400.0, ..rolling_at(500.0) });
    assert!(brightness_hertz(&skid) > 2.0 * brightness_hertz(&steady(rolling_at(500.0))));
}

#[test]
fn ice_sings_and_sand_crackles_about_as_loudly_as_plain_ground_rolls() {
    let [plain, ice, sand] = [RollingSurface::Plain, RollingSurface::Ice, RollingSurface::Sand]
        .map(|floor| steady(Rolling { floor, ..rolling_at(400.0) }));
    for sound in [&ice, &sand] {
        assert!((decibels(sound) - decibels(&plain)).abs() < 4.0);
        assert!(brightness_hertz(sound) > 2.0 * brightness_hertz(&plain));
    }
    let around = |sound: &[f32], hertz: f32| {
        (-10..10_i8).map(|step| amplitude_at(sound, hertz + f32::from(step))).sum::<f32>()
    };
    let tone = |sound: &[f32]| around(sound, 1310.0) / around(sound, 1800.0);
    assert!(tone(&ice) > 10.0 && tone(&sand) < 2.0, "{} and {}", tone(&ice), tone(&sand));
    let crest = |sound: &[f32]| peak(sound) / rms(sound);
    assert!(crest(&sand) > 1.3 * crest(&ice));
    for floor in [RollingSurface::Ice, RollingSurface::Sand] {
        assert_eq!(peak(&steady(Rolling { floor, grounded: false, ..rolling_at(400.0) })), 0.0);
    }
}

#[test]
fn moving_ground_rumbles_deeper_than_any_roll_even_for_a_marble_in_the_air() {
    let [far, near] = [0.2, 1.0].map(|quake| steady(Rolling { quake, ..Rolling::default() }));
    assert!(rms(&near) > 0.03 && rms(&near) > 4.0 * rms(&far));
    assert!(brightness_hertz(&near) < 0.6 * brightness_hertz(&steady(rolling_at(100.0))));
}

#[test]
fn each_ring_is_higher_than_the_last_however_many_there_are() {
    for of in [2, 9, 11, 12, 32] {
        let mut player = CuePlayer::new();
        let pitches = Vec::from_iter((1..=of).map(|number| {
            player.stop();
            player.play(Cue::Ring { number, of });
            let sound = listen(&mut player, 0.06);
            let strength = |hertz: &u16| amplitude_at(&sound, f32::from(*hertz));
            (500..2200)
                .step_by(10)
                .map(|hertz| (strength(&hertz), hertz))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .unwrap()
                .1
        }));
        assert!(pitches.is_sorted_by(|a, b| a < b), "{pitches:?}");
    }
    let first = cues(&[Cue::Ring { number: 1, of: 4 }]);
    assert!(
        cents_from(during(&first, 0.0..0.3), key_to_hertz(79)).abs() < 10.0,
        "it is in tune with the finish"
    );
}

#[test]
fn a_boost_and_a_spring_rise_in_pitch_and_a_stronger_spring_is_deeper() {
    let boost = cues(&[Cue::Boost]);
    assert!(brightness_hertz(during(&boost, 0.3..0.5)) > 1.5 * brightness_hertz(during(&boost, 0.0..0.08)));
    assert!(cues(&[Cue::Boost; 3]) == boost);
    let [weak, strong] = [100.0, 1500.0].map(|height| cues(&[Cue::Spring { height }]));
    assert!(brightness_hertz(during(&strong, 0.3..0.5)) > 1.5 * brightness_hertz(during(&strong, 0.0..0.05)));
    assert!(brightness_hertz(&weak) > 1.4 * brightness_hertz(&strong));
}

#[test]
fn numbers_that_are_not_finite_leave_no_trace() {
    let mut sound = RollingSound::new();
    roll(&mut sound, Rolling { slip: f32::INFINITY, ..rolling_at(f32::NAN) }, 0.1);
    roll(&mut sound, Rolling { quake: f32::NAN, ..rolling_at(500.0) }, 0.1);
    assert!(rms(&roll(&mut sound, rolling_at(500.0), 0.5)) > 0.01);
    assert!(rms(&cues(&[Cue::Spring { height: f32::NAN }])) > 0.001);
    assert_eq!(rms(&cues(&[Cue::Impact { speed: f32::NAN }])), 0.0);
}

#[test]
fn impacts_follow_their_force_and_tiny_ones_are_silent() {
    let [tiny, hop, bounce, crash] =
        [40.0, 100.0, 400.0, 900.0].map(|speed| rms(&cues(&[Cue::Impact { speed }])));
    assert_eq!(tiny, 0.0);
    assert!(hop > 0.0 && bounce > 2.0 * hop && crash > 1.5 * bounce);
}

#[test]
fn a_burst_of_impacts_is_heard_as_one() {
    let impact = Cue::Impact { speed: 500.0 };
    assert!(cues(&[impact; 20]) == cues(&[impact]));
}

#[test]
fn the_fall_sinks_in_pitch() {
    let fall = cues(&[Cue::Fall]);
    assert!(brightness_hertz(during(&fall, 0.6..0.8)) < 0.5 * brightness_hertz(during(&fall, 0.0..0.2)));
}

#[test]
fn every_cue_is_its_own_sound_and_dies_away() {
    let sounds = EVERY_CUE.map(|cue| cues(&[cue]));
    for (index, (cue, sound)) in EVERY_CUE.iter().zip(&sounds).enumerate() {
        assert!((0.1..0.89).contains(&peak(sound)), "{cue:?} peaks at {}", peak(sound));
        assert!(!sounds[..index].contains(sound), "{cue:?}");
        let last = sound.iter().rposition(|&sample| sample != 0.0).unwrap();
        assert!(last + 1 < sound.len() && peak(&sound[last - 100..]) < 0.002, "{cue:?} ends abruptly");
    }
}

#[test]
fn the_donkey_squeaks_high_then_honks_low_twice_without_clipping() {
    let bray = cues(&[Cue::Bray]);
    for start in [0.0, 0.56] {
        let [hee, haw] = [0.12, 0.33].map(|at| during(&bray, start + at..start + at + 0.08));
        assert!(rms(hee) > 0.03 && rms(haw) > 0.03 && brightness_hertz(hee) > 1.5 * brightness_hertz(haw));
    }
    assert!(peak(&bray) < 0.9);
}
