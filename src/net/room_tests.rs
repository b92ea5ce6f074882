//! What rooms do whatever they play: the choice of game, quick matches, the list, and calls.

use super::outbox::Peer;
use super::party::SeatHolder;
use super::protocol::*;
use super::room::QUICK_MATCH_WAIT;
use super::rooms::Rooms;
use super::signal::{Call, Signal};
use super::tests::{Table, hello};
use super::{GameKind, Policy, ServerReport};
use crate::party::maze::{Options, Size};

fn quick(table: &mut Table, name: &str, game: GameKind) -> Result<u64, CloseReason> {
    table.admit(&Hello { purpose: Purpose::QuickMatch(game), ..hello(name, "", "") }, Protocol::NEWEST)
}

#[test]
fn a_party_goes_from_one_game_to_the_next_without_leaving() {
    let mut table = Table::new(Policy { seed: Some(1), ..Policy::default() }, &["Ann", "Bob"]);
    table.ask(1, Request::Game(GameKind::Maze));
    table.ask(1, Request::Ready(true));
    assert_eq!(table.guests[1].chosen.setup, GameSetup::Race, "only the host chooses");
    let options = Options { size: Size::Nine, ..Options::default() };
    table.ask(0, Request::MazeOptions(options));
    for (game, setup) in [(GameKind::Maze, GameSetup::Maze(options)), (GameKind::Seek, GameSetup::Seek)] {
        table.ask(0, Request::Game(game));
        assert_eq!((table.guests[1].chosen.setup, table.lobby(0).members[1].is_ready), (setup, false));
        table.all_ask(Request::Ready(true));
        table.ask(0, Request::Game(GameKind::Race));
        table.wait(1500.0);
        assert_eq!(table.party_results().unwrap().game, game);
    }
    table.ask(0, Request::Game(GameKind::Race));
    table.all_ask(Request::Loaded);
    table.all_ask(Request::Ready(true));
    assert_eq!((table.lineup(1).heat, table.lineup(1).own_seat), (3, Some(1)));
}

#[test]
fn a_server_s_game_cannot_be_changed_and_release_1_is_refused_there() {
    let mut table = Table::new(Policy { game: Some(GameKind::Seek), ..Policy::default() }, &["Ann"]);
    table.ask(0, Request::Game(GameKind::Race));
    assert_eq!(
        (table.guests[0].chosen.setup, table.guests[0].chosen.may_be_changed),
        (GameSetup::Seek, false)
    );
    assert_eq!(table.admit(&hello("Old", "", ""), Protocol::PlainLevels), Err(CloseReason::GameTooNew));
    assert_eq!(quick(&mut table, "Bob", GameKind::Maze), Err(CloseReason::OtherGame));
}

#[test]
fn release_1_sits_out_a_party_game_hears_nothing_of_it_and_has_the_race_back_when_alone() {
    let mut table = Table::new(Policy::default(), &["Ann"]);
    let old = table.admit(&hello("Old", "", ""), Protocol::PlainLevels).unwrap();
    table.ask(0, Request::Game(GameKind::Maze));
    table.ask(0, Request::Signal(Signal::Call(Call::Wait)));
    assert!(table.lobby(1).level == "Needs a newer game" && table.guests[0].outdated == ["Old"]);
    table.ask(0, Request::Ready(true));
    assert_eq!(table.seating(0).seats.len(), 1);
    table.rooms.leave(Peer(0));
    table.wait(200.0);
    assert_eq!((&*table.lobby(1).level, table.lobby(1).stage), ("Meadow", RoomStatus::WaitingForReady));
    let mut heard = table.notices.iter().filter(|(peer, _)| *peer == Peer(old));
    assert!(heard.all(|(_, notice)| matches!(notice, Notice::Lobby(_) | Notice::PlainLevel(_))));
}

#[test]
fn a_room_goes_back_to_the_race_when_release_1_becomes_its_host() {
    let mut table = Table::new(Policy::default(), &["Ann"]);
    table.admit(&hello("Old", "", ""), Protocol::PlainLevels).unwrap();
    table.admit(&hello("Cy", "", ""), Protocol::NEWEST).unwrap();
    table.ask(0, Request::Game(GameKind::Maze));
    table.rooms.leave(Peer(0));
    table.wait(0.2);
    assert_eq!((table.guests[2].chosen.setup, &*table.lobby(1).level), (GameSetup::Race, "Meadow"));
}

#[test]
fn a_server_with_one_room_takes_a_quick_match_only_for_that_room_s_game() {
    let mut table = Table::new(Policy::default(), &[]);
    table.rooms = Rooms::new(Policy::default(), 1);
    table.admit(&hello("Ann", "", ""), Protocol::NEWEST).unwrap();
    assert_eq!(quick(&mut table, "Bob", GameKind::Maze), Err(CloseReason::OtherGame));
    let guest = quick(&mut table, "Bob", GameKind::Race).unwrap();
    assert_eq!((&*table.lobby(guest as usize).room, table.lobby(0).members[1].is_ready), (MAIN_ROOM, false));
}

