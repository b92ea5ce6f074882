//! What extras put on the ground: discs, tracks and rings, and the shade and pits of moving bumps.
//! Each is a polygon that is drawn between marching and shading, into a layer that the shading then reads.

mod coats;
mod mover_light;

use glam::{DVec2, Vec4};

use super::Scene;
use super::area::Area;
use super::camera::View;
use super::ground_pass::depth_of;
use super::outline::{self, Outline};
use super::recipe::Job;
use super::shapes::Corner;
use super::stream::Polygons;
use super::terrain::bounds::Rect;
use super::terrain::cells::Cell;
use super::terrain::heights::Heights;
use crate::ground::DEADLY_HEIGHT;
use crate::level::Bump;
pub use coats::{HOOP_REACH, TRACK_FADE, TRACK_REACH};
pub use mover_light::CREASE_REACH;

/// A pixel of a decal is about as much work as this many looks at a bump.
const WORK_PER_PIXEL: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// How moving bumps change what the light map says.
    Light,
    /// The colour that covers the checker.
    Coat,
}

impl Layer {
    pub const ALL: [Self; 2] = [Self::Light, Self::Coat];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Hill,
    Hole,
    Ice,
    Sand,
    Boost,
    Spring,
    Track,
    Hoop,
}

impl Kind {
    pub const ALL: [Self; 8] =
        [Self::Hill, Self::Hole, Self::Ice, Self::Sand, Self::Boost, Self::Spring, Self::Track, Self::Hoop];

    /// What its three vectors mean is written beside it.
    pub fn shader(self) -> &'static str {
        match self {
            Self::Hill => "moving_hill",
            Self::Hole => "moving_hole",
            Self::Ice => "ice",
            Self::Sand => "sand",
            Self::Boost => "boost",
            Self::Spring => "spring",
            Self::Track => "track",
            Self::Hoop => "hoop",
        }
    }

    /// The depth test can spare a decal the pixels that show a nearer cell, or those that show a farther one.
    /// A flat one is often hidden, and a tall one's polygon takes in much of what lies behind it.
    pub fn is_flat(self) -> bool {
        self == Self::Track
    }

    pub fn layer(self) -> Layer {
        match self {
            Self::Hill | Self::Hole => Layer::Light,
            _ => Layer::Coat,
        }
    }
}

struct Decal {
    kind: Kind,
    outline: Outline,
    /// Of the first and the last cell that it lies on.
    ranks: [usize; 2],
    vectors: [Vec4; 3],
}

impl Decal {
    /// A rank wide of its own cells, so that rounding cannot keep it off them.
    fn depth(&self) -> f32 {
        let [first, last] = self.ranks;
        depth_of(if self.kind.is_flat() { first.saturating_sub(1) } else { last + 1 })
    }
}

/// Those in sight, the lowest first.
pub struct Decals(Vec<Decal>);

impl Decals {
    /// `cells` are those that are drawn, each with its rank, nearest first.
    pub fn new(scene: &Scene, view: &View, cells: &[(&Cell, usize)]) -> Self {
        let level = &scene.terrain.level;
        let mut decals = Vec::new();
        if level.is_plain() {
            return Self(decals);
        }
        let extent = cells.iter().map(|(cell, _)| cell.bounds.rect()).fold(Rect::EMPTY, Rect::union);
        let placement = Placement { scene, view, cells, extent, movers: scene.moving_bumps() };
        decals
            .extend((0..placement.movers.len()).filter_map(|index| mover_light::of_mover(&placement, index)));
        // Their layer keeps the greatest value in any order, and a change of pipeline is slow in software.
        decals.sort_by_key(|decal| decal.kind as usize);
        decals.extend(level.discs().filter_map(|disc| coats::of_disc(&placement, disc)));
        decals.extend(level.movers().filter_map(|mover| coats::of_track(&placement, mover)));
        decals.extend(scene.rings().filter_map(|(ring, state)| coats::of_ring(&placement, ring, state)));
        decals.retain(|decal| decal.outline.len() >= 3);
        Self(decals)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn outlines(&self) -> impl Iterator<Item = (Kind, &Outline)> {
        self.0.iter().map(|decal| (decal.kind, &decal.outline))
    }

    /// As [`super::FrameCost::work`] counts it, for the picture's mean pixel.
    pub fn work_per_pixel(&self) -> f64 {
        WORK_PER_PIXEL * self.outlines().map(|(_, outline)| outline::coverage(outline)).sum::<f64>()
    }

    pub fn polygons(&self, layer: Layer) -> Polygons<Corner> {
        let mut polygons = Polygons::default();
        for decal in self.0.iter().filter(|decal| decal.kind.layer() == layer) {
            let [place, form, color] = decal.vectors;
            let vectors = [place, form, color, Vec4::splat(decal.depth())];
            polygons.push(Job::Decal(decal.kind), &decal.outline, |point| Corner::new(point, vectors));
        }
        polygons
    }
}

/// What the decals of one frame are placed by.
struct Placement<'a> {
    scene: &'a Scene,
    view: &'a View,
    cells: &'a [(&'a Cell, usize)],
    /// Of the cells together.
    extent: Rect,
    /// As they now are.
    movers: Vec<Bump>,
}

/// The ground that is drawn in an area.
struct Site {
    heights: Heights,
    /// Without the moving bumps.
    still: Heights,
    ranks: [usize; 2],
}

impl Placement<'_> {
    /// A quick test that rules out most of a level's extras.
    fn may_show(&self, area: Area) -> bool {
        self.extent.intersection(area.rect()).is_some()
    }

    /// `None` if it is out of sight.
    fn site(&self, area: Area) -> Option<Site> {
        if !self.may_show(area) {
            return None;
        }
        let rect = area.rect();
        let is_touched = |cell: Rect| cell.intersection(rect).is_some() && area.may_touch(cell);
        let touched: Vec<_> = self.cells.iter().filter(|(cell, _)| is_touched(cell.bounds.rect())).collect();
        let ranks = [touched.first()?.1, touched.last()?.1];
        let of_cells =
            touched.iter().map(|(cell, _)| cell.bounds.heights()).fold(Heights::EMPTY, Heights::union);
        let still = self.scene.terrain.cells.heights_within(rect);
        let heights = still.plus(area.heights_of(&self.movers)).intersection(of_cells);
        Some(Site { heights, still, ranks })
    }

    /// A decal for all the ground in an area.
    fn covering(&self, area: Area, kind: Kind, vectors: [Vec4; 3]) -> Option<Decal> {
        let Site { heights, ranks, .. } = self.site(area)?;
        Some(Decal { kind, outline: outline::of_stack(self.view, &sections(area, heights)), ranks, vectors })
    }
}

/// Deadly ground is black whatever lies on it, so they go no lower.
fn sections(area: Area, heights: Heights) -> [(Area, f64); 2] {
    [heights.lowest, heights.highest].map(|height| (area, height.max(DEADLY_HEIGHT)))
}

fn vector(place: DVec2, z: f64, w: f64) -> Vec4 {
    place.extend(z).extend(w).as_vec4()
}
