//! All that is the player's as one zip, to take from one computer or browser to another.
//! An import only adds: it replaces no file, and no setting that the player has changed.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::progress::Progress;
use super::settings::Settings;
use super::{Folders, Versioned, copies, recovery};
use crate::base::names::shown;
use crate::platform::zip::{self, Contents, Limits};
use crate::platform::{atomic, files};

/// The first file of every archive.
const MARKER: &str = "crazy-marbles-archive.json";
const VERSION: u32 = 1;
const SETTINGS: &str = "settings.toml";
const PROGRESS: &str = "progress.json";
const DRAFTS: &str = "recovery";
const KINDS: [&str; 12] =
    ["dat", "toml", "zip", "replay", "json", "txt", "csv", "map", "mid", "midi", "kar", "rmi"];
const LIMITS: Limits = Limits { bytes: 256 << 20, entries: 60_000 };
/// Where the first file's name stands in a zip.
const FIRST_NAME_OFFSET: usize = 30;

/// What an import does with a file whose name another file has here.
#[derive(Clone, Copy, PartialEq)]
enum Clash {
    /// The player chose the name.
    KeepBoth,
    /// The game chose it, for one run or one score.
    KeepOwn,
}

fn parts(folders: &Folders) -> [(&'static str, &Path, Clash); 8] {
    [
        ("levels", &folders.levels, Clash::KeepBoth),
        ("maps", &folders.maps, Clash::KeepBoth),
        ("music", &folders.music, Clash::KeepBoth),
        ("replays", &folders.replays, Clash::KeepOwn),
        ("records", &folders.records, Clash::KeepOwn),
        ("authors", &folders.authors, Clash::KeepOwn),
        ("maze-scores", &folders.maze_scores, Clash::KeepOwn),
        (DRAFTS, &folders.recovery, Clash::KeepOwn),
    ]
}

/// Only what the game reads. A SoundFont is large, and a browser has no use for it.
fn is_carried(path: &Path) -> bool {
    let is_of_kind = |kind: &&str| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(kind));
    KINDS.iter().any(is_of_kind) && !files::is_hidden(path)
}

/// Each file that an export packs, with its name in the archive.
pub fn files_to_export(folders: &Folders) -> anyhow::Result<Vec<(String, PathBuf)>> {
    let mut paths = vec![(SETTINGS.to_owned(), folders.settings_file.clone())];
    paths.push((PROGRESS.to_owned(), folders.progress_file.clone()));
    paths.retain(|(_, path)| files::is_file(path));
    for (name, folder, _) in parts(folders) {
        for path in files::all_below(folder).into_iter().filter(|path| is_carried(path)) {
            let steps = path.strip_prefix(folder)?.iter().map(|step| step.to_string_lossy());
            paths.push((steps.fold(name.to_owned(), |so_far, step| format!("{so_far}/{step}")), path));
        }
    }
    Ok(paths)
}

/// The zip's bytes.
pub fn export(folders: &Folders) -> anyhow::Result<Vec<u8>> {
    let mut packed = vec![(MARKER.to_owned(), format!("{{\"version\": {VERSION}}}\n").into_bytes())];
    let mut room = LIMITS.bytes;
    for (name, path) in files_to_export(folders)? {
        let bytes = files::read(&path, room + 1).with_context(|| format!("cannot read {}", shown(&path)))?;
        let too_much =
            || format!("with {} the archive is over the limit of {} MB", shown(&path), LIMITS.bytes >> 20);
        room = room.checked_sub(bytes.len()).with_context(too_much)?;
        packed.push((name, bytes));
    }
    let bytes = zip::pack(&packed)?;
    // One that no game would open is of no use.
    Contents::unpack_within(&bytes, LIMITS)?;
    Ok(bytes)
}

/// An archive as it was exported, or as a browser has unpacked it.
pub fn is_archive(path: &Path) -> bool {
    is_packed(path) || (files::is_folder(path) && files::is_file(&path.join(MARKER)))
}

fn is_packed(path: &Path) -> bool {
    let is_one_file = files::zip_of(path) == Some(path) || files::is_file(path);
    let start = || files::read(path, FIRST_NAME_OFFSET + MARKER.len());
    is_one_file && start().is_ok_and(|start| start.starts_with(b"PK") && start.ends_with(MARKER.as_bytes()))
}

/// Returns how many files were new. The caller saves the settings and the progress.
pub fn import(
    path: &Path,
    folders: &Folders,
    settings: &mut Settings,
    progress: &mut Progress,
) -> anyhow::Result<usize> {
    let mut found = read(path)?;
    let marker = found.get(Path::new(MARKER)).context("this is not an archive that the game has exported")?;
    let Versioned { version } = serde_json::from_slice(marker).context("this archive is damaged")?;
    ensure!(version <= VERSION, "this archive is from a newer Crazy Marbles; update the game to import it");
    if let Some(bytes) = found.remove(Path::new(PROGRESS)) {
        progress.add_file(&bytes).context("this archive's progress cannot be read")?;
    }
    if let Some(bytes) = found.remove(Path::new(SETTINGS)) {
        settings.fill_in_from(&bytes);
    }
    let mut count = 0;
    for (name, folder, clash) in parts(folders) {
        let taken = found.extract_if(.., |path, _| path.starts_with(name) && is_carried(path));
        let given = taken.filter_map(|(path, bytes)| {
            let bytes = if name == DRAFTS { recovery::without_file(&bytes)? } else { bytes };
            Some((path.strip_prefix(name).ok()?.to_owned(), bytes))
        });
        count += match clash {
            Clash::KeepBoth => copies::keep_all(folder, given)?,
            Clash::KeepOwn => add_missing(folder, given)?,
        };
    }
    Ok(count)
}

fn add_missing(folder: &Path, given: impl Iterator<Item = (PathBuf, Vec<u8>)>) -> anyhow::Result<usize> {
    let mut count = 0;
    for (path, bytes) in given.filter(|(path, _)| !files::is_taken(&folder.join(path))) {
        atomic::write_with_folder(&folder.join(path), &bytes)?;
        count += 1;
    }
    Ok(count)
}

/// The files, by their paths inside it.
fn read(path: &Path) -> anyhow::Result<BTreeMap<PathBuf, Vec<u8>>> {
    if is_packed(path) || !is_archive(path) {
        let bytes = files::read(path, LIMITS.bytes + 1)?;
        ensure!(bytes.len() <= LIMITS.bytes, zip::ZipError::TooLarge(LIMITS.bytes));
        return Ok(Contents::unpack_within(&bytes, LIMITS)?.0);
    }
    let read_one =
        |file: PathBuf| Ok((file.strip_prefix(path)?.to_owned(), files::read(&file, LIMITS.bytes)?));
    files::all_below(path).into_iter().map(read_one).collect()
}
