//! Looks for a run that finishes a level, by pressing keys in the real race.
//! Beam searches drive fast along a guide; where that leads nowhere, an explorer finds them a way.
//! More beams then polish the best run.
//! The same course always gives the same run.

mod archive;
mod beam;
mod budget;
mod driver;
mod explore;
pub(super) mod guide;
#[cfg(test)]
mod living_tests;
mod moves;
mod pacer;
mod plain_guide;
pub(super) mod route;
mod run;
mod schedule;
mod searches;
mod selection;
pub(super) mod step_costs;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::{Course, Time};
use crate::base::slices;
use beam::Beam;
use budget::Budget;
pub use budget::Progress;
use plain_guide::PlainGuide;
pub use run::{Run, TrailPoint};
use schedule::{NARROW_BEAMS, search};
use searches::Searches;

/// Goes up when the solver may finish levels that it gave up on before.
pub const VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A fraction of a second, or a few seconds before it gives up. It may miss a very fine way.
    Quick,
    /// Seconds, and a few times as long before it gives up. Its run is never slower than the quick one.
    Thorough,
}

/// The fastest finishing run found or, failing that, the one that got furthest.
/// `watch` is called very often; when it breaks, the search ends with `None`. It pauses as often.
pub async fn solve_watched(
    course: &Course,
    effort: Effort,
    watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Option<Run> {
    solve_with_first_answer(course, effort, |_| {}, watch).await
}

/// As [`solve_watched`]. A thorough search begins with a quick one, whose run it gives to `first_answer`.
pub async fn solve_with_first_answer(
    course: &Course,
    effort: Effort,
    first_answer: impl FnOnce(&Run) + Send,
    mut watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Option<Run> {
    let guides = searches::guides(course).await;
    let mut searches = Searches::new(course, &guides, Budget::new(course, &mut watch));
    search(&mut searches, effort, first_answer).await.continue_value()?;
    Some(searches.into_best())
}

/// [`solve_watched`], with nobody watching.
pub fn solve(course: &Course, effort: Effort) -> Run {
    slices::run_to_end(solve_watched(course, effort, |_| ControlFlow::Continue(())))
        .expect("nothing cancels the search")
}

/// The time of the narrow beams alone, when nothing cuts them short. The generator accepts its drafts by this,
/// so it must never change for any course, or a seed would give another level.
pub fn par_time(course: &Course) -> Option<Time> {
    let mut unwatched = |_| ControlFlow::Continue(());
    let mut budget = Budget::new(course, &mut unwatched);
    NARROW_BEAMS.into_iter().find_map(|(style, width)| {
        let guide = &PlainGuide::new(&course.still_ground(), style, &[]);
        let beam = Beam { guide, width, patience: None, known_ways: &[], time_to_beat: None };
        let moves = slices::run_to_end(beam.search(course, &mut budget)).continue_value()?;
        Run::of_moves(course, &moves, None).time
    })
}
