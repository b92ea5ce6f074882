//! One solo run, complete in itself: the level, the commands, the result and the trajectory.
//! The commands prove it; the trajectory plays it, even after the physics has been retuned.

mod deadline;
mod encounters;
mod file;
mod splits;
#[cfg(test)]
mod tests;
mod trajectory;

use std::io;
use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use crate::base::names;
use crate::level::Level;
use crate::physics::Marble;
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::platform::atomic;
use crate::race::{Command, Course, PHYSICS_VERSION, Race, Time};
pub use deadline::Deadline;
pub use splits::Splits;
use trajectory::TrajectoryRecorder;
pub use trajectory::{Pose, Stance, Trajectory};

pub const EXTENSION: &str = "replay";
/// The trajectory goes on past the finish, so that a ghost is seen to brake.
const RUN_OUT_TICKS: u32 = 2 * TICKS_PER_SECOND;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("the file cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("this is not a Crazy Marbles replay")]
    NotAReplay,
    #[error("the file is over the limit of {} MB for a replay", file::MAX_BYTES >> 20)]
    TooLarge,
    #[error("this replay is from a newer Crazy Marbles (format {0}); update the game to open it")]
    Newer(u32),
    #[error("this replay is damaged or has been edited: {0}")]
    Damaged(&'static str),
    #[error(
        "this replay has physics version {0} and the game has {PHYSICS_VERSION}, so it plays but cannot be verified"
    )]
    OtherPhysics(u32),
    #[error("this replay takes too long to verify")]
    TooSlow,
}

/// Who runs where.
pub struct ReplaySetup<'a> {
    pub level: Arc<Level>,
    pub level_name: &'a str,
    pub player: &'a str,
    /// A point of the field to rest the marble on, in place of the start.
    pub from: Option<DVec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub level: Arc<Level>,
    pub level_name: String,
    pub player: String,
    pub from: Option<DVec2>,
    pub physics: u32,
    /// `None` for a run that did not finish.
    pub time: Option<Time>,
    pub splits: Splits,
    pub trajectory: Trajectory,
    commands: Vec<Command>,
    /// Of the race after the last command.
    checksum: u64,
}

impl Replay {
    /// Runs the commands, one a tick, until they or the race end. `course` is that of the setup's level.
    pub fn record(setup: ReplaySetup, course: &Course, commands: impl IntoIterator<Item = Command>) -> Self {
        let start = setup.from.map_or(course.start(), |at| Marble::resting(&course.ground_at(0.0), at));
        let mut race = Race::new(&[start]);
        let mut recorder = TrajectoryRecorder::new(race.first());
        let mut splits = Splits::default();
        let mut used = Vec::new();
        for command in commands {
            let events = race.step(course, &[command]);
            used.push(command);
            recorder.add(race.first(), &events);
            splits.update(&setup.level, race.first());
            if race.is_over() {
                break;
            }
        }
        let time = race.first().finish_time();
        let checksum = race.checksum();
        if time.is_some() {
            for _ in 0..RUN_OUT_TICKS {
                race.step(course, &[]);
                recorder.add(race.first(), &[]);
            }
        }
        Self {
            level: setup.level,
            level_name: names::title(setup.level_name),
            player: names::player(setup.player),
            from: setup.from,
            physics: PHYSICS_VERSION,
            time,
            splits,
            trajectory: recorder.finish(time),
            commands: used,
            checksum,
        }
    }

    /// Reads someone else's replay: one of today's physics must also verify.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        let replay = Self::read(path)?;
        match replay.verify() {
            Ok(()) | Err(ReplayError::OtherPhysics(_)) => Ok(replay),
            Err(error) => Err(error),
        }
    }

    /// As [`Self::open`], but one of other physics is refused too.
    pub fn read_verified(path: &Path) -> Result<Self, ReplayError> {
        let replay = Self::read(path)?;
        replay.verify().map(|()| replay)
    }

    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        atomic::write(path, &self.to_bytes())
    }

    /// Runs the commands again, which must give this very replay.
    pub fn verify(&self) -> Result<(), ReplayError> {
        self.verify_by(Deadline::NEVER)
    }

    pub fn verify_by(&self, deadline: Deadline) -> Result<(), ReplayError> {
        if self.has_old_physics() {
            return Err(ReplayError::OtherPhysics(self.physics));
        }
        let course = Course::new(&self.level).map_err(|_| ReplayError::Damaged("its level has no start"))?;
        let Self { level, level_name, player, from, .. } = self;
        let setup = ReplaySetup { level: level.clone(), level_name, player, from: *from };
        if Self::record(setup, &course, deadline.cut(&self.commands)) == *self {
            Ok(())
        } else if deadline.has_passed() {
            Err(ReplayError::TooSlow)
        } else {
            Err(ReplayError::Damaged("its inputs do not give the run that it shows"))
        }
    }

    /// Where to draw it beside a live run that has this clock and this time on the ground. A ghost goes by the clock,
    /// so that penalties show. On ground that moves it goes by the ground, or it would roll through the hills.
    pub fn ghost_pose(&self, clock: f64, ground_seconds: f64) -> Pose {
        if self.level.movers().next().is_some() {
            self.trajectory.at_run_time(ground_seconds)
        } else {
            self.trajectory.at_clock(clock)
        }
    }

    /// One for each tick.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Whether one player drove both alike, whatever the level is called.
    pub fn is_same_run(&self, other: &Self) -> bool {
        (&self.player, self.from, &self.commands) == (&other.player, other.from, &other.commands)
    }

    pub fn has_old_physics(&self) -> bool {
        self.physics != PHYSICS_VERSION
    }

    /// Whether it is a finish from the start under today's physics, as a new record must be.
    pub fn is_ranked(&self) -> bool {
        self.time.is_some() && self.from.is_none() && !self.has_old_physics()
    }
}

pub fn is_replay_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}
