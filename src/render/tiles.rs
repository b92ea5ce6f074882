//! Sorts the picture's tiles by what can be in them, so that each pixel is shaded by the cheapest shader that will do.
//! Software drivers run both sides of every branch, so the choice cannot be left to the shader.

use std::ops::Range;

use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use super::camera::View;
use super::outline::Outline;
use super::shaders::KERB_WIDTH;
use crate::ground::FIELD;

/// The picture is about this many tiles high. Finer tiles cost more in triangles than they save.
const ROWS: u32 = 15;
/// A tile's shader must do for this many pixels around it too, since an edge pixel shades its neighbour.
const MARGIN: f64 = 1.0;
/// The kerb and its outline reach this many units in from the sides.
const KERB_REACH: f64 = KERB_WIDTH + 4.0;

/// Of a region's corners, which are only places.
pub const CORNER_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<[f32; 2]>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2],
};

/// What a level surface leaves in the stencil.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    None,
    Plain,
    Pool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shading {
    Sky,
    Pool,
    /// Near ground does not fade, and has neither the kerb on it nor the sky beside it.
    NearPlain,
    FarPlain,
    NearBumps,
    FarBumps,
    /// Any ground, and the sides and the platform.
    Scenery,
}

impl Shading {
    pub const ALL: [Self; 7] = [
        Self::Sky,
        Self::Pool,
        Self::NearPlain,
        Self::FarPlain,
        Self::NearBumps,
        Self::FarBumps,
        Self::Scenery,
    ];

    pub fn shader(self) -> &'static str {
        match self {
            Self::Sky => "shade_sky",
            Self::Pool => "shade_pool",
            Self::NearPlain | Self::FarPlain => "shade_plain",
            Self::NearBumps | Self::FarBumps | Self::Scenery => "shade_smoothly",
        }
    }

    pub fn has_bumps(self) -> bool {
        self >= Self::NearBumps
    }

    pub fn has_sky(self) -> bool {
        !matches!(self, Self::NearPlain | Self::NearBumps)
    }

    pub fn can_have_decals(self) -> bool {
        self >= Self::NearPlain
    }
}

/// How the pixels of one surface are shaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Treatment {
    pub shading: Shading,
    pub has_decals: bool,
    pub mark: Mark,
}

/// A rectangle of tiles that are alike, in pixels.
pub struct Region<Kind> {
    pub kind: Kind,
    pub corner: UVec2,
    pub size: UVec2,
}

impl<Kind> Region<Kind> {
    pub fn outline(&self, picture: UVec2) -> Outline {
        let corners = [UVec2::ZERO, UVec2::X, UVec2::ONE, UVec2::Y].map(|way| self.corner + way * self.size);
        let placed = |pixel: UVec2| (pixel.as_dvec2() / picture.as_dvec2() - 0.5) * DVec2::new(2.0, -2.0);
        corners.into_iter().map(placed).collect()
    }
}

/// What an outline brings to the tiles that it touches.
#[derive(Clone, Copy)]
pub enum Content {
    Plain,
    Bumps,
    Pool,
    /// Where a ray toward the plain may meet a side first, or go down a pit and out of the field or of reach.
    Opening,
    Scenery,
    Decal,
    Mirror,
}

pub struct Tiles {
    picture: UVec2,
    /// In pixels. A multiple of 8, as rasterisers work in blocks.
    side: u32,
    count: UVec2,
    /// For each tile, whether it has each [`Content`].
    contents: Vec<[bool; 7]>,
}

impl Tiles {
    pub fn new(picture: UVec2) -> Self {
        let side = picture.y.div_ceil(ROWS).next_multiple_of(8);
        let count = picture.map(|pixels| pixels.div_ceil(side));
        Self { picture, side, count, contents: vec![[false; 7]; count.element_product() as usize] }
    }

