//! A worker that does one task, with its own copy of the game. It ends when it is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    type TaskWorker;
    /// `listener` is given each message, and nothing if the worker has failed.
    #[wasm_bindgen(constructor)]
    fn new(name: &str, task: Vec<u8>, listener: JsValue) -> TaskWorker;
    #[wasm_bindgen(method, js_name = setResting)]
    fn set_resting(this: &TaskWorker, is_resting: bool);
    #[wasm_bindgen(method)]
    fn end(this: &TaskWorker);
}

pub struct Worker {
    handle: TaskWorker,
    has_failed: Arc<AtomicBool>,
}

impl Worker {
    /// `hear` is given each message, and `None` once the worker has failed.
    pub fn start(name: &str, task: Vec<u8>, hear: impl Fn(Option<Vec<u8>>) + 'static) -> Self {
        let has_failed = Arc::new(AtomicBool::new(false));
        let failure = Arc::clone(&has_failed);
        let listener = move |message: Option<Vec<u8>>| {
            failure.fetch_or(message.is_none(), Ordering::Relaxed);
            hear(message);
        };
        let listener = Closure::<dyn Fn(Option<Vec<u8>>)>::new(listener).into_js_value();
        Self { handle: TaskWorker::new(name, task, listener), has_failed }
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    pub fn set_resting(&self, is_resting: bool) {
        self.handle.set_resting(is_resting);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.end();
    }
}
