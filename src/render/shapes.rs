//! Marbles, their shadows and images, rods, banners and columns as polygons for the last step, from back to front.
//! What each shape's four vectors mean is written beside its shader.

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec4};

use super::area::Area;
use super::camera::View;
use super::columns::{self, Column};
use super::outline::{self, Outline, box_corners};
use super::recipe::Job;
use super::scenery::{Banner, Scenery};
use super::stream::Polygons;
use super::{Ball, Rod, Scene};
use crate::ground::{DEADLY_HEIGHT, on_field};
use crate::level::{Disc, DiscKind};

/// The sun's shadow reaches this many radii from its marble's centre, and this many from its own axis.
const SHADOW_REACH: f64 = 3.6;
const SHADOW_RADIUS: f64 = 1.15;
/// The spot under a marble is whole on ground up to this slope.
const SPOT_SLOPE: f64 = 1.5;
/// A marble may be seen in ice that is this many units from under it.
const IMAGE_REACH: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Shadow,
    Image,
    Marble,
    Rod,
    Banner,
    Column,
    Barrier,
}

impl Kind {
    pub const ALL: [Self; 7] =
        [Self::Shadow, Self::Image, Self::Marble, Self::Rod, Self::Banner, Self::Column, Self::Barrier];

    pub fn shader(self) -> &'static str {
        match self {
            Self::Shadow => "marble_shadow",
            Self::Image => "marble_image",
            Self::Marble => "marble",
            Self::Rod => "rod",
            Self::Banner => "banner",
            Self::Column => "column",
            Self::Barrier => "barrier",
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Corner {
    position: [f32; 2],
    vectors: [[f32; 4]; 4],
}

impl Corner {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x2, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4
        ],
    };

    pub fn new(position: Vec2, vectors: [Vec4; 4]) -> Self {
        Self { position: position.into(), vectors: vectors.map(Into::into) }
    }
}

struct Shape {
    kind: Kind,
    distance: f64,
    outline: Outline,
    vectors: [Vec4; 4],
}

pub fn polygons(scene: &Scene, scenery: &Scenery, view: &View, has_effects: bool) -> Polygons<Corner> {
    let to_sun = scene.terrain.mood.look().to_sun().as_dvec3().normalize();
    let mut shapes = Vec::new();
    for ball in &scene.balls {
        let sun = scene.terrain.sunlight_on(ball.center, ball.radius, scene.ground_seconds);
        shapes.extend([shadow(ball, sun, to_sun, view), marble(ball, sun, view)]);
        shapes.extend(
            mirror_under(ball, scene).filter(|_| has_effects).map(|mirror| image(ball, mirror, view)),
        );
    }
    let in_sight = |rod: &&Rod| {
        let reach = rod.radii[0].max(rod.radii[1]);
        let low = rod.ends[0].min(rod.ends[1]) - reach;
        let high = rod.ends[0].max(rod.ends[1]) + reach;
        view.may_see(low, high) && view.eye.clamp(low, high).distance(view.eye) < scene.sight.reach()
    };
    let beams: &[Rod] = if scene.is_finish_shut() { &[] } else { &scenery.beams };
    let trail: &[Rod] = if has_effects { &scene.trail } else { &[] };
    let rods = scenery.rods.iter().chain(beams).chain(&scene.rods).chain(trail);
    shapes.extend(rods.filter(in_sight).map(|each| rod(each, view)));
    shapes.push(banner(Kind::Banner, &scenery.banner, view));
    if scene.is_finish_shut() {
        shapes.push(banner(Kind::Barrier, &scenery.barrier, view));
    }
    shapes.extend(columns::of_scene(scene).iter().map(|each| column(each, scene.pattern_time(), view)));
    let mut seen = Vec::from_iter(shapes.iter().filter(|shape| !shape.outline.is_empty()));
    seen.sort_by(|a, b| b.distance.total_cmp(&a.distance));

    let mut polygons = Polygons::default();
    for shape in seen {
        polygons.push(Job::Shape(shape.kind), &shape.outline, |point| Corner::new(point, shape.vectors));
    }
    polygons
}

fn place(point: DVec3, radius: f64) -> Vec4 {
    point.extend(radius).as_vec4()
}

fn marble(ball: &Ball, sun: f32, view: &View) -> Shape {
    let style =
        Vec4::new(ball.floor as f32, f32::from(ball.shows_through), f32::from(ball.pattern as u8), sun);
    Shape {
        kind: Kind::Marble,
        distance: ball.center.distance(view.eye),
        outline: around_segment(view, [ball.center; 2], ball.radius),
        vectors: [
            place(ball.center, ball.radius),
            ball.turn.as_quat().into(),
            ball.color.extend(ball.opacity),
            style,
        ],
    }
}

/// A place on the ice or the pool under a marble, and the normal there.
fn mirror_under(ball: &Ball, scene: &Scene) -> Option<[DVec3; 2]> {
    let terrain = &scene.terrain;
    let at = Some(ball.center.truncate()).filter(|&at| on_field(at))?;
    let surface = terrain.landscape.at(scene.ground_seconds).surface(at);
    let is_icy =
        |disc: &Disc| disc.kind == DiscKind::Ice && disc.center.distance(at) < disc.radius + IMAGE_REACH;
    if surface.height >= DEADLY_HEIGHT && terrain.level.discs().any(is_icy) {
        return Some([at.extend(surface.height), surface.normal()]);
    }
    let pool = &terrain.mood.look().pool;
    (pool.mirror > 0.0 && ball.center.z > pool.height).then_some([at.extend(pool.height), DVec3::Z])
}

