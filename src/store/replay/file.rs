//! A `.replay` file: a signature, the format version, a postcard body, and the SHA-256 of all that.
//! The types here are the format and never change; a new format gets new ones beside them.

use std::iter::repeat_n;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, IVec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::ReplayError::{self, Damaged};
use super::encounters::{self, StoredEncounter};
use super::trajectory::{Fall, Sample, Stance, Trajectory};
use super::{Replay, Splits};
use crate::base::names;
use crate::ground::on_field;
use crate::level::{self, Level};
use crate::physics::Push;
use crate::platform::files;
use crate::race::{Command, Tick, Time};

/// Room for the largest level and the longest run.
pub const MAX_BYTES: usize = 3 << 20;
const SIGNATURE: &[u8; 8] = b"CMREPLAY";
/// The body is a `StoredReplay`. Every plain level is still written so, for release 1 to read.
const PLAIN_VERSION: u32 = 1;
/// The body is a `StoredReplay` and then its `StoredEncounter`s.
const EXTRAS_VERSION: u32 = 2;
const DIGEST_BYTES: usize = 32;
/// Well beyond any run; it bounds what a file can make us allocate.
const MAX_TICKS: usize = 1 << 16;

#[derive(Serialize, Deserialize)]
struct StoredReplay {
    physics: u32,
    level_name: String,
    player: String,
    /// As a `.dat` file.
    level: String,
    from: Option<[f64; 2]>,
    inputs: Vec<HeldCommand>,
    time_ms: Option<u32>,
    checksum: u64,
    splits_ms: Vec<u32>,
    falls: Vec<StoredFall>,
    trajectory: Vec<SampleDelta>,
}

/// One command, for so many ticks.
#[derive(Serialize, Deserialize)]
struct HeldCommand {
    ticks: u32,
    push: [i8; 2],
    give_up: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredFall {
    tick: u32,
    penalty_ticks: u32,
}

/// One sample, as differences that mostly fit a byte each.
#[derive(Serialize, Deserialize)]
struct SampleDelta {
    /// The change in the change of position.
    bend: [i32; 3],
    spin_change: [i32; 3],
    /// An index into `STANCES`.
    stance: u8,
}

const STANCES: [Stance; 3] = [Stance::Rolling, Stance::Airborne, Stance::Held];

/// What the differences of a `SampleDelta` are taken from.
#[derive(Default)]
struct DeltaCoder {
    position: IVec3,
    travel: IVec3,
    spin: IVec3,
}

impl DeltaCoder {
    fn encode(&mut self, sample: &Sample) -> SampleDelta {
        let travel = sample.position.wrapping_sub(self.position);
        let step = SampleDelta {
            bend: travel.wrapping_sub(self.travel).into(),
            spin_change: sample.spin.wrapping_sub(self.spin).into(),
            stance: STANCES.iter().take_while(|&&stance| stance != sample.stance).count() as u8,
        };
        *self = Self { position: sample.position, travel, spin: sample.spin };
        step
    }

