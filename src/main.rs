//! Crazy Marbles: a marble racer on a ray-marched landscape.
//! `docs/architecture.md` says what each module is for and which may use which.

#![forbid(unsafe_code)]
// A server leaves unused whatever only the screens call, an offline game what only the network does, and a page what only a server does.
// The full build still reports dead code.
#![cfg_attr(any(not(feature = "client"), offline, web), allow(dead_code, unused_imports))]

#[cfg(feature = "client")]
mod app;
#[cfg(feature = "client")]
mod audio;
mod base;
#[cfg(not(web))]
mod cli;
mod ground;
mod level;
mod level_tools;
mod net;
mod party;
mod physics;
mod platform;
mod race;
#[cfg(feature = "client")]
mod render;
#[cfg(feature = "client")]
mod screens;
#[cfg(feature = "client")]
mod session;
mod store;
#[cfg(feature = "client")]
mod ui;
#[cfg(feature = "client")]
mod view;

#[cfg(not(web))]
fn main() -> std::process::ExitCode {
    cli::main()
}

/// A page and its workers each load the module, and then call what `app::web` exports.
#[cfg(web)]
fn main() {
    platform::web::failure::watch_panics();
}
