use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::*;
use crate::ground::testing::bump;
use crate::level::{Bump, Level, built_in};
use crate::physics::tuning::TICK;
use crate::race::Time;
use crate::screens::Route;
use crate::screens::testing::Harness;
use crate::session::AuthorRun;
use crate::store::author_runs;
use crate::store::catalog::{Entry, Set};
use crate::view::testing::field_with;

fn level(bumps: &[Bump]) -> Level {
    Level { bumps: bumps.to_vec(), ..Level::clone(&built_in::levels()[0].level) }
}

fn on_empty_field(mode: Mode) -> Harness {
    Harness::new(Some(Route::Race(RacePlan::unsaved("Plain", Arc::new(level(&[]))).unwrap().with_mode(mode))))
}

fn marble(game: &Harness) -> DVec3 {
    game.scene.as_ref().unwrap().balls[0].center
}

/// Holds Up to the finish, in frames of this length.
fn roll_to_the_finish(game: &mut Harness, frame: f64) {
    game.press("KeyW", false);
    (0..(16.2 / frame) as u32).for_each(|_| game.frame(frame));
    game.settle();
}

fn level_times(game: &mut Harness, level: &Level) -> Vec<Time> {
    game.session().records.of_level(level).top().iter().map(|record| record.time).collect()
}

#[test]
fn all_five_levels_lead_from_the_title_to_the_totals() {
    let mut game = Harness::new(None);
    game.expect("Michael Boyko");
    game.tap("F1");
    let mut total = Vec::new();
    for index in 0..5 {
        game.expect(&format!("Level {} of 5", index + 1));
        for command in author_runs::built_in_commands(index) {
            game.input.steer(0, DVec2::new(command.push.x.into(), command.push.y.into()) / 127.0);
            game.frame(TICK);
        }
        game.settle();
        total.extend(author_runs::built_in(index).time);
        game.expect(&total[index].to_string());
        game.tap("F1");
    }
    let total: Time = total.into_iter().sum();
    game.expect(&total.to_string());
    game.assert_fits("the totals");
    game.expect("clean run");
    let table = game.session().records.of_set(built_in::levels().iter().map(|each| &*each.level));
    assert_eq!(table.top_clean()[0].time, total);
    game.tap("F1");
    game.expect("Michael Boyko");
}

#[test]
fn the_result_does_not_depend_on_the_frame_rate() {
    let mut game = on_empty_field(Mode::Timed);
    for frames_a_second in [7.0, 60.0, 144.0] {
        roll_to_the_finish(&mut game, 1.0 / frames_a_second);
        game.release("KeyW");
        game.tap("F1");
    }
    let times = level_times(&mut game, &level(&[]));
    assert!(times.len() == 3 && times[0] == times[2], "{times:?}");
}

#[test]
fn the_clock_waits_for_a_push_and_time_up_offers_another_try() {
    let mut game = on_empty_field(Mode::Timed);
    game.wait(3.0);
    game.expect("45.0");
    game.tap("ArrowUp");
    game.tap("Backspace");
    game.wait(0.2);
    game.expect("+5 s");
    game.wait(41.0);
    game.settle();
    game.expect("Time up");
    game.assert_fits("time up");
    game.tap("F1");
    game.expect("Ready");
}

#[test]
fn the_view_fits_a_tall_window_before_the_first_push() {
    let mut game = on_empty_field(Mode::Timed);
    game.settle();
    let fov = |game: &Harness| game.scene.as_ref().unwrap().camera.fov;
    let usual = fov(&game);
    game.session().meters.size = glam::UVec2::new(600, 1000);
    game.settle();
    assert!(fov(&game) > usual + 20.0);
}

#[test]
fn a_test_drive_keeps_showing_the_way_back() {
    let mut game = on_empty_field(Mode::TestDrive(DVec2::ZERO));
    game.tap("ArrowUp");
    game.wait(10.0);
    game.expect("Back to the editor");
}

#[test]
fn losing_focus_pauses_and_only_the_player_resumes_after_a_count() {
    let mut game = on_empty_field(Mode::Timed);
    game.press("ArrowUp", false);
    game.wait(2.0);
    game.input.was_interrupted = true;
    game.settle();
    let paused_at = marble(&game);
    game.wait(5.0);
    game.expect("Paused");
    assert!(game.is_still);

    game.tap("F12");
    game.wait(1.0);
    assert_eq!(marble(&game), paused_at);
    game.wait(0.5);
    assert!(marble(&game).y > paused_at.y);
}

