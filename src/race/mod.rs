//! The rules of the race, as one step function from commands to events.
//! Play, replays and the solver all call it; it knows no window, file or wall clock.

mod course;
mod events;
mod field_grid;
#[cfg(test)]
mod living_tests;
#[cfg(test)]
mod pack_tests;
mod racer;
mod rings;
pub mod rival;
mod safe_spot;
mod safe_trail;
pub mod solver;
mod starting_grid;
mod state;
#[cfg(test)]
mod tests;
mod time;
#[cfg(test)]
pub mod trials;

use arrayvec::ArrayVec;

use serde::{Deserialize, Serialize};

use crate::ground::Ground;
pub use crate::ground::{DEADLY_HEIGHT, PLATFORM_LENGTH};
use crate::physics::Marble;
use crate::physics::crowd::{self, Body, DIAMETER};
use crate::physics::tuning::{RADIUS, TICKS_PER_SECOND};
pub use course::Course;
pub use events::{Command, Event, EventKind};
use racer::ClockMode;
pub use racer::{Racer, Status};
pub use state::{RacerProgress, RacerState};
pub use time::{Tick, Time};

/// Goes up whenever the same commands would give another run.
pub const PHYSICS_VERSION: u32 = 1;

pub const MAX_RACERS: usize = crowd::MAX_MARBLES;
pub const TIME_LIMIT: Tick = Tick(45 * TICKS_PER_SECOND);
/// A marble whose centre is below this, −40, has fallen.
pub const FALL_HEIGHT: f64 = DEADLY_HEIGHT + RADIUS;

/// A marble that was put back is clear once no other's centre is within this many units of its own.
const CLEARANCE: f64 = 1.25 * DIAMETER;

/// Whether marbles hit each other or pass through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Collisions {
    #[default]
    On,
    Off,
}

/// All that changes in a race. What stays the same is the [`Course`].
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    tick: Tick,
    racers: Vec<Racer>,
    clock: ClockMode,
    collisions: Collisions,
    is_timed: bool,
}

impl Race {
    /// One to [`MAX_RACERS`] marbles. The clock runs from the first step.
    pub fn new(marbles: &[Marble]) -> Self {
        assert!((1..=MAX_RACERS).contains(&marbles.len()), "a race has one to eight marbles");
        let mut race = Self {
            tick: Tick(0),
            racers: marbles.iter().copied().map(Racer::new).collect(),
            clock: if marbles.len() == 1 { ClockMode::Own } else { ClockMode::Shared },
            collisions: Collisions::On,
            is_timed: true,
        };
        for seat in 0..marbles.len() {
            race.racers[seat].is_clear = race.has_room(seat);
        }
        race
    }

    /// One to [`MAX_RACERS`] marbles on the starting grid, on one clock even if there is only one.
    /// Each step of `rotation` moves every seat one place to the right.
    pub fn on_grid(course: &Course, count: usize, rotation: usize, collisions: Collisions) -> Self {
        let mut places = starting_grid::places(course, count);
        places.rotate_left(rotation % count.max(1));
        Self { clock: ClockMode::Shared, collisions, ..Self::new(&places) }
    }

    pub fn solo(course: &Course) -> Self {
        Self::new(&[course.start()])
    }

    /// For a start further along the course.
    pub fn with_rings_taken(mut self, count: usize) -> Self {
        self.racers.iter_mut().for_each(|racer| racer.rings_taken = count);
        self
    }

    /// For practice: from now on, time does not run out.
    pub fn lift_time_limit(&mut self) {
        self.is_timed = false;
    }

    pub fn is_timed(&self) -> bool {
        self.is_timed
    }

    /// Moves to another version of the level, which makes it practice. Each marble keeps its place,
    /// lifted on to the new ground, or goes to a safe spot if that ground is deadly.
    pub fn carry_over(&mut self, course: &Course) {
        self.lift_time_limit();
        let ground = self.ground(course);
        for racer in self.racers.iter_mut().filter(|racer| !racer.is_done()) {
            racer.carry_over(course, &ground);
        }
    }

