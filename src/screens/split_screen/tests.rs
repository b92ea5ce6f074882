//! Split screens, played from the title with keys and gamepads, and judged by what is drawn.

use gilrs::{Axis, Button};
use glam::DVec3;

use crate::app::PadEvent::{Moved, PluggedIn, Pressed, PulledOut, Released};
use crate::platform::atomic;
use crate::screens::testing::Harness;
use crate::store::settings::Action;
use crate::view::testing::field_with;

const FORWARD: [&str; 4] = ["ArrowUp", "KeyW", "KeyI", "Numpad8"];

/// On the page where players join, with a cup Pair of two short levels. Each of these keys has been pressed.
fn joined_by(keys: &[&str]) -> Harness {
    let mut game = Harness::new(None);
    for name in ["East", "West"] {
        let path = game.session().folders.levels.join(format!("Pair/{name}.dat"));
        let level = field_with("start 0 4500\nring 0 5200 600");
        atomic::write_with_folder(&path, level.to_dat().as_bytes()).unwrap();
        game.input.changed.push(path);
    }
    game.click("Split screen");
    keys.iter().for_each(|key| game.tap(key));
    game
}

fn tap_button(game: &mut Harness, pad: usize, button: Button) {
    game.pad(pad, &[Pressed(button), Released(button)]);
}

/// Goes on to the start of the cup, without rivals.
fn race_alone(game: &mut Harness) {
    for words in ["Choose a race", "Pair", "How many"] {
        game.click(words);
    }
    game.expect("No rivals");
    game.click("Start");
    game.wait(3.1);
}

/// Of the marble that each view follows.
fn places(game: &Harness) -> Vec<DVec3> {
    game.scenes.iter().map(|scene| scene.balls[0].center).collect()
}

/// Whose marbles move within a moment.
fn moving(game: &mut Harness) -> Vec<usize> {
    let before = places(game);
    game.wait(0.3);
    let after = places(game);
    (0..before.len()).filter(|&seat| before[seat].distance(after[seat]) > 0.5).collect()
}

fn count_of(game: &Harness, words: &str) -> usize {
    game.words().iter().filter(|shown| **shown == words).count()
}

#[test]
fn players_join_pick_different_marbles_and_leave() {
    let mut game = joined_by(&["KeyJ"]);
    game.tap("Enter");
    game.expect("at least two players");
    tap_button(&mut game, 0, Button::South);
    for words in ["Player 1", "Swirl", "Player 2", "Stripes", "Press to join"] {
        game.expect(words);
    }
    game.tap("KeyL");
    assert!(game.shows("Spots") && game.shows("Stripes"), "a marble that is taken is passed over");
    tap_button(&mut game, 0, Button::DPadRight);
    assert!(game.shows("Spots") && game.shows("Checks"));
    game.click_after("Player 1", "◀");
    game.expect("Stripes");

    ["Numpad2", "Backspace", "KeyW"].into_iter().for_each(|key| game.tap(key));
    assert_eq!([count_of(&game, "Player 4"), count_of(&game, "WASD")], [1, 0]);
    game.assert_fits("four players");
    game.assert_fits_phones("four players");
    game.tap("KeyU");
    tap_button(&mut game, 0, Button::East);
    assert!(game.shows("Player 2") && !game.shows("Player 3"), "B leaves the seat, and not the page");
    game.assert_fits("two players");
    game.pad(1, &[Moved(Axis::LeftStickX, 1.0)]);
    game.expect("Player 3");
    game.pad(1, &[PulledOut]);
    assert!(!game.shows("Player 3"));
    tap_button(&mut game, 0, Button::East);
    assert!(game.shows("Player 2"), "a pad without a seat takes nobody else's");
    game.session().settings.race_keys.bind(Action::Back, vec!["Backspace".to_owned()]);
    ["Backspace", "Numpad0"].into_iter().for_each(|key| game.tap(key));
    assert!(game.shows("Press to join") && !game.shows("Player 1"));
    tap_button(&mut game, 0, Button::East);
    game.expect("The Tour");
}

#[test]
fn each_group_of_keys_pushes_and_gives_up_its_own_marble_alone() {
    let mut game = joined_by(&FORWARD);
    race_alone(&mut game);
    assert_eq!(game.scenes.len(), 4);
    assert_eq!(moving(&mut game), [0; 0]);
    for (seat, key) in FORWARD.into_iter().enumerate() {
        game.press(key, false);
        assert_eq!(moving(&mut game), Vec::from_iter(0..=seat));
    }
    for (seat, key) in ["Backspace", "KeyQ", "KeyU", "Numpad0"].into_iter().enumerate() {
        game.tap(key);
        game.wait(0.1);
        let held = game.words().iter().filter(|words| words.starts_with("Back in")).count();
        // A headline is drawn five times.
        assert_eq!(held, 5 * (seat + 1));
        let newest = game.words().into_iter().rfind(|words| words.starts_with("Back in")).unwrap();
        let quarter = 2.0 * game.place_of(newest).to_vec2() / game.size;
        assert_eq!(quarter.x as usize + 2 * quarter.y as usize, seat);
    }
}

#[test]
fn a_pad_moves_its_own_marble_and_nothing_else_moves_or_restarts_any() {
    let mut game = joined_by(&["KeyI"]);
    tap_button(&mut game, 3, Button::South);
    tap_button(&mut game, 5, Button::Start);
    game.session().settings.race_keys.bind(Action::Pause, vec!["KeyI".to_owned()]);
    race_alone(&mut game);
    game.press("ArrowUp", false);
    game.press("KeyW", false);
    game.pad(7, &[Moved(Axis::LeftStickY, 1.0), Pressed(Button::West)]);
    assert_eq!(moving(&mut game), [0; 0]);
    game.pad(5, &[Moved(Axis::LeftStickY, 1.0)]);
    assert_eq!(moving(&mut game), [2]);
    game.pad(3, &[Moved(Axis::LeftStickY, 0.5)]);
    game.tap("KeyR");
    tap_button(&mut game, 5, Button::North);
    assert_eq!(moving(&mut game), [1, 2]);
    game.press("KeyI", false);
    assert_eq!(moving(&mut game), [0, 1, 2]);
    assert!(!game.shows("Back in"));
}

