//! What the page tells the game that winit does not, and what the loop asks of the page.

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::session::Wake;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PageEvent {
    Focus(bool),
    Fullscreen(bool),
    /// The path of a copy that lasts until the page is closed.
    Dropped(String),
    Link(String),
    Pasted(String),
    /// All that is in the page's text field.
    Typed(String),
    Notice(String),
}

#[wasm_bindgen(raw_module = "./events.js")]
extern "C" {
    #[wasm_bindgen(js_name = onEvent)]
    fn on_event(listener: JsValue);
    #[wasm_bindgen(js_name = wakeSoon)]
    pub fn ask_for_frame();
    #[wasm_bindgen(js_name = takeEvent)]
    fn take_event_as_json() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// It lies over the picture, and is never drawn on.
    #[wasm_bindgen(js_name = inputCanvas)]
    pub fn input_canvas() -> HtmlCanvasElement;
    /// In CSS pixels: the width and the height, then what is covered at the left, right, top and bottom.
    pub fn measures() -> Vec<f32>;
    /// In hertz, once it has been measured.
    #[wasm_bindgen(js_name = refreshRate)]
    pub fn refresh_rate() -> Option<u32>;
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    #[wasm_bindgen(js_name = fillScreen)]
    pub fn fill_screen(is_wanted: bool);
    #[wasm_bindgen(js_name = pollGamepads)]
    fn poll_gamepads_with(poll: JsValue);
}

#[wasm_bindgen(raw_module = "./loading.js")]
extern "C" {
    /// From 0 to 1.
    #[wasm_bindgen(js_name = showCompiled)]
    pub fn show_compiled(share: f32);
    #[wasm_bindgen(js_name = endLoading)]
    pub fn end_loading();
}

pub fn wake_for_events(wake: Wake) {
    on_event(Closure::<dyn Fn()>::new(move || wake()).into_js_value());
}

pub fn take_event() -> Option<PageEvent> {
    std::iter::from_fn(take_event_as_json).find_map(|json| serde_json::from_str(&json).ok())
}

/// `poll` is called often, once a pad has been seen.
pub fn poll_gamepads(poll: impl FnMut() + 'static) {
    poll_gamepads_with(Closure::<dyn FnMut()>::new(poll).into_js_value());
}