#[test]
fn a_quick_match_gathers_those_who_want_one_game_and_fills_up_after_a_wait() {
    let mut table = Table::new(Policy::default(), &[]);
    for (name, game) in [("Ann", GameKind::Maze), ("Bob", GameKind::Race), ("Cy", GameKind::Maze)] {
        quick(&mut table, name, game).unwrap();
    }
    assert_eq!([0, 1, 2].map(|peer| &*table.lobby(peer).room), ["quick 1", "quick 2", "quick 1"]);
    table.ask(1, Request::Loaded);
    table.ask(0, Request::Start);
    table.wait(QUICK_MATCH_WAIT.as_secs_f64() - 2.0);
    assert!(
        table.reports.is_empty() && table.guests[2].chosen.seconds_to_start == Some(2),
        "strangers have no host"
    );
    table.wait(3.0);
    let holders = Vec::from_iter(table.seating(2).seats.iter().map(|seat| seat.holder));
    assert_eq!(holders, [SeatHolder::Player, SeatHolder::Player, SeatHolder::Computer, SeatHolder::Computer]);
    assert_eq!(table.lineup(1).seats.len(), 8);

    table.rooms.leave(Peer(2));
    let late = quick(&mut table, "Cy", GameKind::Maze).unwrap();
    let back = table.admit(&hello("Cy", "quick 1", ""), Protocol::NEWEST).unwrap();
    assert_eq!((&*table.lobby(late as usize).room, table.seating(back).own_seat), ("quick 3", Some(1)));
}

#[test]
fn a_full_quick_match_starts_at_once_and_the_next_waits_for_somebody_to_be_ready() {
    let mut table = Table::new(Policy::default(), &[]);
    assert!((0..4).all(|_| quick(&mut table, "Ann", GameKind::Seek).is_ok()));
    table.wait(0.2);
    let starts = |table: &Table| {
        table.reports.iter().filter(|report| matches!(report, ServerReport::Started { .. })).count()
    };
    assert_eq!(starts(&table), 1);
    table.wait(1500.0);
    assert!(table.party_results().is_some() && starts(&table) == 1);
    table.ask(2, Request::Ready(true));
    table.wait(QUICK_MATCH_WAIT.as_secs_f64());
    assert_eq!((starts(&table), table.seating(2).own_seat, table.seating(0).own_seat), (2, Some(0), None));
}

#[test]
fn the_list_follows_the_rooms_and_needs_the_server_s_password() {
    let reader = Hello { purpose: Purpose::List, ..hello("", "", "") };
    let mut table = Table::new(Policy::default(), &[]);
    table.admit(&reader, Protocol::NEWEST).unwrap();
    table.admit(&hello("Ann", "den", "key"), Protocol::NEWEST).unwrap();
    quick(&mut table, "Bob", GameKind::Maze).unwrap();
    table.wait(20.0);
    let shown =
        |room: &ListedRoom| (room.name.clone(), room.game, room.members, room.is_playing, room.has_password);
    assert_eq!(
        Vec::from_iter(table.guests[0].rooms.iter().flatten().map(shown)),
        [
            ("main".into(), GameKind::Race, 0, false, false),
            ("quick 1".into(), GameKind::Maze, 1, true, false),
            ("den".into(), GameKind::Race, 1, false, true),
        ]
    );
    let mut locked = Table::new(Policy { password: "key".into(), ..Policy::default() }, &[]);
    assert_eq!(locked.admit(&reader, Protocol::NEWEST), Err(CloseReason::WrongPassword));
    assert_eq!(quick(&mut locked, "Bob", GameKind::Maze), Err(CloseReason::WrongPassword));
}

#[test]
fn a_call_reaches_its_own_room_and_at_most_once_a_second() {
    let mut table = Table::new(Policy::default(), &["Ann", "Bob"]);
    table.admit(&hello("Cy", "den", ""), Protocol::NEWEST).unwrap();
    for call in [Call::Here, Call::Oops, Call::Thanks] {
        table.ask(0, Request::Signal(Signal::Call(call)));
    }
    table.wait(5.0);
    let heard = table.notices.iter().filter_map(|(Peer(peer), notice)| match notice {
        Notice::Signal { from, signal: Signal::Call(call) } => Some((*peer, from.as_str(), *call)),
        _ => None,
    });
    let expected =
        [(0, "Ann", Call::Here), (1, "Ann", Call::Here), (0, "Ann", Call::Thanks), (1, "Ann", Call::Thanks)];
    assert_eq!(Vec::from_iter(heard), expected);
}
