//! The editor through the mouse and the keys alone.
//! What it has made is judged by the scene that it shows and the files that it writes.

mod pieces;
mod touch;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, pos2, vec2};
use glam::{DVec2, DVec3, UVec2};
use tempfile::TempDir;

use crate::ground::testing::bump;
use crate::level::{self, Bump, Level};
use crate::level_tools::example_level;
use crate::screens::testing::Harness;
use crate::screens::{Route, Screens};
use crate::session::Session;
use crate::session::first_level::FirstLevel;

const CTRL: Modifiers = Modifiers::COMMAND;
const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const ONE_HILL: &str = "9 9 9\n200 200 200\n255 0 0\n1\n300.125 -5000.5 100 -50\n";

fn editing(first_level: FirstLevel) -> Harness {
    Harness::new(Some(Route::Editor(first_level)))
}

fn editing_file(text: &str) -> (Harness, PathBuf, TempDir) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.dat");
    fs::write(&path, text).unwrap();
    (editing(FirstLevel::file(&path).unwrap()), path, folder)
}

fn shown(game: &Harness) -> Level {
    Level::clone(&game.scene.as_ref().unwrap().terrain.level)
}

fn saved(path: &Path) -> Level {
    level::read(path).unwrap().level
}

/// Where the ground at a point of the field is in the window, or the mouth of a hole.
fn place(game: &Harness, x: f64, y: f64) -> Pos2 {
    let scene = game.scene.as_ref().unwrap();
    let point = DVec3::new(x, y, scene.terrain.landscape.at(0.0).height(DVec2::new(x, y)).max(0.0));
    let clip = scene.camera.view(UVec2::new(game.size.x as u32, game.size.y as u32)).clip(point);
    let half = 0.5 * game.size;
    pos2(half.x * (1.0 + clip.x / clip.z) as f32, half.y * (1.0 - clip.y / clip.z) as f32)
}

fn click_field(game: &mut Harness, x: f64, y: f64) {
    game.click_at(place(game, x, y));
}

/// As a window does, it tells both the game and the widgets.
fn key(game: &mut Harness, modifiers: Modifiers, key: Key) {
    for pressed in [true, false] {
        game.events.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
    }
    let name = key.name();
    game.tap(&if name.len() == 1 { format!("Key{name}") } else { name.to_owned() });
}

fn button(pos: Pos2, pressed: bool, modifiers: Modifiers) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }
}

/// All in one frame, as on a slow machine.
fn drag(game: &mut Harness, from: Pos2, to: Pos2, modifiers: Modifiers) {
    let [start, middle, end] = [from, from.lerp(to, 0.5), to].map(Event::PointerMoved);
    game.events.extend([start, button(from, true, modifiers), middle, end, button(to, false, modifiers)]);
    game.settle();
}

fn wheel(game: &mut Harness, modifiers: Modifiers, notches: i8) {
    for _ in 0..notches.abs() {
        let unit = MouseWheelUnit::Line;
        let delta = vec2(0.0, notches.signum().into());
        let phase = egui::TouchPhase::Move;
        let source = egui::MouseWheelSource::Wheel;
        game.events.push(Event::MouseWheel { unit, delta, phase, source, modifiers });
        game.settle();
    }
}

fn type_over(game: &mut Harness, old: &str, new: &str) {
    game.click(old);
    game.type_text(new);
    key(game, PLAIN, Key::Enter);
}

