//! Where songs come from: the built-in soundtrack, and the places to look for a level's tune.
//! Making a list of candidates touches no file; the music thread searches the disk later.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::level::portable;
use crate::platform::files;

const EXTENSIONS: [&str; 4] = ["mid", "midi", "kar", "rmi"];

#[derive(Debug, PartialEq)]
pub struct BuiltInSong {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

/// The alias keeps serde from trying to borrow it from the input.
type BuiltInRef = &'static BuiltInSong;

mod by_name {
    use serde::{Deserialize, Deserializer, Serializer, de};

    use super::{BuiltInRef, built_in_called};

    pub fn serialize<S: Serializer>(song: &BuiltInRef, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(song.name)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BuiltInRef, D::Error> {
        let name = String::deserialize(deserializer)?;
        built_in_called(Some(name.as_ref())).ok_or_else(|| de::Error::custom("there is no such song"))
    }
}

macro_rules! built_in {
    ($name:literal) => {
        BuiltInSong { name: $name, bytes: include_bytes!(concat!("../../music/", $name, ".mid")) }
    };
}

pub static TITLE: BuiltInSong = built_in!("title");
pub static SEEK: BuiltInSong = built_in!("seek");
pub static MAZE: BuiltInSong = built_in!("maze");
pub static FINISH: BuiltInSong = built_in!("finish");
pub static TIME_UP: BuiltInSong = built_in!("time-up");
pub static LEVEL_SONGS: [BuiltInSong; 5] = [
    built_in!("meadow"),
    built_in!("canyon"),
    built_in!("glacier"),
    built_in!("causeway"),
    built_in!("inferno"),
];
/// Only for a level that names one, so that every other level keeps the tune that it had.
pub static CUP_SONGS: &[BuiltInSong] = &[
    built_in!("gravity"),
    built_in!("control"),
    built_in!("surface"),
    built_in!("motion"),
    built_in!("grand"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SongSource {
    File(PathBuf),
    BuiltIn(#[serde(with = "by_name")] BuiltInRef),
    /// A song with the same name as this level file, if one lies beside it.
    Beside(PathBuf),
    /// A song of this name in one of the folders, or else among the built-in ones.
    Named {
        name: String,
        folders: Vec<PathBuf>,
    },
    /// The user's own songs in these folders, which take turns.
    Loose(Vec<PathBuf>),
}

impl SongSource {
    /// Whether it is a built-in song, or the unchanged file of one.
    pub fn is_soundtrack(&self) -> bool {
        match self {
            Self::BuiltIn(_) => true,
            Self::File(path) => built_in_called(path.file_stem())
                .is_some_and(|song| files::read_all(path).is_ok_and(|bytes| bytes == song.bytes)),
            Self::Beside(_) | Self::Named { .. } | Self::Loose(_) => false,
        }
    }
}

/// The songs for a level, best first. `music_name` is what its level list names, and `list_folder` where that is.
pub fn level_songs(
    level_file: Option<&Path>,
    music_name: Option<&str>,
    list_folder: Option<&Path>,
    music_folders: &[PathBuf],
) -> Vec<SongSource> {
    let beside = level_file.map(|file| SongSource::Beside(file.to_owned()));
    let named = music_name.map(|name| SongSource::Named {
        name: portable::with_slashes(name),
        folders: list_folder.map(Path::to_owned).into_iter().chain(music_folders.iter().cloned()).collect(),
    });
    // The file's name picks the default, so that a level keeps its tune wherever it is moved.
    let file_name = level_file.and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    let default = &LEVEL_SONGS[file_name.bytes().map(usize::from).sum::<usize>() % LEVEL_SONGS.len()];
    let defaults = [SongSource::Loose(music_folders.to_vec()), SongSource::BuiltIn(default)];
    beside.into_iter().chain(named).chain(defaults).collect()
}

/// The file of the song that is meant for a level, unless the game has that song itself. Arguments as for [`level_songs`].
pub fn own_song_file(
    level_file: Option<&Path>,
    music_name: Option<&str>,
    list_folder: Option<&Path>,
    music_folders: &[PathBuf],
) -> Option<PathBuf> {
    let found = |source| match source {
        SongSource::Beside(file) => songs_beside(&file),
        SongSource::Named { name, folders } => songs_named(&name, &folders),
        _ => Vec::new(),
    };
    let first =
        level_songs(level_file, music_name, list_folder, music_folders).into_iter().flat_map(found).next()?;
    match &first {
        // A list may name any file at all.
        SongSource::File(file) if is_song(file) && !first.is_soundtrack() => Some(file.clone()),
        _ => None,
    }
}

/// The songs for the title screen and the menus, best first.
pub fn title_songs(music_folders: &[PathBuf]) -> Vec<SongSource> {
    vec![SongSource::Named { name: TITLE.name.to_owned(), folders: music_folders.to_vec() }]
}

pub fn maze_songs(music_folders: &[PathBuf]) -> Vec<SongSource> {
    vec![SongSource::Named { name: MAZE.name.to_owned(), folders: music_folders.to_vec() }]
}

pub fn seek_songs(music_folders: &[PathBuf]) -> Vec<SongSource> {
    vec![SongSource::Named { name: SEEK.name.to_owned(), folders: music_folders.to_vec() }]
}

pub fn built_in_songs() -> impl Iterator<Item = &'static BuiltInSong> {
    [&TITLE, &FINISH, &TIME_UP, &MAZE, &SEEK].into_iter().chain(&LEVEL_SONGS).chain(CUP_SONGS)
}

pub fn songs_beside(level_file: &Path) -> Vec<SongSource> {
    songs_called(level_file.parent(), level_file.file_stem())
}

/// `name` may have folders before it, and may lack its extension.
pub fn songs_named(name: &str, folders: &[PathBuf]) -> Vec<SongSource> {
    let path = Path::new(name);
    let stem = if is_song(path) { path.file_stem() } else { path.file_name() };
    let in_folder = |folder: &PathBuf| match portable::find(folder, name) {
        exact if files::is_file(&exact) => vec![SongSource::File(exact)],
        inexact => songs_called(inexact.parent(), stem),
    };
    folders.iter().flat_map(in_folder).chain(built_in_called(stem).map(SongSource::BuiltIn)).collect()
}

/// Every song in `folders` that is not one of the soundtrack's, beginning further on with each `turn`.
pub fn loose_songs(folders: &[PathBuf], turn: usize) -> Vec<SongSource> {
    let files = folders.iter().flat_map(|folder| songs_in(folder));
    let mut songs: Vec<SongSource> =
        files.filter(|file| built_in_called(file.file_stem()).is_none()).map(SongSource::File).collect();
    let first = turn.checked_rem(songs.len()).unwrap_or(0);
    songs.rotate_left(first);
    songs
}

fn built_in_called(stem: Option<&OsStr>) -> Option<&'static BuiltInSong> {
    built_in_songs().find(|song| stem.is_some_and(|stem| stem.eq_ignore_ascii_case(song.name)))
}

/// Case is ignored, as it was where LEVEL.DAT and Level.mid were made.
fn songs_called(folder: Option<&Path>, stem: Option<&OsStr>) -> Vec<SongSource> {
    let (Some(folder), Some(stem)) = (folder, stem) else { return Vec::new() };
    let matches = |file: &PathBuf| file.file_stem().is_some_and(|other| portable::is_same_name(other, stem));
    songs_in(folder).into_iter().filter(matches).map(SongSource::File).collect()
}

/// In order of name, without hidden files. A folder that is not there has no songs.
fn songs_in(folder: &Path) -> Vec<PathBuf> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let visible = files::entries(folder).filter(|path| !files::is_hidden(path));
    let mut songs: Vec<PathBuf> = visible.filter(|path| is_song(path) && files::is_file(path)).collect();
    songs.sort();
    songs
}

fn is_song(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}
