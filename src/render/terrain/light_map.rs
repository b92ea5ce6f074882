//! Bakes what would cost too much for each pixel: the hills' shadows, the darkness of creases,
//! the distance to the nearest pit, and the lettering on the ground.

use glam::{UVec2, Vec3};

use super::grid::TexelGrid;
use super::{Detail, paint, pits};
use crate::ground::Ground;
use crate::level::{Bump, Level};
pub use {paint::RANGE as PAINT_RANGE, pits::RANGE as PIT_RANGE, pits::WALL_SLOPE};

/// From behind and to the left, so that the slopes that face the player are lit. Its y is half its x,
/// which is what [`sunlight`] sweeps along.
pub const TO_SUN: Vec3 = Vec3::new(-0.62, -0.31, 0.720_764);
/// How much a shadow's edge softens with each unit from the hill that casts it.
pub const PENUMBRA: f32 = 0.13;

pub struct LightMap {
    pub size: UVec2,
    /// As `Baked` in `shaders/light.wgsl` reads them.
    pub texels: Vec<[u8; 4]>,
}

impl LightMap {
    pub fn new(level: &Level, ground: &Ground, detail: Detail) -> Self {
        let texel = match detail {
            Detail::Full => 5.0,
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
        keep(0, sunlight(&heights), |sun| sun);
        keep(1, openness(&heights), |open| open);
        keep(2, pits::distances(&heights, ground), |distance| 0.5 + 0.5 * distance / PIT_RANGE);
        keep(3, paint::lettering(texel, level.start()), |cover| cover);
        Self { size: UVec2::new(heights.columns as u32, heights.rows as u32), texels }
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
fn sunlight(heights: &TexelGrid) -> TexelGrid {
    #[derive(Clone, Copy)]
    struct Shadow {
        top: f32,
        length: f32,
    }
    let stride = heights.texel as f32 * 0.5_f32.hypot(1.0);
    let descent = stride * TO_SUN.z / TO_SUN.truncate().length();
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
            sunward =
                Shadow { top: 0.5 * (here.top + above.top), length: 0.5 * (here.length + above.length) };
            *above = here;
        }
    }
    sun.blurred(8.0)
}

/// Ground that lies below the ground around it sees less of the sky.
fn openness(heights: &TexelGrid) -> TexelGrid {
    let mut open = heights.clone().blurred(32.0).blurred(32.0);
    for (open, height) in open.values.iter_mut().zip(&heights.values) {
        let sunk = (*open - height).max(0.0);
        *open = 1.0 - 0.75 * sunk / (sunk + 35.0);
    }
    open
}
