//! A real server on loopback, with honest players and with peers that break its rules.
//! Each test has a server of its own, on a port that the system picks.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

use quinn::{Connection, Endpoint, SendStream};

use super::peer_link::PeerLink;
use super::{Disconnect, Server, Trust, frames, identity, quic};
use crate::net::extras_tests::garden;
use crate::net::limits::{Capacity, MAX_MESSAGE_BYTES};
use crate::net::protocol::{Hello, PlainHello, Protocol, Request, RoomStatus, Version, encode};
use crate::net::{Client, Policy};
use crate::store::Folders;
use crate::store::identity::{Fingerprint, Identity};
use crate::store::pins::{Pin, Pins};

pub(super) const PATIENCE: Duration = Duration::from_secs(30);

struct Host {
    server: Server,
    certificate: Fingerprint,
}

impl Host {
    fn new(policy: Policy, capacity: Capacity) -> Self {
        Self::with(&identity::fresh().unwrap(), policy, capacity)
    }

    fn with(identity: &Identity, policy: Policy, capacity: Capacity) -> Self {
        let server = Server::start((Ipv4Addr::LOCALHOST, 0).into(), identity, policy, capacity).unwrap();
        Self { server, certificate: identity.fingerprint() }
    }

    fn visit(&self, password: &str, trust: Trust) -> Result<Client, Disconnect> {
        let hello = Hello { password: password.into(), ..Hello::default() };
        let mut client = Client::connect(self.server.address.into(), hello, trust, || ());
        wait_for(&mut client, |client| client.guest.lobby.is_some()).map(|()| client)
    }

    fn enter(&self) -> Result<Client, Disconnect> {
        self.visit("", Trust::Own(self.certificate))
    }
}

pub(super) fn wait_for(client: &mut Client, is_done: impl Fn(&Client) -> bool) -> Result<(), Disconnect> {
    let deadline = Instant::now() + PATIENCE;
    while !is_done(client) {
        client.ending().cloned().map_or(Ok(()), Err)?;
        assert!(Instant::now() < deadline, "nothing happened");
        std::thread::sleep(Duration::from_millis(5));
        client.send();
        client.receive();
    }
    Ok(())
}

