//! Today's level and random ones: what they are made from, and what they are called.

use std::sync::Arc;

use crate::level_tools::generator::{Difficulty, Style};
use crate::level_tools::tasks::Generate;
use crate::platform::clock;
use crate::platform::job::{Job, Wake};
use crate::store::catalog::Entry;
use crate::store::progress::Day;
use crate::ui;

/// Short enough to tell a friend, who can give it to `generate`.
const RANDOM_SEEDS: u64 = 100_000;
const USUAL_DIFFICULTY: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelRecipe {
    name: String,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub style: Option<Style>,
}

impl LevelRecipe {
    /// The seed is the date in UTC, so everybody has the same level at the same time. The styles take turns.
    pub fn of_day(day: Day) -> Self {
        let date = ui::date(day.start());
        let seed = date.replace('-', "").parse().unwrap_or_default();
        let style = Some(Style::ALL[(day.0 % Style::ALL.len() as u64) as usize]);
        Self { name: format!("Daily {date}"), seed, difficulty: Difficulty::new(USUAL_DIFFICULTY), style }
    }

    pub fn first_random() -> Self {
        Self::random(Difficulty::new(USUAL_DIFFICULTY), None)
    }

    fn random(difficulty: Difficulty, style: Option<Style>) -> Self {
        let seed = clock::fresh_seed() % RANDOM_SEEDS;
        Self { name: format!("Random {seed}"), seed, difficulty, style }
    }

    pub fn another(&self) -> Self {
        Self::random(self.difficulty, self.style)
    }

    /// After the hardest comes the easiest.
    pub fn with_next_difficulty(&self) -> Self {
        Self::random(Difficulty::new(self.difficulty.get() % Difficulty::RANGE.end() + 1), self.style)
    }

    /// After the last style comes none.
    pub fn with_next_style(&self) -> Self {
        let place = Style::ALL.iter().position(|&style| Some(style) == self.style);
        Self::random(self.difficulty, Style::ALL.get(place.map_or(0, |place| place + 1)).copied())
    }

    /// All that `generate` needs to make it again.
    pub fn summary(&self) -> String {
        let style = self.style.map(|style| format!(" · {}", style.name())).unwrap_or_default();
        format!("Seed {} · difficulty {}{style}", self.seed, self.difficulty.get())
    }

    /// A level in a cup's style has that cup's tune.
    pub fn make<T: Send + 'static>(&self, wake: &Wake, finish: fn(Entry) -> T) -> Job<T> {
        let Self { name, seed, difficulty, style } = self.clone();
        Job::start_task(wake, Generate { seed, difficulty, style }, move |level| {
            let music = style.map(|style| style.name().to_owned());
            finish(Entry { music, ..Entry::unsaved(&name, Arc::new(level)) })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_days_seed_is_its_date() {
        let seed = |seconds| LevelRecipe::of_day(Day::at(Duration::from_secs(seconds))).seed;
        assert_eq!([seed(0), seed(951_868_799), seed(951_868_800)], [19_700_101, 20_000_229, 20_000_301]);
    }

    #[test]
    fn five_days_bring_every_style_and_random_levels_go_round_them() {
        let styles = Style::ALL.map(Some);
        assert_eq!(
            [20_000, 20_001, 20_002, 20_003, 20_004].map(|day| LevelRecipe::of_day(Day(day)).style),
            styles
        );
        let mut recipe = LevelRecipe::first_random();
        for style in styles.into_iter().chain([None]) {
            recipe = recipe.with_next_style().with_next_difficulty().another();
            assert_eq!(recipe.style, style);
        }
    }
}
