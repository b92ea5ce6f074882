//! Finds the ways that no guide knows of: jumps, drops, long run-ups and detours.
//! It goes back to a race that it has kept, drives on at random, and keeps whatever gets somewhere new.
//! Its runs are slow, so a beam refines them.

use std::ops::ControlFlow;

use super::archive::{Archive, WAITING_DISTANCE};
use super::budget::Budget;
use super::driver::Driver;
use super::guide::Guide;
use super::moves::{Branch, Falls, GIVE_UP, History, MoveNode, key_commands};
use crate::base::dice::Dice;
use crate::physics::{Marble, Push};
use crate::race::{Command, Course, Race, Racer};

/// In seconds. A beam may yet bring a way that is this slow within the time limit.
const LONGEST_RUN: f64 = 70.0;
/// A try begins with one of these numbers of moves of any key.
const SWERVE_MOVES: [usize; 6] = [0, 0, 1, 1, 2, 3];
/// After those, it ends when this many moves on the ground in a row are nothing new.
const MAX_STALE_MOVES: usize = 4;
/// Where falls are allowed, one try in this many from a place is to give up there.
const GIVE_UP_INTERVAL: u32 = 64;
/// Before moving ground, one try in this many is to stop and wait.
const WAIT_INTERVAL: usize = 8;

pub struct Explorer<'a> {
    guides: &'a [Box<dyn Guide + 'a>],
    start: Branch,
    archive: Archive<'a>,
    history: History,
    dice: Dice,
    /// The last move of the run that has got furthest.
    furthest: Option<MoveNode>,
    most_headway: f64,
    has_finished: bool,
}

impl<'a> Explorer<'a> {
    /// It drives by all of the guides, and ranks places by the first.
    pub fn new(course: &Course, guides: &'a [Box<dyn Guide + 'a>]) -> Self {
        let mut race = Race::solo(course);
        race.lift_time_limit();
        let start = Branch { race, last: None };
        Self {
            guides,
            archive: Archive::new(guides[0].as_ref(), &start),
            start,
            history: History::default(),
            dice: Dice::from_seed(0),
            furthest: None,
            most_headway: f64::NEG_INFINITY,
            has_finished: false,
        }
    }

    /// Takes in another search's run, as far as its first fall.
    pub fn learn(&mut self, moves: &[Command], budget: &mut Budget) {
        let mut branch = self.start.clone();
        for &command in moves {
            let outcome = budget.play_move(&mut branch.race, command, Falls::Avoided, |_| {});
            if outcome.is_break() || branch.race.is_over() {
                return;
            }
            branch.last = self.history.keep(MoveNode { command, previous: branch.last });
            self.archive.offer(&branch);
        }
    }

    /// Goes on until a run finishes, however late, or the work is spent.
    pub async fn search(&mut self, falls: Falls, budget: &mut Budget<'_>) -> ControlFlow<()> {
        while !self.has_finished && budget.has_work_left() {
            budget.report(0.0).await?;
            let (branch, tries) = self.archive.choose(&mut self.dice);
            let gives_up = falls == Falls::Allowed && tries.is_multiple_of(GIVE_UP_INTERVAL);
            let opening = if gives_up { vec![GIVE_UP] } else { self.draw_swerve() };
            self.try_from(branch, &opening, budget);
        }
        ControlFlow::Continue(())
    }

    pub fn has_finished(&self) -> bool {
        self.has_finished
    }

    /// Those of the run that finished, or else of the one that got furthest.
    pub fn moves(&self) -> Vec<Command> {
        self.history.moves(self.furthest)
    }

    fn draw_swerve(&mut self) -> Vec<Command> {
        vec![*self.dice.pick(&key_commands()); *self.dice.pick(&SWERVE_MOVES)]
    }

    fn draw_driver(&mut self, racer: &Racer) -> Driver<'a> {
        let waits =
            self.guides[0].meets_movers(racer, WAITING_DISTANCE) && self.dice.below(WAIT_INTERVAL) == 0;
        if waits { Driver::WAIT } else { Driver::draw(&mut self.dice, &racer.marble, self.guides) }
    }

    fn try_from(&mut self, mut branch: Branch, opening: &[Command], budget: &mut Budget) {
        let driver = self.draw_driver(branch.race.first());
        let max_stale_moves = opening.len() + MAX_STALE_MOVES;
        let mut opening = opening.iter().copied();
        let mut stale_moves = 0;
        while stale_moves < max_stale_moves && branch.race.first().clock() < LONGEST_RUN {
            let command = opening.next().unwrap_or_else(|| driver.command(branch.race.first()));
            // A player's clock starts with the first push, so a run must begin with one.
            if branch.last.is_none() && command.push == Push::NONE {
                return;
            }
            let falls = if command.give_up { Falls::Allowed } else { Falls::Avoided };
            let mut has_touched = false;
            let note_touch = |marble: &Marble| has_touched |= marble.footing.is_some();
            if budget.play_move(&mut branch.race, command, falls, note_touch).is_break() {
                return;
            }
            let node = MoveNode { command, previous: branch.last };
            branch.last = self.history.keep(node);
            self.note_distance(node, &branch.race);
            if self.has_finished {
                return;
            }
            // A flight is not kept: most end in a pit, and little can be done about that in the air.
            if has_touched {
                stale_moves = if self.archive.offer(&branch) { 0 } else { stale_moves + 1 };
            }
        }
    }

    fn note_distance(&mut self, node: MoveNode, race: &Race) {
        let headway = self.guides[0].headway(race.first());
        self.has_finished = race.is_over();
        if self.has_finished || headway > self.most_headway {
            self.furthest = Some(node);
            self.most_headway = headway;
        }
    }
}
