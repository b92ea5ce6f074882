//! The window, the devices and the loop. It gathers input for the screens and shows what they return,
//! drawing only when something moves. In a browser, a file in `web/` stands in for each module that has a `path`.

#[cfg(not(web))]
pub mod bench;
#[cfg_attr(web, path = "web/clipboard.rs")]
mod clipboard;
mod clock;
#[cfg_attr(web, path = "web/compilation.rs")]
mod compilation;
mod controls;
#[cfg(not(web))]
mod desktop;
mod display;
mod game;
#[cfg_attr(web, path = "web/game_window.rs")]
mod game_window;
mod gamepad;
mod graphics;
#[cfg_attr(web, path = "web/heartbeat.rs")]
mod heartbeat;
mod key_events;
mod outlet;
mod pacing;
mod painter;
mod progress_page;
mod resolution;
mod scaling;
#[cfg_attr(web, path = "web/screenshot.rs")]
mod screenshot;
#[cfg(not(web))]
mod shared_memory;
mod surroundings;
mod swapchain;
#[cfg(web)]
mod web;
#[cfg(not(web))]
mod windowing;
mod workload;

#[cfg(not(web))]
pub use desktop::play;
#[cfg(test)]
pub use gamepad::{PadEvent, Pads};
