//! "Can it be finished?": the solver in the background.
//! Its search answers early and then improves on that. Once asked, it answers for every edit.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use crate::level::Level;
use crate::platform::job::{Job, Wake};
use crate::race::Course;
use crate::race::solver::{self, Effort, Run};

struct Search {
    first_answer: Receiver<Run>,
    /// It gives no run for a level without a start.
    job: Job<Option<Run>>,
}

impl Search {
    fn start(level: &Arc<Level>, wake: &Wake) -> Self {
        let level = Arc::clone(level);
        let (sender, first_answer) = channel();
        let on_answer = Arc::clone(wake);
        let answer = move |run: &Run| {
            if sender.send(run.clone()).is_ok() {
                on_answer();
            }
        };
        let job = Job::start_reporting(wake, |reporter| async move {
            let course = Course::new(&level).ok()?;
            let watch = |progress: solver::Progress| reporter.report(progress.share);
            solver::solve_with_first_answer(&course, Effort::Thorough, answer, watch).await
        });
        Self { first_answer, job }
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
            self.search = is_still.then(|| Search::start(level, wake));
        }
        let Some(search) = &mut self.search else { return };
        self.progress = Some(search.job.progress());
        let last_answer = search.job.take();
        let first_answer = search.first_answer.try_recv().ok();
        if search.job.is_over() {
            self.search = None;
            self.progress = None;
        }
        if let Some(run) = last_answer.flatten().or(first_answer) {
            self.run = Some(run);
            self.is_stale = false;
        }
    }
}
