//! The choices of whoever runs a server, which hold for all of its rooms.

use super::GameKind;
use super::net_level::Playlist;
use super::protocol::Rules;

#[derive(Clone)]
pub struct Policy {
    /// What every room plays. With `None` its host chooses.
    pub game: Option<GameKind>,
    /// What every room races. With `None` its host chooses, starting from the built-in levels.
    pub levels: Option<Playlist>,
    pub rules: Rules,
    /// A room starts by itself once this many have joined. With `None`, once all are ready.
    pub players: Option<u8>,
    /// In all rooms together; then the server ends.
    pub races: Option<u32>,
    /// For every room. If it is empty, whoever opens a room other than the main one may give it one.
    pub password: String,
    /// Of the party games. With `None` each has a fresh one, so that nobody can foresee it.
    pub seed: Option<u64>,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            game: None,
            levels: None,
            rules: Rules::USUAL,
            players: None,
            races: None,
            password: String::new(),
            seed: None,
        }
    }
}
