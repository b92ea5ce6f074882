//! Looks for a run that finishes a level, by pressing keys in the real race.
//! The same course always gives the same run. A search that fails is tried again, wider.

mod beam;
mod guide;
mod memory;
mod run;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::Course;
use beam::{Falls, Search};
use guide::Temper::{Bold, Wary};
pub use run::{Run, TrailPoint};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A fraction of a second. Its run is slower, and it may miss a way that is hard to find.
    Quick,
    /// Seconds, or about a minute before it gives up.
    Thorough,
}

impl Effort {
    /// The best run of the first round that finishes is the answer.
    fn rounds(self) -> &'static [&'static [Search]] {
        const fn clean(width: usize, temper: guide::Temper) -> Search {
            Search { width, temper, falls: Falls::Avoided }
        }
        const fn at_any_price(width: usize, temper: guide::Temper) -> Search {
            Search { width, temper, falls: Falls::Allowed }
        }
        const QUICK: &[&[Search]] = &[&[clean(14, Wary)], &[clean(28, Bold)]];
        // It takes in the quick rounds, so it finishes whatever they do.
        const THOROUGH: &[&[Search]] = &[
            &[clean(220, Bold), clean(80, Wary)],
            &[clean(400, Wary), QUICK[0][0], QUICK[1][0]],
            &[at_any_price(100, Wary)],
            &[clean(900, Bold)],
        ];
        match self {
            Self::Quick => QUICK,
            Self::Thorough => THOROUGH,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// From 0. Each later round means that the one before it found no finish.
    pub round: usize,
    /// How far this round has come, from 0 to 1.
    pub share: f64,
}

/// The fastest finishing run found or, failing that, the one that got furthest.
/// `watch` is called very often; when it breaks, the search ends with `None`.
pub fn solve_watched(
    course: &Course,
    effort: Effort,
    mut watch: impl FnMut(Progress) -> ControlFlow<()>,
) -> Option<Run> {
    let mut best = Run::play(course, Vec::new());
    for (round, searches) in effort.rounds().iter().enumerate() {
        let total_width: usize = searches.iter().map(|search| search.width).sum();
        let mut width_done = 0;
        for search in *searches {
            let mut watch = |share: f64| {
                let share = (width_done as f64 + share * search.width as f64) / total_width as f64;
                watch(Progress { round, share })
            };
            let run = Run::play(course, search.run(course, best.time, &mut watch).continue_value()?);
            if run.beats(&best) {
                best = run;
            }
            width_done += search.width;
        }
        if best.time.is_some() {
            break;
        }
    }
    Some(best)
}

/// [`solve_watched`], with nobody watching.
pub fn solve(course: &Course, effort: Effort) -> Run {
    solve_watched(course, effort, |_| ControlFlow::Continue(())).expect("nothing cancels the search")
}
