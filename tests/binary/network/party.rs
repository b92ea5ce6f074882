//! The party games, quick matches and the list of rooms, between real processes.

use serde_json::json;
use tempfile::TempDir;

use super::{bot, serve};
use crate::process::{Process, game_with};

#[test]
fn two_bots_play_each_party_game_and_all_print_the_same_results() {
    for (game, score) in [("maze", "treasures"), ("seek", "hearts")] {
        let data = TempDir::new().unwrap();
        let (mut server, address) =
            serve(&data, &["--game", game, "--players", "2", "--races", "1", "--bots", "1"]);
        let bots = ["Ann", "Bob"].map(|name| bot(&data, &address, &["--name", name]));
        assert_eq!(server.line(), json!({"started": true}));
        let results = server.line();
        let places = results["results"].as_array().unwrap();
        let mut names = Vec::from_iter(places.iter().map(|place| place["name"].as_str().unwrap()));
        names.sort_unstable();
        assert_eq!(names, ["Ann", "Bob", "Bot 1"]);
        assert!(
            results["game"] == game && places[0][score].is_u64() && places[0]["won"].is_boolean(),
            "{results}"
        );
        for mut bot in bots {
            assert_eq!(bot.line(), results);
            bot.succeeds();
        }
        server.succeeds();
    }
}

#[test]
fn a_quick_match_starts_when_it_is_full_and_is_listed() {
    let data = TempDir::new().unwrap();
    let (mut server, address) = serve(&data, &["--game", "seek"]);
    assert!(bot(&data, &address, &["--quick", "maze"]).fails().contains("does not play that game"));
    let _bots = [(); 4].map(|()| bot(&data, &address, &["--quick", "seek"]));
    assert_eq!(server.line(), json!({"started": true, "room": "quick 1"}));
    let mut list = Process::start(game_with(&data).args(["join", &address, "--rooms", "--json"]));
    assert_eq!(
        list.line(),
        json!({"room": "main", "game": "seek", "members": 0, "playing": false, "password": false})
    );
    let quick = list.line();
    assert!(quick["room"] == "quick 1" && quick["members"] == 4, "{quick}");
    list.succeeds();
}
