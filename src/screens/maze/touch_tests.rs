//! Magic Maze by fingers alone.

use egui::vec2;

use super::tests::{in_window, marble, open, place, plain_turn, saved, started};
use crate::party::maze::{MazeCommand, Options, PlayedBy, Skill};
use crate::screens::testing::{Harness, PHONES};
use crate::ui::canvas::Canvas;
use crate::view::maze::geometry;

#[test]
fn taps_carry_turn_push_and_walk_and_every_arrow_is_in_the_safe_area() {
    for canvas in [Canvas::Upright, Canvas::Sideways, Canvas::Full] {
        let (mut screen, mut game) = started(&[PlayedBy::Human; 2], Options::default());
        screen.hold(canvas);
        let beside = |screen: &Harness, entrance| in_window(screen, geometry::beside(&game.board, entrance));
        let safe_area = screen.safe_area().shrink(15.0);
        assert!(game.board.entrances().all(|entrance| safe_area.contains(beside(&screen, entrance))));

        let (push, turns, goal) = plain_turn(&game);
        screen.click_at(beside(&screen, push.entrance.opposite()));
        (0..=turns).for_each(|_| screen.click_at(beside(&screen, push.entrance)));
        screen.click("Push it in");
        screen.wait(1.0);
        game.step(MazeCommand::Push(push)).unwrap();
        game.players[0].cell = goal;
        screen.click_at(in_window(&screen, place(&game)));
        screen.wait(3.0);
        assert_eq!(marble(&screen), place(&game), "{canvas:?}");
        screen.click("End the turn");
        screen.expect("Miller: push");
    }
}

#[test]
fn a_drag_orbits_and_a_pinch_zooms() {
    let (mut screen, _) = started(&[PlayedBy::Human], Options::default());
    screen.hold(Canvas::Upright);
    let way = |screen: &mut Harness| {
        screen.wait(2.0);
        let camera = screen.diorama.as_ref().unwrap().camera;
        camera.eye - camera.target
    };
    let middle = screen.safe_area().center();
    let first = way(&mut screen);
    screen.spread(middle);
    let closer = way(&mut screen);
    assert!(closer.length() < 0.6 * first.length() && closer.angle_between(first) < 0.01);
    screen.swipe(middle, vec2(120.0, 0.0));
    assert!(way(&mut screen).angle_between(first) > 0.2);
}

#[test]
fn every_page_fits_a_phone() {
    let mut screen =
        open(&[PlayedBy::Computer(Skill::Classic), PlayedBy::Human].repeat(2), Options::default());
    screen.hold(Canvas::Sideways);
    for words in ["How to play", "Got it", "High scores", "Continue", "Start", "Menu", "Resume"] {
        screen.click(words);
        screen.wait(3.0);
        screen.assert_fits_phones(words);
    }
}

#[test]
fn a_name_for_the_scores_is_cancelled_or_finished_by_touch() {
    let (mut screen, _) = started(&[PlayedBy::Human, PlayedBy::Computer(Skill::Expert)], Options::default());
    screen.hold(PHONES[0]);
    for _ in 0..5000 {
        match ["Push it in", "End the turn"].into_iter().find(|button| screen.shows(button)) {
            Some(button) => screen.click(button),
            None if screen.shows("wins!") => break,
            None => {}
        }
        screen.frame(0.5);
    }
    screen.wait(1.5);
    screen.assert_fits_phones("the score");
    for (typed, button, kept) in [("Bob", "Cancel", "Joiner"), ("Ann", "Done", "Ann")] {
        screen.click("Type another name");
        screen.type_text(typed);
        screen.click(button);
        assert_eq!(saved(&mut screen), [(kept.to_owned(), 0)]);
    }
    screen.assert_fits_phones("the high scores");
}
