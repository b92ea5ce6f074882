//! Rooms and prediction, with the time passed in:
//! the rooms by themselves, a guest by itself, and whole races on the simulated network.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::bench::{LinkQuality, SimulatedTransport, Simulation};
use super::guest::Guest;
use super::limits::MAX_MEMBERS;
use super::outbox::{Outgoing, Peer, Thought};
use super::protocol::*;
use super::rooms::Rooms;
use super::snapshot::Snapshot;
use super::*;
use crate::level::{Level, built_in};
use crate::physics::Push;
use crate::race::{Collisions, Command, EventKind, MAX_RACERS, Race, Tick};

pub const POOR: LinkQuality = LinkQuality {
    transport: SimulatedTransport::Quic,
    round_trip: Duration::from_millis(150),
    jitter: Duration::from_millis(15),
    loss: 0.05,
    frame: Duration::from_millis(16),
};

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

pub fn flat(name: &str) -> Playlist {
    let level = Level { bumps: Vec::new(), ..Level::clone(&built_in::levels()[0].level) };
    Playlist::new(vec![NetLevel::new(name, Arc::new(level)).unwrap()]).unwrap()
}

pub fn quorum(players: u8, races: u32) -> Policy {
    Policy { levels: Some(flat("Flat")), players: Some(players), races: Some(races), ..Policy::default() }
}

pub fn hello(name: &str, room: &str, password: &str) -> Hello {
    Hello { name: name.into(), room: room.into(), password: password.into(), ..Hello::default() }.tidied()
}

/// Rooms with people in them, on a perfect network, who do only what a test makes them.
pub(super) struct Table {
    pub rooms: Rooms,
    pub guests: Vec<Guest>,
    pub reports: Vec<ServerReport>,
    pub notices: Vec<(Peer, Notice)>,
    /// While it is `Some`, the party games' work waits there.
    pub held_thoughts: Option<Vec<Thought>>,
    pub now: Moment,
}

impl Table {
    pub fn new(policy: Policy, names: &[&str]) -> Self {
        let mut rooms = Rooms::new(policy, 9);
        for (peer, name) in (0..).map(Peer).zip(names) {
            rooms.admit(peer, &hello(name, "", ""), Protocol::NEWEST).unwrap();
        }
        let guests = names.iter().map(|_| Guest::default()).collect();
        let mut table = Self {
            rooms,
            guests,
            now: Moment::ZERO,
            reports: Vec::new(),
            notices: Vec::new(),
            held_thoughts: None,
        };
        table.wait(0.1);
        table
    }

    pub fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 10.0).round() as u32 {
            self.now += Duration::from_millis(100);
            for output in self.rooms.advance(self.now) {
                match output {
                    Outgoing::Notice(Peer(peer), notice) => {
                        self.notices.push((Peer(peer), notice.clone()));
                        let notice =
                            decode(&encode(&notice)).expect("a server sends nothing that a player refuses");
                        self.guests[peer as usize].receive(notice, self.now);
                    }
                    Outgoing::Report(report) => self.reports.push(report),
                    Outgoing::Plan(job) => job.run(),
                    Outgoing::Think(thought) => match &mut self.held_thoughts {
                        Some(held) => held.push(thought),
                        None => thought(),
                    },
                    Outgoing::Snapshot(..) => {}
                }
            }
        }
    }

    pub fn admit(&mut self, hello: &Hello, protocol: Protocol) -> Result<u64, CloseReason> {
        let peer = self.guests.len() as u64;
        self.guests.push(Guest::default());
        self.rooms.admit(Peer(peer), hello, protocol)?;
        self.wait(0.1);
        Ok(peer)
    }

    pub fn ask(&mut self, peer: u64, request: Request) {
        self.rooms.request(Peer(peer), request);
        self.wait(0.3);
    }

    pub fn all_ask(&mut self, request: Request) {
        (0..self.guests.len() as u64).for_each(|peer| self.rooms.request(Peer(peer), request.clone()));
        self.wait(0.3);
    }

    pub fn lobby(&self, peer: usize) -> &Lobby {
        self.guests[peer].lobby.as_ref().unwrap()
    }

    pub fn lineup(&self, peer: usize) -> &Lineup {
        &self.guests[peer].prediction.as_ref().unwrap().lineup
    }
}