#[test]
fn it_takes_two_escapes_to_quit_however_the_pause_began() {
    for keys in [&["Escape", "Escape"][..], &["KeyP", "Escape", "Escape"]] {
        let mut game = on_empty_field(Mode::Timed);
        game.tap("ArrowUp");
        for key in keys {
            assert!(!game.screens.has_quit());
            game.tap(key);
        }
        assert!(game.screens.has_quit());
    }
}

#[test]
fn the_name_is_asked_once_and_the_best_run_becomes_the_ghost() {
    let mut game = on_empty_field(Mode::Timed);
    roll_to_the_finish(&mut game, 0.1);
    assert_eq!(level_times(&mut game, &level(&[])).len(), 1, "saved before it has a name");
    game.wait(1.5);
    assert!(!game.press("KeyW", true), "the key held from the race would type");
    game.release("KeyW");
    game.tap("KeyR");
    game.type_text("Rø");
    game.tap("Enter");
    game.expect("Rø");
    assert_eq!(game.session().records.of_level(&level(&[])).top()[0].player, "Rø");

    game.click("Again");
    game.tap("ArrowUp");
    game.wait(1.0);
    let balls = &game.scene.as_ref().unwrap().balls;
    assert!(balls[1].center.y > balls[0].center.y + 200.0, "the ghost is ahead");
    game.press("KeyW", false);
    game.wait(4.2);
    assert!(
        game.words().iter().any(|words| words.starts_with("+0.9") || words.starts_with("+1.0")),
        "{:?}",
        game.words()
    );
    for words in ["Behind", "Time", "05.2", "Left", "39.8"] {
        game.expect(words);
    }
    game.assert_fits("a split");
    game.wait(14.0);
    game.expect("on the record");
    game.assert_fits("the results");
    assert!(!game.shows("Your name"));
}

#[test]
fn one_escape_does_not_end_a_set_and_the_last_level_is_recorded_once() {
    let entry = Entry::unsaved("Plain", Arc::new(level(&[])));
    let set = Set { name: "Pair".to_owned(), path: None, entries: vec![entry; 2], problem: None };
    let mut game = Harness::new(Some(Route::Race(RacePlan::set(set).unwrap())));
    game.session().settings.player_name = Some("A".to_owned());
    roll_to_the_finish(&mut game, 0.1);
    game.release("KeyW");
    game.tap("F1");
    game.tap("ArrowUp");
    game.wait(46.0);
    game.tap("Escape");
    game.expect("Time up");

    game.tap("F1");
    roll_to_the_finish(&mut game, 0.1);
    game.tap("KeyR");
    game.click("Totals");
    game.expect("31.652");
    assert!(!game.shows("clean run"));
}

#[test]
fn practice_has_no_clock_and_leaves_no_record() {
    let mut game = on_empty_field(Mode::Practice);
    game.tap("ArrowUp");
    game.wait(50.0);
    roll_to_the_finish(&mut game, 0.1);
    game.expect("in practice");
    assert_eq!(level_times(&mut game, &level(&[])), []);
}

#[test]
fn a_saved_file_changes_the_running_level_and_a_broken_one_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.dat");
    let save = |game: &mut Harness, path: &Path, text: &str| {
        std::fs::write(path, text).unwrap();
        game.input.changed.push(path.to_owned());
        game.settle();
    };
    std::fs::write(&path, level(&[]).to_dat()).unwrap();
    let mut game = Harness::new(Some(Route::for_path(&path).unwrap()));
    game.tap("ArrowUp");
    game.wait(0.5);
    let before = marble(&game);

    save(&mut game, &path, &level(&[bump(0.0, -5900.0, 300.0, -80.0)]).to_dat());
    game.expect("Practice");
    assert!(marble(&game).distance(before + DVec3::Z * 80.0) < 1.0);

    save(&mut game, &path, "1 2 3\n4 5 6\n7 8 9\n1\n0 0 -5 10\n");
    game.expect("line 5");
    assert_eq!(game.scene.as_ref().unwrap().terrain.level.bumps.len(), 1);
    save(&mut game, &path, &level(&[]).to_dat());
    assert!(!game.shows("line 5"));
}

