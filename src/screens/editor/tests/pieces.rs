//! Shapes, extras, the clipboard, the time slider and what a test drive leaves.

use super::*;
use crate::level::{Extra, World};
use crate::store::share::Shared;

fn empty_field() -> (Harness, PathBuf, TempDir) {
    editing_file("9 9 9\n200 200 200\n255 0 0\n0\n")
}

fn draw(game: &mut Harness, points: &[[f64; 2]]) {
    let places = Vec::from_iter(points.iter().map(|&[x, y]| place(game, x, y)));
    game.events.extend([Event::PointerMoved(places[0]), button(places[0], true, PLAIN)]);
    for &place in &places {
        game.events.push(Event::PointerMoved(place));
        game.frame(0.0);
    }
    game.events.push(button(places[places.len() - 1], false, PLAIN));
    game.settle();
}

fn height(game: &Harness, x: f64, y: f64) -> f64 {
    game.scene.as_ref().unwrap().terrain.landscape.still().height(DVec2::new(x, y))
}

fn take(game: &mut Harness, tab: &str, brush: &str) {
    game.click(tab);
    game.click(brush);
}

#[test]
fn a_wall_is_drawn_in_one_step_and_is_one_piece_again_after_it_is_saved_and_opened() {
    let (mut game, path, _folder) = empty_field();
    take(&mut game, "Shapes", "Wall");
    click_field(&mut game, 0.0, -5000.0);
    game.expect("drawn with a drag");
    draw(&mut game, &[[-680.0, -5000.0], [-200.0, -5010.0], [300.0, -5000.0]]);
    assert!([-700.0, 0.0].iter().all(|&x| (height(&game, x, -5000.0) - 200.0).abs() < 5.0));
    let wall = shown(&game);
    key(&mut game, CTRL, Key::Z);
    assert!(shown(&game).bumps.is_empty());
    key(&mut game, CTRL, Key::Y);
    for _ in 0..2 {
        key(&mut game, CTRL, Key::S);
    }
    assert!(saved(&path) == wall && !game.shows("comments"));

    let mut game = editing(FirstLevel::file(&path).unwrap());
    click_field(&mut game, 100.0, -5000.0);
    game.expect(&format!("Wall of {} bumps", wall.bumps.len()));
    type_over(&mut game, "200", "90");
    assert!((height(&game, 0.0, -5000.0) - 90.0).abs() < 3.0);
    game.assert_fits("a wall");
}

#[test]
fn a_line_is_bent_by_its_handle_led_on_by_a_click_and_straightened_again() {
    let (mut game, ..) = empty_field();
    take(&mut game, "Shapes", "Trench");
    draw(&mut game, &[[-400.0, -5200.0], [400.0, -5200.0]]);
    let straight = shown(&game);
    draw(&mut game, &[[0.0, -5200.0], [0.0, -4900.0]]);
    assert!(height(&game, 0.0, -4900.0) < -450.0 && height(&game, 0.0, -5200.0) == 0.0);
    let point = place(&game, 0.0, -4900.0);
    drag(&mut game, point, point, SHIFT);
    assert_eq!(shown(&game), straight);
    click_field(&mut game, 500.0, -4400.0);
    assert!(height(&game, 500.0, -4400.0) < -200.0);
}

#[test]
fn a_curved_stroke_gives_a_curved_channel() {
    // Without a file, since late news of its making would end a long stroke.
    let mut game = editing(FirstLevel::copy("Empty", &Level { bumps: Vec::new(), ..example_level() }));
    key(&mut game, PLAIN, Key::C);
    let bend = |step: i32| [300.0 * (f64::from(step) * 0.157).sin(), -5500.0 + 90.0 * f64::from(step)];
    draw(&mut game, &Vec::from_iter((0..=20).map(bend)));
    assert!(height(&game, 300.0, -4600.0) < 3.0 && height(&game, -50.0, -4600.0) > 150.0);
}

#[test]
fn every_extra_and_the_world_has_a_tool_and_fits_the_panel() {
    let (mut game, ..) = empty_field();
    let kinds = ["Ring", "Slide", "Pulse", "Boost", "Spring", "Ice", "Sand", "Start"];
    for (step, kind) in (0..).zip(kinds) {
        take(&mut game, "Extras", kind);
        click_field(&mut game, f64::from(step % 2) * 600.0 - 400.0, -5600.0 + f64::from(step / 2) * 520.0);
        assert_eq!(shown(&game).extras.last().unwrap().kind().word(), kind.to_lowercase());
        game.assert_fits(kind);
    }
    game.click("Look");
    game.click("◀");
    assert_eq!(shown(&game).world, Some(World::Cosmos));
    game.assert_fits("the look");
}

#[test]
fn a_slide_is_aimed_by_its_handle_and_played_by_the_slider() {
    let (mut game, ..) = empty_field();
    assert!(!game.shows("Play"));
    take(&mut game, "Extras", "Slide");
    click_field(&mut game, 0.0, -5000.0);
    draw(&mut game, &[[400.0, -5000.0], [300.0, -5300.0]]);
    type_over(&mut game, "4", "2.5");
    assert!(shown(&game).to_dat().ends_with("slide 0 -5000 180 -240 300 -300 2.5 0\n"));

    let seconds = |game: &Harness| game.scene.as_ref().unwrap().ground_seconds;
    key(&mut game, PLAIN, Key::Space);
    game.wait(1.0);
    assert!((seconds(&game) - 1.0).abs() < 1e-9 && !game.is_still);
    game.click_at(pos2(660.0, 73.0));
    game.wait(1.0);
    assert!((20.0..25.0).contains(&seconds(&game)) && game.is_still, "{}", seconds(&game));
}

