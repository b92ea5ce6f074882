//! Where the marble was at every tick, to be sampled at any moment without simulating.
//! Run time counts the seconds that passed, and is the ground's time; the race clock also has the penalties on it.

use glam::{DQuat, DVec3, IVec3};

use crate::physics::tuning::{TICK, TICKS_PER_SECOND};
use crate::race::{Event, EventKind, Racer, Status, Tick, Time};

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
    /// The run time, by which the ground moves.
    pub ground_seconds: f64,
    /// The race clock, which stops at the finish.
    pub clock: f64,
    pub falls: u32,
    pub rings_taken: usize,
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

/// A disc, a ring or a shut finish that the marble met. Its samples alone would not show these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Encounter {
    /// The first sample after it.
    pub tick: Tick,
    pub kind: EventKind,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trajectory {
    /// One for tick 0 and one after each tick.
    pub(super) samples: Vec<Sample>,
    pub(super) falls: Vec<Fall>,
    /// In order of time.
    pub(super) encounters: Vec<Encounter>,
    /// The ticks of those encounters that are with rings.
    rings: Vec<Tick>,
    finish: Option<Time>,
    /// The spins summed up, one for each sample.
    orientations: Vec<DQuat>,
}

impl Trajectory {
    /// `samples` is not empty.
    pub(super) fn new(
        samples: Vec<Sample>,
        falls: Vec<Fall>,
        encounters: Vec<Encounter>,
        finish: Option<Time>,
    ) -> Self {
        let turn = |orientation: &mut DQuat, sample: &Sample| {
            let step = DQuat::from_scaled_axis(sample.spin.as_dvec3() * (SPIN_STEP * TICK));
            *orientation = (step * *orientation).normalize();
            Some(*orientation)
        };
        let orientations = samples.iter().scan(DQuat::IDENTITY, turn).collect();
        let with_rings = encounters.iter().filter(|each| matches!(each.kind, EventKind::RingTaken { .. }));
        let rings = with_rings.map(|each| each.tick).collect();
        Self { samples, falls, encounters, rings, finish, orientations }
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

    /// The discs, rings and shut finishes that the marble met on its way from one pose to a later one.
    pub fn events_between(&self, earlier: &Pose, later: &Pose) -> impl Iterator<Item = Event> {
        let count_by = |pose: &Pose| {
            let tick = self.ticks_at(pose.ground_seconds) as u32;
            self.encounters.partition_point(|encounter| encounter.tick.0 <= tick)
        };
        let met = self.encounters.get(count_by(earlier)..count_by(later)).unwrap_or_default();
        met.iter().map(|encounter| Event { seat: 0, kind: encounter.kind })
    }

    /// Before the start and after the end, the marble is at that end of the trajectory.
    pub fn at_run_time(&self, seconds: f64) -> Pose {
        let last = self.samples.len() - 1;
        let ticks = self.ticks_at(seconds);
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
            ground_seconds: ticks * TICK,
            clock: self.finish.map_or(clock, |finish| clock.min(finish.seconds())),
            falls: past.len() as u32,
            rings_taken: self.rings.partition_point(|tick| tick.0 as usize <= from),
        }
    }

    /// Through the seconds that a fall added, it waits on its safe spot.
    pub fn at_clock(&self, clock: f64) -> Pose {
        let run_time = self.falls.iter().fold(clock, |time, fall| {
            // Half a tick in, so that rounding cannot put it back before the fall.
            let held_from = fall.tick.seconds() + TICK / 2.0;
            if time > held_from { held_from.max(time - fall.penalty.seconds()) } else { time }
        });
        self.at_run_time(run_time)
    }

    /// A time that only rounding keeps from being a whole tick is that tick.
    fn ticks_at(&self, seconds: f64) -> f64 {
        const ROUNDING: f64 = 1e-6;
        let ticks = (seconds * f64::from(TICKS_PER_SECOND)).max(0.0).min((self.samples.len() - 1) as f64);
        if (ticks - ticks.round()).abs() < ROUNDING { ticks.round() } else { ticks }
    }
}

pub(super) struct TrajectoryRecorder {
    samples: Vec<Sample>,
    falls: Vec<Fall>,
    encounters: Vec<Encounter>,
    clock: f64,
}

impl TrajectoryRecorder {
    pub fn new(racer: &Racer) -> Self {
        let mut recorder =
            Self { samples: Vec::new(), falls: Vec::new(), encounters: Vec::new(), clock: 0.0 };
        recorder.add(racer, &[]);
        recorder
    }

    /// `events` are those of the step that led here.
    pub fn add(&mut self, racer: &Racer, events: &[Event]) {
        let tick = Tick(self.samples.len() as u32);
        for &Event { kind, .. } in events {
            if matches!(kind, EventKind::EnteredDisc(_) | EventKind::RingTaken { .. } | EventKind::FinishShut)
            {
                self.encounters.push(Encounter { tick, kind });
            }
        }
        if racer.falls as usize > self.falls.len() {
            let penalty = Tick(((racer.clock() - self.clock - TICK) / TICK).round() as u32);
            self.falls.push(Fall { tick, penalty });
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
        Trajectory::new(self.samples, self.falls, self.encounters, time)
    }
}
