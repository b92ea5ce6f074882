//! The game and the lab by fingers alone.

use egui::vec2;
use glam::vec3;

use super::tests::{in_lab, on_screen, playing};
use super::*;
use crate::party::seek::map::Tile;
use crate::screens::Route;
use crate::screens::testing::{Harness, PHONES};
use crate::ui::canvas::Canvas;

#[test]
fn a_walk_takes_two_taps_and_the_other_orders_a_button() {
    for canvas in [Canvas::Upright, Canvas::Sideways, Canvas::Full] {
        let mut harness = playing(".........\n..@.....B\n.........", &[PlayedBy::Human]);
        harness.hold(canvas);
        for (column, words) in [(3.0, "5 steps left"), (4.0, "5 steps left"), (4.0, "3 steps left")] {
            harness.click_at(on_screen(&harness, vec3(column, -1.0, 0.0)));
            harness.wait(1.0);
            harness.expect(words);
        }
        (0..3).for_each(|_| harness.click("◀ Turn"));
        assert!(!harness.shows("Throw"));
        (0..3).for_each(|_| harness.click("Turn ▶"));
        harness.click("Throw, 76%");
        harness.wait(1.0);
        harness.expect("Attacked");
        harness.click("End turn");
        harness.wait(5.0);
        harness.expect("round 2");
    }
}

#[test]
fn every_page_fits_a_phone() {
    let options = SeekOptions { campers: 4, seed: Some(1), map: None };
    let mut harness = Harness::new(Some(Route::Seek(SeekRoute::Setup(options))));
    harness.hold(Canvas::Upright);
    for words in ["How to play", "Got it", "Play", "Menu", "Leave", "Sight lab", "Save"] {
        harness.click(words);
        harness.assert_fits_phones(words);
    }
    harness.click("Cancel");
    harness.assert_fits_phones("the lab");
    harness.click("Load");
    harness.assert_fits_phones("the maps to load");

    let mut harness = playing("@B.", &[PlayedBy::Human]);
    harness.hold(Canvas::Sideways);
    harness.assert_fits_phones("an attack");
    for _ in 0..3 {
        harness.click("End turn");
        harness.wait(4.0);
    }
    harness.expect("All campers are down");
    harness.assert_fits_phones("the end");
}

#[test]
fn in_the_lab_one_finger_moves_the_viewer_or_draws_and_two_only_zoom() {
    for canvas in PHONES {
        let mut rows = vec![".".repeat(21); 15];
        rows[7].replace_range(10..11, "@");
        let mut harness = in_lab(&rows.join("\n"));
        harness.hold(canvas);
        let middle = harness.place_of("@");
        harness.swipe(middle, vec2(0.0, -54.0));
        harness.expect("At 10,4");

        harness.click("Wall");
        harness.spread(middle);
        assert!(!harness.shows("*"), "{canvas:?}");
        harness.swipe(harness.place_of("@") + vec2(-48.0, 48.0), vec2(96.0, 0.0));
        harness.click("Save");
        harness.type_text("Glade");
        harness.click("Done");
        let map = MapChoice::File(harness.session().folders.maps.join("Glade.txt")).load(0).unwrap();
        let walls = map.tiles.cells().filter(|&cell| map.tiles.get(cell) == Some(Tile::Wall));
        assert_eq!(Vec::from_iter(walls.map(|cell| (cell.x, cell.y))), [(9, 8), (10, 8), (11, 8)]);
    }
}
