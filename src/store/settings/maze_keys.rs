//! What each key does in Magic Maze.
//! The camera's keys are those of 2001.

use super::keys::Bindable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MazeAction {
    Up,
    Down,
    Left,
    Right,
    /// Push the spare in, or end the turn.
    Confirm,
    Orbit,
    TiltUp,
    TiltDown,
    Zoom,
    Help,
    Pause,
}

impl Bindable for MazeAction {
    const GAME: &str = "maze";
    const EVERY: &[Self] = {
        use MazeAction::*;
        &[Up, Down, Left, Right, Confirm, Orbit, TiltUp, TiltDown, Zoom, Help, Pause]
    };

    fn in_file(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Up => ("up", &["ArrowUp", "KeyW"]),
            Self::Down => ("down", &["ArrowDown", "KeyS"]),
            Self::Left => ("left", &["ArrowLeft", "KeyA"]),
            Self::Right => ("right", &["ArrowRight", "KeyD"]),
            Self::Confirm => ("confirm", &["Enter", "NumpadEnter", "Space"]),
            Self::Orbit => ("orbit", &["KeyR"]),
            Self::TiltUp => ("tilt_up", &["PageUp"]),
            Self::TiltDown => ("tilt_down", &["PageDown"]),
            Self::Zoom => ("zoom", &["KeyF"]),
            Self::Help => ("help", &["KeyH", "F1"]),
            Self::Pause => ("pause", &["Escape", "KeyP", "F12"]),
        }
    }
}
