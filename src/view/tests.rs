//! What a view shows and sounds, whatever the source of its race.

use std::iter::{repeat, repeat_n};
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::camera::Lens;
use super::sample::RaceSample;
use super::source::{LiveRace, RecordedRace};
use super::{Entrant, LoadedLevel, Overlays, RaceView};
use crate::audio::Cue;
use crate::level::{Level, built_in};
use crate::physics::tuning::TICK;
use crate::race::{Collisions, Command, Course, Race};
use crate::store::settings::Action;
use crate::store::testing::{level, replay_of, up};
use crate::ui::input::Input;

fn flat() -> Arc<Level> {
    Arc::new(Level { bumps: Vec::new(), ..Level::clone(&built_in::levels()[0].level) })
}

pub(super) fn two_entrants() -> Vec<Entrant> {
    vec![Entrant::new("One", 0), Entrant::new("Two", 1)]
}

pub(super) fn solo(level: &Arc<Level>) -> LiveRace {
    let course = Arc::new(Course::new(level).unwrap());
    let race = Race::solo(&course);
    LiveRace::solo(&LoadedLevel::new(Arc::clone(level)), course, race, Lens::default())
}

pub(super) fn pair(level: &Arc<Level>, players: usize) -> LiveRace {
    let course = Arc::new(Course::new(level).unwrap());
    let race = Race::on_grid(&course, 2, 0, Collisions::Off);
    let loaded = LoadedLevel::new(Arc::clone(level));
    LiveRace::group(&loaded, course, race, &two_entrants(), players, Lens::default())
}

pub(super) fn steering(player: usize, way: DVec2) -> Input {
    let mut input = Input::default();
    input.steer(player, way);
    input
}

/// Leaves out hits and splits.
fn milestones(cues: impl IntoIterator<Item = Cue>) -> Vec<Cue> {
    cues.into_iter().filter(|cue| !matches!(cue, Cue::Impact { .. } | Cue::Split { .. })).collect()
}

#[test]
fn it_goes_by_the_race_that_it_is_shown_and_needs_no_events() {
    let level = &built_in::levels()[0].level;
    let course = Course::new(level).unwrap();
    let grid = Race::on_grid(&course, 2, 0, Collisions::On);
    let loaded = LoadedLevel::new(Arc::clone(level));
    let mut view =
        RaceView::group(loaded, &RaceSample::of(&grid, &course, &[]), two_entrants(), 0, Lens::default());
    view.share = 1.0;
    let mut balls_after = |race: &Race, offsets: &[DVec3]| {
        view.tick(&RaceSample::of(race, &course, &[]).moved_by(offsets), Lens::default());
        view.scene(Overlays::default()).balls
    };

    let moved = balls_after(&grid, &[DVec3::ZERO, DVec3::Y * 7.0]);
    assert_eq!(moved[1].center, grid.racers()[1].marble.position + DVec3::Y * 7.0);

    // A falling marble is two balls: one that drops away, and one that is lowered.
    let mut fallen = grid.clone();
    fallen.step(&course, &[Command { give_up: true, ..Command::default() }; 2]);
    assert_eq!(balls_after(&fallen, &[]).len(), 4);
    assert!(balls_after(&grid, &[]).iter().map(|ball| ball.opacity).eq([1.0, 1.0]));

    let mut deserted = grid.clone();
    deserted.retire(1);
    assert_eq!(balls_after(&deserted, &[]).len(), 1);
}

#[test]
fn in_a_replay_a_fall_the_return_and_the_finish_are_each_heard_once() {
    let commands = repeat_n(up(), 200).chain([Command { give_up: true, ..up() }]).chain(repeat(up()));
    let mut ramp = level(1);
    Arc::make_mut(&mut ramp).bumps[0].height = -90.0;
    let mut recorded = RecordedRace::new(Arc::new(replay_of(&ramp, commands)), Lens::default());
    let cues = (0..300).flat_map(|_| recorded.advance(0.1, Lens::default()).cues);
    let (impacts, others): (Vec<_>, Vec<_>) = cues.partition(|cue| matches!(cue, Cue::Impact { .. }));
    assert_eq!(others, [Cue::Fall, Cue::Return, Cue::Finish]);
    assert!((1..12).contains(&impacts.len()), "it lands after the hill: {impacts:?}");
}

#[test]
fn so_they_are_alone_and_in_a_group() {
    let forward = steering(0, DVec2::Y);
    let mut giving_up = forward.clone();
    giving_up.press(0, Action::GiveUp);
    for mut live in [solo(&flat()), pair(&flat(), 1)] {
        let mut cues = live.advance(1.0, &forward, Lens::default()).cues;
        // A frame too short for a tick.
        cues.extend(live.advance(0.1 * TICK, &giving_up, Lens::default()).cues);
        cues.extend((0..30).flat_map(|_| live.advance(1.0, &forward, Lens::default()).cues));
        assert_eq!(milestones(cues), [Cue::Fall, Cue::Return, Cue::Finish]);
    }
}

#[test]
fn a_marble_that_stands_is_stuck_and_its_last_seconds_are_counted_alone_and_in_a_group() {
    for mut live in [solo(&flat()), pair(&flat(), 1)] {
        let mut cues = live.advance(3.9, &Input::default(), Lens::default()).cues;
        assert!(!live.view(0).is_stuck());
        cues.extend(live.advance(0.2, &Input::default(), Lens::default()).cues);
        assert!(live.view(0).is_stuck());

        cues.extend((0..41).flat_map(|_| live.advance(1.0, &Input::default(), Lens::default()).cues));
        let count = (1..=10).rev().map(|seconds_left| Cue::Countdown { seconds_left });
        assert_eq!(milestones(cues), Vec::from_iter(count.chain([Cue::TimeUp])));
        assert!(!live.view(0).has_settled());
        drop(live.advance(6.0, &Input::default(), Lens::default()));
        assert!(live.view(0).has_settled());
    }
}

#[test]
fn each_of_two_players_steers_their_own_marble_and_has_a_scene_that_follows_it() {
    let mut live = pair(&flat(), 2);
    drop(live.advance(2.0, &steering(1, DVec2::Y), Lens::default()));
    let scenes = live.scenes(Overlays::default());
    assert_eq!(scenes.len(), 2);
    for (scene, racer) in scenes.iter().zip(live.race().racers()) {
        assert!(scene.balls[0].center.distance(racer.marble.position) < 10.0);
    }
    assert!(scenes[1].camera.eye.y > scenes[0].camera.eye.y + 300.0);
}

#[test]
fn the_views_of_one_race_make_one_sound() {
    let level = flat();
    let course = Arc::new(Course::new(&level).unwrap());
    let race = Race::on_grid(&course, 2, 0, Collisions::On);
    let lens = Lens::default();
    let mut live = LiveRace::group(&LoadedLevel::new(level), course, race, &two_entrants(), 2, lens);
    assert_eq!(live.count_down(3.0).cues.len(), 1);

    let mut input = Input::default();
    input.steer(1, DVec2::Y);
    assert_eq!(live.advance(1.0, &input, lens).cues, [Cue::Countdown { seconds_left: 0 }]);
    assert!(live.view(0).rolling().speed < 1.0 && live.rolling().speed > 100.0);
    input.press(1, Action::GiveUp);
    assert_eq!(live.advance(0.1, &input, lens).cues, [Cue::Fall]);
}
