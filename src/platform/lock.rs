//! A file's lock, by which copies of the game keep out of each other's way. The system frees it on any exit.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// Held until it is dropped. Where the file system has no locks, everybody gets one.
pub struct FileLock {
    _file: File,
}

impl FileLock {
    /// Makes the file if need be. `None` if somebody else holds its lock.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let file = File::create(path)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(Self { _file: file })),
        }
    }
}
