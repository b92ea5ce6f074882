//! The safe ground that a marble has rolled over. On a level with extras, routes may run any way,
//! so a fallen marble is put back along this and not merely further down the field.

use arrayvec::ArrayVec;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::safe_spot;
use crate::ground::Landscape;
use crate::physics::Marble;

/// A race must be cheap to clone, so a long trail is thinned, most where it is oldest.
pub const MAX_MARKS: usize = 24;
/// Units between the newest marks.
const SPACING: f64 = 40.0;
/// Ground is tested for safety only on a move from one cell of this side to another.
const TEST_CELL: f64 = 20.0;
/// A marble is put back at least this many units from where it was lost.
const SETBACK: f64 = 100.0;

/// A safe place, to the whole unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    place: [i16; 2],
    /// The length of the trail up to here. The marble's own path was no shorter.
    along: u32,
}

impl Mark {
    fn at(self) -> DVec2 {
        DVec2::from(self.place.map(f64::from))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SafeTrail {
    /// The oldest first.
    pub marks: ArrayVec<Mark, MAX_MARKS>,
    /// The newest mark when the last ring was taken. It is never thinned away.
    pub before_ring: Option<Mark>,
    /// How far along the trail the marble was last put back.
    pub put_back_at: u32,
}

/// How far back a fall goes.
#[derive(Clone, Copy, Debug)]
pub enum Setback {
    /// To before the place where it was lost.
    Usual {
        lost_at: DVec2,
    },
    /// Also to well before where it was put last time.
    Repeated {
        lost_at: DVec2,
    },
    BeforeLastRing,
}

impl SafeTrail {
    /// For each tick that ends on the ground.
    pub fn roll(&mut self, landscape: &Landscape, from: DVec2, to: DVec2) {
        if (from / TEST_CELL).floor() == (to / TEST_CELL).floor() {
            return;
        }
        let at = to.round();
        let last = self.marks.last().copied();
        let gap = last.map(|last| last.at().distance(at));
        if gap.is_some_and(|gap| gap < SPACING) || !safe_spot::is_safe(landscape, at) {
            return;
        }
        if self.marks.is_full() {
            self.thin();
        }
        let along = last.map_or(0, |last| last.along).saturating_add(gap.unwrap_or(0.0) as u32);
        self.marks.push(Mark { place: [at.x as i16, at.y as i16], along });
    }

    pub fn note_ring(&mut self) {
        self.before_ring = self.marks.last().copied();
    }

    /// Forgets the trail beyond the marble's new place. `None` if none of it will do.
    pub fn go_back(&mut self, landscape: &Landscape, setback: Setback) -> Option<Marble> {
        let is_far_enough = |mark: Mark| match setback {
            Setback::Usual { lost_at } => mark.at().distance(lost_at) >= SETBACK,
            Setback::Repeated { lost_at } => {
                let further_back = f64::from(self.put_back_at.saturating_sub(mark.along));
                further_back >= safe_spot::REPEAT_DISTANCE && mark.at().distance(lost_at) >= SETBACK
            }
            Setback::BeforeLastRing => self.before_ring.is_some_and(|last| mark.along <= last.along),
        };
        // The level may have been edited since a mark was made, so each is tested again.
        let newest_first = self.marks.iter().enumerate().rev();
        let found = newest_first
            .filter(|(_, mark)| is_far_enough(**mark) && safe_spot::is_safe(landscape, mark.at()))
            .find_map(|(index, mark)| Some((index, safe_spot::place(&landscape.still(), mark.at())?)));
        self.marks.truncate(found.map_or(0, |(index, _)| index + 1));
        let newest = self.marks.last().copied();
        self.put_back_at = newest.map_or(0, |mark| mark.along);
        if self.before_ring.is_some_and(|mark| !self.marks.contains(&mark)) {
            self.before_ring = newest;
        }
        found.map(|(_, marble)| marble)
    }

    /// Drops the mark that leaves the smallest gap for its age.
    fn thin(&mut self) {
        let end = f64::from(self.marks[MAX_MARKS - 1].along);
        let loss = |index: usize| {
            let gap = f64::from(self.marks[index + 1].along) - f64::from(self.marks[index - 1].along);
            gap / (end - f64::from(self.marks[index].along) + safe_spot::REPEAT_DISTANCE)
        };
        let inner = (1..MAX_MARKS - 1).filter(|&index| Some(self.marks[index]) != self.before_ring);
        let least = inner.min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        self.marks.remove(least.unwrap_or(0));
    }
}
