//! Runs the screens without a window, for tests: keys, text and the mouse go in as they would from one,
//! and the words that were drawn come out.

mod phone;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Pos2, Rect, Shape, vec2};
use glam::DVec2;
use tempfile::TempDir;

use super::{Route, Screen, Screens};
use crate::app::{PadEvent, Pads};
use crate::physics::tuning::TICK;
use crate::race::Command;
use crate::render::Scene;
use crate::render::diorama::Diorama;
use crate::session::Session;
use crate::store::Folders;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, Keyboard, Listener, MenuKey};
use crate::ui::list::BAR_TRACK;
use crate::ui::theme::{self, EDGE, TEXT};
pub use phone::PHONES;

const NOTICE: &str = "No sound device was found; playing without sound";

/// Words as they were drawn.
struct Text {
    words: String,
    rect: Rect,
    size: f32,
    /// By an ellipsis, or by the edge of what they are in.
    is_cut_off: bool,
    is_on_a_key: bool,
    /// By a plate that was drawn later.
    is_covered: bool,
}

/// What has been drawn so far that tells something of later words.
struct Marks {
    key_cap: Rect,
    /// What the rows of each list that scrolls are cut to.
    lists: Vec<Rect>,
}

pub struct Harness {
    pub screens: Screens,
    /// For the next frame.
    pub input: Input,
    pub events: Vec<Event>,
    /// Of the window, in points.
    pub size: egui::Vec2,
    /// What the last frame showed: in its first view, and in all.
    pub scene: Option<Scene>,
    pub scenes: Vec<Scene>,
    pub diorama: Option<Diorama>,
    pub is_still: bool,
    /// What was last copied.
    pub clipboard: String,
    /// What the window would suit.
    canvas: Canvas,
    notch: egui::epaint::MarginF32,
    /// The finger that is also the pointer.
    first_finger: Option<u64>,
    texts: Vec<Text>,
    /// Those of the last frame.
    lists: Vec<Rect>,
    keyboard: Keyboard,
    /// `None` until one has done something.
    pads: Option<Pads>,
    seconds: f64,
    _data: TempDir,
}

impl Harness {
    /// With an empty data folder of its own, in a window of 960 by 540 points.
    pub fn new(first: Option<Route>) -> Self {
        let data = TempDir::new().unwrap();
        let session = Session::new(Folders::new(Some(data.path())).unwrap(), Arc::new(|| ()), |settings| {
            settings.muted = true
        });
        let mut harness = Self {
            screens: Screens::new(session, first),
            input: Input { has_focus: true, ..Input::default() },
            events: Vec::new(),
            size: vec2(960.0, 540.0),
            scene: None,
            scenes: Vec::new(),
            diorama: None,
            is_still: false,
            clipboard: String::new(),
            canvas: Canvas::Full,
            notch: Default::default(),
            first_finger: None,
            texts: Vec::new(),
            lists: Vec::new(),
            keyboard: Keyboard::default(),
            pads: None,
            seconds: 0.0,
            _data: data,
        };
        harness.settle();
        harness
    }

    pub fn session(&mut self) -> &mut Session {
        &mut self.screens.session
    }

    /// Opens a screen that the test has made itself.
    pub fn push(&mut self, screen: impl Screen + 'static) {
        self.screens.stack.push(Box::new(screen));
        self.settle();
    }

