//! The seconds for which each part of a turn is shown. A server waits as long, so that nobody falls behind.

use super::MazeEvent;

/// The coin falls onto the board.
pub const DROP: f32 = 1.2;
/// The spare is carried to where a player elsewhere has pushed it.
pub const AIM: f32 = 0.6;
pub const SLIDE: f32 = 0.5;
pub const ROLL: f32 = 0.17;
pub const COLLECT: f32 = 0.55;

pub fn seconds(event: MazeEvent) -> f32 {
    match event {
        MazeEvent::Pushed(_) => AIM + SLIDE,
        MazeEvent::Walked { .. } => ROLL,
        MazeEvent::Scored { .. } => ROLL + COLLECT + DROP,
        MazeEvent::TurnEnded => 0.0,
    }
}
