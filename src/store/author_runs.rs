//! A cache of the solver's run of each level, which is the author's ghost and time.
//! Anything wrong with an entry only means that the solver runs again.

use std::path::PathBuf;

use super::replay::Replay;
use super::{ContentKey, Folders, atomic};
use crate::level::Level;
use crate::race::PHYSICS_VERSION;

/// The name under which the solver races.
pub const AUTHOR: &str = "Author";

pub fn load(folders: &Folders, level: &Level) -> Option<Replay> {
    let replay = Replay::read(&path(folders, level)).ok()?;
    (*replay.level == *level && replay.is_ranked()).then_some(replay)
}

pub fn save(folders: &Folders, replay: &Replay) -> anyhow::Result<()> {
    atomic::write_with_folder(&path(folders, &replay.level), &replay.to_bytes())
}

fn path(folders: &Folders, level: &Level) -> PathBuf {
    folders.cache.join(format!("author-{}-{PHYSICS_VERSION}.replay", ContentKey::of_level(level)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::testing::{Scratch, level, run};

    #[test]
    fn a_run_comes_back_for_its_own_level_only_and_while_it_is_whole() {
        let Scratch { folders, .. } = &Scratch::new();
        let replay = run(&level(1), 0);
        save(folders, &replay).unwrap();
        assert_eq!(load(folders, &level(1)), Some(replay));
        assert_eq!(load(folders, &level(2)), None);
        std::fs::write(path(folders, &level(1)), "damaged").unwrap();
        assert_eq!(load(folders, &level(1)), None);
    }
}
