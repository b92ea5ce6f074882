//! All that the game takes from the system that runs it, and owes it: background work, files and the time;
//! an answer to its signals, a menu on macOS, no stray console on Windows, and word of a fatal error.

#[cfg(feature = "client")]
pub mod abilities;
pub mod atomic;
pub mod clock;
#[cfg(feature = "client")]
pub mod console;
#[cfg(feature = "client")]
mod dialog;
#[cfg(feature = "client")]
pub mod fatal;
pub mod files;
#[cfg(feature = "client")]
pub mod job;
#[cfg(feature = "client")]
pub mod job_cache;
pub mod lock;
pub mod logging;
#[cfg(feature = "client")]
pub mod menu;
pub mod quit;
#[cfg(feature = "client")]
pub mod service;
mod signals;
#[cfg(feature = "client")]
pub mod watcher;
pub mod zip;
