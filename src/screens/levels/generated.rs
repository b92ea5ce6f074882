//! Today's level and random ones: what they are made from, what they are called,
//! and keeping one as a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::items::Card;
use crate::base::names;
use crate::level::{self, Level};
use crate::level_tools::generator::{Difficulty, generate};
use crate::platform::atomic;
use crate::platform::{clock, files};
use crate::store::catalog::Entry;
use crate::ui;

/// Short enough to tell a friend, who can give it to `generate`.
const RANDOM_SEEDS: u64 = 100_000;
const USUAL_DIFFICULTY: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRecipe {
    name: String,
    pub seed: u64,
    pub difficulty: Difficulty,
}

impl LevelRecipe {
    pub fn today() -> Self {
        Self::of_day(clock::now_unix())
    }

    /// The seed is the date in UTC, so everybody has the same level at the same time.
    pub fn of_day(since_1970: Duration) -> Self {
        let date = ui::date(since_1970);
        let seed = date.replace('-', "").parse().unwrap_or_default();
        Self { name: format!("Daily {date}"), seed, difficulty: Difficulty::new(USUAL_DIFFICULTY) }
    }

    pub fn first_random() -> Self {
        Self::random(Difficulty::new(USUAL_DIFFICULTY))
    }

    pub fn random(difficulty: Difficulty) -> Self {
        let seed = clock::fresh_seed() % RANDOM_SEEDS;
        Self { name: format!("Random {seed}"), seed, difficulty }
    }

    /// After the hardest comes the easiest.
    pub fn next_difficulty(&self) -> Difficulty {
        Difficulty::new(self.difficulty.get() % Difficulty::RANGE.end() + 1)
    }

    /// This takes a run of the solver.
    pub fn make(&self) -> Card {
        Card::new(Entry::unsaved(&self.name, Arc::new(generate(self.seed, self.difficulty))))
    }
}

/// Saves the level in the folder, unless it is there already. It never replaces another file.
pub fn keep(folder: &Path, name: &str, level: &Level) -> anyhow::Result<PathBuf> {
    let stem = names::for_file(name);
    let mut path = folder.join(format!("{stem}.dat"));
    for copy in 2.. {
        if !files::is_taken(&path) {
            atomic::write_with_folder(&path, level.to_dat().as_bytes())?;
            break;
        } else if files::is_file(&path) && level::read(&path).is_ok_and(|there| there.level == *level) {
            break;
        }
        path = folder.join(format!("{stem}-{copy}.dat"));
    }
    Ok(path)
}