#[test]
fn a_lost_pad_holds_the_race_until_it_or_another_controller_is_there() {
    let mut game = joined_by(&["KeyW"]);
    tap_button(&mut game, 0, Button::South);
    race_alone(&mut game);
    game.press("KeyW", false);
    assert_eq!(moving(&mut game), [0]);
    let lose = |game: &mut Harness, pad| {
        game.pad(pad, &[PulledOut]);
        game.tap("KeyS");
        game.wait(4.0);
        game.expect("Player 2’s gamepad is gone");
        assert_eq!(moving(game), [0; 0]);
    };
    lose(&mut game, 0);
    game.assert_question_fits("a lost pad");
    game.assert_question_fits_phones("a lost pad");
    game.tap("Escape");
    game.expect("Restart");
    game.tap("Enter");
    game.expect("gamepad is gone");
    game.pad(0, &[PluggedIn]);
    assert_eq!(moving(&mut game), [0; 0], "there is a count first");
    game.wait(3.0);
    assert_eq!(moving(&mut game), [0]);

    lose(&mut game, 0);
    game.pad(1, &[PluggedIn, Moved(Axis::LeftStickY, 1.0)]);
    game.wait(3.1);
    assert_eq!(moving(&mut game), [0, 1]);

    lose(&mut game, 1);
    game.tap("KeyK");
    game.wait(3.3);
    game.tap("KeyU");
    game.wait(0.1);
    game.expect("Back in");
    game.pad(0, &[PluggedIn]);
    game.expect("Player 2 now has: Gamepad");
}

#[test]
fn steering_that_goes_on_after_a_pause_does_not_move_its_cursor() {
    let mut game = joined_by(&FORWARD[..2]);
    race_alone(&mut game);
    game.tap("Escape");
    game.press("KeyW", false);
    game.wait(1.0);
    game.press("KeyW", true);
    game.settle();
    game.tap("Enter");
    game.wait(2.0);
    assert_eq!(moving(&mut game), [1]);
    game.tap("Escape");
    game.wait(1.0);
    ["ArrowDown", "ArrowDown", "Enter"].into_iter().for_each(|key| game.tap(key));
    game.expect("Gamepad dead zone");
}

#[test]
fn the_smallest_windows_hold_any_number_of_views() {
    for players in 2..=4 {
        let mut game = joined_by(&FORWARD[..players]);
        race_alone(&mut game);
        for size in [[1.0, 1.0], [40.0, 2000.0], [2000.0, 40.0]] {
            game.size = size.into();
            game.settle();
            assert_eq!(game.scenes.len(), players);
        }
    }
}

#[test]
fn every_view_names_its_player_and_fits_with_rivals_in_the_free_seats() {
    for players in 2..=4 {
        let mut game = joined_by(&FORWARD[..players]);
        game.click("Choose a race");
        game.click("East");
        game.expect(&format!("{} rivals", 8 - players));
        game.assert_fits("the choice of a race");
        game.click("Start");
        game.wait_until(|game| !game.shows("studying"));
        game.wait(0.5);
        game.expect("W A S D");
        // By then the rivals are out of sight, and so are their names.
        game.wait(9.0);
        assert_eq!(game.scenes.len(), players);
        assert_eq!(
            count_of(&game, "Aggie"),
            usize::from(players == 3),
            "only three leave room for the board"
        );
        for seat in 0..players {
            game.expect(&format!("Player {}", seat + 1));
        }
        assert_eq!([count_of(&game, "Left"), count_of(&game, "of 8")], [players; 2]);
        game.assert_fits_phones(&format!("{players} views"));
        game.assert_fits(&format!("{players} views"));
        game.tap("F3");
        game.tap("F4");
        assert_eq!(count_of(&game, "↑ Normal"), players);
        assert!(game.scenes.iter().all(|scene| scene.sight.far));
    }
}

#[test]
fn two_who_finish_together_share_the_win_and_a_tap_pauses() {
    let mut game = joined_by(&FORWARD[..2]);
    race_alone(&mut game);
    game.touch_at(game.safe_area().center());
    game.expect("Paused");
    game.tap("KeyP");
    game.wait(1.5);
    for key in &FORWARD[..2] {
        game.press(key, false);
    }
    game.wait(6.0);
    game.expect("Dead heat");
}

#[test]
fn a_cup_waits_for_the_last_player_and_ends_on_the_podium() {
    let mut game = joined_by(&FORWARD[..2]);
    race_alone(&mut game);
    game.press("ArrowUp", false);
    for onward in ["Next race", "Podium"] {
        game.wait(4.0);
        game.expect("1st place");
        assert_eq!(game.scenes.len(), 2);
        game.press("KeyW", false);
        game.wait(7.0);
        game.release("KeyW");
        for words in ["Player 1 wins", "+10", "+8"] {
            game.expect(words);
        }
        game.click(onward);
        game.wait(3.1);
    }
    for words in ["Player 1 wins the cup!", "20 points", "16 points"] {
        game.expect(words);
    }
    game.assert_fits("the podium");
    let key = game.session().catalog.sets[0].key().unwrap();
    assert_eq!(game.session().progress.strongest_beaten(key), None);
}
