//! The Tour and its marbles, driven by keys, gamepad moves and the mouse, with the solver's runs for finishes.

use crate::level::tour;
use crate::race::rival::Strength;
use crate::render::Pattern;
use crate::screens::Route;
use crate::screens::testing::Harness;
use crate::store::designs::Design;
use crate::store::settings::Settings;
use crate::store::standing::Stop;
use crate::store::{author_runs, catalog};
use crate::ui::input::MenuKey::{Accept, Back, Down, Left, PageUp, Right, Up};

fn tour() -> Harness {
    Harness::new(Some(Route::Tour))
}

fn about(cup: usize, level: usize) -> &'static str {
    Stop { cup, level }.built_in().listed.about.as_deref().unwrap()
}

#[test]
fn it_is_second_on_the_title_and_the_arrows_reach_every_level() {
    let mut game = Harness::new(None);
    game.moves(&[Down, Accept]);
    game.expect(&format!("0 of {} medals", 4 * Stop::all().count()));
    for (number, stop) in (6..).zip(Stop::all()) {
        game.expect(&format!("{} · level {number}", tour::cups()[stop.cup].name));
        game.expect(about(stop.cup, stop.level));
        game.assert_fits(&stop.built_in().listed.name);
        game.moves(&[Right]);
    }
    game.moves(&[Left]);
    game.moves(&vec![Up; tour::cups().len() - 1]);
    game.expect("level 10");
    game.moves(&[PageUp]);
    game.expect(about(tour::cups().len() - 1, 4));
    game.moves(&[Back]);
    game.expect("Michael Boyko");
}

#[test]
fn the_chosen_level_plays_behind_in_its_world_and_its_idea_is_told_at_ready() {
    let mut game = tour();
    let cup = tour::cups().len() - 1;
    game.click(&tour::cups()[cup].name);
    let chosen = Stop { cup, level: 2 }.built_in();
    game.click(&chosen.listed.name);
    game.wait_until(|game| game.scene.as_ref().unwrap().terrain.level == chosen.level);
    game.tap("F1");
    game.expect("Ready");
    game.expect(about(cup, 2));
    game.assert_fits("a level of the Tour at Ready");
}

#[test]
fn each_button_leads_where_it_says() {
    let mut game = tour();
    let leads_to = [
        ("Practice", "Push to roll"),
        ("Watch", "Solver · "),
        ("Records", "No records yet"),
        ("Whole cup", "Level 1 of 5"),
        ("With rivals", "A cup of 5 races"),
    ];
    for (button, words) in leads_to {
        game.click(button);
        game.expect(words);
        while !game.shows("NEXT TARGET") {
            game.moves(&[Back]);
            assert!(!game.shows("Michael Boyko"), "{button}");
        }
    }
}

#[test]
fn a_finish_brings_medals_and_a_design_which_can_then_be_chosen_and_raced() {
    let mut game = tour();
    game.moves(&[Up, Accept]);
    game.moves(&[Right, Accept]);
    game.expect("Win 3 more medals");
    game.assert_fits("a design to be earned");
    assert_eq!(game.session().settings.marble, Design::Classic);

    game.moves(&[Back]);
    game.tap("F1");
    let index = Stop::default().built_in_index();
    game.drive(&author_runs::built_in_commands(index));
    game.expect("+4 medals");
    game.expect("A new marble!");
    game.assert_fits("new medals");

    game.wait(1.0);
    game.tap("Escape");
    game.tap("Escape");
    game.expect(&format!("4 of {} medals", 4 * Stop::all().count()));
    game.expect(&author_runs::built_in(index).time.unwrap().to_string());
    game.click("NEXT TARGET");
    game.expect("level 7");
    game.click("MARBLES");
    game.click("Star");
    let file = game.session().folders.settings_file.clone();
    assert_eq!(Settings::load(&file).0.marble, Design::Star);
    game.moves(&[Back]);
    game.tap("F1");
    assert_eq!(game.scene.as_ref().unwrap().balls[0].pattern, Pattern::Star);
}

#[test]
fn a_whole_cup_ends_in_totals_with_each_levels_medal() {
    let mut game = tour();
    game.session().settings.player_name = Some("Zoë".to_owned());
    game.click("Whole cup");
    for stop in Stop::all().take(5) {
        game.drive(&author_runs::built_in_commands(stop.built_in_index()));
        game.wait(1.0);
        game.tap("F1");
    }
    game.expect("Retries");
    assert_eq!(game.words().iter().filter(|&&words| words == "★").count(), 5, "{:?}", game.words());
    game.assert_fits("a cup's totals");
    game.click("Done");
    game.expect("best total");
    game.expect("20 of ");
}

#[test]
fn a_cup_is_offered_against_the_weakest_rivals_not_yet_beaten() {
    let mut game = tour();
    game.moves(&[Accept, Left, Accept]);
    game.expect("Novice");
    game.moves(&[Back, Back]);
    game.session().progress.add_win(catalog::cups()[0].key().unwrap(), Strength::Skilled);
    game.moves(&[Accept, Left, Accept]);
    game.expect("won against Skilled");
    game.expect("Expert");
}
