//! One party game, as the server runs it: whose turn it is, for how long, and when the computer moves.
//! The rules themselves run on another thread, one command or one computer's turn at a time.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use super::engine::{PartyEngine, Played};
use super::seats::PartySeats;
use crate::net::Moment;
use crate::net::outbox::{Outbox, Outgoing, Peer};
use crate::net::party::{MAX_COMMANDS, PartyCommand, PartyResults, PartyUpdate, Seating, TURN_TIME, Turn};
use crate::net::protocol::Protocol;
use crate::net::room::{GameStart, Member, Roster};

/// For the players to take in the board.
const OPENING_PAUSE: Duration = Duration::from_secs(2);
/// Before a computer's turn, so that each can be told from the last.
const COMPUTERS_PAUSE: Duration = Duration::from_millis(400);
/// A player's next command waits while more than this has yet to be shown, so that nobody can flood the others.
const LONGEST_LEAD: Duration = Duration::from_secs(2);
/// For which the game keeps its pace after the last person has gone, so that they can come back to it.
const RETURN_TIME: Duration = Duration::from_secs(60);

enum EngineState {
    Here(Box<PartyEngine>),
    Working(Receiver<(Box<PartyEngine>, Played)>),
}

pub struct ServerParty {
    pub seats: PartySeats,
    heat: u32,
    /// `None` only while it changes hands.
    engine: Option<EngineState>,
    /// The latest update.
    position: PartyUpdate,
    /// Those since the members were last told.
    fresh: Vec<PartyUpdate>,
    update_count: u64,
    /// `None` once the game is decided.
    turn: Option<Turn>,
    /// From the player in turn.
    commands: VecDeque<PartyCommand>,
    deadline: Moment,
    /// When the people in the room will have seen all that has happened.
    shown_at: Moment,
    /// When a person last had a game of players to follow.
    last_person: Option<Moment>,
}

impl ServerParty {
    pub fn new(start: GameStart, engine: PartyEngine, roster: &Roster, now: Moment) -> Self {
        let mut party = Self {
            seats: PartySeats::new(start.seats, roster),
            heat: start.heat,
            position: engine.position(),
            engine: Some(EngineState::Here(Box::new(engine))),
            fresh: Vec::new(),
            update_count: 0,
            turn: None,
            commands: VecDeque::new(),
            deadline: now,
            shown_at: now + OPENING_PAUSE,
            last_person: None,
        };
        party.begin_turn(1);
        party
    }

    pub fn heat(&self) -> u32 {
        self.heat
    }

    pub fn position(&self) -> &PartyUpdate {
        &self.position
    }

    pub fn update_count(&self) -> u64 {
        self.update_count
    }

    pub fn take_fresh_updates(&mut self) -> Vec<PartyUpdate> {
        std::mem::take(&mut self.fresh)
    }

    /// As one who watches has it.
    pub fn seating(&self) -> Seating {
        Seating { game: self.position.game(), seats: self.seats.shown(), own_seat: None, turn: self.turn }
    }

    pub fn millis_left(&self, now: Moment) -> u32 {
        self.deadline.saturating_sub(now).as_millis() as u32
    }

    /// Whether nothing more will happen until this player gives a command.
    pub fn awaits(&self, peer: Peer) -> bool {
        self.turn_of(peer).is_some()
            && self.commands.is_empty()
            && matches!(self.engine, Some(EngineState::Here(_)))
    }

    pub fn receive(&mut self, peer: Peer, turn: u32, commands: &[PartyCommand]) {
        if self.turn_of(peer) == Some(turn) {
            self.commands.extend(commands.iter().take(MAX_COMMANDS - self.commands.len()));
        }
    }

