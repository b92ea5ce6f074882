//! Levels with extras on the network: how well they are predicted,
//! and what becomes of members whose game is too old for them.

use std::collections::VecDeque;

use glam::DVec3;
use proptest::prelude::*;

use super::bench::{self, Simulation};
use super::guest::Guest;
use super::outbox::Peer;
use super::protocol::*;
use super::snapshot::Snapshot;
use super::tests::{POOR, Table, damaged, flat, hello, quorum};
use super::*;
use crate::level;
use crate::physics::Push;
use crate::race::{Collisions, Command, Event, MAX_RACERS, Race};
use crate::store::designs::Design;
use crate::store::testing::level_with;

fn playlist(name: &str, rows: &str) -> Playlist {
    Playlist::new(vec![NetLevel::new(name, level_with(rows)).unwrap()]).unwrap()
}

pub fn garden() -> Playlist {
    playlist("Garden", "start 0 5000\nring 0 5500 600")
}

fn in_turn(playlists: [Playlist; 2]) -> Playlist {
    Playlist::new(playlists.iter().flat_map(Playlist::levels).cloned().collect()).unwrap()
}

fn admit_release_1(table: &mut Table, name: &str, is_bot: bool) -> Result<(), CloseReason> {
    table.admit(&Hello { is_bot, ..hello(name, "", "") }, Protocol::PlainLevels).map(drop)
}

fn names(lineup: &Lineup) -> Vec<&str> {
    lineup.seats.iter().map(|seat| seat.name.as_str()).collect()
}

#[test]
fn release_1_is_told_why_it_sits_out_a_level_with_extras_and_races_the_plain_one_after_it() {
    let mut table = Table::new(Policy::default(), &["Host"]);
    admit_release_1(&mut table, "Old", false).unwrap();
    table.all_ask(Request::Loaded);
    table.ask(0, Request::Levels(in_turn([garden(), flat("Flat")])));
    assert_eq!([&table.lobby(0).level, &table.lobby(1).level], ["Garden", "Needs a newer game"]);
    assert_eq!(table.guests[0].outdated, ["Old"]);

    table.ask(0, Request::Loaded);
    table.ask(0, Request::Ready(true));
    assert_eq!(names(table.lineup(0)), ["Host"]);
    table.wait(50.0);
    assert!(table.guests[1].prediction.is_none() && table.guests[1].requests.is_empty());
    assert!(table.lobby(1).level == "Flat" && table.guests[0].outdated.is_empty());

    table.all_ask(Request::Loaded);
    table.all_ask(Request::Ready(true));
    assert_eq!(names(table.lineup(1)), ["Host", "Old"]);
    assert_eq!(table.guests[1].prediction.as_ref().unwrap().net_level.name(), "Flat");
    let mut to_release_1 = table.notices.iter().filter(|(peer, _)| *peer == Peer(1));
    assert!(to_release_1.all(|(_, notice)| !matches!(notice, Notice::Level(_) | Notice::Outdated(_))));
}

#[test]
fn a_bot_of_release_1_is_sent_away_only_once_such_a_race_is_certain() {
    let mut table = Table::new(Policy::default(), &["Host"]);
    admit_release_1(&mut table, "Old", true).unwrap();
    table.ask(0, Request::Loaded);
    table.ask(0, Request::Levels(garden()));
    assert_eq!(table.rooms.take_dismissals(), []);
    table.ask(0, Request::Start);
    assert_eq!(table.rooms.take_dismissals(), [(Peer(1), CloseReason::LevelTooNew)]);
    assert_eq!(table.lobby(0).members.len(), 1);
}

#[test]
fn release_1_alone_gets_a_server_s_plain_levels_and_is_refused_if_it_has_none() {
    let mut table = Table::new(Policy { levels: Some(garden()), ..Policy::default() }, &[]);
    assert_eq!(admit_release_1(&mut table, "Old", false), Err(CloseReason::LevelTooNew));

    let mut table =
        Table::new(Policy { levels: Some(in_turn([garden(), flat("Flat")])), ..quorum(1, 2) }, &[]);
    admit_release_1(&mut table, "Old", true).unwrap();
    for _ in 0..2 {
        table.ask(0, Request::Loaded);
        table.wait(56.0);
    }
    let started = ServerReport::Started { room: MAIN_ROOM.into(), level: "Flat".into() };
    assert_eq!(table.reports.iter().filter(|&report| *report == started).count(), 2);
    assert_eq!(table.rooms.take_dismissals(), []);
}

