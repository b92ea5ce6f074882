//! The screens of Hide'n Seek with the Bear: the set-up, the game, its help page and the sight lab.

mod help;
mod lab;
mod play;
mod setup;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod touch_tests;

use super::Screen;
use crate::base::problem::RefusedFile;
use crate::party::seek::game::SeekGame;
use crate::party::seek::map::Map;
use crate::party::seek::seats::PlayedBy;
use crate::platform::clock;
use crate::session::Session;
use crate::store::maps::MapChoice;
pub use play::OnlineSeek;
pub use play::hud::{badge, heart, verdict};

/// Which of the screens to open.
pub enum SeekRoute {
    Setup(SeekOptions),
    Lab(SeekOptions),
    Game(Box<SeekMatch>),
}

/// What has been chosen before the set-up opens.
#[derive(Clone)]
pub struct SeekOptions {
    pub map: Option<NamedMap>,
    pub campers: usize,
    /// `None` is a fresh one for each game.
    pub seed: Option<u64>,
}

#[derive(Clone)]
pub struct NamedMap {
    name: String,
    map: Map,
}

/// A game that is known to be playable.
pub struct SeekMatch {
    map: NamedMap,
    players: Vec<PlayedBy>,
    seed: u64,
    game: SeekGame,
}

impl SeekRoute {
    pub fn open(self, session: &mut Session) -> Box<dyn Screen> {
        match self {
            Self::Setup(options) => Box::new(setup::SeekSetup::new(options, session)),
            Self::Lab(options) => Box::new(lab::Lab::new(options, session)),
            Self::Game(seek) => Box::new(play::Play::new(*seek)),
        }
    }
}

impl Default for SeekOptions {
    fn default() -> Self {
        Self { map: None, campers: 3, seed: None }
    }
}

impl NamedMap {
    pub fn load(choice: &MapChoice, seed: Option<u64>) -> Result<Self, RefusedFile> {
        let seed = seed.unwrap_or_else(fresh_seed);
        let map = choice.load(seed).map_err(|problem| RefusedFile { file: choice.origin(), problem })?;
        let name = if *choice == MapChoice::Forest { format!("Forest {seed}") } else { choice.name() };
        Ok(Self { name, map })
    }
}

impl SeekMatch {
    fn new(map: NamedMap, players: Vec<PlayedBy>, seed: u64) -> Result<Self, RefusedFile> {
        let game = SeekGame::new(map.map.clone(), players.len(), seed);
        let game = game.map_err(|problem| RefusedFile { file: map.name.clone(), problem })?;
        Ok(Self { map, players, seed, game })
    }
}

/// Short enough to be typed after `--seed`.
fn fresh_seed() -> u64 {
    clock::fresh_seed() % 1_000_000
}
