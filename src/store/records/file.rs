//! One record as a JSON file.
//! The types here are the format and never change; a new format gets new ones beside them.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Leg, Record};
use crate::base::names;
use crate::base::problem::printable;
use crate::platform::{atomic, files};
use crate::race::Time;
use crate::store::Versioned;
use crate::store::replay::is_replay_file;

pub const EXTENSION: &str = "json";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("a record cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("this record is from a newer Crazy Marbles, and was left alone")]
    Newer,
    #[error("a record is damaged ({0})")]
    Damaged(String),
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    version: u32,
    player: String,
    title: String,
    time_ms: u32,
    physics: u32,
    saved_at_ms: u64,
    legs: Vec<StoredLeg>,
}

#[derive(Serialize, Deserialize)]
struct StoredLeg {
    level: String,
    time_ms: u32,
    falls: u32,
    retries: u32,
    replay: String,
}

pub fn write(record: &Record) -> anyhow::Result<()> {
    let leg = |leg: &Leg| StoredLeg {
        level: leg.level_name.clone(),
        time_ms: leg.time.millis,
        falls: leg.falls,
        retries: leg.retries,
        replay: leg.replay.clone(),
    };
    let stored = StoredRecord {
        version: VERSION,
        player: record.player.clone(),
        title: record.title.clone(),
        time_ms: record.time.millis,
        physics: record.physics,
        saved_at_ms: record.saved_at,
        legs: record.legs.iter().map(leg).collect(),
    };
    atomic::write_with_folder(&record.path, (serde_json::to_string_pretty(&stored)? + "\n").as_bytes())
}

pub fn read(path: &Path) -> Result<Record, RecordError> {
    let bytes = files::read(path, MAX_BYTES).map_err(RecordError::Unreadable)?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let damaged = |error: serde_json::Error| RecordError::Damaged(printable(&error.to_string()));
    if serde_json::from_slice::<Versioned>(json).map_err(damaged)?.version > VERSION {
        return Err(RecordError::Newer);
    }
    let stored: StoredRecord = serde_json::from_slice(json).map_err(damaged)?;
    let legs = stored.legs.into_iter().map(StoredLeg::into_leg).collect::<Result<Vec<_>, _>>()?;
    let time = Time { millis: stored.time_ms };
    if legs.is_empty() || time != legs.iter().map(|leg| leg.time).sum() {
        return Err(RecordError::Damaged("its times do not add up".to_owned()));
    }
    Ok(Record {
        player: names::player(&stored.player),
        title: names::title(&stored.title),
        time,
        physics: stored.physics,
        saved_at: stored.saved_at_ms,
        legs,
        path: path.to_owned(),
    })
}

impl StoredLeg {
    fn into_leg(self) -> Result<Leg, RecordError> {
        // The replay is deleted when its record is beaten, so it must be ours to delete.
        if self.replay.contains(['/', '\\', ':']) || !is_replay_file(Path::new(&self.replay)) {
            return Err(RecordError::Damaged("its replay is not in the replays folder".to_owned()));
        }
        let Self { level, time_ms, falls, retries, replay } = self;
        Ok(Leg { level_name: names::title(&level), time: Time { millis: time_ms }, falls, retries, replay })
    }
}
