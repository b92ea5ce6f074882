//! Bakes what would cost too much for each pixel: the hills' shadows, creases and tops,
//! the distance to the nearest pit, and the lettering on the ground.

use std::ops::Range;

use glam::{FloatExt, UVec2, Vec3};

use super::grid::TexelGrid;
use super::{Detail, paint, pits};
use crate::ground::{Ground, Stretch};
use crate::level::{Bump, Level};
pub use {paint::RANGE as PAINT_RANGE, pits::RANGE as PIT_RANGE, pits::WALL_SLOPE};

/// The relief of level ground. Less is a crease, and more a top.
pub const LEVEL_RELIEF: f32 = 0.75;
/// Ground that stands this many units over the ground around it is wholly a top.
const FULL_PROMINENCE: f32 = 26.0;
/// How much a shadow's edge softens with each unit from the hill that casts it.
pub const PENUMBRA: f32 = 0.13;
/// After an edit, shadows are followed for no more than this many units along the course.
pub const LONGEST_SHADOW: f64 = 1200.0;
/// No blur, and no distance to a pit, carries a change further than this many units.
const BLUR_REACH: f64 = 80.0;

#[derive(Clone)]
pub struct LightMap {
    pub size: UVec2,
    /// The side of one, in units.
    texel: f64,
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
        let heights = heights(&level.bumps, TexelGrid::new(texel, 0.0));
        let mut map = Self { size: heights.size(), texel, texels: vec![[0; 4]; heights.values.len()] };
        let rows = 0..heights.rows;
        map.bake(&heights, ground, to_sun, &rows);
        map.keep(3, &paint::lettering(texel, level.start()), &rows, |cover| cover);
        map
    }

    /// With the light baked again as far as a change can reach, where no hill near it is taller than `tallest`.
    pub fn revised(
        &self,
        bumps: &[Bump],
        ground: &Ground,
        to_sun: Vec3,
        changed: Stretch,
        tallest: f64,
    ) -> Self {
        let shadow =
            (tallest.max(0.0) * f64::from(-to_sun.y / to_sun.z)).clamp(-LONGEST_SHADOW, LONGEST_SHADOW);
        let lengthened = |stretch: Stretch, by: f64| {
            Stretch { near: stretch.near + by.min(0.0), far: stretch.far + by.max(0.0) }.widened(BLUR_REACH)
        };
        let stale = lengthened(changed, shadow);
        let needed = lengthened(stale, -shadow);
        let mut map = self.clone();
        let rows = TexelGrid::rows_of(stale, self.texel);
        if !rows.is_empty() {
            let grid = TexelGrid::of_rows(TexelGrid::rows_of(needed, self.texel), self.texel, 0.0);
            let heights = heights(bumps.iter().filter(|bump| needed.is_reached_by(bump)), grid);
            map.bake(&heights, ground, to_sun, &rows);
        }
        map
    }

    /// One grid at a time, since each is as large as the finished map.
    fn bake(&mut self, heights: &TexelGrid, ground: &Ground, to_sun: Vec3, rows: &Range<usize>) {
        self.keep(0, &sunlight(heights, to_sun), rows, |sun| sun);
        self.keep(1, &relief(heights), rows, |relief| relief);
        self.keep(2, &pits::distances(heights, ground), rows, |distance| 0.5 + 0.5 * distance / PIT_RANGE);
    }

    fn keep(&mut self, channel: usize, grid: &TexelGrid, rows: &Range<usize>, share: impl Fn(f32) -> f32) {
        let texels = &mut self.texels[rows.start * grid.columns..rows.end * grid.columns];
        let values = &grid.values[(rows.start - grid.first_row) * grid.columns..];
        for (texel, &value) in texels.iter_mut().zip(values) {
            texel[channel] = (share(value) * 255.0 + 0.5) as u8;
        }
    }
}

/// `heights` is level to begin with.
fn heights<'a>(bumps: impl IntoIterator<Item = &'a Bump>, mut heights: TexelGrid) -> TexelGrid {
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
    let mut sun = heights.alike(1.0);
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
