//! What the game may ask of the file system. Saving is in [`super::atomic`].
//! A zip is a folder here, so that whatever reads a folder reads a zip.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use etcetera::app_strategy::{AppStrategy, AppStrategyArgs, choose_native_strategy};

use super::zip::Place;

/// Where the system wants a program to keep its user's files.
pub struct UserFolders {
    pub config: PathBuf,
    pub data: PathBuf,
    pub cache: PathBuf,
}

pub fn user_folders(program: &str) -> anyhow::Result<UserFolders> {
    let system = choose_native_strategy(AppStrategyArgs { app_name: program.into(), ..Default::default() })?;
    Ok(UserFolders { config: system.config_dir(), data: system.data_dir(), cache: system.cache_dir() })
}

#[cfg(feature = "client")]
pub fn home_folder() -> Option<PathBuf> {
    env::home_dir()
}

pub fn current_folder() -> Option<PathBuf> {
    env::current_dir().ok()
}

/// The one that the binary is in.
pub fn program_folder() -> Option<PathBuf> {
    env::current_exe().ok()?.parent().map(Path::to_owned)
}

/// Whether it leads to a file or a folder.
pub fn exists(path: &Path) -> bool {
    path.exists() || is_file(path) || is_folder(path)
}

/// Whether anything has this name, even a link that leads nowhere.
#[cfg(feature = "client")]
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_file(path: &Path) -> bool {
    Place::of(path).map_or_else(|| path.is_file(), |place| place.is_file())
}

pub fn is_folder(path: &Path) -> bool {
    Place::of(path).map_or_else(|| path.is_dir(), |place| place.is_folder())
}

/// The zip that the path names or leads into.
pub fn zip_of(path: &Path) -> Option<&Path> {
    Place::of(path).map(|place| place.zip)
}

/// Whether its name begins with a dot.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The path itself if the current folder is unknown.
#[cfg(feature = "client")]
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Absolute and without links. `None` if there is nothing there.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    match Place::of(path) {
        Some(place) => Some(fs::canonicalize(place.zip).ok()?.join(place.inside)).filter(|_| exists(path)),
        None => fs::canonicalize(path).ok(),
    }
}

/// When it was last written, as the time since 1970.
#[cfg(feature = "client")]
pub fn modified(path: &Path) -> Option<std::time::Duration> {
    let moment = fs::metadata(path).ok()?.modified().ok()?;
    moment.duration_since(std::time::UNIX_EPOCH).ok()
}

/// The first `most` bytes of a file, or all of a shorter one.
pub fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    if let Some(place) = Place::of(path).filter(|place| place.zip != path) {
        return place.read(most);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_all(path: &Path) -> io::Result<Vec<u8>> {
    read(path, usize::MAX)
}

/// For a file that is too large to read at once.
#[cfg(feature = "client")]
pub fn open(path: &Path) -> io::Result<impl Read + io::Seek + use<>> {
    File::open(path).map(io::BufReader::new)
}

/// What a folder holds, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if let Some(place) = Place::of(folder) {
        return Ok(place.list()?.into_iter().map(|name| folder.join(name)).collect());
    }
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
}

/// As [`list`], but a folder that cannot be read holds nothing.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    list(folder).unwrap_or_default().into_iter()
}

pub fn make_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)
}

pub fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

#[cfg(feature = "client")]
pub fn show_in_file_manager(folder: &Path) -> io::Result<()> {
    open::that_detached(folder)
}
