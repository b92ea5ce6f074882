//! Standard MIDI files, from bytes to samples: `song` reads one, `player` keeps its time, `synth` sounds it.
//! The game and the `music` command share all three.

mod player;
mod song;
mod synth;
#[cfg(test)]
mod tests;
mod track;

pub use player::{Player, Repeat};
pub use song::Song;
