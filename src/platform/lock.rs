//! A file's lock, by which copies of the game keep out of each other's way. The system frees it on any exit.

use std::fs::File;
use std::io;
use std::path::Path;

/// Held until it is dropped. Where the file system has no locks, everybody gets one.
pub struct FileLock {
    _file: File,
}

impl FileLock {
    /// Makes the file if need be, and waits until nobody else holds its lock.
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let file = File::create(path)?;
        let _ = file.lock();
        Ok(Self { _file: file })
    }

    /// Makes the file if need be. `None` if somebody else holds its lock.
    #[cfg(feature = "client")]
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let file = File::create(path)?;
        match file.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => Ok(None),
            Ok(()) | Err(std::fs::TryLockError::Error(_)) => Ok(Some(Self { _file: file })),
        }
    }
}
