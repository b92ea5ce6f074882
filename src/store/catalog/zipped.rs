//! What is special about a set in a zip: the folder that wraps it, and limits on what its list may ask for.
//! A list can name one large level many times over, so a small zip could otherwise cost minutes.

use std::path::{Component, Path, PathBuf};

use super::listing::Listing;
use crate::base::problem::Problem;
use crate::level::limits::MAX_FILE_BYTES;
use crate::level::list::LevelList;
use crate::level::{Source, portable};
use crate::platform::files;
use crate::platform::zip::ZipError;

pub const MAX_LEVELS: usize = 100;
const MAX_PATH_BYTES: usize = 512;
const MAX_PATH_FOLDERS: usize = 16;
const UNPACK: &str = "if you trust it, unpack it and open its folder";

/// Inside any folders that hold nothing but the next, as when a folder has been zipped whole.
pub fn set_folder(path: &Path) -> PathBuf {
    let mut folder = path.to_owned();
    while files::zip_of(&folder).is_some()
        && let Ok(Listing { levels, lists, folders }) = Listing::of(&folder)
        && let ([], [], [only]) = (&levels[..], &lists[..], &folders[..])
    {
        folder.clone_from(only);
    }
    folder
}

/// A folder that is in no zip passes.
pub fn check_folder(folder: &Path) -> Result<(), Problem> {
    let Some(zip) = files::zip_of(folder) else { return Ok(()) };
    let Listing { mut levels, lists, .. } = Listing::of(folder)?;
    let mut listed = Vec::new();
    check_sizes(&lists)?;
    for list in lists.iter().filter_map(|list| LevelList::parse(&Source::read(list).ok()?, |_| true).ok()) {
        check_count(listed.len() + list.levels.len())?;
        list.levels
            .iter()
            .flat_map(|level| level.music.iter().chain([&level.file]))
            .try_for_each(|path| check_path(path))?;
        listed.extend(list.levels.iter().map(|level| portable::find(folder, &level.file)));
    }
    let leaves_zip = |file: &&PathBuf| {
        let is_elsewhere = files::zip_of(file) != Some(zip);
        is_elsewhere && (files::exists(file) || file.components().any(|part| part == Component::ParentDir))
    };
    if let Some(outside) = listed.iter().find(leaves_zip) {
        let message = format!("the list in this zip names a file outside it: {}", outside.display());
        return Err(Problem::new(message, "zip the list together with all of its levels"));
    }
    levels.retain(|file| !listed.contains(file));
    check_sizes(&[levels, listed].concat())
}

fn check_sizes(paths: &[PathBuf]) -> Result<(), Problem> {
    check_count(paths.len())?;
    let size = |path: &PathBuf| files::read(path, MAX_FILE_BYTES + 1).map_or(0, |bytes| bytes.len());
    if paths.iter().map(size).sum::<usize>() > MAX_FILE_BYTES {
        let message =
            format!("the levels of this zip are over the limit of {} MB in all", MAX_FILE_BYTES >> 20);
        return Err(Problem::new(message, UNPACK));
    }
    Ok(())
}

/// Looking for a file tries every ending of its path.
fn check_path(path: &str) -> Result<(), Problem> {
    if path.len() > MAX_PATH_BYTES || portable::with_slashes(path).matches('/').count() > MAX_PATH_FOLDERS {
        return Err(Problem::new("a path in this zip's list is too long", UNPACK));
    }
    Ok(())
}

fn check_count(count: usize) -> Result<(), Problem> {
    if count > MAX_LEVELS {
        return Err(Problem::new(format!("this zip is over the limit of {MAX_LEVELS} levels"), UNPACK));
    }
    Ok(())
}

pub fn problem(error: &ZipError) -> Problem {
    let help = match error {
        ZipError::Unreadable(_) => "check its permissions",
        ZipError::NotAZip => "check that it is the right file",
        ZipError::CutShort | ZipError::Damaged => "download it again, or ask for it to be sent again",
        ZipError::Escapes(_) | ZipError::LongName => "ask for a zip of the set's own folder",
        ZipError::TooLarge(_) | ZipError::TooMany(_) | ZipError::Encrypted | ZipError::OtherMethod => UNPACK,
    };
    Problem::new(error.to_string(), help)
}
