//! A party game's screen by itself: the test is its server.

use std::cell::RefCell;
use std::rc::Rc;

use super::*;
use crate::base::dice::Dice;
use crate::net::party::tests::sample_news;
use crate::net::party::{PartyCommand, Turn};
use crate::net::protocol::{Notice, decode, encode};
use crate::party::maze::{MazeCommand, MazeMove, MazeUpdate, rest_of_walk};
use crate::party::seek::view::{SeekCommand, SeekOutcome};
use crate::screens::testing::Harness;
use crate::screens::{Next, Screen};

type Shared = Rc<RefCell<PartyScreen>>;

struct Alone(Shared);

impl Screen for Alone {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        self.0.borrow_mut().frame(ui, session, input, false);
        Next::Stay
    }

    fn diorama(&self, session: &Session) -> Option<Diorama> {
        Some(self.0.borrow().diorama(session))
    }
}

fn open(news: &PartyNews) -> (Harness, Shared) {
    let mut game = Harness::new(None);
    let party = Rc::new(RefCell::new(PartyScreen::new(news.clone(), game.session()).unwrap()));
    game.push(Alone(Rc::clone(&party)));
    game.wait(3.0);
    (game, party)
}

fn take_commands(party: &Shared) -> Vec<PartyCommand> {
    let commands = |request| if let Request::Play { commands, .. } = request { commands } else { Vec::new() };
    party.borrow_mut().requests.drain(..).flat_map(commands).collect()
}

fn with_updates(news: &PartyNews, updates: Vec<PartyUpdate>) -> PartyNews {
    PartyNews { updates, ..news.clone() }
}

#[test]
fn each_page_fits() {
    for news in sample_news() {
        let mut news = PartyNews { millis_left: 30_000_000, ..news.clone() };
        news.seating.seats.iter_mut().for_each(|seat| seat.name = "Frederik".into());
        let (mut game, party) = open(&news);
        game.expect("45 s");
        game.assert_fits("a party game");
        game.assert_fits_phones("a party game");
        game.tap("Escape");
        game.assert_fits("its menu");
        game.assert_fits_phones("its menu");
        game.tap("Escape");
        party.borrow_mut().start_pointing();
        game.settle();
        game.assert_fits("pointing");
        game.assert_fits_phones("pointing");

        let places = news.updates[0].places(news.seating.seats.clone());
        let outcome = (news.seating.game == GameKind::Seek).then_some(SeekOutcome::DrivenOff);
        party.borrow_mut().end(PartyResults {
            room: "main".into(),
            heat: 1,
            game: news.seating.game,
            outcome,
            places,
            is_last: false,
        });
        game.wait(2.0);
        game.expect("Good game");
        game.assert_fits("its results");
        game.assert_fits_phones("its results");
    }
}

#[test]
fn an_own_push_shows_at_once_and_gives_way_if_the_server_took_another() {
    let news = &sample_news()[0];
    let PartyUpdate::Maze(MazeUpdate { game: before, .. }) = &news.updates[0] else { panic!() };
    let (mut game, party) = open(news);
    game.tap("Enter");
    game.wait(1.0);
    game.expect("End the turn");
    let [PartyCommand::Maze(MazeCommand::Push(own))] = take_commands(&party)[..] else { panic!() };

    let mut server = before.clone();
    let other = server.board.pushes().find(|push| push.entrance != own.entrance).unwrap();
    let mut step = |command| {
        let event = server.step(command).unwrap();
        MazeUpdate { last_move: Some(MazeMove { command, event }), game: server.clone() }
    };
    let pushed = step(MazeCommand::Push(other));
    let walked = Vec::from_iter(rest_of_walk(&pushed.game).into_iter().map(step));
    let mut taken_over =
        with_updates(news, [pushed].into_iter().chain(walked).map(PartyUpdate::Maze).collect());
    taken_over.seating.turn = Some(Turn { number: 99, seat: 1, is_computers: true });
    taken_over.seating.seats[0].holder = SeatHolder::Idle;
    party.borrow_mut().hear(taken_over);
    game.wait(9.0);
    let cells = Vec::from_iter(server.players.iter().map(|each| (each.cell.column, each.cell.row)));
    let shown = Vec::from_iter(
        (0..4).map(|seat| party.borrow().game.cell_of(seat)).map(|cell| (cell.column, cell.row)),
    );
    assert_eq!(shown, cells);
    game.expect("The computer plays for you");
    game.assert_question_fits_phones("an idle player's game");
    game.tap("ArrowUp");
    assert!(matches!(party.borrow().requests[..], [Request::ComeBack]));
}

#[test]
fn orders_given_before_the_server_has_answered_wait_for_it() {
    let news = &sample_news()[1];
    let (mut game, party) = open(news);
    ["KeyE", "Enter"].into_iter().for_each(|key| game.tap(key));
    game.wait(1.0);
    assert!(matches!(take_commands(&party)[..], [PartyCommand::Seek(SeekCommand::Face(_))]));
    let PartyUpdate::Seek(mut answer) = news.updates[0].clone() else { panic!() };
    answer.event = crate::party::seek::game::SeekEvent::Turned;
    party.borrow_mut().hear(with_updates(news, vec![PartyUpdate::Seek(answer)]));
    game.wait(1.0);
    assert_eq!(take_commands(&party), [PartyCommand::Seek(SeekCommand::EndTurn)]);
}

#[test]
fn the_arrows_point_at_a_cell_and_a_ping_off_the_board_is_not_drawn() {
    for news in sample_news() {
        let (mut game, party) = open(news);
        let marks = |game: &Harness| game.diorama.as_ref().unwrap().marks.len();
        let plain = marks(&game);
        party.borrow_mut().hear_signal("Bob", Signal::Ping(PingedCell { column: -128, row: 127 }));
        game.settle();
        assert_eq!(marks(&game), plain);
        party.borrow_mut().hear_signal("Ann", Signal::Call(Call::Here));
        game.settle();
        assert_eq!(marks(&game), plain + 2);

        party.borrow_mut().start_pointing();
        game.moves(&[MenuKey::Up; 30]);
        game.moves(&[MenuKey::Down, MenuKey::Accept]);
        let expected = PingedCell { row: 1, ..party.borrow().game.cell_of(0) };
        assert!(
            matches!(party.borrow().requests[..], [Request::Signal(Signal::Ping(cell))] if cell == expected)
        );
    }
}

#[test]
fn damaged_news_that_is_not_refused_can_be_shown() {
    let mut dice = Dice::from_seed(2001);
    for news in sample_news() {
        let (mut game, party) = open(news);
        let mut shown = 0;
        while shown < 150 {
            let mut bytes = encode(&Notice::Party(news.clone()));
            // The figures and the turn come last.
            let at = bytes.len() - 1 - dice.index(if shown % 2 == 0 { 40 } else { bytes.len() });
            bytes[at] = dice.index(if shown % 3 == 0 { 256 } else { 8 }) as u8;
            let Some(Notice::Party(damaged)) = decode(&bytes) else { continue };
            if party.borrow().is_subject_of(&damaged) {
                party.borrow_mut().hear(damaged);
                game.frame(0.3);
                game.tap(["Enter", "Space", "ArrowUp"][shown % 3]);
                game.frame(0.3);
                assert!(game.diorama.is_some());
                shown += 1;
            }
        }
    }
}
