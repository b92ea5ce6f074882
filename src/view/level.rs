//! A level made ready to be drawn. It is slow to make and cheap to clone,
//! so it is kept from one race on the level to the next, and shared by their views.

use std::sync::Arc;

use super::camera::Surroundings;
use super::hud::Minimap;
use super::waypoints::Waypoints;
use crate::level::Level;
use crate::render::{Detail, Terrain};

#[derive(Clone)]
pub struct LoadedLevel {
    pub(super) terrain: Arc<Terrain>,
    pub(super) minimap: Arc<Minimap>,
    pub(super) waypoints: Arc<Waypoints>,
}

impl LoadedLevel {
    pub fn new(level: Arc<Level>) -> Self {
        let waypoints = Arc::new(Waypoints::new(&level));
        let terrain = Terrain::new(level, Detail::Full);
        Self { minimap: Arc::new(Minimap::new(Arc::clone(&terrain))), terrain, waypoints }
    }

    pub(super) fn surroundings(&self, ground_seconds: f64, rings_taken: usize) -> Surroundings<'_> {
        Surroundings {
            ground: self.terrain.landscape.at(ground_seconds),
            rings: self.waypoints.rings_after(rings_taken),
        }
    }
}
