//! Saving by temporary file, sync and rename:
//! whenever the game is killed or the disk fills, a file is either all old or all new.

mod destination;
mod folder;
mod rename;
mod temporary;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::base::names::shown;
pub use destination::Destination;
use folder::{folder_of, make_folder};
use temporary::Temporary;
pub use temporary::abandon_all;

/// Writes a file in a folder that exists. A link stays a link, and a file keeps its permissions.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = Destination::of(path).and_then(|destination| match destination {
        Destination::File(file) => replace(&file, |temporary| temporary.write_all(bytes)),
        Destination::Stream => open_stream(path)?.write_all(bytes),
    });
    written.with_context(|| cannot_save(path))
}

/// As [`write`], making the folder first if need be.
pub fn write_with_folder(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    make_folder(folder_of(path)).with_context(|| cannot_save(path))?;
    write(path, bytes)
}

/// As [`write`], for what is too large to hold in memory. `fill` may seek, even if `path` is a pipe.
pub fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
    let written = Destination::of(path).and_then(|destination| match destination {
        Destination::File(file) => replace(&file, fill),
        Destination::Stream => {
            let mut whole = tempfile::tempfile()?;
            fill(&mut whole)?;
            whole.rewind()?;
            io::copy(&mut whole, &mut open_stream(path)?).map(drop)
        }
    });
    written.with_context(|| cannot_save(path))
}

/// Writes a file under the first of `names` that is free, and returns its path.
pub fn write_new(
    folder: &Path,
    names: impl Iterator<Item = String>,
    bytes: &[u8],
) -> anyhow::Result<PathBuf> {
    let written = make_folder(folder).and_then(|()| {
        let mut temporary = Temporary::new_in(folder)?;
        temporary.file.write_all(bytes)?;
        temporary.put_in_free_place(names.map(|name| folder.join(name)))
    });
    written.with_context(|| format!("cannot save in {}", shown(folder)))
}

/// Writes a file that only its owner can read, unless it is there already: of two who save at once, the first wins.
pub fn write_secret_once(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = make_folder(folder_of(path)).and_then(|()| {
        // Only its owner can read such a temporary file, and it stays so.
        let mut file = tempfile::Builder::new().prefix(".saving-").tempfile_in(folder_of(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(path) {
            Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
            _ => Ok(()),
        }
    });
    written.with_context(|| cannot_save(path))
}

/// Fails as [`write`] would for want of a folder or of permission, and changes nothing.
pub fn ensure_writable(path: &Path) -> io::Result<()> {
    match Destination::of(path)? {
        Destination::File(file) => replacement_for(&file).map(drop),
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        Destination::Stream => Ok(()),
    }
}

/// Moves a damaged file to a free name beside it, and returns that.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    // Holding the name first means that an earlier damaged file is never replaced.
    let mut aside = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(".damaged")
        .make_in(folder_of(path), |free| File::create_new(free))?
        .into_temp_path();
    rename::patiently(path, &aside)?;
    aside.disable_cleanup(true);
    Ok(aside.to_path_buf())
}

fn cannot_save(path: &Path) -> String {
    format!("cannot save {}", shown(path))
}

fn replace(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut temporary = replacement_for(path)?;
    fill(&mut temporary.file)?;
    temporary.put_in_place(path)
}

fn replacement_for(path: &Path) -> io::Result<Temporary> {
    let permissions = fs::metadata(path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(|old| old.readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let temporary = Temporary::new_in(folder_of(path))?;
    if let Some(permissions) = permissions {
        // Some file systems have none to set.
        let _ = temporary.file.set_permissions(permissions);
    }
    Ok(temporary)
}

/// Behind `/dev/stdout` may be a file that the shell opened with `>>`, which must keep what it has.
fn open_stream(path: &Path) -> io::Result<File> {
    File::options().write(true).append(path.is_file()).open(path)
}
