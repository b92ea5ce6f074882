//! The file that a level is saved in, and what the editor last saw of it,
//! so that a save never replaces something that the player has not seen or meant to lose.

use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::base::names;
use crate::base::problem::RefusedFile;
use crate::level::limits::MAX_FILE_BYTES;
use crate::level::{self, Level, built_in};
use crate::level_tools::drawing::{Drawing, has_authors_text};
use crate::level_tools::warnings::playable;
use crate::platform::atomic;
use crate::platform::files;

/// At four bytes each, this leaves room within any file system's limit.
pub const MAX_NAME_CHARS: usize = 40;

/// Why a save needs the player's word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The name belongs to a file that was never opened here.
    Taken,
    Changed,
    Comments,
}

#[derive(Clone, Debug)]
pub struct LevelFile {
    pub path: PathBuf,
    /// Of the bytes last read or written.
    pub hash: Option<String>,
}

impl LevelFile {
    pub fn unseen(path: &Path) -> Self {
        Self { path: files::absolute(path), hash: None }
    }

    pub fn name(&self) -> String {
        names::shown(self.path.file_name().map_or(&self.path, Path::new))
    }

    pub fn load(&mut self) -> Result<Drawing, RefusedFile> {
        // Hashed first: a save that slips in between then raises a question, and is not overwritten.
        let hash = self.hash_on_disk();
        let parsed = level::read(&self.path).and_then(playable);
        let parsed = parsed.map_err(|problem| RefusedFile { file: names::shown(&self.path), problem })?;
        self.hash = hash;
        Ok(Drawing::of_file(&parsed))
    }

    /// A file that has gone has not changed: nothing is lost by writing it again.
    pub fn has_changed(&self) -> bool {
        files::exists(&self.path) && (self.hash.is_none() || self.hash != self.hash_on_disk())
    }

    pub fn obstacle(&self) -> Option<Obstacle> {
        if self.has_changed() {
            return Some(if self.hash.is_some() { Obstacle::Changed } else { Obstacle::Taken });
        }
        level::read(&self.path).is_ok_and(|parsed| has_authors_text(&parsed)).then_some(Obstacle::Comments)
    }

    pub fn save(&mut self, drawing: &Drawing) -> anyhow::Result<()> {
        let text = drawing.to_dat();
        atomic::write_with_folder(&self.path, text.as_bytes())?;
        self.hash = Some(hash(text.as_bytes()));
        Ok(())
    }

    fn hash_on_disk(&self) -> Option<String> {
        // Opening a pipe would wait for its writer.
        if !files::is_file(&self.path) {
            return None;
        }
        files::read(&self.path, MAX_FILE_BYTES + 1).ok().map(|bytes| hash(&bytes))
    }
}

fn hash(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// A file's name that every system takes, for the name that the player typed. `None` if nothing is left of it.
pub fn file_name(typed: &str) -> Option<String> {
    let typed = typed.trim();
    let stem = typed.rsplit_once('.').filter(|(_, end)| end.eq_ignore_ascii_case("dat"));
    let is_gap = |each: char| each.is_whitespace() || each.is_control() || r#"/\:*?"<>|~"#.contains(each);
    let words: Vec<_> =
        stem.map_or(typed, |(stem, _)| stem).split(is_gap).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join(" ").chars().take(MAX_NAME_CHARS).collect();
    let stem = stem.trim_matches(['.', ' ']);
    (!stem.is_empty()).then(|| level::portable::clear_of_devices(&format!("{stem}.dat"), " level"))
}

pub fn replaces_built_in(file_name: &str) -> bool {
    built_in::levels().iter().any(|level| level.listed.file.eq_ignore_ascii_case(file_name))
}

/// The name, numbered if need be so that it replaces nothing.
pub fn free_name(folder: &Path, name: &str) -> String {
    let stem: String = name.chars().take(MAX_NAME_CHARS - 4).collect();
    let is_free = |name: &String| {
        file_name(name).is_some_and(|file| !replaces_built_in(&file) && !files::exists(&folder.join(file)))
    };
    let numbered = (2..1000).map(|number| format!("{stem} {number}"));
    std::iter::once(stem.clone()).chain(numbered).find(is_free).unwrap_or_default()
}

/// What can be kept of a name as a file's, without an extension.
pub fn safe_stem(name: &str) -> String {
    // A file whose name began so would not be listed.
    let file = file_name(name.trim_start_matches('_')).unwrap_or_default();
    file.strip_suffix(".dat").unwrap_or("Level").to_owned()
}

/// The safe stem, and then that with 2, 3 and so on.
pub fn numbered_stems(name: &str) -> impl Iterator<Item = String> {
    let stem = safe_stem(name);
    std::iter::once(stem.clone()).chain((2..1000).map(move |number| format!("{stem} {number}")))
}

/// Saves the level in the folder, unless it is there already. It never replaces another file, or one of the five.
pub fn keep_copy(folder: &Path, name: &str, level: &Level) -> anyhow::Result<PathBuf> {
    let file_names = numbered_stems(name).map(|stem| stem + ".dat").filter(|file| !replaces_built_in(file));
    for path in file_names.map(|file| folder.join(file)) {
        if !files::is_taken(&path) {
            atomic::write_with_folder(&path, level.to_dat().as_bytes())?;
            return Ok(path);
        }
        if files::is_file(&path) && level::read(&path).is_ok_and(|there| there.level == *level) {
            return Ok(path);
        }
    }
    anyhow::bail!("{} has too many levels of this name", names::shown(folder))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::testing::{Scratch, level};

    #[test]
    fn a_typed_name_is_never_a_path() {
        for (typed, file) in [
            (" Zoë's  hill ", Some("Zoë's hill.dat")),
            ("丘 v1.2.DAT", Some("丘 v1.2.dat")),
            ("../..\\up: *", Some("up.dat")),
            ("COM1", Some("COM1 level.dat")),
            (" /. ", None),
        ] {
            assert_eq!(file_name(typed).as_deref(), file);
        }
    }

    #[test]
    fn a_suggested_name_replaces_nothing() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("Meadow 2.dat"), "").unwrap();
        assert_eq!(free_name(folder.path(), "Meadow"), "Meadow 3");
        assert_eq!(free_name(folder.path(), "Dunes"), "Dunes");
    }

    #[test]
    fn keeping_never_replaces_another_level_nor_doubles_the_same() {
        let Scratch { folders, .. } = &Scratch::new();
        let [first, second, again] =
            [1, 2, 1].map(|variant| keep_copy(&folders.levels, "Random 7", &level(variant)).unwrap());
        assert!(first == again && second.ends_with("Random 7 2.dat"));
        assert_eq!(level::read(&first).unwrap().level, *level(1));
        for (name, file) in
            [("Meadow", "Meadow 2.dat"), ("../../up", "up.dat"), ("nul", "nul level.dat"), ("/", "Level.dat")]
        {
            assert_eq!(keep_copy(&folders.levels, name, &level(1)).unwrap(), folders.levels.join(file));
        }
    }
}
