//! The levels on offer: the built-in set, the Tour, other sets, and custom levels by file name.
//! A broken file is listed with its problem and hides no other.

mod listing;
#[cfg(test)]
mod tests;
mod tour;
mod zipped;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ContentKey;
use super::replay::Replay;
use crate::base::problem::{Problem, printable};
use crate::level::built_in::{self, BuiltIn};
use crate::level::list::{LevelList, Listed, ListedMedals, name_of};
use crate::level::{self, Level, World, portable};
use crate::level_tools::warnings::playable;
use crate::platform::files;
use listing::Listing;
pub use listing::is_level_or_list;
use listing::is_list_file;
#[cfg(feature = "client")]
pub use listing::visible_paths;
pub use tour::cups;
#[cfg(feature = "client")]
pub use zipped::MAX_LEVELS as MAX_ZIPPED_LEVELS;

#[derive(Clone, Debug)]
pub struct Entry {
    pub name: String,
    /// Its idea in one line, if a list gives it.
    pub about: Option<String>,
    /// `None` for a built-in level with no file on disk.
    pub path: Option<PathBuf>,
    /// The name of a MIDI file, if a list gives one.
    pub music: Option<String>,
    /// Where that list is, since its music may lie there too.
    pub list_folder: Option<PathBuf>,
    /// The world that the list gives, which `level` has unless its file names another.
    pub list_world: Option<World>,
    pub medals: ListedMedals,
    pub level: Result<Arc<Level>, Problem>,
    /// The author's run that came with it in a code.
    pub author_run: Option<Arc<Replay>>,
    /// About its file.
    pub warnings: Vec<Problem>,
    /// About what its list says of it. Each message names the list and the line.
    pub list_warnings: Vec<Problem>,
}

/// Levels that are played in order, with totals.
#[derive(Clone, Debug)]
pub struct Set {
    pub name: String,
    /// Its list or its folder; `None` for the built-in set and the Tour's cups.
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

/// Opens a level file, a list, a folder or a zip that the user has named or dropped.
pub fn open(path: &Path) -> Opened {
    open_set(path)
        .map_or_else(|| Opened::Level(Entry::from_file(path).in_world(world_listed_for(path))), Opened::Set)
}

/// The world that a list in a level file's own folder gives it.
pub fn world_listed_for(file: &Path) -> Option<World> {
    let file = files::real_path(file)?;
    let folder = file.parent()?;
    let lists = Listing::of(folder).ok()?.lists;
    let mut levels = lists.iter().filter_map(|list| LevelList::read(list).ok()).flat_map(|list| list.levels);
    levels.find(|listed| listed.world.is_some() && portable::find(folder, &listed.file) == file)?.world
}

/// `None` if the path is neither a list nor a folder. A folder with a list in it stands for that list.
pub fn open_set(path: &Path) -> Option<Set> {
    if !files::is_folder(path) {
        return is_list_file(path).then(|| Set::from_list(path));
    }
    let folder = zipped::set_folder(path);
    Some(match zipped::check_folder(&folder).and_then(|()| Listing::of(&folder)) {
        Ok(Listing { lists, levels, .. }) => {
            lists.first().map_or_else(|| Set::from_files(&folder, &levels), |list| Set::from_list(list))
        }
        Err(problem) => Set::broken(path, problem),
    })
}

impl Entry {
    pub fn from_file(path: &Path) -> Self {
        let (level, warnings) = match level::read(path).and_then(playable) {
            Ok(parsed) => (Ok(Arc::new(parsed.level)), parsed.warnings),
            Err(problem) => (Err(problem), Vec::new()),
        };
        Self { path: Some(path.to_owned()), warnings, ..Self::new(name_of(path), level) }
    }

    /// For a level that has no file: from the editor, the generator or a replay.
    pub fn unsaved(name: &str, level: Arc<Level>) -> Self {
        Self::new(name.to_owned(), Ok(level))
    }

    pub fn embedded(BuiltIn { listed, level, .. }: &BuiltIn) -> Self {
        Self::unsaved(&listed.name, Arc::clone(level)).described_by(listed)
    }

    /// With the level that this file now holds, and all that its list says of it.
    pub fn with_file(&self, path: &Path) -> Self {
        let Self { path, level, warnings, .. } = Self::from_file(path);
        Self { path, level, warnings, ..self.clone() }.in_world(self.list_world)
    }

    /// Its file, unless that is in a zip and so cannot be saved.
    pub fn own_file(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| files::zip_of(path).is_none())
    }

    /// Whether it has this level, in whatever world.
    pub fn plays_like(&self, level: &Level) -> bool {
        self.level.as_ref().is_ok_and(|own| own.plays_like(level))
    }

    fn new(name: String, level: Result<Arc<Level>, Problem>) -> Self {
        Self {
            name,
            about: None,
            path: None,
            music: None,
            list_folder: None,
            list_world: None,
            medals: ListedMedals::default(),
            level,
            author_run: None,
            warnings: Vec::new(),
            list_warnings: Vec::new(),
        }
    }

    fn in_world(self, list_world: Option<World>) -> Self {
        Self { list_world, level: self.level.map(|level| with_default_world(&level, list_world)), ..self }
    }

    fn described_by(self, listed: &Listed) -> Self {
        Self {
            name: listed.name.clone(),
            about: listed.about.clone(),
            music: listed.music.clone(),
            medals: listed.medals,
            ..self.in_world(listed.world)
        }
    }

