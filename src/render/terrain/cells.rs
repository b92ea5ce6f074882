//! Cuts the field, by a k-d tree, into disjoint rectangles that each hold few bumps.
//! Walking the tree from the eye's side first gives them in exact front-to-back order.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::bounds::{Bounds, Rect};
use super::heights::Heights;
use crate::ground::{FIELD, Stretch};
use crate::level::Bump;

/// The counts of bumps that have a pipeline of their own. Fuller cells read a list.
pub const INLINE_COUNTS: [usize; 7] = [0, 1, 2, 3, 4, 6, MAX_INLINE];
pub const MAX_INLINE: usize = 10;
/// A cell is small enough with at most this many bumps within this many units.
const LEAF_LIMITS: [(usize, f64); 4] = [(4, 220.0), (6, 150.0), (10, 100.0), (usize::MAX, 50.0)];
/// A flat margin narrower than this many units is not worth a cell.
const MIN_MARGIN: f64 = 40.0;
/// Cells overlap by this many units, so that rounding opens no crack between them.
pub const OVERLAP: f64 = 0.02;
/// Records at the start that the renderer fills each frame, with the bumps that the marble mirrors.
pub const RESERVED_RECORDS: usize = 33;
/// A cell's records begin with the two corners of its box and its count of bumps.
const HEADER_RECORDS: usize = 3;

/// One texel of the shader's `records`.
pub type RecordTexel = [f32; 4];

pub fn bump_record(bump: &Bump) -> RecordTexel {
    [bump.x, bump.y, 1.0 / bump.radius, bump.height].map(|value| value as f32)
}

fn recorded_bump(record: &RecordTexel) -> Bump {
    let [x, y, inverse_radius, height] = record.map(f64::from);
    Bump { x, y, radius: 1.0 / inverse_radius, height }
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub bounds: Bounds,
    pub bump_count: usize,
    pub first_record: usize,
}

impl Cell {
    /// Its bounds come from `across` by `across` parts.
    pub(super) fn new(rect: Rect, bumps: &[Bump], across: u32, first_record: usize) -> Self {
        Self { bounds: Bounds::new(rect, bumps, across), bump_count: bumps.len(), first_record }
    }

    pub(super) fn append_records(&self, bumps: &[Bump], records: &mut Vec<RecordTexel>) {
        let corners = [self.bounds.low - OVERLAP, self.bounds.high + OVERLAP];
        records.extend(corners.map(|corner| corner.as_vec3().extend(0.0).to_array()));
        records.push([bumps.len() as f32; 4]);
        let first_bump = records.len();
        records.extend(bumps.iter().map(bump_record));
        if let Some(count) = INLINE_COUNTS.get(self.kind()) {
            let nothing = Bump { x: 1e5, y: 1e5, radius: 1.0, height: 0.0 };
            records.resize(first_bump + count, bump_record(&nothing));
        }
    }

    fn record_count(&self) -> usize {
        HEADER_RECORDS + INLINE_COUNTS.get(self.kind()).unwrap_or(&self.bump_count)
    }

    /// An index into [`INLINE_COUNTS`], or its length for a cell that reads a list.
    pub fn kind(&self) -> usize {
        INLINE_COUNTS.partition_point(|&count| count < self.bump_count)
    }
}

enum Node {
    Leaf(Cell),
    Fork { low: DVec3, high: DVec3, axis: usize, at: f64, children: Box<[Node; 2]> },
}

pub struct Cells {
    root: Node,
    pub records: Vec<RecordTexel>,
}

impl Cells {
    pub fn new(bumps: &[Bump]) -> Self {
        let mut records = vec![RecordTexel::default(); RESERVED_RECORDS];
        let root = Node::new(Rect { min: -FIELD, max: FIELD }, bumps, &mut records);
        Self { root, records }
    }

    /// For bumps that differ from its own only within `changed`. The cuts that it has are kept, and more are made.
    pub fn revised(&self, bumps: &[Bump], changed: Stretch) -> Self {
        let mut records = Vec::with_capacity(self.records.len());
        records.resize(RESERVED_RECORDS, RecordTexel::default());
        let root = self.revise(&self.root, bumps, changed, &mut records);
        Self { root, records }
    }

    fn revise(
        &self,
        node: &Node,
        candidates: &[Bump],
        changed: Stretch,
        records: &mut Vec<RecordTexel>,
    ) -> Node {
        let (low, high) = node.corners();
        if !changed.meets(low.y, high.y) {
            return self.copy(node, records);
        }
        let rect = Rect { min: low.xy(), max: high.xy() };
        let bumps = bumps_within(rect, candidates);
        match node {
            Node::Fork { axis, at, children, .. } if !bumps.is_empty() => Node::fork(
                *axis,
                *at,
                children.each_ref().map(|child| self.revise(child, &bumps, changed, records)),
            ),
            _ => Node::new(rect, &bumps, records),
        }
    }

    fn copy(&self, node: &Node, records: &mut Vec<RecordTexel>) -> Node {
        match node {
            Node::Leaf(cell) => {
                let first_record = records.len();
                records.extend_from_slice(&self.records[cell.first_record..][..cell.record_count()]);
                Node::Leaf(Cell { first_record, ..cell.clone() })
            }
            Node::Fork { axis, at, children, .. } => {
                Node::fork(*axis, *at, children.each_ref().map(|child| self.copy(child, records)))
            }
        }
    }

    /// Visits, nearest first, the cells whose boxes and whose ancestors' boxes are `wanted`.
    pub fn front_to_back<'a>(
        &'a self,
        eye: DVec2,
        wanted: &impl Fn(DVec3, DVec3) -> bool,
        visit: &mut impl FnMut(&'a Cell),
    ) {
        self.root.front_to_back(eye, wanted, visit);
    }

