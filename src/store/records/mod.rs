//! The top ten of each level and each set. Every record is a file of its own,
//! so two copies of the game never write the same file, and damage to one file costs one record.

#[cfg(all(test, unix))]
mod disaster_tests;
mod file;
#[cfg(test)]
mod tests;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};

use super::replay::{self, Replay, ReplayError};
use super::{ContentKey, Folders};
use crate::base::names::{self, shown};
use crate::level::Level;
use crate::platform::{atomic, clock, files};
use crate::race::{PHYSICS_VERSION, Time};

pub const TOP: usize = 10;
const LEVEL_PREFIX: &str = "level-";
const SET_PREFIX: &str = "set-";

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub player: String,
    /// What the level or the set was called at the time.
    pub title: String,
    pub time: Time,
    pub physics: u32,
    /// Milliseconds since 1970.
    pub saved_at: u64,
    /// One for a level's record, and one for each level of a set.
    pub legs: Vec<Leg>,
    path: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Leg {
    pub level_name: String,
    pub time: Time,
    pub falls: u32,
    /// Time-outs and restarts before this finish.
    pub retries: u32,
    /// A file's name in the replays folder.
    replay: String,
}

/// One level of a run through a set.
#[derive(Clone, Copy)]
pub struct Finish<'a> {
    pub replay: &'a Replay,
    /// Time-outs and restarts before it.
    pub retries: u32,
}

#[derive(Clone, Debug, Default)]
pub struct RecordTable {
    /// Today's physics first, and within each version the fastest first.
    records: Vec<Record>,
    pub is_set: bool,
    /// Files that were damaged, unreadable or too new, for the player to be told.
    pub notices: Vec<String>,
}

/// What came of offering a run to its table.
#[derive(Clone, Debug)]
pub struct Placement {
    /// `None` if the run is in no top ten, and so was not kept.
    pub record: Option<Record>,
    /// Indexes into the table's `top` and `top_clean`.
    pub rank: Option<usize>,
    pub clean_rank: Option<usize>,
    pub table: RecordTable,
}

impl Record {
    /// Such a record is shown, but neither beats nor is beaten by today's.
    pub fn has_old_physics(&self) -> bool {
        self.physics != PHYSICS_VERSION
    }

    pub fn is_clean(&self) -> bool {
        self.legs.iter().all(|leg| leg.retries == 0)
    }

    pub fn falls(&self) -> u32 {
        self.legs.iter().fold(0, |sum, leg| sum.saturating_add(leg.falls))
    }
}

impl RecordTable {
    /// The top ten, followed by that of each older version of the physics.
    pub fn top(&self) -> Vec<&Record> {
        self.top_of(|_| true)
    }

    /// Under today's physics.
    #[cfg(feature = "client")]
    pub fn best(&self) -> Option<&Record> {
        self.records.first().filter(|best| !best.has_old_physics())
    }

    /// The top ten among a set's runs with no time-out and no restart.
    pub fn top_clean(&self) -> Vec<&Record> {
        self.top_of(Record::is_clean)
    }

    /// Those in either top ten.
    pub fn all(&self) -> Vec<&Record> {
        let top = self.top();
        let clean = self.top_clean();
        self.records.iter().filter(|record| top.contains(record) || clean.contains(record)).collect()
    }

    /// The latest name of its level or set.
    pub fn title(&self) -> &str {
        self.records.iter().max_by_key(|record| record.saved_at).map_or("", |record| &record.title)
    }

    fn top_of(&self, admits: fn(&Record) -> bool) -> Vec<&Record> {
        let versions = self.records.chunk_by(|one, next| one.physics == next.physics);
        versions.flat_map(|records| records.iter().filter(|record| admits(record)).take(TOP)).collect()
    }

    /// Of two equal times, the earlier stays ahead.
    fn sort(&mut self) {
        self.records.sort_by_cached_key(|record| {
            let version = (record.has_old_physics(), std::cmp::Reverse(record.physics));
            (version, record.time, record.saved_at, record.path.clone())
        });
    }
}

/// A handle on the folders. It holds no records itself, so it always sees what another copy has saved.
#[derive(Clone, Debug)]
pub struct Records {
    tables: PathBuf,
    replays: PathBuf,
}

impl Records {
    pub fn new(folders: &Folders) -> Self {
        Self { tables: folders.records.clone(), replays: folders.replays.clone() }
    }

    pub fn of_level(&self, level: &Level) -> RecordTable {
        read_table(&self.level_folder(level))
    }