    fn named_by(self, listed: &Listed, list: &Path) -> Self {
        let list_name = list.file_name().unwrap_or_default().to_string_lossy();
        let in_list = |warning: &Problem| Problem::new(format!("{list_name}, {warning}"), &warning.help);
        Self {
            list_folder: list.parent().map(Path::to_owned),
            list_warnings: listed.warnings.iter().map(in_list).collect(),
            ..self.described_by(listed)
        }
    }
}

impl Set {
    fn embedded(name: &str, levels: &[BuiltIn]) -> Self {
        Self {
            name: name.to_owned(),
            path: None,
            entries: levels.iter().map(Entry::embedded).collect(),
            problem: None,
        }
    }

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

    /// Under which its totals and its cup wins are kept.
    pub fn key(&self) -> Option<ContentKey> {
        self.levels().map(|levels| ContentKey::of_set(levels.iter().map(Arc::as_ref)))
    }
}

impl Catalog {
    /// Folders that are missing or named twice do no harm. Of two replacements for a level, the first wins.
    pub fn scan(folders: &[PathBuf]) -> Self {
        let built_in =
            Set::embedded(built_in::list().name.as_deref().unwrap_or_default(), built_in::levels());
        let mut catalog = Self { built_in, sets: Vec::new(), custom: Vec::new() };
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

    /// The built-in set, then the Tour's cups, then the others.
    pub fn all_sets(&self) -> impl Iterator<Item = &Set> {
        std::iter::once(&self.built_in).chain(cups()).chain(&self.sets)
    }

    /// Where this level is listed: in its own world if it can be, or else in any.
    pub fn find(&self, level: &Level) -> Option<&Entry> {
        let entries = || self.all_sets().flat_map(|set| &set.entries).chain(&self.custom);
        let same = entries().find(|entry| entry.level.as_deref() == Ok(level));
        same.or_else(|| entries().find(|entry| entry.plays_like(level)))
    }

    /// A level without a file as it is listed, with its name, music and medals, if it is.
    pub fn as_listed(&self, entry: Entry) -> Entry {
        let Ok(level) = entry.level.as_ref().map(|level| self.with_listed_world(level)) else { return entry };
        match self.find(&level) {
            Some(listed) => Entry { level: Ok(level), author_run: entry.author_run, ..listed.clone() },
            None if entry.name.is_empty() => Entry { name: "Unnamed level".to_owned(), ..entry },
            None => entry,
        }
    }

    /// For a level that may have lost its world, in an old replay or on its way from an old server.
    pub fn with_listed_world(&self, level: &Arc<Level>) -> Arc<Level> {
        with_default_world(level, self.find(level).and_then(|entry| entry.level.as_ref().ok()?.world))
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
            self.add_subfolder(&zipped::set_folder(subfolder));
        }
        let is_loose = |file: &PathBuf| built_in_named_like(file).is_some() || !self.is_in_a_set(file);
        listing.levels.into_iter().filter(is_loose).collect()
    }

    fn add_subfolder(&mut self, folder: &Path) {
        let Some(mut listing) = self.list(folder) else { return };
        let has_list = !listing.lists.is_empty();
        tour::leave_out_copy(folder, &mut listing);
        let Listing { lists, mut levels, .. } = listing;
        self.sets.extend(lists.iter().map(|list| Set::from_list(list)));
        levels.retain(|file| !self.is_in_a_set(file));
        if has_list {
            self.custom.extend(levels.iter().map(|file| Entry::from_file(file)));
        } else if !levels.is_empty() {
            self.sets.push(Set::from_files(folder, &levels));
        }
    }

    fn list(&mut self, folder: &Path) -> Option<Listing> {
        match zipped::check_folder(folder).and_then(|()| Listing::of(folder)) {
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
                let listed = Listed { world: listed.world.or(entry.list_world), ..listed.clone() };
                // Their files name no world, so the one that they have is the earlier list's.
                entry.level =
                    entry.level.clone().map(|level| Arc::new(Level { world: None, ..Level::clone(&level) }));
                *entry = entry.clone().named_by(&listed, path);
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
        let is_same_course = level.plays_like(&original.level);
        let is_replaced = !slot.plays_like(&original.level)
            || slot.level.as_ref().is_ok_and(|own| own.world != slot.list_world);
        if is_same_course && level.world.is_none() {
            // The same level, but now with a file to watch and to edit.
            slot.path = slot.path.take().or(entry.path);
        } else if !is_replaced {
            // The times that came with the original say nothing about another course.
            let medals = if !is_same_course && slot.medals == original.listed.medals {
                entry.medals
            } else {
                slot.medals
            };
            *slot = Entry {
                path: entry.path,
                medals,
                level: entry.level,
                warnings: entry.warnings,
                ..slot.clone()
            }
            .in_world(slot.list_world);
        } else if !slot.plays_like(level) {
            self.custom.push(entry);
        }
    }
}

/// The same `Arc` unless that gives it a world.
fn with_default_world(level: &Arc<Level>, world: Option<World>) -> Arc<Level> {
    if level.world.is_some() || world.is_none() {
        return Arc::clone(level);
    }
    Arc::new(level.with_default_world(world))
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
    let whole = files::absolute(&Path::new(".").join(folder));
    let name = if files::zip_of(folder) == Some(folder) { whole.file_stem() } else { whole.file_name() };
    printable(&name.unwrap_or(whole.as_os_str()).to_string_lossy())
}
