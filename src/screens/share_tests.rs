//! A level's way from its author to a friend and back, each with a data folder of their own.

use std::fs;
use std::sync::Arc;

use super::Route;
use super::testing::Harness;
use crate::level::Level;
use crate::platform::atomic;
use crate::session::race_plan::RacePlan;
use crate::store::leaderboards::FirstTable;
use crate::store::share::Shared;
use crate::store::testing::{level_with, run};
use crate::store::{author_runs, catalog};
use crate::ui::input::MenuKey::Back;

fn short_level() -> Arc<Level> {
    level_with("start 0 5000")
}

fn player(name: &str) -> Harness {
    let mut game = Harness::new(None);
    game.session().settings.player_name = Some(name.to_owned());
    game
}

fn save(game: &mut Harness, name: &str, level: &Level) -> std::path::PathBuf {
    let path = game.session().folders.levels.join(name);
    atomic::write_with_folder(&path, level.to_dat().as_bytes()).unwrap();
    game.input.changed.push(path.clone());
    game.settle();
    path
}

/// Dawdles for so many seconds after the start, and then holds Up. Returns the level's best time.
fn finish(game: &mut Harness, dawdle: f64) -> String {
    game.tap("ArrowUp");
    game.wait(dawdle);
    game.press("ArrowUp", false);
    game.wait(5.0);
    game.release("ArrowUp");
    game.settle();
    game.session().records.of_level(&short_level()).top()[0].time.to_string()
}

#[test]
fn a_level_goes_to_a_friend_with_its_authors_run_and_an_answer_comes_back() {
    let mut zoe = player("Zoë");
    let file = save(&mut zoe, "Short hop.dat", &short_level());
    zoe.screens.open_dropped(&file);
    let zoes_time = finish(&mut zoe, 1.0);
    zoe.wait_until(|game| game.shows("Solver"));
    zoe.assert_fits("a finish on one's own level");
    zoe.click("Make author time");
    assert!(zoe.words().contains(&"Author") && !zoe.shows("Solver") && !zoe.shows("Make author time"));
    zoe.tap("KeyC");

    let mut max = player("Maximilian Oberhuber");
    max.paste(&format!(
        "> Try this!\n> https://example.org/#{}\n> {}",
        &zoe.clipboard[..30],
        &zoe.clipboard[30..]
    ));
    max.expect(&format!("Beat Zoë’s {zoes_time}"));
    max.expect("Short hop");
    max.assert_fits("a challenge");
    let maxs_time = finish(&mut max, 0.0);
    max.expect(&format!("You beat Zoë’s {zoes_time} by "));
    max.assert_fits("a challenge that was met");
    max.click("Keep the level");
    assert!(!max.shows("Keep the level"));
    max.click("Answer");

    max.moves(&[Back]);
    max.click("Levels");
    max.click("Short hop");
    max.expect("Author · Zoë");
    max.expect(&zoes_time);
    max.click("Race the author");
    finish(&mut max, 0.0);
    assert!(!max.shows("Make author time"), "it is Zoë's level");

    zoe.paste(&max.clipboard);
    zoe.expect(&format!("Beat Maximilian Oberhuber’s {maxs_time}"));
    assert!(!zoe.shows("Keep the level"));
    zoe.assert_fits("a challenge by a long name");
    finish(&mut zoe, 2.0);
    zoe.expect("behind Maximilian");
    zoe.assert_fits("a challenge that was missed");
}

#[test]
fn an_authors_run_gives_medals_where_the_solver_found_no_way_until_the_level_changes() {
    let mut game = player("Zoë");
    author_runs::save_unsolved(&game.session().folders.clone(), &short_level()).unwrap();
    let file = save(&mut game, "hard.dat", &short_level());
    game.screens.open_dropped(&file);
    finish(&mut game, 0.0);
    game.expect("No medals");
    game.tap("KeyT");
    game.expect("Bronze");
    game.moves(&[Back]);
    game.click("Levels");
    game.click("hard");
    game.expect("Watch the author");
    game.click("Share");
    assert!(Shared::from_text(&game.clipboard).is_ok_and(|shared| shared.author_run.is_some()));

    save(&mut game, "hard.dat", &level_with("start 0 5001"));
    game.expect("Watch the solver");
}

#[test]
fn a_built_in_level_can_be_shared_but_has_no_other_author() {
    let mut game =
        Harness::new(Some(Route::Race(RacePlan::level(catalog::cups()[0].entries[0].clone()).unwrap())));
    game.session().settings.player_name = Some("Zoë".to_owned());
    game.drive(&author_runs::built_in_commands(5));
    assert!(!game.shows("Make author time") && !game.shows("Keep the level"));
    game.click("Share");
    let code = game.clipboard.clone();
    game.paste(&code);
    game.expect(catalog::cups()[0].entries[0].about.as_ref().unwrap());
}

#[test]
fn a_record_is_shared_and_its_level_kept_before_any_finish() {
    let mut game = Harness::new(None);
    let record = run(&short_level(), 3);
    game.session().records.add_level(&record).unwrap();
    game.screens.open_alone(Route::Records(FirstTable::Any));
    game.settle();
    game.click("Share");
    assert_eq!(Shared::from_text(&game.clipboard).unwrap().run.as_deref(), Some(&record));

    let mut friend = Harness::new(None);
    let file = game.session().folders.shared.join("Hill.txt");
    friend.screens.open_dropped(&file);
    friend.settle();
    friend.tap("KeyK");
    let kept = fs::read_to_string(friend.session().folders.levels.join("Hill.dat")).unwrap();
    assert_eq!(kept, short_level().to_dat());
}

#[test]
fn a_bad_paste_says_why_and_none_ends_a_race() {
    let code = Shared::of_level("Other", short_level()).to_code();
    let mut game = Harness::new(None);
    game.paste(&code[..code.len() - 4]);
    game.expect("cut short: 4 of its characters");
    game.click("Play");
    game.tap("ArrowUp");
    game.paste(&code);
    game.expect("Meadow");
}

#[test]
fn the_level_menu_zips_a_set_that_a_friends_menu_lists() {
    let mut game = Harness::new(None);
    save(&mut game, "Hops/one.dat", &short_level());
    game.click("Levels");
    game.click("Hops");
    game.click("Share as a zip");
    game.expect("Hops.zip");

    let mut friend = Harness::new(None);
    let zip = friend.session().folders.levels.join("from Zoë.zip");
    atomic::write_with_folder(&zip, &fs::read(game.session().folders.shared.join("Hops.zip")).unwrap())
        .unwrap();
    friend.input.changed.push(zip);
    friend.click("Levels");
    friend.click("one");
    friend.expect("Edit a copy");
    friend.click("Hops");
    friend.click("Race them all");
    friend.expect("Level 1 of 1");
}
