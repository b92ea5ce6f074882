//! Release 1's client must be able to race on every later server.
//! These tests play its recorded bytes to today's, and read the answers as it would. Mend the server, not them.

mod messages;
mod recording;

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use quinn::crypto::rustls::QuicClientConfig;
use quinn::rustls;

use super::limits::Capacity;
use super::outbox::{Outgoing, Peer};
use super::rooms::Rooms;
use super::{Moment, Policy, Server, identity, protocol};
use messages::*;
use recording::{Carrier, Recording};

const FINISH_MILLIS: u32 = 24_922;
const CLIENT: Peer = Peer(1);
const LONGEST_VISIT: Duration = Duration::from_secs(90);

#[derive(Default)]
struct Answers {
    lobbies: Vec<Lobby>,
    /// All but the lobbies, each with its moment.
    notices: Vec<(Moment, Notice)>,
    snapshots: Vec<Snapshot>,
}

impl Answers {
    fn receive(&mut self, output: Outgoing, now: Moment) {
        match output {
            Outgoing::Notice(_, notice) => match decode(&protocol::encode(&notice), MAX_MESSAGE_BYTES) {
                Notice::Lobby(lobby) => self.lobbies.push(lobby),
                notice => self.notices.push((now, notice)),
            },
            Outgoing::Snapshot(_, snapshot) => {
                self.snapshots.push(decode(&protocol::encode(&snapshot), MAX_DATAGRAM_BYTES));
            }
            Outgoing::Report(_) | Outgoing::Plan(_) | Outgoing::Think(_) => {}
        }
    }
}

/// Until the server, which is to run one race, has had its results acknowledged.
fn play(recording: &Recording) -> Answers {
    let mut rooms = Rooms::new(Policy { races: Some(1), ..Policy::default() }, 1);
    assert!(protocol::decode::<protocol::Version>(&recording.version).unwrap().can_race_ours());
    rooms.join(CLIENT, &protocol::decode::<protocol::PlainHello>(&recording.hello).unwrap().into()).unwrap();

    let mut answers = Answers::default();
    let mut now = Moment::ZERO;
    for sent in &recording.sent {
        let is_due = |answers: &Answers, now: Moment| {
            let cue = answers.notices.get(sent.notices_heard - 1);
            cue.is_some_and(|(heard, _)| now >= *heard + Duration::from_millis(sent.millis_after))
        };
        while !is_due(&answers, now) {
            assert!(now < LONGEST_VISIT, "notice {} never came", sent.notices_heard);
            now += Duration::from_millis(1);
            rooms.advance(now).into_iter().for_each(|output| answers.receive(output, now));
        }
        match sent.carrier {
            Carrier::Stream => rooms.request(CLIENT, protocol::decode(&sent.bytes).unwrap()),
            Carrier::Datagram => rooms.inputs(CLIENT, &protocol::decode(&sent.bytes).unwrap(), now),
        }
    }
    assert!(rooms.is_finished(now));
    answers
}

fn zoe() -> Entrant {
    Entrant { name: "Zoë".into(), livery: 5 }
}

#[test]
fn release_1_joins_chooses_races_and_finishes_in_its_recorded_time() {
    let recording = Recording::load();
    let Answers { lobbies, notices, .. } = play(&recording);

    let racing = Lobby {
        room: "main".into(),
        members: vec![Listed { entrant: zoe(), is_ready: true, is_host: true }],
        own: 0,
        level: "Canyon".into(),
        level_index: 0,
        level_count: 1,
        may_choose_levels: true,
        rules: Rules { collisions: Collisions::Off, bots: 0, strength: Strength::Expert },
        stage: Stage::Racing,
    };
    assert_eq!(lobbies[0].stage, Stage::WaitingForReady);
    assert!(lobbies.contains(&racing), "{lobbies:?}");

    let notices: Vec<Notice> = notices.into_iter().map(|(_, notice)| notice).collect();
    let lineup = Lineup { heat: 1, seats: vec![zoe()], own_seat: Some(0), collisions: Collisions::Off };
    let place = Place { seat: 0, entrant: zoe(), millis: Some(FINISH_MILLIS), falls: 1, has_left: false };
    let results = Results { room: "main".into(), heat: 1, places: vec![place], is_last: true };
    assert!(matches!(&notices[0], Notice::Level(first) if first.name == "Meadow"));
    assert_eq!(notices[1], decode(&recording.level_notice, MAX_MESSAGE_BYTES));
    assert_eq!(notices[2..], [Notice::Start(lineup), Notice::Results(results)]);
}

