//! The browser's clipboard. A page cannot read it, and is told of a paste instead.

use egui::{OutputCommand, PlatformOutput};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./clipboard.js")]
extern "C" {
    fn copy(text: &str);
}

#[derive(Default)]
pub struct Clipboard {}

impl Clipboard {
    pub fn text(&mut self) -> Option<String> {
        None
    }

    /// It removes them, or `egui-winit` would keep each and paste it a second time.
    pub fn take_copies(&mut self, output: &mut PlatformOutput) {
        for command in output.commands.drain(..) {
            if let OutputCommand::CopyText(text) = command {
                copy(&text);
            }
        }
    }
}
