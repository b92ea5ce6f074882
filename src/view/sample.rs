//! A race at one tick, as plain data. It is all that a view knows of a race,
//! so one view shows a live race, a prediction and a replay's trajectory alike.

use glam::{DQuat, DVec3};

use crate::physics::tuning::{BOUNCE, TICK};
use crate::race::{Course, Event, EventKind, Race, Racer, Status, Tick};
use crate::store::replay::{Pose, Replay, Stance};

/// In units/s within a tick: far more than gravity, a push and a trajectory's rounding come to.
const LEAST_LANDING_JOLT: f64 = 80.0;

#[derive(Clone, Debug)]
pub struct RaceSample {
    /// Since the start, without penalties. It is the ground's time.
    pub seconds: f64,
    pub timing: Timing,
    /// By seat.
    pub marbles: Vec<MarbleSample>,
    /// The seats in order of place.
    pub standings: Vec<usize>,
    /// Those of this tick. Only hits, discs and a shut finish are read from them, since all else shows in the marbles.
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Limited,
    Practice,
    /// It was run before, so its last seconds are not counted aloud and its events are not logged.
    Recorded,
}

#[derive(Clone, Copy, Debug)]
pub struct MarbleSample {
    pub position: DVec3,
    pub velocity: DVec3,
    pub rotation: Rotation,
    pub is_grounded: bool,
    /// How fast its surface slides over the ground, in units/s.
    pub slip: f64,
    pub status: Status,
    pub falls: u32,
    pub rings_taken: usize,
    /// Whether other marbles can hit it.
    pub is_clear: bool,
    /// In seconds, with penalties.
    pub clock: f64,
    /// From 1.
    pub place: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Rotation {
    /// In radians a second. The simulation does not keep how far a marble has turned.
    Spin(DVec3),
    Orientation(DQuat),
}

impl RaceSample {
    pub fn of(race: &Race, course: &Course, events: &[Event]) -> Self {
        let racers = race.racers().iter().enumerate();
        Self {
            seconds: race.tick().seconds(),
            timing: if race.is_timed() { Timing::Limited } else { Timing::Practice },
            marbles: racers.map(|(seat, racer)| MarbleSample::of(racer, race.place(course, seat))).collect(),
            standings: race.standings(course),
            events: events.to_vec(),
        }
    }

    /// With each marble moved by its seat's offset.
    pub fn moved_by(mut self, offsets: &[DVec3]) -> Self {
        for (marble, offset) in self.marbles.iter_mut().zip(offsets) {
            marble.position += *offset;
        }
        self
    }

    /// Of a replay at `pose`. `before` is its pose a tick earlier.
    pub fn recorded(replay: &Replay, before: Pose, pose: Pose) -> Self {
        let status = match replay.time {
            Some(time) if pose.clock >= time.seconds() => Status::Finished(time),
            // A trajectory does not say how much of the hold is left.
            _ if pose.stance == Stance::Held => Status::Held(Tick(1)),
            _ => Status::Racing,
        };
        let marble = MarbleSample {
            position: pose.position,
            velocity: pose.velocity,
            rotation: Rotation::Orientation(pose.orientation),
            is_grounded: pose.stance != Stance::Airborne,
            slip: 0.0,
            status,
            falls: pose.falls,
            rings_taken: pose.rings_taken,
            is_clear: true,
            clock: pose.clock,
            place: 1,
        };
        let landing = landing_speed(before, pose).map(|speed| EventKind::Impact { speed });
        let mut events = Vec::from_iter(landing.map(|kind| Event { seat: 0, kind }));
        events.extend(replay.trajectory.events_between(&before, &pose));
        Self {
            seconds: pose.ground_seconds,
            timing: Timing::Recorded,
            marbles: vec![marble],
            standings: vec![0],
            events,
        }
    }
}

impl MarbleSample {
    fn of(racer: &Racer, place: usize) -> Self {
        // The rules leave a marble that is out of the race as it was, speed and all.
        let is_moving = !matches!(racer.status, Status::TimedOut | Status::Retired);
        let marble = racer.marble;
        Self {
            position: marble.position,
            velocity: if is_moving { marble.velocity } else { DVec3::ZERO },
            rotation: Rotation::Spin(if is_moving { marble.spin } else { DVec3::ZERO }),
            is_grounded: marble.footing.is_some(),
            slip: marble.footing.filter(|_| is_moving).map_or(0.0, |footing| footing.slip),
            status: racer.status,
            falls: racer.falls,
            rings_taken: racer.rings_taken(),
            is_clear: racer.is_clear,
            clock: racer.clock(),
            place,
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.status, Status::Finished(_) | Status::TimedOut | Status::Retired)
    }
}

impl Rotation {
    /// The orientation a tick after `before`.
    pub fn after(self, before: DQuat) -> DQuat {
        match self {
            Self::Spin(spin) => (DQuat::from_scaled_axis(spin * TICK) * before).normalize(),
            Self::Orientation(orientation) => orientation,
        }
    }
}

/// A trajectory holds no hits, so a landing is told by the sudden change of velocity.
fn landing_speed(before: Pose, now: Pose) -> Option<f64> {
    // A trajectory shows no speed at its end, or for the cut to a safe spot.
    if before.stance != Stance::Airborne || now.velocity == DVec3::ZERO {
        return None;
    }
    let jolt = now.velocity.distance(before.velocity);
    (jolt > LEAST_LANDING_JOLT).then_some(jolt / (1.0 + BOUNCE))
}
