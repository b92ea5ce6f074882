//! A lock by which tabs keep out of each other's way. The browser frees it when its tab closes.

use std::io;
use std::path::Path;

use wasm_bindgen::prelude::*;

use super::web::stored::key;

#[wasm_bindgen(raw_module = "./locks.js")]
extern "C" {
    #[wasm_bindgen(js_name = tryLock)]
    fn try_lock(key: &str) -> bool;
    fn unlock(key: &str);
}

/// Held until it is dropped.
pub struct FileLock {
    key: Option<String>,
}

impl FileLock {
    /// A page cannot wait. Nor need it: it reads and writes a file in one go, and has the other tabs' latest.
    pub fn wait_for(_path: &Path) -> io::Result<Self> {
        Ok(Self { key: None })
    }

    /// `None` if somebody else holds it.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        let key = key(path);
        Ok(try_lock(&key).then(|| Self { key: Some(key) }))
    }
}

impl Drop for FileLock {
    fn drop(&mut self) {
        if let Some(key) = &self.key {
            unlock(key);
        }
    }
}
