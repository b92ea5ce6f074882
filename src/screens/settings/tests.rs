//! The settings menu, judged by the file that it leaves,
//! and the rules that keep a player from binding their way out of the game.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::options::SECTIONS;
use super::options::{SettingKind, Text};
use super::rebinding;
use crate::platform::{files, zip};
use crate::screens::Route;
use crate::screens::testing::Harness;
use crate::store::catalog::Entry;
use crate::store::settings::{Action, KeyBindings, MazeAction, SeekAction, Settings};
use crate::store::testing::level;
use crate::ui::input::MenuKey::{Accept, Back, Down, Left, Right, Up};

fn menu() -> Harness {
    Harness::new(Some(Route::Settings))
}

fn leave_and_load(game: &mut Harness) -> Settings {
    // By its place, since a key can be called "←" too.
    game.click_at(egui::pos2(86.0, 39.0));
    let (settings, problems) = Settings::load(&game.session().folders.settings_file);
    assert_eq!(problems, []);
    settings
}

#[test]
fn a_gamepad_changes_every_setting_and_each_is_saved() {
    let mut game = menu();
    let music = game.session().folders.music.clone();
    fs::create_dir_all(&music).unwrap();
    fs::write(music.join("Piano.SF2"), "").unwrap();
    game.moves(&[Accept, Accept, Right, Up, Right, Right, Left, Down, Accept, Back]);
    for section in &SECTIONS {
        game.moves(&[Accept]);
        for setting in section.options {
            let before = game.session().settings.clone();
            game.moves(&[Left]);
            if game.session().settings == before {
                game.moves(&[Right]);
            }
            let has_no_steps =
                matches!(setting.kind, SettingKind::Button(_) | SettingKind::Text(Text::Name | Text::Site));
            assert!(game.session().settings != before || has_no_steps, "{}", setting.label);
            game.moves(&[Down]);
        }
        game.moves(&[Back, Down]);
    }
    let saved = leave_and_load(&mut game);
    assert_eq!(saved, game.session().settings);
    assert_eq!(
        (saved.player_name.as_deref(), saved.music_volume, saved.field_of_view),
        (Some("BZ"), 0.65, 54.0)
    );
    assert_eq!(saved.soundfont, Some(music.join("Piano.SF2")));
}

#[test]
fn a_site_makes_links_and_an_export_is_imported_by_a_drop() {
    let mut game = menu();
    game.click("Files");
    game.click("None");
    game.type_text("example.org");
    game.tap("Enter");
    assert_eq!(game.session().settings.site, None);
    game.tap("Escape");
    game.click("None");
    game.type_text("https://example.org");
    game.tap("Enter");
    game.session().share(&Entry::unsaved("Hill", level(1)), None);
    game.settle();
    assert!(game.clipboard.starts_with("https://example.org/#CMarb"), "{}", game.clipboard);

    game.session().keep_level(&Entry::unsaved("Hill", level(1)));
    game.click("Export everything");
    let archive = files::entries(&game.session().folders.shared).find(|path| zip::is_zip_name(path)).unwrap();
    let mut other = Harness::new(None);
    other.screens.open_dropped(&archive);
    other.settle();
    assert!(other.session().catalog.find(&level(1)).is_some());
    assert_eq!(other.session().settings.site, None, "nobody else decides where the player's links lead");
}

#[test]
fn the_mouse_works_switches_sliders_and_pickers() {
    let mut game = menu();
    game.click("▶");
    game.expect("The author");
    game.click("Camera");
    game.click("Reduced motion");
    game.click_at(egui::pos2(822.0, 102.0));
    let saved = leave_and_load(&mut game);
    assert_eq!((saved.reduced_motion, saved.field_of_view), (true, 100.0));
}

#[test]
fn typing_triggers_nothing_and_a_wrong_path_is_refused() {
    let mut game = menu();
    game.click("Not given yet");
    game.tap("KeyM");
    game.type_text(" Mårten ");
    game.tap("Enter");
    assert!(game.session().settings.muted);
    game.click("Mårten");
    game.type_text("xyz");
    game.tap("Escape");

    game.click("Sound");
    game.click("The game’s own");
    game.type_text("nowhere.sf2");
    game.tap("Enter");
    game.expect("There is no file at");
    game.tap("Escape");
    let saved = leave_and_load(&mut game);
    assert_eq!((saved.player_name.as_deref(), saved.soundfont), (Some("Mårten"), None));
}

#[test]
fn each_games_keys_are_bound_apart_from_the_others() {
    let mut game = menu();
    game.moves(&[Up, Accept, Down, Accept]);
    game.tap("KeyM");
    game.moves(&[Back, Up, Accept, Accept]);
    game.tap("KeyM");
    let saved = leave_and_load(&mut game);
    assert_eq!(saved.seek_keys.action("KeyM"), Some(SeekAction::Down));
    assert_eq!(
        (saved.maze_keys.action("KeyM"), saved.race_keys),
        (Some(MazeAction::Up), KeyBindings::default())
    );
}

#[test]
fn a_key_is_bound_without_doing_its_old_job_and_can_be_reset() {
    let mut game = menu();
    game.moves(&[Up, Up, Up, Accept, Right, Accept]);
    game.tap("F11");
    game.expect("“Full screen” is now on W");
    game.moves(&[Accept]);
    game.tap("Escape");
    game.moves(&[Left]);
    game.tap("Delete");
    let saved = leave_and_load(&mut game);
    assert!(!saved.fullscreen);
    assert_eq!(
        [Action::Up, Action::Fullscreen].map(|action| saved.race_keys.keys(action)),
        [["F11"], ["KeyW"]]
    );

    game.click("Settings");
    for key in ["ArrowUp", "ArrowUp", "ArrowUp", "Enter", "ArrowUp", "Enter"] {
        game.tap(key);
    }
    assert_eq!(leave_and_load(&mut game).race_keys, KeyBindings::default());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_rebinding_leaves_an_action_without_a_key_or_a_menu_key_with_another_job(
        changes in prop::collection::vec((0..Action::ALL.len(), 0..3_usize, 0..10_usize), 0..80),
    ) {
        const KEYS: [&str; 8] = ["Escape", "Enter", "ArrowUp", "ArrowLeft", "KeyW", "KeyR", "F11", "Space"];
        let mut bindings = KeyBindings::default();
        for (action, slot, key) in changes {
            match KEYS.get(key) {
                Some(key) => rebinding::bind(&mut bindings, Action::ALL[action], slot, key),
                None => rebinding::clear(&mut bindings, Action::ALL[action], slot),
            };
            prop_assert!(Action::ALL.iter().all(|&action| (1..=3).contains(&bindings.keys(action).len())));
            prop_assert!(matches!(bindings.action("Escape"), None | Some(Action::Back)));
            prop_assert!(matches!(bindings.action("Enter"), None | Some(Action::Start)));
            prop_assert_ne!(bindings.action("ArrowUp"), Some(Action::Fullscreen));
        }
    }
}