#[test]
fn rooms_have_their_own_passwords_and_a_limit() {
    let mut rooms = Rooms::new(Policy::default(), 2);
    let mut peers = (0..).map(Peer);
    let mut join = |room, password| rooms.join(peers.next().unwrap(), &hello("Ann", room, password));
    assert_eq!([join("Den", "key"), join(" den ", "key")], [Ok(()); 2]);
    assert_eq!([join("den", ""), join("den", "Key")], [Err(CloseReason::WrongPassword); 2]);
    assert_eq!(join("third", ""), Err(CloseReason::TooManyRooms));
    assert_eq!(join("", "nobody can lock the main room"), Ok(()));
    assert!((1..MAX_MEMBERS).all(|_| join("", "").is_ok()));
    assert_eq!(join("", ""), Err(CloseReason::RoomFull));
    [0, 1].into_iter().for_each(|peer| rooms.leave(Peer(peer)));
    rooms.advance(Moment::ZERO);
    assert_eq!(rooms.join(Peer(99), &hello("Ann", "third", "")), Ok(()));
}

#[test]
fn a_servers_password_is_for_every_room() {
    let mut rooms = Rooms::new(Policy { password: "key".into(), ..Policy::default() }, 9);
    for room in ["", "den"] {
        assert_eq!(rooms.join(Peer(0), &hello("Ann", room, "own")), Err(CloseReason::WrongPassword));
    }
    assert_eq!(rooms.join(Peer(0), &hello("Ann", "den", "key")), Ok(()));
}

#[test]
fn only_the_host_chooses_and_the_race_starts_when_all_are_ready() {
    let mut table = Table::new(Policy::default(), &["Ann", "Ann", "Bot 1"]);
    table.all_ask(Request::Loaded);
    let rules = Rules { collisions: Collisions::Off, bots: 7, ..Rules::USUAL };
    for request in [Request::Rules(rules), Request::Levels(flat("Theirs")), Request::Start] {
        table.ask(1, request);
    }
    assert_eq!((table.lobby(2).rules, table.lobby(2).level_count), (Rules::USUAL, 5));
    table.ask(0, Request::Rules(rules));
    table.ask(0, Request::Levels(flat("Ours")));
    table.ask(2, Request::Livery(1));
    table.all_ask(Request::Loaded);
    [0, 1].into_iter().for_each(|peer| table.ask(peer, Request::Ready(true)));
    assert_eq!(table.lobby(1).stage, RoomStatus::WaitingForReady);

    table.ask(2, Request::Ready(true));
    assert_eq!(table.reports, [ServerReport::Started { room: MAIN_ROOM.into(), level: "Ours".into() }]);
    let lineup = table.lineup(1);
    assert_eq!((lineup.own_seat, lineup.collisions), (Some(1), Collisions::Off));
    assert_eq!(BTreeSet::from_iter(lineup.seats.iter().map(|seat| &seat.name)).len(), MAX_RACERS);
    assert_eq!(BTreeSet::from_iter(lineup.seats.iter().map(|seat| seat.livery)).len(), MAX_RACERS);

    table.rooms.leave(Peer(0));
    table.wait(50.0);
    let ServerReport::Results(Results { places, .. }) = &table.reports[1] else {
        panic!("{:?}", table.reports)
    };
    assert_eq!(places.iter().filter(|place| place.time.is_some()).count(), 5, "only the bots drove");
    assert!(places[7].has_left && table.lobby(1).members[0].is_host);
    assert!(table.lobby(1).members.iter().all(|member| !member.is_ready));
}

#[test]
fn one_who_never_loads_is_sent_one_level_and_holds_the_start_only_so_long() {
    let mut table = Table::new(Policy::default(), &["Host", "Slow"]);
    for name in ["One", "Two", "Three"] {
        table.ask(0, Request::Loaded);
        table.ask(0, Request::Levels(flat(name)));
    }
    assert_eq!(table.notices.iter().filter(|(_, notice)| matches!(notice, Notice::Level(_))).count(), 4 + 1);
    table.ask(0, Request::Loaded);
    table.ask(0, Request::Start);
    table.wait(16.0);
    assert!(table.guests[0].prediction.is_some() && table.guests[1].prediction.is_none());
    table.ask(1, Request::Loaded);
    assert_eq!(table.guests[1].prediction.as_ref().unwrap().net_level.name(), "Three");
}

