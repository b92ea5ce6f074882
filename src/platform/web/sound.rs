//! The way to the worker that makes the sound. It has its own copy of the game, and of the player's songs.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./sound.js")]
extern "C" {
    #[wasm_bindgen(js_name = sendOrder)]
    pub fn send(order: Vec<u8>);
    #[wasm_bindgen(js_name = takeNotices)]
    pub fn take_notices() -> Vec<String>;
}