    pub fn advance(&mut self, roster: &mut Roster, now: Moment, outbox: &mut Outbox) {
        self.seats.give_back(roster, now);
        // A game that all its players have left is no reason to keep the room from its next.
        let can_watch = |member: &Member| !member.is_bot && member.protocol >= Protocol::AllGames;
        if self.seats.has_any_player() && roster.members.iter().any(can_watch) {
            self.last_person = Some(now);
        }
        if !self.is_watched(now) {
            self.shown_at = now;
        }
        self.collect_work(now);
        self.take_over_if_due(now);
        self.hand_out_work(now, outbox);
    }

    /// The members are told of the last moves before the results.
    pub fn is_over(&self, now: Moment) -> bool {
        self.turn.is_none() && self.fresh.is_empty() && now >= self.shown_at
    }

    pub fn results(&self, room: &str, is_last: bool) -> PartyResults {
        PartyResults {
            room: room.to_owned(),
            heat: self.heat,
            game: self.position.game(),
            outcome: self.position.outcome(),
            places: self.position.places(self.seats.shown()),
            is_last,
        }
    }

    /// Its number, if it is this player's to play.
    fn turn_of(&self, peer: Peer) -> Option<u32> {
        self.turn.filter(|turn| turn.awaits(self.seats.seat_of(peer))).map(|turn| turn.number)
    }

    /// Whether its moves are shown, each in its time.
    pub fn is_watched(&self, now: Moment) -> bool {
        self.last_person.is_some_and(|last| now < last + RETURN_TIME)
    }

    fn begin_turn(&mut self, number: u32) {
        let turn = |seat| Turn { number, seat, is_computers: !self.seats.has_player(seat) };
        self.turn = self.position.seat_in_turn().map(turn);
        self.commands.clear();
        self.deadline = self.shown_at + TURN_TIME;
    }

    fn collect_work(&mut self, now: Moment) {
        let Some(EngineState::Working(done)) = &self.engine else { return };
        let (engine, played) = match done.try_recv() {
            Ok(done) => done,
            Err(TryRecvError::Empty) => return,
            // With the rules lost, the game ends as it stands.
            Err(TryRecvError::Disconnected) => return self.turn = None,
        };
        self.engine = Some(EngineState::Here(engine));
        if self.is_watched(now) {
            let seconds: f32 = played.updates.iter().map(PartyUpdate::seconds).sum();
            self.shown_at = self.shown_at.max(now) + Duration::from_secs_f32(seconds);
        }
        if let Some(last) = played.updates.last() {
            self.position = last.clone();
        }
        self.update_count += played.updates.len() as u64;
        self.fresh.extend(played.updates);
        if let Some(turn) = self.turn.filter(|_| played.has_ended_turn) {
            self.begin_turn(turn.number + 1);
        }
    }

    /// Commands that came in time are still played.
    fn take_over_if_due(&mut self, now: Moment) {
        let Some(turn) = self.turn.as_mut().filter(|turn| !turn.is_computers) else { return };
        if now >= self.deadline && self.seats.has_player(turn.seat) {
            self.seats.mark_idle(turn.seat);
        }
        turn.is_computers = !self.seats.has_player(turn.seat);
    }

    fn hand_out_work(&mut self, now: Moment, outbox: &mut Outbox) {
        let Some(turn) = self.turn else { return };
        let pause = if self.is_watched(now) { COMPUTERS_PAUSE } else { Duration::ZERO };
        let is_due = match self.commands.front() {
            Some(_) => self.shown_at <= now + LONGEST_LEAD,
            None => turn.is_computers && now >= self.shown_at + pause,
        };
        let is_here = |state: &mut EngineState| is_due && matches!(state, EngineState::Here(_));
        let Some(EngineState::Here(mut engine)) = self.engine.take_if(is_here) else { return };
        let command = self.commands.pop_front();
        let (report, done) = mpsc::channel();
        self.engine = Some(EngineState::Working(done));
        outbox.outputs.push(Outgoing::Think(Box::new(move || {
            let played = match command {
                Some(command) => engine.play(command),
                None => engine.play_computers_turn(),
            };
            // The server may have closed meanwhile.
            let _ = report.send((engine, played));
        })));
    }
}
