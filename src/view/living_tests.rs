//! What a view shows and sounds on a level with movers, discs and rings, whatever the source of its race.

use std::iter::{repeat, repeat_n};
use std::sync::Arc;

use egui::{Rect, Vec2, pos2};
use glam::{DVec2, Vec3Swizzles};

use super::camera::Lens;
use super::hud::{self, Arrow, HudLayout};
use super::race_view::{Message, Split};
use super::sample::RaceSample;
use super::source::{LiveRace, RecordedRace};
use super::testing::{field_with, level_of};
use super::tests::{pair, solo, steering, two_entrants};
use super::{LoadedLevel, Overlays, RaceView};
use crate::audio::{Cue, RollingSurface};
use crate::level::Level;
use crate::physics::tuning::{RADIUS, TICK};
use crate::race::{Collisions, Command, Course, Race};
use crate::render::{Scene, Sight};
use crate::store::settings::Action;
use crate::store::testing::{replay_of, up};
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;

/// Up holds a marble on it from end to end.
const EVERYTHING: &str =
    "start 0 2000\nring 0 2300 80\nboost 0 2600 60 0\nspring 0 3200 60 100\nring 0 5000 80";
const SWELL: &str = "start 0 0\npulse 0 0 900 -200 4";

fn scene_of(view: &RaceView) -> Scene {
    view.scene(Overlays::default())
}

/// In frames of a tenth of a second. Hits are left out.
fn cues_over(seconds: f64, mut frame: impl FnMut(f64) -> Vec<Cue>) -> Vec<Cue> {
    let cues = (0..(10.0 * seconds).round() as u32).flat_map(|_| frame(0.1));
    cues.filter(|cue| !matches!(cue, Cue::Impact { .. })).collect()
}

fn hold_up(live: &mut LiveRace, seconds: f64) -> Vec<Cue> {
    cues_over(seconds, |frame| live.advance(frame, &steering(0, DVec2::Y), Lens::default()).cues)
}

fn wait(live: &mut LiveRace, seconds: f64) {
    drop(live.advance(seconds, &Input::default(), Lens::default()));
}

/// Of a marble held by Up: alone, in a group and in a replay.
fn cues_of_each_source(level: &Arc<Level>, seconds: f64) -> [Vec<Cue>; 3] {
    let replay = replay_of(level, repeat_n(up(), (seconds / TICK) as usize));
    let mut recorded = RecordedRace::new(Arc::new(replay), Lens::default());
    let replayed = cues_over(seconds, |frame| recorded.advance(frame, Lens::default()).cues);
    [hold_up(&mut solo(level), seconds), hold_up(&mut pair(level, 1), seconds), replayed]
}

#[track_caller]
fn assert_on_the_ground(scene: &Scene) {
    let marble = scene.balls[0];
    let height = scene.terrain.landscape.at(scene.ground_seconds).height(marble.center.xy());
    assert!((marble.center.z - RADIUS - height).abs() < 0.15, "{} over {height}", marble.center);
    assert_eq!(marble.floor, height);
}

#[test]
fn the_ground_waits_for_the_start_and_then_keeps_step_with_the_marble_between_ticks() {
    let mut live = solo(&field_with(SWELL));
    drop(live.count_down(2.0));
    assert_eq!(scene_of(live.view(0)).ground_seconds, 0.0);
    assert_eq!(live.view(0).rolling().quake, 0.0);
    wait(&mut live, 0.9);
    for _ in 0..20 {
        let before = scene_of(live.view(0)).ground_seconds;
        wait(&mut live, 0.37 * TICK);
        let scene = scene_of(live.view(0));
        assert!((scene.ground_seconds - before - 0.37 * TICK).abs() < 1e-9);
        assert_on_the_ground(&scene);
    }
    assert!(live.view(0).rolling().quake > 0.2);
}

