//! The solver's run of each level, which stands in for an author's: embedded for the built-in levels, else cached.
//! Anything wrong with an entry of the cache only means that the solver runs again.
//! That it found no finish is cached too, as the search for none is the longest.

use std::path::PathBuf;
use std::sync::Arc;

use super::replay::{Replay, ReplaySetup};
use super::{ContentKey, Folders, inputs_file};
use crate::level::built_in::{self, BuiltIn};
use crate::level::{Level, Source};
use crate::platform::{atomic, files};
use crate::race::{Command, Course, PHYSICS_VERSION, solver};

/// The name under which the solver races.
pub const SOLVER: &str = "Solver";

/// Its place among [`built_in::all`].
pub fn built_in_index(level: &Level) -> Option<usize> {
    built_in::all().position(|built_in| built_in.level.plays_like(level))
}

/// The commands that finish the built-in level with this index.
pub fn built_in_commands(index: usize) -> Vec<Command> {
    inputs_file::parse(&Source::new(built_in_at(index).demo)).expect("our own inputs file")
}

pub fn built_in(index: usize) -> Replay {
    let level = &built_in_at(index).level;
    record(Arc::clone(level), &Course::new(level).expect("our own level"), built_in_commands(index))
}

fn built_in_at(index: usize) -> &'static BuiltIn {
    built_in::all().nth(index).expect("the index of a built-in level")
}

pub fn record(level: Arc<Level>, course: &Course, commands: Vec<Command>) -> Replay {
    Replay::record(ReplaySetup { level, level_name: "", player: SOLVER, from: None }, course, commands)
}

pub fn load(folders: &Folders, level: &Level) -> Option<Replay> {
    if let Some(index) = built_in_index(level) {
        return Some(built_in(index));
    }
    let mut replay = Replay::read(&path(folders, level)).ok()?;
    // Release 1 cached it under another name.
    replay.player = SOLVER.to_owned();
    (replay.level.plays_like(level) && replay.is_ranked()).then_some(replay)
}

pub fn save(folders: &Folders, replay: &Replay) -> anyhow::Result<()> {
    atomic::write_with_folder(&path(folders, &replay.level), &replay.to_bytes())
}

pub fn is_unsolved(folders: &Folders, level: &Level) -> bool {
    files::is_file(&unsolved_path(folders, level))
}

pub fn save_unsolved(folders: &Folders, level: &Level) -> anyhow::Result<()> {
    atomic::write_with_folder(&unsolved_path(folders, level), &[])
}

/// A later solver tries again.
fn unsolved_path(folders: &Folders, level: &Level) -> PathBuf {
    folders.cache.join(format!(
        "unsolved-{}-{PHYSICS_VERSION}-{}",
        ContentKey::of_level(level),
        solver::VERSION
    ))
}

fn path(folders: &Folders, level: &Level) -> PathBuf {
    folders.cache.join(format!("author-{}-{PHYSICS_VERSION}.replay", ContentKey::of_level(level)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::medals::{Medal, MedalTimes};
    use crate::store::testing::{Scratch, level, run};

    #[test]
    fn every_built_in_level_is_finished_without_a_fall_and_within_its_author_time() {
        for (index, BuiltIn { listed, .. }) in built_in::all().enumerate() {
            let run = built_in(index);
            let medal = run.time.and_then(|time| MedalTimes::new(listed.medals, None).earned(time));
            assert_eq!((medal, run.trajectory.falls()), (Some(Medal::Author), 0), "{}", listed.name);
        }
    }

    #[test]
    fn a_run_comes_back_for_its_own_level_only_and_while_it_is_whole() {
        let Scratch { folders, .. } = &Scratch::new();
        let mut replay = run(&level(1), 0);
        replay.player = SOLVER.to_owned();
        save(folders, &replay).unwrap();
        assert_eq!(load(folders, &level(1)), Some(replay));
        assert_eq!(load(folders, &level(2)), None);
        std::fs::write(path(folders, &level(1)), "damaged").unwrap();
        assert_eq!(load(folders, &level(1)), None);
    }
}
