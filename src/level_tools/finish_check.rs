//! "Can it be finished?": the solver in the background.
//! Its search answers early and then improves on that. Once asked, it answers for every edit.

use std::sync::Arc;

use super::tasks::Solve;
use crate::level::Level;
use crate::platform::job::{Job, Wake};
use crate::race::solver::Run;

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
    search: Option<Job<Option<Run>>>,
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
            let task = Solve { level: Arc::clone(level), is_watched: true };
            self.search = is_still.then(|| Job::start_task(wake, task, |run| run));
        }
        let Some(search) = &mut self.search else { return };
        self.progress = Some(search.progress());
        let last_answer = search.take();
        let first_answer = search.take_early().flatten();
        if search.is_over() {
            self.search = None;
            self.progress = None;
        }
        if let Some(run) = last_answer.flatten().or(first_answer) {
            self.run = Some(run);
            self.is_stale = false;
        }
    }
}
