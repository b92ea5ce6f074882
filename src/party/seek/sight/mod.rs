//! What a viewer sees of a grid of blockers, by either of two methods.
//! Cells are reported as they are found, so that nothing need be as large as the map.

mod rays;
mod shadows;
#[cfg(test)]
mod tests;

use super::grid::{Facing, Grid, MapCell};
pub use shadows::is_line_clear;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Symmetric shadowcasting.
    Shadows,
    /// Bresenham lines.
    Rays,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Angle {
    Quarter = 90,
    Half = 180,
    Full = 360,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observer {
    pub cell: MapCell,
    pub facing: Facing,
    pub angle: Angle,
    /// In cells. `None` is no limit.
    pub radius: Option<u32>,
}

/// How much of a cell is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeenPart {
    Center,
    /// Only a blocker is seen by its edge, and it need not see the viewer in return.
    Edge,
}

/// A straight piece of a shadow's outline. Whole coordinates are cells' centres.
#[cfg(feature = "client")]
pub type ShadowEdge = [glam::Vec2; 2];

impl Method {
    pub const ALL: [Self; 2] = [Self::Shadows, Self::Rays];

    pub fn name(self) -> &'static str {
        if self == Self::Shadows { "Shadows" } else { "Rays" }
    }
}

impl Angle {
    pub const ALL: [Self; 3] = [Self::Quarter, Self::Half, Self::Full];
}

impl Observer {
    /// Whether the cell is within the angle and the radius, whatever is in the way.
    pub fn covers(&self, cell: MapCell) -> bool {
        self.faces(cell - self.cell) && cell.distance_squared(self.cell) <= self.reach().pow(2)
    }

    /// Calls `see` for each cell in sight, at times more than once. The viewer's own cell blocks nothing.
    pub fn look(&self, blockers: &Grid<bool>, method: Method, mut see: impl FnMut(MapCell, SeenPart)) {
        if blockers.contains(self.cell) {
            see(self.cell, SeenPart::Center);
            match method {
                Method::Shadows => shadows::cast(self, blockers, see, |_, _| ()),
                Method::Rays => rays::cast(self, blockers, see),
            }
        }
    }

    /// Whether each cell of the map is in sight.
    #[cfg(any(feature = "client", test))]
    pub fn field(&self, blockers: &Grid<bool>, method: Method) -> Grid<bool> {
        let mut field = Grid::filled(blockers.size(), false);
        self.look(blockers, method, |cell, _| field.set(cell, true));
        field
    }

    /// The exact edges between light and shadow.
    #[cfg(feature = "client")]
    pub fn outlines(&self, blockers: &Grid<bool>) -> Vec<ShadowEdge> {
        let mut outlines = Vec::new();
        if blockers.contains(self.cell) {
            shadows::cast(self, blockers, |_, _| (), |quarter, row| outlines.extend(quarter.outlines(row)));
        }
        outlines
    }

    fn faces(&self, way: MapCell) -> bool {
        let ahead = self.facing.offset();
        match self.angle {
            Angle::Quarter => ahead.dot(way) >= ahead.cross(way).abs(),
            Angle::Half => ahead.dot(way) >= 0,
            Angle::Full => true,
        }
    }

    /// The radius, cut to one that spans any map and can still be squared.
    fn reach(&self) -> i32 {
        const BEYOND_ANY_MAP: u32 = 1 << 14;
        self.radius.map_or(BEYOND_ANY_MAP, |radius| radius.min(BEYOND_ANY_MAP)) as i32
    }
}

/// How many cells lie between this one and the map's edge, in a straight direction.
fn cells_to_edge(size: MapCell, cell: MapCell, way: MapCell) -> i32 {
    if way.x + way.y > 0 { (size - cell).dot(way) - 1 } else { -cell.dot(way) }
}
