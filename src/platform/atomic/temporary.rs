//! A file that is being written beside its place. It is removed unless it is put there,
//! even when a signal ends the program and no destructor runs.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use super::folder::{folder_of, sync_entries};
use super::rename;

/// Every temporary file that exists. One is made, renamed or removed only under this lock.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For the program's last moment: removes what is half written, and holds up every later save for good.
pub fn abandon_all() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let paths = unfinished();
        for path in paths.iter() {
            let _ = fs::remove_file(path);
        }
        std::mem::forget(paths);
    });
}

pub struct Temporary {
    pub file: File,
    // Dropped after the file has been closed.
    name: Name,
}

struct Name(PathBuf);

impl Temporary {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        let mut paths = unfinished();
        let mut builder = tempfile::Builder::new();
        builder.prefix(".saving-").disable_cleanup(true);
        let (file, path) = builder.make_in(folder, |free| File::create_new(free))?.into_parts();
        paths.push(path.to_path_buf());
        Ok(Self { file, name: Name(path.to_path_buf()) })
    }

    pub fn put_in_place(self, place: &Path) -> io::Result<()> {
        self.finish(|from| rename::patiently(from, place))
    }

    /// Replaces nothing, and returns the place that it took.
    pub fn put_in_free_place(self, places: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
        self.finish(|from| {
            // Not every file system can rename without replacing, but each can make a file that must be new.
            let place = claim_first_free(places)?;
            rename::patiently(from, &place).inspect_err(|_| drop(fs::remove_file(&place)))?;
            Ok(place)
        })
    }

    fn finish<T>(self, rename: impl FnOnce(&Path) -> io::Result<T>) -> io::Result<T> {
        self.file.sync_all()?;
        let Self { file, name } = self;
        drop(file);
        let renamed = {
            let _turn = unfinished();
            rename(&name.0)
        };
        sync_entries(folder_of(&name.0));
        renamed
    }
}

impl Drop for Name {
    fn drop(&mut self) {
        let mut paths = unfinished();
        // After a rename there is nothing here to remove.
        let _ = fs::remove_file(&self.0);
        paths.retain(|path| *path != self.0);
    }
}

fn claim_first_free(places: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
    for place in places {
        match File::create_new(&place) {
            Ok(_) => return Ok(place),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::new(ErrorKind::AlreadyExists, "every name is taken"))
}