    pub fn frame(&mut self, seconds: f64) {
        let Input { has_focus, is_touch_in_use, .. } = self.input;
        let next = Input { has_focus, is_touch_in_use, ..Input::default() };
        let mut input = Input { seconds, ..std::mem::replace(&mut self.input, next) };
        self.keyboard.drain_into(&mut input, &self.screens.session.settings.race_keys);
        if let Some(pads) = &mut self.pads {
            pads.drain_into(&mut input, self.screens.session.settings.pad_dead_zone.into());
        }
        self.seconds += seconds;
        self.screens.choose_canvas(self.canvas);
        let raw = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            safe_area_insets: Some(egui::SafeAreaInsets(self.notch)),
            time: Some(self.seconds),
            events: std::mem::take(&mut self.events),
            ..Default::default()
        };
        let mut shown = self.screens.frame(raw, input);
        shown.widgets.textures_delta.clear();
        for command in shown.widgets.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        self.texts.clear();
        let mut marks = Marks { key_cap: Rect::NOTHING, lists: Vec::new() };
        for clipped in &shown.widgets.shapes {
            collect_texts(&clipped.shape, clipped.clip_rect, &mut marks, &mut self.texts);
        }
        self.lists = marks.lists;
        self.is_still = shown.is_still;
        self.scenes.clear();
        self.diorama = None;
        for view in shown.views {
            match view {
                super::ViewScene::Course(scene) => self.scenes.push(scene),
                super::ViewScene::Tabletop(diorama) => self.diorama = Some(diorama),
            }
        }
        self.scene = self.scenes.first().cloned();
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

    /// What the gamepad with this number does within one frame.
    pub fn pad(&mut self, id: usize, events: &[PadEvent]) {
        if self.pads.is_none() {
            self.pads = Some(Pads::default());
            self.frame(0.0);
        }
        for &event in events {
            self.pads.as_mut().unwrap().apply(id, event, Instant::now());
        }
        self.settle();
    }

    /// As a gamepad makes them, all within one frame.
    pub fn moves(&mut self, keys: &[MenuKey]) {
        self.input.menu.extend(keys);
        self.settle();
    }

