//! What a player and a server say about a game of Magic Maze or Hide'n Seek.

mod computer;
mod net_map;
mod news;
mod results;
#[cfg(test)]
pub mod tests;

use serde::{Deserialize, Serialize};

use super::GameKind;
use crate::party::maze::{self, MazeCommand, MazePhase, MazeUpdate};
use crate::party::seek::game::ViewUpdate;
use crate::party::seek::view::SeekCommand;
pub use computer::PartyComputer;
pub use net_map::NetMap;
pub use news::{PartyNews, PartySeat, SeatHolder, Seating, TURN_TIME, Turn};
pub use results::{PartyPlace, PartyResults};

/// More than a push and the longest walk through a maze.
pub const MAX_COMMANDS: usize = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PartyCommand {
    Maze(MazeCommand),
    Seek(SeekCommand),
}

/// Something that happened, and all that a player may know of the game just after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartyUpdate {
    Maze(MazeUpdate),
    Seek(ViewUpdate),
}

impl PartyUpdate {
    pub fn game(&self) -> GameKind {
        match self {
            Self::Maze(_) => GameKind::Maze,
            Self::Seek(_) => GameKind::Seek,
        }
    }

    pub fn seats(&self) -> usize {
        match self {
            Self::Maze(update) => update.game.players.len(),
            Self::Seek(update) => update.view.campers.len(),
        }
    }

    /// `None` in the Bear's turn, and at the end.
    pub fn seat_in_turn(&self) -> Option<usize> {
        match self {
            Self::Maze(MazeUpdate { game, .. }) => (game.phase != MazePhase::Won).then_some(game.turn),
            Self::Seek(update) => update.view.turn().map(|turn| turn.camper),
        }
    }

    /// For which it is shown.
    pub fn seconds(&self) -> f32 {
        match self {
            Self::Maze(update) => {
                update.last_move.map_or(maze::pace::DROP, |last| maze::pace::seconds(last.event))
            }
            Self::Seek(update) => update.seconds(),
        }
    }

    fn is_sound(&self) -> bool {
        match self {
            Self::Maze(update) => update.is_sound(),
            Self::Seek(update) => update.is_sound() && net_map::fits(update.view.ground.size()),
        }
    }
}
