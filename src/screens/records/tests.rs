//! The records screen, over tables that real runs have been saved to.
//! The levels here are in no catalogue, unless they are the five.

use std::fs;
use std::path::PathBuf;

use crate::screens::testing::Harness;
use crate::store::author_runs;
use crate::store::records::Finish;
use crate::store::testing::{level, run};
use crate::ui::input::MenuKey::{Accept, Back, Down, Right};

/// Each waits longer than the one before. Returns the paths of their replays.
fn race(game: &mut Harness, players: &[&str]) -> Vec<PathBuf> {
    let records = &game.session().records;
    let add = |(wait, player): (usize, &&str)| {
        let mut replay = run(&level(1), 60 * wait);
        replay.player = player.to_string();
        records.replay_path(&records.add_level(&replay).unwrap().record.unwrap().legs[0])
    };
    players.iter().enumerate().map(add).collect()
}

#[test]
fn with_no_records_it_says_so_and_goes_back() {
    let mut game = Harness::new(None);
    game.click("Records");
    game.expect("No records yet");
    game.moves(&[Accept, Right, Back]);
    game.expect("Quit");
}

#[test]
fn any_record_names_its_file_and_can_be_watched_and_raced() {
    let mut game = Harness::new(None);
    let replays = race(&mut game, &["Ada", "Bo"]);
    game.click("Records");
    game.expect("OTHERS");
    game.moves(&[Accept, Down]);
    game.expect(replays[1].to_str().unwrap());
    game.moves(&[Accept]);
    game.expect("Bo · ");
    game.moves(&[Back]);
    game.expect(replays[1].to_str().unwrap());
    game.click("Ada");
    game.click("Race it");
    game.expect("Beat Ada’s 15.836");
}

#[test]
fn clean_runs_are_apart_and_a_total_unfolds_into_its_levels() {
    let mut game = Harness::new(None);
    for (player, retries) in [("Retrier", 1), ("Tidy", 0)] {
        let mut replays = [0, 1, 2, 3, 4].map(author_runs::built_in);
        replays
            .iter_mut()
            .for_each(|replay| (replay.player, replay.level_name) = (player.to_owned(), "Leg".to_owned()));
        let finishes = replays.each_ref().map(|replay| Finish { replay, retries });
        game.session().records.add_set("Crazy Marbles", &finishes).unwrap();
    }
    game.click("Records");
    assert!(game.shows("Retrier") && game.shows("Tidy") && !game.shows("OTHERS"));
    game.moves(&[Down]);
    assert!(!game.shows("Retrier") && game.shows("Tidy"));
    game.moves(&[Accept, Accept, Down, Down, Accept]);
    game.expect("Glacier");
    game.expect("Tidy · ");
    game.moves(&[Back]);
    game.moves(&[Back]);
    game.expect("Show its levels");
}

#[test]
fn old_physics_damage_and_a_lost_replay_are_all_told() {
    let mut game = Harness::new(None);
    let replays = race(&mut game, &["Ada", "Old", "Torn"]);
    let table = fs::read_dir(&game.session().folders.records).unwrap().next().unwrap().unwrap().path();
    for file in fs::read_dir(table).unwrap().map(|entry| entry.unwrap().path()) {
        let mut record: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
        match record["player"].as_str().unwrap() {
            "Old" => record["physics"] = 0.into(),
            "Torn" => record["legs"] = "torn".into(),
            _ => {}
        }
        fs::write(file, record.to_string()).unwrap();
    }
    fs::remove_file(&replays[0]).unwrap();
    game.click("Records");
    game.expect("old physics");
    game.expect("set aside");
    game.click("Watch");
    game.expect("The record stands");
}
