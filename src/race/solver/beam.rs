//! A beam search: every race kept is played on with each combination of keys, and the most promising stay.
//! When it gets no further, some of them also back up for a run.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::guide::{Guide, Temper};
use super::memory::Memory;
use crate::level::HALF_LENGTH;
use crate::physics::tuning::{GRAVITY, TICK};
use crate::physics::{Marble, Push};
use crate::race::{Command, Course, FALL_HEIGHT, Race, Status, Time};

/// Keys are held for 0.2 s at a time.
const TICKS_PER_MOVE: usize = 24;
const KEYS: [(f64, f64); 9] = [
    (0.0, 1.0),
    (-1.0, 1.0),
    (1.0, 1.0),
    (-1.0, 0.0),
    (1.0, 0.0),
    (-1.0, -1.0),
    (1.0, -1.0),
    (0.0, -1.0),
    (0.0, 0.0),
];
const GIVE_UP: Command = Command { push: Push::NONE, give_up: true };
/// Only a marble slower than this, in units/s, may be stuck and worth giving up.
const STUCK_SPEED: f64 = 100.0;

/// What a second on the clock costs, in units of distance.
const PACE: f64 = 600.0;

/// A move that takes the search fewer units up the course than this has stalled.
const MIN_GAIN: f64 = 30.0;
/// While it stalls, run-ups are tried at one move in this many,
const PATIENCE: usize = 3;
/// by one race in this many,
const RUN_UP_RARITY: usize = 6;
/// backing up for each of these numbers of moves.
const BACKING_MOVES: [usize; 4] = [3, 6, 10, 16];
/// A run-up that is not back after this many moves has met something.
const MAX_RUN_UP_MOVES: usize = 45;
/// A run-up steers against a sideways drift faster than this, in units/s.
const MAX_DRIFT: f64 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Falls {
    Avoided,
    /// A safe spot can lie where no rolling leads.
    Allowed,
}

#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// How many races are kept.
    pub width: usize,
    pub temper: Temper,
    pub falls: Falls,
}

/// A move, and the index of the one before it.
#[derive(Clone, Copy)]
struct Link {
    command: Command,
    previous: Option<usize>,
}

pub struct Candidate {
    pub race: Race,
    /// In units of distance; the lower, the more promising.
    pub cost: f64,
    link: Link,
}

/// A race that is played on from, and the index of its last move.
struct Branch {
    race: Race,
    last: Option<usize>,
}

impl Search {
    /// The commands of the first run to finish, or else of the one that got furthest.
    pub fn run(
        self,
        course: &Course,
        time_to_beat: Option<Time>,
        watch: &mut impl FnMut(f64) -> ControlFlow<()>,
    ) -> ControlFlow<(), Vec<Command>> {
        let start = course.start().position.y;
        let mut tree = Tree {
            course,
            falls: self.falls,
            guide: Guide::new(course.ground(), self.temper),
            deadline: time_to_beat.map_or(f64::INFINITY, Time::seconds),
            links: Vec::new(),
            waiting: BTreeMap::new(),
            best: Best { link: None, time: None, y: start },
        };
        let mut memory = Memory::default();
        let (mut depth, mut beam) = (0, vec![Branch { race: Race::solo(course), last: None }]);
        let (mut frontier, mut moves_stalled) = (start, 0);
        loop {
            let foremost =
                beam.iter().map(|branch| branch.race.first().marble.position.y).fold(start, f64::max);
            moves_stalled = if foremost > frontier + MIN_GAIN { 0 } else { moves_stalled + 1 };
            frontier = frontier.max(foremost);
            for (rank, branch) in beam.iter().enumerate() {
                watch(((tree.best.y - start) / (HALF_LENGTH - start)).min(1.0))?;
                tree.try_each_move(branch, depth);
                if moves_stalled % PATIENCE == PATIENCE - 1 && rank % RUN_UP_RARITY == 0 {
                    BACKING_MOVES.into_iter().for_each(|moves| tree.try_run_up(branch, depth, moves));
                }
            }
            let Some((next_depth, candidates)) =
                tree.waiting.pop_first().filter(|_| tree.best.time.is_none())
            else {
                return ControlFlow::Continue(tree.spell_out_best());
            };
            depth = next_depth;
            let chosen = memory.select(candidates, self.width).into_iter();
            beam =
                chosen.map(|Candidate { race, link, .. }| Branch { race, last: tree.keep(link) }).collect();
        }
    }
}

/// The fastest finish so far or, until there is one, the furthest up the course.
struct Best {
    link: Option<Link>,
    time: Option<Time>,
    y: f64,
}

