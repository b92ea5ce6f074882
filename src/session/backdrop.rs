//! The five levels playing themselves behind the menus, one after another.
//! The next one is made ready in the background, so that the change does not stall a frame.

use std::sync::Arc;

use glam::DVec3;

use crate::level::built_in;
use crate::platform::job::{Job, Wake};
use crate::render::Scene;
use crate::store::author_runs;
use crate::view::Overlays;
use crate::view::PatternClock;
use crate::view::camera::Lens;
use crate::view::source::RecordedRace;

/// Slower than life, so that it does not distract.
const PACE: f64 = 0.6;
/// The camera looks this far aside, so that the marble rolls clear of the menus in the middle and on the left.
const AIM_OFFSET: DVec3 = DVec3::new(-330.0, 0.0, 60.0);
pub const LENS: Lens =
    Lens { fov: 55.0, aspect: Lens::WIDEST_ASPECT, distance: 2.1, height: 1.0, is_calm: true };

pub struct RaceBackdrop {
    index: usize,
    run: RecordedRace,
    next: Option<Job<RecordedRace>>,
    pub pattern_clock: PatternClock,
}

impl RaceBackdrop {
    pub fn new() -> Self {
        Self { index: 0, run: author_run(0), next: None, pattern_clock: PatternClock::default() }
    }

    pub fn advance(&mut self, seconds: f64, overlays: Overlays, wake: &Wake) -> Scene {
        // It is seen and not heard.
        drop(self.run.advance(seconds * PACE, LENS));
        if self.run.is_over() {
            let index = (self.index + 1) % built_in::levels().len();
            let loading = self.next.get_or_insert_with(|| Job::start(wake, move || author_run(index)));
            if let Some(run) = loading.take() {
                self.index = index;
                self.run = run;
                self.next = None;
            }
        }
        let mut scene = self.run.view().scene(overlays);
        scene.camera.target += AIM_OFFSET;
        scene
    }
}

pub fn author_run(index: usize) -> RecordedRace {
    RecordedRace::new(Arc::new(author_runs::built_in(index)), LENS)
}
