//! The lists and forms by fingers alone.

use egui::vec2;

use super::Route;
use super::testing::{Harness, PHONES};
use crate::ui::canvas::Canvas;

fn on_phone(route: Route, canvas: Canvas) -> Harness {
    let mut game = Harness::new(Some(route));
    game.hold(canvas);
    game
}

#[test]
fn a_list_follows_a_finger_which_then_chooses_nothing() {
    for canvas in PHONES {
        let mut game = on_phone(Route::Levels, canvas);
        let before = game.place_of("Inferno");
        game.swipe(before, vec2(0.0, -110.0));
        assert!((game.place_of("Inferno").y - (before.y - 110.0)).abs() < 1.5);
        assert!(!game.shows("Practice"));
        game.click("Inferno");
        game.expect("Practice");
    }
}

#[test]
fn upright_the_way_back_leads_from_the_details_to_the_list_and_then_out() {
    let mut game = on_phone(Route::Levels, Canvas::Upright);
    game.click("Canyon");
    assert!(!game.shows("Glacier"));
    game.click("←");
    game.expect("Glacier");
    game.click("←");
    game.expect("Michael Boyko");
}

#[test]
fn a_text_is_finished_or_cancelled_by_its_buttons() {
    for canvas in PHONES {
        let mut game = on_phone(Route::Settings, canvas);
        for (typed, button) in [("Ann", "Done"), ("Bob", "Cancel")] {
            game.click("Name");
            game.type_text(typed);
            game.click(button);
            assert_eq!(game.session().settings.player_name.as_deref(), Some("Ann"));
            assert!(!game.screens.context.text_edit_focused());
        }
    }
}

#[test]
fn a_slider_follows_a_finger_across_but_not_one_that_scrolls() {
    let mut game = on_phone(Route::Settings, Canvas::Upright);
    game.click("Sound");
    let usual = game.session().settings.music_volume;
    let on_track = egui::pos2(270.0, game.place_of("Music").y);
    game.swipe(on_track, vec2(-20.0, 60.0));
    assert_eq!(game.session().settings.music_volume, usual);
    game.swipe(on_track, vec2(-200.0, 10.0));
    assert_eq!(game.session().settings.music_volume, 0.0);
}
