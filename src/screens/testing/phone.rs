//! The harness as a phone: its canvases, a notch and fingers, and what a layout owes them.

use egui::epaint::MarginF32;
use egui::{Event, Pos2, Rect, TouchPhase, Vec2};

use super::{Harness, Text};
use crate::ui::canvas::{Canvas, SMALLEST_TEXT};

pub const PHONES: [Canvas; 2] = [Canvas::Upright, Canvas::Sideways];
const SMALLEST_TARGET: f32 = 30.0;
/// Of taps and swipes, so that a test can hold others down meanwhile.
const TAPPING_FINGER: u64 = 99;

impl Harness {
    /// From now on it is a phone with a notch and no more room than this canvas, and clicks are taps.
    pub fn hold(&mut self, canvas: Canvas) {
        self.canvas = canvas;
        self.notch = match canvas {
            Canvas::Full => MarginF32::ZERO,
            Canvas::Sideways => MarginF32 { left: 47.0, right: 47.0, top: 0.0, bottom: 21.0 },
            Canvas::Upright => MarginF32 { left: 0.0, right: 0.0, top: 47.0, bottom: 34.0 },
        };
        self.size = self.screens.choose_canvas(canvas).size() + self.notch.sum();
        self.input.is_touch_in_use = true;
        self.settle();
    }

    pub fn safe_area(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size) - self.notch
    }

    /// One event of a finger, and a frame that takes no time. The first that is down is the pointer too.
    pub fn finger(&mut self, id: u64, phase: TouchPhase, pos: Pos2) {
        let device_id = egui::TouchDeviceId(0);
        self.events.push(Event::Touch { device_id, id: id.into(), phase, pos, force: None });
        if self.first_finger.is_none_or(|first| first == id) {
            let button = egui::PointerButton::Primary;
            let button =
                |pressed| Event::PointerButton { pos, button, pressed, modifiers: Default::default() };
            self.events.extend(match phase {
                TouchPhase::Start => vec![Event::PointerMoved(pos), button(true)],
                TouchPhase::Move => vec![Event::PointerMoved(pos)],
                TouchPhase::End => vec![button(false), Event::PointerGone],
                TouchPhase::Cancel => vec![Event::PointerGone],
            });
            match phase {
                TouchPhase::Start => self.first_finger = Some(id),
                TouchPhase::Move => {}
                TouchPhase::End | TouchPhase::Cancel => self.first_finger = None,
            }
        }
        self.frame(0.0);
    }

    pub fn touch_at(&mut self, pos: Pos2) {
        self.swipe(pos, Vec2::ZERO);
    }

    /// A finger goes this way, rests, and lifts.
    pub fn swipe(&mut self, from: Pos2, way: Vec2) {
        self.finger(TAPPING_FINGER, TouchPhase::Start, from);
        if way != Vec2::ZERO {
            for share in [0.25, 0.5, 1.0] {
                self.finger(TAPPING_FINGER, TouchPhase::Move, from + share * way);
            }
            self.wait(0.2);
        }
        self.finger(TAPPING_FINGER, TouchPhase::End, from + way);
        self.settle();
    }

    /// Both ways up, no words may be cut off, covered or tiny, no key named, and no target too small for a finger.
    #[track_caller]
    pub fn assert_fits_phones(&mut self, name: &str) {
        self.assert_phone_layouts(name, |_| false);
    }

    /// As [`Self::assert_fits_phones`] for a question, which may itself lie over the screen that asks it.
    #[track_caller]
    pub fn assert_question_fits_phones(&mut self, name: &str) {
        self.assert_phone_layouts(name, |text| text.is_covered);
    }

    #[track_caller]
    fn assert_phone_layouts(&mut self, name: &str, is_excused: fn(&Text) -> bool) {
        let before = (self.canvas, self.notch, self.size, self.input.is_touch_in_use);
        self.session().notices = Default::default();
        let mut faults = Vec::new();
        for canvas in PHONES {
            self.hold(canvas);
            let found = [self.layout_faults(&self.words_where(is_excused)), self.phone_faults()].concat();
            faults.extend(found.into_iter().map(|fault| format!("{canvas:?}: {fault}")));
        }
        assert!(faults.is_empty(), "{name}: {faults:#?}");
        (self.canvas, self.notch, self.size, self.input.is_touch_in_use) = before;
        self.settle();
    }

    fn phone_faults(&self) -> Vec<String> {
        // The star is the picture on a medal.
        let tiny = self.words_where(|text| text.size < SMALLEST_TEXT && !["", "★"].contains(&&*text.words));
        let mut faults = Vec::from_iter(tiny.iter().map(|words| format!("{words:?} is tiny")));
        faults.extend(self.keys_offered().iter().map(|key| format!("the key {key:?} is named")));
        let targets = self.screens.context.viewport(|viewport| {
            let widgets = viewport.prev_pass.widgets.layers().flat_map(|(_, widgets)| widgets);
            Vec::from_iter(widgets.filter(|widget| widget.sense.senses_click()).map(|widget| widget.rect))
        });
        for target in targets.into_iter().filter(|&target| !self.is_at_the_end_of_a_list(target)) {
            if target.size().min_elem() < SMALLEST_TARGET - 0.1 {
                faults.push(format!("the target {target} is too small"));
            }
        }
        faults
    }

    /// There a row may be partly scrolled away.
    fn is_at_the_end_of_a_list(&self, rect: Rect) -> bool {
        let is_at_end = |list: &Rect| rect.top() < list.top() + 0.1 || rect.bottom() > list.bottom() - 0.1;
        self.lists.iter().any(|list| list.expand(0.1).contains_rect(rect) && is_at_end(list))
    }
}
