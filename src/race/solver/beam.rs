//! A beam search: every race kept is played on with each combination of keys, and the most promising stay.
//! When it gets no further, some of them also back up for a run. It is fast, but only where its guide is right.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use glam::Vec3Swizzles;

use super::budget::Budget;
use super::guide::Guide;
use super::moves::{Branch, Falls, History, MoveNode, key_commands};
use super::selection::{Candidate, Selector, Variety};
use crate::level::HALF_LENGTH;
use crate::physics::Push;
use crate::race::{Command, Course, Race, Time};

/// A move that takes the search fewer units on than this has stalled.
const MIN_GAIN: f64 = 30.0;
/// While it stalls, run-ups are tried at one move in this many,
const RUN_UP_INTERVAL: usize = 3;
/// by one race in this many,
const RUN_UP_RARITY: usize = 6;
/// backing up for each of these numbers of moves.
const BACKING_MOVES: [usize; 4] = [3, 6, 10, 16];
/// A run-up that is not back after this many moves has met something.
const MAX_RUN_UP_MOVES: usize = 45;
/// A run-up steers against a sideways drift faster than this, in units/s.
const MAX_DRIFT: f64 = 60.0;
/// From this many units before moving ground, races that lag are kept too.
const TIMING_DISTANCE: f64 = 2500.0;

#[derive(Clone, Copy)]
pub struct Beam<'a> {
    pub guide: &'a dyn Guide,
    /// How many races are kept.
    pub width: usize,
    /// It ends after this many moves in a row that come no nearer to the finish, and have nothing to wait for.
    pub patience: Option<usize>,
    /// The moves of earlier runs. The search takes over from one wherever that is ahead of it.
    pub known_ways: &'a [Vec<Command>],
    pub time_to_beat: Option<Time>,
}

/// Counts the moves since a measure last grew by [`MIN_GAIN`].
struct Stall {
    most: f64,
    moves: usize,
}

impl Stall {
    fn note(&mut self, values: impl Iterator<Item = f64>) {
        let most = values.fold(self.most, f64::max);
        self.moves = if most > self.most + MIN_GAIN { 0 } else { self.moves + 1 };
        self.most = most;
    }
}

impl Beam<'_> {
    /// The moves of the first run to finish, or else of the one that got furthest.
    pub async fn search(self, course: &Course, budget: &mut Budget<'_>) -> ControlFlow<(), Vec<Command>> {
        let start = self.guide.headway(Race::solo(course).first());
        let mut tree = Tree {
            guide: self.guide,
            budget,
            deadline: self.time_to_beat.map_or(f64::INFINITY, Time::seconds),
            history: History::default(),
            waiting: BTreeMap::new(),
            best: Best { node: None, time: None, headway: start },
        };
        for moves in self.known_ways {
            tree.offer_each_move_of(moves, Race::solo(course));
        }
        let mut selector = Selector::new(course);
        let mut beam = vec![Branch { race: Race::solo(course), last: None }];
        let mut depth = 0;
        let mut headway = Stall { most: start, moves: 0 };
        let mut promise = Stall { most: f64::NEG_INFINITY, moves: 0 };
        loop {
            let races = || beam.iter().map(|branch| &branch.race);
            headway.note(races().map(|race| self.guide.headway(race.first())));
            promise.note(races().map(|race| -self.guide.remaining(race)));
            let leader = races().next().map(Race::first);
            let is_timing = leader.is_some_and(|racer| self.guide.meets_movers(racer, TIMING_DISTANCE));
            let tries_run_ups = headway.moves % RUN_UP_INTERVAL == RUN_UP_INTERVAL - 1;
            for (rank, branch) in beam.iter().enumerate() {
                tree.budget.report((headway.most - start) / (HALF_LENGTH - start)).await?;
                tree.try_each_move(branch, depth);
                if tries_run_ups && rank % RUN_UP_RARITY == 0 {
                    for moves in BACKING_MOVES {
                        tree.try_run_up(branch, depth, moves);
                    }
                }
            }
            let moves_stalled = promise.moves.min(headway.moves);
            let is_stuck = !is_timing && self.patience.is_some_and(|patience| moves_stalled >= patience);
            if tree.best.time.is_some() || is_stuck || !tree.budget.has_work_left() {
                break;
            }
            let Some((next_depth, candidates)) = tree.waiting.pop_first() else { break };
            depth = next_depth;
            let branch = |Candidate { race, node, .. }| Branch { race, last: tree.history.keep(node) };
            let variety = if is_timing { Variety::OfSpeedAndLag } else { Variety::OfSpeed };
            beam = selector.select(candidates, self.width, variety).into_iter().map(branch).collect();
        }
        ControlFlow::Continue(tree.history.moves(tree.best.node))
    }
}

