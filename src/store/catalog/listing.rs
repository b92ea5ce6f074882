//! What one folder holds, sorted as a person would sort it,
//! without the hidden files that editors and file managers leave about.

use std::path::{Path, PathBuf};

use crate::base::problem::Problem;
use crate::level::Source;
use crate::platform::files;

#[derive(Default)]
pub struct Listing {
    pub levels: Vec<PathBuf>,
    pub lists: Vec<PathBuf>,
    pub folders: Vec<PathBuf>,
}

impl Listing {
    pub fn of(folder: &Path) -> Result<Self, Problem> {
        let mut listing = Self::default();
        for path in visible_paths(folder)? {
            if files::is_folder(&path) {
                listing.folders.push(path);
            } else if is_level_file(&path) && (files::is_file(&path) || !files::exists(&path)) {
                // A broken link is worth showing, but opening a pipe would wait for ever.
                listing.levels.push(path);
            } else if is_list_file(&path) && files::is_file(&path) && means_to_list_levels(&path) {
                listing.lists.push(path);
            }
        }
        Ok(listing)
    }
}

pub fn visible_paths(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let unreadable = |error: std::io::Error| match error.downcast() {
        Ok(of_zip) => super::zipped::problem(&of_zip),
        Err(error) => Problem::new(format!("the folder cannot be read: {error}"), "check its permissions"),
    };
    let mut paths = files::list(folder).map_err(unreadable)?;
    paths.sort_by_cached_key(|path| (natural_key(&lowercase_name(path)), path.clone()));
    paths.retain(|path| !is_hidden(path));
    Ok(paths)
}

/// Notepad adds `.txt` to the name that it is given, and Windows hides that.
pub fn is_level_file(path: &Path) -> bool {
    let name = lowercase_name(path);
    !is_hidden(path) && (name.ends_with(".dat") || name.ends_with(".dat.txt"))
}

pub fn is_list_file(path: &Path) -> bool {
    lowercase_name(path).ends_with(".toml")
}

pub fn is_level_or_list(path: &Path) -> bool {
    is_level_file(path) || is_list_file(path)
}

/// Other TOML files are no broken lists.
fn means_to_list_levels(path: &Path) -> bool {
    Source::read(path).ok().is_none_or(|source| source.text().to_lowercase().contains("[level"))
}

fn is_hidden(path: &Path) -> bool {
    [".", "~$", "__macosx"].iter().any(|start| lowercase_name(path).starts_with(start))
}

fn lowercase_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Sorts without regard to case, and `level2` before `level10`.
pub fn natural_key(name: &str) -> Vec<u8> {
    let name = name.to_lowercase();
    let mut key = Vec::new();
    for run in name.as_bytes().chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 20_usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}
