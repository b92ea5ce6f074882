//! Tools for making levels: warnings, maps, the generator and the editor's document.
//! None of them knows a window.

#[cfg(feature = "client")]
pub mod brush;
#[cfg(feature = "client")]
pub mod document;
mod example;
#[cfg(feature = "client")]
pub mod finish_check;
pub mod generator;
pub mod map;
pub mod relief;
pub mod warnings;

pub use example::example_level;
