//! The party games on a server, with the time passed in, and what a player makes of its messages.

use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;

use super::*;
use crate::level::Source;
use crate::net::bench::Simulation;
use crate::net::outbox::Peer;
use crate::net::protocol::*;
use crate::net::tests::{POOR, Table, damaged, flat, hello};
use crate::net::{Policy, ServerReport};
use crate::party::maze::TREASURES_TO_WIN;
use crate::party::seek::grid::{Facing, Grid, MapCell};
use crate::party::seek::map::{Map, Tile};
use crate::race::rival::Strength;

const PARTY_GAMES: [GameKind; 2] = [GameKind::Maze, GameKind::Seek];
const END_TURN: PartyCommand = PartyCommand::Seek(SeekCommand::EndTurn);

fn only(game: GameKind) -> Policy {
    Policy { game: Some(game), seed: Some(7), ..Policy::default() }
}

fn started(game: GameKind, names: &[&str]) -> Table {
    let mut table = Table::new(only(game), names);
    table.all_ask(Request::Ready(true));
    table
}

impl Table {
    pub fn all_news(&self, peer: u64) -> impl DoubleEndedIterator<Item = &PartyNews> {
        self.notices.iter().filter_map(move |(to, notice)| match notice {
            Notice::Party(news) if *to == Peer(peer) => Some(news),
            _ => None,
        })
    }

    pub fn seating(&self, peer: u64) -> &Seating {
        &self.all_news(peer).next_back().unwrap().seating
    }

    fn holders(&self, peer: u64) -> Vec<SeatHolder> {
        self.seating(peer).seats.iter().map(|seat| seat.holder).collect()
    }

    fn position(&self, peer: u64) -> &PartyUpdate {
        self.all_news(peer).flat_map(|news| &news.updates).next_back().unwrap()
    }

    fn play(&mut self, peer: u64, commands: Vec<PartyCommand>) {
        let turn = self.seating(peer).turn.unwrap().number;
        self.ask(peer, Request::Play { turn, commands });
    }

    /// As a computer would.
    fn play_turn(&mut self, peer: u64) {
        let turn = self.seating(peer).own_turn().unwrap();
        let mut computer = PartyComputer::new(1, Strength::Skilled);
        while self.seating(peer).turn == Some(turn) {
            self.play(peer, computer.decide(self.position(peer)));
            self.wait(4.0);
        }
    }

    fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let deadline = self.now + Duration::from_secs(3600);
        while !is_so(self) {
            assert!(self.now < deadline, "nothing came of an hour");
            self.wait(0.1);
        }
    }

    pub fn party_results(&self) -> Option<&PartyResults> {
        self.reports.iter().rev().find_map(|report| match report {
            ServerReport::PartyResults(results) => Some(results),
            _ => None,
        })
    }
}

#[test]
fn bots_play_each_game_to_its_end_on_a_poor_link() {
    for game in PARTY_GAMES {
        let rules = Rules { bots: 1, ..Rules::USUAL };
        let mut simulation =
            Simulation::new(Policy { players: Some(2), races: Some(1), rules, ..only(game) }, POOR, 1);
        [0, 1].into_iter().for_each(|peer| simulation.join(Peer(peer)).unwrap());
        let is_finished = |simulation: &Simulation| simulation.rooms.is_finished(simulation.now);
        simulation.run_until(Duration::from_secs(200), is_finished).unwrap();
        let [results] = &simulation.findings.party_results[..] else { panic!("{game:?}") };
        assert!(results.is_last && results.game == game && results.places.len() == 3);
        assert_eq!(results.outcome.is_some(), game == GameKind::Seek);
        assert_eq!(results.places[0].score == TREASURES_TO_WIN, game == GameKind::Maze);
    }
}

