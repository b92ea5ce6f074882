//! Grows a forest from a seed: thickets and boulders,
//! a clearing for the camp in the south and a rocky cave in the north.

use super::{Map, Tile};
use crate::base::dice::Dice;
use crate::party::seek::grid::{Grid, MapCell};
use crate::party::seek::tuning::MAX_CAMPERS;
use crate::party::seek::{FOREST_STREAM, random_cell_near};

const SIZE: MapCell = MapCell::new(25, 19);
const THICKETS: usize = 44;
/// One thicket in this many is of rock.
const ROCK_RARITY: usize = 5;

impl Map {
    pub fn forest(seed: u64) -> Self {
        let mut dice = Dice::new(seed, FOREST_STREAM);
        loop {
            let map = grow(&mut dice);
            if map.places(MAX_CAMPERS).is_ok() {
                return map;
            }
        }
    }
}

fn grow(dice: &mut Dice) -> Map {
    let mut tiles = Grid::filled(SIZE, Tile::Ground);
    for _ in 0..THICKETS {
        let tile = if dice.index(ROCK_RARITY) == 0 { Tile::Wall } else { Tile::Tree };
        let column = dice.index(SIZE.x as usize);
        let row = dice.index(SIZE.y as usize);
        let mut cell = MapCell::new(column as i32, row as i32);
        for _ in 0..2 + dice.index(3) {
            tiles.set(cell, tile);
            cell = cell.neighbors()[dice.index(4)];
        }
    }
    let camp = random_cell_near(dice, MapCell::new(SIZE.x / 2, SIZE.y - 6), 2);
    let cave = MapCell::new(5 + dice.index(SIZE.x as usize - 10) as i32, 1);
    for cell in tiles.cells() {
        if cell.distance_squared(camp) <= 4 || cell.touches(cave + MapCell::new(0, 2)) {
            tiles.set(cell, Tile::Ground);
        } else if cell.touches(cave) {
            tiles.set(cell, Tile::Wall);
        }
    }
    tiles.set(camp, Tile::Camp);
    tiles.set(cave, Tile::Cave);
    Map { tiles }
}
