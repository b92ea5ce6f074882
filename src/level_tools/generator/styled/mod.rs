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
use crate::ground::FIELD;
use crate::level::Level;
use crate::race::solver::Run;
use crate::race::{Course, Time};
use layout::Draft;
use sketch::row;
pub use style::Style;

/// The pilot's time. A level that takes less is slight, and one that takes more leaves a player no time for a fall.
const PAR: RangeInclusive<Time> = Time { millis: 15_000 }..=Time { millis: 28_000 };
/// More would be slow to draw: bumps in all, and over one place.
const MOST_BUMPS: usize = 260;
const DEEPEST_PILE: usize = 7;
/// So would more than this share of the field under more than this many. It is sampled every so many units.
const MOST_CROWDED: f64 = 0.015;
const USUAL_PILE: usize = 4;
const SAMPLE_SPACING: f64 = 50.0;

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
    is_quick_to_draw(level)
        && Course::new(level).is_ok_and(|course| {
            pilot::drive(&course, line).is_some_and(|time| PAR.contains(&time))
                && Run::holding_up(&course).time.is_none()
        })
}

fn is_quick_to_draw(level: &Level) -> bool {
    let left_edge = row([-FIELD.x, -FIELD.y], [-FIELD.x, FIELD.y], SAMPLE_SPACING);
    let places = left_edge.flat_map(|left| row(left.into(), [FIELD.x, left.y], SAMPLE_SPACING));
    let pile_at = |at| level.bumps.iter().filter(|bump| bump.touches(at, at)).count();
    let piles: Vec<usize> = places.map(pile_at).collect();
    let crowded = piles.iter().filter(|&&pile| pile > USUAL_PILE).count();
    level.bumps.len() <= MOST_BUMPS
        && piles.iter().all(|&pile| pile <= DEEPEST_PILE)
        && crowded as f64 <= MOST_CROWDED * piles.len() as f64
}
