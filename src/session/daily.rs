//! Today's level. It is made in the background when a screen first asks for it, and then kept for all of them.

use super::level_recipe::LevelRecipe;
use crate::platform::job::{JobCache, Wake};
use crate::store::catalog::Entry;
use crate::store::progress::{Day, Progress};
use crate::ui::counted;

pub struct Daily(JobCache<Day, Entry>);

impl Daily {
    pub fn new(wake: &Wake) -> Self {
        Self(JobCache::new(1, wake))
    }

    /// Ask again each frame until there is an answer.
    pub fn level(&mut self, day: Day) -> Option<Entry> {
        self.0.get_from(day, |wake| LevelRecipe::of_day(day).make(wake, |entry| entry)).cloned()
    }

    /// Gives the day a level whose way is known.
    #[cfg(test)]
    pub fn preset(&mut self, day: Day, entry: Entry) {
        self.0.get(day, move || entry);
    }
}

/// How the streak stands, in a line.
pub fn streak_line(progress: &Progress, today: Day) -> String {
    match progress.streak(today) {
        0 => "Finish it to start a streak".to_owned(),
        days if progress.has_day(today) => format!("Streak: {}", counted(days, "day")),
        days => format!("Finish it to keep a streak of {days}"),
    }
}
