//! The built program, driven as a user or a script would. These tests are one crate, so that they link once.

mod check;
mod layers;
mod levels;
mod maze;
#[cfg(feature = "client")]
mod music;
mod network;
#[cfg(feature = "client")]
mod pictures;
mod process;
mod seek;
mod share;
mod store;
mod system;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;

use std::process::Command;

const GAME: &str = env!("CARGO_BIN_EXE_crazy-marbles");

fn game() -> Command {
    Command::new(GAME)
}
