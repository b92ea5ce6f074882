//! The kinds of search on one course, and what each hands on to the next: the best run, and the way that it takes.

use std::ops::ControlFlow;

use glam::{DVec2, Vec3Swizzles};

use super::beam::Beam;
use super::budget::Budget;
use super::explore::Explorer;
use super::guide::Guide;
use super::moves::{self, Falls, TICKS_PER_MOVE};
use super::pacer::Pacer;
use super::plain_guide::PlainGuide;
use super::route::RouteGuide;
use super::run::Run;
use super::step_costs::GuideStyle;
use crate::race::{Command, Course, TIME_LIMIT};

/// A beam that has come no nearer for this many moves leaves the search to the explorer.
const PATIENCE: usize = 20;

pub struct Searches<'a> {
    pub budget: Budget<'a>,
    course: &'a Course,
    /// In the order of [`GuideStyle::ALL`].
    guides: &'a [Box<dyn Guide + 'a>],
    explorer: Explorer<'a>,
    best: Run,
    best_moves: Vec<Command>,
    /// The moves that each beam ended with. A run that is slower in all may be faster in parts.
    beam_ways: Vec<Vec<Command>>,
    /// Moves that finish, if perhaps too late, by a way that the guides did not lead to.
    own_way: Option<Vec<Command>>,
}

/// In the order of [`GuideStyle::ALL`].
pub async fn guides(course: &Course) -> Vec<Box<dyn Guide + '_>> {
    let mut guides = Vec::new();
    for style in GuideStyle::ALL {
        guides.push(guide(course, style, &[]).await);
    }
    guides
}

async fn guide<'a>(course: &'a Course, style: GuideStyle, trail: &[DVec2]) -> Box<dyn Guide + 'a> {
    if course.is_plain() {
        Box::new(PlainGuide::new(&course.still_ground(), style, trail))
    } else {
        Box::new(RouteGuide::new(course, style, trail).await)
    }
}

impl<'a> Searches<'a> {
    pub fn new(course: &'a Course, guides: &'a [Box<dyn Guide + 'a>], budget: Budget<'a>) -> Self {
        Self {
            budget,
            course,
            guides,
            explorer: Explorer::new(course, guides),
            best: Run::play(course, Vec::new()),
            best_moves: Vec::new(),
            beam_ways: Vec::new(),
            own_way: None,
        }
    }

    pub fn into_best(self) -> Run {
        self.best
    }

    pub fn best(&self) -> &Run {
        &self.best
    }

    pub fn is_plain(&self) -> bool {
        self.course.is_plain()
    }

    pub fn has_finished(&self) -> bool {
        self.best.time.is_some()
    }

    /// The explorer has got to the finish, in time or not, or another search has without a fall.
    pub fn has_way(&self) -> bool {
        self.explorer.has_finished() || self.has_finished() && self.best.falls == 0
    }

    /// About the work of a beam, for each race of its width, if it gets as far as the best run.
    pub fn work_per_width(&self) -> u64 {
        let mut work = 0;
        moves::replay(self.course, &self.best_moves, |_, race| {
            work += u64::from(race.first().marble.tick_work(&race.ground(self.course)));
        });
        work * moves::key_commands().len() as u64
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
        let guides = self.guides;
        let known_ways = if self.is_plain() { Vec::new() } else { self.known_ways() };
        let moves = self.drive(guides[style as usize].as_ref(), width, Some(PATIENCE), &known_ways).await?;
        self.offer(&moves);
        if !self.has_way() {
            self.explorer.learn(&moves, &mut self.budget);
        }
        ControlFlow::Continue(())
    }

    /// For a plain level, whose own guides know nothing of braking.
    pub async fn follow_route(&mut self, width: usize) -> ControlFlow<()> {
        let route = RouteGuide::new(self.course, GuideStyle::Bold, &[]).await;
        let moves = self.drive(&route, width, None, &self.known_ways()).await?;
        self.offer(&moves);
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
        let Some(own_way) = self.own_way.clone() else { return ControlFlow::Continue(()) };
        let guide = guide(self.course, GuideStyle::Cautious, &self.trail_of(&own_way)).await;
        let moves = self.drive(guide.as_ref(), width, None, &[own_way]).await?;
        if self.offer(&moves) && self.has_finished() {
            self.own_way = Some(moves);
        }
        ControlFlow::Continue(())
    }

    /// Looks for gains close to the best run, which must finish. `leeway` is the [`Pacer`]'s.
    pub async fn polish(&mut self, width: usize, leeway: f64) -> ControlFlow<()> {
        let guides = self.guides;
        let pacer = Pacer::new(self.course, guides[0].as_ref(), &self.best_moves, leeway);
        let moves = self.drive(&pacer, width, None, &self.known_ways()).await?;
        self.offer(&moves);
        ControlFlow::Continue(())
    }

    /// The arguments are those of a [`Beam`].
    async fn drive(
        &mut self,
        guide: &dyn Guide,
        width: usize,
        patience: Option<usize>,
        known_ways: &[Vec<Command>],
    ) -> ControlFlow<(), Vec<Command>> {
        let beam = Beam { guide, width, patience, known_ways, time_to_beat: self.best.time };
        let moves = beam.search(self.course, &mut self.budget).await?;
        self.beam_ways.push(moves.clone());
        ControlFlow::Continue(moves)
    }

    fn known_ways(&self) -> Vec<Vec<Command>> {
        let others = self.beam_ways.iter().filter(|moves| **moves != self.best_moves);
        std::iter::once(&self.best_moves).chain(others).cloned().collect()
    }

    fn trail_of(&self, moves: &[Command]) -> Vec<DVec2> {
        let mut trail = Vec::new();
        moves::replay(self.course, moves, |_, race| trail.push(race.first().marble.position.xy()));
        trail
    }

    /// Returns whether the moves make the best run so far.
    fn offer(&mut self, moves: &[Command]) -> bool {
        let run = Run::of_moves(self.course, moves, self.best.time);
        let is_best = run.beats(&self.best);
        if is_best {
            self.best = run;
            self.best_moves = moves.to_vec();
        }
        is_best
    }
}
