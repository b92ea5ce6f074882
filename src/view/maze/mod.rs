//! Magic Maze as a player sees and hears it: the board, its animations, the camera and the characters.

pub mod characters;
pub mod easing;
mod frame;
pub mod geometry;
pub mod maze_match;
pub mod orbit;
pub mod poster;
pub mod scene;
