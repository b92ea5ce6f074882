//! The list of rooms, the quick match and the host's link, with real servers on loopback.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};

use crate::net::limits::Capacity;
use crate::net::protocol::Hello;
use crate::net::tests::hello;
use crate::net::{Client, Policy, Server, Trust, identity};
use crate::screens::Route;
use crate::screens::network::connection::Connection;
use crate::screens::network::hosting::Hosting;
use crate::screens::network::{Network, NetworkPage};
use crate::screens::testing::Harness;
use crate::store::identity::Fingerprint;
use crate::ui::input::MenuKey::{Accept, Back, Down};

struct TestServer {
    server: Server,
    certificate: Fingerprint,
}

impl TestServer {
    fn new(policy: Policy) -> Self {
        let identity = identity::fresh().unwrap();
        let server = Server::start((Ipv4Addr::LOCALHOST, 0).into(), &identity, policy, Capacity::USUAL);
        Self { server: server.unwrap(), certificate: identity.fingerprint() }
    }

    fn visit(&self, hello: Hello) -> Client {
        Client::connect(self.server.address.into(), hello, Trust::Own(self.certificate), || ())
    }

    fn open_section(&self, section: &str) -> Harness {
        let mut game = Harness::new(Some(Route::Network(None)));
        game.click(section);
        game.click("Address");
        game.type_text(&self.server.address.to_string());
        game.tap("Enter");
        game
    }
}

#[test]
fn rooms_are_listed_as_they_open_and_one_with_a_password_asks_for_it() {
    let server = TestServer::new(Policy::default());
    let mut game = server.open_section("Open rooms");
    game.wait_until(|game| game.shows("empty"));
    let _others = [("den", "key"), ("den", "key"), ("porch", "")]
        .map(|(room, password)| server.visit(hello("Ann", room, password)));
    game.wait_until(|game| game.shows("2 waiting") && game.shows("1 waiting"));
    game.assert_fits("the open rooms");
    game.assert_fits_phones("the open rooms");

    game.click("porch");
    game.wait_until(|game| game.shows("Room porch") && game.shows("0 of 2 ready"));
    game.moves(&[Back]);
    game.wait_until(|game| game.shows("den"));
    game.click("den");
    game.expect("needs a password");
    game.moves(&[Accept]);
    game.type_text("key");
    game.moves(&[Accept, Down, Accept]);
    game.wait_until(|game| game.shows("Room den") && game.shows("0 of 3 ready"));
}

#[test]
fn a_server_with_a_password_lists_its_rooms_once_that_is_given() {
    let server = TestServer::new(Policy { password: "key".into(), ..Policy::default() });
    let mut game = server.open_section("Open rooms");
    game.wait_until(|game| game.shows("This server needs a password"));
    game.click("Password");
    game.type_text("key");
    game.tap("Enter");
    game.click("Try again");
    game.wait_until(|game| game.shows("main"));
    game.click("main");
    game.wait_until(|game| game.shows("0 of 1 ready"));
}

#[test]
fn a_list_whose_server_has_ended_says_so() {
    let server = TestServer::new(Policy::default());
    let mut game = server.open_section("Open rooms");
    game.wait_until(|game| game.shows("empty"));
    drop(server);
    game.wait_until(|game| game.shows("The host closed the game") && game.shows("Try again"));
    game.assert_fits("a list that has failed");
    game.assert_fits_phones("a list that has failed");
}

#[test]
fn a_quick_match_asks_for_a_password_only_if_the_server_does() {
    let server = TestServer::new(Policy { password: "key".into(), ..Policy::default() });
    let mut game = server.open_section("Quick match");
    assert!(!game.shows("Password"));
    game.assert_fits("the quick match");
    game.assert_fits_phones("the quick match");
    game.click("Find a match");
    game.wait_until(|game| game.shows("needs a password"));
    game.moves(&[Accept]);
    game.type_text("key");
    game.moves(&[Accept]);
    game.click("Find a match");
    game.wait_until(|game| game.shows("Lobby"));
}

#[test]
fn a_host_with_the_site_shows_a_link_at_which_it_is_served() {
    let site = tempfile::tempdir().unwrap();
    std::fs::write(site.path().join("index.html"), "the page").unwrap();
    let mut game = Harness::new(None);
    let started =
        Hosting::start(super::Reach::ThisComputer, String::new(), Some(site.path()), game.session());
    let (hosting, invitation) = started.unwrap();
    let address = invitation.address.to_string();
    let connection = Connection::host(hosting, invitation, game.session());
    let front = super::Front::new(game.session());
    game.push(Network { front, page: NetworkPage::Connected(Box::new(connection)) });
    game.wait_until(|game| game.shows(&format!("http://{address}/?room=main")));
    game.expect("Scan to join");
    game.assert_fits("a host's lobby with a link");
    game.assert_fits_phones("a host's lobby with a link");

    let mut tcp = TcpStream::connect(&address).unwrap();
    tcp.write_all(b"GET /?room=main HTTP/1.0\r\n\r\n").unwrap();
    let mut response = String::new();
    tcp.read_to_string(&mut response).unwrap();
    assert!(response.ends_with("the page"), "{response}");
}
