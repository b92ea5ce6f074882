//! The server's datagram: every marble at one tick, rounded to whole numbers of small steps.
//! Each stands alone, so none that is lost is missed.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::limits::MAX_DATAGRAM_BYTES;
use super::protocol::WireMessage;
use crate::race::{Collisions, Command, MAX_RACERS, Race, RacerState, Status, TIME_LIMIT, Tick};

/// Steps to the unit. Each is as fine as it can be without usually taking another byte.
const POSITION: f64 = 128.0;
const VELOCITY: f64 = 256.0;
const SPIN: f64 = 128.0;
const NORMAL: f64 = 4096.0;
const PLACE: f64 = 128.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub heat: u32,
    pub tick: Tick,
    /// What the receiver must add to its clock, in milliseconds, to get the time since the countdown began
    /// at which its inputs arrive. It is for the slowest that came since the last snapshot, if any did.
    pub arrival: Option<i64>,
    racers: Vec<Rounded>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Rounded {
    position: [i32; 3],
    velocity: [i32; 3],
    spin: [i32; 3],
    footing: Option<[i32; 3]>,
    status: Status,
    falls: u32,
    is_clear: bool,
    last_touch: [i32; 2],
    last_rescue: Option<[[i32; 2]; 2]>,
    command: Command,
}

impl Snapshot {
    /// `commands` are those of the step that led here.
    pub fn of(heat: u32, race: &Race, commands: &[Command]) -> Self {
        let racers = race.racers().iter().zip(commands);
        let racers = racers.map(|(racer, &command)| Rounded::new(racer.state(), command)).collect();
        Self { heat, tick: race.tick(), arrival: None, racers }
    }

    pub fn for_one(&self, arrival: Option<i64>) -> Self {
        Self { arrival, ..self.clone() }
    }

    /// Of two that have come since the player last looked, the later, with the slower of their arrivals.
    pub fn or_newer(self, other: Option<Self>) -> Self {
        let Some(other) = other.filter(|other| other.heat >= self.heat) else { return self };
        let arrival = if other.heat == self.heat { self.arrival.max(other.arrival) } else { other.arrival };
        let newer = if (other.heat, other.tick) > (self.heat, self.tick) { other } else { self };
        Self { arrival, ..newer }
    }

    pub fn race(&self, collisions: Collisions) -> Option<Race> {
        Race::restore(self.tick, collisions, &self.racers.iter().map(Rounded::state).collect::<Vec<_>>()).ok()
    }

    /// The best guess at what each player does next: the same push again.
    pub fn pushes(&self) -> Vec<Command> {
        self.racers.iter().map(|racer| racer.command.push.into()).collect()
    }
}

impl WireMessage for Snapshot {
    const MAX_BYTES: usize = MAX_DATAGRAM_BYTES;

    fn checked(self) -> Option<Self> {
        (self.tick <= TIME_LIMIT && (1..=MAX_RACERS).contains(&self.racers.len())).then_some(self)
    }
}

impl Rounded {
    fn new(state: RacerState, command: Command) -> Self {
        Self {
            position: round(state.position, POSITION),
            velocity: round(state.velocity, VELOCITY),
            spin: round(state.spin, SPIN),
            footing: state.footing.map(|normal| round(normal, NORMAL)),
            status: state.status,
            falls: state.falls,
            is_clear: state.is_clear,
            last_touch: round(state.last_touch, PLACE),
            last_rescue: state.last_rescue.map(|places| places.map(|place| round(place, PLACE))),
            command,
        }
    }

    fn state(&self) -> RacerState {
        let unit = |normal| DVec3::from(scale(normal, NORMAL)).normalize_or(DVec3::Z).into();
        RacerState {
            position: scale(self.position, POSITION),
            velocity: scale(self.velocity, VELOCITY),
            spin: scale(self.spin, SPIN),
            footing: self.footing.map(unit),
            status: self.status,
            falls: self.falls,
            is_clear: self.is_clear,
            last_touch: scale(self.last_touch, PLACE),
            last_rescue: self.last_rescue.map(|places| places.map(|place| scale(place, PLACE))),
        }
    }
}

fn round<const N: usize>(numbers: [f64; N], steps: f64) -> [i32; N] {
    numbers.map(|number| (number * steps).round() as i32)
}

fn scale<const N: usize>(numbers: [i32; N], steps: f64) -> [f64; N] {
    numbers.map(|number| f64::from(number) / steps)
}
