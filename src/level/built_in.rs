//! The five levels, their list and the solver's runs, embedded so that a bare copy of the binary plays.
//! They go through the same readers as any other file. The Tour's levels are numbered on from them.

use std::sync::{Arc, LazyLock};

use super::list::{LevelList, Listed};
use super::{Level, Source, parse, tour};

/// The list's file name in `levels/`.
pub const LIST_FILE: &str = "levels.toml";

/// A path in a folder of `levels/`, with `/` between its parts, and the file's text.
pub(super) type EmbeddedFile = (&'static str, &'static str);

macro_rules! embedded {
    ($($path:literal),*) => { &[$(($path, include_str!(concat!("../../levels/", $path)))),*] };
}

const FILES: &[EmbeddedFile] = embedded![
    "levels.toml",
    "meadow.dat",
    "canyon.dat",
    "glacier.dat",
    "causeway.dat",
    "inferno.dat",
    "demo/meadow.txt",
    "demo/canyon.txt",
    "demo/glacier.txt",
    "demo/causeway.txt",
    "demo/inferno.txt"
];

pub struct BuiltIn {
    pub listed: Listed,
    pub level: Arc<Level>,
    /// The text of its file.
    pub dat: &'static str,
    /// The inputs of the solver's run, as `solve --inputs-out` writes them.
    pub demo: &'static str,
}

pub fn list() -> &'static LevelList {
    static PARSED: LazyLock<LevelList> = LazyLock::new(|| load_list(FILES, LIST_FILE));
    &PARSED
}

/// The five, in the order in which they are played.
pub fn levels() -> &'static [BuiltIn] {
    static LEVELS: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| load_levels(FILES, list()));
    &LEVELS
}

/// The five and then the Tour's, which are not read until the iterator gets to them.
pub fn all() -> impl Iterator<Item = &'static BuiltIn> {
    let cups = std::iter::once_with(tour::cups).flatten();
    levels().iter().chain(cups.flat_map(|cup| &cup.levels))
}

pub(super) fn load_list(files: &[EmbeddedFile], path: &str) -> LevelList {
    let source = Source::new(text_of(files, path).expect("each folder has its list"));
    LevelList::parse(&source, |_| false).expect("a built-in list is valid")
}

pub(super) fn load_levels(files: &[EmbeddedFile], list: &LevelList) -> Vec<BuiltIn> {
    let load = |listed: &Listed| {
        let dat = text_of(files, &listed.file).expect("each listed file is embedded");
        let level = parse(dat.as_bytes()).expect("a built-in level is valid").level;
        let demo_path = format!("demo/{}.txt", listed.file.trim_end_matches(".dat"));
        BuiltIn {
            listed: listed.clone(),
            level: Arc::new(level.with_default_world(listed.world)),
            dat,
            demo: text_of(files, &demo_path).expect("each level has its demonstration"),
        }
    };
    list.levels.iter().map(load).collect()
}

fn text_of(files: &[EmbeddedFile], path: &str) -> Option<&'static str> {
    files.iter().find(|(embedded, _)| *embedded == path).map(|&(_, text)| text)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn each_is_read_without_a_warning_and_has_a_world_and_a_name_of_its_own() {
        assert_eq!(levels().len(), 5);
        for BuiltIn { listed, level, dat, .. } in all() {
            assert_eq!(listed.warnings, [], "{}", listed.file);
            assert_eq!(parse(dat.as_bytes()).unwrap().warnings, [], "{}", listed.file);
            assert!(level.world.is_some(), "{}", listed.file);
        }
        assert_eq!(BTreeSet::from_iter(all().map(|each| &each.listed.name)).len(), all().count());
    }
}