fn image(ball: &Ball, [place, normal]: [DVec3; 2], view: &View) -> Shape {
    let center = place + (ball.center - place).reflect(normal);
    Shape {
        kind: Kind::Image,
        distance: f64::MAX,
        // Ripples and curved ice bend it.
        outline: around_segment(view, [center; 2], 1.5 * ball.radius),
        ..marble(ball, 1.0, view)
    }
}

fn shadow(ball: &Ball, sun: f32, to_sun: DVec3, view: &View) -> Shape {
    Shape {
        kind: Kind::Shadow,
        distance: f64::INFINITY,
        outline: around_shadow(ball, to_sun, view),
        vectors: [
            place(ball.center, ball.radius),
            Vec4::ZERO,
            ball.color.extend(ball.opacity),
            Vec4::W * sun,
        ],
    }
}

/// Holds the spot below the marble and the shadow that the sun casts, as `marble_shadow` shapes them.
fn around_shadow(ball: &Ball, to_sun: DVec3, view: &View) -> Outline {
    let height = ((ball.center.z - ball.floor) / ball.radius - 1.0).max(0.0) + SPOT_SLOPE;
    let spread = (1.25 + 1.2 * height / (height + 10.0)) * ball.radius;
    let foot = ball.center.with_z(ball.floor);
    let reach = DVec3::new(spread, spread, SPOT_SLOPE * spread);
    let top = (foot.z + reach.z).min(ball.center.z).max(foot.z);
    let spot = box_corners(foot - reach, (foot + reach).with_z(top));

    let (across, up) = to_sun.any_orthonormal_pair();
    let cast = box_corners(DVec3::NEG_ONE.with_z(0.0), DVec3::ONE).map(|corner| {
        let aside = (across * corner.x + up * corner.y) * SHADOW_RADIUS;
        ball.center + (aside - to_sun * (corner.z * SHADOW_REACH)) * ball.radius
    });
    let corners = || spot.into_iter().chain(cast);
    let around_both = || box_corners(corners().fold(foot, DVec3::min), corners().fold(foot, DVec3::max));
    outline::of_points(view, corners()).unwrap_or_else(|| outline::of_box(view, around_both()))
}

fn rod(rod: &Rod, view: &View) -> Shape {
    let [from, to] = [0, 1].map(|end| place(rod.ends[end], rod.radii[end]));
    // What shows through the ground is a diagram, and goes over the marbles too.
    let distance = if rod.through > 0.0 { 0.0 } else { rod.ends[0].midpoint(rod.ends[1]).distance(view.eye) };
    Shape {
        kind: Kind::Rod,
        distance,
        outline: around_segment(view, rod.ends, rod.radii[0].max(rod.radii[1])),
        vectors: [
            from,
            to,
            rod.color.extend(rod.opacity),
            Vec4::new(rod.softness, rod.glow, rod.through, 0.0),
        ],
    }
}

fn banner(kind: Kind, banner: &Banner, view: &View) -> Shape {
    let distance = banner.center.distance(view.eye);
    let half = DVec3::new(banner.half_size.x, 0.0, banner.half_size.y) + distance * view.pixel_angle();
    let form = banner.half_size.extend(banner.square).as_vec3().extend(0.0);
    Shape {
        kind,
        // It hangs behind its posts, which are farther from the eye than its middle.
        distance: distance + banner.half_size.x,
        outline: outline::of_box(view, box_corners(banner.center - half, banner.center + half)),
        vectors: [place(banner.center, 0.0), form, Vec4::ZERO, Vec4::ZERO],
    }
}

fn column(column: &Column, seconds: f64, view: &View) -> Shape {
    let Column { foot, radius, height, spacing, .. } = *column;
    let area = Area::round(foot.truncate(), radius);
    // Its wall reaches down to ground that falls away around it.
    let bottom = (foot.z - radius).max(DEADLY_HEIGHT);
    let form = [height, spacing, (column.rate * seconds).fract(), column.lasting].map(|value| value as f32);
    Shape {
        kind: Kind::Column,
        distance: foot.distance(view.eye),
        outline: outline::of_stack(view, &[(area, bottom), (area, foot.z + height)]),
        vectors: [place(foot, radius), form.into(), column.color.extend(column.wall as f32), Vec4::ZERO],
    }
}

/// A box along the segment, turned to face the eye, with a pixel to spare for the smoothed edge.
fn around_segment(view: &View, [from, to]: [DVec3; 2], radius: f64) -> Outline {
    let reach = radius + view.eye.distance(from).max(view.eye.distance(to)) * view.pixel_angle();
    let toward_eye = (view.eye - from).normalize_or(DVec3::Z);
    let along = (to - from).normalize_or(toward_eye);
    let across = along.cross(toward_eye).normalize_or(along.any_orthonormal_vector());
    let mut corners = box_corners(DVec3::NEG_ONE, DVec3::ONE);
    for corner in &mut corners {
        let sign = *corner;
        let end = if sign.x < 0.0 { from } else { to };
        *corner = end + (along * sign.x + across * sign.y + along.cross(across) * sign.z) * reach;
    }
    outline::of_box(view, corners)
}
