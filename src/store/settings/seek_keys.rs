//! What each key does in Hide'n Seek.
//! In its lab the same keys move and turn the viewer.

use super::keys::Bindable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekAction {
    Up,
    Down,
    Left,
    Right,
    TurnLeft,
    TurnRight,
    Attack,
    EndTurn,
    Help,
    Pause,
}

impl Bindable for SeekAction {
    const GAME: &str = "seek";
    const EVERY: &[Self] = {
        use SeekAction::*;
        &[Up, Down, Left, Right, TurnLeft, TurnRight, Attack, EndTurn, Help, Pause]
    };

    fn in_file(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::Up => ("up", &["ArrowUp", "KeyW"]),
            Self::Down => ("down", &["ArrowDown", "KeyS"]),
            Self::Left => ("left", &["ArrowLeft", "KeyA"]),
            Self::Right => ("right", &["ArrowRight", "KeyD"]),
            Self::TurnLeft => ("turn_left", &["KeyQ"]),
            Self::TurnRight => ("turn_right", &["KeyE"]),
            Self::Attack => ("attack", &["Space"]),
            Self::EndTurn => ("end_turn", &["Enter", "NumpadEnter"]),
            Self::Help => ("help", &["KeyH", "F1"]),
            Self::Pause => ("pause", &["Escape", "KeyP", "F12"]),
        }
    }
}