    /// Steers as the commands say, a tick a frame.
    pub fn drive(&mut self, commands: &[Command]) {
        for Command { push, .. } in commands {
            self.input.steer(0, DVec2::new(push.x.into(), push.y.into()) / 127.0);
            self.frame(TICK);
        }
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

    pub fn paste(&mut self, text: &str) {
        self.events.push(Event::Paste(text.to_owned()));
        self.settle();
    }

    /// With a finger, while touch is in use.
    pub fn click_at(&mut self, pos: Pos2) {
        if self.input.is_touch_in_use {
            return self.touch_at(pos);
        }
        self.events.push(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.frame(0.0);
            let button = egui::PointerButton::Primary;
            let modifiers = egui::Modifiers::NONE;
            self.events.push(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.settle();
    }

    /// Clicks the last text drawn that is exactly these words.
    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.click_at(self.place_of(words));
    }

    /// The middle of the last text drawn that is exactly these words.
    #[track_caller]
    pub fn place_of(&self, words: &str) -> Pos2 {
        let found = self.texts.iter().rfind(|text| text.words == words);
        found.unwrap_or_else(|| panic!("no {words:?} in {:?}", self.words())).rect.center()
    }

    /// Clicks the first of these words that was drawn after that label.
    #[track_caller]
    pub fn click_after(&mut self, label: &str, words: &str) {
        let mut later = self.texts.iter().skip_while(|text| text.words != label);
        let found = later.find(|text| text.words == words);
        self.click_at(found.unwrap_or_else(|| panic!("no {words:?} after {label:?}")).rect.center());
    }

    pub fn words(&self) -> Vec<&str> {
        self.texts.iter().map(|text| text.words.as_str()).collect()
    }

    pub fn is_all_in_sight(&self) -> bool {
        let window = self.safe_area();
        self.texts.iter().all(|text| text.words.is_empty() || window.contains_rect(text.rect))
    }

    /// The legends of the keys that are drawn.
    pub fn keys_offered(&self) -> Vec<&str> {
        self.texts.iter().filter(|text| text.is_on_a_key).map(|text| text.words.as_str()).collect()
    }

    /// In the smallest windows, with a notice up, no words may be cut off or covered.
    #[track_caller]
    pub fn assert_fits(&mut self, name: &str) {
        self.assert_layout(name, |_| false);
    }

    /// As [`Self::assert_fits`] for a question, which may itself lie over the screen that asks it.
    #[track_caller]
    pub fn assert_question_fits(&mut self, name: &str) {
        self.assert_layout(name, |text| text.is_covered);
    }

    /// `is_excused` is asked before the notice comes up.
    #[track_caller]
    fn assert_layout(&mut self, name: &str, is_excused: fn(&Text) -> bool) {
        let usual_size = self.size;
        for pixels in [vec2(480.0, 360.0), vec2(800.0, 450.0), theme::CANVAS] {
            let pixels_per_point = Canvas::Full.pixels_per_point(pixels);
            self.resize(pixels / pixels_per_point, pixels_per_point);
            let excused = self.words_where(is_excused);
            self.session().notices.tell(NOTICE);
            self.settle();
            self.expect(NOTICE);
            let faults = self.layout_faults(&excused);
            assert!(faults.is_empty(), "{name} in {pixels}: {faults:#?}");
        }
        self.resize(usual_size, 1.0);
    }

    fn words_where(&self, is_so: fn(&Text) -> bool) -> Vec<String> {
        self.texts.iter().filter(|text| is_so(text)).map(|text| text.words.clone()).collect()
    }

    /// It clears the notices too.
    fn resize(&mut self, size: egui::Vec2, pixels_per_point: f32) {
        self.screens.context.options_mut(|options| options.zoom_factor = pixels_per_point);
        self.size = size;
        self.session().notices = Default::default();
        self.settle();
    }

    fn layout_faults(&self, excused: &[String]) -> Vec<String> {
        let window = self.safe_area();
        let is_judged = |text: &&Text| !text.words.trim().is_empty() && !excused.contains(&text.words);
        let texts = Vec::from_iter(self.texts.iter().filter(is_judged));
        let mut faults = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            if text.is_cut_off || !window.contains_rect(text.rect) {
                faults.push(format!("{:?} is cut off", text.words));
            }
            if text.is_covered {
                faults.push(format!("{:?} is covered", text.words));
            }
            // A headline's outline is its own words again.
            let touches = |other: &&&Text| {
                other.words != text.words && other.rect.shrink(2.0).intersects(text.rect.shrink(2.0))
            };
            if let Some(other) = texts[..index].iter().find(touches) {
                faults.push(format!("{:?} runs into {:?}", text.words, other.words));
            }
        }
        faults
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts.iter().any(|text| text.words.contains(words))
    }

    #[track_caller]
    pub fn expect(&self, words: &str) {
        assert!(self.shows(words), "no {words:?} in {:?}", self.words());
    }
}

fn collect_texts(shape: &Shape, clip: Rect, marks: &mut Marks, texts: &mut Vec<Text>) {
    match shape {
        Shape::Text(text) => {
            let mut rect = text.visual_bounding_rect();
            if marks.lists.contains(&clip) && !clip.contains_rect(rect) && rect.is_positive() {
                // Its row is partly scrolled away.
                rect =
                    rect.with_min_y(rect.top().max(clip.top())).with_max_y(rect.bottom().min(clip.bottom()));
                if rect.height() < 4.0 {
                    return;
                }
            }
            let sizes = text.galley.job.sections.iter().map(|section| section.format.font_id.size);
            texts.push(Text {
                words: text.galley.text().to_owned(),
                rect,
                size: sizes.fold(f32::INFINITY, f32::min),
                is_cut_off: text.galley.elided || !clip.expand(2.0).contains_rect(rect),
                is_on_a_key: marks.key_cap.contains(rect.center()),
                is_covered: false,
            });
        }
        Shape::Rect(cap) if cap.fill == TEXT && cap.corner_radius == 5.into() => marks.key_cap = cap.rect,
        Shape::Rect(track) if track.fill == BAR_TRACK && clip.height() == track.rect.height() => {
            marks.lists.push(clip)
        }
        Shape::Rect(plate) if plate.stroke == EDGE => {
            for text in texts {
                text.is_covered |= plate.rect.intersects(text.rect.shrink(1.0));
            }
        }
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect_texts(shape, clip, marks, texts)),
        _ => {}
    }
}
