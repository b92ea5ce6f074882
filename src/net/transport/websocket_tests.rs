//! WebSocket players on a real server on loopback, beside QUIC ones.

use std::net::TcpStream;
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use tungstenite::client::{ClientRequestBuilder, client};
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use super::disconnect::SERVER_IS_FULL;
use super::envelope::Envelope;
use super::http::tests::{ONE_FOR_AN_ADDRESS, WebHost, behind_proxy, web_options};
use super::tests::{PATIENCE, wait_for};
use crate::level::Level;
use crate::net::guest::{Guest, GuestEvent};
use crate::net::limits::{self, Capacity};
use crate::net::protocol::{Hello, Notice, Protocol, Request, Results, Version, decode, encode};
use crate::net::tests::{hello, quorum};
use crate::net::{Bot, Client, NetLevel, Playlist, Policy, ServerReport, Trust};
use crate::store::testing::level_with;

/// As a browser is, it is on its server's own site unless the headers say otherwise.
struct Page(WebSocket<TcpStream>);

impl Page {
    /// The error is the HTTP status.
    fn open(host: &WebHost, headers: &[(&str, &str)]) -> Result<Self, u16> {
        let address = format!("ws://{}/socket", host.server.address).parse().unwrap();
        let own_origin = format!("http://{}", host.server.address);
        let origin = headers.iter().all(|(name, _)| *name != "Origin").then_some(("Origin", &*own_origin));
        let request = (headers.iter().chain(&origin))
            .fold(ClientRequestBuilder::new(address), |request, &(name, value)| {
                request.with_header(name, value)
            });
        match client(request, host.connect()) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    fn greeting(host: &WebHost, headers: &[(&str, &str)], hello: &Hello) -> Self {
        let mut page = Self::open(host, headers).unwrap();
        page.send(Envelope::Message(&encode(&Version::ours(Protocol::NEWEST))));
        page.send(Envelope::Message(&encode(hello)));
        page
    }

    fn send(&mut self, envelope: Envelope) {
        // If the server has closed, the next read says why.
        let _ = self.0.send(Message::binary(envelope.to_bytes()));
    }

    /// The error is the closing code and its sentence.
    fn read(&mut self) -> Result<Vec<u8>, (u16, String)> {
        loop {
            match self.0.read().unwrap() {
                Message::Binary(bytes) => return Ok(bytes.into()),
                Message::Close(Some(frame)) => return Err((frame.code.into(), frame.reason.to_string())),
                _ => {}
            }
        }
    }

    fn wait_for_notice(&mut self, is_it: impl Fn(Notice) -> bool) -> Result<(), (u16, String)> {
        let deadline = Instant::now() + PATIENCE;
        loop {
            assert!(Instant::now() < deadline, "nothing happened");
            if let Some(Envelope::Message(contents)) = Envelope::from_bytes(&self.read()?)
                && is_it(decode(contents).unwrap())
            {
                return Ok(());
            }
        }
    }

    fn wait_for_lobby(&mut self) -> Result<(), (u16, String)> {
        self.wait_for_notice(|notice| matches!(notice, Notice::Lobby(_)))
    }

    fn closing(&mut self) -> (u16, String) {
        self.wait_for_notice(|_| false).unwrap_err()
    }

    /// A bot drives, with a frame for each message. Returns the results, and how many snapshots came.
    fn race(&mut self) -> (Results, usize) {
        let beginning = Instant::now();
        let mut guest = Guest::default();
        let mut bot = Bot::default();
        let mut snapshots = 0;
        loop {
            let bytes = self.read().unwrap();
            let now = beginning.elapsed();
            match Envelope::from_bytes(&bytes).unwrap() {
                Envelope::Empty => {}
                Envelope::Message(contents) => match guest.receive(decode(contents).unwrap(), now) {
                    Some(GuestEvent::Results(results)) => {
                        self.send(Envelope::Message(&encode(&Request::GotResults(results.heat))));
                        return (results, snapshots);
                    }
                    Some(event) => bot.receive(&mut guest, &event),
                    None => {}
                },
                Envelope::Datagram(contents) => {
                    snapshots += 1;
                    guest.receive_snapshot(&decode(contents).unwrap());
                }
            }
            guest.prediction.iter_mut().for_each(|prediction| prediction.advance_clock(now));
            bot.drive(&mut guest);
            guest.requests.drain(..).for_each(|request| self.send(Envelope::Message(&encode(&request))));
            if let Some(inputs) = guest.prediction.as_mut().and_then(|prediction| prediction.inputs(now)) {
                self.send(Envelope::Datagram(&encode(&inputs)));
            }
        }
    }
}

fn by_quic(host: &WebHost, hello: Hello) -> Client {
    Client::connect(host.server.address.into(), hello, Trust::Own(host.certificate), || ())
}

fn usual_host() -> WebHost {
    WebHost::new(Policy::default(), Capacity::USUAL, web_options())
}

#[test]
fn a_websocket_player_races_beside_a_quic_one_and_both_get_the_same_results() {
    let level = Level { bumps: Vec::new(), ..Level::clone(&level_with("start 0 5500")) };
    let levels = Playlist::new(vec![NetLevel::new("Short", Arc::new(level)).unwrap()]).ok();
    let host = WebHost::new(Policy { levels, ..quorum(2, 1) }, Capacity::USUAL, web_options());
    let mut desktop = by_quic(&host, hello("Ann", "", ""));
    let desktop = thread::spawn(move || {
        let mut last = None;
        let keep = |report: &ServerReport| {
            last = Some(report.clone());
            Ok(())
        };
        Bot::play(&mut desktop, keep).map(|()| last)
    });
    let mut page = Page::greeting(&host, &[], &hello("Bob", "", ""));
    let (results, snapshots) = page.race();
    assert_eq!(page.closing(), (4000, "the game was closed".into()));
    assert_eq!(results.places.iter().filter(|place| place.time.is_some()).count(), 2, "{results:?}");
    assert!(snapshots > limits::MAX_SNAPSHOTS_IN_FLIGHT as usize);
    assert_eq!(desktop.join().unwrap().unwrap(), Some(ServerReport::Results(results)));
}

#[test]
fn a_page_of_another_origin_is_refused_unless_it_is_allowed() {
    let mut web = web_options();
    web.allowed_origins.push("https://friend.example".parse().unwrap());
    let host = WebHost::new(Policy::default(), Capacity::USUAL, web);
    let status = |origin| Page::open(&host, &[("Origin", origin)]).err();
    let origins = ["https://friend.example", "https://other.example", "null"];
    assert_eq!(origins.map(status), [None, Some(403), Some(403)]);
}

#[test]
fn a_malformed_or_oversized_message_ends_that_connection_only() {
    let host = usual_host();
    let mut honest = Page::greeting(&host, &[], &Hello::default());
    let malformed = (4005, "a message was malformed or over the size limit".to_owned());
    let oversized = |bytes| Request::Design("a".repeat(bytes));
    for message in [
        Message::text("hello"),
        Message::binary(vec![9]),
        Message::binary(Envelope::Message(&encode(&Request::Livery(99))).to_bytes()),
        Message::binary(Envelope::Message(&encode(&oversized(limits::MAX_MESSAGE_BYTES))).to_bytes()),
        Message::binary(Envelope::Datagram(&[255; 9]).to_bytes()),
        Message::binary(Envelope::Datagram(&[0; limits::MAX_DATAGRAM_BYTES + 1]).to_bytes()),
    ] {
        let mut page = Page::greeting(&host, &[], &Hello::default());
        let _ = page.0.send(message);
        assert_eq!(page.closing(), malformed);
    }
    let long_hello = Hello { password: "a".repeat(limits::MAX_GREETING_BYTES), ..Hello::default() };
    assert_eq!(Page::greeting(&host, &[], &long_hello).closing(), malformed);

    honest.send(Envelope::Message(&encode(&oversized(limits::MAX_MESSAGE_BYTES - 10))));
    honest.send(Envelope::Message(&encode(&Request::Livery(5))));
    let is_alone_in_it = |notice| matches!(notice, Notice::Lobby(lobby) if lobby.members.len() == 1 && lobby.members[0].entrant.livery == 5);
    honest.wait_for_notice(is_alone_in_it).unwrap();
}

#[test]
fn a_wrong_password_and_another_version_are_told() {
    let host =
        WebHost::new(Policy { password: "key".into(), ..Policy::default() }, Capacity::USUAL, web_options());
    assert_eq!(Page::greeting(&host, &[], &Hello::default()).closing().0, 4002);
    let mut page = Page::open(&host, &[]).unwrap();
    let theirs = Version { protocol: 99, physics: 99, release: "丘".repeat(80) };
    page.send(Envelope::Message(&encode(&theirs)));
    let (code, sentence) = page.closing();
    assert!(code == 4001 && sentence.starts_with("the server has version"), "{code} {sentence}");
}

#[test]
fn both_transports_share_an_addresss_limit_and_only_a_trusted_proxy_names_another() {
    let from = |host: &WebHost, address| {
        let mut page = Page::greeting(host, &[("X-Forwarded-For", address)], &Hello::default());
        page.wait_for_lobby().map(|()| page)
    };
    let full = Some((1013, SERVER_IS_FULL.to_owned()));
    let host = WebHost::new(Policy::default(), ONE_FOR_AN_ADDRESS, web_options());
    let mut desktop = by_quic(&host, Hello::default());
    wait_for(&mut desktop, |client| client.guest.lobby.is_some()).unwrap();
    assert_eq!(from(&host, "192.0.2.1").err(), full);

    let host = WebHost::new(Policy::default(), ONE_FOR_AN_ADDRESS, behind_proxy());
    let _two = ["192.0.2.1", "192.0.2.2"].map(|address| from(&host, address).unwrap());
    assert_eq!(from(&host, "192.0.2.3, 192.0.2.1").err(), full);
}

#[test]
fn a_page_that_only_answers_pings_stays_and_one_that_is_silent_is_gone() {
    let host = usual_host();
    let mut hidden = Page::greeting(&host, &[], &hello("Hidden", "", ""));
    hidden.wait_for_lobby().unwrap();
    let _silent = Page::greeting(&host, &[], &hello("Silent", "", ""));
    for members in [2, 1] {
        let has_that_many = |notice| matches!(notice, Notice::Lobby(lobby) if lobby.members.len() == members);
        hidden.wait_for_notice(has_that_many).unwrap();
    }
}

#[test]
fn snapshots_do_not_queue_up_for_a_page_that_has_stalled() {
    let host = WebHost::new(quorum(1, 1), Capacity::USUAL, web_options());
    let mut page = Page::greeting(&host, &[], &Hello::default());
    page.wait_for_notice(|notice| matches!(notice, Notice::Level(_))).unwrap();
    page.send(Envelope::Message(&encode(&Request::Loaded)));
    page.wait_for_notice(|notice| matches!(notice, Notice::Start(_))).unwrap();
    for _ in 0..10 {
        thread::sleep(Duration::from_millis(200));
        page.send(Envelope::Empty);
    }
    // Its answer comes after all that is queued.
    page.0.send(Message::Ping(Vec::new().into())).unwrap();
    let is_snapshot = |bytes: &[u8]| matches!(Envelope::from_bytes(bytes), Some(Envelope::Datagram(_)));
    let queued = std::iter::repeat_with(|| page.0.read().unwrap()).take_while(|message| !message.is_pong());
    let snapshots =
        queued.filter(|message| matches!(message, Message::Binary(bytes) if is_snapshot(bytes))).count();
    assert!((1..=limits::MAX_SNAPSHOTS_IN_FLIGHT as usize).contains(&snapshots), "{snapshots}");
    let mut later = std::iter::repeat_with(|| page.read().unwrap()).take(100);
    assert!(later.any(|bytes| is_snapshot(&bytes)), "they come again once it reads");
}

#[test]
fn a_flood_of_frames_is_read_no_faster_than_the_limit() {
    let host = usual_host();
    let started = Instant::now();
    let mut page = Page::greeting(&host, &[], &Hello::default());
    (0..750).for_each(|_| page.send(Envelope::Empty));
    page.send(Envelope::Message(&encode(&Request::Livery(3))));
    page.wait_for_notice(
        |notice| matches!(notice, Notice::Lobby(lobby) if lobby.members[0].entrant.livery == 3),
    )
    .unwrap();
    assert!(started.elapsed() >= Duration::from_millis(490), "600 at once, and 150 more take half a second");
}
