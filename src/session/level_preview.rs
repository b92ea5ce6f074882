//! One built-in level playing itself over and over, behind a menu that chooses which.
//! The last one goes on until the next is ready, and only one is made ready at a time.

use super::backdrop::{self, LENS};
use crate::platform::job::{Job, Wake};
use crate::render::Scene;
use crate::view::Overlays;
use crate::view::source::RecordedRace;

/// Nearer to life than the title's backdrop, since it is there to show the level.
const PACE: f64 = 0.8;

#[derive(Default)]
pub struct LevelPreview {
    /// Each with its level's index among the built-in ones.
    playing: Option<(usize, RecordedRace)>,
    loading: Option<Job<(usize, RecordedRace)>>,
}

impl LevelPreview {
    pub fn advance(&mut self, wanted: usize, seconds: f64, wake: &Wake) {
        if let Some(loaded) = self.loading.as_mut().and_then(Job::take) {
            self.playing = Some(loaded);
            self.loading = None;
        }
        if self.loading.is_none() && self.playing.as_ref().is_none_or(|(index, _)| *index != wanted) {
            self.loading = Some(Job::start(wake, move || (wanted, backdrop::author_run(wanted))));
        }
        if let Some((_, run)) = &mut self.playing {
            // It is seen and not heard.
            drop(run.advance(seconds * PACE, LENS));
            if run.is_over() {
                run.seek(0.0, LENS);
            }
        }
    }

    /// `None` until the first level is ready.
    pub fn scene(&self, overlays: Overlays) -> Option<Scene> {
        self.playing.as_ref().map(|(_, run)| run.view().scene(overlays))
    }
}
