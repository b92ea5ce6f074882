//! Where a game starts on a map.
//! A camp or a cave that the map does not mark is given a place, so that any map can be played.

use super::{Map, Obstacles, Tile};
use crate::base::problem::Problem;
use crate::party::seek::grid::{Grid, MapCell};

/// How far from the camp an unmarked cave is, where there is room, in steps.
const CAVE_STEPS: u32 = 18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StartPlaces {
    pub camp: MapCell,
    pub cave: MapCell,
    /// One for each camper, nearest the camp first.
    pub camper_cells: Vec<MapCell>,
}

#[derive(Clone, Copy)]
struct Reached {
    cell: MapCell,
    steps: u32,
}

impl Map {
    pub fn places(&self, campers: usize) -> Result<StartPlaces, Problem> {
        let cramped = || {
            Problem::new("there is too little open ground for the campers and the Bear", "clear more of it")
        };
        let away_from = |cell: MapCell| {
            let region = self.region(cell, &mut self.blockers());
            region.iter().rfind(|each| each.steps <= CAVE_STEPS).map_or(cell, |each| each.cell)
        };
        let marked_cave = self.find(Tile::Cave);
        let camp = self.find(Tile::Camp).or_else(|| marked_cave.map(away_from));
        let camp = camp.or_else(|| self.middle_of_largest_region()).ok_or_else(cramped)?;
        let cave = marked_cave.unwrap_or_else(|| away_from(camp));
        let region = self.region(camp, &mut self.blockers());
        if !region.iter().any(|each| each.cell == cave) {
            return Err(Problem::new(
                "no path leads from the cave to the camp",
                "open one: steps are never diagonal",
            ));
        }
        let camper_cells =
            Vec::from_iter(region.iter().map(|each| each.cell).filter(|&cell| cell != cave).take(campers));
        if camper_cells.len() < campers {
            Err(cramped())
        } else {
            Ok(StartPlaces { camp, cave, camper_cells })
        }
    }

    fn middle_of_largest_region(&self) -> Option<MapCell> {
        let mut is_taken = self.blockers();
        let open = self.tiles.cells().filter(|&cell| !self.is_solid(cell));
        let largest = open.map(|cell| self.region(cell, &mut is_taken)).max_by_key(Vec::len)?;
        largest
            .iter()
            .map(|each| each.cell)
            .min_by_key(|&cell| (cell * 2).distance_squared(self.tiles.size()))
    }

    /// All that can be walked to and is not yet taken, nearest first.
    fn region(&self, start: MapCell, is_taken: &mut Grid<bool>) -> Vec<Reached> {
        let mut region = Vec::new();
        let mut reach = |cell: MapCell, steps: u32, region: &mut Vec<Reached>| {
            if is_taken.get(cell) == Some(false) {
                is_taken.set(cell, true);
                region.push(Reached { cell, steps });
            }
        };
        reach(start, 0, &mut region);
        let mut done = 0;
        while let Some(&Reached { cell, steps }) = region.get(done) {
            for next in cell.neighbors() {
                reach(next, steps + 1, &mut region);
            }
            done += 1;
        }
        region
    }
}
