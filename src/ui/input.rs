//! What the player did since the last frame, in the game's own terms,
//! and the keyboard's share of it. Keys are named by position, as in the settings file.

use std::path::PathBuf;

use glam::DVec2;

use super::controller::{Controller, ControllerInput, KeyGroup};
use crate::race::MAX_RACERS;
use crate::store::settings::{Action, KeyBindings};

/// The player whom the keyboard and the gamepads steer for, unless a split screen shares them out.
pub const FIRST_PLAYER: usize = 0;

const DIRECTIONS: [(Action, DVec2); 4] = [
    (Action::Left, DVec2::NEG_X),
    (Action::Right, DVec2::X),
    (Action::Down, DVec2::NEG_Y),
    (Action::Up, DVec2::Y),
];

/// A move in a menu. The arrows, Enter and Esc always make these, whatever else they are bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuKey {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Accept,
    Back,
}

/// What one player does to their marble.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerInput {
    /// Each axis from −1 to 1.
    pub steering: DVec2,
    pub gives_up: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Wall time since the last frame, less what is not to be caught up: a long stall, a rest or a load.
    pub seconds: f64,
    /// What each does to their own marble. The menus and the pause are everybody's.
    pub players: [PlayerInput; MAX_RACERS],
    /// Each group of keys and each gamepad that is plugged in, apart from the others.
    pub controllers: Vec<ControllerInput>,
    /// Anybody's fresh presses, without the repeats of a held key.
    pub actions: Vec<Action>,
    /// Directions repeat while they are held.
    pub menu: Vec<MenuKey>,
    /// The names of the keys freshly pressed.
    pub keys: Vec<String>,
    pub has_focus: bool,
    /// A gamepad was touched after the keyboard was, so hints should name its buttons.
    pub is_pad_in_use: bool,
    /// The screen was touched after anything else was, so all that matters needs a button, and no hint a key.
    pub is_touch_in_use: bool,
    /// The window lost its focus or its picture, the game was stalled, or the player's gamepad was pulled out.
    pub was_interrupted: bool,
    /// Watched files and folders that have been saved.
    pub changed: Vec<PathBuf>,
}

impl Input {
    /// The first player's, for a screen that has only one.
    pub fn steering(&self) -> DVec2 {
        self.players[FIRST_PLAYER].steering
    }

    pub fn steer(&mut self, player: usize, way: DVec2) {
        self.players[player].steering += way;
    }

    pub fn press(&mut self, player: usize, action: Action) {
        self.players[player].gives_up |= action == Action::GiveUp;
        self.actions.push(action);
    }

    /// For the rest of a frame whose keys have been used: one that ended a phase is not also for the next.
    pub fn without_presses(&self) -> Self {
        let Self { has_focus, is_pad_in_use, is_touch_in_use, .. } = *self;
        Self { has_focus, is_pad_in_use, is_touch_in_use, ..Self::default() }
    }

    /// `None` for a gamepad that is not plugged in.
    pub fn of(&self, controller: Controller) -> Option<&ControllerInput> {
        self.controllers.iter().find(|each| each.controller == controller)
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    pub fn moved(&self, key: MenuKey) -> bool {
        self.menu.contains(&key)
    }
}

/// Who a key that types something belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listener {
    Game,
    TextField,
}

#[derive(Default)]
pub struct Keyboard {
    held: Vec<(String, Listener)>,
    /// Pressed since the last frame, so that a tap shorter than a frame still pushes.
    fresh: Vec<(String, Listener)>,
    repeated: Vec<String>,
}

impl Keyboard {
    /// Returns whether the widgets may see the press: a key held from before never types into a field.
    pub fn press(&mut self, key: &str, is_repeat: bool, listener: Listener) -> bool {
        match self.held.iter().find(|(held, _)| held == key) {
            Some(&(_, first_listener)) => {
                if listener == Listener::Game {
                    self.repeated.push(key.to_owned());
                }
                first_listener == listener
            }
            // It went down while another window had the focus.
            None if is_repeat => false,
            None => {
                self.held.push((key.to_owned(), listener));
                self.fresh.push((key.to_owned(), listener));
                true
            }
        }
    }

    pub fn release(&mut self, key: &str) {
        self.held.retain(|(held, _)| held != key);
    }

    pub fn release_all(&mut self) {
        *self = Self::default();
    }