#[test]
fn release_1_can_race_the_gravity_cup_though_it_has_a_world() {
    for built_in in &level::tour::cups()[0].levels {
        let net_level = NetLevel::new(&built_in.listed.name, built_in.level.clone()).unwrap();
        let levels = Some(Playlist::new(vec![net_level]).unwrap());
        let mut table = Table::new(Policy { levels, ..Policy::default() }, &[]);
        admit_release_1(&mut table, "Old", false).unwrap();
        assert_eq!(table.lobby(0).level, built_in.listed.name);
        assert!(table.notices.iter().any(|(_, notice)| matches!(notice, Notice::PlainLevel(_))));
    }
}

#[test]
fn a_server_of_release_1_is_asked_for_plain_levels_only() {
    assert!(matches!(Request::levels(flat("Flat"), Protocol::PlainLevels), Ok(Request::PlainLevels(_))));
    let refusal = Request::levels(in_turn([flat("Flat"), garden()]), Protocol::PlainLevels).err().unwrap();
    assert!(refusal.to_string().contains("too old for Garden"), "{refusal}");
}

/// A guest in the first of eight seats, and the server's race.
fn on_the_grid(net_level: &NetLevel) -> (Guest, Race) {
    let mut guest = Guest::default();
    let seats = vec![NetEntrant { name: "Ann".into(), livery: 0 }; MAX_RACERS];
    guest.receive(Notice::Level(net_level.clone()), Moment::ZERO);
    let lineup = Lineup { heat: 1, seats, own_seat: Some(0), collisions: Collisions::Off };
    guest.receive(Notice::Start(lineup), Moment::ZERO);
    let race = guest.prediction.as_ref().unwrap().race().clone();
    (guest, race)
}

/// The events that a wrong count of rings or a wrong trail would change, and where the marble is after each.
fn turning_points(events: Vec<Event>, race: &Race) -> impl Iterator<Item = (usize, &'static str, DVec3)> {
    let turning_point =
        |event: Event| Some((event.seat, event.kind.log_name()?, race.racers()[event.seat].marble.position));
    events.into_iter().filter_map(turning_point)
}

#[test]
fn every_marble_s_rings_and_safe_spots_are_foreseen_before_a_snapshot_tells_of_them() {
    const LAG_TICKS: u32 = 24;
    // Those on the right fall twice into the same hole, and those on the left meet a shut finish.
    let rows = "start 0 3000\nring 0 3800 600\nring 0 3900 600\nring 0 0 50\npulse 450 5000 480 900 120 0.4";
    let net_level = playlist("Rings", rows).levels()[0].clone();
    let course = net_level.course();
    let (mut guest, mut server) = on_the_grid(&net_level);
    let commands = [Command::from(Push::new(0.0, 1.0)); MAX_RACERS];
    let mut on_their_way = VecDeque::new();
    let mut happened = Vec::new();
    let mut foreseen = Vec::new();
    for tick in 1..=2400_u32 {
        happened.extend(turning_points(server.step(course, &commands), &server));
        let prediction = guest.prediction.as_mut().unwrap();
        foreseen.extend(turning_points(prediction.step(commands[0]), prediction.race()));
        let turn = tick as usize / 4;
        if tick % 4 == 0 && !turn.is_multiple_of(5) {
            on_their_way.push_back((tick, encode(&Snapshot::of(1, course, &server, &commands, turn))));
        }
        if let Some((_, bytes)) = on_their_way.pop_front_if(|(sent, _)| *sent + LAG_TICKS <= tick) {
            assert!(bytes.len() < 560, "{} bytes at tick {tick}", bytes.len());
            let correction = guest.receive_snapshot(&decode(&bytes).unwrap()).unwrap();
            assert!(correction.distance < 2.0, "{correction:?}");
        }
    }
    for list in [&mut happened, &mut foreseen] {
        list.sort_by_key(|&(seat, ..)| seat);
    }
    let count = |name| happened.iter().filter(|(_, each, _)| *each == name).count();
    assert!(count("ring") == 16 && count("shut") >= 2 && count("fell") >= count("shut") + 4, "{happened:?}");
    assert_eq!(foreseen.len(), happened.len());
    for (guess, truth) in foreseen.iter().zip(&happened) {
        let is_right = (guess.0, guess.1) == (truth.0, truth.1) && guess.2.distance(truth.2) < 2.0;
        assert!(is_right, "{guess:?} for {truth:?}");
    }
}