/// For another thread's work.
fn await_words(game: &mut Harness, words: &str) {
    for _ in 0..12_000 {
        if game.shows(words) {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
        game.frame(0.0);
    }
    game.expect(words);
}

#[test]
fn the_last_level_to_open_is_a_copy_of_the_tours_last() {
    let last = crate::level::built_in::all().last().unwrap();
    let mut game = Harness::new(None);
    game.click("Editor");
    game.click("Open");
    game.moves(&[crate::ui::input::MenuKey::Up]);
    game.click(&format!("A copy of {}", last.listed.name));
    assert_eq!(shown(&game), *last.level);
}

#[test]
fn a_level_is_made_saved_and_finished() {
    let mut game = Harness::new(None);
    game.click("Editor");
    assert_eq!(shown(&game), example_level());
    key(&mut game, CTRL, Key::A);
    key(&mut game, PLAIN, Key::Delete);

    click_field(&mut game, 300.0, -5300.0);
    wheel(&mut game, PLAIN, -3);
    wheel(&mut game, SHIFT, 2);
    game.click("Twin");
    game.click("Hole");
    click_field(&mut game, -100.0, -4600.0);
    let [from, to] = [place(&game, -100.0, -4600.0), place(&game, -400.0, -4500.0)];
    drag(&mut game, from, to, PLAIN);
    type_over(&mut game, "500", "612,5");
    key(&mut game, CTRL, Key::D);
    let made = [
        bump(300.0, -5300.0, 150.0, -240.0),
        bump(-300.0, -5300.0, 150.0, -240.0),
        bump(-400.0, -4500.0, 150.0, 612.5),
        bump(-400.0, -4396.0, 150.0, 612.5),
    ];
    assert_eq!(shown(&game).bumps, made);

    game.click("Can it be finished?");
    await_words(&mut game, "Yes, in ");
    key(&mut game, CTRL, Key::S);
    game.type_text("Two gates");
    key(&mut game, PLAIN, Key::Enter);
    let path = game.session().folders.levels.join("Two gates.dat");
    assert_eq!(fs::read_to_string(&path).unwrap(), Level { bumps: made.into(), ..example_level() }.to_dat());

    game.screens.open_dropped(&path);
    game.settle();
    game.press("ArrowUp", false);
    game.wait(22.0);
    game.expect("First finish");
}

#[test]
fn handles_boxes_and_the_history_work_on_several_bumps() {
    let pair = [bump(-300.0, -5000.0, 100.0, -50.0), bump(300.0, -5000.0, 100.0, 80.0)];
    let level = Level { bumps: [&pair[..], &[bump(0.0, -4000.0, 100.0, -50.0)]].concat(), ..example_level() };
    let mut game = editing(FirstLevel::copy("Three", &level));
    let corners = [place(&game, -500.0, -5300.0), place(&game, 500.0, -4700.0)];
    drag(&mut game, corners[0], corners[1], PLAIN);
    game.expect("2 selected");

    let grip = place(&game, 300.0, -5000.0) - vec2(0.0, 34.0);
    drag(&mut game, grip, grip - vec2(0.0, 10.0), PLAIN);
    let grip = place(&game, 400.0, -5000.0) + vec2(11.0, 0.0);
    let wider = place(&game, 450.0, -5000.0) + vec2(11.0, 0.0);
    drag(&mut game, grip, wider, PLAIN);
    let changed = pair.map(|bump| Bump { radius: 150.0, height: bump.height - 40.0, ..bump });
    assert_eq!(shown(&game).bumps, [changed[0], changed[1], level.bumps[2]]);

    let hill = place(&game, -300.0, -5000.0);
    drag(&mut game, hill, hill, SHIFT);
    game.click("Delete");
    assert_eq!(shown(&game).bumps, [changed[0], level.bumps[2]]);
    (0..3).for_each(|_| key(&mut game, CTRL, Key::Z));
    assert_eq!(shown(&game), level);
    game.click("Redo");
    assert_eq!(shown(&game).bumps[1], Bump { height: 40.0, ..pair[1] });
}

#[test]
fn esc_takes_back_the_drag_then_the_selection_then_leaves() {
    let (mut game, path, _folder) = editing_file(ONE_HILL);
    let from = place(&game, 300.0, -5000.0);
    game.events.extend([button(from, true, PLAIN), Event::PointerMoved(from - vec2(90.0, 0.0))]);
    game.settle();
    assert_ne!(shown(&game), saved(&path));
    key(&mut game, PLAIN, Key::Escape);
    assert_eq!(shown(&game), saved(&path));
    game.events.push(button(from, false, PLAIN));

    // Neither typing that is called off, nor a number that the level cannot take, changes it.
    game.click("300.125");
    game.type_text("7");
    assert_eq!(game.keys_offered(), ["Enter", "Esc"]);
    game.assert_fits("a number being typed");
    key(&mut game, PLAIN, Key::Escape);
    type_over(&mut game, "100", "0");
    game.expect("The radius must be positive");
    assert_eq!(shown(&game), saved(&path));

    key(&mut game, PLAIN, Key::Escape);
    assert!(game.shows("Test drive") && !game.shows("Duplicate"));
    key(&mut game, PLAIN, Key::Escape);
    game.expect("Quit");
}

#[test]
fn a_number_still_being_typed_goes_to_its_own_bump_and_into_the_save() {
    let (mut game, path, _folder) = editing_file(ONE_HILL);
    click_field(&mut game, 300.0, -5000.0);
    game.click("100");
    game.type_text("120");
    click_field(&mut game, -300.0, -5000.0);
    game.click("50");
    game.type_text("60");
    game.click("Save");
    assert_eq!(saved(&path).bumps, [bump(300.125, -5000.5, 120.0, -60.0)]);
    game.click("60");
    game.type_text("-7");
    key(&mut game, CTRL, Key::S);
    assert_eq!(saved(&path).bumps, [bump(300.125, -5000.5, 120.0, 7.0)]);
}

#[test]
fn a_colour_is_picked_as_one_step_and_closing_the_picker_places_nothing() {
    let mut game = editing(FirstLevel::example());
    game.click("Look");
    let swatch = pos2(200.0, 97.0);
    game.click_at(swatch);
    game.expect("Marble");
    // The hue, and then the saturation.
    for down in [50.0, 73.0] {
        let before = shown(&game).marble;
        game.click_at(swatch + vec2(80.0, down));
        assert_ne!(shown(&game).marble, before);
    }
    click_field(&mut game, 550.0, -5600.0);
    let picked = shown(&game).marble;

    assert_eq!(shown(&game), Level { marble: picked, ..example_level() });
    key(&mut game, CTRL, Key::Z);
    assert_eq!(shown(&game), example_level());
}

#[test]
fn a_test_drive_starts_at_the_pointer_and_comes_back_to_the_work() {
    let mut game = editing(FirstLevel::example());
    click_field(&mut game, 450.0, -5600.0);
    let made = shown(&game);
    game.events.push(Event::PointerMoved(place(&game, -400.0, -5000.0)));
    key(&mut game, PLAIN, Key::T);
    let marble = game.scene.as_ref().unwrap().balls[0].center;
    assert!(marble.distance(DVec3::new(-400.0, -5000.0, 20.0)) < 1.0, "{marble}");
    assert!(shown(&game) == made && !game.shows("Duplicate"));
    key(&mut game, PLAIN, Key::Escape);
    game.expect("Duplicate");
    game.click("Undo");
    assert_eq!(shown(&game), example_level());

    // Over a hole, the marble is set down in front of it.
    game.events.push(Event::PointerMoved(place(&game, 30.0, -3800.0)));
    key(&mut game, PLAIN, Key::T);
    let marble = game.scene.as_ref().unwrap().balls[0].center;
    assert!((marble.z - 20.0).abs() < 0.1 && (-4300.0..-3980.0).contains(&marble.y), "{marble}");
}

#[test]
fn the_verdict_follows_each_edit_and_says_how_far_it_got() {
    let trench = (-7..=7).map(|step| bump(f64::from(step) * 100.0, -3500.0, 1500.0, 900.0)).collect();
    let mut game = editing(FirstLevel::copy("Trench", &Level { bumps: trench, ..example_level() }));
    key(&mut game, PLAIN, Key::F);
    await_words(&mut game, "it got to ");
    assert!(!game.scene.as_ref().unwrap().rods.is_empty());
    key(&mut game, CTRL, Key::A);
    key(&mut game, PLAIN, Key::Delete);
    await_words(&mut game, "Yes, in ");
}

#[test]
fn comments_and_other_saves_are_overwritten_only_when_asked() {
    let commented = format!("# By Zoë\n{ONE_HILL}");
    let (mut game, path, _folder) = editing_file(&commented);
    click_field(&mut game, -300.0, -5000.0);
    key(&mut game, CTRL, Key::S);
    game.expect("The file has comments");
    key(&mut game, PLAIN, Key::Escape);
    assert_eq!(fs::read_to_string(&path).unwrap(), commented);
    key(&mut game, CTRL, Key::S);
    game.click("Overwrite it");
    assert_eq!(saved(&path), shown(&game));

    // With nothing unsaved it follows the file, but not into a mistake.
    for text in [ONE_HILL, &ONE_HILL.replace("100", "1OO")] {
        game.wait(11.0);
        fs::write(&path, text).unwrap();
        game.input.changed.push(path.clone());
        game.settle();
        assert_eq!(shown(&game).to_dat(), ONE_HILL);
    }
    game.expect("line 5");
    game.wait(11.0);

    click_field(&mut game, -300.0, -5500.0);
    let mine = shown(&game);
    let theirs = ONE_HILL.replace("-50\n", "-70\n");
    fs::write(&path, &theirs).unwrap();
    game.input.changed.push(path.clone());
    key(&mut game, CTRL, Key::S);
    assert_eq!(shown(&game), mine);
    game.click("Load that version");
    assert_eq!(shown(&game).to_dat(), theirs);
    key(&mut game, CTRL, Key::Z);
    assert_eq!(shown(&game), mine);
}

#[test]
fn a_taken_name_and_a_failed_save_lose_nothing() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("blocked"), "").unwrap();
    let mut game = editing(FirstLevel::file(&folder.path().join("blocked/new.dat")).unwrap());
    let levels = game.session().folders.levels.clone();
    crate::platform::atomic::write_with_folder(&levels.join("Old.dat"), ONE_HILL.as_bytes()).unwrap();
    click_field(&mut game, 450.0, -5600.0);
    game.click("Back");
    game.click("Save");
    game.expect("Cannot save");
    game.type_text("Old");
    key(&mut game, PLAIN, Key::Enter);
    game.expect("That name is taken");
    key(&mut game, PLAIN, Key::Enter);
    key(&mut game, PLAIN, Key::Enter);
    game.expect("Quit");
    assert_eq!(fs::read_to_string(levels.join("Old.dat")).unwrap(), ONE_HILL);
    assert_eq!(saved(&levels.join("new.dat")).bumps.len(), example_level().bumps.len() + 1);
}

