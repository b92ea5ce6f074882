//! The sound effects: short cues, and the marble's rolling.
//! All are synthesised, and playing them allocates nothing.

mod cues;
mod rolling;
#[cfg(test)]
mod tests;
mod textures;

pub use cues::{Cue, CuePlayer};
pub use rolling::{Rolling, RollingSound, RollingSurface};
