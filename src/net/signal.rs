//! All that the members of a room can say to each other. None of it is free text, so nobody has to police it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Signal {
    Call(Call),
    /// At a cell of the board, which need not exist.
    Ping(PingedCell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Call {
    Here,
    Wait,
    Go,
    Thanks,
    Oops,
    GoodRace,
    GoodGame,
}

/// From the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PingedCell {
    pub column: i8,
    pub row: i8,
}

impl Call {
    pub fn words(self) -> &'static str {
        match self {
            Self::Here => "Here!",
            Self::Wait => "Wait",
            Self::Go => "Let's go",
            Self::Thanks => "Thanks",
            Self::Oops => "Oops",
            Self::GoodRace => "Good race",
            Self::GoodGame => "Good game",
        }
    }
}
