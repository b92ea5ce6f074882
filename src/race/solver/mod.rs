//! Looks for a run that finishes a level, by pressing keys in the real race.
//! Beam searches drive fast along a guide; where that leads nowhere, an explorer finds them a way.
//! The same course always gives the same run.

mod archive;
mod beam;
mod budget;
mod driver;
mod explore;
mod guide;
mod moves;
mod pacer;
mod plain_guide;
mod route;
mod run;
mod searches;
mod selection;
mod step_costs;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use super::{Course, Time};
use crate::base::slices;
use beam::Beam;
use budget::Budget;
pub use budget::Progress;
use moves::Falls;
use plain_guide::PlainGuide;
pub use run::{Run, TrailPoint};
use searches::Searches;
use step_costs::GuideStyle;

/// Goes up when the solver may finish levels that it gave up on before.
pub const VERSION: u32 = 2;

/// About the work of a thorough solve of a built-in level.
const USUAL_WORK: u64 = 100_000_000;
/// Once this much is spent in all, only a short search with give-ups is left.
const MOST_WORK: u64 = USUAL_WORK * 11 / 4;
/// For a beam, which ends by itself when it finishes, stalls or falls behind the best run.
const UNLIMITED: u64 = u64::MAX;
const NARROW_BEAMS: [(GuideStyle, usize); 2] = [(GuideStyle::Cautious, 14), (GuideStyle::Bold, 28)];
const WIDE_BEAMS: [(GuideStyle, usize); 2] = [(GuideStyle::Bold, 220), (GuideStyle::Cautious, 80)];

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
    mut watch: impl FnMut(Progress) -> ControlFlow<()> + Send,
) -> Option<Run> {
    let guides = searches::guides(course).await;
    let mut searches = Searches::new(course, &guides, Budget::new(course, &mut watch));
    search(&mut searches, effort).await.continue_value()?;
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
        let beam = Beam { guide, width, patience: None, known_way: &[], time_to_beat: None };
        let moves = slices::run_to_end(beam.search(course, &mut budget)).continue_value()?;
        Run::of_moves(course, &moves, None).time
    })
}

async fn search(searches: &mut Searches<'_>, effort: Effort) -> ControlFlow<()> {
    if effort == Effort::Quick {
        return search_quickly(searches, 1.0).await;
    }
    search_quickly(searches, 0.1).await?;
    for ((style, width), done) in WIDE_BEAMS.into_iter().zip([0.7, 0.9]) {
        searches.budget.begin_search(UNLIMITED, done);
        searches.follow_guide(style, width).await?;
    }
    if !searches.has_way() {
        search_harder(searches).await?;
    }
    let work = if searches.has_finished() { UNLIMITED } else { 2 * USUAL_WORK };
    searches.budget.begin_search(work, 1.0);
    searches.refine(120).await?;
    if !searches.course().is_plain() {
        searches.budget.begin_search(UNLIMITED, 1.0);
        searches.polish(80, 100.0).await?;
    }
    ControlFlow::Continue(())
}

/// It makes up `share` of its round.
async fn search_quickly(searches: &mut Searches<'_>, share: f64) -> ControlFlow<()> {
    for ((style, width), done) in NARROW_BEAMS.into_iter().zip([0.4, 0.6]) {
        if !searches.has_way() {
            searches.budget.begin_search(UNLIMITED, done * share);
            searches.follow_guide(style, width).await?;
        }
    }
    searches.hold_each_key();
    searches.budget.begin_search(USUAL_WORK * 3 / 4, 0.8 * share);
    searches.explore(Falls::Avoided).await?;
    searches.budget.begin_search(USUAL_WORK, share);
    searches.refine(28).await
}

async fn search_harder(searches: &mut Searches<'_>) -> ControlFlow<()> {
    searches.budget.begin_round();
    searches.budget.begin_search(MOST_WORK.saturating_sub(searches.budget.spent()), 0.6);
    searches.explore(Falls::Avoided).await?;
    searches.budget.begin_search(USUAL_WORK / 2, 0.8);
    searches.explore(Falls::Allowed).await
}