#[test]
fn a_penalty_moves_neither_the_ground_nor_a_ghost_that_keeps_step_with_it() {
    for (rows, ghost_seconds) in [("pulse 500 3000 100 -100 2", 2.0), ("sand 500 3000 100", 6.0)] {
        let level = field_with(rows);
        let ghost = Arc::new(replay_of(&level, repeat(up())));
        let mut live = solo(&level);
        live.compare_with(0, None, Some(Arc::clone(&ghost)));
        let mut giving_up = Input::default();
        giving_up.press(0, Action::GiveUp);
        drop(live.advance(1.0, &giving_up, Lens::default()));
        wait(&mut live, 1.0);
        let scene = scene_of(live.view(0));
        assert!((scene.ground_seconds - 2.0).abs() < 2.0 * TICK);
        let wanted = ghost.trajectory.at_run_time(ghost_seconds).position;
        assert!(scene.balls.last().unwrap().center.distance(wanted) < 15.0, "{rows}");
    }
}

#[test]
fn a_seek_takes_the_ground_and_the_rings_with_it() {
    let level = field_with(&format!("{SWELL}\nring 0 1500 80"));
    let run = repeat_n(Command::default(), 240).chain(repeat(up()));
    let mut recorded = RecordedRace::new(Arc::new(replay_of(&level, run)), Lens::default());
    for (seconds, rings_taken) in [(1.3, 0), (7.0, 1), (0.61, 0)] {
        recorded.seek(seconds, Lens::default());
        let scene = scene_of(recorded.view());
        assert!((scene.ground_seconds - seconds).abs() < 1e-9 && scene.rings_taken == rings_taken);
        assert_on_the_ground(&scene);
        assert_eq!(recorded.advance(0.1, Lens::default()).cues, []);
        assert_on_the_ground(&scene_of(recorded.view()));
    }
}

#[test]
fn each_element_is_heard_once_alone_in_a_group_and_in_a_replay() {
    let wanted = [
        Cue::Ring { number: 1, of: 2 },
        Cue::Boost,
        Cue::Spring { height: 100.0 },
        Cue::Ring { number: 2, of: 2 },
        Cue::FinishOpened,
        Cue::Finish,
    ];
    for cues in cues_of_each_source(&field_with(EVERYTHING), 7.0) {
        assert_eq!(cues, wanted);
    }
    for cues in cues_of_each_source(&field_with("start 0 5500\nring 600 5000 40"), 2.0) {
        assert_eq!(cues, [Cue::FinishShut]);
    }
}

#[test]
fn ice_and_sand_are_heard_and_thrown_up_only_under_the_marble() {
    for (row, floor) in [("ice", RollingSurface::Ice), ("sand", RollingSurface::Sand)] {
        let mut live = solo(&field_with(&format!("start 0 0\n{row} 0 600 300")));
        let mut state_after = |seconds| {
            hold_up(&mut live, seconds);
            (live.view(0).rolling().floor, !scene_of(live.view(0)).rods.is_empty())
        };
        assert_eq!(
            [0.5, 1.1, 3.0].map(&mut state_after),
            [(RollingSurface::Plain, false), (floor, true), (RollingSurface::Plain, false)]
        );
    }
}

#[test]
fn a_ring_that_is_predicted_twice_is_heard_once() {
    let level = field_with("start 0 0\nring 0 0 300\nring 0 3000 50");
    let course = Course::new(&level).unwrap();
    let grid = Race::on_grid(&course, 2, 0, Collisions::Off);
    let mut ringed = grid.clone();
    ringed.step(&course, &[]);
    let sample = |race| RaceSample::of(race, &course, &[]);
    let mut view =
        RaceView::group(LoadedLevel::new(level), &sample(&grid), two_entrants(), 0, Lens::default());
    for race in [&ringed, &grid, &ringed] {
        view.tick(&sample(race), Lens::default());
    }
    assert_eq!(view.take_cues(), [Cue::Ring { number: 1, of: 2 }]);
}

