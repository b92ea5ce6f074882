//! Hide'n Seek with the Bear: sight on a grid, maps, the rules and the computer friends.
//! `docs/hide-n-seek.md` is its manual.

mod bear;
pub mod friend;
pub mod game;
pub mod grid;
pub mod map;
mod pace;
pub mod paths;
pub mod seats;
pub mod sight;
mod soundness;
pub mod tuning;
pub mod view;

use crate::base::dice::Dice;
use grid::MapCell;

/// The streams of a seed's dice.
const FOREST_STREAM: u64 = 0;
const GAME_STREAM: u64 = 1;

/// At most `reach` columns and rows away.
fn random_cell_near(dice: &mut Dice, center: MapCell, reach: i32) -> MapCell {
    let mut offset = || dice.index(2 * reach as usize + 1) as i32 - reach;
    center + MapCell::new(offset(), offset())
}
