//! The system's own files, as [`super::files`] needs them. Here a zip is only a file.

use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use etcetera::app_strategy::{AppStrategy, AppStrategyArgs, choose_native_strategy};

use super::files::UserFolders;

pub fn user_folders(program: &str) -> anyhow::Result<UserFolders> {
    let system = choose_native_strategy(AppStrategyArgs { app_name: program.into(), ..Default::default() })?;
    Ok(UserFolders { config: system.config_dir(), data: system.data_dir(), cache: system.cache_dir() })
}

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

pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The path itself if the current folder is unknown.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

pub fn real_path(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok()
}

pub fn length(path: &Path) -> io::Result<u64> {
    Ok(fs::metadata(path)?.len())
}

/// When it was last written, as the time since 1970.
pub fn modified(path: &Path) -> Option<Duration> {
    let moment = fs::metadata(path).ok()?.modified().ok()?;
    moment.duration_since(UNIX_EPOCH).ok()
}

pub fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// For a file that is too large to read at once.
pub fn open(path: &Path) -> io::Result<impl Read + io::Seek + use<>> {
    File::open(path).map(io::BufReader::new)
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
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

/// For a file that was made to be taken elsewhere. Says where the player will find it.
pub fn hand_over(file: &Path) -> String {
    crate::base::names::shown(file)
}