    pub fn lowest(&self) -> f64 {
        self.root.corners().0.z
    }

    /// As the shaders see them.
    pub fn bumps_of(&self, cell: &Cell) -> impl Iterator<Item = Bump> {
        self.records[cell.first_record + HEADER_RECORDS..][..cell.bump_count].iter().map(recorded_bump)
    }

    /// [`Heights::EMPTY`] for a rectangle that is off the field.
    pub fn heights_within(&self, rect: Rect) -> Heights {
        self.heights_under(&self.root, rect)
    }

    fn heights_under(&self, node: &Node, rect: Rect) -> Heights {
        let (low, high) = node.corners();
        let whole = Rect { min: low.xy(), max: high.xy() };
        let of_whole = Heights { lowest: low.z, highest: high.z };
        match (node, whole.intersection(rect)) {
            (_, None) => Heights::EMPTY,
            (_, Some(part)) if part == whole => of_whole,
            (Node::Leaf(cell), Some(part)) => {
                Heights::within(part, self.bumps_of(cell)).intersection(of_whole)
            }
            (Node::Fork { children, .. }, Some(_)) => {
                self.heights_under(&children[0], rect).union(self.heights_under(&children[1], rect))
            }
        }
    }

    #[cfg(test)]
    pub fn fullest(&self) -> usize {
        let mut most = 0;
        self.front_to_back(DVec2::ZERO, &|_, _| true, &mut |cell| most = cell.bump_count.max(most));
        most
    }
}

impl Node {
    fn new(rect: Rect, candidates: &[Bump], records: &mut Vec<RecordTexel>) -> Self {
        let bumps = bumps_within(rect, candidates);
        let Some((axis, at)) = choose_cut(rect, &bumps) else {
            return Self::Leaf(leaf(rect, &bumps, records));
        };
        Self::fork(axis, at, rect.split(axis, at).map(|half| Self::new(half, &bumps, records)))
    }

    fn fork(axis: usize, at: f64, children: [Self; 2]) -> Self {
        let children = Box::new(children);
        let [(low, high), (other_low, other_high)] = children.each_ref().map(Self::corners);
        Self::Fork { low: low.min(other_low), high: high.max(other_high), axis, at, children }
    }

    fn corners(&self) -> (DVec3, DVec3) {
        match self {
            Self::Leaf(cell) => (cell.bounds.low, cell.bounds.high),
            Self::Fork { low, high, .. } => (*low, *high),
        }
    }

    fn front_to_back<'a>(
        &'a self,
        eye: DVec2,
        wanted: &impl Fn(DVec3, DVec3) -> bool,
        visit: &mut impl FnMut(&'a Cell),
    ) {
        let (low, high) = self.corners();
        match self {
            _ if !wanted(low, high) => {}
            Self::Leaf(cell) => visit(cell),
            Self::Fork { axis, at, children, .. } => {
                let near = usize::from(eye[*axis] > *at);
                children[near].front_to_back(eye, wanted, visit);
                children[1 - near].front_to_back(eye, wanted, visit);
            }
        }
    }
}

fn leaf(rect: Rect, bumps: &[Bump], records: &mut Vec<RecordTexel>) -> Cell {
    let across = match bumps.len() {
        0 => 1,
        1..=4 => 16,
        _ => 8,
    };
    let cell = Cell::new(rect, bumps, across, records.len());
    cell.append_records(bumps, records);
    cell
}

pub(super) fn bumps_within(rect: Rect, candidates: &[Bump]) -> Vec<Bump> {
    candidates.iter().filter(|bump| bump.height != 0.0 && bump.touches(rect.min, rect.max)).copied().collect()
}

/// The axis and the place of the next cut: first any flat margin, then a bump's edge near the middle.
pub(super) fn choose_cut(rect: Rect, bumps: &[Bump]) -> Option<(usize, f64)> {
    if bumps.is_empty() {
        return None;
    }
    let used = bumps.iter().fold(Rect::EMPTY, |all, bump| all.union(reach_within(bump, rect)));
    let margins = (0..2).flat_map(|axis| {
        let before = used.min[axis] - rect.min[axis];
        let after = rect.max[axis] - used.max[axis];
        [(before, axis, used.min[axis]), (after, axis, used.max[axis])]
    });
    let (margin, axis, at) = margins.max_by(|a, b| a.0.total_cmp(&b.0))?;
    if margin >= MIN_MARGIN {
        return Some((axis, at));
    }

    let size = rect.size();
    if LEAF_LIMITS.iter().any(|&(most, side)| bumps.len() <= most && size.max_element() <= side) {
        return None;
    }
    let axis = usize::from(size.y > size.x);
    let middle = 0.5 * (rect.min[axis] + rect.max[axis]);
    let edges = bumps
        .iter()
        .map(|bump| reach_within(bump, rect))
        .flat_map(|reach| [reach.min[axis], reach.max[axis]]);
    let nearest = edges.min_by(|a, b| (a - middle).abs().total_cmp(&(b - middle).abs()))?;
    Some((axis, if (nearest - middle).abs() < 0.25 * size[axis] { nearest } else { middle }))
}

/// Bounds the part of a bump's disc that lies level with `rect` on the other axis.
fn reach_within(bump: &Bump, rect: Rect) -> Rect {
    let gap = bump.center().clamp(rect.min, rect.max) - bump.center();
    let half_chord = |gap: f64| (bump.radius * bump.radius - gap * gap).max(0.0).sqrt() + 1e-6;
    let half = DVec2::new(half_chord(gap.y), half_chord(gap.x));
    Rect { min: bump.center() - half, max: bump.center() + half }
}
