//! What a room asks of a game. Only the game knows its rules, its options and its messages.

use super::{Occupant, Roster};
use crate::net::Moment;
use crate::net::outbox::{Outbox, Peer, ServerReport};
use crate::net::protocol::{CloseReason, GameSetup, Inputs, Notice, Protocol, Request, Rules};

/// What a lobby shows of a game.
pub struct GameSummary {
    pub setup: GameSetup,
    /// What it is played on, and that one's place among those that take turns.
    pub level: String,
    pub level_index: u8,
    pub level_count: u8,
    pub may_choose_levels: bool,
}

/// All that a game starts with.
pub struct GameStart {
    /// Its number in the room.
    pub heat: u32,
    pub seats: Vec<Occupant>,
    pub rules: Rules,
}

pub trait RoomGame {
    fn summary(&self) -> GameSummary;

    /// What a server's log calls the next one.
    fn title(&self) -> String;

    /// Why that protocol cannot play the next one.
    fn refusal(&self, protocol: Protocol) -> Option<CloseReason>;

    /// Why it cannot play any, whatever a host may choose.
    fn lasting_refusal(&self, protocol: Protocol) -> Option<CloseReason> {
        self.refusal(protocol)
    }

    /// Between games, when no member can play the next one: passes on to one that some member can.
    fn skip_to_playable(&mut self, _roster: &Roster) {}

    /// Every game of the room hears every request, and takes those that are its own.
    fn request(&mut self, peer: Peer, request: &Request, may_choose: bool);

    fn inputs(&mut self, _peer: Peer, _inputs: &Inputs, _now: Moment) {}

    fn leave(&mut self, peer: Peer);

    /// Whether the members and the computer players have all that they need to start.
    fn is_loaded(&self, _roster: &Roster, _rules: Rules) -> bool {
        true
    }

    fn start(&mut self, start: GameStart, roster: &Roster, now: Moment);

    /// While it is the chosen one, started or not. Returns whether it has ended.
    fn advance(&mut self, roster: &mut Roster, rules: Rules, now: Moment, outbox: &mut Outbox) -> bool;

    /// Sends each member what it lacks. It comes after the lobby.
    fn inform(&mut self, roster: &Roster, now: Moment, outbox: &mut Outbox);

    /// Puts away the game that has ended. Returns its results, for the members and for the server's log.
    fn finish(&mut self, room: &str, is_last: bool) -> Option<(Notice, ServerReport)>;
}
