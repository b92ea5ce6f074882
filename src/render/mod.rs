//! From a plain description of a scene to pixels, by ray marching the ground on the GPU.
//! `docs/renderer.md` explains the method. Nothing here knows the rules of any game.

mod camera;
pub mod diorama;
pub mod gpu;
mod ground_pass;
mod mood;
pub mod offscreen;
mod outline;
mod passes;
mod pipelines;
pub mod readback;
mod renderer;
mod scene;
mod scenery;
mod shaders;
mod shapes;
mod stream;
mod stretch;
mod targets;
mod terrain;
#[cfg(test)]
mod tests;
mod tiles;
pub mod timer;
mod uniforms;
pub mod widgets;

pub use camera::{Camera, View};
pub use mood::Mood;
pub use renderer::{Frame, Quality, Renderer};
pub use scene::{Ball, Light, Pattern, Rod, Scene, Sight};
pub use terrain::{Detail, Terrain};
