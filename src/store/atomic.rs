//! Saving by temporary file, sync and rename:
//! whenever the game is killed or the disk fills, a file is either all old or all new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use super::names::shown;

/// Writes a file in a folder that exists. A link stays a link, and a file keeps its permissions.
pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace(path, bytes).with_context(|| format!("cannot save {}", shown(path)))
}

/// As [`write`], making the folder first if need be.
pub fn write_with_folder(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    make_folder(folder_of(path)).with_context(|| format!("cannot save {}", shown(path)))?;
    write(path, bytes)
}

/// Moves a damaged file to a free name beside it, and returns that.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    // Holding the name first means that an earlier damaged file is never replaced.
    let aside = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(".damaged")
        .make_in(folder_of(path), |free| File::create_new(free))?
        .into_temp_path();
    fs::rename(path, &aside)?;
    Ok(aside.keep()?)
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        // A pipe or a device must be written to, not replaced.
        Ok(old) if !old.is_file() => return fs::write(path, bytes),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        old => old.ok().map(|old| old.permissions()),
    };
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut temporary = tempfile::Builder::new()
        .prefix(".saving-")
        .make_in(folder_of(&path), |free| File::create_new(free))?;
    if let Some(permissions) = permissions {
        // Some file systems have none to set.
        let _ = temporary.as_file().set_permissions(permissions);
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    sync_entries(folder_of(&path));
    Ok(())
}

fn make_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|above| !above.exists()).count();
    fs::create_dir_all(folder)?;
    folder.ancestors().skip(1).take(missing).for_each(sync_entries);
    Ok(())
}

/// Makes a new name outlast a power cut, on the systems that let a folder be synced.
fn sync_entries(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_damaged_files_of_one_name_are_both_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        let kept = ["first", "second"].map(|text| {
            write_with_folder(&path, text.as_bytes()).unwrap();
            set_aside(&path).unwrap()
        });
        assert_eq!(kept.map(|path| fs::read_to_string(path).unwrap()), ["first", "second"]);
        assert_eq!(fs::read_dir(folder_of(&path)).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_the_permissions_survive() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [real, link] = ["real", "link"].map(|name| folder.path().join(name));
        write(&real, b"old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
