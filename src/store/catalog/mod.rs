//! The levels on offer: the built-in set, other sets, and custom levels by file name.
//! A broken file is listed with its problem and hides no other.

mod listing;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::problem::{Problem, printable};
use crate::level::list::{LevelList, Listed, ListedMedals, name_of};
use crate::level::{self, Level, built_in, portable};
use crate::level_tools::warnings::playable;
use crate::platform::files;
use listing::Listing;
use listing::is_list_file;
#[cfg(feature = "client")]
pub use listing::{is_level_or_list, visible_paths};

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// `None` for a built-in level with no file on disk.
    pub path: Option<PathBuf>,
    /// The name of a MIDI file, if a list gives one.
    pub music: Option<String>,
    /// Where that list is, since its music may lie there too.
    pub list_folder: Option<PathBuf>,
    pub medals: ListedMedals,
    pub level: Result<Arc<Level>, Problem>,
    /// About its file.
    pub warnings: Vec<Problem>,
    /// About what its list says of it. Each message names the list and the line.
    pub list_warnings: Vec<Problem>,
}

/// Levels that are played in order, with totals.
#[derive(Clone, Debug)]
pub struct Set {
    pub name: String,
    /// Its list or its folder; `None` for the built-in set.
    pub path: Option<PathBuf>,
    /// Empty when, and only when, there is a `problem`.
    pub entries: Vec<Entry>,
    pub problem: Option<Problem>,
}

#[derive(Clone, Debug)]
pub struct Catalog {
    /// Every one of its entries has a level.
    pub built_in: Set,
    pub sets: Vec<Set>,
    pub custom: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub enum Opened {
    Level(Entry),
    Set(Set),
}

/// Opens a level file, a list or a folder that the user has named or dropped.
pub fn open(path: &Path) -> Opened {
    open_set(path).map_or_else(|| Opened::Level(Entry::from_file(path)), Opened::Set)
}

/// `None` if the path is neither a list nor a folder. A folder with a list in it stands for that list.
pub fn open_set(path: &Path) -> Option<Set> {
    if !files::is_folder(path) {
        return is_list_file(path).then(|| Set::from_list(path));
    }
    Some(match Listing::of(path) {
        Ok(Listing { lists, levels, .. }) => {
            lists.first().map_or_else(|| Set::from_files(path, &levels), |list| Set::from_list(list))
        }
        Err(problem) => Set::broken(path, problem),
    })
}

impl Entry {
    /// Reads a level file; reloading one is reading it again.
    pub fn from_file(path: &Path) -> Self {
        let (level, warnings) = match level::read(path).and_then(playable) {
            Ok(parsed) => (Ok(Arc::new(parsed.level)), parsed.warnings),
            Err(problem) => (Err(problem), Vec::new()),
        };
        let medals = ListedMedals::default();
        Self {
            name: name_of(path),
            path: Some(path.to_owned()),
            music: None,
            list_folder: None,
            medals,
            level,
            warnings,
            list_warnings: Vec::new(),
        }
    }

    /// For a level that has no file: from the editor, the generator or a replay.
    pub fn unsaved(name: &str, level: Arc<Level>) -> Self {
        Self {
            name: name.to_owned(),
            path: None,
            music: None,
            list_folder: None,
            medals: ListedMedals::default(),
            level: Ok(level),
            warnings: Vec::new(),
            list_warnings: Vec::new(),
        }
    }

    fn named_by(self, listed: &Listed, list: &Path) -> Self {
        let list_name = list.file_name().unwrap_or_default().to_string_lossy();
        let in_list = |warning: &Problem| Problem::new(format!("{list_name}, {warning}"), &warning.help);
        Self {
            name: listed.name.clone(),
            music: listed.music.clone(),
            list_folder: list.parent().map(Path::to_owned),
            list_warnings: listed.warnings.iter().map(in_list).collect(),
            medals: listed.medals,
            level: self.level.map(|level| Arc::new(level.with_default_world(listed.world))),
            ..self
        }
    }
}

impl Set {
    fn from_list(path: &Path) -> Self {
        match LevelList::read(path) {
            Ok(list) => Self::from_parsed_list(path, &list),
            Err(problem) => Self::broken(path, problem),
        }
    }

    fn from_parsed_list(path: &Path, list: &LevelList) -> Self {
        let folder = path.parent().unwrap_or(Path::new(""));
        let entry =
            |listed: &Listed| Entry::from_file(&portable::find(folder, &listed.file)).named_by(listed, path);
        let is_usual_name = path.file_name().is_some_and(|name| name == built_in::LIST_FILE);
        let unnamed = || if is_usual_name { folder_name(folder) } else { name_of(path) };
        let name = list.name.clone().unwrap_or_else(unnamed);
        Self {
            name,
            path: Some(path.to_owned()),
            entries: list.levels.iter().map(entry).collect(),
            problem: None,
        }
    }

    fn from_files(folder: &Path, files: &[PathBuf]) -> Self {
        if files.is_empty() {
            let help = "put .dat files, or a level list, straight into it";
            return Self::broken(folder, Problem::new("this folder holds no level", help));
        }
        let entries = files.iter().map(|file| Entry::from_file(file)).collect();
        Self { name: folder_name(folder), path: Some(folder.to_owned()), entries, problem: None }
    }

    fn broken(path: &Path, problem: Problem) -> Self {
        Self {
            name: folder_name(path),
            path: Some(path.to_owned()),
            entries: Vec::new(),
            problem: Some(problem),
        }
    }