/// The fastest finish so far or, until there is one, the furthest.
struct Best {
    node: Option<MoveNode>,
    time: Option<Time>,
    headway: f64,
}

struct Tree<'a, 'm> {
    guide: &'a dyn Guide,
    budget: &'a mut Budget<'m>,
    /// In seconds.
    deadline: f64,
    history: History,
    /// By their depth in moves, so that a race competes with others of its own age.
    waiting: BTreeMap<usize, Vec<Candidate>>,
    best: Best,
}

impl Tree<'_, '_> {
    /// All but its finish, which would end the search before it began.
    fn offer_each_move_of(&mut self, moves: &[Command], mut race: Race) {
        let mut previous = None;
        for (&command, depth) in moves.iter().zip(1..) {
            let _ = self.budget.play_move(&mut race, command, Falls::Allowed, |_| {});
            if race.is_over() {
                return;
            }
            let node = MoveNode { command, previous };
            self.offer(race.clone(), node, depth);
            previous = self.history.keep(node);
        }
    }

    fn try_each_move(&mut self, branch: &Branch, depth: usize) {
        for command in key_commands() {
            // A player's clock starts with the first push, so a run must begin with one.
            if depth == 0 && command.push == Push::NONE {
                continue;
            }
            let mut race = branch.race.clone();
            if self.budget.play_move(&mut race, command, Falls::Avoided, |_| {}).is_continue() {
                self.offer(race, MoveNode { command, previous: branch.last }, depth + 1);
            }
        }
    }

    /// Backs straight away, then drives on until the marble is where it began.
    fn try_run_up(&mut self, branch: &Branch, depth: usize, backing_moves: usize) {
        let mut race = branch.race.clone();
        let mut previous = branch.last;
        let onward = self.guide.run_up_axis(race.first());
        let across = onward.perp();
        let goal = race.first().marble.position.xy().dot(onward);
        for moves in 1..=MAX_RUN_UP_MOVES {
            let drift = race.first().marble.velocity.xy().dot(across);
            let steering = if drift.abs() > MAX_DRIFT { -drift.signum() } else { 0.0 };
            let keys = across * steering + if moves <= backing_moves { -onward } else { onward };
            let command = Push::new(keys.x, keys.y).into();
            if self.budget.play_move(&mut race, command, Falls::Avoided, |_| {}).is_break() {
                return;
            }
            let node = MoveNode { command, previous };
            let marble = race.first().marble;
            let is_back = moves > backing_moves
                && marble.velocity.xy().dot(onward) > 0.0
                && marble.position.xy().dot(onward) > goal;
            if race.is_over() || is_back {
                self.offer(race, node, depth + moves);
                return;
            }
            previous = self.history.keep(node);
        }
    }

    fn offer(&mut self, race: Race, node: MoveNode, depth: usize) {
        let racer = race.first();
        let time = racer.finish_time();
        let headway = self.guide.headway(racer);
        let is_best = match (time, self.best.time) {
            (Some(time), Some(best)) => time < best,
            (None, None) => headway > self.best.headway,
            (time, _) => time.is_some(),
        };
        if is_best {
            self.best = Best { node: Some(node), time, headway };
        }
        if !racer.is_done() && racer.clock() < self.deadline {
            let cost = self.guide.cost(&race);
            self.waiting.entry(depth).or_default().push(Candidate { race, cost, headway, node });
        }
    }
}
