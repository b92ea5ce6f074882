//! What a player of a split screen holds: a gamepad, or one of four groups of keys.

use super::input::{Input, MenuKey, PlayerInput};
use super::keys;
use crate::store::settings::{Action, KeyBindings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    Keys(KeyGroup),
    /// With the system's number for it.
    Pad(usize),
}

/// These go by position, whatever the settings bind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyGroup {
    Arrows,
    Wasd,
    Ijkl,
    NumberPad,
}

/// What was done on one controller since the last frame.
#[derive(Clone, Debug)]
pub struct ControllerInput {
    pub controller: Controller,
    pub driving: PlayerInput,
    /// A held direction does not repeat.
    pub moves: Vec<MenuKey>,
    /// Any of its keys or buttons was pressed, or its stick was pushed firmly.
    pub was_pressed: bool,
    pub was_plugged_in: bool,
}

const ACTIONS: [Action; 5] = [Action::Up, Action::Left, Action::Down, Action::Right, Action::GiveUp];

impl KeyGroup {
    pub const ALL: [Self; 4] = [Self::Arrows, Self::Wasd, Self::Ijkl, Self::NumberPad];

    /// In the order of [`ACTIONS`].
    fn keys(self) -> [&'static str; 5] {
        match self {
            Self::Arrows => ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight", "Backspace"],
            Self::Wasd => ["KeyW", "KeyA", "KeyS", "KeyD", "KeyQ"],
            Self::Ijkl => ["KeyI", "KeyJ", "KeyK", "KeyL", "KeyU"],
            Self::NumberPad => ["Numpad8", "Numpad4", "Numpad5", "Numpad6", "Numpad0"],
        }
    }

    pub fn action(self, key: &str) -> Option<Action> {
        // The number pad's own down arrow is printed on the 2.
        let key = if key == "Numpad2" { "Numpad5" } else { key };
        self.keys().iter().position(|&own| own == key).map(|index| ACTIONS[index])
    }

    fn legends(self) -> [&'static str; 5] {
        self.keys().map(|key| key.strip_prefix("Numpad").unwrap_or(keys::legend(key)))
    }
}

impl Controller {
    pub fn name(self) -> &'static str {
        match self {
            Self::Keys(KeyGroup::Arrows) => "Arrows",
            Self::Keys(KeyGroup::Wasd) => "WASD",
            Self::Keys(KeyGroup::Ijkl) => "IJKL",
            Self::Keys(KeyGroup::NumberPad) => "Number pad",
            Self::Pad(_) => "Gamepad",
        }
    }

    pub fn push_legend(self) -> String {
        match self {
            Self::Keys(group) => group.legends()[..4].join(" "),
            Self::Pad(_) => "Stick".to_owned(),
        }
    }

    pub fn give_up_legend(self) -> &'static str {
        match self {
            Self::Keys(group) => group.legends()[4],
            Self::Pad(_) => "X",
        }
    }
}

/// The input without the Accept or Back that the settings may have bound to a player's key.
pub fn without_menu_bindings(
    input: &Input,
    bindings: &KeyBindings,
    is_players: impl Fn(&str) -> bool,
) -> Input {
    let is_bound =
        |action| input.keys.iter().any(|key| is_players(key) && bindings.action(key) == Some(action));
    let mut rest = input.clone();
    rest.menu.retain(|key| match key {
        MenuKey::Accept => !is_bound(Action::Start),
        MenuKey::Back => !is_bound(Action::Back),
        _ => true,
    });
    rest
}
