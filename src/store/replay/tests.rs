//! A replay plays what was simulated, stays small,
//! and is refused once anything in it has been changed.

use std::iter::{repeat, repeat_n};

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sha2::{Digest, Sha256};

use super::trajectory::Encounter;
use super::*;
use crate::level::{DiscKind, built_in};
use crate::physics::Push;
use crate::physics::tuning::{RADIUS, TICK};
use crate::race::{EventKind, Status};
use crate::store::testing::{Scratch, level, level_with, replay_of, run, up};

/// Gives up after five seconds, and then finishes.
fn with_a_fall() -> Replay {
    let give_up = Command { give_up: true, ..up() };
    replay_of(&level(0), repeat_n(up(), 599).chain([give_up]).chain(repeat(up())))
}

/// Rolls over each kind of disc and through one ring, but passes the other ring by and so finds the finish shut.
fn among_extras() -> Replay {
    let rows = "start 0 3000\nice 0 3300 80\nsand 0 3600 60\nring 0 4000 100\nboost 0 4400 80 0\n\
                spring 0 4900 60 50\nring 500 5500 50\npulse 400 3000 100 -80 2";
    replay_of(&level_with(rows), repeat_n(up(), 1200))
}

fn reread(replay: &Replay) -> Replay {
    Replay::from_bytes(&replay.to_bytes()).unwrap()
}

#[test]
fn the_trajectory_follows_the_simulation_by_run_time_and_by_clock() {
    let replay = reread(&with_a_fall());
    assert_eq!(replay, with_a_fall());
    let course = Course::new(&replay.level).unwrap();
    let mut race = Race::solo(&course);
    let mut splits = Splits::default();
    for &command in &replay.commands {
        race.step(&course, &[command]);
        splits.update(&replay.level, race.first());
        let racer = race.first();
        let pose = replay.trajectory.at_run_time(race.tick().seconds() + 1e-9);
        assert!(pose.position.distance(racer.marble.position) < 0.03, "{pose:?}");
        assert!((pose.clock - racer.clock()).abs() < 1e-6, "{pose:?}");
        assert_eq!(pose.falls, racer.falls);
        assert_eq!(pose.stance == Stance::Held, matches!(racer.status, Status::Held(_)));
        if !race.is_over() {
            assert!(
                replay.trajectory.at_clock(racer.clock()).position.distance(racer.marble.position) < 0.03
            );
        }
    }
    assert_eq!((replay.time, &replay.splits), (race.first().finish_time(), &splits));
    assert!(replay.is_ranked() && replay.trajectory.falls() == 1);
}

#[test]
fn a_ghost_waits_out_its_penalty_and_crosses_each_mark_on_time() {
    let Replay { trajectory, splits, time, .. } = with_a_fall();
    assert_eq!(
        trajectory.at_clock(5.0 - TICK / 2.0).position,
        trajectory.at_clock(5.0 - TICK * 0.9).position
    );
    assert_eq!(trajectory.at_clock(5.1).position, trajectory.at_clock(9.9).position);
    assert_eq!(trajectory.at_clock(7.0).stance, Stance::Held);
    let crossings: Vec<_> =
        splits.times.iter().chain(&time).map(|time| trajectory.at_clock(time.seconds())).collect();
    assert_eq!(crossings.len(), 5);
    for (pose, mark) in crossings.iter().zip([-3600.0, -1200.0, 1200.0, 3600.0, 6000.0]) {
        assert!((pose.position.y - mark).abs() < 1.0, "{pose:?}");
    }
    assert_eq!(trajectory.at_clock(f64::INFINITY), trajectory.at_run_time(trajectory.duration() + 1.0));
    assert_eq!(trajectory.at_clock(f64::NAN), trajectory.at_run_time(-1.0));
    let gap = run(&level(0), 120).splits.gap(&run(&level(0), 0).splits, 3).unwrap();
    assert!((gap - 1.0).abs() < 0.0015, "{gap}");
}

