//! The game and the lab, driven by keys and the mouse without a window,
//! and the promise that nothing hidden is drawn.

use egui::{Event, Modifiers, PointerButton, Pos2, pos2};
use glam::{UVec2, Vec3, vec3};

use super::*;
use crate::level::Source;
use crate::party::seek::map::Tile;
use crate::render::diorama::{MarkForm, Material, Shape};
use crate::screens::Route;
use crate::screens::testing::Harness;

fn named(text: &str) -> NamedMap {
    NamedMap { name: "Test".to_owned(), map: Map::parse(&Source::new(text)).unwrap() }
}

pub fn playing(text: &str, players: &[PlayedBy]) -> Harness {
    let seek = SeekMatch::new(named(text), players.to_vec(), 1).unwrap();
    Harness::new(Some(Route::Seek(SeekRoute::Game(Box::new(seek)))))
}

pub fn in_lab(text: &str) -> Harness {
    Harness::new(Some(Route::Seek(SeekRoute::Lab(SeekOptions {
        map: Some(named(text)),
        ..SeekOptions::default()
    }))))
}

pub fn on_screen(harness: &Harness, point: Vec3) -> Pos2 {
    let size = UVec2::new(harness.size.x as u32, harness.size.y as u32);
    let Vec3 { x, y, z } =
        harness.diorama.as_ref().unwrap().camera.view(size).clip(point.as_dvec3()).as_vec3();
    pos2((0.5 + 0.5 * x / z) * harness.size.x, (0.5 - 0.5 * y / z) * harness.size.y)
}

fn drag(harness: &mut Harness, from: Pos2, to: Pos2) {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        pressed,
        button: PointerButton::Primary,
        modifiers: Modifiers::NONE,
    };
    harness.events.extend([
        Event::PointerMoved(from),
        button(from, true),
        Event::PointerMoved(to),
        button(to, false),
    ]);
    harness.settle();
}

#[test]
fn nothing_hidden_reaches_the_screen() {
    let film = |hidden: &str, shown: &str| {
        let rows = [hidden, "...........", ".##########", "...........", "##########.", shown, "..@........"];
        let mut harness = playing(&rows.join("\n"), &[PlayedBy::Human, PlayedBy::Computer]);
        harness.tap("Enter");
        let frames = (0..40).map(|_| {
            harness.frame(0.1);
            let mut words = harness.words();
            // That notice comes from another thread, in any frame.
            words.retain(|words| !words.contains("sound device"));
            format!("{:?}", (harness.diorama.as_ref().unwrap(), words))
        });
        let frames = Vec::from_iter(frames);
        harness.expect("round 2");
        frames
    };
    // The first camper wakes facing the cave, so both caves lie the same way from the camp.
    let first = film("B..T.......", "...........");
    assert!(first == film("...B.##..T.", "..........."));
    assert!(first != film("B..T.......", ".....T....."));
}

#[test]
fn a_camper_steps_attacks_once_and_loses_by_standing() {
    let mut harness = playing("@..B", &[PlayedBy::Human]);
    harness.expect("Throw, 82%");
    harness.tap("ArrowRight");
    harness.tap("KeyD");
    harness.expect("3 steps left");
    harness.tap("KeyQ");
    harness.tap("Space");
    harness.expect("courage 13");
    harness.tap("Space");
    harness.expect("Only one attack a turn");
    for _ in 0..3 {
        harness.click("End turn");
        harness.run_until_at_rest();
    }
    harness.expect("All campers are down");
    harness.click("Play again");
    harness.expect("courage 16");
}

#[test]
fn the_play_screen_states_the_goal_explains_its_marks_and_says_what_to_do_next() {
    let mut harness = playing("@...B\n#.###\n#....", &[PlayedBy::Human]);
    for words in
        ["Drive off the Bear", "until its courage is 0", "can walk here", "sees you here", "last seen"]
    {
        harness.expect(words);
    }
    harness.expect("A stone takes 2 courage from here, or 4 from off the crosses");
    harness.assert_fits("the advice");
    harness.tap("Space");
    harness.expect("The Bear sees you! Walk to a dot without a cross");
    ["ArrowRight", "ArrowDown", "ArrowDown"].into_iter().for_each(|key| harness.tap(key));
    harness.expect("You are hidden. End the turn");
    playing("@...........B", &[PlayedBy::Human]).expect("Find the Bear");
}