#[test]
fn computers_pause_only_while_a_person_is_there() {
    for game in PARTY_GAMES {
        let turns_in_ten_seconds = |is_bot| {
            let rules = Rules { bots: 3, ..Rules::USUAL };
            let mut table = Table::new(Policy { players: Some(1), races: Some(1), rules, ..only(game) }, &[]);
            table.admit(&Hello { is_bot, ..hello("Ann", "", "") }, Protocol::NEWEST).unwrap();
            table.wait(0.2);
            table.rooms.leave(Peer(0));
            table.wait(10.0);
            let watcher = table.admit(&hello("Bob", "", ""), Protocol::NEWEST).unwrap();
            table.all_news(watcher).next().map_or(u32::MAX, |news| news.seating.turn.unwrap().number)
        };
        let [for_a_person, for_a_bot] = [false, true].map(turns_in_ten_seconds);
        assert!(for_a_person < 15 && for_a_bot > 45, "{game:?}: {for_a_person} and {for_a_bot}");
    }
}

#[test]
fn a_command_counts_only_from_the_player_in_turn_and_only_in_that_turn() {
    let mut table = started(GameKind::Seek, &["Ann", "Bob"]);
    table.play(1, vec![END_TURN]);
    table.ask(0, Request::Play { turn: 2, commands: vec![END_TURN] });
    table.play(0, vec![PartyCommand::Maze(MazeCommand::EndTurn), PartyCommand::Seek(SeekCommand::Attack)]);
    table.wait(3.0);
    assert_eq!(table.all_news(1).count(), 1);
    table.play(0, vec![END_TURN; 3]);
    table.wait(3.0);
    assert_eq!(table.seating(1).own_turn().map(|turn| turn.number), Some(2));
}

#[test]
fn the_computer_plays_for_one_who_is_idle_until_they_come_back() {
    for game in PARTY_GAMES {
        let mut table = started(game, &["Ann", "Bob"]);
        let first_command = PartyComputer::new(1, Strength::Skilled).decide(table.position(0))[0];
        table.play(0, vec![first_command]);
        table.wait(TURN_TIME.as_secs_f64());
        assert!(table.seating(0).own_turn().is_some(), "the clock waits for the opening");
        table.wait(3.0);
        assert_eq!(table.holders(1), [SeatHolder::Idle, SeatHolder::Player]);
        table.play_turn(1);
        table.wait(10.0);
        assert_eq!(
            table.seating(1).own_turn().map(|turn| turn.number),
            Some(4),
            "nobody waits for Ann again"
        );
        table.ask(0, Request::ComeBack);
        table.play_turn(1);
        assert_eq!(table.seating(0).own_turn().map(|turn| turn.number), Some(5));
    }
}

#[test]
fn a_seat_is_kept_for_its_player_s_name_and_not_for_one_who_was_watching() {
    let mut table = started(GameKind::Maze, &["Ann"; 5]);
    table.rooms.leave(Peer(0));
    table.wait(8.0);
    assert_eq!((table.holders(4)[0], table.seating(4).own_seat), (SeatHolder::Gone, None));
    assert!(table.seating(1).own_turn().is_some(), "the computer has played the first turn");
    let stranger = table.admit(&hello("Bob", "", ""), Protocol::NEWEST).unwrap();
    let back = table.admit(&hello("Ann", "", ""), Protocol::NEWEST).unwrap();
    assert_eq!([stranger, back].map(|peer| table.seating(peer).own_seat), [None, Some(0)]);
    assert_eq!(table.position(back), table.position(1));

    let late_watcher = table.admit(&hello("Ann", "", ""), Protocol::NEWEST).unwrap();
    table.wait(10.0);
    table.rooms.leave(Peer(3));
    table.wait(10.0);
    assert_eq!(table.seating(late_watcher).own_seat, None);
    table.admit(&hello("Ann 4", "", ""), Protocol::NEWEST).unwrap();
    assert_eq!(table.holders(1)[3], SeatHolder::Player);

    let early = table.admit(&hello("Ann", "", ""), Protocol::NEWEST).unwrap();
    table.rooms.leave(Peer(2));
    table.wait(0.2);
    let lobby = table.lobby(early as usize);
    assert_eq!((table.seating(early).own_seat, &*lobby.members[lobby.own].entrant.name), (Some(2), "Ann 3"));
}

