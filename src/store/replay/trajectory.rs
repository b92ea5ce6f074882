//! Where the marble was at every tick, to be sampled at any moment without simulating.
//! Run time counts the seconds that passed; the race clock also has the penalties on it.

use glam::{DQuat, DVec3, IVec3};

use crate::physics::tuning::{TICK, TICKS_PER_SECOND};
use crate::race::{Racer, Status, Tick, Time};

/// Stored positions are in 1/32 of a unit and spins in 1/8 of a radian a second.
const POSITION_STEP: f64 = 1.0 / 32.0;
const SPIN_STEP: f64 = 1.0 / 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Rolling,
    Airborne,
    /// On its safe spot after a fall.
    Held,
}

/// The marble at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: DVec3,
    pub velocity: DVec3,
    /// How far it has turned since the start.
    pub orientation: DQuat,
    pub stance: Stance,
    /// The race clock, which stops at the finish.
    pub clock: f64,
    pub falls: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sample {
    pub position: IVec3,
    pub spin: IVec3,
    pub stance: Stance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fall {
    /// The first sample on the safe spot.
    pub tick: Tick,
    /// What it added to the clock.
    pub penalty: Tick,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    /// One for tick 0 and one after each tick.
    pub(super) samples: Vec<Sample>,
    pub(super) falls: Vec<Fall>,
    finish: Option<Time>,
    /// The spins summed up, one for each sample.
    orientations: Vec<DQuat>,
}

impl Trajectory {
    /// `samples` is not empty.
    pub(super) fn new(samples: Vec<Sample>, falls: Vec<Fall>, finish: Option<Time>) -> Self {
        let turn = |orientation: &mut DQuat, sample: &Sample| {
            let step = DQuat::from_scaled_axis(sample.spin.as_dvec3() * (SPIN_STEP * TICK));
            *orientation = (step * *orientation).normalize();
            Some(*orientation)
        };
        let orientations = samples.iter().scan(DQuat::IDENTITY, turn).collect();
        Self { samples, falls, finish, orientations }
    }

    /// In seconds of run time, with the braking after the finish.
    pub fn duration(&self) -> f64 {
        (self.samples.len() - 1) as f64 * TICK
    }

    pub fn falls(&self) -> u32 {
        self.falls.len() as u32
    }

    /// In seconds of run time.
    pub fn fall_times(&self) -> impl Iterator<Item = f64> {
        self.falls.iter().map(|fall| fall.tick.seconds())
    }

    /// Before the start and after the end, the marble is at that end of the trajectory.
    pub fn at_run_time(&self, seconds: f64) -> Pose {
        let last = self.samples.len() - 1;
        let ticks = (seconds * f64::from(TICKS_PER_SECOND)).max(0.0).min(last as f64);
        let from = ticks as usize;
        let past = &self.falls[..self.falls.partition_point(|fall| fall.tick.0 as usize <= from)];
        // The move to a safe spot is a cut, not a flight.
        let falls_next = self.falls.get(past.len()).is_some_and(|fall| fall.tick.0 as usize == from + 1);
        let to = if falls_next { from } else { last.min(from + 1) };
        let [here, there] = [from, to].map(|tick| self.samples[tick].position.as_dvec3() * POSITION_STEP);
        let clock = ticks * TICK + past.iter().map(|fall| fall.penalty.seconds()).sum::<f64>();
        Pose {
            position: here.lerp(there, ticks.fract()),
            velocity: (there - here) / TICK,
            orientation: self.orientations[from].lerp(self.orientations[to], ticks.fract()),
            stance: self.samples[from].stance,
            clock: self.finish.map_or(clock, |finish| clock.min(finish.seconds())),
            falls: past.len() as u32,
        }
    }

    /// For a ghost. Through the seconds that a fall added, it waits on its safe spot.
    pub fn at_clock(&self, clock: f64) -> Pose {
        let run_time = self.falls.iter().fold(clock, |time, fall| {
            // Half a tick in, so that rounding cannot put it back before the fall.
            let held_from = fall.tick.seconds() + TICK / 2.0;
            if time > held_from { held_from.max(time - fall.penalty.seconds()) } else { time }
        });
        self.at_run_time(run_time)
    }
}

pub(super) struct TrajectoryRecorder {
    samples: Vec<Sample>,
    falls: Vec<Fall>,
    clock: f64,
}

impl TrajectoryRecorder {
    pub fn new(racer: &Racer) -> Self {
        let mut recorder = Self { samples: Vec::new(), falls: Vec::new(), clock: 0.0 };
        recorder.add(racer);
        recorder
    }

    pub fn add(&mut self, racer: &Racer) {
        if racer.falls as usize > self.falls.len() {
            let penalty = Tick(((racer.clock() - self.clock - TICK) / TICK).round() as u32);
            self.falls.push(Fall { tick: Tick(self.samples.len() as u32), penalty });
        }
        self.clock = racer.clock();
        self.samples.push(Sample {
            position: (racer.marble.position / POSITION_STEP).round().as_ivec3(),
            spin: (racer.marble.spin / SPIN_STEP).round().as_ivec3(),
            stance: match (racer.status, racer.marble.footing) {
                (Status::Held(_), _) => Stance::Held,
                (_, Some(_)) => Stance::Rolling,
                (_, None) => Stance::Airborne,
            },
        });
    }

    pub fn finish(self, time: Option<Time>) -> Trajectory {
        Trajectory::new(self.samples, self.falls, time)
    }
}
