//! Races against rivals, played from the title screen with keys, a gamepad's moves and the mouse,
//! and judged by what is drawn.

use std::fs;

use glam::DVec3;

use crate::level::{Level, built_in};
use crate::race::rival::Strength;
use crate::render::Ball;
use crate::screens::testing::Harness;
use crate::store::catalog::Catalog;
use crate::store::progress::Progress;
use crate::ui::input::MenuKey::*;

/// On the page of rivals, with a custom level Plain and a set Pair of two more, all flat.
fn on_the_page() -> Harness {
    let mut game = Harness::new(None);
    let plain = Level { bumps: Vec::new(), ..Level::clone(&built_in::levels()[0].level) }.to_dat();
    let session = game.session();
    fs::create_dir_all(session.folders.levels.join("Pair")).unwrap();
    for (file, text) in
        [("Plain.dat", &*plain), ("Pair/East.dat", &plain), ("Pair/West.dat", &plain), ("Torn.dat", "1 2")]
    {
        fs::write(session.folders.levels.join(file), text).unwrap();
    }
    session.catalog = Catalog::scan(&session.folders.level_folders());
    game.click("Rivals");
    game
}

fn count_down(game: &mut Harness) {
    game.wait_until(|game| !game.shows("studying"));
    game.wait(3.1);
}

fn balls(game: &Harness) -> &[Ball] {
    &game.scene.as_ref().unwrap().balls
}

fn places(game: &Harness) -> Vec<DVec3> {
    balls(game).iter().map(|ball| ball.center).collect()
}

#[test]
fn eight_different_marbles_wait_for_the_count_and_for_a_pause() {
    let mut game = on_the_page();
    game.tap("F1");
    game.expect("Race 1 of 5");
    for (index, ball) in balls(&game).iter().enumerate() {
        assert!(
            balls(&game)[..index]
                .iter()
                .all(|other| other.pattern != ball.pattern && other.color != ball.color)
        );
    }
    let grid = places(&game);
    assert_eq!(grid.len(), 8);
    game.press("KeyW", false);
    game.wait_until(|game| !game.shows("studying"));
    game.wait(2.8);
    assert_eq!(places(&game), grid);
    game.wait(1.2);
    assert!(places(&game).iter().zip(&grid).all(|(now, start)| now.y > start.y));

    game.tap("KeyP");
    let paused = places(&game);
    game.wait(2.0);
    game.tap("Enter");
    game.wait(1.0);
    assert_eq!(places(&game), paused);
    game.wait(0.5);
    assert_ne!(places(&game), paused);

    game.tap("KeyR");
    assert_eq!(places(&game)[0], grid[1], "the grid turns by one place");
}

#[test]
fn a_fall_holds_the_player_for_five_seconds_and_time_runs_out() {
    let mut game = on_the_page();
    game.click("Plain");
    game.click("Start");
    count_down(&mut game);
    game.tap("Backspace");
    game.wait(1.5);
    game.expect("Back in 4");
    game.assert_fits("a fall among rivals");
    game.expect("8th");
    assert!(balls(&game)[0].opacity < 1.0);
    game.wait(3.6);
    assert!(!game.shows("Back in"));
    game.wait(41.0);
    game.settle();
    game.expect("Time up");
    game.expect("Race again");
    game.assert_fits("the results among rivals");
    game.tap("Escape");
    game.expect("How many");
}

#[test]
fn a_gamepad_sets_up_a_cup_and_plays_it_to_the_podium() {
    let mut game = on_the_page();
    game.moves(&[Down; 6]);
    game.expect("A cup of 2 races");
    game.moves(&[Accept, Down, Right, Down, Left, Down, Accept]);
    game.expect("1 rival");
    game.expect("Novice");
    game.expect("Off");
    game.moves(&[Down, Accept]);
    game.press("KeyW", false);
    for onward in ["Next race", "Podium"] {
        count_down(&mut game);
        assert_eq!(balls(&game).len(), 2);
        game.wait(18.0);
        game.expect("1st place");
        game.expect("Racing");
        game.moves(&[Accept]);
        game.wait(1.0);
        game.expect("+8");
        game.expect(onward);
        game.moves(&[Accept]);
    }
    game.wait(2.0);
    for words in ["You win the cup!", "20 points", "16 points", "Aggie"] {
        game.expect(words);
    }
    game.assert_fits("the podium");
    let key = game.session().catalog.sets[0].key().unwrap();
    let mut saved = Progress::new(&game.session().folders.progress_file);
    saved.load().unwrap();
    assert_eq!(saved.strongest_beaten(key), Some(Strength::Novice));
    game.click("Race the cup again");
    game.expect("Race 1 of 2");
}

#[test]
fn a_broken_level_says_what_is_wrong_and_does_not_start() {
    let mut game = on_the_page();
    game.click("Torn");
    game.click("Start");
    game.expect("Torn.dat");
    game.expect("How many");
}

#[test]
fn a_long_frame_is_caught_up() {
    let progress_in_frames_of = |seconds: f64| {
        let mut game = on_the_page();
        game.tap("F1");
        count_down(&mut game);
        game.press("KeyW", false);
        let start = places(&game)[0].y;
        (0..(1.6 / seconds).round() as u32).for_each(|_| game.frame(seconds));
        places(&game)[0].y - start
    };
    let smooth = progress_in_frames_of(0.1);
    let stalled = progress_in_frames_of(0.8);
    assert!(smooth > 300.0 && (stalled - smooth).abs() < 0.1 * smooth, "{stalled} against {smooth}");
}