#[test]
fn in_a_group_a_ring_tells_the_gap_to_the_first_who_took_it() {
    let mut live = pair(&field_with("start 0 0\nring 0 2900 2600"), 2);
    let mut both = steering(0, DVec2::Y);
    drop(live.advance(0.5, &both, Lens::default()));
    both.steer(1, DVec2::Y);
    drop(live.advance(1.5, &both, Lens::default()));
    let gaps = [0, 1].map(|player| match live.view(player).message {
        Some((Message::Ring { number: 1, split: Some(Split { gap, .. }) }, _)) => gap,
        other => panic!("{other:?}"),
    });
    assert!(gaps[0].is_none() && (gaps[1].unwrap() - 0.5).abs() < 0.03, "{gaps:?}");
}

#[test]
fn the_arrow_points_to_a_ring_that_is_not_in_plain_sight() {
    let screen = Rect::from_min_max(pos2(0.0, 0.0), pos2(960.0, 540.0));
    let arrow_to = |bumps: &[&str], ring: &str| {
        let live = solo(&level_of(bumps, &format!("start -600 0\nring {ring} 60")));
        hud::arrow(live.view(0), &HudLayout::new(Canvas::Full, screen, screen, false), Sight::default())
    };
    assert_eq!(arrow_to(&[], "-500 1200"), None);
    let Arrow { at, way } = arrow_to(&[], "690 0").unwrap();
    assert!(way == Vec2::RIGHT && at.x > 900.0);
    let Arrow { at, way } = arrow_to(&[], "-600 -2000").unwrap();
    assert!(way == Vec2::DOWN && at.y > 460.0);
    for (bumps, ring) in [(&[][..], "-600 5000"), (&["-600 1000 300 -250"], "-600 1500")] {
        let Arrow { at, way } = arrow_to(bumps, ring).unwrap();
        assert!(way == Vec2::DOWN && (at.x - 480.0).abs() < 20.0 && at.y < 220.0, "{ring}: {at}");
    }
}

#[test]
fn one_who_waits_for_a_mover_is_not_stuck_until_it_has_twice_come_round() {
    for (mover, patience) in [("slide 0 600 150 -200 400 0 3", 10.0), ("slide 0 3000 150 -200 400 0 3", 4.0)]
    {
        let mut live = solo(&field_with(&format!("start 0 0\n{mover}")));
        wait(&mut live, patience - 0.1);
        assert!(!live.view(0).is_stuck());
        wait(&mut live, 0.2);
        assert!(live.view(0).is_stuck());
    }
}

#[test]
fn one_who_rolls_back_for_a_ring_or_round_to_it_is_not_stuck() {
    for ring in ["ring 0 -5000 50", "ring 0 5000 50"] {
        let mut live = solo(&field_with(&format!("start 0 2000\n{ring}")));
        drop(live.advance(5.0, &steering(0, DVec2::NEG_Y), Lens::default()));
        assert!(!live.view(0).is_stuck());
    }
}

#[test]
fn another_version_of_the_level_keeps_the_time_and_as_many_rings_as_it_has() {
    let mut live = solo(&field_with("start 0 0\nring 0 100 50\nring 0 300 50"));
    hold_up(&mut live, 1.5);
    for (rows, rings_taken) in
        [("ring 0 9 9\nring 0 9 9\nring 0 2000 50\npulse 0 900 900 -200 4", 2), ("ring 0 9 9", 1)]
    {
        let level = field_with(rows);
        live.change_level(&LoadedLevel::new(Arc::clone(&level)), Arc::new(Course::new(&level).unwrap()));
        let scene = scene_of(live.view(0));
        assert_eq!((scene.ground_seconds, scene.rings_taken), (live.race().tick().seconds(), rings_taken));
        assert!(
            scene.ground_seconds > 1.4 && scene.balls[0].center.z >= scene.balls[0].floor + RADIUS - 0.01
        );
        assert_eq!(hold_up(&mut live, 0.1), []);
    }
}
