//! A person who pushes the spare straight back in undoes the computer's push, and the board never changes.
//! The computer then plans for that board over several turns, or hands the spare over at another entrance.

use std::collections::VecDeque;

use super::{CellSet, Entrance, MazeCell, MazeGame, TilePush};

/// It takes this many pushes undone to make a stalemate. The count stops at one more.
const UNDONE_PUSHES: u32 = 2;
/// After this many turns without a score, it no longer trusts a way round.
const PATIENCE: u32 = 16;

/// What the computer has seen of its pushes being undone.
#[derive(Default)]
pub struct Stalemate {
    last_entrance: Option<Entrance>,
    undone: u32,
}

/// One turn: a push, and where to walk after it.
#[derive(Clone, Copy)]
pub struct PushAndWalk {
    pub push: TilePush,
    pub goal: MazeCell,
}

impl Stalemate {
    /// Call it once before each of the computer's turns. Returns whether there is a stalemate.
    pub fn observe(&mut self, game: &MazeGame) -> bool {
        if self.last_entrance.is_some_and(|entrance| game.last_entrance == Some(entrance.opposite())) {
            self.undone = (self.undone + 1).min(UNDONE_PUSHES + 1);
        } else {
            self.undone = self.undone.saturating_sub(1);
        }
        self.undone >= UNDONE_PUSHES
    }

    pub fn remember(&mut self, entrance: Entrance) {
        self.last_entrance = Some(entrance);
    }
}

/// The first of the fewest turns that reach the treasure, if each push is undone.
pub fn way_round(game: &MazeGame) -> Option<PushAndWalk> {
    if game.turns_without_score > PATIENCE {
        return None;
    }
    let mut is_seen = [false; CellSet::CAPACITY];
    is_seen[game.here().index()] = true;
    let mut queue = VecDeque::from([(game.here(), game.last_entrance, None)]);
    while let Some((here, last_entrance, first_turn)) = queue.pop_front() {
        let banned = last_entrance.filter(|_| game.options.bans_repeats);
        for push in game.board.pushes().filter(|push| Some(push.entrance) != banned) {
            let board = game.board.pushed(push);
            let undoing = push.entrance.opposite();
            for goal in board.reachable(board.carried(here, push.entrance)).iter() {
                let first_turn = first_turn.or(Some(PushAndWalk { push, goal }));
                let carried_back = board.carried(goal, undoing);
                if carried_back == game.treasure {
                    return first_turn;
                }
                if !is_seen[carried_back.index()] {
                    is_seen[carried_back.index()] = true;
                    queue.push_back((carried_back, Some(undoing), first_turn));
                }
            }
        }
    }
    None
}
