//! Tools for making levels: warnings, maps, the generator and the editor's document.
//! None of them knows a window.

#[cfg(feature = "client")]
pub mod brush;
#[cfg(feature = "client")]
pub mod document;
#[cfg(feature = "client")]
pub mod drawing;
mod example;
#[cfg(feature = "client")]
pub mod finish_check;
pub mod generator;
#[cfg(feature = "client")]
pub mod jump;
pub mod map;
pub mod relief;
#[cfg(feature = "client")]
mod route;
#[cfg(feature = "client")]
pub mod shape;
#[cfg(feature = "client")]
pub mod tasks;
#[cfg(feature = "client")]
pub mod test_drive;
pub mod warnings;

pub use example::example_level;
