//! A level made ready to race: its ground, and where the marble starts.
//! It never changes during a race, so any number of races can share one.

use glam::DVec2;

use super::{DEADLY_HEIGHT, FALL_HEIGHT, safe_spot};
use crate::ground::{Ground, on_field};
use crate::level::Level;
use crate::physics::Marble;

/// How far the start may move to get out of a hole, and in what steps it is looked for.
const START_SEARCH_RADIUS: i32 = 500;
const START_SEARCH_STEP: usize = 5;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the start at (0, -5900) is in a hole, with no ground to stand on within 500 units")]
pub struct NoLiveStart;

#[derive(Debug)]
pub struct Course {
    ground: Ground,
    start: Marble,
}

impl Course {
    /// Where the marble starts unless the ground there is deadly.
    pub const USUAL_START: DVec2 = DVec2::new(0.0, -5900.0);

    pub fn new(level: &Level) -> Result<Self, NoLiveStart> {
        let ground = Ground::new(&level.bumps);
        let start = Marble::resting(&ground, find_start(&ground).ok_or(NoLiveStart)?);
        debug_assert!(start.position.z >= FALL_HEIGHT);
        Ok(Self { ground, start })
    }

    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    pub fn start(&self) -> Marble {
        self.start
    }
}

fn find_start(ground: &Ground) -> Option<DVec2> {
    let is_live = |at: &DVec2| on_field(*at) && ground.height(*at) >= DEADLY_HEIGHT;
    if is_live(&Course::USUAL_START) {
        return Some(Course::USUAL_START);
    }
    let steps = || (-START_SEARCH_RADIUS..=START_SEARCH_RADIUS).step_by(START_SEARCH_STEP);
    let mut offsets: Vec<(i32, i32)> = steps().flat_map(|y| steps().map(move |x| (x, y))).collect();
    offsets.retain(|(x, y)| x * x + y * y <= START_SEARCH_RADIUS * START_SEARCH_RADIUS);
    offsets.sort_by_key(|&(x, y)| (x * x + y * y, -y));
    let live =
        || offsets.iter().map(|&(x, y)| Course::USUAL_START + DVec2::new(x.into(), y.into())).filter(is_live);
    // The very nearest live ground is the hole's own wall, from which the marble would roll straight in.
    live().find(|&at| safe_spot::is_roomy(ground, at)).or_else(|| live().next())
}
