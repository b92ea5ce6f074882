//! The kinds of search on one course, and what each hands on to the next: the best run, and the way that it takes.

use std::ops::ControlFlow;

use glam::Vec3Swizzles;

use super::beam::Beam;
use super::budget::Budget;
use super::explore::Explorer;
use super::guide::{Guide, GuideStyle};
use super::moves::{self, Falls, TICKS_PER_MOVE};
use super::run::Run;
use crate::race::{Command, Course, TIME_LIMIT};

/// A beam that has come no nearer for this many moves leaves the search to the explorer.
const PATIENCE: usize = 20;

pub struct Searches<'a> {
    pub budget: Budget<'a>,
    course: &'a Course,
    /// In the order of [`GuideStyle::ALL`].
    guides: &'a [Guide],
    explorer: Explorer<'a>,
    best: Run,
    /// Moves that finish, if perhaps too late, by a way that the guides did not lead to.
    own_way: Option<Vec<Command>>,
}

impl<'a> Searches<'a> {
    pub fn new(course: &'a Course, guides: &'a [Guide], budget: Budget<'a>) -> Self {
        let explorer = Explorer::new(course, guides);
        Self { budget, course, guides, explorer, best: Run::play(course, Vec::new()), own_way: None }
    }

    pub fn into_best(self) -> Run {
        self.best
    }

    pub fn has_finished(&self) -> bool {
        self.best.time.is_some()
    }

    /// The explorer has got to the finish, in time or not, or another search has without a fall.
    pub fn has_way(&self) -> bool {
        self.explorer.has_finished() || self.has_finished() && self.best.falls == 0
    }

    /// Whatever else is found, no run is then slower than one that a player gets without steering.
    pub fn hold_each_key(&mut self) {
        for command in moves::key_commands().into_iter().filter(|&command| command != Command::default()) {
            let moves = vec![command; TIME_LIMIT.0 as usize / TICKS_PER_MOVE];
            if !self.has_way() {
                self.explorer.learn(&moves, &mut self.budget);
            }
            if self.offer(&moves) && self.has_finished() {
                self.own_way = Some(moves);
            }
        }
    }

    pub async fn follow_guide(&mut self, style: GuideStyle, width: usize) -> ControlFlow<()> {
        let guide = &self.guides[style as usize];
        let beam =
            Beam { guide, width, patience: Some(PATIENCE), known_way: &[], time_to_beat: self.best.time };
        let moves = beam.search(self.course, &mut self.budget).await?;
        self.offer(&moves);
        if !self.has_way() {
            self.explorer.learn(&moves, &mut self.budget);
        }
        ControlFlow::Continue(())
    }

    /// Does nothing if there is a way already.
    pub async fn explore(&mut self, falls: Falls) -> ControlFlow<()> {
        if self.has_way() {
            return ControlFlow::Continue(());
        }
        self.explorer.search(falls, &mut self.budget).await?;
        let moves = self.explorer.moves();
        self.offer(&moves);
        if self.explorer.has_finished() {
            self.own_way = Some(moves);
        }
        ControlFlow::Continue(())
    }

    /// Drives the search's own way faster, if it has one, by a guide that trusts it.
    pub async fn refine(&mut self, width: usize) -> ControlFlow<()> {
        let Some(known_way) = &self.own_way else { return ControlFlow::Continue(()) };
        let mut trail = Vec::new();
        moves::replay(self.course, known_way, |_, marble| trail.push(marble.position.xy()));
        let guide = &Guide::new(&self.course.still_ground(), GuideStyle::Cautious, &trail);
        let beam = Beam { guide, width, patience: None, known_way, time_to_beat: self.best.time };
        let moves = beam.search(self.course, &mut self.budget).await?;
        if self.offer(&moves) && self.has_finished() {
            self.own_way = Some(moves);
        }
        ControlFlow::Continue(())
    }

    /// Returns whether the moves make the best run so far.
    fn offer(&mut self, moves: &[Command]) -> bool {
        let run = Run::of_moves(self.course, moves);
        let is_best = run.beats(&self.best);
        if is_best {
            self.best = run;
        }
        is_best
    }
}
