//! The numbers that hold for a whole frame of a diorama.

use glam::{DVec2, DVec3, UVec2, Vec2, Vec3};

use super::{Backdrop, Diorama};

const TO_SUN: Vec3 = Vec3::new(-0.54, -0.4, 0.74);
/// Nothing is drawn nearer than this share of the way to the camera's target.
const NEAREST: f64 = 0.05;

/// Mirrors `Table` in shaders/diorama.wgsl.
pub type Uniforms = [[f32; 4]; 13];

/// `shaded` is the low and the high corner of the shade map.
pub fn uniforms(diorama: &Diorama, shaded: [Vec2; 2], size: UVec2) -> Uniforms {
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
    let right = ray(1.0, 0.5) - ahead;
    let up = ray(0.5, 0.0) - ahead;
    let [shade_corner, far_corner] = shaded;
    let shade_scale = (far_corner - shade_corner).recip();
    let lawn_corner = match &diorama.backdrop {
        Backdrop::Lawn(lawn) => lawn.corner(),
        Backdrop::Clouds => Vec2::ZERO,
    };
    let padded = |vector: Vec3| vector.extend(0.0).into();
    [
        column(Vec3::X),
        column(Vec3::Y),
        column(Vec3::Z),
        [origin.x, origin.y, origin.z - near, origin.z],
        (untilt * camera.eye.as_vec3()).extend(diorama.seconds).into(),
        padded(untilt * TO_SUN),
        [shade_corner.x, shade_corner.y, shade_scale.x, shade_scale.y],
        (untilt * right.normalize()).extend(lawn_corner.x).into(),
        (untilt * up.normalize()).extend(lawn_corner.y).into(),
        padded(camera.eye.as_vec3()),
        padded(ahead),
        padded(right),
        padded(up),
    ]
}
