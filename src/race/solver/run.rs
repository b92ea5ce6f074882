//! A list of commands and what comes of it.
//! Its figures are those of a fresh race, so they cannot differ from a replay's.

use glam::{DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::moves::{self, Falls};
use crate::physics::Push;
use crate::race::{Command, Course, Race, TIME_LIMIT, Time};

/// Where the marble is after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TrailPoint {
    pub position: DVec3,
    pub is_airborne: bool,
    /// In seconds, with penalties.
    pub clock: f64,
    /// Where this goes up, the trail jumps to a safe spot.
    pub falls: u32,
    pub rings_taken: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// One for each tick.
    pub commands: Vec<Command>,
    /// `None` if it does not finish.
    pub time: Option<Time>,
    pub falls: u32,
    /// The start, then a point for each command.
    pub trail: Vec<TrailPoint>,
    /// The best on the trail, and its index there.
    furthest: (Reach, usize),
}

/// How far a marble has got. The greater is the further.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
struct Reach {
    rings_taken: usize,
    /// To the next ring or the finish.
    nearness: f64,
}

impl Run {
    /// Commands after the end of the race are dropped.
    pub fn play(course: &Course, commands: Vec<Command>) -> Self {
        Self::play_from(Race::solo(course), course, commands)
    }

    /// `race` has one marble.
    pub fn play_from(mut race: Race, course: &Course, commands: Vec<Command>) -> Self {
        let mut run = Self::at_start(course, &race);
        for command in commands {
            if race.is_over() {
                break;
            }
            race.step(course, &[command]);
            run.add_tick(course, command, &race);
        }
        run
    }

    /// Each command is held for one move. The run is broken off once it is too late to beat `time_to_beat`.
    pub(super) fn of_moves(course: &Course, moves: &[Command], time_to_beat: Option<Time>) -> Self {
        let deadline = time_to_beat.map_or(f64::INFINITY, Time::seconds);
        let mut race = Race::solo(course);
        let mut run = Self::at_start(course, &race);
        for &command in moves {
            if race.is_over() || race.first().clock() >= deadline {
                break;
            }
            let add_tick = |command, race: &Race| run.add_tick(course, command, race);
            let _ = moves::play_move(&mut race, course, command, Falls::Allowed, add_tick);
        }
        run
    }

    /// What a player gets without steering.
    pub fn holding_up(course: &Course) -> Self {
        Self::play(course, vec![Push::new(0.0, 1.0).into(); TIME_LIMIT.0 as usize])
    }

    /// The place on the trail that is nearest to the first ring not taken, or else furthest up the course.
    pub fn furthest(&self) -> DVec3 {
        self.trail[self.furthest.1].position
    }

    pub fn rings_taken(&self) -> usize {
        self.furthest.0.rings_taken
    }

    pub fn beats(&self, other: &Self) -> bool {
        match (self.time, other.time) {
            (Some(time), Some(other_time)) => time < other_time,
            (None, None) => self.furthest.0 > other.furthest.0,
            (time, _) => time.is_some(),
        }
    }

    fn at_start(course: &Course, race: &Race) -> Self {
        let start = TrailPoint::of(race);
        let furthest = (Reach::of(course, &start), 0);
        Self { commands: Vec::new(), time: None, falls: 0, trail: vec![start], furthest }
    }

    fn add_tick(&mut self, course: &Course, command: Command, race: &Race) {
        let point = TrailPoint::of(race);
        let reach = Reach::of(course, &point);
        if reach >= self.furthest.0 {
            self.furthest = (reach, self.trail.len());
        }
        self.commands.push(command);
        self.trail.push(point);
        self.time = race.first().finish_time();
        self.falls = point.falls;
    }
}

impl TrailPoint {
    fn of(race: &Race) -> Self {
        let racer = race.first();
        Self {
            position: racer.marble.position,
            is_airborne: racer.marble.footing.is_none(),
            clock: racer.clock(),
            falls: racer.falls,
            rings_taken: racer.rings_taken(),
        }
    }
}

impl Reach {
    fn of(course: &Course, point: &TrailPoint) -> Self {
        let nearness = match course.rings().get(point.rings_taken) {
            Some(ring) => -ring.center.distance(point.position.xy()),
            None => point.position.y,
        };
        Self { rings_taken: point.rings_taken, nearness }
    }
}
