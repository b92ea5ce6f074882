//! Bakes the light that glowing pools, boosts and springs throw on the ground around them.

use glam::UVec2;

use super::grid::TexelGrid;
use crate::ground::Ground;
use crate::level::{DiscKind, Level};
use crate::render::look::Pool;
use crate::render::{Light, SPRING_COLOR};

/// The most light that the map can hold.
pub const LAMP_RANGE: f32 = 2.0;
const TEXEL: f64 = 25.0;
/// The light spreads about twice this many units.
const SPREAD: f64 = 70.0;
const BOOST_LIGHT: Light = Light::new(2.2, 0.8, 0.08);
const POOL_STRENGTH: f32 = 3.5;

/// Its texels are encoded, in shares of [`LAMP_RANGE`].
pub fn bake(level: &Level, ground: &Ground, pool: &Pool) -> (UVec2, Vec<[u8; 4]>) {
    let mut channels = [(); 3].map(|()| TexelGrid::new(TEXEL, 0.0));
    let size = channels[0].size();
    if pool.glow > 0.0 {
        for index in 0..channels[0].values.len() {
            if ground.height(channels[0].center(index)) < pool.height {
                for (channel, light) in channels.iter_mut().zip(pool.light.to_array()) {
                    channel.values[index] = POOL_STRENGTH * pool.glow * light;
                }
            }
        }
    }
    for disc in level.discs() {
        let light = match disc.kind {
            DiscKind::Boost { .. } => BOOST_LIGHT,
            DiscKind::Spring { .. } => 1.5 * SPRING_COLOR,
            DiscKind::Ice | DiscKind::Sand => Light::ZERO,
        };
        for (channel, light) in channels.iter_mut().zip(light.to_array()) {
            channel.stamp(disc.center, disc.radius, |value, offset| {
                if offset.length() < disc.radius {
                    *value = light;
                }
            });
        }
    }
    let [red, green, blue] = channels.map(|channel| channel.blurred(SPREAD).blurred(SPREAD).values);
    let encoded = |light: f32| (255.0 * (light.max(0.0) / LAMP_RANGE).sqrt()) as u8;
    let texel = |index: usize| [red[index], green[index], blue[index], 0.0].map(encoded);
    (size, (0..red.len()).map(texel).collect())
}
