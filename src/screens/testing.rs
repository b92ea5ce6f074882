//! Runs the screens without a window, for tests: keys, text and the mouse go in as they would from one,
//! and the words that were drawn come out.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Pos2, Rect, Shape, vec2};
use tempfile::TempDir;

use super::input::{Input, Keyboard, Listener, MenuKey};
use super::services::Services;
use super::{Route, Screens};
use crate::render::Scene;
use crate::render::diorama::Diorama;
use crate::store::Folders;

pub struct Harness {
    pub screens: Screens,
    /// For the next frame.
    pub input: Input,
    pub events: Vec<Event>,
    /// Of the window, in points.
    pub size: egui::Vec2,
    /// What the last frame showed.
    pub scene: Option<Scene>,
    pub diorama: Option<Diorama>,
    pub is_still: bool,
    texts: Vec<(String, Rect)>,
    keyboard: Keyboard,
    seconds: f64,
    _data: TempDir,
}

impl Harness {
    /// With an empty data folder of its own, in a window of 960 by 540 points.
    pub fn new(first: Option<Route>) -> Self {
        let data = TempDir::new().unwrap();
        let services = Services::new(Folders::new(Some(data.path())).unwrap(), Arc::new(|| ()), |settings| {
            settings.muted = true
        });
        let mut harness = Self {
            screens: Screens::new(services, first),
            input: Input { has_focus: true, ..Input::default() },
            events: Vec::new(),
            size: vec2(960.0, 540.0),
            scene: None,
            diorama: None,
            is_still: false,
            texts: Vec::new(),
            keyboard: Keyboard::default(),
            seconds: 0.0,
            _data: data,
        };
        harness.settle();
        harness
    }

    pub fn services(&mut self) -> &mut Services {
        &mut self.screens.services
    }

    pub fn frame(&mut self, seconds: f64) {
        let next = Input { has_focus: self.input.has_focus, ..Input::default() };
        let mut input = Input { seconds, ..std::mem::replace(&mut self.input, next) };
        self.keyboard.drain_into(&mut input, &self.screens.services.settings.race_keys);
        self.seconds += seconds;
        let raw = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            time: Some(self.seconds),
            events: std::mem::take(&mut self.events),
            ..Default::default()
        };
        let mut shown = self.screens.frame(raw, input);
        shown.widgets.textures_delta.clear();
        self.texts.clear();
        shown.widgets.shapes.iter().for_each(|clipped| collect_texts(&clipped.shape, &mut self.texts));
        self.is_still = shown.is_still;
        (self.scene, self.diorama) = match shown.scene {
            super::Scenery::Course(scene) => (Some(scene), None),
            super::Scenery::Tabletop(diorama) => (None, Some(diorama)),
        };
    }

    /// Frames that take no time, until new panels have found their size.
    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.frame(0.0));
    }

    /// Only the frames that a window would draw: none once the screen is still and has asked for no more.
    pub fn run_until_at_rest(&mut self) {
        for _ in 0..100 {
            if self.is_still && !self.screens.context.has_requested_repaint() {
                return;
            }
            self.frame(0.1);
        }
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds * 10.0).round() as u32).for_each(|_| self.frame(0.1));
    }

    /// `key` is named as in the settings. Returns whether the widgets would be told of it.
    pub fn press(&mut self, key: &str, is_repeat: bool) -> bool {
        let listener =
            if self.screens.context.text_edit_focused() { Listener::TextField } else { Listener::Game };
        self.keyboard.press(key, is_repeat, listener)
    }

    pub fn release(&mut self, key: &str) {
        self.keyboard.release(key);
    }

    pub fn tap(&mut self, key: &str) {
        self.press(key, false);
        self.release(key);
        self.settle();
    }

    /// As a gamepad makes them, all within one frame.
    pub fn moves(&mut self, keys: &[MenuKey]) {
        self.input.menu.extend(keys);
        self.settle();
    }

    /// For what another thread has to find out first.
    #[track_caller]
    pub fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        while !is_so(self) {
            assert!(started.elapsed() < Duration::from_secs(90), "it stays at {:?}", self.words());
            std::thread::sleep(Duration::from_millis(10));
            self.frame(0.0);
        }
    }

    pub fn type_text(&mut self, text: &str) {
        self.events.push(Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.events.push(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.frame(0.0);
            let (button, modifiers) = (egui::PointerButton::Primary, egui::Modifiers::NONE);
            self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.settle();
    }

    /// Clicks the last text drawn that is exactly these words.
    #[track_caller]
    pub fn click(&mut self, words: &str) {
        let found = self.texts.iter().rfind(|(text, _)| text == words);
        self.click_at(found.unwrap_or_else(|| panic!("no {words:?} in {:?}", self.words())).1.center());
    }

    pub fn words(&self) -> Vec<&str> {
        self.texts.iter().map(|(text, _)| text.as_str()).collect()
    }

    pub fn is_all_in_sight(&self) -> bool {
        let window = Rect::from_min_size(Pos2::ZERO, self.size);
        self.texts.iter().all(|(text, rect)| text.is_empty() || window.contains_rect(*rect))
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|(text, _)| text.contains(words))
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.shows(words), "no {words:?} in {:?}", self.words());
    }
}

fn collect_texts(shape: &Shape, texts: &mut Vec<(String, Rect)>) {
    match shape {
        Shape::Text(text) => texts.push((text.galley.text().to_owned(), text.visual_bounding_rect())),
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect_texts(shape, texts)),
        _ => {}
    }
}
