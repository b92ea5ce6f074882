//! Tools for making levels: warnings, maps, the generator and the editor's document.
//! None of them knows a window.

pub mod plan;
pub mod relief;
pub mod warnings;
