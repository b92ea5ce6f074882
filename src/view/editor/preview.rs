//! The level made ready to draw. An edit shows at once, since only the stretch that it changed is built again,
//! and all of it is made afresh in the background when the level is still.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use crate::ground::{DEADLY_HEIGHT, on_field};
use crate::level::{Level, SQUARE};
use crate::level_tools::warnings::{Finding, warnings};
use crate::platform::job::{Job, Wake};
use crate::race::Course;
use crate::render::{Detail, Terrain};

pub struct Preview {
    pub terrain: Arc<Terrain>,
    /// Where the marble rests at the start.
    pub start: DVec3,
    /// During a drag, they are those from before it.
    pub findings: Vec<Finding>,
    is_judged: bool,
    detail: Detail,
    /// One at a time, however quickly edits come.
    baking: Option<Job<Arc<Terrain>>>,
}

impl Preview {
    pub fn new(level: &Arc<Level>) -> Self {
        let terrain = Terrain::new(Arc::clone(level), Detail::Draft);
        Self {
            start: start_on(&terrain),
            terrain,
            findings: Vec::new(),
            is_judged: false,
            detail: Detail::Draft,
            baking: None,
        }
    }

    /// Where a test drive from this point starts: there or, over a hole, a run-up before it.
    pub fn drive_start(&self, at: DVec2) -> DVec2 {
        let is_live = |at: DVec2| on_field(at) && self.terrain.landscape.at(0.0).height(at) >= DEADLY_HEIGHT;
        let is_level =
            |&at: &DVec2| is_live(at) && self.terrain.landscape.at(0.0).surface(at).slope.length() < 0.1;
        if is_live(at) {
            return at;
        }
        let behind = (2..).map(|squares| at - DVec2::Y * SQUARE * f64::from(squares));
        behind.take_while(|&at| on_field(at)).find(is_level).unwrap_or(self.start.truncate())
    }

    pub fn follow(&mut self, level: &Arc<Level>, is_still: bool, wake: &Wake) {
        if !Arc::ptr_eq(level, &self.terrain.level) {
            self.terrain = self.terrain.revised(Arc::clone(level));
            self.start = start_on(&self.terrain);
            self.is_judged = false;
            self.detail = Detail::Draft;
        }
        if is_still && !self.is_judged {
            self.findings = warnings(level);
            self.is_judged = true;
        }
        if let Some(baked) = self.baking.as_mut().and_then(Job::take) {
            self.baking = None;
            if Arc::ptr_eq(level, &baked.level) {
                self.terrain = baked;
                self.detail = Detail::Full;
            }
        }
        if is_still && self.detail == Detail::Draft && self.baking.is_none() {
            let level = Arc::clone(level);
            self.baking = Some(Job::start(wake, || Terrain::new(level, Detail::Full)));
        }
    }
}

fn start_on(terrain: &Terrain) -> DVec3 {
    let start = Course::start_on(&terrain.landscape, &terrain.level);
    start.map_or(Course::USUAL_START.extend(0.0), |marble| marble.position)
}
