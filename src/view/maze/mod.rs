//! Magic Maze as a player sees and hears it: the board, its animations, the camera and the characters.

pub mod characters;
pub mod easing;
mod frame;
pub mod geometry;
pub mod maze_match;
pub mod motion;
pub mod orbit;
pub mod participant;
pub mod poster;
pub mod relay;
pub mod scene;
