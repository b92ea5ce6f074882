//! Gathers the keyboard, the mouse, the gamepads and the clipboard into each frame's input.

use std::sync::Arc;

use glam::DVec2;
use winit::event::WindowEvent;
use winit::window::Window;

use super::clipboard::Clipboard;
use super::game_window::GameWindow;
use super::gamepad::Gamepads;
use super::key_events::{KeyEvents, KeyStroke};
use crate::screens::Screens;
use crate::store::settings::Settings;
use crate::ui::input::{Input, Listener};

/// egui makes its sheet of letters as wide as it may, however few they are.
const WIDEST_TEXTURE: u32 = 4096;

pub struct InputDevices {
    widgets: egui_winit::State,
    clipboard: Clipboard,
    #[cfg(web)]
    text_field: super::web::text_field::TextField,
    keys: KeyEvents,
    gamepads: Gamepads,
    has_focus: bool,
    was_interrupted: bool,
    is_touch_in_use: bool,
}

impl InputDevices {
    pub fn new(game_window: &GameWindow, screens: &Screens) -> Self {
        let window: &Window = &game_window.handle;
        let context = screens.context.clone();
        Self {
            widgets: egui_winit::State::new(context, egui::ViewportId::ROOT, window, None, None, None),
            clipboard: Clipboard::default(),
            #[cfg(web)]
            text_field: Default::default(),
            keys: KeyEvents::default(),
            gamepads: Gamepads::start(Arc::clone(&screens.session.wake)),
            has_focus: true,
            was_interrupted: false,
            is_touch_in_use: game_window.surroundings().is_touch_screen,
        }
    }

    pub fn set_largest_texture(&mut self, side: u32) {
        self.widgets.set_max_texture_side(side.min(WIDEST_TEXTURE) as usize);
    }

    /// As if they came from the window.
    #[cfg(web)]
    pub fn add_events(&mut self, events: impl IntoIterator<Item = egui::Event>) {
        self.widgets.egui_input_mut().events.extend(events);
    }

    /// See [`Input::was_interrupted`].
    pub fn interrupt(&mut self) {
        self.was_interrupted = true;
    }

    pub fn handle(&mut self, event: &WindowEvent, window: &Window, screens: &Screens) {
        match event {
            WindowEvent::Focused(has_focus) => {
                self.has_focus = *has_focus;
                self.was_interrupted |= !has_focus;
                self.keys.keyboard.release_all();
            }
            WindowEvent::Occluded(is_hidden) => self.was_interrupted |= is_hidden,
            WindowEvent::Touch(_) => self.is_touch_in_use = true,
            WindowEvent::MouseInput { .. } => self.is_touch_in_use = false,
            WindowEvent::ModifiersChanged(held) => {
                self.keys.set_modifiers(held.state(), &screens.session.settings.race_keys);
            }
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let listener =
                    if screens.context.text_edit_focused() { Listener::TextField } else { Listener::Game };
                // The keys of a text field may be on the screen.
                self.is_touch_in_use &= listener == Listener::TextField || !event.state.is_pressed();
                if let Some(stroke) = KeyStroke::of(event, *is_synthetic) {
                    self.offer_paste(&stroke);
                    if !self.keys.take(&stroke, listener) {
                        return;
                    }
                }
            }
            _ => {}
        }
        let _ = self.widgets.on_window_event(window, event);
    }

    /// What has happened since the last call: for the widgets, and for the game but without the time.
    pub fn take_input(&mut self, window: &Window, settings: &Settings) -> (egui::RawInput, Input) {
        let was_interrupted = std::mem::take(&mut self.was_interrupted);
        let mut input = Input { has_focus: self.has_focus, was_interrupted, ..Input::default() };
        self.keys.keyboard.drain_into(&mut input, &settings.race_keys);
        self.gamepads.drain_into(&mut input, settings.pad_dead_zone);
        self.is_touch_in_use &=
            !(input.is_pad_in_use && (input.steering() != DVec2::ZERO || !input.menu.is_empty()));
        input.is_touch_in_use = self.is_touch_in_use;
        input.is_pad_in_use &= !self.is_touch_in_use;
        (self.widgets.take_egui_input(window), input)
    }

    /// Sets the pointer's shape, the clipboard and the like.
    pub fn take_output(&mut self, window: &Window, mut output: egui::PlatformOutput) {
        #[cfg(web)]
        self.text_field.follow(&mut output, self.is_touch_in_use, &mut self.widgets);
        self.clipboard.take_copies(&mut output);
        self.widgets.handle_platform_output(window, output);
    }

    fn offer_paste(&mut self, stroke: &KeyStroke) {
        if self.keys.may_paste(stroke)
            && let Some(text) = self.clipboard.text()
        {
            self.widgets.set_clipboard_text(text);
        }
    }
}
