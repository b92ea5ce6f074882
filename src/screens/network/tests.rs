//! The network screens with real servers on loopback, driven as a player would drive them.
//! No test opens the search for games, which would listen on the real network.

use std::net::Ipv4Addr;

use super::Invitation;
use crate::net::limits::Capacity;
use crate::net::protocol::Hello;
use crate::net::{Policy, Server, Trust, identity};
use crate::screens::Route;
use crate::screens::testing::Harness;
use crate::store::identity::Fingerprint;
use crate::store::pins::{Pin, Pins};
use crate::ui::input::MenuKey::{Accept, Back, Down, Left, Right, Up};

fn server(policy: Policy) -> Server {
    Server::start((Ipv4Addr::LOCALHOST, 0).into(), &identity::fresh().unwrap(), policy, Capacity::USUAL)
        .unwrap()
}

/// Runs the frames of both until the first shows these words.
#[track_caller]
fn wait_for(game: &mut Harness, other: &mut Harness, words: &str) {
    for _ in 0..3000 {
        [&mut *game, other].into_iter().for_each(|each| each.frame(0.01));
        if game.shows(words) {
            return game.settle();
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    game.expect(words);
}

fn type_into(game: &mut Harness, label: &str, text: &str) {
    game.click(label);
    game.type_text(text);
    game.tap("Enter");
}

fn ready_to_join(address: &str) -> Harness {
    let mut game = Harness::new(Some(Route::Network(None)));
    game.click("Join by address");
    type_into(&mut game, "Address", address);
    game
}

#[test]
fn one_hosts_with_the_mouse_another_joins_and_they_race_until_the_host_leaves() {
    let mut host = Harness::new(None);
    host.click("Network");
    type_into(&mut host, "Your name", "Ann");
    type_into(&mut host, "Password", "key");
    host.click("The network");
    host.expect("This computer");
    host.click("Open the lobby");
    host.wait_until(|host| host.shows("Others can join at 127.0.0.1:"));
    let address = host.words().into_iter().find_map(|text| text.strip_prefix("Others can join at ")).unwrap();

    let mut guest = ready_to_join(address);
    guest.click("Join");
    wait_for(&mut guest, &mut host, "needs a password");
    guest.moves(&[Accept]);
    guest.type_text("key");
    guest.moves(&[Accept, Down, Accept]);
    wait_for(&mut host, &mut guest, "0 of 2 ready");
    host.moves(&[Down, Down, Down, Right, Right, Down, Left]);
    wait_for(&mut guest, &mut host, "Up to 7");
    let second = guest.session().catalog.built_in.entries[1].name.clone();
    assert!(guest.shows("Ann") && guest.shows(&second) && guest.is_all_in_sight(), "{:?}", guest.words());

    host.assert_fits("the host's lobby");
    host.assert_fits_phones("the host's lobby");
    guest.assert_fits("a guest's lobby");
    guest.assert_fits_phones("a guest's lobby");
    guest.click("I am ready");
    wait_for(&mut host, &mut guest, "1 of 2 ready");
    host.click("I am ready");
    wait_for(&mut guest, &mut host, "Network · race 1");
    wait_for(&mut host, &mut guest, "Network · race 1");
    assert!(guest.shows("Bot 6") && !guest.shows("Bot 7"));
    host.assert_fits("a network race");
    host.assert_fits_phones("a network race");
    host.moves(&[Back]);
    host.assert_question_fits("leaving a network race");
    host.assert_question_fits_phones("leaving a network race");
    host.moves(&[Back]);
    assert!(!host.shows("Leave?") && host.shows("Network · race 1"), "a second Esc stays in the race");
    host.moves(&[Back]);
    host.click("Settings");
    let rival = |game: &Harness| {
        game.scene.as_ref().unwrap().balls.iter().map(|ball| ball.center.y).fold(f64::MIN, f64::max)
    };
    let on_the_grid = rival(&host);
    host.wait_until(|host| rival(host) > on_the_grid + 100.0);
    host.expect("Gamepad dead zone");
    host.moves(&[Back]);
    host.expect("Network · race 1");
    host.moves(&[Back]);
    host.expect("ends the game for everybody");
    wait_for(&mut guest, &mut host, "of 8");
    host.moves(&[Down, Accept]);
    wait_for(&mut guest, &mut host, "The host closed the game");
    assert!(guest.shows("Join by address") && host.shows("Host a game"));
}

#[test]
fn a_late_player_watches_and_both_see_the_results_after_the_server_has_ended() {
    let policy = Policy {
        levels: Some(crate::net::tests::flat("Plain")),
        players: Some(1),
        races: Some(1),
        ..Policy::default()
    };
    let server = server(policy);
    let [mut racer, mut late] = [(); 2].map(|()| ready_to_join(&server.address.to_string()));
    racer.click("Join");
    racer.press("ArrowUp", false);
    wait_for(&mut racer, &mut late, "Network · race 1");
    late.click("Join");
    wait_for(&mut late, &mut racer, "Watching Player");
    wait_for(&mut late, &mut racer, "Results");
    wait_for(&mut racer, &mut late, "Menu");
    assert_eq!(server.reports.iter().count(), 2, "the server ends by itself");
    racer.wait(1.0);
    racer.expect("1st place");
    racer.assert_fits("a network race's results");
    racer.assert_fits_phones("a network race's results");
    racer.click("Menu");
    wait_for(&mut racer, &mut late, "Join by address");
}

#[test]
fn a_changed_certificate_is_refused_unless_the_player_accepts_it() {
    let server = server(Policy::default());
    let (address, old) = (server.address.to_string(), Fingerprint::of(b"old"));
    let mut game = ready_to_join(&address);
    let pins = Pins::new(&game.session().folders);
    pins.set(&address, old).unwrap();
    for (answer, shown) in [(&[Accept][..], "Join by address"), (&[Down, Accept], "0 of 1 ready")] {
        assert_eq!(pins.get(&address), Pin::Known(old));
        game.click("Join");
        game.wait_until(|game| game.shows("The certificate has changed"));
        game.moves(answer);
        game.wait_until(|game| game.shows(shown));
    }
    assert_ne!(pins.get(&address), Pin::Known(old));
}

#[test]
fn a_pad_spells_an_address_and_a_bad_one_is_explained() {
    let hello = Hello::default();
    let server = server(Policy::default());
    let trust = Trust::Own(Fingerprint::of(b"none"));
    let invitation = Invitation { address: server.address.into(), hello, trust, report: |_| () };
    let mut game = Harness::new(Some(Route::Network(Some(invitation))));
    game.wait_until(|game| game.shows("The certificate has changed"));
    game.assert_fits("a changed certificate");
    game.assert_fits_phones("a changed certificate");
    game.moves(&[Back]);
    game.expect(&server.address.to_string());
    game.moves(&[Up, Up, Up, Accept]);
    game.moves(&[Left; 21]);
    game.moves(&[Right, Down, Right, Up, Accept, Down, Down, Down, Accept]);
    assert!(game.words().contains(&"91") && game.shows("An address looks like"), "{:?}", game.words());
}

#[test]
fn the_host_picks_a_party_game_they_call_and_move_and_a_guest_leaves_and_comes_back() {
    let server = server(Policy { seed: Some(1), ..Policy::default() });
    let [mut ann, mut bob] = [(); 2].map(|()| ready_to_join(&server.address.to_string()));
    type_into(&mut ann, "Your name", "Ann");
    type_into(&mut bob, "Your name", "Bob");
    ann.click("Join");
    wait_for(&mut ann, &mut bob, "0 of 1 ready");
    bob.click("Join");
    wait_for(&mut ann, &mut bob, "0 of 2 ready");
    for row in ["Same push twice", "Pine Hollow"] {
        ann.moves(if row == "Pine Hollow" { &[Right] } else { &[Down, Right] });
        wait_for(&mut bob, &mut ann, row);
        wait_for(&mut ann, &mut bob, row);
        ann.assert_fits("a party game's lobby");
        ann.assert_fits_phones("a party game's lobby");
    }
    bob.tap("KeyT");
    bob.assert_fits("the calls");
    bob.assert_fits_phones("the calls");
    bob.click("Let's go");
    wait_for(&mut ann, &mut bob, "Bob: Let's go");

    ann.click("Start without waiting");
    wait_for(&mut bob, &mut ann, "Ann moves");
    bob.tap("Escape");
    bob.click("Leave");
    wait_for(&mut ann, &mut bob, "gone");
    bob.click("Join");
    wait_for(&mut ann, &mut bob, "online");
    ann.tap("Enter");
    wait_for(&mut bob, &mut ann, "5 steps left");
    wait_for(&mut ann, &mut bob, "Bob moves");
}
