//! The level as the editor shows it: its camera, the moment shown, a ramp's jump, and the ground made ready to draw.

pub mod camera;
pub mod playback;
pub mod preview;
pub mod shown_jump;
