//! The level menu, driven by keys, gamepad moves and the mouse,
//! over real files in the user's levels folder.

use std::fs;
use std::path::PathBuf;

use crate::level_tools::generator::{Difficulty, Style, generate_in_style};
use crate::screens::Route;
use crate::screens::testing::Harness;
use crate::store::author_runs;
use crate::store::progress::Day;
use crate::store::testing::level;
use crate::ui::input::MenuKey::{Accept, Back, Down, PageDown, Up};

fn menu() -> Harness {
    Harness::new(Some(Route::Levels))
}

/// As the watcher would report it.
fn save(game: &mut Harness, name: &str, text: &str) -> PathBuf {
    let path = game.session().folders.levels.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    game.input.changed.push(path.clone());
    game.settle();
    path
}

fn times_shown(game: &Harness, words: &str) -> usize {
    game.words().into_iter().filter(|shown| *shown == words).count()
}

#[test]
fn the_five_are_listed_once_and_raced_from_the_title() {
    let mut game = Harness::new(None);
    game.moves(&[Down, Down, Accept]);
    assert_eq!(["Meadow", "Inferno", "CUSTOM"].map(|name| times_shown(&game, name)), [1; 3]);
    game.moves(&[Accept, Accept]);
    game.expect("Level 1 of 5");
    game.moves(&[Back]);
    game.moves(&[Back, Down, Down, Accept, Down, Accept]);
    game.expect("Push to roll");
    game.expect("Canyon");
}

#[test]
fn a_level_shows_its_best_time_and_the_medals_and_leads_to_the_author() {
    let mut game = menu();
    let mut run = author_runs::built_in(1);
    run.player = "Zoë".to_owned();
    game.session().records.add_level(&run).unwrap();
    game.click("←");
    game.click("Levels");
    game.wait_until(|game| game.shows("1 of 5"));
    game.click("Canyon");
    // In the list, and as the best.
    game.wait_until(|game| {
        times_shown(game, &run.time.unwrap().to_string()) >= 2 && game.shows("Best · Zoë")
    });
    game.expect("Bronze");
    game.click("Watch the solver");
    game.expect("Solver · ");
    game.tap("Escape");
    game.click("Records");
    game.expect("Zoë");
}

#[test]
fn files_come_and_go_and_the_cursor_keeps_its_level() {
    let mut game = menu();
    let path = save(&mut game, "middle.dat", &level(1).to_dat());
    game.click("middle");
    save(&mut game, "above.dat", "1 2 3\n4 5 6\n7 8 9\n1\n0 0 5O 10\n");
    game.expect("1 hill · 0 holes");
    game.moves(&[Up]);
    game.expect("above.dat, line 5");
    game.expect("broken");

    game.moves(&[Down, Accept]);
    fs::remove_file(&path).unwrap();
    game.input.changed.push(path);
    game.settle();
    assert!(!game.shows("middle"));
    game.expect("above.dat, line 5");
}

#[test]
fn warnings_are_counted_and_shown_in_turn() {
    let mut game = menu();
    save(&mut game, "odd.dat", "1 2 3\n4 5 6\n7 8 9\n1\n0 0 200 -30\n5000 0 50 10\n");
    game.click("odd");
    game.wait_until(|game| game.shows("2 warnings"));
    game.moves(&[Accept, Up]);
    save(&mut game, "other.txt", "");
    game.expect("odd.dat, line 4");
    game.moves(&[Accept]);
    game.expect("odd.dat, line 6");
}

#[test]
fn a_folder_is_a_set_unless_one_of_its_levels_is_broken() {
    let mut game = menu();
    save(&mut game, "cup/a.dat", &level(1).to_dat());
    save(&mut game, "cup/b.dat", "nonsense");
    game.click("cup");
    game.expect("b.dat");
    save(&mut game, "cup/b.dat", &level(2).to_dat());
    game.click("Race them all");
    game.expect("Level 1 of 2");
}

#[test]
fn hundreds_of_files_scroll_by_pages_and_by_the_wheel() {
    let mut game = menu();
    let folder = save(&mut game, "own0.dat", &level(0).to_dat()).with_file_name("");
    for number in 1..299 {
        fs::write(folder.join(format!("own{number}.dat")), level(number as u8).to_dat()).unwrap();
    }
    save(&mut game, "own299.dat", &level(0).to_dat());
    game.moves(&[PageDown; 40]);
    game.moves(&vec![Up; 6 * crate::level::tour::cups().len() + 9]);
    game.moves(&[Down; 9]);
    assert_eq!(times_shown(&game, "own299"), 2);
    assert!(game.words().len() < 80, "only the rows in sight are drawn");

    game.click("own290");
    let unit = egui::MouseWheelUnit::Point;
    let delta = egui::vec2(0.0, 1e4);
    game.events.push(egui::Event::MouseWheel {
        unit,
        delta,
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Wheel,
        modifiers: Default::default(),
    });
    game.wait(1.0);
    game.expect("Meadow");
    assert_eq!(times_shown(&game, "own290"), 1, "it is still the selected one");
}

#[test]
fn todays_level_can_be_kept_and_is_then_a_custom_one() {
    let mut game = menu();
    game.click("Today’s level");
    game.wait_until(|game| game.shows("Bronze"));
    game.click("Keep as a file");
    let kept = game.session().catalog.custom[0].clone();
    game.expect(&kept.name);
    let seed = kept.name.strip_prefix("Daily ").unwrap().replace('-', "").parse().unwrap();
    game.click("Today’s level");
    let style = Style::ALL.into_iter().find(|style| game.shows(&format!("3 · {}", style.name()))).unwrap();
    assert_eq!(*kept.level.unwrap(), generate_in_style(seed, Difficulty::new(3), style));
}

#[test]
fn finishing_todays_level_adds_to_the_streak_and_practice_does_not() {
    let mut game = Harness::new(None);
    let today = Day::today();
    game.session().progress.add_day(Day(today.0 - 1));
    let meadow = game.session().catalog.built_in.entries[0].clone();
    game.session().daily.preset(today, meadow);
    game.click("Today");
    game.wait_until(|game| game.shows("Bronze"));
    game.expect("Finish it to keep a streak of 1");
    game.assert_fits("today's level");
    for (button, streak) in [("Practice", 1), ("Race", 2)] {
        game.click(button);
        game.drive(&author_runs::built_in_commands(0));
        assert_eq!(game.session().progress.streak(today), streak, "{button}");
        game.wait(1.0);
        while !game.shows("Today’s level") {
            game.tap("Escape");
        }
    }
    game.expect("Streak: 2 days");

    game.click("Race rivals");
    game.expect("One race · Streak: 2 days");
    game.tap("F1");
    game.wait_until(|game| game.scene.as_ref().is_some_and(|scene| scene.balls.len() == 8));
    game.expect("Meadow");
}
