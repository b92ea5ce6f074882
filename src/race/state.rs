//! A racer as plain data, for a snapshot: all that the step reads, and nothing else.
//! A race rebuilt from exact states goes on bit for bit like the one that they were taken from.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::racer::ClockMode;
use super::safe_spot::Rescue;
use super::safe_trail::{Mark, SafeTrail};
use super::{Collisions, MAX_RACERS, Race, Racer, Status, TIME_LIMIT, Tick};
use crate::level::extra_limits::MAX_RINGS;
use crate::physics::{Footing, Marble};

/// No position, speed or spin in a race comes near this.
const MAX_MAGNITUDE: f64 = 1e8;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RacerState {
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    pub spin: [f64; 3],
    /// The normal of the ground that it stands on; `None` in the air.
    pub footing: Option<[f64; 3]>,
    pub status: Status,
    pub falls: u32,
    pub is_clear: bool,
    /// This and `last_rescue` decide only where the next fall puts it.
    pub last_touch: [f64; 2],
    /// Where it was last lost, and where it was then put.
    pub last_rescue: Option<[[f64; 2]; 2]>,
}

/// What a racer has beside its [`RacerState`] on a level with extras.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RacerProgress {
    pub rings_taken: u8,
    /// The safe ground that it has rolled over, the oldest first. Like the rest, it decides only where a fall puts it.
    pub marks: Vec<Mark>,
    pub before_ring: Option<Mark>,
    pub put_back_at: u32,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("no race can be in this state")]
pub struct ImpossibleState;

impl Racer {
    pub fn state(&self) -> RacerState {
        let Marble { position, velocity, spin, footing } = self.marble;
        RacerState {
            position: position.into(),
            velocity: velocity.into(),
            spin: spin.into(),
            footing: footing.map(|footing| footing.normal.into()),
            status: self.status,
            falls: self.falls,
            is_clear: self.is_clear,
            last_touch: self.last_touch.into(),
            last_rescue: self.last_rescue.map(|rescue| [rescue.lost_at.into(), rescue.put_at.into()]),
        }
    }

    pub fn progress(&self) -> RacerProgress {
        RacerProgress {
            rings_taken: self.rings_taken as u8,
            marks: self.trail.marks.to_vec(),
            before_ring: self.trail.before_ring,
            put_back_at: self.trail.put_back_at,
        }
    }
}

impl RacerState {
    fn is_possible(&self) -> bool {
        let vectors = [self.position, self.velocity, self.spin].into_iter().chain(self.footing).flatten();
        let places = self.last_rescue.into_iter().flatten().chain([self.last_touch]).flatten();
        vectors.chain(places).all(|number| number.abs() < MAX_MAGNITUDE)
            && self.status != Status::Held(Tick(0))
            && self.falls <= TIME_LIMIT.0
    }

    fn racer(&self, tick: Tick) -> Racer {
        let marble = Marble {
            position: self.position.into(),
            velocity: self.velocity.into(),
            spin: self.spin.into(),
            footing: self.footing.map(|normal| Footing::firm(DVec3::from(normal))),
        };
        let rescue =
            |[lost_at, put_at]: [[f64; 2]; 2]| Rescue { lost_at: lost_at.into(), put_at: put_at.into() };
        Racer {
            marble,
            status: self.status,
            falls: self.falls,
            is_clear: self.is_clear,
            clock: tick.min(TIME_LIMIT),
            last_touch: DVec2::from(self.last_touch),
            last_rescue: self.last_rescue.map(rescue),
            rings_taken: 0,
            trail: SafeTrail::default(),
        }
    }
}

impl Race {
    /// A race from [`Race::on_grid`], as it was at `tick`. The states may come from anybody.
    pub fn restore(
        tick: Tick,
        collisions: Collisions,
        states: &[RacerState],
    ) -> Result<Self, ImpossibleState> {
        if !(1..=MAX_RACERS).contains(&states.len()) || !states.iter().all(RacerState::is_possible) {
            return Err(ImpossibleState);
        }
        let racers = states.iter().map(|state| state.racer(tick)).collect();
        Ok(Self { tick, racers, clock: ClockMode::Shared, collisions, is_timed: true })
    }

    /// Completes [`Race::restore`] for one seat. This too may come from anybody.
    pub fn restore_progress(&mut self, seat: usize, progress: &RacerProgress) -> Result<(), ImpossibleState> {
        let racer = self.racers.get_mut(seat).ok_or(ImpossibleState)?;
        let marks = progress.marks.as_slice().try_into().map_err(|_| ImpossibleState)?;
        if usize::from(progress.rings_taken) > MAX_RINGS {
            return Err(ImpossibleState);
        }
        racer.rings_taken = progress.rings_taken.into();
        racer.trail =
            SafeTrail { marks, before_ring: progress.before_ring, put_back_at: progress.put_back_at };
        Ok(())
    }
}
