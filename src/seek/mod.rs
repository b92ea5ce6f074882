//! Hide'n Seek with the Bear: sight on a grid, maps, the rules and the computer friends.
//! `docs/hide-n-seek.md` is its manual.

mod bear;
mod dice;
pub mod friend;
pub mod game;
pub mod grid;
pub mod map;
pub mod paths;
pub mod sight;
pub mod tuning;
pub mod view;
