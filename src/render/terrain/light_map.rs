//! Bakes what would cost too much for each pixel: the hills' shadows, creases and tops,
//! the distance to the nearest pit, and the lettering on the ground.

use glam::{FloatExt, UVec2, Vec3};

use super::grid::TexelGrid;
use super::{Detail, paint, pits};
use crate::ground::Ground;
use crate::level::{Bump, Level};
pub use {paint::RANGE as PAINT_RANGE, pits::RANGE as PIT_RANGE, pits::WALL_SLOPE};

/// The relief of level ground. Less is a crease, and more a top.
pub const LEVEL_RELIEF: f32 = 0.75;
/// Ground that stands this many units over the ground around it is wholly a top.
const FULL_PROMINENCE: f32 = 26.0;
/// How much a shadow's edge softens with each unit from the hill that casts it.
pub const PENUMBRA: f32 = 0.13;

pub struct LightMap {
    pub size: UVec2,
    /// As `Baked` in `shaders/light.wgsl` reads them.
    pub texels: Vec<[u8; 4]>,
}

impl LightMap {
    pub fn new(level: &Level, ground: &Ground, to_sun: Vec3, detail: Detail) -> Self {
        let texel = match detail {
            // The finest that divides both sides of the field, with no more rows than every adapter allows.
            Detail::Full => 6.25,
            Detail::Draft => 10.0,
        };
        let heights = heights(&level.bumps, texel);
        let mut texels = vec![[0; 4]; heights.values.len()];
        // One grid at a time, since each is as large as the finished map.
        let mut keep = |channel: usize, grid: TexelGrid, share: fn(f32) -> f32| {
            for (texel, value) in texels.iter_mut().zip(grid.values) {
                texel[channel] = (share(value) * 255.0 + 0.5) as u8;
            }
        };
        keep(0, sunlight(&heights, to_sun), |sun| sun);
        keep(1, relief(&heights), |relief| relief);
        keep(2, pits::distances(&heights, ground), |distance| 0.5 + 0.5 * distance / PIT_RANGE);
        keep(3, paint::lettering(texel, level.start()), |cover| cover);
        Self { size: heights.size(), texels }
    }
}

fn heights(bumps: &[Bump], texel: f64) -> TexelGrid {
    let mut heights = TexelGrid::new(texel, 0.0);
    for bump in bumps {
        let narrowness = 1.0 / (bump.radius * bump.radius);
        heights.stamp(bump.center(), bump.radius, |height, offset| {
            let closeness = (1.0 - offset.length_squared() * narrowness).max(0.0);
            *height -= (bump.height * closeness * closeness) as f32;
        });
    }
    heights
}

/// Sweeps away from the sun, carrying the top of the shadow and how far it has come.
fn sunlight(heights: &TexelGrid, to_sun: Vec3) -> TexelGrid {
    #[derive(Clone, Copy)]
    struct Shadow {
        top: f32,
        length: f32,
    }
    // Turned so that the sun is behind and to the left.
    let turned = |grid: TexelGrid| grid.mirrored(to_sun.x > 0.0, to_sun.y > 0.0);
    let heights = turned(heights.clone());
    let aslant = (to_sun.y / to_sun.x).abs();
    let stride = heights.texel as f32 * aslant.hypot(1.0);
    let descent = stride * to_sun.z / to_sun.truncate().length();
    let mut sun = TexelGrid::new(heights.texel, 1.0);
    let mut last_row: Vec<_> =
        heights.values[..heights.columns].iter().map(|&top| Shadow { top, length: 0.0 }).collect();
    for (heights, sun) in heights.values.chunks(heights.columns).zip(sun.values.chunks_mut(heights.columns)) {
        // The sun comes from between the texel to the left and the one before that in the last row.
        let mut sunward = Shadow { top: heights[0], length: 0.0 };
        for ((&height, sun), above) in heights.iter().zip(sun).zip(&mut last_row) {
            let top = sunward.top - descent;
            let length = sunward.length + stride;
            *sun = (1.0 - (top - height) / (4.0 + PENUMBRA * length)).clamp(0.0, 1.0);
            let here =
                if top > height { Shadow { top, length } } else { Shadow { top: height, length: 0.0 } };
            sunward = Shadow {
                top: here.top.lerp(above.top, aslant),
                length: here.length.lerp(above.length, aslant),
            };
            *above = here;
        }
    }
    turned(sun).blurred(8.0)
}

/// Ground that lies below the ground around it sees less of the sky, and ground above it gets the world's cap.
fn relief(heights: &TexelGrid) -> TexelGrid {
    let mut relief = heights.clone().blurred(32.0).blurred(32.0);
    for (relief, height) in relief.values.iter_mut().zip(&heights.values) {
        let sunk = *relief - height;
        *relief = if sunk > 0.0 {
            LEVEL_RELIEF * 35.0 / (sunk + 35.0)
        } else {
            LEVEL_RELIEF.lerp(1.0, (-sunk / FULL_PROMINENCE).min(1.0))
        };
    }
    relief
}