#[test]
fn a_game_that_its_players_have_left_keeps_neither_a_newcomer_nor_a_new_room_waiting() {
    let mut table = started(GameKind::Maze, &["Ann", "Bob"]);
    [0, 1].into_iter().for_each(|peer| table.rooms.leave(Peer(peer)));
    table.admit(&hello("Cy", "", ""), Protocol::NEWEST).unwrap();
    table.wait(55.0);
    assert!(table.party_results().is_none(), "they may still come back");
    table.wait(15.0);
    assert!(table.party_results().is_some());

    for room in 0..20 {
        let peer = table.admit(&hello("Di", &room.to_string(), ""), Protocol::NEWEST).unwrap();
        table.ask(peer, Request::Ready(true));
        assert!(table.seating(peer).turn.is_some());
        table.rooms.leave(Peer(peer));
    }
}

/// All the bytes that Ann is sent while she turns about and waits for three rounds.
fn bytes_sent_on(rows: &[&str]) -> Vec<u8> {
    let map = Map::parse(&Source::new(&rows.join("\n"))).unwrap();
    let mut table = Table::new(only(GameKind::Seek), &["Ann"]);
    table.ask(0, Request::SeekMap(NetMap::new("Test", map).unwrap()));
    table.ask(0, Request::Ready(true));
    for _ in 0..3 {
        let turns = Facing::STRAIGHT.map(|way| PartyCommand::Seek(SeekCommand::Face(way)));
        table.play(0, turns.into_iter().chain([END_TURN]).collect());
        table.wait(9.0);
    }
    table.notices.iter().flat_map(|(_, notice)| encode(notice)).collect()
}

#[test]
fn the_bytes_that_are_sent_are_the_same_wherever_the_bear_hides() {
    let on = |top, bottom| {
        bytes_sent_on(&[top, ".#############################", "...@..........#...............", bottom])
    };
    let wall = "##############################";
    let far = on("............................B.", wall);
    assert!(far.len() > 3000, "{}", far.len());
    assert_eq!(far, on("....................B.........", wall));
    assert_eq!(far, on("........................B..#T.", "################............T."));
    assert_ne!(far, on("..B...........................", wall), "a Bear that comes into sight is told of");
}

#[test]
fn no_cell_of_a_forest_is_sent_before_it_is_seen() {
    let mut table =
        Table::new(Policy { rules: Rules { bots: 3, ..Rules::USUAL }, ..only(GameKind::Seek) }, &["Ann"]);
    table.ask(0, Request::SeekMap(NetMap::forest("Forest")));
    table.ask(0, Request::Ready(true));
    table.wait_until(|table| table.party_results().is_some());
    let mut seen = BTreeSet::new();
    let mut last_sighting = None;
    let mut sightings = 0;
    for update in table.all_news(0).flat_map(|news| &news.updates) {
        let PartyUpdate::Seek(ViewUpdate { view, .. }) = update else { panic!("{update:?}") };
        seen.extend(view.in_sight.iter().copied());
        assert!(
            view.ground.cells().all(|cell| view.ground.get(cell).flatten().is_none() || seen.contains(&cell))
        );
        let sighting = view.sighting.map(|bear| bear.cell);
        if sighting != last_sighting {
            assert!(view.is_in_sight(sighting.unwrap()));
            sightings += 1;
        }
        last_sighting = sighting;
    }
    assert!(sightings > 5, "{sightings}");
}

