//! "Can it be finished?": the solver in the background.
//! A quick search answers first and a thorough one improves on it. Once asked, it answers for every edit.

use std::sync::Arc;

use crate::level::Level;
use crate::platform::job::{Job, Wake};
use crate::race::Course;
use crate::race::solver::{self, Effort, Run};

struct Search {
    effort: Effort,
    /// It gives no run for a level without a start.
    job: Job<Option<Run>>,
}

impl Search {
    fn start(level: &Arc<Level>, effort: Effort, wake: &Wake) -> Self {
        let level = Arc::clone(level);
        let job = Job::start_reporting(wake, |reporter| async move {
            let course = Course::new(&level).ok()?;
            solver::solve_watched(&course, effort, |progress| reporter.report(progress.share)).await
        });
        Self { effort, job }
    }
}

#[derive(Default)]
pub struct FinishCheck {
    pub is_wanted: bool,
    /// The best run so far.
    pub run: Option<Run>,
    /// Whether that run is of the level before the last edit.
    pub is_stale: bool,
    /// From 0 to 1, until the search ends. It starts over when the search widens.
    pub progress: Option<f64>,
    level: Option<Arc<Level>>,
    search: Option<Search>,
}

impl FinishCheck {
    pub fn switch(&mut self) {
        *self = Self { is_wanted: !self.is_wanted, ..Self::default() };
    }

    /// Frees the processor. An unfinished search starts again with the next [`Self::follow`].
    pub fn rest(&mut self) {
        if self.search.take().is_some() {
            self.level = None;
        }
    }

    pub fn follow(&mut self, level: &Arc<Level>, is_still: bool, wake: &Wake) {
        if !self.is_wanted {
            return;
        }
        // Colours make no difference to the marble.
        if self
            .level
            .as_ref()
            .is_none_or(|judged| judged.bumps != level.bumps || judged.extras != level.extras)
        {
            self.is_stale = true;
            self.progress = Some(0.0);
            self.level = is_still.then(|| Arc::clone(level));
            self.search = is_still.then(|| Search::start(level, Effort::Quick, wake));
        }
        let Some(search) = &mut self.search else { return };
        self.progress = Some(search.job.progress());
        let Some(found) = search.job.take() else { return };
        let is_last = search.effort == Effort::Thorough;
        self.search = (!is_last).then(|| Search::start(level, Effort::Thorough, wake));
        self.progress = (!is_last).then_some(0.0);
        if let Some(run) = found
            && (self.is_stale || self.run.as_ref().is_none_or(|best| run.beats(best)))
        {
            self.run = Some(run);
            self.is_stale = false;
        }
    }
}
