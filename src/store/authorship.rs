//! A level's author's run, when a person drove it. Its time sets the medals in place of the solver's.
//! The player's own are kept by the level's key. Someone else's lies beside the level's file, and travels with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::replay::{Deadline, Replay};
use super::{ContentKey, Folders, author_runs};
use crate::level::Level;
use crate::platform::files;

#[derive(Clone, Debug)]
pub struct Authorship {
    pub run: Arc<Replay>,
    /// It was driven on this computer, so the player may replace it.
    pub is_own: bool,
}

impl Authorship {
    /// The player's own comes first. A built-in level has only the solver's.
    pub fn find(folders: &Folders, level: &Level, file: Option<&Path>) -> Option<Self> {
        let own = read(&own_path(folders, level), level).map(|run| Self { run, is_own: true });
        own.or_else(|| Self::received(read(&path_beside(file?), level)?))
    }

    pub fn received(run: Arc<Replay>) -> Option<Self> {
        may_have_author(&run.level).then_some(Self { run, is_own: false })
    }
}

pub fn may_have_author(level: &Level) -> bool {
    author_runs::built_in_index(level).is_none()
}

#[cfg(feature = "client")]
pub fn save_own(folders: &Folders, run: &Replay) -> anyhow::Result<()> {
    crate::platform::atomic::write_with_folder(&own_path(folders, &run.level), &run.to_bytes())
}

pub fn path_beside(level_file: &Path) -> PathBuf {
    level_file.with_extension("author.replay")
}

fn own_path(folders: &Folders, level: &Level) -> PathBuf {
    folders.authors.join(format!("{}.replay", ContentKey::of_level(level)))
}

/// The run of an earlier version of the level, or of other physics, counts for nothing.
fn read(path: &Path, level: &Level) -> Option<Arc<Replay>> {
    if !files::is_file(path) {
        return None;
    }
    let run = Replay::read(path).and_then(|run| {
        let counts = run.level.plays_like(level) && run.is_ranked();
        counts.then(|| run.verify_by(Deadline::for_strangers()).map(|()| Arc::new(run))).transpose()
    });
    run.inspect_err(|error| log::warn!("{}: {error}", crate::base::names::shown(path))).ok()?
}
