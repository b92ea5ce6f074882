//! What a worker's copy of the game does: one task, or the sound.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::audio::maker::SoundMaker;
use crate::level_tools::tasks::{Generate, PlanRivals, Solve};
use crate::platform::job::Task;
use crate::platform::job::remote::{Slices, slices_of};

#[wasm_bindgen]
pub struct WorkerTask(Slices);

#[wasm_bindgen]
impl WorkerTask {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, task: &[u8]) -> Result<Self, String> {
        match name {
            Solve::NAME => Ok(Self(slices_of::<Solve>(task))),
            Generate::NAME => Ok(Self(slices_of::<Generate>(task))),
            PlanRivals::NAME => Ok(Self(slices_of::<PlanRivals>(task))),
            _ => Err(format!("no task is called {name}")),
        }
    }

    /// Works for a moment, and gives the messages for the page. Nothing means the end.
    pub fn advance(&mut self) -> Option<Vec<Uint8Array>> {
        Some((self.0)()?.iter().map(|message| Uint8Array::from(&message[..])).collect())
    }
}

#[wasm_bindgen]
pub struct WorkerSound(SoundMaker);

#[wasm_bindgen]
impl WorkerSound {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(SoundMaker::new())
    }

    pub fn obey(&mut self, order: &[u8]) {
        self.0.obey(order);
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    pub fn make(&mut self, frames: usize) -> Vec<f32> {
        self.0.make(frames)
    }

    #[wasm_bindgen(js_name = takeNotices)]
    pub fn take_notices(&mut self) -> Vec<String> {
        self.0.take_notices()
    }
}
