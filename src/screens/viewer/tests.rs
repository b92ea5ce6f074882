//! The replay viewer's controls, judged by the clock that it shows,
//! and the opening of a friend's file.

use std::fs;
use std::sync::Arc;

use crate::screens::Route;
use crate::screens::testing::{Harness, PHONES};
use crate::store::settings::Action;
use crate::store::testing::{Scratch, level, run};
use crate::ui::canvas::Canvas;
use crate::ui::input::MenuKey::{Accept, Down, Left, PageDown, Right, Up};
use crate::view::testing::field_with;

fn viewer() -> Harness {
    Harness::new(Some(Route::Viewer(Arc::new(run(&level(1), 0)))))
}

#[track_caller]
fn expect_clock(game: &Harness, seconds: f64) {
    let clock: f64 = game.words().iter().find_map(|words| words.parse().ok()).unwrap();
    assert!((clock - seconds).abs() < 0.03, "the clock is at {clock}, not {seconds}");
}

#[test]
fn it_pauses_steps_skips_and_changes_speed() {
    let mut game = viewer();
    // A new window is told that it has no focus, before it gets it.
    game.input.was_interrupted = true;
    game.wait(1.0);
    game.moves(&[Right, Up]);
    game.wait(1.0);
    expect_clock(&game, 4.0);
    game.tap("Space");
    game.wait(1.0);
    game.moves(&[Left, Down, Down]);
    expect_clock(&game, 3.9);
    assert!(game.is_still);

    // A still picture draws no frames, so the press of Play comes with all the time since the last.
    game.input.menu.push(Accept);
    game.frame(60.0);
    game.wait(1.0);
    expect_clock(&game, 4.4);
}

#[test]
fn it_stops_at_either_end_and_plays_again() {
    let mut game = viewer();
    game.moves(&[Left]);
    expect_clock(&game, 0.0);
    game.moves(&[PageDown; 9]);
    expect_clock(&game, run(&level(1), 0).time.unwrap().seconds());
    assert!(game.is_still);
    game.click("▶");
    game.wait(0.5);
    expect_clock(&game, 0.5);
}

#[test]
fn a_click_on_the_time_line_takes_the_marble_there() {
    let mut game = viewer();
    let along = [200.0, 500.0, 200.0].map(|x| {
        game.click_at(egui::pos2(x, 478.0));
        game.scene.as_ref().unwrap().balls[0].center.y
    });
    assert!(along[0] > -5800.0 && along[1] > along[0] + 4000.0 && along[2] == along[0], "{along:?}");
}

#[test]
fn a_dropped_replay_can_be_raced_and_a_bad_one_is_refused() {
    let mut game = Harness::new(None);
    let scratch = Scratch::new();
    let path = scratch.root.path().join("friend.REPLAY");
    let bytes = run(&level(1), 0).to_bytes();
    for (bad, reason) in [(&bytes[..bytes.len() / 2], "damaged"), (b"1 2 3", "not a Crazy Marbles replay")] {
        fs::write(&path, bad).unwrap();
        game.screens.open_dropped(&path);
        game.settle();
        game.expect(reason);
        game.wait(11.0);
    }
    fs::write(&path, bytes).unwrap();
    game.screens.open_dropped(&path);
    game.settle();
    game.click_at(egui::pos2(850.0, 478.0));
    game.expect("Beat Player’s");
}

#[test]
fn it_counts_the_rings_of_a_run_and_gives_their_splits() {
    let replay = Arc::new(run(&field_with("start 0 4000\nring 0 4200 50"), 0));
    let mut game = Harness::new(Some(Route::Viewer(Arc::clone(&replay))));
    game.wait(0.2);
    game.expect("rings 0 of 1");
    game.wait(1.0);
    for words in ["rings 1 of 1", "The finish is open", &replay.splits.times[0].to_string()] {
        game.expect(words);
    }
    game.assert_fits("a ring in the viewer");
}

#[test]
fn a_key_a_button_and_a_click_go_round_the_cameras() {
    let mut game = viewer();
    let camera = |game: &Harness| game.scene.as_ref().unwrap().camera;
    let chase = camera(&game);
    game.tap("KeyC");
    game.expect("Trackside camera");
    assert!(camera(&game).eye.y > chase.eye.y + 500.0);
    game.input.press(0, Action::GiveUp);
    game.settle();
    game.assert_fits("the orbit's keys");
    let orbit = camera(&game);
    game.click("Orbit camera");
    assert_eq!(camera(&game).eye, orbit.eye);
    game.input.is_pad_in_use = true;
    game.frame(0.0);
    assert_eq!(game.keys_offered(), ["A", "← →", "↑ ↓", "LB RB", "X", "B"]);
    game.tap("KeyC");
    assert_eq!(camera(&game), chase);
}

#[test]
fn the_arrows_move_a_steered_camera_and_leave_the_time_alone() {
    let mut game = viewer();
    ["Space", "KeyC", "KeyC"].into_iter().for_each(|key| game.tap(key));
    let camera = |game: &Harness| game.scene.as_ref().unwrap().camera;
    let hold = |game: &mut Harness, key| {
        let before = camera(game);
        game.press(key, false);
        game.wait(0.5);
        assert!(!game.is_still);
        game.release(key);
        game.settle();
        assert!(game.is_still);
        (before, camera(game))
    };
    let (before, after) = hold(&mut game, "ArrowLeft");
    assert!(after.eye.x < before.eye.x - 100.0 && after.target == before.target);
    game.moves(&[PageDown]);
    assert!(camera(&game).eye.distance(after.target) > after.eye.distance(after.target) + 50.0);

    game.tap("KeyC");
    let (before, after) = hold(&mut game, "ArrowUp");
    assert!(after.eye.y > before.eye.y + 400.0 && after.eye.z >= 30.0);
    let (before, after) = hold(&mut game, "ArrowRight");
    assert!(after.eye == before.eye && after.target.x > before.target.x + 300.0);
    expect_clock(&game, 0.0);

    game.click_at(egui::pos2(500.0, 478.0));
    assert!(game.scene.as_ref().unwrap().balls[0].center.y > 0.0 && camera(&game) == after);
}

#[test]
fn fingers_seek_play_and_steer_a_camera_on_a_phone() {
    for canvas in PHONES {
        let mut game = viewer();
        game.hold(canvas);
        game.click("+");
        game.wait(1.0);
        expect_clock(&game, 2.0);
        let above_foot = if canvas == Canvas::Upright { 90.0 } else { 38.0 };
        game.swipe(game.safe_area().left_bottom() + egui::vec2(100.0, -above_foot), egui::vec2(600.0, 0.0));
        expect_clock(&game, run(&level(1), 0).time.unwrap().seconds());
        game.click("▶");
        expect_clock(&game, 0.0);

        game.click("Chase camera");
        game.click("Trackside camera");
        game.assert_fits_phones("the orbit");
        let way = |game: &Harness| {
            let camera = game.scene.as_ref().unwrap().camera;
            camera.eye - camera.target
        };
        let first = way(&game);
        game.spread(game.safe_area().center());
        assert!((first.length() / way(&game).length() - 3.0).abs() < 0.01);
        game.swipe(game.safe_area().center(), egui::vec2(120.0, 0.0));
        assert!(way(&game).angle_between(first) > 0.3);
        game.click("Race it");
        assert!(!game.shows("Orbit camera"));
    }
}