#[test]
fn a_computer_that_thinks_for_ever_delays_no_race() {
    let policy = Policy { levels: Some(flat("Flat")), ..Policy::default() };
    let mut table = Table::new(policy, &["Ann", "Bob"]);
    table.ask(0, Request::Game(GameKind::Maze));
    table.all_ask(Request::Ready(true));
    table.held_thoughts = Some(Vec::new());
    table.rooms.leave(Peer(0));
    let racer = table.admit(&hello("Cy", "track", ""), Protocol::NEWEST).unwrap();
    table.ask(racer, Request::Loaded);
    table.ask(racer, Request::Ready(true));
    table.wait(50.0);
    assert!(matches!(table.reports.last(), Some(ServerReport::Results(_))));
    assert_eq!((table.held_thoughts.as_ref().unwrap().len(), table.seating(1).turn.unwrap().number), (1, 1));
}

#[test]
fn a_flood_of_commands_is_passed_on_no_faster_than_it_can_be_shown() {
    let mut table = started(GameKind::Seek, &["Ann", "Bob"]);
    let spin = vec![PartyCommand::Seek(SeekCommand::Face(Facing::East)); MAX_COMMANDS];
    (0..20).for_each(|_| table.play(0, spin.clone()));
    let seconds: f32 = table.all_news(1).flat_map(|news| &news.updates).map(PartyUpdate::seconds).sum();
    assert!((3.0..7.0).contains(&seconds), "{seconds}");
}

#[test]
fn a_grid_that_does_not_fill_its_size_and_a_map_that_cannot_be_played_are_refused() {
    let grid = |x: i32, y: i32, cells| {
        postcard::from_bytes::<Grid<Tile>>(&encode(&(MapCell::new(x, y), vec![Tile::Ground; cells])))
    };
    assert!(grid(3, 2, 6).is_ok());
    for (x, y, cells) in [(3, 2, 5), (0, 0, 0), (-3, -2, 6), (0, 5, 0), (65536, 65536, 0)] {
        assert!(grid(x, y, cells).is_err(), "{x} × {y}");
    }
    let request = |x, y, tile| {
        let mut bytes = encode(&Request::SeekMap(NetMap::forest("Map")));
        bytes.pop();
        bytes.extend(encode(&Some(Grid::filled(MapCell::new(x, y), tile))));
        decode::<Request>(&bytes).is_some()
    };
    assert_eq!(
        [request(64, 64, Tile::Ground), request(65, 2, Tile::Ground), request(9, 9, Tile::Wall)],
        [true, false, false]
    );
    let too_wide = NetMap::new("Plain", Map { tiles: Grid::filled(MapCell::new(65, 2), Tile::Ground) });
    assert_eq!(too_wide.unwrap_err().to_string(), "Plain has 65 × 2 cells, and a room takes at most 64 × 64");
}

/// News from the middle of each game, with one update.
pub fn sample_news() -> &'static [PartyNews; 2] {
    static NEWS: std::sync::OnceLock<[PartyNews; 2]> = std::sync::OnceLock::new();
    NEWS.get_or_init(|| {
        PARTY_GAMES.map(|game| {
            let rules = Rules { bots: 3, ..Rules::USUAL };
            let mut table = Table::new(Policy { rules, ..only(game) }, &["Ann"]);
            table.ask(0, Request::Ready(true));
            for _ in 0..4 {
                table.play_turn(0);
                table.wait_until(|table| table.seating(0).own_turn().is_some());
            }
            PartyNews {
                updates: vec![table.position(0).clone()],
                ..table.all_news(0).next_back().unwrap().clone()
            }
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: prop::test_runner::RngSeed::Fixed(2001),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_news_is_refused_or_can_be_played_on(game in 0..2_usize, damage in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![0..6_u8, any::<u8>()]), 1..3)) {
        let bytes = damaged(encode(&Notice::Party(sample_news()[game].clone())), &damage);
        if let Some(Notice::Party(news)) = decode(&bytes) {
            for update in &news.updates {
                let commands = PartyComputer::new(1, Strength::Skilled).decide(update);
                prop_assert!(commands.len() <= MAX_COMMANDS);
                prop_assert_eq!(update.places(news.seating.seats.clone()).len(), update.seats());
            }
        }
    }
}
