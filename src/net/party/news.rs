//! The one message in which a server tells of a party game: what has happened, who sits where, and who is to move.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::PartyUpdate;
use crate::base::names;
use crate::net::GameKind;

/// It runs from when all that came before the turn has been shown.
pub const TURN_TIME: Duration = Duration::from_secs(45);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartyNews {
    /// The game's number in its room.
    pub heat: u32,
    /// As it is after the updates.
    pub seating: Seating,
    /// Of the turn. It is more than [`TURN_TIME`] until the clock runs.
    pub millis_left: u32,
    /// In the first news of a game, the latest alone.
    pub updates: Vec<PartyUpdate>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    pub game: GameKind,
    pub seats: Vec<PartySeat>,
    /// `None` for one who watches.
    pub own_seat: Option<usize>,
    /// `None` once the game is decided.
    pub turn: Option<Turn>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartySeat {
    pub name: String,
    pub holder: SeatHolder,
}

/// The computer plays for all but the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeatHolder {
    Player,
    /// A player who let a turn's time run out.
    Idle,
    Gone,
    Computer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// Commands name it, so that late ones do not count for the next.
    pub number: u32,
    pub seat: usize,
    /// It stays so, even if the seat's player comes back.
    pub is_computers: bool,
}

impl Turn {
    /// Whether it is for the player who has this seat to play.
    pub fn awaits(self, seat: Option<usize>) -> bool {
        Some(self.seat) == seat && !self.is_computers
    }
}

impl Seating {
    /// The turn, if the receiver's commands are awaited.
    pub fn own_turn(&self) -> Option<Turn> {
        self.turn.filter(|turn| turn.awaits(self.own_seat))
    }

    pub fn own_holder(&self) -> Option<SeatHolder> {
        self.own_seat.map(|seat| self.seats[seat].holder)
    }
}

impl PartyNews {
    /// Cleans its names, and returns whether its parts are sound and agree.
    pub fn check(&mut self) -> bool {
        let Seating { game, seats, own_seat, turn } = &mut self.seating;
        seats.iter_mut().for_each(|seat| seat.name = names::player(&seat.name));
        let is_of_this_game = |update: &PartyUpdate| update.game() == *game && update.seats() == seats.len();
        *game != GameKind::Race
            && (1..=game.seats()).contains(&seats.len())
            && own_seat.is_none_or(|seat| seat < seats.len())
            && turn.is_none_or(|turn| turn.seat < seats.len())
            && self.updates.iter().all(|update| is_of_this_game(update) && update.is_sound())
    }
}
