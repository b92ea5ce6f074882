//! What is moving on the board, and for how long.

use crate::party::maze::{Direction, Entrance, pace};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchMotion {
    /// Nothing moves, until a command comes.
    Wait,
    Deal,
    Drop,
    Think,
    /// The spare goes to where a player elsewhere has pushed it.
    Aim,
    Slide(Entrance),
    Roll {
        player: usize,
        way: Direction,
        scores: bool,
    },
    Collect {
        player: usize,
    },
}

impl MatchMotion {
    pub(super) fn seconds(self) -> f32 {
        match self {
            Self::Wait | Self::Deal => 0.0,
            Self::Drop => pace::DROP,
            Self::Think => 1.3,
            Self::Aim => pace::AIM,
            Self::Slide(_) => pace::SLIDE,
            Self::Roll { .. } => pace::ROLL,
            Self::Collect { .. } => pace::COLLECT,
        }
    }
}
