//! Work that goes on for as long as the game does and cannot wait for a frame, such as making sound.
//! Work that has an end is a [`super::job::Job`].

use std::{io, thread};

/// It needs a thread of its own, and fails where there is none to be had.
pub fn start(name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().name(name.to_owned()).spawn(work)?;
    Ok(())
}
