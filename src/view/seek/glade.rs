//! The light on each cell: a lantern's where the camper in turn sees, the moon's where another does,
//! little where the party only remembers, and mist elsewhere.

use std::collections::BTreeMap;

use crate::party::seek::grid::{Grid, MapCell};
use crate::party::seek::map::{Obstacles, Tile};
use crate::party::seek::sight::is_line_clear;
use crate::party::seek::view::CampersView;
use crate::render::diorama::LawnCell;

/// The cells that are kept around the middle, each way.
pub const REACH: MapCell = MapCell::new(40, 24);

#[derive(Clone, Copy)]
pub struct GladeCell {
    pub tile: Tile,
    pub light: LawnCell,
    goal: LawnCell,
    /// It is open ground on which the Bear would see the camper in turn.
    pub is_watched: bool,
}

/// The cells that the party knows, and the trees that stand beside them round the map.
#[derive(Default)]
pub struct Glade {
    pub cells: BTreeMap<MapCell, GladeCell>,
}

impl Glade {
    pub fn show(&mut self, view: &CampersView, middle: MapCell) {
        let nearby = Grid::filled(REACH * 2, ()).cells().map(|cell| cell + middle - REACH);
        let known = nearby.filter_map(|cell| {
            let last = view.ground.size() - MapCell::new(1, 1);
            let on_map = MapCell::new(cell.x.clamp(0, last.x), cell.y.clamp(0, last.y));
            let tile = view.ground.get(on_map).flatten().filter(|_| cell.distance_squared(on_map) <= 2)?;
            let (tile, goal) = match cell == on_map {
                true => (tile, light_on(view, cell, tile)),
                false => (Tile::Tree, LawnCell { clear: 1.0, ..LawnCell::default() }),
            };
            let light = self.cells.get(&cell).map_or(LawnCell { clear: 0.0, ..goal }, |before| before.light);
            Some((
                cell,
                GladeCell { tile, light, goal, is_watched: !tile.is_solid() && view.is_watched(cell) },
            ))
        });
        self.cells = known.collect();
    }

    /// Covers this share of the way to the light that is due.
    pub fn approach(&mut self, share: f32) {
        for GladeCell { light, goal, .. } in self.cells.values_mut() {
            light.clear += (goal.clear - light.clear) * share;
            light.lit += (goal.lit - light.lit) * share;
            light.warm += (goal.warm - light.warm) * share;
        }
    }
}

fn light_on(view: &CampersView, cell: MapCell, tile: Tile) -> LawnCell {
    let bare = match tile {
        Tile::Camp | Tile::Cave => 1.0,
        _ if cell.touches(view.camp) => 0.62,
        Tile::Tree | Tile::Wall => 0.55,
        Tile::Ground => 0.0,
    };
    LawnCell {
        clear: 1.0,
        lit: view.is_in_sight(cell).into(),
        warm: is_in_lantern_light(view, cell).into(),
        bare,
    }
}

fn is_in_lantern_light(view: &CampersView, cell: MapCell) -> bool {
    let is_blocked = |each: MapCell| {
        view.is_solid(each)
            || view.campers.iter().any(|camper| camper.is_up() && camper.cell == each)
            || view.bear().is_some_and(|bear| bear.cell == each)
    };
    view.turn().map(|turn| view.campers[turn.camper].viewer()).is_some_and(|viewer| {
        viewer.covers(cell) && view.is_in_sight(cell) && is_line_clear(viewer.cell, cell, is_blocked)
    })
}
