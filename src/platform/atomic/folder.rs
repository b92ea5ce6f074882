//! The folder that a file is saved in.

use std::fs::{self, File};
use std::io;
use std::path::Path;

pub fn make_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|above| !above.exists()).count();
    fs::create_dir_all(folder)?;
    folder.ancestors().skip(1).take(missing).for_each(sync_entries);
    Ok(())
}

/// Makes a new name outlast a power cut, on the systems that let a folder be synced.
pub fn sync_entries(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
