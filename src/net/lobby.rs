//! What a server tells of a room between its games: who is there, and what they are to play.

use serde::{Deserialize, Serialize};

use super::GameKind;
use super::protocol::LIVERIES;
use crate::base::names;
use crate::party::maze;
use crate::race::rival::Strength;
use crate::race::{Collisions, MAX_RACERS};
use crate::store::designs::Design;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    pub collisions: Collisions,
    /// At most this many computer players take the seats that are left.
    pub bots: usize,
    pub strength: Strength,
}

impl Rules {
    pub const USUAL: Self = Self { collisions: Collisions::On, bots: 0, strength: Strength::Skilled };

    pub(super) fn is_valid(&self) -> bool {
        self.bots < MAX_RACERS
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NetEntrant {
    pub name: String,
    pub livery: usize,
}

impl NetEntrant {
    pub(super) fn check(&mut self) -> bool {
        self.name = names::player(&self.name);
        self.livery < LIVERIES
    }
}

/// The members whose marbles have a design: each one's name, and the design's word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Designs(pub(super) Vec<(String, String)>);

impl Designs {
    /// Of several who want one design the first gets it, so that no two marbles differ by colour alone.
    pub fn share_out<'a>(wishes: impl Iterator<Item = (&'a str, Design)>) -> Self {
        let mut given: Vec<(String, String)> = Vec::new();
        for (name, design) in wishes.filter(|&(_, design)| design != Design::Classic) {
            if given.iter().all(|(_, word)| word != design.word()) {
                given.push((name.to_owned(), design.word().to_owned()));
            }
        }
        Self(given)
    }

    #[cfg_attr(not(any(test, feature = "client")), expect(dead_code, reason = "a bot draws no marbles"))]
    pub fn of(&self, name: &str) -> Design {
        let found = self.0.iter().find(|(member, _)| member == name);
        found.and_then(|(_, word)| Design::from_word(word)).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    pub room: String,
    pub members: Vec<LobbyMember>,
    /// The receiver's place among the members.
    pub own: usize,
    pub level: String,
    /// Its place, from 0, and how many the playlist has.
    pub level_index: u8,
    pub level_count: u8,
    pub may_choose_levels: bool,
    pub rules: Rules,
    pub stage: RoomStatus,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyMember {
    pub entrant: NetEntrant,
    pub is_ready: bool,
    pub is_host: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListedRoom {
    pub name: String,
    pub game: GameKind,
    pub members: u8,
    pub is_playing: bool,
    pub has_password: bool,
}

/// What a room is doing, or waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomStatus {
    WaitingForReady,
    WaitingForPlayers(u8),
    /// The next game starts by itself.
    Starting,
    Playing,
    /// The server has started all the games that it was to.
    Closing,
}

/// What protocol 1's [`Lobby`] has no place for. Its rooms have the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChosenGame {
    pub setup: GameSetup,
    /// By the host.
    pub may_be_changed: bool,
    pub is_quick_match: bool,
    /// In a quick match, once somebody is ready.
    pub seconds_to_start: Option<u8>,
}

/// The name of the race's level, or of Hide'n Seek's map, is in the [`Lobby`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameSetup {
    #[default]
    Race,
    Maze(maze::Options),
    Seek,
}

impl GameSetup {
    pub fn kind(self) -> GameKind {
        match self {
            Self::Race => GameKind::Race,
            Self::Maze(_) => GameKind::Maze,
            Self::Seek => GameKind::Seek,
        }
    }
}
