//! A diorama as the shaders read it: one record for each thing, in runs that share a mesh and a material.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

use super::meshes::Mesh;
use super::{Backdrop, Diorama, DioramaMarble, Lamp, Mark, Material, Poster, Shape, Solid, Wisp};

/// The shade map's sides move in steps of this many units, so that shadows do not swim.
const SHADE_STEP: f32 = 2.0;
/// A shadow ends within this many units of its thing.
const SHADOW_REACH: f32 = 1.3;
/// A sphere is a bead up to this size.
const BEAD_SIZE: f32 = 0.27;
/// Marks lie this far above the floor.
const MARK_HEIGHT: f32 = 0.02;

/// Mirrors `Thing` in shaders/diorama.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct Thing {
    center: [f32; 3],
    bevel: f32,
    half_size: [f32; 3],
    /// The number of its shape, pattern or form.
    kind: f32,
    turn: [f32; 4],
    color: [f32; 3],
    /// Its brightness, or its opacity.
    strength: f32,
    glow: f32,
    gloss: f32,
    shadow: f32,
    is_rooted: f32,
    grain: f32,
    repeats_per_unit: f32,
    has_courses: f32,
}

impl Thing {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            3 => Float32x4, 4 => Float32x4, 5 => Float32x4, 6 => Float32x4, 7 => Float32x4, 8 => Float32x3
        ],
    };

    fn new(center: Vec3, half_size: Vec3, kind: u8) -> Self {
        Self {
            center: center.into(),
            half_size: half_size.into(),
            kind: kind.into(),
            turn: Quat::IDENTITY.into(),
            ..Self::default()
        }
    }

    fn solid(solid: &Solid) -> Self {
        Self {
            bevel: solid.bevel.min(0.45 * solid.size.min_element()),
            turn: solid.turn.into(),
            color: solid.color.into(),
            glow: solid.glow,
            gloss: solid.gloss,
            shadow: solid.shadow,
            is_rooted: solid.is_rooted.into(),
            grain: solid.grain,
            repeats_per_unit: solid.material.period().recip(),
            has_courses: solid.material.has_courses().into(),
            ..Self::new(solid.center, 0.5 * solid.size, solid.shape as u8)
        }
    }

    fn marble(marble: &DioramaMarble) -> Self {
        Self {
            turn: marble.turn.into(),
            color: marble.color.into(),
            strength: marble.brightness,
            ..Self::new(marble.center, Vec3::splat(marble.radius), marble.pattern as u8)
        }
    }

    fn marble_caster(marble: &DioramaMarble) -> Self {
        Self { shadow: 0.85, ..Self::new(marble.center, Vec3::splat(marble.radius), Shape::Sphere as u8) }
    }

    fn poster(poster: &Poster) -> Self {
        Self { turn: poster.turn.into(), ..Self::new(poster.center, 0.5 * poster.size.extend(0.0), 0) }
    }

    /// To the shade map it is a flat sphere that throws light, and no shadow.
    fn lamp(lamp: &Lamp) -> Self {
        Self {
            strength: lamp.strength,
            ..Self::new(lamp.place.extend(0.0), Vec2::splat(lamp.reach).extend(0.0), Shape::Sphere as u8)
        }
    }

    fn mark(mark: &Mark) -> Self {
        Self {
            turn: Quat::from_rotation_z(mark.heading).into(),
            color: mark.color.into(),
            strength: mark.opacity,
            ..Self::new(mark.place.extend(MARK_HEIGHT), Vec3::splat(mark.radius), mark.form as u8)
        }
    }

    fn wisp(wisp: &Wisp) -> Self {
        let plain = Self::new(wisp.center, Vec3::splat(wisp.radius), wisp.form as u8);
        Self { color: wisp.color.into(), strength: wisp.opacity, ..plain }
    }
}

pub struct SolidRun {
    pub mesh: Mesh,
    pub material: Material,
    pub things: Range<u32>,
}

#[derive(Default)]
pub struct Instances {
    pub things: Vec<Thing>,
    /// In the order to draw them.
    pub solids: Vec<SolidRun>,
    pub marbles: Range<u32>,
    pub poster: Range<u32>,
    /// The cells of a lawn on which grass shows.
    pub tufts: Range<u32>,
    pub marks: Range<u32>,
    pub wisps: Range<u32>,
    /// Those that throw a shadow, over again, and the lamps.
    pub casters: Range<u32>,
}

impl Instances {
    pub fn new(diorama: &Diorama) -> Self {
        let mut instances = Self::default();
        instances.add_solids(&diorama.solids);
        instances.marbles = instances.add(diorama.marbles.iter().map(Thing::marble));
        instances.poster = instances.add(diorama.poster.iter().map(Thing::poster));
        if let Backdrop::Lawn(lawn) = &diorama.backdrop {
            let tufts =
                lawn.cells.iter().map(|(place, _)| Thing::new(place.as_vec2().extend(0.0), Vec3::ONE, 0));
            instances.tufts = instances.add(tufts);
        }
        instances.marks = instances.add(diorama.marks.iter().map(Thing::mark));
        instances.wisps = instances.add(diorama.wisps.iter().map(Thing::wisp));
        let solids = diorama.solids.iter().filter(|solid| solid.shadow > 0.0 && top_of(solid) > 0.02);
        let marbles = diorama.marbles.iter().map(Thing::marble_caster);
        let lamps = diorama.lamps.iter().map(Thing::lamp);
        instances.casters = instances.add(solids.map(Thing::solid).chain(marbles).chain(lamps));
        instances
    }

    /// The highest of a run come first. From above they are the nearest, and what they hide is then never shaded.
    fn add_solids(&mut self, solids: &[Solid]) {
        let run_of = |solid: &Solid| {
            let is_bead = solid.shape == Shape::Sphere && solid.size.max_element() <= BEAD_SIZE;
            (if is_bead { Mesh::Bead } else { Mesh::Solid(solid.shape) }, solid.material)
        };
        let mut sorted = Vec::from_iter(solids.iter().map(|solid| (run_of(solid), top_of(solid), solid)));
        sorted.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        for run in sorted.chunk_by(|a, b| a.0 == b.0) {
            let (mesh, material) = run[0].0;
            let things = self.add(run.iter().map(|(.., solid)| Thing::solid(solid)));
            self.solids.push(SolidRun { mesh, material, things });
        }
    }

    fn add(&mut self, more: impl Iterator<Item = Thing>) -> Range<u32> {
        let start = self.things.len() as u32;
        self.things.extend(more);
        start..self.things.len() as u32
    }

    /// The low and the high corner of the floor that shadows and lamplight fall on.
    pub fn shaded_area(&self) -> [Vec2; 2] {
        let extent = |thing: &Thing| {
            let center = Vec3::from(thing.center).xy();
            let reach = Vec3::from(thing.half_size).xy() + SHADOW_REACH;
            [center - reach, center + reach]
        };
        let extents = self.things[self.casters.start as usize..self.casters.end as usize].iter().map(extent);
        let whole = extents.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [low, high] = whole.unwrap_or([Vec2::ZERO, Vec2::ONE]);
        [(low / SHADE_STEP).floor() * SHADE_STEP, (high / SHADE_STEP).ceil() * SHADE_STEP]
    }
}

fn top_of(solid: &Solid) -> f32 {
    solid.center.z + 0.5 * solid.size.z
}
