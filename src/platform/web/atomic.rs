//! Saving in a page, where a file is always replaced whole. The page itself tells of storage that is full.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::disk;
use super::web::stored::{self, key};
use crate::base::names::shown;

pub use write as write_with_folder;

pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    ensure!(!disk::is_folder(path), "cannot save {}: it is a folder", shown(path));
    let is_in_file = path.ancestors().skip(1).any(disk::is_file);
    ensure!(!is_in_file, "cannot save {}: it would be inside another file", shown(path));
    stored::write(&key(path), bytes.to_vec());
    Ok(())
}

pub fn write_new(
    folder: &Path,
    names: impl Iterator<Item = String>,
    bytes: &[u8],
) -> anyhow::Result<PathBuf> {
    let free = names.map(|name| folder.join(name)).find(|path| !disk::exists(path));
    let path = free.with_context(|| format!("cannot save in {}: every name is taken", shown(folder)))?;
    write(&path, bytes).map(|()| path)
}

pub fn write_secret_once(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    if disk::exists(path) { Ok(()) } else { write(path, bytes) }
}

pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = path.with_added_extension(format!("{:08x}.damaged", super::clock::fresh_seed() >> 32));
    stored::write(&key(&aside), disk::read(path, usize::MAX)?);
    disk::remove(path).map(|()| aside)
}
