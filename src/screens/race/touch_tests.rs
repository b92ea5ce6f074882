//! A race by fingers: the stick, and the buttons beside it.

use egui::TouchPhase::{Cancel, End, Move, Start};
use egui::{Pos2, Vec2, pos2, vec2};
use glam::{DVec2, DVec3};

use crate::screens::Route;
use crate::screens::testing::Harness;
use crate::session::race_plan::{Mode, RacePlan};
use crate::ui::canvas::Canvas;
use crate::view::testing::field_with;

const THUMB: u64 = 1;
/// On a phone that is upright.
const LOW: Pos2 = pos2(200.0, 560.0);
const PAUSE: Pos2 = pos2(30.0, 79.0);
const RESTART: Pos2 = pos2(80.0, 79.0);
const OVERLAYS: [Pos2; 4] = [pos2(260.0, 219.0), pos2(298.0, 219.0), pos2(336.0, 219.0), pos2(374.0, 219.0)];

fn on_field_with(rows: &str, mode: Mode) -> Harness {
    let mut game = Harness::new(Some(Route::Race(
        RacePlan::unsaved("Plain", field_with(rows)).unwrap().with_mode(mode),
    )));
    game.hold(Canvas::Upright);
    game
}

fn at_ready() -> Harness {
    on_field_with("", Mode::Timed)
}

fn push(game: &mut Harness, way: Vec2) {
    game.finger(THUMB, Start, LOW);
    game.finger(THUMB, Move, LOW + way);
}

fn marble(game: &Harness) -> DVec3 {
    game.scene.as_ref().unwrap().balls[0].center
}

/// The change in the marble's velocity over most of a second.
fn gain(game: &mut Harness) -> DVec3 {
    let places = [(); 3].map(|()| {
        game.wait(0.3);
        marble(game)
    });
    (places[2] - 2.0 * places[1] + places[0]) / 0.3
}

#[test]
fn the_clock_starts_only_beyond_the_dead_zone() {
    let mut game = at_ready();
    game.expect("Drag anywhere");
    push(&mut game, vec2(0.0, -4.0));
    game.wait(0.5);
    game.expect("Ready");
    game.finger(THUMB, Move, LOW + vec2(0.0, -10.0));
    game.wait(0.5);
    assert!(!game.shows("Ready"));
}

#[test]
fn the_rim_pushes_fully_and_half_way_pushes_half_as_hard() {
    for (points, share) in [(45.0, 1.0), (200.0, 1.0), (25.0, 0.5)] {
        let [mut by_thumb, mut by_pad] = [at_ready(), at_ready()];
        push(&mut by_thumb, vec2(0.0, -points));
        for seconds in [0.0, 0.1, 0.1, 0.1] {
            by_pad.input.steer(0, DVec2::Y * share);
            by_pad.frame(seconds);
            by_thumb.frame(seconds);
        }
        assert!(marble(&by_thumb) == marble(&by_pad) && !by_thumb.shows("Ready"), "{points}");
    }
}

#[test]
fn the_base_follows_a_thumb_beyond_the_rim() {
    let mut game = at_ready();
    push(&mut game, vec2(180.0, 0.0));
    game.finger(THUMB, Move, LOW + vec2(90.0, 0.0));
    assert!(gain(&mut game).x < -50.0);
}

#[test]
fn a_thumb_that_lifts_is_cancelled_or_is_lost_pushes_no_more() {
    for phase in [Some(End), Some(Cancel), None] {
        let mut game = at_ready();
        push(&mut game, vec2(0.0, -60.0));
        game.wait(0.5);
        if let Some(phase) = phase {
            game.finger(THUMB, phase, LOW + vec2(0.0, -60.0));
        } else {
            game.input.was_interrupted = true;
            game.settle();
            game.tap("KeyP");
            game.wait(1.5);
            game.finger(THUMB, Move, LOW + vec2(0.0, -120.0));
        }
        let before = marble(&game);
        assert!(gain(&mut game).y <= 0.0 && marble(&game).y > before.y, "{phase:?}");
    }
}

#[test]
fn another_finger_presses_the_buttons_while_the_thumb_steers() {
    let mut game = at_ready();
    let start = marble(&game);
    push(&mut game, vec2(0.0, -60.0));
    let usual = game.session().overlays;
    for button in OVERLAYS {
        game.touch_at(button);
    }
    let overlays = game.session().overlays;
    assert!(
        overlays.performance
            && overlays.vectors
            && overlays.sight.far
            && overlays.sight.fog != usual.sight.fog
    );
    game.session().notices = Default::default();
    assert!(gain(&mut game).y > 50.0);
    game.touch_at(RESTART);
    assert!(marble(&game).distance(start) < 1.0);
    game.wait(0.5);
    game.touch_at(PAUSE);
    game.expect("Paused");
    assert!(!game.shows("fps"));
}

#[test]
fn a_finger_that_slides_off_a_button_neither_presses_nor_steers() {
    let mut game = at_ready();
    game.swipe(PAUSE, vec2(0.0, 200.0));
    game.expect("Ready");
    assert!(!game.shows("Paused"));
}

#[test]
fn a_thumb_that_is_down_at_the_finish_presses_nothing() {
    let mut game = on_field_with("start 0 5500", Mode::Timed);
    push(&mut game, vec2(0.0, -60.0));
    game.wait(4.0);
    let again = game.place_of("Again");
    game.finger(THUMB, Move, again);
    game.finger(THUMB, End, again);
    game.settle();
    game.expect("First finish!");

    game.click("Again");
    push(&mut game, vec2(0.0, -60.0));
    while game.shows("Speed") {
        game.frame(0.1);
    }
    game.finger(THUMB, End, LOW);
    game.touch_at(again);
    game.wait(1.0);
    game.expect("on the record");
}

#[test]
fn a_stuck_marble_is_offered_the_way_out() {
    let mut game = at_ready();
    push(&mut game, vec2(0.0, -20.0));
    game.finger(THUMB, End, LOW);
    game.wait(6.0);
    game.click("Stuck? Give up (5 s)");
    game.wait(0.2);
    game.expect("+5 s");
}

#[test]
fn on_a_tablet_the_hud_makes_room_for_the_buttons() {
    let mut game = on_field_with("ring 0 0 90", Mode::Timed);
    game.hold(Canvas::Full);
    assert_eq!(game.keys_offered(), [""; 0]);
    game.assert_fits("a tablet");
    game.touch_at(pos2(36.0, 38.0));
    game.expect("Paused");
}

#[test]
fn a_test_drive_has_a_button_for_the_way_back() {
    let mut game = on_field_with("", Mode::TestDrive(DVec2::ZERO));
    push(&mut game, vec2(0.0, -60.0));
    game.wait(0.5);
    game.assert_fits_phones("a test drive");
    game.click("← Editor");
    game.expect("Michael Boyko");
}
