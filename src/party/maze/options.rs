//! The choices that are made before a game of Magic Maze.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Size {
    #[default]
    #[value(name = "7")]
    Seven = 7,
    #[value(name = "9")]
    Nine = 9,
    #[value(name = "11")]
    Eleven = 11,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub size: Size,
    pub more_corners: bool,
    /// The same line may not be pushed the same way twice running.
    pub bans_repeats: bool,
}
