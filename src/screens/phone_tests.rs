//! The menus and the races on both canvases of a phone, reached by fingers alone.

use std::sync::Arc;

use egui::{TouchPhase, vec2};

use super::Route;
use super::testing::{Harness, PHONES};
use crate::platform::atomic;
use crate::session::race_plan::RacePlan;
use crate::store::author_runs;
use crate::store::catalog::{Entry, Set};
use crate::store::standing::Stop;
use crate::ui::canvas::Canvas;
use crate::view::testing::field_with;

fn phone(first: Option<Route>) -> Harness {
    let mut game = Harness::new(first);
    game.hold(Canvas::Upright);
    game
}

/// Taps each of these buttons or rows, and checks each screen on the way.
fn check_along(game: &mut Harness, taps: &[&str]) {
    for words in taps {
        game.click(words);
        game.assert_fits_phones(words);
    }
}

fn save(game: &mut Harness, name: &str, text: &str) {
    let path = game.session().folders.levels.join(name);
    atomic::write_with_folder(&path, text.as_bytes()).unwrap();
    game.input.changed.push(path);
    game.settle();
}

/// Holds the stick up the course.
fn roll(game: &mut Harness, seconds: f64) {
    let at = game.safe_area().center_bottom() - vec2(0.0, 150.0);
    game.finger(1, TouchPhase::Start, at);
    game.finger(1, TouchPhase::Move, at - vec2(0.0, 60.0));
    game.wait(seconds);
    game.finger(1, TouchPhase::End, at - vec2(0.0, 60.0));
    game.settle();
}

#[test]
fn the_title_and_the_settings_fit() {
    let mut game = phone(None);
    game.assert_fits_phones("the title");
    check_along(&mut game, &["Settings", "Gamepad dead zone", "Sound", "Picture", "Camera", "Player"]);
    assert!(!game.shows("Keys"));
    game.click("Name");
    game.assert_question_fits_phones("typing");
}

#[test]
fn the_level_menu_fits() {
    let mut game = phone(Some(Route::Levels));
    game.session().records.add_level(&author_runs::built_in(0)).unwrap();
    save(&mut game, "odd.dat", "1 2 3\n4 5 6\n7 8 9\n1\n0 0 200 -30\n5000 0 50 10\n");
    save(&mut game, "torn.dat", "1 2");
    game.assert_fits_phones("the list");
    for row in [
        "Crazy Marbles",
        "Meadow",
        "New level",
        "Your levels folder",
        "torn",
        "Random level",
        "Today’s level",
    ] {
        game.swipe(game.safe_area().center(), vec2(0.0, 300.0));
        if !game.shows(row) {
            game.swipe(game.safe_area().center(), vec2(0.0, -200.0));
        }
        game.click(row);
        game.wait_until(|game| !game.shows("Making the level"));
        game.assert_fits_phones(row);
        game.click("←");
    }
    game.swipe(game.safe_area().center(), vec2(0.0, -200.0));
    game.click("odd");
    game.wait_until(|game| game.shows("2 warnings"));
    check_along(&mut game, &["2 warnings"]);
    game.expect("Warning 2 of 2");
}

#[test]
fn the_records_fit_and_open_on_the_table_that_was_asked_for() {
    let mut game = phone(Some(Route::Levels));
    for _ in 0..10 {
        game.session().records.add_level(&author_runs::built_in(0)).unwrap();
    }
    game.click("Meadow");
    game.click("Records");
    game.expect("Race it");
    game.assert_fits_phones("a table");
    check_along(&mut game, &["←", "Canyon"]);
}

#[test]
fn the_tour_fits_and_a_finish_there_brings_a_design() {
    let mut game = phone(Some(Route::Tour));
    for stop in Stop::all() {
        if stop.level == 0 && stop.cup > 0 {
            game.click("▶");
        }
        if stop != Stop::default() {
            game.click(&stop.built_in().listed.name);
        }
        game.expect(stop.built_in().listed.about.as_deref().unwrap());
        game.assert_fits_phones(&stop.built_in().listed.name);
    }
    check_along(&mut game, &["NEXT TARGET", "Race"]);
    game.drive(&author_runs::built_in_commands(Stop::default().built_in_index()));
    game.wait(1.0);
    game.expect("A new marble: Star");
    game.assert_fits_phones("new medals");
    check_along(&mut game, &["Menu", "MARBLES", "Dragon's eye"]);
}

