//! A replay plays what was simulated, stays small,
//! and is refused once anything in it has been changed.

use std::iter::{repeat, repeat_n};

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sha2::{Digest, Sha256};

use super::*;
use crate::level::built_in;
use crate::physics::Push;
use crate::physics::tuning::{RADIUS, TICK};
use crate::race::Status;
use crate::store::testing::{Scratch, level, replay_of, run, up};

/// Gives up after five seconds, and then finishes.
fn with_a_fall() -> Replay {
    let give_up = Command { give_up: true, ..up() };
    replay_of(&level(0), repeat_n(up(), 599).chain([give_up]).chain(repeat(up())))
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
        splits.update(race.first());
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
    for (pose, mark) in crossings.iter().zip(Splits::MARKS.into_iter().chain([6000.0])) {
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

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_damage_is_refused_and_any_forgery_is_harmless(at in any::<prop::sample::Index>(), flip in 1..=u8::MAX) {
        let give_up = Command { give_up: true, ..up() };
        let whole = replay_of(&level(0), [up(), up(), give_up, up()]).to_bytes();
        let mut bytes = whole.clone();
        *at.get_mut(&mut bytes) ^= flip;
        prop_assert!(Replay::from_bytes(&bytes).is_err());
        prop_assert!(Replay::from_bytes(&whole[..at.index(whole.len())]).is_err());

        bytes.truncate(whole.len() - 32);
        bytes.extend(Sha256::digest(&bytes));
        if let Ok(forged) = Replay::from_bytes(&bytes) {
            prop_assert!(forged.trajectory.at_clock(4.02).position.is_finite());
            prop_assert!(forged.verify().is_err() || forged.trajectory.falls() == 1);
        }
    }
}
