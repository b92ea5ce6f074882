//! A convex body around the raised ground of a cell: a few level octagons, one over another.
//! It fits a hill far better than a box does, and every pixel within a cell's outline is marched.

use std::f64::consts::SQRT_2;

use glam::{DVec2, DVec3};

use super::bounds::{BoundsPart, Rect};

/// The height of each octagon, as a share of the way from the foot to the top.
const LEVELS: [f64; 4] = [0.03, 0.55, 0.88, 1.0];
/// Outward from each side. Neighbours have a cross product of 1, which makes their corner a plain sum.
const SIDES: [DVec2; 8] = [
    DVec2::new(1.0, 0.0),
    DVec2::new(1.0, 1.0),
    DVec2::new(0.0, 1.0),
    DVec2::new(-1.0, 1.0),
    DVec2::new(-1.0, 0.0),
    DVec2::new(-1.0, -1.0),
    DVec2::new(0.0, -1.0),
    DVec2::new(1.0, -1.0),
];

/// How far it reaches along each of [`SIDES`].
type Octagon = [f64; 8];

#[derive(Clone, Debug)]
pub struct Mound {
    heights: [f64; LEVELS.len()],
    octagons: [Octagon; LEVELS.len()],
}

impl Mound {
    /// `top` is the highest of the parts.
    pub(super) fn new(parts: &[BoundsPart], foot: f64, top: f64) -> Self {
        let heights = LEVELS.map(|share| top - (top - foot) * (1.0 - share));
        let raised = || parts.iter().filter(|part| part.highest >= heights[0]);
        let level_under = |part: &BoundsPart| heights.partition_point(|&height| height <= part.highest) - 1;
        let mut octagons = [[f64::MIN; 8]; LEVELS.len()];
        raised().for_each(|part| widen(&mut octagons[level_under(part)], around(part.rect)));
        for level in (1..LEVELS.len()).rev() {
            let above = octagons[level];
            widen(&mut octagons[level - 1], above);
        }

        // Between two levels the ground may bulge past the straight way, and both then move out by that much.
        let mut bulges = [[0.0; 8]; LEVELS.len()];
        for (part, level) in raised().map(|part| (part, level_under(part).min(LEVELS.len() - 2))) {
            let share = (part.highest - heights[level]) / (heights[level + 1] - heights[level]);
            let reach = around(part.rect);
            let lower = octagons[level];
            let upper = octagons[level + 1];
            let bulge = std::array::from_fn(|i| reach[i] - lower[i] - (upper[i] - lower[i]) * share);
            bulges[level..=level + 1].iter_mut().for_each(|most| widen(most, bulge));
        }
        let octagons =
            std::array::from_fn(|level| std::array::from_fn(|i| octagons[level][i] + bulges[level][i]));
        Self { heights, octagons }
    }

    /// Below this height the ground may be anywhere in the cell.
    pub fn foot(&self) -> f64 {
        self.heights[0]
    }

    /// Of the body, once it has grown by `pad` all round.
    pub fn corners(&self, pad: f64) -> impl Iterator<Item = DVec3> {
        self.octagons.iter().zip(self.heights).flat_map(move |(octagon, height)| {
            (0..8).map(move |side| {
                let next = (side + 1) % 8;
                let [reach, next_reach] = [side, next].map(|i| octagon[i] + SQRT_2 * pad);
                (SIDES[side].perp() * next_reach - SIDES[next].perp() * reach).extend(height + pad)
            })
        })
    }
}

fn around(rect: Rect) -> Octagon {
    let center = 0.5 * (rect.min + rect.max);
    let half = 0.5 * rect.size();
    SIDES.map(|side| center.dot(side) + half.dot(side.abs()))
}

fn widen(octagon: &mut Octagon, other: Octagon) {
    octagon.iter_mut().zip(other).for_each(|(reach, other)| *reach = reach.max(other));
}
