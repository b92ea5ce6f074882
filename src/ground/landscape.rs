//! All that a level's ground is made of, for every moment of a race.

use glam::DVec2;

use super::index::Index;
use super::{Ground, MAX_REACH, Stretch};
use crate::level::{Disc, Level, Mover};

#[derive(Debug)]
pub struct Landscape {
    pub(super) index: Index,
    movers: Vec<Mover>,
    discs: Vec<Disc>,
}

impl Landscape {
    pub fn new(level: &Level) -> Self {
        let movers: Vec<Mover> = level.movers().copied().collect();
        let discs: Vec<Disc> = level.discs().copied().collect();
        Self { index: Index::new(&level.bumps, &movers, &discs), movers, discs }
    }

    /// The same as a new one, for a level whose plain bumps differ from this one's only within `changed`.
    pub fn revised(&self, level: &Level, changed: Stretch) -> Self {
        let movers: Vec<Mover> = level.movers().copied().collect();
        let discs: Vec<Disc> = level.discs().copied().collect();
        Self { index: self.index.revised(changed, &level.bumps, &movers, &discs), movers, discs }
    }

    #[cfg(test)]
    pub fn of_bumps(bumps: &[crate::level::Bump]) -> Self {
        Self { index: Index::new(bumps, &[], &[]), movers: Vec::new(), discs: Vec::new() }
    }

    /// The ground so many seconds into a race, penalties apart.
    #[inline]
    pub fn at(&self, seconds: f64) -> Ground<'_> {
        Ground { landscape: self, seconds: self.has_movers().then_some(seconds) }
    }

    /// The ground without its moving bumps.
    pub fn still(&self) -> Ground<'_> {
        Ground { landscape: self, seconds: None }
    }

    pub fn movers(&self) -> &[Mover] {
        &self.movers
    }

    pub fn has_movers(&self) -> bool {
        !self.movers.is_empty()
    }

    /// Whether a moving bump ever comes within [`MAX_REACH`] of a point.
    pub fn moves_at(&self, at: DVec2) -> bool {
        self.movers_near(at).any(|mover| mover.least_distance(at) < mover.bump.radius + MAX_REACH)
    }

    /// Every moving bump that ever comes within [`MAX_REACH`] of a point, and perhaps a few more.
    #[inline]
    pub fn movers_near(&self, at: DVec2) -> impl Iterator<Item = &Mover> {
        self.index.extras(at).movers.iter().map(|&mover| &self.movers[usize::from(mover)])
    }

    /// The disc that acts at a point.
    #[inline]
    pub fn disc_at(&self, at: DVec2) -> Option<&Disc> {
        if self.discs.is_empty() {
            return None;
        }
        self.discs_near(at).find(|disc| disc.contains(at))
    }

    /// The disc that acts on a straight move of at most [`MAX_REACH`].
    #[inline]
    pub fn disc_along(&self, from: DVec2, to: DVec2) -> Option<&Disc> {
        if self.discs.is_empty() {
            return None;
        }
        self.discs_near(to).find(|disc| disc.is_crossed_by(from, to))
    }

    /// Every disc within [`MAX_REACH`] of a point, and perhaps a few more, the last row first.
    #[inline]
    pub fn discs_near(&self, at: DVec2) -> impl Iterator<Item = &Disc> {
        self.index.extras(at).discs.iter().rev().map(|&disc| &self.discs[usize::from(disc)])
    }
}
