//! Safe bounds on the ground within a rectangle, by interval arithmetic on small parts of it.
//! They give each cell its box, and a tighter mound to outline.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::heights::Heights;
use super::mound::Mound;
use crate::level::Bump;

/// A cell lower than this many units is outlined as one box.
const LOW_RELIEF: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// `None` if they do not meet.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        shared.min.cmple(shared.max).all().then_some(shared)
    }

    pub fn split(self, axis: usize, at: f64) -> [Self; 2] {
        let mut low = self;
        let mut high = self;
        low.max[axis] = at;
        high.min[axis] = at;
        [low, high]
    }
}

#[derive(Clone, Debug)]
pub struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
    /// The lowest ground along the border. A ray from outside that arrives lower has already hit something.
    pub sill: f64,
    pub mound: Option<Box<Mound>>,
}

pub(super) struct BoundsPart {
    pub rect: Rect,
    lowest: f64,
    pub highest: f64,
    is_on_border: bool,
}

impl Bounds {
    /// From `across` by `across` parts.
    pub fn new(rect: Rect, bumps: &[Bump], across: u32) -> Self {
        let parts: Vec<BoundsPart> =
            (0..across * across).map(|i| BoundsPart::new(rect, i, across, bumps)).collect();
        let lowest = parts.iter().fold(f64::INFINITY, |least, part| least.min(part.lowest));
        let highest = parts.iter().fold(f64::NEG_INFINITY, |most, part| most.max(part.highest));
        let sill =
            parts.iter().filter(|part| part.is_on_border).fold(highest, |least, part| least.min(part.lowest));

        let foot = sill.max(highest.min(0.0));
        let mound = (highest - foot >= LOW_RELIEF).then(|| Box::new(Mound::new(&parts, foot, highest)));
        Self { low: rect.min.extend(lowest), high: rect.max.extend(highest), sill, mound }
    }

    pub fn heights(&self) -> Heights {
        Heights { lowest: self.low.z, highest: self.high.z }
    }

    pub fn rect(&self) -> Rect {
        Rect { min: self.low.xy(), max: self.high.xy() }
    }
}

impl BoundsPart {
    fn new(whole: Rect, index: u32, across: u32, bumps: &[Bump]) -> Self {
        let column = index % across;
        let row = index / across;
        let size = whole.size() / f64::from(across);
        let min = whole.min + DVec2::new(column.into(), row.into()) * size;
        let rect = Rect { min, max: min + size };
        let Heights { lowest, highest } = Heights::within(rect, bumps);
        let is_on_border = column.min(row) == 0 || column.max(row) == across - 1;
        Self { rect, lowest, highest, is_on_border }
    }
}
