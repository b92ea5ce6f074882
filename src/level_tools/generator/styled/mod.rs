//! Makes a level in the manner of a cup: parts in a row, each with the line that leads through it.
//! A pilot then drives that line in a real race, which proves that the level can be finished.
//! Players share seeds, so no number in this folder may ever change.

mod layout;
mod parts;
mod pilot;
mod sketch;
mod style;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::Difficulty;
use crate::base::dice::Dice;
use crate::level::Level;
use crate::race::solver::Run;
use crate::race::{Course, Time};
use layout::Draft;
pub use style::Style;

/// The pilot's time. A level that takes less is slight, and one that takes more leaves a player no time for a fall.
const PAR: RangeInclusive<Time> = Time { millis: 15_000 }..=Time { millis: 28_000 };
/// More would be slow to draw.
const MOST_BUMPS: usize = 260;

/// The same three give the same level on every machine.
pub fn generate_in_style(seed: u64, difficulty: Difficulty, style: Style) -> Level {
    fair_draft(seed, difficulty, style).level
}

fn fair_draft(seed: u64, difficulty: Difficulty, style: Style) -> Draft {
    // The streams below 10 are those of levels without a style.
    let mut dice = Dice::new(seed, 10 * (style as u64 + 1) + u64::from(difficulty.get()));
    loop {
        let draft = Draft::new(&mut dice, difficulty, style);
        if is_fair(&draft) {
            return draft;
        }
    }
}

/// It takes steering, and it can be finished in good time without a fall.
fn is_fair(Draft { level, line }: &Draft) -> bool {
    level.bumps.len() <= MOST_BUMPS
        && Course::new(level).is_ok_and(|course| {
            pilot::drive(&course, line).is_some_and(|time| PAR.contains(&time))
                && Run::holding_up(&course).time.is_none()
        })
}