#[test]
fn closing_and_dropping_ask_first_and_then_go_on() {
    let (mut game, path, _folder) = editing_file(ONE_HILL);
    click_field(&mut game, -300.0, -5000.0);
    game.screens.ask_to_quit();
    game.settle();
    game.click("Keep editing");
    game.screens.open_dropped(&path);
    game.settle();
    game.click("Discard them");
    assert!(!game.screens.has_quit() && !game.shows("Test drive") && shown(&game).to_dat() == ONE_HILL);
    assert_eq!(fs::read_dir(&game.session().folders.recovery).map_or(0, Iterator::count), 0);

    let (mut game, path, _folder) = editing_file(ONE_HILL);
    click_field(&mut game, -300.0, -5000.0);
    game.screens.ask_to_quit();
    game.settle();
    key(&mut game, PLAIN, Key::Enter);
    assert!(game.screens.has_quit() && saved(&path).bumps.len() == 2);
}

#[test]
fn work_that_was_never_saved_is_offered_again_and_still_knows_its_file() {
    let (mut game, path, _folder) = editing_file(ONE_HILL);
    click_field(&mut game, -300.0, -5000.0);
    let made = shown(&game);
    let restart = |game: &mut Harness| {
        let folders = game.session().folders.clone();
        let session = Session::new(folders, Arc::new(|| ()), |settings| settings.muted = true);
        game.screens = Screens::new(session, None);
        game.settle();
        game.click("Editor");
    };
    restart(&mut game);
    game.click("Not now");
    restart(&mut game);
    game.click("Recover it");
    assert_eq!(shown(&game), made);
    key(&mut game, CTRL, Key::S);
    assert_eq!(saved(&path), made);
    restart(&mut game);
    assert!(!game.shows("Recover it"));
}

