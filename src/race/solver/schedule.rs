//! Which searches are made, in what order, and how much work each may do.

use std::ops::ControlFlow;

use glam::Vec3Swizzles;

use super::Effort;
use super::moves::Falls;
use super::run::Run;
use super::searches::Searches;
use super::step_costs::GuideStyle;
use crate::physics::tuning::TICK;

/// About the work of a thorough solve of a built-in level.
const USUAL_WORK: u64 = 100_000_000;
/// Once this much is spent in all, only a short search with give-ups is left.
const MOST_WORK: u64 = USUAL_WORK * 11 / 4;
/// For a beam, which ends by itself when it finishes, stalls or falls behind the best run.
const UNLIMITED: u64 = u64::MAX;
/// About the work, for each race of a beam's width, of a level that takes 30 s.
const LONG_LEVEL_WORK: u64 = 700_000;

/// The styles and widths for a plain level,
pub const NARROW_BEAMS: [(GuideStyle, usize); 2] = [(GuideStyle::Cautious, 14), (GuideStyle::Bold, 28)];
/// and for one with extras, where fewer races do not cover the ways to brake and to wait.
const NARROW_BEAMS_WITH_EXTRAS: [(GuideStyle, usize); 2] =
    [(GuideStyle::Cautious, 28), (GuideStyle::Bold, 40)];
const WIDE_BEAMS: [(GuideStyle, Size); 2] = [
    (GuideStyle::Bold, Size { width: 220, work: USUAL_WORK * 6 / 10 }),
    (GuideStyle::Cautious, Size { width: 80, work: USUAL_WORK * 3 / 10 }),
];
const REFINING_BEAM: Size = Size { width: 120, work: USUAL_WORK / 2 };
const ROUTE_BEAM: Size = Size { width: 120, work: USUAL_WORK * 4 / 10 };
const POLISHING_BEAM: Size = Size { width: 60, work: USUAL_WORK / 5 };
/// One for each round of polishing, in units.
const LEEWAYS: [f64; 3] = [200.0, 80.0, 140.0];
/// However long and crowded a level is, no later beam is narrower.
const LEAST_WIDTH: usize = 20;

/// A run is flat out if it holds Up for this share of its time, never holds Down, and is never faster than so many units/s.
const FLAT_OUT_SHARE: f64 = 0.85;
const FLAT_OUT_SPEED: f64 = 1100.0;

/// A beam has this width, or a lesser one that takes about this work.
#[derive(Clone, Copy)]
struct Size {
    width: usize,
    work: u64,
}

pub async fn search(
    searches: &mut Searches<'_>,
    effort: Effort,
    first_answer: impl FnOnce(&Run) + Send,
) -> ControlFlow<()> {
    if effort == Effort::Quick {
        return search_quickly(searches, 1.0).await;
    }
    search_quickly(searches, 0.1).await?;
    first_answer(searches.best());
    for ((style, size), done) in WIDE_BEAMS.into_iter().zip([0.5, 0.7]) {
        begin_beam(searches, 2 * size.work, done);
        searches.follow_guide(style, size.first_width(searches)).await?;
    }
    if !searches.has_way() {
        search_harder(searches).await?;
    }
    let work = if searches.has_finished() { UNLIMITED } else { 2 * USUAL_WORK };
    searches.budget.begin_search(work, 0.75);
    searches.refine(REFINING_BEAM.first_width(searches)).await?;
    if searches.has_finished() && !(searches.is_plain() && is_flat_out(searches.best())) {
        polish(searches).await?;
    }
    ControlFlow::Continue(())
}

/// It makes up `share` of its round.
async fn search_quickly(searches: &mut Searches<'_>, share: f64) -> ControlFlow<()> {
    let beams = if searches.is_plain() { NARROW_BEAMS } else { NARROW_BEAMS_WITH_EXTRAS };
    for ((style, width), done) in beams.into_iter().zip([0.4, 0.6]) {
        if !searches.has_way() {
            begin_beam(searches, USUAL_WORK * 3 / 4, done * share);
            searches.follow_guide(style, width).await?;
        }
    }
    searches.hold_each_key();
    searches.budget.begin_search(USUAL_WORK * 3 / 4, 0.8 * share);
    searches.explore(Falls::Avoided).await?;
    searches.budget.begin_search(USUAL_WORK, share);
    searches.refine(28).await
}

/// Before a mover a beam waits rather than stalls, so with extras it needs a limit until there is a time to beat.
fn begin_beam(searches: &mut Searches<'_>, work: u64, share: f64) {
    let ends_by_itself = searches.is_plain() || searches.has_finished();
    searches.budget.begin_search(if ends_by_itself { UNLIMITED } else { work }, share);
}

async fn search_harder(searches: &mut Searches<'_>) -> ControlFlow<()> {
    searches.budget.begin_round();
    let work = MOST_WORK.saturating_sub(searches.budget.spent());
    searches.budget.begin_search(work, 0.5);
    searches.explore(Falls::Avoided).await?;
    searches.budget.begin_search(USUAL_WORK / 2, 0.7);
    searches.explore(Falls::Allowed).await
}

async fn polish(searches: &mut Searches<'_>) -> ControlFlow<()> {
    if searches.is_plain() {
        searches.budget.begin_search(UNLIMITED, 0.8);
        searches.follow_route(ROUTE_BEAM.rationed_width(searches)).await?;
    }
    for (leeway, done) in LEEWAYS.into_iter().zip([0.86, 0.93, 1.0]) {
        searches.budget.begin_search(UNLIMITED, done);
        searches.polish(POLISHING_BEAM.rationed_width(searches), leeway).await?;
    }
    ControlFlow::Continue(())
}

/// The plain guide knows nothing of braking, but leaves little to gain in a run that needs none.
fn is_flat_out(run: &Run) -> bool {
    let ticks_up = run.commands.iter().filter(|command| command.push.y > 0).count();
    let brakes = run.commands.iter().any(|command| command.push.y < 0);
    let mut speeds =
        run.trail.array_windows().map(|[from, to]| from.position.xy().distance(to.position.xy()) / TICK);
    !brakes
        && ticks_up as f64 >= FLAT_OUT_SHARE * run.commands.len() as f64
        && speeds.all(|speed| speed <= FLAT_OUT_SPEED)
}

impl Size {
    /// For a beam that may be the first to find the way. On a plain level it is never narrowed.
    fn first_width(self, searches: &Searches) -> usize {
        if searches.is_plain() { self.width } else { self.rationed_width(searches) }
    }

    fn rationed_width(self, searches: &Searches) -> usize {
        let least_work = if searches.has_finished() { 1 } else { LONG_LEVEL_WORK };
        let width = self.work / searches.work_per_width().max(least_work);
        (width as usize).clamp(LEAST_WIDTH, self.width)
    }
}