    pub fn of_set<'a>(&self, levels: impl IntoIterator<Item = &'a Level>) -> RecordTable {
        read_table(&self.set_folder(levels))
    }

    /// Levels before sets, each by name.
    pub fn all_tables(&self) -> anyhow::Result<Vec<RecordTable>> {
        let folders = list(&self.tables).with_context(|| format!("cannot read {}", shown(&self.tables)))?;
        let mut tables: Vec<_> =
            folders.iter().filter(|path| files::is_folder(path)).map(|path| read_table(path)).collect();
        tables.sort_by_cached_key(|table| (table.is_set, table.title().to_lowercase()));
        Ok(tables)
    }

    /// Saves a finish under the replay's player, if it makes the top ten. It is on disk on return.
    pub fn add_level(&self, replay: &Replay) -> anyhow::Result<Placement> {
        self.add(&self.level_folder(&replay.level), &replay.level_name, &[Finish { replay, retries: 0 }])
    }

    /// The same for a run through a whole set, under the last replay's player.
    pub fn add_set(&self, name: &str, finishes: &[Finish]) -> anyhow::Result<Placement> {
        self.add(&self.set_folder(finishes.iter().map(|finish| &*finish.replay.level)), name, finishes)
    }

    /// Puts a name, given after the finish, on a record and its replays.
    pub fn rename(&self, record: &mut Record, player: &str) -> anyhow::Result<()> {
        record.player = names::player(player);
        if !files::exists(&record.path) {
            return Ok(());
        }
        file::write(record)?;
        for leg in &record.legs {
            let path = self.replay_path(leg);
            if let Ok(mut replay) = Replay::read(&path) {
                replay.player = record.player.clone();
                replay.save(&path)?;
            }
        }
        Ok(())
    }

    pub fn replay_path(&self, leg: &Leg) -> PathBuf {
        self.replays.join(&leg.replay)
    }

    /// A damaged replay is set aside, and its record stands.
    pub fn replay(&self, leg: &Leg) -> anyhow::Result<Replay> {
        let path = self.replay_path(leg);
        Replay::read(&path).map_err(|error| match error {
            ReplayError::Unreadable(_) | ReplayError::Newer(_) => anyhow!("{}: {error}", shown(&path)),
            _ => anyhow!(set_aside(&path, &error.to_string())),
        })
    }

    fn level_folder(&self, level: &Level) -> PathBuf {
        self.tables.join(format!("{LEVEL_PREFIX}{}", ContentKey::of_level(level)))
    }

    fn set_folder<'a>(&self, levels: impl IntoIterator<Item = &'a Level>) -> PathBuf {
        self.tables.join(format!("{SET_PREFIX}{}", ContentKey::of_set(levels)))
    }

    fn add(&self, folder: &Path, title: &str, finishes: &[Finish]) -> anyhow::Result<Placement> {
        let record = new_record(folder, title, finishes)?;
        let mut table = read_table(folder);
        table.records.push(record.clone());
        table.sort();
        let rank_in = |top: Vec<&Record>| top.iter().position(|other| **other == record);
        let rank = rank_in(table.top());
        let clean_rank = rank_in(table.top_clean());
        if rank.or(clean_rank).is_none() {
            table.records.retain(|other| *other != record);
            return Ok(Placement { record: None, rank, clean_rank, table });
        }
        // The replays go first, so that no record is ever on disk without them.
        let mut legs = record.legs.iter().zip(finishes);
        legs.try_for_each(|(leg, finish)| {
            atomic::write_with_folder(&self.replay_path(leg), &finish.replay.to_bytes())
        })
        .and_then(|()| file::write(&record))
        .inspect_err(|_| self.remove(&record))?;
        // A record that ten on disk beat can never come back, whatever another copy adds meanwhile.
        let kept = table.all();
        for beaten in table.records.iter().filter(|other| !kept.contains(other)) {
            self.remove(beaten);
        }
        Ok(Placement { record: Some(record), rank, clean_rank, table })
    }

    /// What cannot be removed only takes up room.
    fn remove(&self, record: &Record) {
        let _ = files::remove(&record.path);
        if !files::exists(&record.path) {
            for leg in &record.legs {
                let _ = files::remove(&self.replay_path(leg));
            }
        }
    }
}

fn new_record(folder: &Path, title: &str, finishes: &[Finish]) -> anyhow::Result<Record> {
    ensure!(
        finishes.iter().all(|finish| finish.replay.is_ranked()),
        "only a finish from the start is a record"
    );
    let last = finishes.last().context("a set has at least one level")?;
    let saved_at = clock::now_unix().as_millis() as u64;
    let leg = |&Finish { replay, retries }: &Finish| {
        let time = replay.time.unwrap_or_default();
        let file =
            format!("{}-{time}-{}.{}", names::for_file(&replay.level_name), unique(), replay::EXTENSION);
        Leg {
            level_name: replay.level_name.clone(),
            time,
            falls: replay.trajectory.falls(),
            retries,
            replay: file,
        }
    };
    let legs: Vec<_> = finishes.iter().map(leg).collect();
    let time: Time = legs.iter().map(|leg| leg.time).sum();
    Ok(Record {
        player: names::player(&last.replay.player),
        title: names::title(title),
        time,
        physics: PHYSICS_VERSION,
        saved_at,
        legs,
        path: folder.join(format!("{time}-{}.{}", unique(), file::EXTENSION)),
    })
}

/// Ten random hexadecimal digits, which keep the files of equal times apart.
fn unique() -> String {
    format!("{:010x}", clock::fresh_seed() >> 24)
}

fn read_table(folder: &Path) -> RecordTable {
    let is_set = folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with(SET_PREFIX));
    let mut table = RecordTable { is_set, ..RecordTable::default() };
    let files = list(folder).unwrap_or_else(|error| {
        table.notices.push(format!("cannot read {}: {error}", shown(folder)));
        Vec::new()
    });
    for path in
        files.iter().filter(|path| path.extension().is_some_and(|extension| extension == file::EXTENSION))
    {
        match file::read(path) {
            Ok(record) => table.records.push(record),
            // Another copy of the game has just beaten it.
            Err(file::RecordError::Unreadable(error)) if error.kind() == ErrorKind::NotFound => {}
            Err(error @ file::RecordError::Damaged(_)) => {
                table.notices.push(set_aside(path, &error.to_string()))
            }
            Err(error) => table.notices.push(format!("{}: {error}", shown(path))),
        }
    }
    table.sort();
    table
}

/// A folder that does not exist yet is empty. Hidden files are the system's, or saves in progress.
fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = match files::list(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        listed => listed?,
    };
    paths.retain(|path| !files::is_hidden(path));
    paths.sort();
    Ok(paths)
}

/// Returns what to tell the player.
fn set_aside(path: &Path, reason: &str) -> String {
    match atomic::set_aside(path) {
        Ok(aside) => format!("{reason}; it was set aside as {}", shown(&aside)),
        Err(_) => format!("{}: {reason}", shown(path)),
    }
}
