//! The player's choices for sound.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AudioSettings {
    /// 0..1, as a slider's position. The mix is balanced when the two volumes are equal.
    pub music_volume: f32,
    pub effects_volume: f32,
    pub muted: bool,
    /// An .sf2 file to use in place of the built-in instruments.
    pub soundfont: Option<PathBuf>,
}