#[test]
fn a_group_is_turned_and_scaled_by_keys_and_handles() {
    let pair = vec![bump(-300.0, -5000.0, 100.0, -20.0), bump(300.0, -5000.0, 100.0, 40.0)];
    let mut game = editing(FirstLevel::copy("Two", &Level { bumps: pair, ..example_level() }));
    key(&mut game, CTRL, Key::A);
    let corner = place(&game, -300.0, -5000.0);
    let grip = corner - vec2(30.0, 30.0);
    drag(&mut game, grip, grip + vec2(40.0, -60.0), PLAIN);
    let turned = shown(&game).bumps;
    assert!(turned[0].y > -4900.0 && (turned[0].center().distance(turned[1].center()) - 600.0).abs() < 2.0);
    key(&mut game, CTRL, Key::Z);
    key(&mut game, SHIFT, Key::E);
    assert_eq!(shown(&game).bumps[1], bump(330.0, -5000.0, 110.0, 44.0));
    key(&mut game, PLAIN, Key::Q);
    assert_eq!(shown(&game).bumps[1], bump(319.0, -4915.0, 110.0, 44.0));
}

#[test]
fn what_is_cut_from_one_level_is_pasted_at_the_pointer_in_another() {
    let (mut game, ..) = editing_file(&format!("{ONE_HILL}ring 300 -4800 90\n"));
    key(&mut game, CTRL, Key::A);
    game.events.push(Event::Cut);
    game.settle();
    assert!(shown(&game).bumps.is_empty() && shown(&game).extras.is_empty());
    let text = game.clipboard.clone();
    assert_eq!(text, "300.125 -5000.5 100 -50\nring 300 -4800 90\n");

    let (mut game, ..) = empty_field();
    game.events.extend([Event::PointerMoved(place(&game, -200.0, -4500.0)), Event::Paste(text)]);
    game.settle();
    assert_eq!(shown(&game).bumps, [bump(-199.875, -4600.5, 100.0, -50.0)]);
    assert_eq!(Vec::from_iter(shown(&game).extras.iter().map(Extra::center)), [DVec2::new(-200.0, -4400.0)]);
    game.events.push(Event::Paste("0 0 100".to_owned()));
    game.settle();
    game.expect("That cannot be pasted into a level: this row has 3 numbers");
}

#[test]
fn a_ramp_shows_its_jump_while_a_hole_is_put_where_that_ends() {
    let (mut game, ..) = empty_field();
    key(&mut game, PLAIN, Key::R);
    click_field(&mut game, 0.0, -5200.0);
    game.expect("units/s it flies");
    key(&mut game, PLAIN, Key::O);
    click_field(&mut game, 70.0, -4990.0);
    game.expect("units/s it falls after");
}

#[test]
fn a_test_drive_from_mid_level_has_a_clock_and_its_rings_and_leaves_its_trail() {
    let rows = "start 0 3000\nring 500 3400 60\nring 0 5000 200\n";
    let (mut game, ..) = editing_file(&format!("{ONE_HILL}{rows}"));
    game.events.push(Event::PointerMoved(place(&game, 0.0, 4400.0)));
    key(&mut game, PLAIN, Key::T);
    assert!(game.shows("45.") && game.scene.as_ref().unwrap().rings_taken == 1, "{:?}", game.words());
    game.press("ArrowUp", false);
    game.wait(5.0);
    game.release("ArrowUp");
    game.expect("Finished");
    key(&mut game, PLAIN, Key::Escape);
    game.expect("You finished in ");
    let level = shown(&game);
    assert!(game.session().records.of_level(&level).top().is_empty());
    assert!(game.scene.as_ref().unwrap().rods.iter().any(|rod| rod.ends[0].y > 5900.0));
    assert!(!game.shows("Make author time"));
    game.click("Play");
    game.wait(1.5);
    assert!(game.scene.as_ref().unwrap().balls[0].center.y > 4800.0);
}

#[test]
fn a_finish_from_the_start_becomes_the_authors_run_and_goes_along_in_the_code() {
    let (mut game, ..) = editing_file(&format!("{ONE_HILL}start 0 5000\nslide 600 5500 50 -50 0 90 4\n"));
    game.click("Test drive");
    game.press("ArrowUp", false);
    game.wait(4.0);
    game.release("ArrowUp");
    key(&mut game, PLAIN, Key::Escape);
    click_field(&mut game, 600.0, 5500.0);
    key(&mut game, PLAIN, Key::F);
    await_words(&mut game, "Yes, in ");
    game.assert_fits("the fullest panel");
    key(&mut game, PLAIN, Key::I);
    assert!(!game.shows("Make author time"));
    key(&mut game, CTRL, Key::Z);
    game.click("Make author time");
    game.click("Share");
    let code = game.clipboard.clone();
    let author_run = Shared::from_text(&code).unwrap().author_run.unwrap();
    game.expect(&format!("You finished in {} s", author_run.time.unwrap()));

    let (mut other, ..) = empty_field();
    other.paste(&code);
    assert_eq!(shown(&other), shown(&game));
}
