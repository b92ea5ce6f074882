//! A tabletop scene as plain data: solids and glass marbles on a floor at z = 0, before a backdrop.
//! It is rasterised, not marched. Its soft shadows are tuned for tiles about one unit wide.

mod fineness;
mod instances;
mod lawn;
mod materials;
mod meshes;
mod pipelines;
mod renderer;
mod sprites;
mod targets;
#[cfg(test)]
mod tests;
mod uniforms;

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use super::offscreen::Picture;
use super::{Camera, Light};
pub use lawn::{Lawn, LawnCell};
pub use materials::Material;
#[cfg(test)]
pub(super) use pipelines::SOURCE;
pub use renderer::DioramaRenderer;
pub use sprites::{Lamp, Mark, MarkForm, Wisp, WispForm};

#[derive(Clone, Debug)]
pub struct Diorama {
    pub camera: Camera,
    pub backdrop: Backdrop,
    /// Moves the clouds, the stars, the flames and the wind.
    pub seconds: f32,
    /// Turns all that is on the table about the origin.
    pub tilt: Quat,
    pub solids: Vec<Solid>,
    pub marbles: Vec<DioramaMarble>,
    pub lamps: Vec<Lamp>,
    pub marks: Vec<Mark>,
    pub wisps: Vec<Wisp>,
    pub poster: Option<Poster>,
}

impl Diorama {
    pub fn new(camera: Camera, backdrop: Backdrop, seconds: f32) -> Self {
        Self {
            camera,
            backdrop,
            seconds,
            tilt: Quat::IDENTITY,
            solids: Vec::new(),
            marbles: Vec::new(),
            lamps: Vec::new(),
            marks: Vec::new(),
            wisps: Vec::new(),
            poster: None,
        }
    }
}

/// The camera must look down far enough to keep the horizon out of the picture.
#[derive(Clone, Debug)]
pub enum Backdrop {
    /// Far below, with stars in their gaps.
    Clouds,
    /// The floor itself.
    Lawn(Lawn),
}

/// Cylinders, cones and pines stand along z. They are drawn in this order:
/// boxes come last, since floors are made of them and are mostly hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// It sways in the wind, and has no underside.
    Pine,
    Cone,
    Sphere,
    Boulder,
    Cylinder,
    Box,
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
    pub material: Material,
    /// Shifts the material's pattern, so that like solids differ. It repeats after 1.
    pub grain: f32,
    /// It takes the light of the lawn's cell under it, and is lost in the mist with that.
    pub is_rooted: bool,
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
            material: Material::Plain,
            grain: 0.0,
            is_rooted: false,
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

impl std::fmt::Debug for Poster {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Poster").field("center", &self.center).finish_non_exhaustive()
    }
}
