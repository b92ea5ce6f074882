//! The jump from the ramp that was last selected. It stays in sight while a pit is placed behind that.

use std::sync::Arc;

use crate::level_tools::document::Document;
use crate::level_tools::drawing::Piece;
use crate::level_tools::jump::{Jump, is_ramp};
use crate::race::solver::Run;
use crate::render::Terrain;

#[derive(Default)]
pub struct ShownJump {
    pub jump: Option<Jump>,
    question: Option<Question>,
}

/// All that the jump depends on.
struct Question {
    ramp: Piece,
    terrain: Arc<Terrain>,
    seconds: f64,
    /// They tell one run from another well enough.
    trail_lengths: Vec<usize>,
}

impl ShownJump {
    /// The marble arrives as in the first of `runs` that comes by.
    pub fn follow(&mut self, document: &Document, terrain: &Arc<Terrain>, seconds: f64, runs: &[&Run]) {
        let last =
            self.question.as_ref().map(|last| &last.ramp).filter(|ramp| document.pieces().contains(ramp));
        let Some(ramp) = document.lead().filter(|lead| is_ramp(lead)).or(last).cloned() else {
            return *self = Self::default();
        };
        let trails = Vec::from_iter(runs.iter().map(|run| &run.trail[..]));
        let trail_lengths = trails.iter().map(|trail| trail.len()).collect();
        let question = Question { ramp, terrain: Arc::clone(terrain), seconds, trail_lengths };
        if !self.question.as_ref().is_some_and(|last| last.is_same(&question)) {
            self.jump = Jump::over(&question.ramp, &terrain.level, &terrain.landscape.at(seconds), &trails);
            self.question = Some(question);
        }
    }
}

impl Question {
    fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.terrain, &other.terrain)
            && (&self.ramp, self.seconds, &self.trail_lengths)
                == (&other.ramp, other.seconds, &other.trail_lengths)
    }
}