#[test]
fn a_race_fits_with_its_hints_and_rings() {
    let level = field_with("start 0 5000\nring 0 5200 50\nring 600 4000 50\nspring 400 5500 100 200");
    let mut game = phone(Some(Route::Race(RacePlan::unsaved("A level with rings", level).unwrap())));
    game.expect("Drag anywhere");
    game.assert_fits_phones("at the start");
    roll(&mut game, 1.0);
    game.expect("Ring 1 of 2");
    game.assert_fits_phones("a ring");
    roll(&mut game, 2.0);
    game.expect("The finish is shut");
    game.assert_fits_phones("a shut finish");
}

#[test]
fn the_overlays_the_pause_and_the_time_out_fit() {
    let mut game = phone(Some(Route::Race(RacePlan::unsaved("Plain", field_with("")).unwrap())));
    roll(&mut game, 0.1);
    game.wait(8.0);
    game.session().meters.adapter = "A graphics adapter, Vulkan".to_owned();
    game.session().overlays.performance = true;
    game.session().overlays.vectors = true;
    game.assert_fits_phones("the overlays");
    game.input.was_interrupted = true;
    game.settle();
    game.assert_question_fits_phones("the pause");
    game.click("Resume");
    game.wait(40.0);
    game.expect("Time up");
    game.assert_fits_phones("time up");
}

#[test]
fn a_set_leads_through_its_results_and_the_name_to_the_totals() {
    let entry = Entry::unsaved("Clashing Rocks", field_with("start 0 5500"));
    let set = Set { name: "Short".to_owned(), path: None, entries: vec![entry; 5], problem: None };
    let mut game = phone(Some(Route::Race(RacePlan::set(set).unwrap())));
    roll(&mut game, 4.0);
    assert!(!game.screens.context.text_edit_focused());
    game.assert_fits_phones("a first finish");
    check_along(&mut game, &["Add your name"]);
    game.type_text("Ann");
    game.click("Done");
    assert_eq!(game.session().settings.player_name.as_deref(), Some("Ann"));
    for _ in 0..4 {
        game.click("Next");
        roll(&mut game, 4.0);
    }
    game.assert_fits_phones("a last finish");
    check_along(&mut game, &["Totals"]);
}

#[test]
fn a_challenge_from_a_code_fits() {
    let mut game = phone(None);
    let run = Arc::new(author_runs::built_in(0));
    let entry = game.session().entry_of(&run);
    game.session().share(&entry, Some(&run));
    game.settle();
    game.paste(&game.clipboard.clone());
    game.expect("Beat ");
    game.assert_fits_phones("a challenge");

    game.session().share(&Entry::unsaved("A gift", field_with("ring 0 0 90")), None);
    game.settle();
    game.paste(&game.clipboard.clone());
    game.assert_fits_phones("a level to keep");
    game.click("Keep the level");
    assert_eq!(game.session().catalog.custom.len(), 1);
    game.expect("Ready");
}

#[test]
fn a_cup_against_rivals_fits_up_to_the_podium() {
    let mut game = phone(None);
    check_along(&mut game, &["Rivals"]);
    save(&mut game, "Short/One.dat", &field_with("start 0 5000").to_dat());
    check_along(&mut game, &["Short", "Start"]);
    game.wait_until(|game| !game.shows("studying"));
    roll(&mut game, 4.0);
    game.assert_fits_phones("among rivals");
    roll(&mut game, 10.0);
    if game.shows("Skip ahead") {
        game.click("Skip ahead");
        game.wait(1.0);
    }
    game.assert_fits_phones("the places");
    game.click("Podium");
    game.wait(3.0);
    game.assert_fits_phones("the podium");
}

#[test]
fn a_long_notice_stays_in_the_safe_area_and_off_the_menu() {
    for canvas in PHONES {
        let mut game = Harness::new(None);
        let words = "A notice of so many words that they take more than a line of a phone";
        game.hold(canvas);
        // As at the start, when the menu has yet to find its size.
        game.screens.context.memory_mut(|memory| memory.reset_areas());
        game.session().notices.flash(words);
        game.settle();
        assert!(game.is_all_in_sight());
        assert!(game.place_of(words).distance(game.place_of("Settings")) > 150.0, "{canvas:?}");
    }
}
