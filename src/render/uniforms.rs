//! What the shaders are told about a frame.
//! The layout mirrors `Uniforms` in `shaders/frame.wgsl`: each vector is followed by a number.

use glam::{DVec2, UVec2, Vec3, Vec4};

use super::camera::View;
use super::look::{Look, Weather};
use super::world_pictures::TILE_SIDE;
use super::{Quality, Scene, Sight};

pub type FrameUniforms = [[f32; 4]; 19];

/// `ground_size` is that of the ground's picture, and `size` that of the final one.
pub fn for_frame(
    scene: &Scene,
    view: &View,
    quality: Quality,
    ground_size: UVec2,
    size: UVec2,
) -> FrameUniforms {
    let mood = &scene.terrain.mood;
    let look = mood.look();
    let corner = view.ray(DVec2::ZERO);
    let per_column = (view.ray(DVec2::X) - corner) / f64::from(ground_size.x);
    let per_row = (view.ray(DVec2::Y) - corner) / f64::from(ground_size.y);
    let scale = ground_size.as_vec2() / size.as_vec2();
    let last_pixel = ground_size.as_vec2() - 0.5;
    let reach = scene.sight.reach() as f32;
    let haze = Haze::of(scene.sight);
    let nearest_detail = (per_row.length() * f64::from(quality.tile_size()) / TILE_SIDE).log2();
    let frame = [
        view.eye.as_vec3().extend(reach),
        corner.as_vec3().extend(haze.half_distance.powi(-2)),
        per_column.as_vec3().extend(haze.limit),
        per_row.as_vec3().extend(1.0 / (reach - scene.sight.fade_start() as f32)),
        mood.even.extend(last_pixel.x),
        mood.odd.extend(last_pixel.y),
        mood.kerb.extend(scene.cycle() as f32),
        look.horizon.extend(scene.pool_height() as f32),
        look.sunlight.extend(scale.x),
        look.skylight.extend(scale.y),
        look.to_sun().extend(nearest_detail as f32),
    ];
    let next_ring =
        scene.next_ring().map_or(Vec4::ZERO, |ring| ring.center.extend(0.0).extend(ring.radius).as_vec4());
    let vectors = [&frame[..], &material(look), &weather(&look.weather), &[next_ring]].concat();
    std::array::from_fn(|index| vectors[index].to_array())
}

fn material(look: &Look) -> [Vec4; 4] {
    let pool = &look.pool;
    [
        look.cap.extend(look.cap_share),
        pool.light.extend(1.0 / pool.light_reach),
        Vec4::new(look.rock_glow, look.gloss, look.cloud_shade, pool.glow),
        Vec4::new(pool.mirror, pool.depth, pool.drift.into(), pool.waves),
    ]
}

fn weather(weather: &Weather) -> [Vec4; 3] {
    [
        weather.color.extend(weather.opacity),
        weather.velocity.as_vec3().extend(weather.radius),
        Vec3::new(weather.streak, weather.sway, weather.twinkle).extend(0.0),
    ]
}

struct Haze {
    /// Where it has half its full strength.
    half_distance: f32,
    /// Its full strength, from 0 to 1.
    limit: f32,
}

impl Haze {
    fn of(sight: Sight) -> Self {
        match sight {
            Sight { fog: false, .. } => Self { half_distance: 1.0, limit: 0.0 },
            // Thin enough never to hide what far see reveals.
            Sight { far: true, .. } => Self { half_distance: 7000.0, limit: 0.45 },
            Sight { far: false, .. } => Self { half_distance: 5200.0, limit: 1.6 },
        }
    }
}
