//! What the game may ask of the file system. Saving is in [`super::atomic`].
//! A zip is a folder here, so that whatever reads a folder reads a zip.

use std::io;
use std::path::{Path, PathBuf};

use super::disk;
pub use super::disk::{
    absolute, current_folder, make_folder, modified, program_folder, remove, user_folders,
};
#[cfg(feature = "client")]
pub use super::disk::{hand_over, home_folder, is_taken, open, show_in_file_manager};
use super::zip::Place;

/// Where the system wants a program to keep its user's files.
pub struct UserFolders {
    pub config: PathBuf,
    pub data: PathBuf,
    pub cache: PathBuf,
}

/// Whether it leads to a file or a folder.
pub fn exists(path: &Path) -> bool {
    disk::exists(path) || is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    Place::of(path).map_or_else(|| disk::is_file(path), |place| place.is_file())
}

pub fn is_folder(path: &Path) -> bool {
    Place::of(path).map_or_else(|| disk::is_folder(path), |place| place.is_folder())
}

/// The zip that the path names or leads into.
pub fn zip_of(path: &Path) -> Option<&Path> {
    Place::of(path).map(|place| place.zip)
}

/// Whether its name begins with a dot.
pub fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// Absolute and without links. `None` if there is nothing there.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    match Place::of(path) {
        Some(place) => Some(disk::real_path(place.zip)?.join(place.inside)).filter(|_| exists(path)),
        None => disk::real_path(path),
    }
}

/// The first `most` bytes of a file, or all of a shorter one.
pub fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    match Place::of(path).filter(|place| place.zip != path) {
        Some(place) => place.read(most),
        None => disk::read(path, most),
    }
}

pub fn read_all(path: &Path) -> io::Result<Vec<u8>> {
    read(path, usize::MAX)
}

/// What a folder holds, in no order.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match Place::of(folder) {
        Some(place) => Ok(place.list()?.into_iter().map(|name| folder.join(name)).collect()),
        None => disk::list(folder),
    }
}

/// As [`list`], but a folder that cannot be read holds nothing.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    list(folder).unwrap_or_default().into_iter()
}

/// Every file in a folder and the folders below it, in order, but for hidden ones. A zip among them is one file.
#[cfg(feature = "client")]
pub fn all_below(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let mut waiting = vec![folder.to_owned()];
    // Links may lead round in a circle.
    let mut seen = std::collections::HashSet::new();
    while let Some(folder) = waiting.pop() {
        if !seen.insert(real_path(&folder)) {
            continue;
        }
        for path in entries(&folder).filter(|path| !is_hidden(path)) {
            if disk::is_file(&path) || is_file(&path) {
                found.push(path);
            } else {
                waiting.push(path);
            }
        }
    }
    found.sort();
    found
}
