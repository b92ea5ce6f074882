//! The part of the course in which two versions of a level differ, so that only that need be built again.

use crate::base::lists::differing;
use crate::level::{Bump, Extra, HALF_LENGTH, Level};

/// A range of y, right across the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    pub near: f64,
    pub far: f64,
}

impl Stretch {
    pub const WHOLE: Self = Self { near: -HALF_LENGTH, far: HALF_LENGTH };

    /// Beyond it the plain bumps make the same ground. `None` if they do everywhere.
    pub fn of_bumps(old: &[Bump], new: &[Bump]) -> Option<Self> {
        changed(old, new).map(|bump| Self::around(bump.y, bump.radius)).reduce(Self::union)
    }

    /// The same for the extras as well, wherever they may move.
    pub fn of_levels(old: &Level, new: &Level) -> Option<Self> {
        let of_extra = |extra: &Extra| {
            let reach = match extra {
                Extra::Start(_) => 0.0,
                Extra::Disc(disc) => disc.radius,
                Extra::Ring(ring) => ring.radius,
                Extra::Mover(mover) => mover.bump.radius + mover.sweep().y.abs(),
            };
            Self::around(extra.center().y, reach)
        };
        let extras = changed(&old.extras, &new.extras).map(of_extra);
        extras.chain(Self::of_bumps(&old.bumps, &new.bumps)).reduce(Self::union)
    }

    /// By so many units at each end.
    pub fn widened(self, by: f64) -> Self {
        Self { near: self.near - by, far: self.far + by }
    }

    pub fn meets(self, near: f64, far: f64) -> bool {
        near <= self.far && self.near <= far
    }

    pub fn is_reached_by(self, bump: &Bump) -> bool {
        self.meets(bump.y - bump.radius, bump.y + bump.radius)
    }

    fn around(y: f64, reach: f64) -> Self {
        Self { near: y, far: y }.widened(reach)
    }

    fn union(self, other: Self) -> Self {
        Self { near: self.near.min(other.near), far: self.far.max(other.far) }
    }
}

/// The rows of both that are not in the same place in the other.
fn changed<'a, Row: PartialEq>(old: &'a [Row], new: &'a [Row]) -> impl Iterator<Item = &'a Row> {
    let [old_range, new_range] = differing(old, new);
    let [old, new] = [&old[old_range], &new[new_range]];
    let has_changed = move |index: &usize| old.get(*index) != new.get(*index);
    let indexes = (0..old.len().max(new.len())).filter(has_changed);
    indexes.flat_map(move |index| old.get(index).into_iter().chain(new.get(index)))
}
