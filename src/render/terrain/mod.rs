//! A level made ready to draw: its cells, its baked light and its mood.
//! It is built without a GPU, so any thread can do it.

pub mod bounds;
pub mod cells;
pub mod frame_cells;
mod grid;
pub mod heights;
pub mod lamp_map;
pub mod light_map;
mod mound;
mod paint;
mod pits;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::Mood;
use crate::ground::{DEADLY_HEIGHT, FIELD, Landscape, Stretch, on_field};
use crate::level::Level;
use bounds::Rect;
use cells::Cells;
use light_map::{LONGEST_SHADOW, LightMap, PENUMBRA};

/// For a change of more units than this, a draft of the whole light is quicker.
const LONGEST_RELIT: f64 = 3000.0;

/// How finely the light is baked. The ground itself is always exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    /// Quick enough to redo while a bump is dragged.
    Draft,
}

pub struct Terrain {
    pub level: Arc<Level>,
    pub landscape: Landscape,
    pub mood: Mood,
    pub(super) cells: Cells,
    pub(super) light_map: LightMap,
}

impl Terrain {
    pub fn new(level: Arc<Level>, detail: Detail) -> Arc<Self> {
        let landscape = Landscape::new(&level);
        let cells = Cells::new(&level.bumps);
        let mood = Mood::of(&level);
        let light_map = LightMap::new(&level, &landscape.still(), mood.look().to_sun(), detail);
        Arc::new(Self { mood, level, landscape, cells, light_map })
    }

    /// For an edit of its level, quickly enough to follow a drag: only the stretch that changed is built again.
    /// The ground is exact, but its cells may be more than need be, and its light is as rough as a draft's.
    pub fn revised(&self, level: Arc<Level>) -> Arc<Self> {
        let nowhere = Stretch { near: -FIELD.y, far: -FIELD.y };
        let changed = Stretch::of_bumps(&self.level.bumps, &level.bumps).unwrap_or(nowhere);
        let landscape = self.landscape.revised(&level, changed);
        let cells = self.cells.revised(&level.bumps, changed);
        let mood = Mood::of(&level);
        let to_sun = mood.look().to_sun();
        let is_lit_alike = to_sun == self.mood.look().to_sun() && level.start() == self.level.start();
        let light_map = if is_lit_alike && changed.far - changed.near < LONGEST_RELIT {
            let around = changed.widened(LONGEST_SHADOW);
            let around =
                Rect { min: DVec2::new(-FIELD.x, around.near), max: DVec2::new(FIELD.x, around.far) };
            let heights = self.cells.heights_within(around).union(cells.heights_within(around));
            let tallest = heights.highest - heights.lowest.max(DEADLY_HEIGHT);
            self.light_map.revised(&level.bumps, &landscape.still(), to_sun, changed, tallest)
        } else {
            LightMap::new(&level, &landscape.still(), to_sun, Detail::Draft)
        };
        Arc::new(Self { mood, level, landscape, cells, light_map })
    }

    /// How much of a ball the sun reaches, from 0 to 1, with the moving ground as it is at that time.
    pub(super) fn sunlight_on(&self, center: DVec3, radius: f64, seconds: f64) -> f32 {
        const STEPS: u32 = 24;
        let ground = self.landscape.at(seconds);
        let to_sun = self.mood.look().to_sun().as_dvec3();
        let clear_share = |step: u32| {
            let gone = 1.5 * f64::from(step * step);
            let point = center + to_sun * gone;
            let clearance = if on_field(point.xy()) { point.z - ground.height(point.xy()) } else { f64::MAX };
            0.5 + clearance / (2.0 * radius + f64::from(PENUMBRA) * gone)
        };
        (1..=STEPS).map(clear_share).fold(1.0, f64::min).max(0.0) as f32
    }
}
