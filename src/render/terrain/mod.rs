//! A level made ready to draw: its cells, its baked light and its mood.
//! It is built without a GPU, so any thread can do it.

pub mod bounds;
pub mod cells;
pub mod frame_cells;
mod grid;
pub mod heights;
pub mod light_map;
mod mound;
mod paint;
mod pits;

use std::sync::Arc;

use super::Mood;
use crate::ground::Landscape;
use crate::level::Level;
use cells::Cells;
use light_map::LightMap;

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
        let light_map = LightMap::new(&level, &landscape.still(), detail);
        Arc::new(Self { mood: Mood::of(&level), level, landscape, cells, light_map })
    }
}