    fn decode(&mut self, step: &SampleDelta) -> Option<Sample> {
        self.travel = self.travel.wrapping_add(step.bend.into());
        self.position = self.position.wrapping_add(self.travel);
        self.spin = self.spin.wrapping_add(step.spin_change.into());
        Some(Sample {
            position: self.position,
            spin: self.spin,
            stance: *STANCES.get(usize::from(step.stance))?,
        })
    }
}

impl Replay {
    /// Checks that the file is whole, but does not simulate it.
    pub fn read(path: &Path) -> Result<Self, ReplayError> {
        let bytes = files::read(path, MAX_BYTES + 1).map_err(ReplayError::Unreadable)?;
        Self::from_bytes(&bytes)
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(ReplayError::NotAReplay)?;
        let (version, rest) = rest.split_first_chunk().ok_or(Damaged("it is cut short"))?;
        let version = u32::from_le_bytes(*version);
        if version > EXTRAS_VERSION {
            return Err(ReplayError::Newer(version));
        }
        if bytes.len() > MAX_BYTES {
            return Err(ReplayError::TooLarge);
        }
        let (body, digest) = rest.split_last_chunk::<DIGEST_BYTES>().ok_or(Damaged("it is cut short"))?;
        if Sha256::digest(&bytes[..bytes.len() - DIGEST_BYTES])[..] != digest[..] {
            return Err(Damaged("its checksum does not match"));
        }
        let contents = match version {
            PLAIN_VERSION => decode(body).map(|stored| (stored, Vec::new())),
            _ => decode::<(StoredReplay, Vec<StoredEncounter>)>(body),
        };
        let (stored, encounters) = contents.ok_or(Damaged("its contents make no sense"))?;
        let replay = stored.into_replay(&encounters)?;
        if version != version_for(&replay.level) {
            return Err(Damaged("its level does not belong in its format"));
        }
        Ok(replay)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let version = version_for(&self.level);
        let header = [&SIGNATURE[..], &version.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(&StoredReplay::of(self), header).expect("a body is plain data");
        if version == EXTRAS_VERSION {
            let encounters = encounters::store(&self.trajectory.encounters);
            bytes = postcard::to_extend(&encounters, bytes).expect("a body is plain data");
        }
        bytes.extend(Sha256::digest(&bytes));
        bytes
    }
}

/// The oldest that can hold a run of this level.
fn version_for(level: &Level) -> u32 {
    if level.is_plain() { PLAIN_VERSION } else { EXTRAS_VERSION }
}

/// `None` also if bytes are left over.
fn decode<T: DeserializeOwned>(body: &[u8]) -> Option<T> {
    let (contents, rest) = postcard::take_from_bytes(body).ok()?;
    rest.is_empty().then_some(contents)
}

impl StoredReplay {
    fn of(replay: &Replay) -> Self {
        let hold = |same: &[Command]| {
            let Command { push, give_up } = same[0];
            HeldCommand { ticks: same.len() as u32, push: [push.x, push.y], give_up }
        };
        let fall = |fall: &Fall| StoredFall { tick: fall.tick.0, penalty_ticks: fall.penalty.0 };
        let mut coder = DeltaCoder::default();
        Self {
            physics: replay.physics,
            level_name: replay.level_name.clone(),
            player: replay.player.clone(),
            level: replay.level.to_dat(),
            from: replay.from.map(Into::into),
            inputs: replay.commands.chunk_by(PartialEq::eq).map(hold).collect(),
            time_ms: replay.time.map(|time| time.millis),
            checksum: replay.checksum,
            splits_ms: replay.splits.times.iter().map(|time| time.millis).collect(),
            falls: replay.trajectory.falls.iter().map(fall).collect(),
            trajectory: replay.trajectory.samples.iter().map(|sample| coder.encode(sample)).collect(),
        }
    }

    /// Anyone can compute a checksum, so nothing in a body is taken on trust.
    fn into_replay(self, encounters: &[StoredEncounter]) -> Result<Replay, ReplayError> {
        let level = level::parse(self.level.as_bytes()).map_err(|_| Damaged("its level is not valid"))?.level;
        let from = self.from.map(DVec2::from);
        let ticks: u64 = self.inputs.iter().map(|hold| u64::from(hold.ticks)).sum();
        let rings = level.rings().count();
        let most_splits = if rings > 0 { rings } else { Splits::LINES };
        let is_valid = self.trajectory.len() <= MAX_TICKS
            && ticks < self.trajectory.len() as u64
            && self.falls.is_sorted_by(|earlier, later| earlier.tick < later.tick)
            && self.falls.last().is_none_or(|fall| u64::from(fall.tick) <= ticks)
            && self.splits_ms.len() <= most_splits
            && from.is_none_or(on_field);
        let mut coder = DeltaCoder::default();
        let samples = self.trajectory.iter().map(|step| coder.decode(step)).collect::<Option<Vec<_>>>();
        let samples = samples.filter(|_| is_valid).ok_or(Damaged("its trajectory makes no sense"))?;
        let encounters = encounters::restore(encounters, &level, Tick(ticks as u32))
            .ok_or(Damaged("its discs and rings make no sense"))?;

        let commands = self.inputs.iter().flat_map(|&HeldCommand { ticks, push: [x, y], give_up }| {
            repeat_n(Command { push: Push { x, y }, give_up }, ticks as usize)
        });
        let falls =
            self.falls.iter().map(|fall| Fall { tick: Tick(fall.tick), penalty: Tick(fall.penalty_ticks) });
        let time = self.time_ms.map(|millis| Time { millis });
        Ok(Replay {
            level: Arc::new(level),
            level_name: names::title(&self.level_name),
            player: names::player(&self.player),
            from,
            physics: self.physics,
            time,
            splits: Splits { times: self.splits_ms.iter().map(|&millis| Time { millis }).collect() },
            trajectory: Trajectory::new(samples, falls.collect(), encounters, time),
            commands: commands.collect(),
            checksum: self.checksum,
        })
    }
}
