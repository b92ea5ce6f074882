//! Every screen in the smallest windows, with a notice up.
//! Those that take a whole race or a server to reach are checked in the tests that get there.

use std::sync::Arc;

use super::Route;
use super::testing::Harness;
use crate::store::author_runs;
use crate::store::leaderboards::FirstTable;
use crate::ui::input::MenuKey::{Accept, Back, Down};

/// Goes from the title through each of these buttons or rows, and checks each screen on the way.
fn check_along(clicks: &[&str]) -> Harness {
    let mut game = Harness::new(None);
    for words in clicks {
        game.click(words);
        game.assert_fits(words);
    }
    game
}

fn check_questions(game: &mut Harness, buttons: &[&str]) {
    for words in buttons {
        game.click(words);
        game.assert_question_fits(words);
        game.moves(&[Back]);
    }
}

#[test]
fn the_title_and_a_race_fit() {
    let mut game = Harness::new(None);
    game.assert_fits("the title");
    game.click("Play");
    game.assert_fits("ready");
    for key in ["F2", "F3", "ArrowUp", "KeyP"] {
        game.tap(key);
        game.assert_fits(key);
    }
}

#[test]
fn the_level_menu_fits() {
    let mut game = check_along(&["Levels", "Meadow", "New level", "Your levels folder"]);
    game.click("Random level");
    game.wait_until(|game| game.shows("Bronze"));
    game.assert_fits("a random level");
}

#[test]
fn the_settings_fit() {
    let mut game = check_along(&[
        "Settings",
        "Sound",
        "Picture",
        "Camera",
        "Keys",
        "Magic Maze keys",
        "Hide'n Seek keys",
    ]);
    game.moves(&[Down]);
    for _ in 0..4 {
        game.moves(&[Accept]);
        for _ in 0..5 {
            game.moves(&[Down]);
            game.assert_fits("a setting's help");
        }
        game.moves(&[Back, Down]);
    }
}

#[test]
fn the_records_and_the_viewer_fit() {
    let mut game = Harness::new(Some(Route::Records(FirstTable::Any)));
    game.assert_fits("no records");
    for _ in 0..10 {
        game.session().records.add_level(&author_runs::built_in(0)).unwrap();
    }
    game.moves(&[Back]);
    game.click("Records");
    game.click("Meadow");
    game.moves(&[Accept]);
    game.assert_fits("a table of records");
    Harness::new(Some(Route::Viewer(Arc::new(author_runs::built_in(0))))).assert_fits("the viewer");
}

#[test]
fn the_pages_of_rivals_and_of_the_network_fit() {
    check_along(&["Rivals", "Meadow"]);
    check_along(&["Network", "Join by address", "Address"]);
}

#[test]
fn the_editor_fits() {
    check_questions(&mut check_along(&["Editor"]), &["Help", "Open", "Save as"]);
}

#[test]
fn the_party_games_fit() {
    let mut game = check_along(&["Magic Maze", "How to play"]);
    game.moves(&[Back]);
    game.click("Start");
    game.wait(3.0);
    game.assert_fits("the maze");
    game.tap("Escape");
    game.assert_fits("the maze's pause");

    check_along(&["Hide'n Seek", "How to play", "Close", "Play", "Menu"]);
    check_questions(&mut check_along(&["Hide'n Seek", "Sight lab"]), &["Save", "Load"]);
}