#[test]
fn release_1_sees_its_marble_where_its_own_server_had_it_and_can_set_its_clock() {
    let recording = Recording::load();
    let snapshots = play(&recording).snapshots;
    assert_eq!(recording.snapshots.len() as u32, FINISH_MILLIS / 1000);
    for recorded in &recording.snapshots {
        let recorded: Snapshot = decode(recorded, MAX_DATAGRAM_BYTES);
        let sent = snapshots.iter().find(|snapshot| snapshot.tick == recorded.tick).unwrap();
        assert_eq!((sent.heat, &sent.racers), (recorded.heat, &recorded.racers), "tick {}", sent.tick);
        assert!(sent.arrival.unwrap().abs_diff(recorded.arrival.unwrap()) <= 20, "tick {}", sent.tick);
    }
    assert!(snapshots.len() as u32 >= 30 * FINISH_MILLIS / 1000);
    assert_eq!(snapshots.last().unwrap().racers[0].status, Status::Finished { millis: FINISH_MILLIS });
}

/// Release 1's QUIC settings, trusting only this certificate.
#[expect(deprecated, reason = "release 1 uses this provider")]
fn client_config(certificate: &[u8]) -> quinn::ClientConfig {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(certificate.into()).unwrap();
    let mut tls =
        rustls::ClientConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()))
            .with_protocol_versions(&[&rustls::version::TLS13])
            .unwrap()
            .with_root_certificates(roots)
            .with_no_client_auth();
    tls.alpn_protocols = vec![b"crazy-marbles".to_vec()];
    quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).unwrap()))
}

async fn read_notice(stream: &mut quinn::RecvStream) -> Notice {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.unwrap();
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    stream.read_exact(&mut bytes).await.unwrap();
    decode(&bytes, MAX_MESSAGE_BYTES)
}

async fn write_message(stream: &mut quinn::SendStream, bytes: &[u8]) {
    stream.write_all(&(bytes.len() as u32).to_le_bytes()).await.unwrap();
    stream.write_all(bytes).await.unwrap();
}

/// As far as the countdown, since the race itself would take real time.
#[test]
fn release_1_gets_to_the_start_over_a_real_connection() {
    let Recording { version, hello, sent, .. } = Recording::load();
    let identity = identity::fresh().unwrap();
    let loopback = (Ipv4Addr::LOCALHOST, 0).into();
    let server = Server::start(loopback, &identity, Policy::default(), Capacity::USUAL).unwrap();
    let visit = async {
        let endpoint = quinn::Endpoint::client(loopback).unwrap();
        let config = client_config(&identity.certificate);
        let connection =
            endpoint.connect_with(config, server.address, "crazy-marbles").unwrap().await.unwrap();
        let (mut sending, mut receiving) = connection.open_bi().await.unwrap();
        write_message(&mut sending, &version).await;
        write_message(&mut sending, &hello).await;
        let mut notices_heard = 0;
        loop {
            match read_notice(&mut receiving).await {
                Notice::Lobby(_) => continue,
                Notice::Start(lineup) => break assert_eq!(lineup.seats, [zoe()]),
                Notice::Level(_) | Notice::Results(_) => notices_heard += 1,
            }
            for request in sent.iter().filter(|sent| sent.notices_heard == notices_heard) {
                write_message(&mut sending, &request.bytes).await;
            }
        }
        // A snapshot has an arrival only once the server has taken a datagram of inputs.
        let inputs = sent.iter().find(|sent| sent.carrier == Carrier::Datagram).unwrap();
        loop {
            connection.send_datagram(inputs.bytes.clone().into()).unwrap();
            let snapshot: Snapshot = decode(&connection.read_datagram().await.unwrap(), MAX_DATAGRAM_BYTES);
            if snapshot.arrival.is_some() {
                break;
            }
        }
        connection.close(0_u32.into(), b"the player left");
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    runtime.block_on(async { tokio::time::timeout(LONGEST_VISIT, visit).await }).unwrap();
}
