//! The maps on offer for Hide'n Seek: the built-in ones, forests,
//! and the text files in the user's own folder.

use std::path::{Path, PathBuf};

#[cfg(feature = "client")]
use super::{Folders, catalog};
use crate::base::names;
use crate::base::problem::Problem;
use crate::level::Source;
#[cfg(feature = "client")]
use crate::level::portable;
use crate::party::seek::map::{BUILT_IN, Map};
use crate::platform::files;

#[derive(Clone, Debug, PartialEq)]
pub enum MapChoice {
    BuiltIn(usize),
    /// Another one for each seed.
    Forest,
    File(PathBuf),
}

impl MapChoice {
    /// A file, or else 1 to 3 for a built-in map, or `forest`.
    pub fn named(name: &Path) -> Self {
        let word = name.to_str().filter(|_| !files::is_file(name)).unwrap_or_default();
        match word.parse::<usize>() {
            Ok(number) if (1..=BUILT_IN.len()).contains(&number) => Self::BuiltIn(number - 1),
            _ if word == "forest" => Self::Forest,
            _ => Self::File(name.to_owned()),
        }
    }

    #[cfg(feature = "client")]
    pub fn on_offer(folders: &Folders) -> Vec<Self> {
        let paths = catalog::visible_paths(&folders.maps).unwrap_or_default();
        let is_text =
            |kind: &std::ffi::OsStr| ["txt", "csv", "map"].iter().any(|each| kind.eq_ignore_ascii_case(each));
        let maps =
            paths.into_iter().filter(|path| files::is_file(path) && path.extension().is_some_and(is_text));
        (0..BUILT_IN.len()).map(Self::BuiltIn).chain([Self::Forest]).chain(maps.map(Self::File)).collect()
    }

    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(index) => BUILT_IN[*index].name.to_owned(),
            Self::Forest => "Random forest".to_owned(),
            Self::File(path) => names::title(&path.file_stem().unwrap_or_default().to_string_lossy()),
        }
    }

    /// What a message about it calls it.
    pub fn origin(&self) -> String {
        if let Self::File(path) = self { names::shown(path) } else { self.name() }
    }

    pub fn load(&self, seed: u64) -> Result<Map, Problem> {
        match self {
            Self::BuiltIn(index) => Ok(BUILT_IN[*index].map()),
            Self::Forest => Ok(Map::forest(seed)),
            Self::File(path) => Map::parse(&Source::read(path)?),
        }
    }
}

/// Where a map is saved under a typed name, which never leads out of the folder.
#[cfg(feature = "client")]
pub fn path_for(folders: &Folders, typed: &str) -> PathBuf {
    let file_name = names::for_file(typed.trim().trim_end_matches(".txt")) + ".txt";
    folders.maps.join(portable::clear_of_devices(&file_name, "-map"))
}

#[cfg(all(test, feature = "client"))]
mod tests {
    use super::*;
    use crate::store::testing::Scratch;

    #[test]
    fn a_typed_name_is_a_file_in_the_folder_on_every_system() {
        let Scratch { folders, .. } = &Scratch::new();
        for (typed, file) in
            [("con", "con-map.txt"), (" COM1.txt", "COM1-map.txt"), ("../con 2", "con-2.txt")]
        {
            assert_eq!(path_for(folders, typed), folders.maps.join(file));
        }
    }
}
