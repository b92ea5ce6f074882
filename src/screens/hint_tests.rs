//! The lines that explain new elements, as a race shows them and the file of progress keeps them.

use super::Route;
use super::testing::Harness;
use crate::session::race_plan::RacePlan;
use crate::store::catalog::Entry;
use crate::store::progress::Progress;
use crate::view::testing::field_with;

#[test]
fn a_hint_waits_at_the_start_and_through_a_pause_and_is_then_kept_as_seen() {
    let level = field_with("start 0 0\nspring 400 600 100 200\npulse -400 900 200 -50 4\nice 0 5500 100");
    let mut game = Harness::new(Some(Route::Race(RacePlan::level(Entry::unsaved("New", level)).unwrap())));
    game.wait(10.0);
    game.expect("throws you up");
    game.expect("swells and flattens");
    game.assert_fits("two hints");

    game.tap("ArrowUp");
    game.tap("KeyP");
    game.wait(10.0);
    game.tap("KeyP");
    game.wait(3.0);
    game.expect("throws you up");
    game.wait(4.0);
    game.tap("KeyR");
    assert!(!game.shows("throws you up"));

    game.tap("Escape");
    let mut stored = Progress::new(&game.session().folders.progress_file);
    stored.load().unwrap();
    assert_eq!(["spring", "pulse", "ice"].map(|word| stored.is_explained(word)), [true, true, false]);
}
