//! `serve` and `join` as real processes. All traffic is on loopback,
//! or inside network namespaces that a test makes for itself.

#[cfg(target_os = "linux")]
mod discovery;
mod party;
mod relay;
mod web;

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::process::{Process, game_with};
use relay::Relay;

/// On a port that the system picks, which is returned with it.
fn serve(data: &TempDir, args: &[&str]) -> (Process, String) {
    let mut server =
        Process::start(game_with(data).args(["serve", "--json", "--listen", "127.0.0.1:0"]).args(args));
    let address = server.line()["listening"].as_str().unwrap().to_owned();
    (server, address)
}

fn bot(data: &TempDir, address: &str, args: &[&str]) -> Process {
    Process::start(game_with(data).args(["join", address, "--bot", "--json"]).args(args))
}

fn finishers(line: &Value) -> Vec<&str> {
    let places = line["results"].as_array().unwrap().iter();
    places.filter(|place| !place["time"].is_null()).map(|place| place["name"].as_str().unwrap()).collect()
}

#[test]
fn eight_bots_race_over_a_poor_link_one_is_killed_and_the_rest_report_the_servers_results() {
    let data = TempDir::new().unwrap();
    let (mut server, address) = serve(&data, &["--level", "1", "--players", "8", "--races", "1"]);
    let relays = Vec::from_iter((0..8).map(|seed| Relay::start(address.parse().unwrap(), seed)));
    let join = |(seat, relay): (usize, &Relay)| {
        bot(&data, &relay.address.to_string(), &["--name", &seat.to_string()])
    };
    let mut bots = Vec::from_iter(relays.iter().enumerate().map(join));
    assert_eq!(server.line(), json!({"started": true}));
    std::thread::sleep(Duration::from_secs(7));
    drop(bots.pop());

    let results = server.line();
    assert_eq!(results["results"][7], json!({"name": "7", "time": null}));
    // On an idle machine all seven finish; a busy one may starve a bot at a bad moment.
    assert!(finishers(&results).len() >= 5, "{results}");
    for (mut bot, relay) in bots.into_iter().zip(&relays) {
        assert_eq!(bot.line(), results);
        bot.succeeds();
        let (rate, lost) = (relay.downstream_bytes_a_second(), relay.lost());
        assert!((2_000.0..20_000.0).contains(&rate) && lost > 10, "{rate} bytes a second, {lost} lost");
    }
    server.succeeds();
}

#[test]
fn a_custom_level_travels_and_two_rooms_race_on_one_port() {
    let (data, other_data) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let level = data.path().join("pit.dat");
    fs::write(&level, "9 9 9\n200 200 200\n255 0 0\n1\n0 -4000 300 900\n").unwrap();
    let args = ["--level", level.to_str().unwrap(), "--players", "1", "--races", "2", "--bots", "1"];
    let (mut server, address) = serve(&data, &args);
    let ann = bot(&other_data, &address, &["--name", "Ann\x1b[2J"]);
    assert_eq!(server.line(), json!({"started": true}));
    let bob = bot(&other_data, &address, &["--name", "Bob", "--room", "Den", "--password", "key"]);
    assert_eq!(server.line(), json!({"started": true, "room": "den"}));
    assert!(bot(&other_data, &address, &["--room", "den"]).fails().contains("--password"));

    let printed = [server.line(), server.line()];
    for (mut bot, name) in [(ann, "Ann\u{fffd}[2J"), (bob, "Bob")] {
        let results = bot.line();
        assert!(printed.contains(&results) && finishers(&results).contains(&name), "{results}");
        assert!(finishers(&results).contains(&"Bot 1"), "{results}");
        bot.succeeds();
    }
    server.succeeds();
}

#[test]
fn a_level_with_extras_travels_and_is_finished_through_its_rings() {
    let data = TempDir::new().unwrap();
    let level = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/stored/extras.dat");
    let (mut server, address) = serve(&data, &["--level", level, "--players", "1", "--races", "1"]);
    let mut ann = bot(&data, &address, &["--name", "Ann"]);
    assert_eq!(server.line(), json!({"started": true}));
    let results = server.line();
    assert_eq!(finishers(&results), ["Ann"]);
    assert!(results["results"][0]["time"].as_f64() < Some(12.0), "it starts near the finish: {results}");
    assert_eq!(ann.line(), results);
    ann.succeeds();
    server.succeeds();
}

#[test]
fn a_vanished_server_is_reported_and_another_in_its_place_must_be_accepted() {
    let [data, other_data, player] = [(); 3].map(|()| TempDir::new().unwrap());
    let (mut server, address) = serve(&data, &["--players", "1"]);
    // The relay keeps one address for the player while the server behind it changes.
    let relay = Relay::start(address.parse().unwrap(), 0);
    let front = relay.address.to_string();
    let first = bot(&player, &front, &[]);
    server.line();
    drop(server);
    assert!(first.fails().contains("stopped answering"));

    let (mut server, address) = serve(&other_data, &["--players", "1"]);
    relay.redirect(address.parse().unwrap());
    let refusal = bot(&player, &front, &[]).fails();
    let (_, offered) = refusal.split_once("--trust ").expect(&refusal);
    let _accepting = bot(&player, &front, &["--trust", offered.trim()]);
    assert_eq!(server.line(), json!({"started": true}));
}

#[test]
fn bad_arguments_and_a_busy_port_are_named() {
    let data = TempDir::new().unwrap();
    let (_server, address) = serve(&data, &[]);
    let broken = data.path().join("broken.dat");
    fs::write(&broken, "1 2 3\n").unwrap();
    let cases: [(&[&str], i32, &str); 8] = [
        (&["serve", "--listen", "127.0.0.1:0", "--game", "maze", "--players", "5"], 1, "has 4 seats"),
        (&["serve", "--listen", "127.0.0.1:0", "--game", "seek", "--level", "1"], 1, "is for races"),
        (&["serve", "--listen", &address], 1, "cannot listen on"),
        (&["serve", "--listen", "127.0.0.1:0", "--level", broken.to_str().unwrap()], 1, "broken.dat"),
        (&["serve", "--listen", "127.0.0.1:0", "--players", "9"], 2, "1..=8"),
        (&["serve", "--listen", "127.0.0.1:x"], 2, "an address of this computer"),
        (&["join", "127.0.0.1:99999", "--bot"], 2, "1 to 65535"),
        (&["join", &address, "--bot", "--trust", "abc"], 2, "64 hexadecimal digits"),
    ];
    for (args, status, words) in cases {
        let (code, errors) = Process::start(game_with(&data).args(args)).end();
        assert!(code == Some(status) && errors.contains(words), "{args:?}: {code:?} {errors}");
    }
}
