//! When the game cannot go on, the page says so in its place.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./failure.js")]
extern "C" {
    #[wasm_bindgen(js_name = reportBug)]
    fn report_bug(details: &str);
    #[wasm_bindgen(js_name = reportNoGraphics)]
    pub fn report_no_graphics(details: &str);
}

/// No panic can be caught here, so each is the last.
pub fn watch_panics() {
    std::panic::set_hook(Box::new(|panic| report_bug(&panic.to_string())));
}
