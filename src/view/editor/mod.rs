//! The level as the editor shows it: its camera, and the ground made ready to draw.

pub mod camera;
pub mod preview;
