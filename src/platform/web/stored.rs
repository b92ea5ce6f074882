//! The page's files. All are in memory, and reach the browser's storage and the other tabs a moment after a change.

use std::path::{Component, Path, PathBuf};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    pub fn read(key: &str) -> Option<Vec<u8>>;
    pub fn write(key: &str, bytes: Vec<u8>);
    pub fn remove(key: &str) -> bool;
    pub fn length(key: &str) -> Option<u32>;
    /// In milliseconds since 1970.
    pub fn modified(key: &str) -> Option<f64>;
    /// A folder is there for as long as it holds a file.
    #[wasm_bindgen(js_name = namesIn)]
    pub fn names_in(key: &str) -> Vec<String>;
    /// `listener` is given the key, and never while the game runs.
    #[wasm_bindgen(js_name = onChange)]
    pub fn on_change(listener: JsValue);
}

/// From the top, and without `.` and `..`.
pub fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::from("/");
    for component in path.components() {
        match component {
            Component::Normal(name) => plain.push(name),
            Component::ParentDir => _ = plain.pop(),
            _ => {}
        }
    }
    plain
}

pub fn key(path: &Path) -> String {
    plain(path).to_string_lossy().into_owned()
}
