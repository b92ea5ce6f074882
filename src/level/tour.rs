//! The Tour's cups. `build.rs` embeds their folders, and nothing of them is read until it is asked for.

use std::sync::LazyLock;

use super::built_in::{self, BuiltIn, EmbeddedFile};

/// The list's file name in a cup's folder.
pub const LIST_FILE: &str = "cup.toml";

/// Each cup's folder in `levels/` and its files, in the order of the Tour.
const FOLDERS: &[(&str, &[EmbeddedFile])] = include!(concat!(env!("OUT_DIR"), "/cups.rs"));

pub struct Cup {
    /// In `levels/`.
    pub folder: &'static str,
    pub name: String,
    pub levels: Vec<BuiltIn>,
    embedded: &'static [EmbeddedFile],
}

pub fn cups() -> &'static [Cup] {
    static CUPS: LazyLock<Vec<Cup>> =
        LazyLock::new(|| FOLDERS.iter().map(|(folder, files)| load(folder, files)).collect());
    &CUPS
}

impl Cup {
    /// Its list and its levels, each with its text.
    pub fn files(&self) -> impl Iterator<Item = EmbeddedFile> {
        self.embedded.iter().copied().filter(|(path, _)| !path.contains('/'))
    }
}

fn load(folder: &'static str, files: &'static [EmbeddedFile]) -> Cup {
    let list = built_in::load_list(files, LIST_FILE);
    Cup {
        folder,
        embedded: files,
        levels: built_in::load_levels(files, &list),
        name: list.name.expect("a cup has a name"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::list::ListedMedals;

    #[test]
    fn a_cup_has_five_levels_and_each_tells_its_idea_and_has_all_its_medals() {
        for cup in cups() {
            assert_eq!(cup.levels.len(), 5, "{}", cup.name);
            for BuiltIn { listed, .. } in &cup.levels {
                let ListedMedals { author, gold, silver, bronze } = listed.medals;
                assert!([author, gold, silver, bronze].iter().all(Option::is_some), "{}", listed.name);
                assert!(listed.about.is_some(), "{}", listed.name);
            }
        }
    }
}