/// Connects without the game's client, does as it is told, and returns why it was sent away.
fn misbehave(server: SocketAddr, act: impl AsyncFnOnce(&Connection, &mut SendStream)) -> String {
    quic::runtime().unwrap().block_on(async {
        let endpoint = Endpoint::client((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
        let connecting = endpoint.connect_with(quic::client_config().unwrap(), server, quic::SERVER_NAME);
        let connection = connecting.unwrap().await.unwrap();
        let (mut sending, _receiving) = connection.open_bi().await.unwrap();
        act(&connection, &mut sending).await;
        Disconnect::from(tokio::time::timeout(PATIENCE, connection.closed()).await.unwrap()).to_string()
    })
}

async fn greet(stream: &mut SendStream) {
    frames::write(stream, &Version::ours(Protocol::NEWEST)).await.unwrap();
    frames::write(stream, &Hello::default()).await.unwrap();
}

#[test]
fn a_malformed_or_oversized_message_ends_that_connection_only() {
    let host = Host::new(Policy::default(), Capacity::USUAL);
    let mut honest = host.enter().unwrap();
    let address = host.server.address;
    let reasons = [
        misbehave(address, async |_, stream| stream.write_all(b"GET / HTTP/1.1\r\n").await.unwrap()),
        misbehave(address, async |_, stream| {
            greet(stream).await;
            stream.write_all(&(MAX_MESSAGE_BYTES as u32 + 1).to_le_bytes()).await.unwrap();
        }),
        misbehave(address, async |_, stream| {
            greet(stream).await;
            frames::write(stream, &Request::Livery(99)).await.unwrap();
        }),
        misbehave(address, async |connection, stream| {
            greet(stream).await;
            connection.send_datagram(encode(&[255_u8; 9]).into()).unwrap();
        }),
    ];
    assert_eq!(reasons, ["a message was malformed or over the size limit"; 4]);
    honest.guest.requests.push(Request::Livery(5));
    let is_alone_in_it = |client: &Client| {
        let members = &client.guest.lobby.as_ref().unwrap().members;
        members.len() == 1 && members[0].entrant.livery == 5
    };
    wait_for(&mut honest, is_alone_in_it).unwrap();
}

#[test]
fn another_version_is_told_both() {
    let host = Host::new(Policy::default(), Capacity::USUAL);
    let ours = Version::ours(Protocol::NEWEST);
    for theirs in [Version { protocol: 99, ..ours.clone() }, Version { physics: 99, ..ours.clone() }] {
        let reason =
            misbehave(host.server.address, async |_, stream| frames::write(stream, &theirs).await.unwrap());
        assert_eq!(
            reason,
            format!("the server has version {ours} and you have {theirs}: both need the same")
        );
    }
}

#[test]
fn the_newest_protocol_is_spoken_to_our_server_and_the_first_to_one_that_has_no_other() {
    let host = Host::new(Policy::default(), Capacity::USUAL);
    assert_eq!(host.enter().unwrap().protocol(), Some(Protocol::NEWEST));

    let identity = identity::fresh().unwrap();
    let config = quic::server_config(&identity, &[Protocol::PlainLevels]).unwrap();
    let runtime = quic::runtime().unwrap();
    let old = runtime.block_on(async { Endpoint::server(config, (Ipv4Addr::LOCALHOST, 0).into()) }).unwrap();
    let trust = Trust::Own(identity.fingerprint());
    let client = Client::connect(old.local_addr().unwrap().into(), Hello::default(), trust, || ());
    let first_message = async {
        let connection = old.accept().await.unwrap().await.unwrap();
        PeerLink::quic(connection).read::<Version>().await.unwrap()
    };
    let version = runtime.block_on(async { tokio::time::timeout(PATIENCE, first_message).await }).unwrap();
    assert_eq!((version.protocol, client.protocol()), (1, Some(Protocol::PlainLevels)));
}

#[test]
fn release_1_is_told_to_update_at_the_door_or_when_its_bot_is_sent_away() {
    let as_release_1 = |host: &Host| {
        misbehave(host.server.address, async |_, stream| {
            frames::write(stream, &Version::ours(Protocol::PlainLevels)).await.unwrap();
            frames::write(stream, &PlainHello::new(Hello { is_bot: true, ..Hello::default() }).unwrap())
                .await
                .unwrap();
        })
    };
    let only_extras = Host::new(Policy { levels: Some(garden()), ..Policy::default() }, Capacity::USUAL);
    assert!(as_release_1(&only_extras).contains("too old for it: update Crazy Marbles"));

    let open = Host::new(Policy::default(), Capacity::USUAL);
    let mut chooser = open.enter().unwrap();
    chooser.guest.requests.extend([Request::Levels(garden()), Request::Start]);
    let is_starting =
        |client: &Client| client.guest.lobby.as_ref().unwrap().stage != RoomStatus::WaitingForReady;
    wait_for(&mut chooser, is_starting).unwrap();
    assert!(as_release_1(&open).contains("too old for it: update Crazy Marbles"));
}

#[test]
fn a_flood_of_requests_is_read_no_faster_than_the_limit() {
    let host = Host::new(Policy::default(), Capacity::USUAL);
    let mut client = host.enter().unwrap();
    let started = Instant::now();
    client.guest.requests.extend(vec![Request::Ready(false); 59].into_iter().chain([Request::Livery(3)]));
    wait_for(&mut client, |client| client.guest.lobby.as_ref().unwrap().members[0].entrant.livery == 3)
        .unwrap();
    assert!(started.elapsed() >= Duration::from_millis(990), "40 at once, and 20 more take a second");
}

#[test]
fn a_full_server_and_a_wrong_password_are_named_and_closing_is_told() {
    let host = Host::new(Policy::default(), Capacity { connections_per_address: 1, ..Capacity::USUAL });
    let mut first = host.enter().unwrap();
    assert!(host.enter().err().unwrap().to_string().contains("too many connections"));
    drop(host);
    assert_eq!(wait_for(&mut first, |_| false), Err(Disconnect::Closed));

    let host = Host::new(Policy { password: "key".into(), ..Policy::default() }, Capacity::USUAL);
    assert_eq!(host.enter().err(), Some(Disconnect::WrongPassword));
    assert!(host.visit("key", Trust::Own(host.certificate)).is_ok());
}

#[test]
fn a_certificate_is_pinned_on_first_use_and_another_must_be_accepted() {
    let data = tempfile::tempdir().unwrap();
    let pins = Pins::new(&Folders::new(Some(data.path())).unwrap());
    let host = Host::new(Policy::default(), Capacity::USUAL);
    let address = host.server.address.to_string();
    let offered = host.certificate;
    let other = Fingerprint::of(b"old");
    assert!(host.visit("", Trust::Pinned(pins.clone())).is_ok());
    assert_eq!(pins.get(&address), Pin::Known(offered));

    pins.set(&address, other).unwrap();
    for trust in [Trust::Pinned(pins.clone()), Trust::Accepted(pins.clone(), other)] {
        assert_eq!(
            host.visit("", trust).err(),
            Some(Disconnect::OtherCertificate { expected: Some(other), offered })
        );
    }
    assert_eq!(pins.get(&address), Pin::Known(other));
    assert!(host.visit("", Trust::Accepted(pins.clone(), offered)).is_ok());
    assert_eq!(pins.get(&address), Pin::Known(offered));
}

#[test]
fn a_stored_certificate_with_the_wrong_key_is_replaced() {
    let data = tempfile::tempdir().unwrap();
    let folders = Folders::new(Some(data.path())).unwrap();
    let mut warnings = Vec::new();
    let mismatched = Identity { key: identity::fresh().unwrap().key, ..identity::fresh().unwrap() };
    Identity::load_or_keep(&folders, &mismatched, |_| true, &mut drop).unwrap();
    let kept = [(); 2].map(|()| identity::kept(&folders, |warning| warnings.push(warning)).unwrap());
    assert!(kept[0] == kept[1] && warnings.len() == 1);
    assert!(Host::with(&kept[0], Policy::default(), Capacity::USUAL).enter().is_ok());
}