#[test]
fn those_without_a_seat_race_next_and_the_levels_take_turns() {
    let mut table = Table::new(Policy::default(), &["Ann"; 10]);
    let mut race = || {
        table.all_ask(Request::Loaded);
        table.all_ask(Request::Ready(true));
        table.wait(50.0);
        let watchers = Vec::from_iter((0..10).filter(|&peer| table.lineup(peer).own_seat.is_none()));
        (watchers, table.lobby(0).level_index)
    };
    assert_eq!([race(), race()], [(vec![8, 9], 1), (vec![6, 7], 2)]);
}

#[test]
fn a_server_is_finished_only_once_its_results_are_acknowledged() {
    let mut table = Table::new(quorum(2, 1), &["Ann", "Bob"]);
    table.all_ask(Request::Loaded);
    table.wait(50.0);
    table.ask(0, Request::GotResults(1));
    table.ask(1, Request::GotResults(7));
    assert_eq!((table.reports.len(), table.rooms.is_finished(table.now)), (2, false));
    assert!(table.rooms.is_finished(table.now + seconds(20)), "it does not wait for ever");
    table.ask(1, Request::GotResults(1));
    assert!(table.rooms.is_finished(table.now));
}

#[test]
fn on_a_poor_link_eight_bots_finish_with_small_corrections_and_small_snapshots() {
    let levels = Playlist::new(Playlist::built_in().levels()[..2].to_vec()).unwrap();
    let findings = Simulation::run(Policy { levels: Some(levels), ..quorum(8, 2) }, POOR, 1).unwrap();
    let places = findings.results.iter().flat_map(|results| &results.places);
    assert!(places.filter(|place| place.time.is_some()).count() >= 15);
    let corrections = findings.corrections_when_clear;
    let large = corrections.iter().filter(|&&distance| distance >= 2.0).count();
    assert!(corrections.len() > 3000 && large * 100 < corrections.len(), "{large} of {}", corrections.len());
    assert!(findings.largest_snapshot < 540, "{}", findings.largest_snapshot);
}

#[test]
fn over_tcp_bots_finish_too() {
    let quality = LinkQuality { transport: SimulatedTransport::Tcp, loss: 0.02, ..POOR };
    let findings = Simulation::run(quorum(2, 1), quality, 4).unwrap();
    assert!(findings.results[0].places.iter().all(|place| place.time.is_some()));
}

fn has_reached(simulation: &Simulation, peer: u64, tick: u32) -> bool {
    simulation.players[&Peer(peer)]
        .guest
        .prediction
        .as_ref()
        .is_some_and(|prediction| prediction.race().tick() >= Tick(tick))
}

#[test]
fn a_sleeping_player_stops_nobody_and_a_late_one_watches_and_then_races() {
    let mut simulation = Simulation::new(quorum(2, 2), POOR, 2);
    [0, 1].into_iter().for_each(|peer| simulation.join(Peer(peer)).unwrap());
    simulation.run_until(seconds(10), |simulation| has_reached(simulation, 0, 120)).unwrap();
    simulation.players.get_mut(&Peer(1)).unwrap().is_asleep = true;
    simulation.join(Peer(2)).unwrap();
    simulation.run_until(seconds(9), |simulation| has_reached(simulation, 0, 1080)).unwrap();
    let prediction = |simulation: &Simulation, peer| {
        let prediction = simulation.players[&Peer(peer)].guest.prediction.as_ref().unwrap();
        (prediction.lineup.own_seat, prediction.race().first().marble.position.y)
    };
    let (_, leader) = prediction(&simulation, 0);
    let (seat, seen) = prediction(&simulation, 2);
    assert!(seat.is_none() && leader > -2000.0 && (leader - seen).abs() < 60.0, "{leader} {seen}");

    simulation.players.get_mut(&Peer(1)).unwrap().is_asleep = false;
    simulation.run_until(seconds(120), |simulation| simulation.rooms.is_finished(simulation.now)).unwrap();
    let results = &simulation.findings.results;
    assert!(results.iter().flat_map(|results| &results.places).all(|place| place.time.is_some()));
    assert_eq!((results[0].places.len(), results[1].places.len()), (2, 3));
    assert!(simulation.players.values().all(|player| player.results == *results));
}

#[test]
fn a_second_of_lag_and_ten_frames_a_second_still_race() {
    let quality = LinkQuality { round_trip: seconds(1), frame: Duration::from_millis(100), ..POOR };
    let findings = Simulation::run(quorum(1, 1), quality, 3).unwrap();
    assert!(findings.results[0].places[0].time.is_some_and(|time| time.seconds() < 18.0));
}