    pub fn add(&mut self, outline: &Outline, content: Content) {
        let scale = DVec2::new(0.5, -0.5) * self.picture.as_dvec2() / f64::from(self.side);
        let corners: Outline = outline.iter().map(|corner| corner * scale + scale.abs()).collect();
        let margin = MARGIN / f64::from(self.side);
        for row in
            touched(corners.iter().map(|corner| corner.y).fold(EMPTY_SPAN, widened), margin, self.count.y)
        {
            let top = f64::from(row) - margin;
            let bottom = f64::from(row + 1) + margin;
            // The span of the places where the outline's sides enter and leave the row.
            let mut span = EMPTY_SPAN;
            for (index, &a) in corners.iter().enumerate() {
                let b = *corners.get(index + 1).unwrap_or(&corners[0]);
                if a.y.min(b.y) <= bottom && a.y.max(b.y) >= top {
                    let within = |end: DVec2| match end.y.clamp(top, bottom) {
                        y if y == end.y => end.x,
                        y => a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y),
                    };
                    span = widened(widened(span, within(a)), within(b));
                }
            }
            for column in touched(span, margin, self.count.x) {
                self.contents[(row * self.count.x + column) as usize][content as usize] = true;
            }
        }
    }

    /// For each surface they cover all the tiles where it may show. They are in the order of their shaders.
    pub fn shadings(&self, view: &View, fade_start: f64) -> Vec<Region<Treatment>> {
        let mut tiles = Vec::new();
        for Region { kind: [plain, bumps, pool, opening, scenery, decal, _], corner, size } in self.tiles() {
            let is_near = (plain || bumps) && !opening && self.looks_at_plain(view, fade_start, corner, size);
            let [of_plain, of_bumps] = match is_near {
                true => [Shading::NearPlain, Shading::NearBumps],
                false if scenery => [Shading::Scenery; 2],
                false => [Shading::FarPlain, Shading::FarBumps],
            };
            let surfaces = [
                (!is_near, Mark::None, Shading::Sky),
                (plain, Mark::Plain, of_plain),
                (pool, Mark::Pool, Shading::Pool),
                (bumps || (scenery && !is_near), Mark::None, of_bumps),
            ];
            for (_, mark, shading) in surfaces.into_iter().filter(|(may_show, ..)| *may_show) {
                let has_decals = decal && shading.can_have_decals();
                tiles.push(Region { kind: Treatment { shading, has_decals, mark }, corner, size });
            }
        }
        rectangles(tiles)
    }

    /// They cover the picture once, and tell where there may be something that mirrors.
    pub fn mirrors(&self) -> Vec<Region<bool>> {
        let mirrors = |Region { kind, corner, size }: Region<[bool; 7]>| Region {
            kind: kind[Content::Mirror as usize],
            corner,
            size,
        };
        rectangles(self.tiles().map(mirrors).collect())
    }

    fn tiles(&self) -> impl Iterator<Item = Region<[bool; 7]>> {
        (0..).zip(&self.contents).map(|(index, &kind)| {
            let corner = UVec2::new(index % self.count.x, index / self.count.x) * self.side;
            Region { kind, corner, size: (self.picture - corner).min(UVec2::splat(self.side)) }
        })
    }

    /// Whether its rays would all meet a level field nearer than `within`, and keep between its kerbs.
    /// Such rays fill a convex area.
    fn looks_at_plain(&self, view: &View, within: f64, corner: UVec2, size: UVec2) -> bool {
        let first = corner.as_dvec2() - MARGIN;
        let last = (corner + size).as_dvec2() + MARGIN;
        [first, first.with_x(last.x), first.with_y(last.y), last].iter().all(|pixel| {
            let ray = view.ray(pixel / self.picture.as_dvec2());
            let way = ray * (-view.eye.z / ray.z);
            let is_inside = |at: DVec3| at.xy().abs().cmplt(FIELD - DVec2::new(KERB_REACH, 1.0)).all();
            let is_clear = is_inside(view.eye + way) && is_inside(view.eye.with_y(0.0));
            ray.z < 0.0 && view.eye.z > 0.0 && is_clear && way.length() < within
        })
    }
}

/// Of tiles that are in the order of reading.
fn rectangles<Kind: Copy + Ord>(mut tiles: Vec<Region<Kind>>) -> Vec<Region<Kind>> {
    tiles.sort_by_key(|tile| tile.kind);
    let mut runs = joined(tiles, 0);
    runs.sort_by_key(|run| (run.kind, run.corner.x, run.size.x, run.corner.y));
    joined(runs, 1)
}

/// Joins each region to the one before it, if they are alike and meet along a whole side across `axis`.
fn joined<Kind: Copy + Eq>(regions: Vec<Region<Kind>>, axis: usize) -> Vec<Region<Kind>> {
    let mut joined: Vec<Region<Kind>> = Vec::new();
    for region in regions {
        match joined.last_mut() {
            Some(last)
                if (last.kind, last.size[1 - axis]) == (region.kind, region.size[1 - axis])
                    && last.corner + last.size * UVec2::AXES[axis] == region.corner =>
            {
                last.size[axis] += region.size[axis]
            }
            _ => joined.push(region),
        }
    }
    joined
}

/// The least and the most of no places.
const EMPTY_SPAN: (f64, f64) = (f64::MAX, f64::MIN);

fn widened((least, most): (f64, f64), place: f64) -> (f64, f64) {
    (place.min(least), place.max(most))
}

/// The tiles, of `count`, within `margin` of a span.
fn touched((least, most): (f64, f64), margin: f64, count: u32) -> Range<u32> {
    (least - margin) as u32..((most + margin).ceil() as u32).min(count)
}
