//! From a plain description of a scene to pixels, by ray marching the ground on the GPU.
//! `docs/renderer.md` explains the method. Nothing here knows the rules of any game.

pub mod adapters;
mod area;
mod bloom;
mod camera;
mod columns;
mod compilers;
mod decals;
pub mod diorama;
#[cfg(test)]
mod extras_tests;
mod frame_passes;
pub mod gpu;
mod ground_pass;
mod loaded_terrain;
mod look;
mod mood;
pub mod offscreen;
mod outline;
pub mod passes;
mod pattern;
mod pipeline_maker;
mod pipelines;
mod quality;
pub mod readback;
mod recipe;
mod records;
mod rehearsal;
mod renderer;
mod scene;
mod scenery;
mod shaders;
mod shapes;
pub mod split_screen;
mod stream;
mod stretch;
mod targets;
mod terrain;
#[cfg(test)]
mod tests;
mod tiles;
pub mod timer;
#[cfg(test)]
mod translation_tests;
mod uniforms;
pub mod widget_images;
pub mod widgets;
mod world_pictures;
#[cfg(test)]
mod world_tests;

pub use camera::{Camera, View};
pub use columns::{RING_COLOR, SPRING_COLOR};
pub use compilers::COMPILER_STACK;
pub use mood::Mood;
pub use pattern::Pattern;
pub use pipelines::Progress;
pub use quality::Quality;
pub use renderer::{Frame, FrameCost, Renderer};
pub use scene::{Ball, Light, Rod, Scene, Sight};
use stretch::Stretch;
pub use terrain::{Detail, Terrain};
