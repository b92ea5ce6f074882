//! All that the game takes from the system that runs it, and owes it: background work, files and the time;
//! an answer to its signals, a menu on macOS, no stray console on Windows, and word of a fatal error.
//! In a browser, a file of the same name in `web/` stands in for each module that has a `path`.

#[cfg(feature = "client")]
pub mod abilities;
#[cfg_attr(web, path = "web/atomic.rs")]
pub mod atomic;
pub mod clock;
#[cfg(all(feature = "client", not(web)))]
pub mod console;
#[cfg(all(feature = "client", not(web)))]
mod dialog;
#[cfg_attr(web, path = "web/disk.rs")]
mod disk;
#[cfg(all(feature = "client", not(web)))]
pub mod fatal;
pub mod files;
#[cfg(feature = "client")]
pub mod job;
#[cfg_attr(web, path = "web/lock.rs")]
pub mod lock;
#[cfg_attr(web, path = "web/logging.rs")]
pub mod logging;
#[cfg(all(feature = "client", not(web)))]
pub mod menu;
#[cfg(not(web))]
pub mod quit;
#[cfg(all(feature = "client", not(web)))]
pub mod service;
#[cfg(not(web))]
mod signals;
#[cfg(feature = "client")]
#[cfg_attr(web, path = "web/watcher.rs")]
pub mod watcher;
#[cfg(web)]
pub mod web;
pub mod zip;
