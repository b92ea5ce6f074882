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

use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

use super::Mood;
use crate::ground::{Landscape, on_field};
use crate::level::Level;
use cells::Cells;
use light_map::{LightMap, PENUMBRA};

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
