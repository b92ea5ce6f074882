//! How a party game ended.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{PartySeat, PartyUpdate};
use crate::base::names;
use crate::net::GameKind;
use crate::net::protocol::room_name;
use crate::party::maze::TREASURES_TO_WIN;
use crate::party::seek::view::SeekOutcome;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyResults {
    pub room: String,
    pub heat: u32,
    pub game: GameKind,
    /// `None` for Magic Maze.
    pub outcome: Option<SeekOutcome>,
    /// The highest score first.
    pub places: Vec<PartyPlace>,
    /// The room will play no more.
    pub is_last: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PartyPlace {
    pub seat: usize,
    pub name: String,
    /// Treasures taken, or hearts left.
    pub score: u32,
    /// Campers win together.
    pub has_won: bool,
}

impl PartyUpdate {
    pub fn outcome(&self) -> Option<SeekOutcome> {
        match self {
            Self::Seek(update) => update.view.outcome(),
            Self::Maze(_) => None,
        }
    }

    pub fn places(&self, seats: Vec<PartySeat>) -> Vec<PartyPlace> {
        let place = |(seat, PartySeat { name, .. }): (usize, PartySeat)| match self {
            Self::Maze(update) => {
                let score = update.game.players[seat].treasures;
                PartyPlace { seat, name, score, has_won: score == TREASURES_TO_WIN }
            }
            Self::Seek(update) => {
                let score = update.view.campers[seat].hearts.into();
                PartyPlace { seat, name, score, has_won: self.outcome() == Some(SeekOutcome::DrivenOff) }
            }
        };
        let mut places = Vec::from_iter(seats.into_iter().enumerate().map(place));
        places.sort_by_key(|place| Reverse(place.score));
        places
    }
}

impl PartyResults {
    /// Cleans its names, and returns whether it is possible.
    pub fn check(&mut self) -> bool {
        self.room = room_name(&self.room);
        self.places.iter_mut().for_each(|place| place.name = names::player(&place.name));
        self.game != GameKind::Race
            && (1..=self.game.seats()).contains(&self.places.len())
            && self.places.iter().all(|place| place.seat < self.places.len())
    }
}
