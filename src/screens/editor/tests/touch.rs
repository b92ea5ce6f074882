//! The editor by fingers alone, on both phones and on a tablet.

use egui::TouchPhase;

use super::*;
use crate::screens::testing::PHONES;
use crate::ui::canvas::Canvas;

fn empty_on(canvas: Canvas) -> Harness {
    let mut game = editing(FirstLevel::copy("Empty", &Level { bumps: Vec::new(), ..example_level() }));
    game.hold(canvas);
    game
}

fn tap_all(game: &mut Harness, buttons: &[&str]) {
    buttons.iter().for_each(|words| game.click(words));
}

#[test]
fn fingers_place_move_size_type_delete_undo_and_save() {
    for canvas in [Canvas::Upright, Canvas::Sideways, Canvas::Full] {
        let mut game = empty_on(canvas);
        tap_all(&mut game, &["Tools", "Hole"]);
        click_field(&mut game, -200.0, -5000.0);
        assert_eq!(shown(&game).bumps, [bump(-200.0, -5000.0, 150.0, 500.0)], "{canvas:?}");

        let from = place(&game, -200.0, -5000.0);
        game.swipe(from, place(&game, 100.0, -5200.0) - from);
        let rim = place(&game, 250.0, -5200.0);
        game.swipe(rim + vec2(19.0, 0.0), place(&game, 350.0, -5200.0) - rim);
        assert_eq!(shown(&game).bumps, [bump(100.0, -5200.0, 250.0, 500.0)], "{canvas:?}");

        game.click("Adjust");
        for (field, typed, button) in [("Depth  500", "320", "Done"), ("Depth  320", "7", "Cancel")] {
            game.click(field);
            game.type_text(typed);
            game.click(button);
        }
        tap_all(&mut game, &["Adjust", "Delete"]);
        assert_eq!(shown(&game).bumps, []);
        tap_all(&mut game, &["Undo", "Menu", "Save"]);
        game.type_text("Pit");
        game.click("Done");
        let path = game.session().folders.levels.join("Pit.dat");
        assert_eq!(saved(&path).bumps, [bump(100.0, -5200.0, 250.0, 320.0)], "{canvas:?}");
        game.click("Back");
        game.expect("Magic Maze");
    }
}

#[test]
fn a_pinch_keeps_the_ground_under_the_fingers_and_edits_nothing() {
    for canvas in PHONES {
        let mut game = empty_on(canvas);
        tap_all(&mut game, &["Tools", "Shapes", "Wall"]);
        let distance = |game: &Harness| {
            let camera = game.scene.as_ref().unwrap().camera;
            camera.eye.distance(camera.target)
        };
        let before = distance(&game);
        let held = place(&game, -200.0, -5200.0);
        let to = held + vec2(40.0, -30.0);
        let across = vec2(25.0, 0.0);
        game.pinch([held - across, held + across], [to - 2.0 * across, to + 2.0 * across]);
        assert!((before / distance(&game) - 2.0).abs() < 0.01);
        assert!(place(&game, -200.0, -5200.0).distance(to) < 2.0);

        // The first finger has begun a wall by the time that the second lands.
        game.finger(0, TouchPhase::Start, held);
        game.finger(0, TouchPhase::Move, held + 4.0 * across);
        assert_ne!(shown(&game).bumps, []);
        game.finger(1, TouchPhase::Start, held);
        game.finger(1, TouchPhase::End, held);
        game.finger(0, TouchPhase::End, held + 4.0 * across);
        game.settle();
        assert_eq!(shown(&game).bumps, []);
        game.swipe(held, 4.0 * across);
        assert_ne!(shown(&game).bumps, []);
    }
}

#[test]
fn a_finger_on_bare_ground_slides_the_view_unless_a_switch_makes_it_select() {
    let mut game = empty_on(Canvas::Upright);
    [-300.0, 300.0].into_iter().for_each(|x| click_field(&mut game, x, -5000.0));
    let made = shown(&game);
    let from = place(&game, 0.0, -5700.0);
    game.swipe(from, vec2(0.0, 60.0));
    assert!(place(&game, 0.0, -5700.0).y > from.y + 50.0 && shown(&game) == made);

    tap_all(&mut game, &["Tools", "Select none", "Tools", "Select several"]);
    let corner = place(&game, -500.0, -5400.0);
    game.swipe(corner, place(&game, 500.0, -4600.0) - corner);
    game.click("Adjust");
    game.expect("2 selected");
}

#[test]
fn every_sheet_and_question_fits_a_phone() {
    let (mut game, _, _folder) = editing_file(&format!("{ONE_HILL}slide 0 0 160 -220 400 0 4 0.25\n"));
    game.hold(Canvas::Upright);
    for words in ["Tools", "Shapes", "Look", "Extras", "Slide"] {
        game.click(words);
        game.assert_fits_phones(words);
    }
    click_field(&mut game, -300.0, -5000.0);
    for words in ["Adjust", "Period  4", "Cancel", "Test", "Menu", "Help", "Got it", "Menu", "Open", "Cancel"]
    {
        game.click(words);
        game.assert_fits_phones(words);
    }
    for words in ["Menu", "Save as", "Cancel", "Back"] {
        game.click(words);
        game.assert_fits_phones(words);
    }
    game.expect("Save your changes?");
}