#[test]
fn the_ghost_turns_as_far_as_it_rolls() {
    let trajectory = run(&level(0), 0).trajectory;
    let [before, after] = [3.0, 3.02].map(|seconds| trajectory.at_run_time(seconds));
    let turn = (after.orientation * before.orientation.inverse()).to_scaled_axis();
    let rolled = DVec3::Z.cross(after.position - before.position) / RADIUS;
    assert!(turn.distance(rolled) < 0.02 * rolled.length(), "{turn} {rolled}");
}

#[test]
fn a_whole_race_on_a_trembling_stick_is_under_100_kb() {
    for built_in in built_in::levels() {
        let trembling = (0..).map(|tick| Push::new(0.1 * f64::from(tick % 3 - 1), 0.1).into());
        let replay = replay_of(&built_in.level, trembling);
        assert!(replay.trajectory.at_run_time(f64::INFINITY).clock > 30.0);
        assert!(replay.to_bytes().len() < 100_000, "{}", replay.to_bytes().len());
    }
}

#[test]
fn an_edit_is_caught_even_under_a_fresh_checksum() {
    let edits: [fn(&mut Replay); 7] = [
        |replay| replay.time = Some(Time { millis: 1000 }),
        |replay| replay.commands[700..800].fill(Command::default()),
        |replay| replay.level = level(9),
        |replay| replay.from = Some(DVec2::ZERO),
        |replay| replay.splits.times[0].millis -= 1,
        |replay| replay.trajectory.samples[50].position.x += 1,
        |replay| replay.trajectory.falls.clear(),
    ];
    let Scratch { root, .. } = &Scratch::new();
    let path = root.path().join("edited.replay");
    with_a_fall().save(&path).unwrap();
    assert_eq!(Replay::open(&path).unwrap(), with_a_fall());
    for edit in edits {
        let mut replay = with_a_fall();
        edit(&mut replay);
        replay.save(&path).unwrap();
        assert!(matches!(Replay::open(&path), Err(ReplayError::Damaged(_))));
    }
}

#[test]
fn a_replay_of_other_physics_opens_and_plays_but_does_not_verify() {
    let Scratch { root, .. } = &Scratch::new();
    let path = root.path().join("old.replay");
    // Under other physics the same commands lead elsewhere.
    let old = Replay { physics: 0, commands: vec![Command::default(); 700], ..with_a_fall() };
    old.save(&path).unwrap();
    let opened = Replay::open(&path).unwrap();
    assert_eq!(opened.trajectory, with_a_fall().trajectory);
    assert!(matches!(opened.verify(), Err(ReplayError::OtherPhysics(0))) && !opened.is_ranked());
}

#[test]
fn the_trajectory_tells_of_each_disc_ring_and_shut_finish_at_its_own_tick() {
    let replay = reread(&among_extras());
    assert_eq!(replay, among_extras());
    replay.verify().unwrap();
    let course = Course::new(&replay.level).unwrap();
    let mut race = Race::solo(&course);
    let mut before = replay.trajectory.at_run_time(0.0);
    let mut told = Vec::new();
    for &command in &replay.commands {
        let mut events = race.step(&course, &[command]);
        events.retain(|event| {
            !matches!(event.kind, EventKind::Impact { .. } | EventKind::Fell { .. } | EventKind::Released)
        });
        let pose = replay.trajectory.at_run_time(before.ground_seconds + TICK);
        assert_eq!(Vec::from_iter(replay.trajectory.events_between(&before, &pose)), events);
        assert_eq!(replay.trajectory.events_between(&pose, &before).count(), 0);
        assert_eq!(pose.rings_taken, race.first().rings_taken());
        assert!((pose.ground_seconds - race.tick().seconds()).abs() < 1e-9, "{pose:?}");
        told.extend(events.iter().map(|event| event.kind));
        before = pose;
    }
    let expected = [
        EventKind::EnteredDisc(DiscKind::Ice),
        EventKind::EnteredDisc(DiscKind::Sand),
        EventKind::RingTaken { ring: 0 },
        EventKind::EnteredDisc(DiscKind::Boost { heading: 0.0 }),
        EventKind::EnteredDisc(DiscKind::Spring { height: 50.0 }),
        EventKind::FinishShut,
    ];
    assert_eq!(told[..expected.len()], expected);
}