/// A guest in the first of two seats, whose clock is a second into the race.
fn racing_guest() -> (Guest, NetLevel, Race) {
    let mut guest = Guest::default();
    let net_level = flat("Flat").levels()[0].clone();
    let seats = vec![NetEntrant { name: "Ann".into(), livery: 0 }; 2];
    guest.receive(Notice::Level(net_level.clone()), Moment::ZERO);
    let lineup = Lineup { heat: 1, seats, own_seat: Some(0), collisions: Collisions::On };
    guest.receive(Notice::Start(lineup), Moment::ZERO);
    let prediction = guest.prediction.as_mut().unwrap();
    prediction.advance_clock(COUNTDOWN + seconds(1));
    let race = prediction.race().clone();
    (guest, net_level, race)
}

#[test]
fn the_own_marble_answers_at_once_and_a_fall_is_told_once_however_often_it_is_simulated() {
    let (mut guest, net_level, mut server) = racing_guest();
    let command = |tick| Command { push: Push::new(0.0, 1.0), give_up: tick == 20 };
    let mut falls = 0;
    for tick in 1..=60 {
        let prediction = guest.prediction.as_mut().unwrap();
        let events = prediction.step(command(tick));
        falls += events.iter().filter(|event| matches!(event.kind, EventKind::Fell { .. })).count();
        assert!(tick > 1 || prediction.race().first().marble.velocity.y > 0.0);
        if tick > 15 {
            // The server has it all two ticks late.
            let commands = [command(tick - 17), Command::default()];
            server.step(net_level.course(), &commands);
            guest.receive_snapshot(&Snapshot::of(1, net_level.course(), &server, &commands, 0));
        }
    }
    assert_eq!((falls, guest.prediction.unwrap().race().first().falls), (1, 1));
}

#[cfg(feature = "client")]
#[test]
fn a_correction_moves_the_marble_at_once_and_its_picture_gently() {
    let (mut guest, net_level, mut server) = racing_guest();
    let swerve = [Command::default(), Push::new(0.0, 1.0).into()];
    for _ in 0..30 {
        guest.prediction.as_mut().unwrap().step(Command::default());
        server.step(net_level.course(), &swerve);
    }
    let place = |guest: &Guest| guest.prediction.as_ref().unwrap().race().racers()[1].marble.position;
    let before = place(&guest);
    guest.receive_snapshot(&Snapshot::of(1, net_level.course(), &server, &swerve, 0));
    let after = place(&guest);
    let prediction = guest.prediction.as_mut().unwrap();
    assert!(after.distance(server.racers()[1].marble.position) < 0.01 && after.distance(before) > 15.0);
    assert!((after + prediction.offsets()[1]).distance(before) < 1e-9);
    (0..60).for_each(|_| drop(prediction.step(Command::default())));
    assert!(prediction.offsets()[1].length() < 0.1);
}

pub fn damaged(mut bytes: Vec<u8>, damage: &[(prop::sample::Index, u8)]) -> Vec<u8> {
    damage.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: prop::test_runner::RngSeed::Fixed(1998),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_message_is_refused_or_leaves_the_race_sound(damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let (mut guest, net_level, mut race) = racing_guest();
        let commands = [Push::new(0.3, 1.0).into(); 2];
        (0..9).for_each(|_| drop(race.step(net_level.course(), &commands)));
        let lineup = Notice::Start(guest.prediction.as_ref().unwrap().lineup.clone());
        decode(&damaged(encode(&lineup), &damage)).map(|notice| guest.receive(notice, Moment::ZERO));
        let snapshot = Snapshot::of(1, net_level.course(), &race, &commands, 0).for_one(Some(i64::MAX));
        decode(&damaged(encode(&snapshot), &damage)).map(|snapshot| guest.receive_snapshot(&snapshot));
        let prediction = guest.prediction.as_mut().unwrap();
        prediction.advance_clock(seconds(6));
        while prediction.is_step_due() {
            prediction.step(commands[0]);
        }
        prop_assert!(prediction.race().racers().iter().all(|racer| racer.marble.position.is_finite()));

        let mut table = Table::new(quorum(1, 1), &["Ann"]);
        table.ask(0, Request::Loaded);
        let inputs = Inputs { heat: 1, sent_millis: u32::MAX, tick: 2, commands: commands.to_vec() };
        if let Some(inputs) = decode(&damaged(encode(&inputs), &damage)) {
            table.rooms.inputs(Peer(0), &inputs, table.now);
        }
        table.wait(4.2);
        prop_assert_eq!(table.lobby(0).stage, RoomStatus::Playing);
    }
}
