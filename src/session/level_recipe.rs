//! Today's level and random ones: what they are made from, and what they are called.

use std::sync::Arc;
use std::time::Duration;

use crate::level_tools::generator::{Difficulty, generate};
use crate::platform::clock;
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
    pub fn make(&self) -> Entry {
        Entry::unsaved(&self.name, Arc::new(generate(self.seed, self.difficulty)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_days_seed_is_its_date() {
        let seed = |seconds| LevelRecipe::of_day(Duration::from_secs(seconds)).seed;
        assert_eq!([seed(0), seed(951_868_799), seed(951_868_800)], [19_700_101, 20_000_229, 20_000_301]);
    }
}
