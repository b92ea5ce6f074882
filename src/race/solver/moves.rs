//! What the searches play with: keys that are held for a fifth of a second, and the history of such moves.

use std::ops::ControlFlow;

use crate::physics::tuning::{GRAVITY, TICK};
use crate::physics::{Marble, Push};
use crate::race::{Command, Course, FALL_HEIGHT, Race, Status};

pub const TICKS_PER_MOVE: usize = 24;
/// Every combination of the arrow keys, with none of them last.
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
pub const GIVE_UP: Command = Command { push: Push::NONE, give_up: true };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Falls {
    Avoided,
    /// A safe spot can lie where no rolling leads.
    Allowed,
}

pub fn key_commands() -> [Command; KEYS.len()] {
    KEYS.map(|(x, y)| Push::new(x, y).into())
}

/// Holds the keys for one move, or until a fall, and then waits until the hold is over. Breaks at a fall to be avoided.
pub fn play_move(
    race: &mut Race,
    course: &Course,
    command: Command,
    falls: Falls,
    mut after_tick: impl FnMut(Command, &Race),
) -> ControlFlow<()> {
    let falls_before = race.first().falls;
    for _ in 0..TICKS_PER_MOVE {
        // Stopping a tick early spares the race its search for a safe spot.
        if falls == Falls::Avoided && is_about_to_fall(&race.first().marble) {
            return ControlFlow::Break(());
        }
        race.step(course, &[command]);
        after_tick(command, race);
        if race.is_over() || race.first().falls > falls_before {
            break;
        }
    }
    if falls == Falls::Avoided && race.first().falls > falls_before {
        return ControlFlow::Break(());
    }
    while matches!(race.first().status, Status::Held(_)) {
        race.step(course, &[]);
        after_tick(Command::default(), race);
    }
    ControlFlow::Continue(())
}

fn is_about_to_fall(marble: &Marble) -> bool {
    marble.position.z + (marble.velocity.z - GRAVITY * TICK) * TICK < FALL_HEIGHT
}

/// Plays the moves from the start with no time limit, and tells of each tick.
pub fn replay(course: &Course, moves: &[Command], mut after_tick: impl FnMut(Command, &Race)) {
    let mut race = Race::solo(course);
    race.lift_time_limit();
    for &command in moves {
        if race.is_over() {
            break;
        }
        let _ = play_move(&mut race, course, command, Falls::Allowed, &mut after_tick);
    }
}

/// A move, and the index in the [`History`] of the one before it.
#[derive(Clone, Copy)]
pub struct MoveNode {
    pub command: Command,
    pub previous: Option<usize>,
}

/// A race that is played on from, and the index of its last move.
#[derive(Clone)]
pub struct Branch {
    pub race: Race,
    pub last: Option<usize>,
}

/// Every line of play that a search has kept. Lines share their common beginnings.
#[derive(Default)]
pub struct History {
    nodes: Vec<MoveNode>,
}

impl History {
    /// Returns what the next move has as `previous`.
    pub fn keep(&mut self, node: MoveNode) -> Option<usize> {
        self.nodes.push(node);
        Some(self.nodes.len() - 1)
    }

    /// The moves that end with `last`, from the first on.
    pub fn moves(&self, last: Option<MoveNode>) -> Vec<Command> {
        let before = |node: &MoveNode| node.previous.map(|index| self.nodes[index]);
        let mut moves: Vec<Command> = std::iter::successors(last, before).map(|node| node.command).collect();
        moves.reverse();
        moves
    }
}