    /// The way that the keys which are down push, if each does what `action_of` says.
    fn steering(&self, action_of: &dyn Fn(&str) -> Option<Action>) -> DVec2 {
        let is_down = |action| {
            let mut down = self.held.iter().chain(&self.fresh);
            down.any(|(key, listener)| *listener == Listener::Game && action_of(key) == Some(action))
        };
        DIRECTIONS.iter().filter(|&&(action, _)| is_down(action)).map(|(_, way)| *way).sum()
    }

    fn input_of(&self, group: KeyGroup) -> ControllerInput {
        let fresh = self.fresh.iter().filter(|(_, listener)| *listener == Listener::Game);
        let pressed = Vec::from_iter(fresh.filter_map(|(key, _)| group.action(key)));
        ControllerInput {
            controller: Controller::Keys(group),
            driving: PlayerInput {
                steering: self.steering(&|key| group.action(key)),
                gives_up: pressed.contains(&Action::GiveUp),
            },
            moves: pressed.iter().copied().filter_map(move_for).collect(),
            was_pressed: !pressed.is_empty(),
            was_plugged_in: false,
        }
    }

    /// Adds what has happened since the last call.
    pub fn drain_into(&mut self, input: &mut Input, bindings: &KeyBindings) {
        input.steer(FIRST_PLAYER, self.steering(&|key| bindings.action(key)));
        input.controllers.extend(KeyGroup::ALL.map(|group| self.input_of(group)));
        for (key, listener) in self.fresh.drain(..) {
            if listener == Listener::Game || !edits_text(&key) {
                if let Some(action) = bindings.action(&key) {
                    input.press(FIRST_PLAYER, action);
                }
                input.menu.extend(menu_key(&key, bindings));
                input.keys.push(key);
            }
        }
        let repeats = self.repeated.drain(..).filter_map(|key| menu_key(&key, bindings));
        input.menu.extend(repeats.filter(|key| !matches!(key, MenuKey::Accept | MenuKey::Back)));
    }
}

fn edits_text(key: &str) -> bool {
    let is_function_key = key.strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
    !(is_function_key || matches!(key, "Enter" | "NumpadEnter" | "Escape"))
}

fn menu_key(key: &str, bindings: &KeyBindings) -> Option<MenuKey> {
    let action = match key {
        "ArrowUp" => Action::Up,
        "ArrowDown" => Action::Down,
        "ArrowLeft" => Action::Left,
        "ArrowRight" => Action::Right,
        "Enter" | "NumpadEnter" => Action::Start,
        "Escape" => Action::Back,
        "PageUp" if bindings.action(key).is_none() => return Some(MenuKey::PageUp),
        "PageDown" if bindings.action(key).is_none() => return Some(MenuKey::PageDown),
        _ => bindings.action(key)?,
    };
    move_for(action)
}

fn move_for(action: Action) -> Option<MenuKey> {
    match action {
        Action::Up => Some(MenuKey::Up),
        Action::Down => Some(MenuKey::Down),
        Action::Left => Some(MenuKey::Left),
        Action::Right => Some(MenuKey::Right),
        Action::Start => Some(MenuKey::Accept),
        Action::Back => Some(MenuKey::Back),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drained(keyboard: &mut Keyboard) -> Input {
        let mut input = Input::default();
        keyboard.drain_into(&mut input, &KeyBindings::default());
        input
    }

    #[test]
    fn a_tap_within_one_frame_pushes_for_that_frame() {
        let mut keyboard = Keyboard::default();
        keyboard.press("KeyA", false, Listener::Game);
        keyboard.release("KeyA");
        assert_eq!(drained(&mut keyboard).steering(), DVec2::NEG_X);
        assert_eq!(drained(&mut keyboard).steering(), DVec2::ZERO);
    }

    #[test]
    fn a_key_held_from_the_race_never_types_and_typing_triggers_nothing() {
        let mut keyboard = Keyboard::default();
        keyboard.press("KeyW", false, Listener::Game);
        drained(&mut keyboard);
        assert!(!keyboard.press("KeyW", true, Listener::TextField));
        assert!(
            keyboard.press("KeyR", false, Listener::TextField)
                && keyboard.press("KeyR", true, Listener::TextField)
        );
        keyboard.press("F1", false, Listener::TextField);
        assert_eq!(drained(&mut keyboard).actions, [Action::Start]);
    }

    #[test]
    fn only_directions_repeat() {
        let mut keyboard = Keyboard::default();
        for is_repeat in [false, true] {
            keyboard.press("Enter", is_repeat, Listener::Game);
            keyboard.press("ArrowDown", is_repeat, Listener::Game);
        }
        assert_eq!(drained(&mut keyboard).menu, [MenuKey::Accept, MenuKey::Down, MenuKey::Down]);
    }
}
