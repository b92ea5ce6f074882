//! Saves a picture of the window under the next free number,
//! so that none is ever overwritten.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::render::offscreen::Picture;

pub fn save(picture: &Picture, folder: &Path) -> anyhow::Result<PathBuf> {
    let bytes = picture.to_png()?;
    let context = || format!("cannot write in {}", folder.display());
    std::fs::create_dir_all(folder).with_context(context)?;
    let mut number = 0;
    loop {
        number += 1;
        let path = folder.join(format!("crazy-marbles-{number:04}.png"));
        match std::fs::File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            file => {
                return file.and_then(|mut file| file.write_all(&bytes)).map(|()| path).with_context(context);
            }
        }
    }
}
