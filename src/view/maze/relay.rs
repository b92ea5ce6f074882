//! A player's end of a game whose rules a server holds. Their own moves are shown at once and confirmed later.
//! Every update has the whole game, so a move that the server did not take is simply overwritten.

use std::collections::VecDeque;

use crate::party::maze::{MazeCommand, MazeGame, MazeMove, MazeUpdate};

#[derive(Default)]
pub struct MazeRelay {
    /// The player's seat, while the server awaits its commands.
    pub awaited: Option<usize>,
    /// Not yet sent.
    pub outgoing: Vec<MazeCommand>,
    /// What has happened elsewhere and is yet to be shown.
    pub unshown: VecDeque<MazeUpdate>,
    unconfirmed: VecDeque<MazeMove>,
}

impl MazeRelay {
    pub fn may_move(&self, seat: usize) -> bool {
        self.awaited == Some(seat) && self.unshown.is_empty() && !self.awaits_next_turn()
    }

    /// The player's turn has ended here, and only the server knows where the next treasure falls.
    pub fn awaits_next_turn(&self) -> bool {
        self.unconfirmed.back().is_some_and(|last| last.event.ends_turn())
    }

    pub fn send(&mut self, own: MazeMove) {
        self.outgoing.push(own.command);
        self.unconfirmed.push_back(own);
    }

    /// `shown` is the game with the player's own moves made.
    pub fn receive(&mut self, update: MazeUpdate, shown: &mut MazeGame) {
        if self.unconfirmed.pop_front_if(|own| Some(*own) == update.last_move).is_none() {
            self.unconfirmed.clear();
            self.unshown.push_back(update);
        } else if self.unconfirmed.is_empty() {
            *shown = update.game;
        }
    }
}
