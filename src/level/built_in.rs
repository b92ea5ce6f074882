//! The five levels and their list, embedded so that a bare copy of the binary plays.
//! They go through the same readers as any other file.

use std::sync::{Arc, LazyLock};

use super::list::{LevelList, Listed};
use super::{Level, Source, parse};

/// The list's file name in `levels/`.
pub const LIST_FILE: &str = "levels.toml";

const LIST: &str = include_str!("../../levels/levels.toml");
const FILES: [(&str, &[u8]); 5] = [
    ("meadow.dat", include_bytes!("../../levels/meadow.dat")),
    ("canyon.dat", include_bytes!("../../levels/canyon.dat")),
    ("glacier.dat", include_bytes!("../../levels/glacier.dat")),
    ("causeway.dat", include_bytes!("../../levels/causeway.dat")),
    ("inferno.dat", include_bytes!("../../levels/inferno.dat")),
];

pub struct BuiltIn {
    pub listed: Listed,
    pub level: Arc<Level>,
}

pub fn list() -> &'static LevelList {
    static PARSED: LazyLock<LevelList> = LazyLock::new(|| {
        LevelList::parse(&Source::new(LIST), |_| false).expect("the built-in list is valid")
    });
    &PARSED
}

/// In the order in which they are played.
pub fn levels() -> &'static [BuiltIn] {
    static LEVELS: LazyLock<Vec<BuiltIn>> = LazyLock::new(|| list().levels.iter().map(load).collect());
    &LEVELS
}

fn load(listed: &Listed) -> BuiltIn {
    let (_, bytes) =
        FILES.iter().find(|(file, _)| *file == listed.file).expect("each listed file is embedded");
    let level = parse(bytes).expect("a built-in level is valid").level;
    BuiltIn { listed: listed.clone(), level: Arc::new(level.with_default_world(listed.world)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_five_are_listed_and_read_without_a_warning() {
        assert_eq!(levels().len(), FILES.len());
        assert!(list().levels.iter().all(|listed| listed.warnings.is_empty()));
        for (file, bytes) in FILES {
            assert!(list().levels.iter().any(|listed| listed.file == file), "{file}");
            assert_eq!(parse(bytes).unwrap().warnings, [], "{file}");
        }
    }
}
