//! What has no body: lamps, marks on the floor, and wisps in the air.

use glam::{Vec2, Vec3};

use crate::render::Light;

/// Warm light on all that is near it, and near the floor. It is not itself seen, and throws no shadow.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub place: Vec2,
    pub reach: f32,
    /// From 0 to 1.
    pub strength: f32,
}

/// shaders/diorama_sprites.wgsl draws each by its number here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkForm {
    Dot,
    Ring,
    Cross,
    Paw,
    Arrow,
    Frame,
}

/// A sign that lies flat, with a dark edge. Later ones cover earlier ones.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub form: MarkForm,
    pub place: Vec2,
    pub radius: f32,
    /// Of an arrow or a paw, in radians from +x.
    pub heading: f32,
    pub color: Light,
    pub opacity: f32,
}

impl Mark {
    pub fn new(form: MarkForm, place: Vec2, radius: f32, color: Light) -> Self {
        Self { form, place, radius, heading: 0.0, color, opacity: 1.0 }
    }
}

/// shaders/diorama_sprites.wgsl draws each by its number here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WispForm {
    Glow,
    /// A glow that lies flat. The others face the eye.
    Pool,
    /// It covers what is behind it. The others add their light.
    Smoke,
    Sparkle,
    Flame,
}

#[derive(Clone, Copy, Debug)]
pub struct Wisp {
    pub form: WispForm,
    pub center: Vec3,
    pub radius: f32,
    pub color: Light,
    pub opacity: f32,
}

impl Wisp {
    pub fn new(form: WispForm, center: Vec3, radius: f32, color: Light, opacity: f32) -> Self {
        Self { form, center, radius, color, opacity }
    }
}
