//! The games that a room can play.

use serde::{Deserialize, Serialize};

use crate::party::maze::MAX_SEATS;
use crate::party::seek::tuning::MAX_CAMPERS;
use crate::race::MAX_RACERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum GameKind {
    /// Marble races
    Race,
    /// Magic Maze
    Maze,
    /// Hide'n Seek
    Seek,
}

impl GameKind {
    pub const ALL: [Self; 3] = [Self::Race, Self::Maze, Self::Seek];

    /// As the command line has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::Maze => "maze",
            Self::Seek => "seek",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Race => "Race",
            Self::Maze => "Magic Maze",
            Self::Seek => "Hide'n Seek",
        }
    }

    pub fn seats(self) -> usize {
        match self {
            Self::Race => MAX_RACERS,
            Self::Maze => MAX_SEATS,
            Self::Seek => MAX_CAMPERS,
        }
    }
}