/// Every line of play that has been kept.
struct Tree<'a> {
    course: &'a Course,
    falls: Falls,
    guide: Guide,
    /// In seconds.
    deadline: f64,
    links: Vec<Link>,
    /// By their depth in moves, so that a race competes with others of its own age.
    waiting: BTreeMap<usize, Vec<Candidate>>,
    best: Best,
}

impl Tree<'_> {
    fn keep(&mut self, link: Link) -> Option<usize> {
        self.links.push(link);
        Some(self.links.len() - 1)
    }

    fn try_each_move(&mut self, branch: &Branch, depth: usize) {
        let is_stuck = branch.race.first().marble.velocity.length() < STUCK_SPEED;
        let give_up = (is_stuck && self.falls == Falls::Allowed).then_some(GIVE_UP);
        for command in KEYS.into_iter().map(|(x, y)| Command::from(Push::new(x, y))).chain(give_up) {
            // A player's clock starts with the first push, so a run must begin with one.
            if depth == 0 && command.push == Push::NONE {
                continue;
            }
            let mut race = branch.race.clone();
            if play_move(&mut race, self.course, command, self.falls, |_| {}).is_continue() {
                self.offer(race, Link { command, previous: branch.last }, depth + 1);
            }
        }
    }

    /// Backs straight down the course, then drives up it until the marble is where it began.
    fn try_run_up(&mut self, branch: &Branch, depth: usize, backing_moves: usize) {
        let (mut race, mut previous) = (branch.race.clone(), branch.last);
        let goal = race.first().marble.position.y;
        for moves in 1..=MAX_RUN_UP_MOVES {
            let drift = race.first().marble.velocity.x;
            let steering = if drift.abs() > MAX_DRIFT { -drift.signum() } else { 0.0 };
            let command = Push::new(steering, if moves <= backing_moves { -1.0 } else { 1.0 }).into();
            if play_move(&mut race, self.course, command, Falls::Avoided, |_| {}).is_break() {
                return;
            }
            let (link, marble) = (Link { command, previous }, race.first().marble);
            if race.is_over() || moves > backing_moves && marble.velocity.y > 0.0 && marble.position.y > goal
            {
                return self.offer(race, link, depth + moves);
            }
            previous = self.keep(link);
        }
    }

    fn offer(&mut self, race: Race, link: Link, depth: usize) {
        let racer = race.first();
        let (time, y) = (racer.finish_time(), racer.marble.position.y);
        let is_best = match (time, self.best.time) {
            (Some(time), Some(best)) => time < best,
            (None, None) => y > self.best.y,
            (time, _) => time.is_some(),
        };
        if is_best {
            self.best = Best { link: Some(link), time, y };
        }
        if !racer.is_done() && racer.clock() < self.deadline {
            let cost = self.guide.remaining(&racer.marble) + racer.clock() * PACE;
            self.waiting.entry(depth).or_default().push(Candidate { race, cost, link });
        }
    }

    /// The command of every tick.
    fn spell_out_best(&self) -> Vec<Command> {
        let before = |link: &Link| link.previous.map(|index| self.links[index]);
        let moves: Vec<Link> = std::iter::successors(self.best.link, before).collect();
        let mut race = Race::solo(self.course);
        let mut commands = Vec::new();
        for link in moves.iter().rev() {
            let _ =
                play_move(&mut race, self.course, link.command, Falls::Allowed, |tick| commands.push(tick));
        }
        commands
    }
}

/// Holds the keys for one move, or until a fall, whose hold it then sits out. Breaks at a fall to be avoided.
fn play_move(
    race: &mut Race,
    course: &Course,
    command: Command,
    falls: Falls,
    mut record: impl FnMut(Command),
) -> ControlFlow<()> {
    let falls_before = race.first().falls;
    for _ in 0..TICKS_PER_MOVE {
        // Stopping a tick early spares the race its search for a safe spot.
        if falls == Falls::Avoided && is_about_to_fall(&race.first().marble) {
            return ControlFlow::Break(());
        }
        race.step(course, &[command]);
        record(command);
        if race.is_over() || race.first().falls > falls_before {
            break;
        }
    }
    if falls == Falls::Avoided && race.first().falls > falls_before {
        return ControlFlow::Break(());
    }
    while matches!(race.first().status, Status::Held(_)) {
        race.step(course, &[]);
        record(Command::default());
    }
    ControlFlow::Continue(())
}

fn is_about_to_fall(marble: &Marble) -> bool {
    marble.position.z + (marble.velocity.z - GRAVITY * TICK) * TICK < FALL_HEIGHT
}
