//! The rules of the race, as one step function from commands to events.
//! Play, replays and the solver all call it; it knows no window, file or wall clock.

mod course;
mod racer;
mod safe_spot;
pub mod solver;
#[cfg(test)]
mod tests;
mod time;
#[cfg(test)]
pub mod trials;

use glam::DVec3;
use serde::{Deserialize, Serialize};

pub use crate::ground::{DEADLY_HEIGHT, PLATFORM_LENGTH};
use crate::physics::tuning::{RADIUS, TICKS_PER_SECOND};
use crate::physics::{Marble, Push};
pub use course::Course;
pub use racer::{Racer, Status};
pub use time::{Tick, Time};

/// Goes up whenever the same commands would give another run.
pub const PHYSICS_VERSION: u32 = 1;

pub const MAX_RACERS: usize = 8;
pub const TIME_LIMIT: Tick = Tick(45 * TICKS_PER_SECOND);
/// A marble whose centre is below this, −40, has fallen.
pub const FALL_HEIGHT: f64 = DEADLY_HEIGHT + RADIUS;

/// What one player does for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub push: Push,
    pub give_up: bool,
}

impl From<Push> for Command {
    fn from(push: Push) -> Self {
        Self { push, give_up: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// The racer's place in [`Race::racers`].
    pub seat: usize,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// It hit the ground at this many units/s along the normal.
    Impact {
        speed: f64,
    },
    /// It fell or was given up, and is already on its safe spot; these say how it left.
    Fell {
        position: DVec3,
        velocity: DVec3,
    },
    /// The hold after a fall is over.
    Released,
    Finished(Time),
    TimedOut,
}

impl EventKind {
    /// The name under which `--verbose` logs it, if it does.
    pub fn log_name(self) -> Option<&'static str> {
        match self {
            Self::Fell { .. } => Some("fell"),
            Self::Finished(_) => Some("finished"),
            Self::TimedOut => Some("timeout"),
            Self::Impact { .. } | Self::Released => None,
        }
    }
}

/// All that changes in a race. What stays the same is the [`Course`].
#[derive(Clone, Debug, PartialEq)]
pub struct Race {
    tick: Tick,
    racers: Vec<Racer>,
    is_timed: bool,
}

impl Race {
    /// One to [`MAX_RACERS`] marbles. The clock runs from the first step.
    pub fn new(marbles: &[Marble]) -> Self {
        assert!((1..=MAX_RACERS).contains(&marbles.len()), "a race has one to eight marbles");
        Self { tick: Tick(0), racers: marbles.iter().copied().map(Racer::new).collect(), is_timed: true }
    }

    pub fn solo(course: &Course) -> Self {
        Self::new(&[course.start()])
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
        for racer in self.racers.iter_mut().filter(|racer| !racer.is_done()) {
            racer.carry_over(course);
        }
    }

    /// The steps taken so far. A racer's clock adds its penalties to this.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn racers(&self) -> &[Racer] {
        &self.racers
    }

    /// The racer of a solo race.
    pub fn first(&self) -> &Racer {
        &self.racers[0]
    }

    /// Everyone has finished or run out of time. Further steps only brake the finished marbles.
    pub fn is_over(&self) -> bool {
        self.racers.iter().all(Racer::is_done)
    }

    /// Moves on by one tick. A racer without a command keeps its hands off.
    pub fn step(&mut self, course: &Course, commands: &[Command]) -> Vec<Event> {
        self.tick.0 += 1;
        let terms = racer::Terms::new(self.racers.len(), self.is_timed);
        let mut events = Vec::new();
        for (seat, racer) in self.racers.iter_mut().enumerate() {
            let command = commands.get(seat).copied().unwrap_or_default();
            racer.step(course, command, terms, &mut |kind| events.push(Event { seat, kind }));
        }
        events
    }

    /// Differs, all but surely, between two races that differ in any bit of a marble or a clock (FNV-1a).
    pub fn checksum(&self) -> u64 {
        let words = self.racers.iter().flat_map(|racer| {
            let Marble { position, velocity, spin, .. } = racer.marble;
            let motion = [position, velocity, spin].into_iter().flat_map(|vector| vector.to_array());
            motion.chain([racer.clock(), racer.falls.into()]).map(f64::to_bits)
        });
        let bytes = words.flat_map(u64::to_le_bytes);
        bytes.fold(0xcbf2_9ce4_8422_2325, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }
}
