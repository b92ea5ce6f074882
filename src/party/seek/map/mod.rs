//! A map: ground, rocks and trees, with the camp and the cave.
//! Three are built in, `forest` grows one from a seed, and `text` reads and writes them.

mod forest;
mod places;
#[cfg(test)]
mod tests;
mod text;

use serde::{Deserialize, Serialize};

use super::grid::{Grid, MapCell};
use crate::level::Source;

/// The most columns, and the most rows.
pub const MAX_SIDE: usize = 1024;

pub const BUILT_IN: [BuiltInMap; 3] = [
    BuiltInMap { name: "Pine Hollow", text: include_str!("../../../../maps/pine-hollow.txt") },
    BuiltInMap { name: "Standing Stones", text: include_str!("../../../../maps/standing-stones.txt") },
    BuiltInMap { name: "Old Fort", text: include_str!("../../../../maps/old-fort.txt") },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    Ground,
    Wall,
    Tree,
    /// Open ground on which the campers wake.
    Camp,
    /// Open ground on which the Bear does.
    Cave,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub tiles: Grid<Tile>,
}

#[derive(Clone, Copy)]
pub struct BuiltInMap {
    pub name: &'static str,
    text: &'static str,
}

/// A map, or what is known of one.
pub trait Obstacles {
    /// Whether it stops feet and sight, as all beyond the edges does.
    fn is_solid(&self, cell: MapCell) -> bool;
}

impl Tile {
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Tree)
    }
}

impl Map {
    pub fn blockers(&self) -> Grid<bool> {
        self.tiles.map(Tile::is_solid)
    }

    pub fn find(&self, tile: Tile) -> Option<MapCell> {
        self.tiles.cells().find(|&cell| self.tiles.get(cell) == Some(tile))
    }
}

impl Obstacles for Map {
    fn is_solid(&self, cell: MapCell) -> bool {
        self.tiles.get(cell).is_none_or(Tile::is_solid)
    }
}

impl BuiltInMap {
    pub fn map(&self) -> Map {
        Map::parse(&Source::new(self.text)).expect("the tests read every built-in map")
    }
}
