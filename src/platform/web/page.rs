//! What the screens may ask of the page that they are in.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Without its query and its fragment.
    pub fn address() -> String;
    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;
}

#[wasm_bindgen(raw_module = "./transfer.js")]
extern "C" {
    /// What the player picks comes as if it had been dropped.
    #[wasm_bindgen(js_name = pickFiles)]
    pub fn pick_files();
}