    /// The steps taken so far. A racer's clock adds its penalties to this.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The course's ground as it now is.
    pub fn ground<'a>(&self, course: &'a Course) -> Ground<'a> {
        course.ground_at(self.tick.seconds())
    }

    pub fn racers(&self) -> &[Racer] {
        &self.racers
    }

    /// The racer of a solo race.
    pub fn first(&self) -> &Racer {
        &self.racers[0]
    }

    pub fn collisions(&self) -> Collisions {
        self.collisions
    }

    /// Takes out a racer whose player has left. One who is already done keeps the result.
    pub fn retire(&mut self, seat: usize) {
        if let Some(racer) = self.racers.get_mut(seat).filter(|racer| !racer.is_done()) {
            racer.status = Status::Retired;
        }
    }

    /// The seats in order of place: finishers by time, then the rest by their rings and how far they are, then the retired.
    pub fn standings(&self, course: &Course) -> Vec<usize> {
        let mut seats: Vec<usize> = (0..self.racers.len()).collect();
        seats.sort_by(|&a, &b| self.racers[a].compare_places(&self.racers[b], course));
        seats
    }

    /// From 1. A dead heat shares its place.
    pub fn place(&self, course: &Course, seat: usize) -> usize {
        1 + self
            .racers
            .iter()
            .filter(|other| other.compare_places(&self.racers[seat], course).is_lt())
            .count()
    }

    /// Everyone has finished, run out of time or retired. Further steps only brake the finished marbles.
    pub fn is_over(&self) -> bool {
        self.racers.iter().all(Racer::is_done)
    }

    /// Moves on by one tick. A racer without a command does not push.
    pub fn step(&mut self, course: &Course, commands: &[Command]) -> Vec<Event> {
        let ground_before = self.ground(course);
        self.tick.0 = self.tick.0.saturating_add(1);
        let rules = racer::ClockRules::new(self.clock, self.is_timed);
        let command = |seat: usize| commands.get(seat).copied().unwrap_or_default();
        let mut events = Vec::new();
        let mut bodies = ArrayVec::<Body, MAX_RACERS>::new();
        for (seat, racer) in self.racers.iter_mut().enumerate() {
            if racer.begin_tick(command(seat), &mut |kind| events.push(Event { seat, kind })) {
                let is_solid = racer.is_clear && self.collisions == Collisions::On;
                bodies.push(Body::new(seat, racer.marble, command(seat).push, is_solid));
            }
        }
        crowd::advance(&ground_before, &mut bodies);
        let ground = self.ground(course);
        for (seat, racer) in self.racers.iter_mut().enumerate() {
            let moved = bodies.iter().find(|body| body.label == seat);
            let report = &mut |kind| events.push(Event { seat, kind });
            racer.end_tick(course, &ground, moved, command(seat), rules, report);
        }
        for seat in 0..self.racers.len() {
            if !self.racers[seat].is_clear && self.racers[seat].status == Status::Racing {
                self.racers[seat].is_clear = self.has_room(seat);
            }
        }
        events
    }

    fn has_room(&self, seat: usize) -> bool {
        let position = self.racers[seat].marble.position;
        self.racers.iter().enumerate().all(|(other_seat, other)| {
            other_seat == seat
                || other.status != Status::Racing
                || other.marble.position.distance(position) >= CLEARANCE
        })
    }

    /// Almost surely differs between two races that differ in any bit of a marble or a clock (FNV-1a).
    pub fn checksum(&self) -> u64 {
        let words = self.racers.iter().flat_map(|racer| {
            let Marble { position, velocity, spin, .. } = racer.marble;
            let motion = [position, velocity, spin].into_iter().flat_map(|vector| vector.to_array());
            let rings = (racer.rings_taken > 0).then_some(racer.rings_taken as f64);
            motion.chain([racer.clock(), racer.falls.into()]).chain(rings).map(f64::to_bits)
        });
        let bytes = words.flat_map(u64::to_le_bytes);
        bytes.fold(0xcbf2_9ce4_8422_2325, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }
}
