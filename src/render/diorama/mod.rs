//! A tabletop scene as plain data: solids and glass marbles on a floor at z = 0, before a backdrop.
//! It is rasterised, not marched. Its soft shadows are tuned for tiles about one unit wide.

mod instances;
mod meshes;
mod pipelines;
mod renderer;
mod targets;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::offscreen::Picture;
use super::{Camera, Light};
#[cfg(test)]
pub(super) use pipelines::SOURCE;
pub use renderer::DioramaRenderer;

#[derive(Clone)]
pub struct Diorama {
    pub camera: Camera,
    pub backdrop: Backdrop,
    /// How long the stars have drifted.
    pub seconds: f32,
    /// Turns all that is on the table about the origin.
    pub tilt: Quat,
    pub solids: Vec<Solid>,
    pub marbles: Vec<DioramaMarble>,
    pub poster: Option<Poster>,
}

impl Diorama {
    pub fn new(camera: Camera, backdrop: Backdrop, seconds: f32) -> Self {
        let solids = Vec::new();
        let marbles = Vec::new();
        Self { camera, backdrop, seconds, tilt: Quat::IDENTITY, solids, marbles, poster: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    Stars,
    NightForest,
}

/// Cylinders and cones stand along z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Box,
    Cylinder,
    Cone,
    Sphere,
}

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub shape: Shape,
    pub center: Vec3,
    /// From side to side, before it is turned.
    pub size: Vec3,
    pub turn: Quat,
    /// How far back the edges of a box or a cylinder are rounded.
    pub bevel: f32,
    pub color: Light,
    /// Scales all its light: 0 is black.
    pub brightness: f32,
    /// From 0, lit by the sun, to 1, shining in its own colour.
    pub glow: f32,
    /// From 0, matt, to 1, polished metal.
    pub gloss: f32,
    /// From 0 to 1: how dark a shadow it throws, if it rises above the floor.
    pub shadow: f32,
}

impl Solid {
    pub fn new(shape: Shape, center: Vec3, size: Vec3, color: Light) -> Self {
        Self {
            shape,
            center,
            size,
            turn: Quat::IDENTITY,
            bevel: 0.03,
            color,
            brightness: 1.0,
            glow: 0.0,
            gloss: 0.1,
            shadow: 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DioramaPattern {
    Swirl,
    Bands,
    Spots,
    Quarters,
}

#[derive(Clone, Copy, Debug)]
pub struct DioramaMarble {
    pub center: Vec3,
    pub radius: f32,
    pub turn: Quat,
    pub color: Light,
    pub pattern: DioramaPattern,
    /// Scales all its light: 0 is black.
    pub brightness: f32,
}

/// A picture that shines by itself. Unturned, it faces up with its top toward +y; it has no back.
#[derive(Clone)]
pub struct Poster {
    /// Uploaded again only when this is another `Arc`.
    pub picture: Arc<Picture>,
    pub center: Vec3,
    pub size: Vec2,
    pub turn: Quat,
}