#[test]
fn the_map_and_the_keys_move_the_camera_and_then_it_rests() {
    let mut game = editing(FirstLevel::example());
    let focus = |game: &Harness| game.scene.as_ref().unwrap().camera.target;
    let start = focus(&game);
    key(&mut game, CTRL, Key::D);
    game.wait(1.0);
    assert_eq!(focus(&game), start);
    game.click_at(pos2(915.0, 270.0));
    game.wait(1.0);
    assert!(focus(&game).length() < 20.0 && game.is_still, "{}", focus(&game));
    game.press("ArrowUp", false);
    game.wait(0.5);
    assert!(focus(&game).y > 1000.0 && !game.is_still);
    // The bump that is nearest leads.
    key(&mut game, CTRL, Key::A);
    game.expect("-2790");
    assert_eq!(shown(&game), example_level());
}

#[test]
fn extras_are_kept_through_a_load_an_edit_and_a_save() {
    let rows = "start 0 -5500\nring 9 900 50\nslide 0 0 160 -220 400 0 4 0.25\nboost 1 2 30 45\n";
    let (mut game, path, _folder) = editing_file(&format!("{ONE_HILL}{rows}"));
    let before = saved(&path);
    key(&mut game, CTRL, Key::A);
    key(&mut game, PLAIN, Key::I);
    key(&mut game, CTRL, Key::S);
    assert_eq!(saved(&path).bumps[0].height, -before.bumps[0].height);
    assert!(fs::read_to_string(&path).unwrap().ends_with(&rows.replace("-220", "220")));
}
