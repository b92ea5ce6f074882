//! Shares out a window's key events between the game and the widgets.

use winit::event::{ElementState, KeyEvent};
use winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};

use crate::store::settings::KeyBindings;
use crate::ui::input::{Keyboard, Listener};

/// What matters of winit's event, which cannot be made outside of winit.
pub struct KeyStroke {
    /// By position, as in the settings file.
    name: String,
    meaning: Key,
    state: ElementState,
    is_repeat: bool,
}

impl KeyStroke {
    pub fn of(event: &KeyEvent, is_synthetic: bool) -> Option<Self> {
        let PhysicalKey::Code(code) = event.physical_key else { return None };
        let name = format!("{code:?}");
        let meaning = event.logical_key.clone();
        Some(Self { name, meaning, state: event.state, is_repeat: event.repeat || is_synthetic })
    }
}

#[derive(Default)]
pub struct KeyEvents {
    pub keyboard: Keyboard,
    /// Ctrl, Alt or the system key is down, so letters are shortcuts and not the game's.
    is_chording: bool,
}

impl KeyEvents {
    /// A modifier that is bound to an action makes no chord.
    pub fn set_modifiers(&mut self, held: ModifiersState, bindings: &KeyBindings) {
        let is_free = |name: &str| {
            ["Left", "Right"].iter().all(|side| bindings.action(&format!("{name}{side}")).is_none())
        };
        let modifiers =
            [(held.control_key(), "Control"), (held.alt_key(), "Alt"), (held.super_key(), "Super")];
        self.is_chording = modifiers.iter().any(|&(is_down, name)| is_down && is_free(name));
    }

    pub fn may_paste(&self, stroke: &KeyStroke) -> bool {
        let is_v = stroke.name == "KeyV"
            || stroke.meaning.to_text().is_some_and(|text| text.eq_ignore_ascii_case("v"));
        stroke.state.is_pressed() && (self.is_chording && is_v || stroke.name == "Insert")
    }

    /// Returns whether the widgets may see it.
    pub fn take(&mut self, stroke: &KeyStroke, listener: Listener) -> bool {
        match stroke.state {
            // Windows also passes on the keys that an input method has used.
            ElementState::Pressed
                if stroke.meaning == NamedKey::Process && listener == Listener::TextField => {}
            ElementState::Pressed if self.is_chording && stroke.name.starts_with("Key") => {}
            ElementState::Pressed => return self.keyboard.press(&stroke.name, stroke.is_repeat, listener),
            ElementState::Released => self.keyboard.release(&stroke.name),
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::input::{Input, MenuKey};

    fn press(name: &str, meaning: Key) -> KeyStroke {
        KeyStroke { name: name.to_owned(), meaning, state: ElementState::Pressed, is_repeat: false }
    }

    fn drained(events: &mut KeyEvents) -> Input {
        let mut input = Input::default();
        events.keyboard.drain_into(&mut input, &KeyBindings::default());
        input
    }

    #[test]
    fn the_enter_that_an_input_method_takes_does_not_close_the_text_field() {
        let mut events = KeyEvents::default();
        events.take(&press("Enter", NamedKey::Process.into()), Listener::TextField);
        assert_eq!(drained(&mut events).menu, []);
        events.take(&press("Enter", NamedKey::Enter.into()), Listener::TextField);
        assert_eq!(drained(&mut events).menu, [MenuKey::Accept]);
    }

    #[test]
    fn a_letter_with_control_pastes_and_is_not_the_games() {
        let mut events = KeyEvents::default();
        let v = press("KeyV", Key::Character("v".into()));
        assert!(!events.may_paste(&v));
        events.set_modifiers(ModifiersState::CONTROL, &KeyBindings::default());
        assert!(events.may_paste(&v) && events.take(&v, Listener::Game));
        assert!(drained(&mut events).keys.is_empty());
    }
}
