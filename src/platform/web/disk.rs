//! The page's files, with the functions that the desktop has for the system's.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use wasm_bindgen::prelude::*;

use super::files::UserFolders;
pub use super::web::stored::plain as absolute;
use super::web::stored::{self, key};

#[wasm_bindgen(raw_module = "./file-list.js")]
extern "C" {
    #[wasm_bindgen(js_name = showFiles)]
    fn show_files(folder: &str);
}

#[wasm_bindgen(raw_module = "./transfer.js")]
extern "C" {
    fn download(key: &str);
}

pub fn user_folders(_program: &str) -> anyhow::Result<UserFolders> {
    Ok(UserFolders { config: "/".into(), data: "/".into(), cache: "/cache".into() })
}

pub fn home_folder() -> Option<PathBuf> {
    None
}

pub use {exists as is_taken, home_folder as current_folder, home_folder as program_folder};

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    length(path).is_ok()
}

pub fn is_folder(path: &Path) -> bool {
    list(path).is_ok()
}

pub fn real_path(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| absolute(path))
}

pub fn length(path: &Path) -> io::Result<u64> {
    Ok(stored::length(&key(path)).ok_or_else(missing)?.into())
}

pub fn modified(path: &Path) -> Option<Duration> {
    Duration::try_from_secs_f64(stored::modified(&key(path))? / 1000.0).ok()
}

pub fn read(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = stored::read(&key(path)).ok_or_else(missing)?;
    bytes.truncate(most);
    Ok(bytes)
}

pub fn open(path: &Path) -> io::Result<impl io::Read + io::Seek + use<>> {
    read(path, usize::MAX).map(io::Cursor::new)
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names = stored::names_in(&key(folder));
    if names.is_empty() { Err(missing()) } else { Ok(names.iter().map(|name| folder.join(name)).collect()) }
}

pub fn make_folder(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub fn remove(file: &Path) -> io::Result<()> {
    if stored::remove(&key(file)) { Ok(()) } else { Err(missing()) }
}

pub fn show_in_file_manager(folder: &Path) -> io::Result<()> {
    show_files(&key(folder));
    Ok(())
}

pub fn hand_over(file: &Path) -> String {
    download(&key(file));
    stored::remove(&key(file));
    "your downloads".to_owned()
}

fn missing() -> io::Error {
    io::Error::new(ErrorKind::NotFound, "there is no such file")
}
