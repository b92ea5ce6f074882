//! A phone raises its keyboard only for a field of the page's own. So while one of the game's has the focus,
//! such a field lies over it and edits the same text.

use egui::{Event, Key, Modifiers, OutputCommand, PlatformOutput};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./text-field.js")]
extern "C" {
    #[wasm_bindgen(js_name = showTextField)]
    fn show(text: &str);
    /// In CSS pixels.
    #[wasm_bindgen(js_name = placeTextField)]
    fn place(left: f32, top: f32, width: f32, height: f32);
    #[wasm_bindgen(js_name = hideTextField)]
    fn hide();
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum TextField {
    #[default]
    Hidden,
    /// The field has been told to copy its text, which is the only way to get at it.
    Asking,
    Shown,
}

impl TextField {
    pub fn follow(
        &mut self,
        output: &mut PlatformOutput,
        is_touch_in_use: bool,
        widgets: &mut egui_winit::State,
    ) {
        let is_wanted = output.ime.is_some() && is_touch_in_use;
        *self = match (*self, is_wanted) {
            (Self::Hidden, true) => {
                widgets.egui_input_mut().events.extend([select_all(), Event::Copy]);
                super::page::ask_for_frame();
                Self::Asking
            }
            (Self::Asking, true) => {
                let copied = output.commands.drain(..).find_map(|command| match command {
                    OutputCommand::CopyText(text) => Some(text),
                    _ => None,
                });
                show(&copied.unwrap_or_default());
                Self::Shown
            }
            (Self::Shown, true) => Self::Shown,
            (Self::Shown, false) => {
                hide();
                Self::Hidden
            }
            (_, false) => Self::Hidden,
        };
        let context = widgets.egui_ctx();
        let field = context.memory(|memory| memory.focused()).and_then(|id| context.read_response(id));
        if let Some(field) = field.filter(|_| *self == Self::Shown) {
            let rect = field.rect * context.zoom_factor();
            place(rect.left(), rect.top(), rect.width(), rect.height());
        }
    }
}

pub fn replacing_all(text: String) -> [Event; 3] {
    [select_all(), press(Key::Backspace, Modifiers::NONE), Event::Text(text)]
}

fn select_all() -> Event {
    press(Key::A, Modifiers::COMMAND)
}

fn press(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}
