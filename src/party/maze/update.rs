//! A game as it is told to a player elsewhere, and the check of one that has come from there.

use serde::{Deserialize, Serialize};

use super::{Entrance, MAX_SEATS, MazeCommand, MazeEvent, MazeGame, MazePhase, TREASURES_TO_WIN};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MazeMove {
    pub command: MazeCommand,
    pub event: MazeEvent,
}

/// A move, and the game just after it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MazeUpdate {
    /// `None` before the first.
    pub last_move: Option<MazeMove>,
    pub game: MazeGame,
}

impl MazeUpdate {
    /// Whether it is safe to show, and to play on from.
    pub fn is_sound(&self) -> bool {
        self.game.is_sound() && self.last_move.is_none_or(|last_move| self.game.may_follow(last_move))
    }
}

impl MazeGame {
    fn is_sound(&self) -> bool {
        let most_treasures = TREASURES_TO_WIN - u32::from(self.phase != MazePhase::Won);
        self.board.is_sound(self.options)
            && self.players.len() <= MAX_SEATS
            && self.turn < self.players.len()
            && self.players.iter().all(|each| self.board.holds(each.cell) && each.treasures <= most_treasures)
            && self.board.holds(self.treasure)
            && self.last_entrance.is_none_or(|entrance| self.has_entrance(entrance))
            && self.turns_without_score < u32::MAX
    }

    fn may_follow(&self, MazeMove { command, event }: MazeMove) -> bool {
        match (command, event) {
            (MazeCommand::Push(push), MazeEvent::Pushed(entrance)) => {
                push.entrance == entrance && self.has_entrance(entrance) && push.tile.is_sound()
            }
            (MazeCommand::Walk(_), MazeEvent::Walked { player, .. } | MazeEvent::Scored { player, .. }) => {
                player < self.players.len()
            }
            (MazeCommand::EndTurn, MazeEvent::TurnEnded) => true,
            _ => false,
        }
    }

    fn has_entrance(&self, entrance: Entrance) -> bool {
        self.board.entrances().any(|each| each == entrance)
    }
}
