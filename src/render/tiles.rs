//! Sorts the picture's tiles by what can be in them, so that each is shaded by the cheapest shader that will do.
//! Software drivers run both sides of every branch, so the choice cannot be left to the shader.

use std::ops::Range;

use glam::{DVec2, UVec2, Vec3Swizzles};

use super::camera::View;
use super::outline::Outline;
use crate::ground::FIELD;

/// The picture is about this many tiles high. Finer tiles cost more in draw calls than they save.
const ROWS: u32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    Sky,
    /// All of it is level ground, too near to fade.
    Plain,
    /// All of it is ground, too near to fade.
    Near,
    Anything,
    /// Over one of the others, where there may be a side or the platform.
    Scenery,
}

impl Shading {
    pub const ALL: [Self; 5] = [Self::Sky, Self::Plain, Self::Near, Self::Anything, Self::Scenery];
}

/// In pixels.
pub struct Region {
    pub shading: Shading,
    pub corner: UVec2,
    pub size: UVec2,
}

/// What an outline brings to the tiles that it touches.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    pub ground: bool,
    pub bumps: bool,
    /// Ground that fades, or a pit that is open to the side.
    pub sky: bool,
    pub scenery: bool,
}

pub struct Tiles {
    picture: UVec2,
    /// In pixels. A multiple of 8, as rasterisers work in blocks.
    side: u32,
    count: UVec2,
    contents: Vec<Contents>,
}

impl Tiles {
    pub fn new(picture: UVec2) -> Self {
        let side = picture.y.div_ceil(ROWS).next_multiple_of(8);
        let count = picture.map(|pixels| pixels.div_ceil(side));
        Self { picture, side, count, contents: vec![Contents::default(); count.element_product() as usize] }
    }

    pub fn add(&mut self, outline: &Outline, added: Contents) {
        let scale = DVec2::new(0.5, -0.5) * self.picture.as_dvec2() / f64::from(self.side);
        let corners: Outline = outline.iter().map(|corner| corner * scale + scale.abs()).collect();
        for row in touched(corners.iter().map(|corner| corner.y), self.count.y) {
            // Where each side of the outline enters and leaves the row.
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let (top, bottom) = (f64::from(row), f64::from(row + 1));
            let crossings =
                sides.filter(|(a, b)| a.y.min(b.y) <= bottom && a.y.max(b.y) >= top).flat_map(|(&a, &b)| {
                    let within = |end: DVec2| match end.y.clamp(top, bottom) {
                        y if y == end.y => end.x,
                        y => a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y),
                    };
                    [within(a), within(b)]
                });
            for column in touched(crossings, self.count.x) {
                let tile = &mut self.contents[(row * self.count.x + column) as usize];
                tile.ground |= added.ground;
                tile.bumps |= added.bumps;
                tile.sky |= added.sky;
                tile.scenery |= added.scenery;
            }
        }
    }

    /// Runs of like tiles that cover the picture, with the scenery last.
    pub fn regions(&self, view: &View) -> Vec<Region> {
        // A ray that would meet the plain on the field meets some ground. Such rays fill a convex area.
        let is_downward = |corner: UVec2| {
            let ray = view.ray((corner * self.side).as_dvec2() / self.picture.as_dvec2());
            let on_plain = view.eye.xy() - ray.xy() * (view.eye.z / ray.z);
            ray.z < 0.0 && view.eye.z > 0.0 && on_plain.abs().cmplt(FIELD - 1.0).all()
        };
        let base = |tile: UVec2, contents: Contents| {
            let all_downward =
                || [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].iter().all(|&to| is_downward(tile + to));
            Some(match contents {
                Contents { ground: false, .. } => Shading::Sky,
                Contents { sky: false, scenery: false, bumps, .. } if all_downward() => {
                    if bumps {
                        Shading::Near
                    } else {
                        Shading::Plain
                    }
                }
                _ => Shading::Anything,
            })
        };
        let mut regions = self.runs(base);
        regions.sort_by_key(|region| region.shading as usize);
        regions.extend(self.runs(|_, contents| contents.scenery.then_some(Shading::Scenery)));
        regions
    }

    fn runs(&self, shading_of: impl Fn(UVec2, Contents) -> Option<Shading>) -> Vec<Region> {
        let mut regions: Vec<Region> = Vec::new();
        for (index, &contents) in (0..).zip(&self.contents) {
            let tile = UVec2::new(index % self.count.x, index / self.count.x);
            let Some(shading) = shading_of(tile, contents) else { continue };
            let corner = tile * self.side;
            let size = (self.picture - corner).min(UVec2::splat(self.side));
            match regions.last_mut() {
                Some(run) if run.shading == shading && run.corner + run.size.with_y(0) == corner => {
                    run.size.x += size.x
                }
                _ => regions.push(Region { shading, corner, size }),
            }
        }
        regions
    }
}

/// The tiles, of `count`, from the least of these places to the greatest.
fn touched(places: impl Iterator<Item = f64>, count: u32) -> Range<u32> {
    let (least, most) =
        places.fold((f64::MAX, f64::MIN), |(least, most), place| (place.min(least), place.max(most)));
    least as u32..(most.ceil() as u32).min(count)
}
