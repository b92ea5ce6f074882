//! The map on which a room plays Hide'n Seek: one that is small enough to send, and has room for a whole party.

use std::sync::Arc;

use anyhow::{anyhow, ensure};
use serde::{Deserialize, Serialize};

use crate::base::names;
use crate::party::seek::grid::{Grid, MapCell};
use crate::party::seek::map::{BUILT_IN, Map, Tile};
use crate::party::seek::tuning::MAX_CAMPERS;

/// The most columns, and the most rows. Every step of a game sends all that is known of them.
const MAX_SENT_SIDE: i32 = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NetMap {
    name: String,
    /// `None` for a forest, which the server grows anew for each game from a seed that it tells nobody.
    tiles: Option<Arc<Grid<Tile>>>,
}

pub(super) fn fits(size: MapCell) -> bool {
    size.x <= MAX_SENT_SIDE && size.y <= MAX_SENT_SIDE
}

impl Default for NetMap {
    fn default() -> Self {
        Self::new(BUILT_IN[0].name, BUILT_IN[0].map()).expect("a built-in map can be played")
    }
}

impl NetMap {
    pub fn new(name: &str, map: Map) -> anyhow::Result<Self> {
        let name = names::title(name);
        let size = map.tiles.size();
        ensure!(
            fits(size),
            "{name} has {} × {} cells, and a room takes at most {MAX_SENT_SIDE} × {MAX_SENT_SIDE}",
            size.x,
            size.y
        );
        map.places(MAX_CAMPERS).map_err(|problem| anyhow!("{name}: {problem}"))?;
        Ok(Self { name, tiles: Some(Arc::new(map.tiles)) })
    }

    pub fn forest(name: &str) -> Self {
        Self { name: names::title(name), tiles: None }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn map(&self, seed: u64) -> Map {
        self.tiles.as_deref().map_or_else(|| Map::forest(seed), |tiles| Map { tiles: tiles.clone() })
    }

    /// One that has been received.
    pub fn checked(self) -> Option<Self> {
        match self.tiles {
            Some(tiles) => Self::new(&self.name, Map { tiles: Arc::unwrap_or_clone(tiles) }).ok(),
            None => Some(Self::forest(&self.name)),
        }
    }
}
