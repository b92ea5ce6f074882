//! Counts the work of a search, so that it gives up at the same point on every machine,
//! and reports its progress.

use std::ops::{ControlFlow, Range};

use super::moves::{self, Falls};
use crate::base::slices;
use crate::physics::Marble;
use crate::race::{Command, Course, Race};

/// A search for a safe spot costs about as much as this many ticks.
const FALL_TICKS: u64 = 1500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// From 0. Each later round means that the one before it found no finish.
    pub round: usize,
    /// How far this round has come, from 0 to 1.
    pub share: f64,
}

type Watcher<'a> = dyn FnMut(Progress) -> ControlFlow<()> + Send + 'a;

pub struct Budget<'a> {
    course: &'a Course,
    watch: &'a mut Watcher<'a>,
    /// In the units of [`Marble::tick_work`].
    spent: u64,
    /// The present search ends when `spent` has come through this.
    allowance: Range<u64>,
    round: usize,
    /// The part of the round that the present search makes up.
    part: Range<f64>,
}

impl<'a> Budget<'a> {
    pub fn new(course: &'a Course, watch: &'a mut Watcher<'a>) -> Self {
        Self { course, watch, spent: 0, allowance: 0..u64::MAX, round: 0, part: 0.0..0.0 }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn begin_round(&mut self) {
        self.round += 1;
        self.part = 0.0..0.0;
    }

    /// The next search may do this much work, and takes the round's progress as far as `share`.
    pub fn begin_search(&mut self, work: u64, share: f64) {
        self.allowance = self.spent..self.spent.saturating_add(work);
        self.part = self.part.end..share;
    }

    pub fn has_work_left(&self) -> bool {
        self.spent < self.allowance.end
    }

    /// `share` is how far the search has come up the course. Breaks if the watcher cancels.
    pub async fn report(&mut self, share: f64) -> ControlFlow<()> {
        slices::pause().await;
        let Range { start, end } = self.allowance;
        let share_spent = (self.spent - start) as f64 / (end - start).max(1) as f64;
        let share = self.part.start + (self.part.end - self.part.start) * share.max(share_spent).min(1.0);
        (self.watch)(Progress { round: self.round, share })
    }

    /// [`moves::play_move`], with its work counted.
    pub fn play_move(
        &mut self,
        race: &mut Race,
        command: Command,
        falls: Falls,
        mut after_tick: impl FnMut(&Marble),
    ) -> ControlFlow<()> {
        let falls_before = race.first().falls;
        let mut ticks = 0;
        let outcome = moves::play_move(race, self.course, command, falls, |_, race| {
            ticks += 1;
            after_tick(&race.first().marble);
        });
        ticks += FALL_TICKS * u64::from(race.first().falls - falls_before);
        self.spent += ticks * u64::from(race.first().marble.tick_work(&race.ground(self.course)));
        outcome
    }
}