#[test]
fn the_overlays_begin_off_and_each_key_switches_its_own() {
    let mut game = on_empty_field(Mode::Timed);
    let state = |game: &Harness| {
        let scene = game.scene.as_ref().unwrap();
        [
            game.shows("fps"),
            game.shows("Tangent") && !scene.rods.is_empty(),
            scene.sight.far,
            !scene.sight.fog,
        ]
    };
    for (index, keys) in
        [["F2", "Digit2"], ["F3", "Digit3"], ["F4", "Digit4"], ["F5", "Digit5"]].iter().enumerate()
    {
        assert_eq!(state(&game), [false; 4]);
        game.tap(keys[0]);
        assert_eq!(state(&game), std::array::from_fn(|each| each == index));
        game.tap(keys[1]);
    }
}

#[test]
fn the_first_finish_offers_only_keys_that_do_what_they_say() {
    let entry = Entry::unsaved("Plain", Arc::new(level(&[])));
    let set = Set { name: "Pair".to_owned(), path: None, entries: vec![entry; 2], problem: None };
    let mut game = Harness::new(Some(Route::Race(RacePlan::set(set).unwrap())));
    roll_to_the_finish(&mut game, 0.1);
    game.release("KeyW");
    game.expect("First finish!");
    assert_eq!(game.keys_offered(), [""; 0]);
    game.wait(1.5);
    assert_eq!(game.keys_offered(), ["Enter", "Esc"]);
    game.assert_fits("the question of the name");
    game.type_text("r");
    game.tap("Escape");
    assert_eq!(game.session().settings.player_name, None);
    assert_eq!(game.keys_offered(), ["C", "K", "F1", "R", "Esc"]);
    game.assert_fits("the results in a set");
    game.tap("KeyR");
    game.expect("Ready");
    game.expect("Level 1 of 2");
}

#[test]
fn a_level_that_the_solver_gave_up_on_says_why_it_has_no_medals() {
    let mut game = Harness::new(None);
    let plan = RacePlan::unsaved("Plain", Arc::new(level(&[]))).unwrap();
    let mut screen = RaceScreen::new(plan, game.session());
    screen.targets.author = AuthorRun::NotFound;
    game.push(screen);
    game.expect("No medals: the solver found no way.");
    game.assert_fits("ready, without medals");
    roll_to_the_finish(&mut game, 0.1);
    game.expect("First finish!");
    game.expect("No medals: the solver found no way.");
    game.assert_fits("the results, without medals");
}

fn on_field_with(rows: &str, mode: Mode) -> Harness {
    Harness::new(Some(Route::Race(RacePlan::unsaved("Living", field_with(rows)).unwrap().with_mode(mode))))
}

#[test]
fn rings_are_counted_and_a_shut_finish_says_why() {
    let mut game =
        on_field_with("start 0 5000\nring 0 5200 50\nring 600 4000 50\nring 0 4000 50", Mode::Timed);
    game.expect("Take the 3 rings in order to open the finish.");
    game.expect("0/3");
    game.assert_fits("ready, with rings");
    game.press("ArrowUp", false);
    game.wait(1.0);
    game.expect("Ring 1 of 3");
    game.expect("1/3");
    game.assert_fits("a ring");
    game.wait(2.0);
    for words in ["The finish is shut", "Rings 2 and 3 are still to take", "+5 s", "1/3"] {
        game.expect(words);
    }
    game.assert_fits("a shut finish");
}

#[test]
fn the_ground_stands_still_before_the_first_push_and_through_a_pause() {
    for mode in [Mode::Timed, Mode::Practice, Mode::TestDrive(DVec2::ZERO)] {
        let mut game = on_field_with("pulse 0 1000 200 -200 3", mode);
        let ground_seconds = |game: &Harness| game.scene.as_ref().unwrap().ground_seconds;
        game.wait(0.5);
        game.expect("The ground moves once you do.");
        assert_eq!(ground_seconds(&game), 0.0);
        game.tap("ArrowUp");
        game.wait(0.5);
        game.tap("KeyP");
        let paused_at = ground_seconds(&game);
        game.wait(0.5);
        assert!((0.5..0.7).contains(&paused_at) && ground_seconds(&game) == paused_at, "{paused_at}");
    }
}
