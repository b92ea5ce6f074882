//! A race as a player sees and hears it. The party games' scenes are in [`maze`] and [`seek`].
//!
//! A [`source`] gives a [`RaceView`] a sample of the race after each tick, whether that race is live, predicted
//! or recorded. The view follows one seat, and yields the scene, the HUD and the cues.

mod animation;
pub mod bench_frames;
pub mod camera;
pub mod cup;
pub mod editor;
mod entrant;
mod ground_clock;
pub mod hints;
pub mod hud;
mod level;
pub mod level_picture;
#[cfg(test)]
mod living_tests;
pub mod maze;
mod particles;
mod pattern_clock;
pub mod pause;
mod race_view;
pub mod results;
mod sample;
mod scene;
pub mod seek;
pub mod showcase;
pub mod source;
pub mod table;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod touch_controls;
pub mod turn_clock;
mod vectors;
mod waypoints;

use crate::render::Sight;
pub use entrant::Entrant;
pub use level::LoadedLevel;
pub use pattern_clock::PatternClock;
pub use race_view::RaceView;

/// The count before a race of several starts.
pub const COUNTDOWN_SECONDS: f64 = 3.0;

/// What F2 to F5 switch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Overlays {
    pub performance: bool,
    pub vectors: bool,
    pub sight: Sight,
}

/// For `--verbose`.
pub fn log_event(name: &str, clock: f64) {
    log::info!("event={name} clock={clock:.3}");
}
