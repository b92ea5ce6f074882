//! A level made ready to race: its ground, its rings, and where the marble starts.
//! It never changes during a race, so any number of races can share one.

use glam::DVec2;

use super::{DEADLY_HEIGHT, FALL_HEIGHT, safe_spot};
use crate::ground::{Ground, Landscape, on_field};
use crate::level::{Level, Ring};
use crate::physics::Marble;

/// How far the start may move to get out of a hole, and in what steps it is looked for.
const START_SEARCH_RADIUS: i32 = 500;
const START_SEARCH_STEP: usize = 5;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the start at ({}, {}) is in a hole, with no ground to stand on within 500 units", .0.x, .0.y)]
pub struct NoLiveStart(pub DVec2);

#[derive(Debug)]
pub struct Course {
    landscape: Landscape,
    rings: Vec<Ring>,
    is_plain: bool,
    start: Marble,
}

impl Course {
    /// Where the marble starts unless the level names a place, or the ground there is deadly.
    pub const USUAL_START: DVec2 = DVec2::new(0.0, -5900.0);

    pub fn new(level: &Level) -> Result<Self, NoLiveStart> {
        let landscape = Landscape::new(level);
        let start = Self::start_on(&landscape, level)?;
        debug_assert!(start.position.z >= FALL_HEIGHT);
        Ok(Self { landscape, rings: level.rings().copied().collect(), is_plain: level.is_plain(), start })
    }

    /// `landscape` is the level's.
    pub fn start_on(landscape: &Landscape, level: &Level) -> Result<Marble, NoLiveStart> {
        let ground = landscape.at(0.0);
        let wanted = Self::wanted_start(level);
        Ok(Marble::resting(&ground, find_start(&ground, wanted).ok_or(NoLiveStart(wanted))?))
    }

    /// Where the marble starts if the ground allows.
    pub fn wanted_start(level: &Level) -> DVec2 {
        level.start().unwrap_or(Self::USUAL_START)
    }

    pub fn landscape(&self) -> &Landscape {
        &self.landscape
    }

    /// The ground so many seconds into a race, penalties apart.
    #[inline]
    pub fn ground_at(&self, seconds: f64) -> Ground<'_> {
        self.landscape.at(seconds)
    }

    /// The ground without its moving bumps.
    pub fn still_ground(&self) -> Ground<'_> {
        self.landscape.still()
    }

    /// In the order in which they are taken.
    pub fn rings(&self) -> &[Ring] {
        &self.rings
    }

    /// Whether its level fits the 1998 format.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    pub fn start(&self) -> Marble {
        self.start
    }
}

fn find_start(ground: &Ground, wanted: DVec2) -> Option<DVec2> {
    let is_live = |at: &DVec2| on_field(*at) && ground.height(*at) >= DEADLY_HEIGHT;
    if is_live(&wanted) {
        return Some(wanted);
    }
    let steps = || (-START_SEARCH_RADIUS..=START_SEARCH_RADIUS).step_by(START_SEARCH_STEP);
    let mut offsets: Vec<(i32, i32)> = steps().flat_map(|y| steps().map(move |x| (x, y))).collect();
    offsets.retain(|(x, y)| x * x + y * y <= START_SEARCH_RADIUS * START_SEARCH_RADIUS);
    offsets.sort_by_key(|&(x, y)| (x * x + y * y, -y));
    let live = || offsets.iter().map(|&(x, y)| wanted + DVec2::new(x.into(), y.into())).filter(is_live);
    // The very nearest live ground is the hole's own wall, from which the marble would roll straight in.
    live().find(|&at| safe_spot::is_safe(ground.landscape(), at)).or_else(|| live().next())
}