#[test]
fn splits_are_at_the_rims_of_rings_or_else_at_fifths_of_the_way_from_the_start() {
    for (rows, places) in [
        ("start 0 5000", &[5200.0, 5400.0, 5600.0, 5800.0][..]),
        ("start 0 5000\nring 0 5400 100\nring 60 5900 100", &[5300.0, 5820.0]),
    ] {
        let Replay { trajectory, splits, time, .. } = reread(&run(&level_with(rows), 0));
        assert!(time.is_some_and(|time| time.seconds() < 3.0), "{time:?}");
        assert_eq!(splits.times.len(), places.len(), "{rows}");
        for (time, place) in splits.times.iter().zip(places) {
            let pose = trajectory.at_clock(time.seconds());
            assert!((pose.position.y - place).abs() < 0.6, "{rows}: {pose:?}");
        }
    }
}

#[test]
fn a_ghost_goes_by_the_ground_where_that_moves_and_elsewhere_by_the_clock() {
    for (rows, run_time) in [("ice 500 0 50", 6.0), ("pulse 500 0 100 -80 2", 2.0)] {
        let ghost = run(&level_with(rows), 0);
        // The live run has had a fall, which put four seconds on its clock.
        assert_eq!(ghost.ghost_pose(6.0, 2.0), ghost.trajectory.at_run_time(run_time), "{rows}");
    }
}

#[test]
fn only_a_level_with_extras_takes_the_format_that_release_1_calls_newer() {
    for (replay, version, other) in [(with_a_fall(), 1, 2), (among_extras(), 2, 1)] {
        let mut bytes = replay.to_bytes();
        assert_eq!(bytes[8..12], [version, 0, 0, 0]);
        bytes[8] = other;
        assert!(matches!(Replay::from_bytes(&resealed(bytes)), Err(ReplayError::Damaged(_))));
    }
}

#[test]
fn discs_and_rings_that_the_level_or_the_run_cannot_have_are_refused() {
    let edits: [fn(&mut Vec<Encounter>); 4] = [
        |encounters| encounters.swap(0, 1),
        |encounters| encounters.last_mut().unwrap().tick.0 = 1201,
        |encounters| encounters[0].kind = EventKind::EnteredDisc(DiscKind::Boost { heading: f64::NAN }),
        |encounters| encounters[..2].iter_mut().for_each(|each| each.kind = EventKind::RingTaken { ring: 0 }),
    ];
    for edit in edits {
        let mut replay = among_extras();
        edit(&mut replay.trajectory.encounters);
        assert!(matches!(Replay::from_bytes(&replay.to_bytes()), Err(ReplayError::Damaged(_))));
    }
    let mut replay = among_extras();
    replay.trajectory.encounters.remove(0);
    assert!(matches!(reread(&replay).verify(), Err(ReplayError::Damaged(_))));
}

/// With a checksum that fits, as a forger would leave it.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 32);
    bytes.extend(Sha256::digest(&bytes));
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_damage_is_refused_and_any_forgery_is_harmless(at in any::<prop::sample::Index>(), flip in 1..=u8::MAX, rows in prop::sample::select(&["", "ring 0 -5900 50\nice 0 -5900 50"][..])) {
        let give_up = Command { give_up: true, ..up() };
        let whole = replay_of(&level_with(rows), [up(), up(), give_up, up()]).to_bytes();
        let mut bytes = whole.clone();
        *at.get_mut(&mut bytes) ^= flip;
        prop_assert!(Replay::from_bytes(&bytes).is_err());
        prop_assert!(Replay::from_bytes(&whole[..at.index(whole.len())]).is_err());

        if let Ok(forged) = Replay::from_bytes(&resealed(bytes)) {
            prop_assert!(forged.trajectory.at_clock(4.02).position.is_finite());
            prop_assert!(forged.verify().is_err() || forged.trajectory.falls() == 1);
        }
    }
}
