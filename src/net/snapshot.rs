//! The server's datagram: every marble at one tick, rounded to whole numbers of small steps.
//! Each stands alone but for the trails of safe ground, so none that is lost is missed.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::limits::MAX_DATAGRAM_BYTES;
use super::protocol::WireMessage;
use crate::race::{
    Collisions, Command, Course, MAX_RACERS, Race, RacerProgress, RacerState, Status, TIME_LIMIT, Tick,
};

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
    /// On a plain level it takes no byte at all, which makes the snapshot one of protocol 1.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    progress: Option<SentProgress>,
}

/// Eight trails of safe ground would not fit in a datagram, so the seats take turns.
/// Between its turns a player adds to a trail by simulating, as the server does.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SentProgress {
    /// By seat.
    rings_taken: Vec<u8>,
    seat: usize,
    of_seat: RacerProgress,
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
    /// `commands` are those of the step that led here. `turn` goes up by one with each snapshot.
    pub fn of(heat: u32, course: &Course, race: &Race, commands: &[Command], turn: usize) -> Self {
        let racers = race.racers().iter().zip(commands);
        let racers = racers.map(|(racer, &command)| Rounded::new(racer.state(), command)).collect();
        let progress = (!course.is_plain()).then(|| SentProgress::of(race, turn % race.racers().len()));
        Self { heat, tick: race.tick(), arrival: None, racers, progress }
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

    /// Without its rings and trails.
    pub fn race(&self, collisions: Collisions) -> Option<Race> {
        Race::restore(self.tick, collisions, &self.racers.iter().map(Rounded::state).collect::<Vec<_>>()).ok()
    }

    /// On a level with extras. `predicted` is the race as the player had it at this tick,
    /// and gives the trails that this snapshot does not.
    pub fn race_with_progress(&self, course: &Course, predicted: &Race) -> Option<Race> {
        let sent = self.progress.as_ref()?;
        let mut race = self.race(predicted.collisions())?;
        for (seat, &rings_taken) in sent.rings_taken.iter().enumerate() {
            if usize::from(rings_taken) > course.rings().len() {
                return None;
            }
            let trail = if seat == sent.seat {
                sent.of_seat.clone()
            } else {
                predicted.racers().get(seat)?.progress()
            };
            race.restore_progress(seat, &RacerProgress { rings_taken, ..trail }).ok()?;
        }
        Some(race)
    }

    /// The best guess at what each player does next: the same push again.
    pub fn pushes(&self) -> Vec<Command> {
        self.racers.iter().map(|racer| racer.command.push.into()).collect()
    }
}

impl WireMessage for Snapshot {
    const MAX_BYTES: usize = MAX_DATAGRAM_BYTES;

    fn take_from(bytes: &[u8]) -> postcard::Result<(Self, &[u8])> {
        let (snapshot, rest) = postcard::take_from_bytes(bytes)?;
        if rest.is_empty() {
            return Ok((snapshot, rest));
        }
        let (progress, rest) = postcard::take_from_bytes(rest)?;
        Ok((Self { progress, ..snapshot }, rest))
    }

    fn checked(self) -> Option<Self> {
        let seats = self.racers.len();
        let fits = |sent: &SentProgress| sent.rings_taken.len() == seats && sent.seat < seats;
        let is_valid = self.tick <= TIME_LIMIT
            && (1..=MAX_RACERS).contains(&seats)
            && self.progress.as_ref().is_none_or(fits);
        is_valid.then_some(self)
    }
}

impl SentProgress {
    fn of(race: &Race, seat: usize) -> Self {
        let rings_taken = race.racers().iter().map(|racer| racer.rings_taken() as u8).collect();
        Self { rings_taken, seat, of_seat: race.racers()[seat].progress() }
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
