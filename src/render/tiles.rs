//! Sorts the picture's tiles by what can be in them, so that each is shaded by the cheapest shader that will do.
//! Software drivers run both sides of every branch, so the choice cannot be left to the shader.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec3Swizzles};

use super::camera::View;
use super::outline::Outline;
use crate::ground::FIELD;

/// The picture is about this many tiles high. Finer tiles cost more in draw calls than they save.
const ROWS: u32 = 15;
/// A tile's shader must do for this many pixels around it too, since an edge pixel shades its neighbour.
const MARGIN: f64 = 1.0;

/// After the first, each can shade all that those before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shading {
    Sky,
    /// All of it is level ground, too near to fade.
    Plain,
    /// All of it is ground, too near to fade.
    Near,
    /// Ground and sky.
    Far,
    /// There may also be a side or the platform.
    Scenery,
}

impl Shading {
    pub const ALL: [Self; 5] = [Self::Sky, Self::Plain, Self::Near, Self::Far, Self::Scenery];
}

/// In pixels.
pub struct PixelRegion {
    pub shading: Shading,
    pub has_decals: bool,
    pub corner: UVec2,
    pub size: UVec2,
}

impl PixelRegion {
    /// There is one for each shading, and then another for each but the sky's, which also reads the decals' layers.
    pub fn pipeline(&self) -> usize {
        let first = if self.has_decals { Shading::ALL.len() - 1 } else { 0 };
        first + self.shading as usize
    }
}

/// What an outline brings to the tiles that it touches.
#[derive(Clone, Copy)]
pub enum Content {
    Plain,
    Bumps,
    /// Where a ray toward the plain may meet a side first, or go down a pit and out of the field or of reach.
    Opening,
    Scenery,
    Decal,
}

pub struct Tiles {
    picture: UVec2,
    /// In pixels. A multiple of 8, as rasterisers work in blocks.
    side: u32,
    count: UVec2,
    /// For each tile, whether it has each [`Content`].
    contents: Vec<[bool; 5]>,
}

impl Tiles {
    pub fn new(picture: UVec2) -> Self {
        let side = picture.y.div_ceil(ROWS).next_multiple_of(8);
        let count = picture.map(|pixels| pixels.div_ceil(side));
        Self { picture, side, count, contents: vec![[false; 5]; count.element_product() as usize] }
    }

    pub fn add(&mut self, outline: &Outline, content: Content) {
        let scale = DVec2::new(0.5, -0.5) * self.picture.as_dvec2() / f64::from(self.side);
        let corners: Outline = outline.iter().map(|corner| corner * scale + scale.abs()).collect();
        let margin = MARGIN / f64::from(self.side);
        for row in touched(corners.iter().map(|corner| corner.y), margin, self.count.y) {
            // Where each side of the outline enters and leaves the row.
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let top = f64::from(row) - margin;
            let bottom = f64::from(row + 1) + margin;
            let crossings =
                sides.filter(|(a, b)| a.y.min(b.y) <= bottom && a.y.max(b.y) >= top).flat_map(|(&a, &b)| {
                    let within = |end: DVec2| match end.y.clamp(top, bottom) {
                        y if y == end.y => end.x,
                        y => a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y),
                    };
                    [within(a), within(b)]
                });
            for column in touched(crossings, margin, self.count.x) {
                self.contents[(row * self.count.x + column) as usize][content as usize] = true;
            }
        }
    }

    /// Rectangles of like tiles that cover the picture, in the order of their shaders.
    pub fn regions(&self, view: &View, fade_start: f64) -> Vec<PixelRegion> {
        let tiles = (0..).zip(&self.contents).map(|(index, &[plain, bumps, opening, scenery, decal])| {
            let corner = UVec2::new(index % self.count.x, index / self.count.x) * self.side;
            let size = (self.picture - corner).min(UVec2::splat(self.side));
            let is_near = (plain || bumps) && !opening && self.looks_at_plain(view, fade_start, corner, size);
            let shading = match is_near {
                true if bumps => Shading::Near,
                true => Shading::Plain,
                false if scenery => Shading::Scenery,
                false if plain || bumps => Shading::Far,
                false => Shading::Sky,
            };
            PixelRegion { shading, has_decals: decal && (plain || bumps), corner, size }
        });
        let mut runs = joined(tiles, 0);
        runs.sort_by_key(|run| (run.pipeline(), run.corner.x, run.size.x, run.corner.y));
        joined(runs, 1)
    }

    /// Whether its rays would all meet a level field nearer than `within`. Such rays fill a convex area.
    fn looks_at_plain(&self, view: &View, within: f64, corner: UVec2, size: UVec2) -> bool {
        let first = corner.as_dvec2() - MARGIN;
        let last = (corner + size).as_dvec2() + MARGIN;
        [first, first.with_x(last.x), first.with_y(last.y), last].iter().all(|pixel| {
            let ray = view.ray(pixel / self.picture.as_dvec2());
            let way = ray * (-view.eye.z / ray.z);
            let is_on_field = (view.eye + way).xy().abs().cmplt(FIELD - 1.0).all();
            ray.z < 0.0 && view.eye.z > 0.0 && is_on_field && way.length() < within
        })
    }
}

/// Joins each region to the one before it, if they are alike and meet along a whole side across `axis`.
fn joined(regions: impl IntoIterator<Item = PixelRegion>, axis: usize) -> Vec<PixelRegion> {
    let mut joined: Vec<PixelRegion> = Vec::new();
    for region in regions {
        match joined.last_mut() {
            Some(last)
                if (last.pipeline(), last.size[1 - axis]) == (region.pipeline(), region.size[1 - axis])
                    && last.corner + last.size * UVec2::AXES[axis] == region.corner =>
            {
                last.size[axis] += region.size[axis]
            }
            _ => joined.push(region),
        }
    }
    joined
}

/// The tiles, of `count`, within `margin` of the span of these places.
fn touched(places: impl Iterator<Item = f64>, margin: f64, count: u32) -> Range<u32> {
    let (least, most) =
        places.fold((f64::MAX, f64::MIN), |(least, most), place| (place.min(least), place.max(most)));
    (least - margin) as u32..((most + margin).ceil() as u32).min(count)
}