#[test]
fn rings_that_were_not_foreseen_arrive_with_the_next_snapshot_and_decide_the_places() {
    let net_level = playlist("Back", "start 0 0\nring 0 -400 300\nring 0 -3000 100").levels()[0].clone();
    let course = net_level.course();
    let (mut guest, mut server) = on_the_grid(&net_level);
    let mut commands = [Command::from(Push::new(0.0, 1.0)); MAX_RACERS];
    commands[3] = Push::new(0.0, -1.0).into();
    (0..240).for_each(|_| drop(server.step(course, &commands)));
    guest.receive_snapshot(&decode(&encode(&Snapshot::of(1, course, &server, &commands, 0))).unwrap());
    let race = guest.prediction.as_ref().unwrap().race();
    assert_eq!(
        Vec::from_iter(race.racers().iter().map(|racer| racer.rings_taken())),
        [0, 0, 0, 1, 0, 0, 0, 0]
    );
    assert_eq!(race.standings(course)[0], 3);
}

#[test]
fn moving_ground_takes_no_more_correcting_than_the_same_ground_standing_still() {
    // Hills too wide to go round, so that the bots are on moving ground for most of the way.
    let swell = level::parse(include_bytes!("../../tests/samples/swell.dat")).unwrap().level;
    let moving = Playlist::new(vec![NetLevel::new("Swell", swell.into()).unwrap()]).unwrap();
    let still = bench::standing_still(&moving).unwrap();
    assert!(still.levels()[0].level().movers().next().is_none());
    let [moving, still] = [moving, still].map(|levels| {
        let rules = Rules { collisions: Collisions::Off, ..Rules::USUAL };
        let findings =
            Simulation::run(Policy { levels: Some(levels), rules, ..quorum(4, 2) }, POOR, 1).unwrap();
        assert!(
            findings.results.iter().flat_map(|results| &results.places).all(|place| place.time.is_some())
        );
        let corrections = findings.corrections_when_clear;
        assert!(corrections.len() > 1000, "{}", corrections.len());
        let visible = corrections.iter().filter(|&&distance| distance >= 0.1).count();
        1000 * visible / corrections.len()
    });
    assert!(moving <= still + 5 && moving < 20, "{moving} in a thousand, against {still}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: prop::test_runner::RngSeed::Fixed(1998),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_rings_and_trails_are_refused_or_leave_the_race_sound(damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4)) {
        let net_level = garden().levels()[0].clone();
        let course = net_level.course();
        let (mut guest, mut server) = on_the_grid(&net_level);
        let commands = [Command::from(Push::new(0.0, 1.0)); MAX_RACERS];
        (0..120).for_each(|_| drop(server.step(course, &commands)));
        let plain = encode(&Snapshot::of(1, flat("Flat").levels()[0].course(), &server, &commands, 0));
        let mut bytes = encode(&Snapshot::of(1, course, &server, &commands, 0));
        let progress = bytes.split_off(plain.len());
        bytes.extend(damaged(progress, &damage));
        decode(&bytes).map(|snapshot| guest.receive_snapshot(&snapshot));
        let prediction = guest.prediction.as_mut().unwrap();
        prediction.step(Command { give_up: true, ..commands[0] });
        prop_assert!(prediction.race().first().falls == 1);
        for racer in prediction.race().racers() {
            prop_assert!(racer.marble.position.is_finite() && racer.rings_taken() <= 1);
        }
    }
}

#[test]
fn a_design_goes_to_the_first_who_asks_and_release_1_never_hears_of_it() {
    let mut table = Table::new(Policy::default(), &["Ann", "Bob", "Cy"]);
    admit_release_1(&mut table, "Old", false).unwrap();
    for (peer, word) in [(0, "flame"), (1, "flame"), (2, "one from a later release")] {
        table.ask(peer, Request::Design(word.into()));
    }
    let seen_by_cy = |table: &Table| ["Ann", "Bob", "Cy"].map(|name| table.guests[2].designs.of(name));
    assert_eq!(seen_by_cy(&table), [Design::Flame, Design::Classic, Design::Classic]);
    table.ask(0, Request::Design("star".into()));
    assert_eq!(seen_by_cy(&table), [Design::Star, Design::Flame, Design::Classic]);

    let is_new_to_release_1 =
        |(peer, notice): &(Peer, Notice)| *peer == Peer(3) && matches!(notice, Notice::Designs(_));
    assert!(!table.notices.iter().any(is_new_to_release_1));
    assert!(table.lobby(3).members.iter().all(|member| member.entrant.livery < LIVERIES));
}