    /// Every level in order, or `None` if the set cannot be played through.
    pub fn levels(&self) -> Option<Vec<Arc<Level>>> {
        let levels = self.entries.iter().map(|entry| entry.level.clone().ok());
        levels.collect::<Option<Vec<_>>>().filter(|levels| !levels.is_empty())
    }
}

impl Catalog {
    /// Folders that are missing or named twice do no harm. Of two replacements for a level, the first wins.
    pub fn scan(folders: &[PathBuf]) -> Self {
        let mut catalog = Self { built_in: embedded_set(), sets: Vec::new(), custom: Vec::new() };
        let mut seen = Vec::new();
        let mut loose = Vec::new();
        for folder in folders {
            let Some(real) = files::real_path(folder) else { continue };
            if files::is_folder(&real) && !seen.contains(&real) {
                seen.push(real);
                loose.extend(catalog.add_folder(folder));
            }
        }
        for file in loose {
            catalog.add_level(&file);
        }
        catalog.sets.sort_by_cached_key(|set| listing::natural_key(&set.name));
        catalog.custom.sort_by_cached_key(|entry| listing::natural_key(&entry.name));
        catalog
    }

    /// The built-in set first.
    pub fn all_sets(&self) -> impl Iterator<Item = &Set> {
        std::iter::once(&self.built_in).chain(&self.sets)
    }

    /// Adds the sets in a searched folder, and returns the level files that are in none of them.
    fn add_folder(&mut self, folder: &Path) -> Vec<PathBuf> {
        let Some(listing) = self.list(folder) else { return Vec::new() };
        for path in &listing.lists {
            match LevelList::read(path) {
                Ok(list) if lists_the_built_in_files(&list) => self.relabel_built_in(&list, path),
                Ok(list) => self.sets.push(Set::from_parsed_list(path, &list)),
                Err(problem) => self.sets.push(Set::broken(path, problem)),
            }
        }
        for subfolder in &listing.folders {
            self.add_subfolder(subfolder);
        }
        let is_loose = |file: &PathBuf| built_in_named_like(file).is_some() || !self.is_in_a_set(file);
        listing.levels.into_iter().filter(is_loose).collect()
    }

    fn add_subfolder(&mut self, folder: &Path) {
        let Some(Listing { lists, mut levels, .. }) = self.list(folder) else { return };
        self.sets.extend(lists.iter().map(|list| Set::from_list(list)));
        levels.retain(|file| !self.is_in_a_set(file));
        if !lists.is_empty() {
            self.custom.extend(levels.iter().map(|file| Entry::from_file(file)));
        } else if !levels.is_empty() {
            self.sets.push(Set::from_files(folder, &levels));
        }
    }

    fn list(&mut self, folder: &Path) -> Option<Listing> {
        match Listing::of(folder) {
            Ok(listing) => Some(listing),
            Err(problem) => {
                self.sets.push(Set::broken(folder, problem));
                None
            }
        }
    }

    fn is_in_a_set(&self, file: &Path) -> bool {
        self.sets.iter().flat_map(|set| &set.entries).any(|entry| entry.path.as_deref() == Some(file))
    }

    fn relabel_built_in(&mut self, list: &LevelList, path: &Path) {
        if list != built_in::list() {
            self.built_in.name = list.name.clone().unwrap_or(self.built_in.name.clone());
            for (entry, listed) in self.built_in.entries.iter_mut().zip(&list.levels) {
                *entry = entry.clone().named_by(listed, path);
            }
        }
    }

    fn add_level(&mut self, file: &Path) {
        let entry = Entry::from_file(file);
        let (Some(index), Ok(level)) = (built_in_named_like(file), &entry.level) else {
            self.custom.push(entry);
            return;
        };
        let original = &built_in::levels()[index];
        let slot = &mut self.built_in.entries[index];
        if level.with_default_world(original.level.world) == *original.level {
            // The same level, but now with a file to watch and to edit.
            slot.path = slot.path.take().or(entry.path);
        } else if slot.level.as_ref() == Ok(&original.level) {
            // The times that came with the original say nothing about its replacement.
            let medals = if slot.medals == original.listed.medals { entry.medals } else { slot.medals };
            *slot = Entry {
                path: entry.path,
                medals,
                level: entry.level,
                warnings: entry.warnings,
                ..slot.clone()
            };
        } else if slot.level != entry.level {
            self.custom.push(entry);
        }
    }
}

fn embedded_set() -> Set {
    let entry = |built_in::BuiltIn { listed, level }: &built_in::BuiltIn| Entry {
        name: listed.name.clone(),
        path: None,
        music: listed.music.clone(),
        list_folder: None,
        medals: listed.medals,
        level: Ok(level.clone()),
        warnings: Vec::new(),
        list_warnings: Vec::new(),
    };
    let name = built_in::list().name.clone().unwrap_or_default();
    Set { name, path: None, entries: built_in::levels().iter().map(entry).collect(), problem: None }
}

fn built_in_named_like(file: &Path) -> Option<usize> {
    let name = file.file_name()?;
    built_in::list().levels.iter().position(|listed| name.eq_ignore_ascii_case(&listed.file))
}

fn lists_the_built_in_files(list: &LevelList) -> bool {
    let files = list.levels.iter().map(|listed| listed.file.trim_start_matches("./").to_lowercase());
    files.eq(built_in::list().levels.iter().map(|listed| listed.file.as_str()))
}

/// Also for a folder given as `.`, which has no name of its own.
fn folder_name(folder: &Path) -> String {
    let whole = std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned());
    printable(&whole.file_name().unwrap_or(whole.as_os_str()).to_string_lossy())
}
