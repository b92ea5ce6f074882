//! What a path leads to, once its links are followed:
//! a file that can be replaced, or something that can only be written to.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Component, Path, PathBuf, Prefix};

use super::folder::folder_of;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Debug, PartialEq)]
pub enum Destination {
    /// It need not exist yet. The path has no links in it.
    File(PathBuf),
    /// A pipe, a device, or a file that is open already, such as `/dev/stdout`.
    Stream,
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        if is_windows_device(path) {
            return Ok(Self::Stream);
        }
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(is_a_folder()),
            Ok(found) if !found.is_file() => Ok(Self::Stream),
            _ => Self::behind_links(path.to_owned()),
        }
    }

    /// One link at a time, since the last may name a file that is yet to be made.
    fn behind_links(mut path: PathBuf) -> io::Result<Self> {
        for _ in 0..MAX_LINKS {
            let name = path.file_name().filter(|_| !ends_in_separator(&path)).ok_or_else(is_a_folder)?;
            let folder = resolved(folder_of(&path))?;
            if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
                return Ok(Self::Stream);
            }
            let file = folder.join(name);
            match fs::read_link(&file) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Self::File(file)),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }
}

/// Some of Windows's virtual drives cannot give a folder's true name.
fn resolved(folder: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(folder)
        .or_else(|error| if folder.is_dir() { path::absolute(folder) } else { Err(error) })
}

fn is_a_folder() -> io::Error {
    io::Error::new(ErrorKind::IsADirectory, "it is a folder")
}

fn ends_in_separator(path: &Path) -> bool {
    path.to_string_lossy().ends_with(path::is_separator)
}

/// `NUL`, `CON` and `\\.\pipe\NAME`, but not the drive in `\\.\C:\file`.
fn is_windows_device(path: &Path) -> bool {
    let Ok(whole) = path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = whole.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(device) if !device.to_string_lossy().ends_with(':'))
}