#[test]
fn the_camera_keeps_every_walk_between_the_bars_and_the_bear_large() {
    for size in [egui::vec2(960.0, 540.0), egui::vec2(760.0, 1100.0)] {
        let mut harness = playing(include_str!("../../../maps/pine-hollow.txt"), &[PlayedBy::Human; 2]);
        harness.size = size;
        let between_bars = egui::Rect::from_min_max(pos2(0.0, 54.0), pos2(size.x, size.y - 44.0));
        let mut bear_heights = Vec::new();
        for key in ["ArrowLeft", "ArrowUp", "Enter", "ArrowRight", "ArrowUp", "Enter"].repeat(4) {
            harness.tap(key);
            harness.wait(3.0);
            let diorama = harness.diorama.as_ref().unwrap();
            for dot in diorama.marks.iter().filter(|mark| mark.form == MarkForm::Dot) {
                assert!(
                    between_bars.contains(on_screen(&harness, dot.place.extend(0.0))),
                    "{dot:?} in {size}"
                );
            }
            let fur = diorama
                .solids
                .iter()
                .filter(|solid| (solid.shape, solid.material) == (Shape::Sphere, Material::Fur));
            let bear =
                egui::Rect::from_points(&Vec::from_iter(fur.map(|part| on_screen(&harness, part.center))));
            bear_heights.extend(bear.is_positive().then(|| bear.height()));
        }
        // Between the middles of its parts, so less than its outline.
        assert!(
            !bear_heights.is_empty() && bear_heights.iter().all(|&height| height > 30.0),
            "{bear_heights:?}"
        );
    }
}

#[test]
fn with_reduced_motion_nothing_moves_for_show_and_the_screen_rests() {
    for reduced_motion in [false, true] {
        let mut harness = playing("@..B\nT..#", &[PlayedBy::Human]);
        harness.session().settings.reduced_motion = reduced_motion;
        let [first, later] = [(); 2].map(|()| {
            harness.wait(3.0);
            format!("{:?}", harness.diorama)
        });
        assert_eq!((first == later, harness.is_still), (reduced_motion, reduced_motion));
    }
}

#[test]
fn a_rebound_key_does_only_what_the_game_binds_it_to() {
    let mut harness = playing("@B.", &[PlayedBy::Human]);
    harness
        .session()
        .settings
        .seek_keys
        .bind(crate::store::settings::SeekAction::Attack, vec!["KeyM".into()]);
    harness.tap("Space");
    harness.expect("courage 16");
    harness.tap("KeyM");
    harness.expect("courage 13");
    assert!(harness.session().settings.muted);
}

#[test]
fn a_click_walks_to_its_cell() {
    let mut harness = playing(".........\n..@.....B\n.........", &[PlayedBy::Human]);
    harness.click_at(on_screen(&harness, vec3(4.0, -1.0, 0.0)));
    harness.wait(1.0);
    harness.expect("3 steps left");
}

#[test]
fn the_title_leads_to_the_help_and_to_a_game_that_computers_finish() {
    let mut harness = Harness::new(None);
    harness.click("Hide'n Seek");
    harness.click("How to play");
    harness.expect("closest camper");
    harness.tap("Escape");
    harness.click("Human");
    harness.click("Play");
    for _ in 0..400 {
        if !harness.shows("Play again") {
            harness.wait(4.0);
        }
    }
    harness.expect("Pine Hollow, round");
}

#[test]
fn a_map_is_drawn_saved_loaded_and_played_in_the_lab() {
    let mut harness = in_lab(&".......\n".repeat(5));
    let left = pos2(501.0, 237.0);
    let middle = pos2(597.0, 237.0);
    drag(&mut harness, left, pos2(693.0, 237.0));
    harness.expect("At 5,2 facing north");
    drag(&mut harness, middle, middle);
    harness.tap("Escape");
    harness.expect("Save your changes?");
    harness.click("Save");
    harness.type_text("../My glade");
    harness.tap("Enter");
    let file = MapChoice::File(harness.session().folders.maps.join("My-glade.txt"));
    let saved = file.load(0).unwrap();
    let walls = saved.tiles.cells().filter(|&cell| saved.tiles.get(cell) == Some(Tile::Wall));
    assert_eq!(Vec::from_iter(walls.map(|cell| (cell.x, cell.y))), [(1, 2), (2, 2), (4, 2), (5, 2)]);

    for words in ["Hide'n Seek", "Sight lab", "Save"] {
        harness.click(words);
    }
    harness.type_text("My glade");
    harness.tap("Enter");
    harness.expect("That name is taken");
    harness.tap("Escape");
    for words in ["Load", "My-glade", "Play it", "Play"] {
        harness.click(words);
    }
    harness.expect("5 steps left");
    assert_eq!(file.load(0).unwrap(), saved);
}

#[test]
fn a_map_that_cannot_be_played_says_why() {
    let mut harness = in_lab("@...#B");
    harness.click("Play it");
    harness.click("Play");
    harness.expect("No path leads from the cave");
}

#[test]
fn a_lab_that_is_closed_unasked_keeps_its_map_and_one_that_is_told_to_discard_does_not() {
    for is_discarded in [false, true] {
        let mut harness = in_lab(&".......\n".repeat(5));
        drag(&mut harness, pos2(501.0, 237.0), pos2(693.0, 237.0));
        if is_discarded {
            harness.tap("Escape");
            harness.click("Discard them");
        }
        let file = MapChoice::File(harness.session().folders.maps.join("unsaved-1.txt"));
        drop(harness.screens);
        let walls = file
            .load(0)
            .map(|map| map.tiles.cells().filter(|&cell| map.tiles.get(cell) == Some(Tile::Wall)).count());
        assert_eq!(walls.ok(), (!is_discarded).then_some(5));
    }
}
