//! A diorama as the shaders read it: one record for each thing, in runs that share a mesh,
//! and the numbers that hold for the whole frame.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Backdrop, Diorama, DioramaMarble, Poster, Shape, Solid};

const TO_SUN: Vec3 = Vec3::new(-0.48, -0.36, 0.8);
/// Nothing is drawn nearer than this share of the way to the camera's target.
const NEAREST: f64 = 0.05;
/// The shade map's sides move in steps of this many units, so that shadows do not swim.
const SHADE_STEP: f32 = 2.0;

/// Mirrors `Thing` in shaders/diorama.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Thing {
    center: [f32; 3],
    bevel: f32,
    half_size: [f32; 3],
    shape: f32,
    turn: [f32; 4],
    color: [f32; 3],
    brightness: f32,
    glow: f32,
    gloss: f32,
    shadow: f32,
    pattern: f32,
}

impl Thing {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4
        ],
    };

    fn solid(solid: &Solid) -> Self {
        Self {
            center: solid.center.into(),
            bevel: solid.bevel.min(0.45 * solid.size.min_element()),
            half_size: (0.5 * solid.size).into(),
            shape: f32::from(solid.shape as u8),
            turn: solid.turn.into(),
            color: solid.color.into(),
            brightness: solid.brightness,
            glow: solid.glow,
            gloss: solid.gloss,
            shadow: solid.shadow,
            pattern: 0.0,
        }
    }

    fn marble(marble: &DioramaMarble) -> Self {
        let ball = Solid::new(Shape::Sphere, marble.center, Vec3::splat(2.0 * marble.radius), marble.color);
        let ball = Solid { turn: marble.turn, brightness: marble.brightness, shadow: 0.85, ..ball };
        Self { pattern: f32::from(marble.pattern as u8), ..Self::solid(&ball) }
    }

    fn poster(poster: &Poster) -> Self {
        let sheet = Solid::new(Shape::Box, poster.center, poster.size.extend(0.0), Vec3::ONE);
        Self::solid(&Solid { turn: poster.turn, shadow: 0.0, ..sheet })
    }

    fn top(&self) -> f32 {
        self.center[2] + self.half_size[2]
    }
}

pub struct Instances {
    pub things: Vec<Thing>,
    /// In the order to draw them: boxes come last, since floors are made of them and are mostly hidden.
    pub solids: [(Shape, Range<u32>); 4],
    pub marbles: Range<u32>,
    pub poster: Range<u32>,
    /// Those that throw a shadow, over again.
    pub casters: Range<u32>,
}

impl Instances {
    pub fn new(diorama: &Diorama) -> Self {
        let mut things = Vec::new();
        let solids = [Shape::Cone, Shape::Sphere, Shape::Cylinder, Shape::Box].map(|shape| {
            let solids = diorama.solids.iter().filter(|solid| solid.shape == shape);
            (shape, add_highest_first(&mut things, solids.map(Thing::solid)))
        });
        let marbles = add_highest_first(&mut things, diorama.marbles.iter().map(Thing::marble));
        let poster = add_highest_first(&mut things, diorama.poster.iter().map(Thing::poster));
        let casts = |thing: &&Thing| thing.shadow > 0.0 && thing.top() > 0.02;
        let casters: Vec<Thing> = things.iter().filter(casts).copied().collect();
        let casters = add_highest_first(&mut things, casters.into_iter());
        Self { things, solids, marbles, poster, casters }
    }

    /// The part of the floor that shadows fall on: its low corner, and one over its size.
    fn shaded_area(&self) -> [f32; 4] {
        let mut low = Vec2::INFINITY;
        let mut high = Vec2::NEG_INFINITY;
        for thing in &self.things[self.casters.start as usize..] {
            let center = Vec3::from(thing.center).xy();
            let reach = Vec3::from(thing.half_size).xy() + 0.7;
            low = low.min(center - reach);
            high = high.max(center + reach);
        }
        if self.casters.is_empty() {
            low = Vec2::ZERO;
            high = Vec2::ONE;
        }
        let low = (low / SHADE_STEP).floor() * SHADE_STEP;
        let size = (high / SHADE_STEP).ceil() * SHADE_STEP - low;
        [low.x, low.y, size.x.recip(), size.y.recip()]
    }
}

/// From above, that is nearest first, and what is hidden is then never shaded.
fn add_highest_first(things: &mut Vec<Thing>, more: impl Iterator<Item = Thing>) -> Range<u32> {
    let start = things.len();
    things.extend(more);
    things[start..].sort_by(|a, b| b.top().total_cmp(&a.top()));
    start as u32..things.len() as u32
}

/// Mirrors `Table` in shaders/diorama.wgsl.
pub type Uniforms = [[f32; 4]; 10];

pub fn uniforms(diorama: &Diorama, instances: &Instances, size: UVec2) -> Uniforms {
    let camera = diorama.camera;
    let untilt = diorama.tilt.inverse();
    let view = camera.view(size);
    let near = (NEAREST * camera.eye.distance(camera.target)) as f32;
    let column = |axis: Vec3| {
        let clip = view.clip(camera.eye + (diorama.tilt * axis).as_dvec3()).as_vec3();
        [clip.x, clip.y, clip.z, clip.z]
    };
    let origin = view.clip(DVec3::ZERO).as_vec3();
    let ray = |x, y| view.ray(DVec2::new(x, y)).as_vec3();
    let ahead = ray(0.5, 0.5);
    let is_forest = diorama.backdrop == Backdrop::NightForest;
    [
        column(Vec3::X),
        column(Vec3::Y),
        column(Vec3::Z),
        [origin.x, origin.y, origin.z - near, origin.z],
        (untilt * camera.eye.as_vec3()).extend(diorama.seconds).into(),
        (untilt * TO_SUN).extend(is_forest.into()).into(),
        instances.shaded_area(),
        ahead.extend(size.x as f32 / size.y as f32).into(),
        (ray(1.0, 0.5) - ahead).extend(0.0).into(),
        (ray(0.5, 0.0) - ahead).extend(0.0).into(),
    ]
}
