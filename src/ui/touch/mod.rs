//! The fingers on a touch screen. egui takes only the first for its pointer; the widgets here work with any.

mod button;
mod icon;

use egui::{Context, Event, Id, LayerId, Pos2, Rect, TouchId, TouchPhase, Ui, Vec2};

use super::input::Input;
pub use button::{Face, TouchButton};
pub use icon::Icon;

/// A finger that stays within this many points of where it landed is tapping.
const TAP_REACH: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Tap,
    /// By the way that it first went.
    Across,
    UpOrDown,
}

#[derive(Clone, Copy, Debug)]
pub struct Finger {
    pub id: TouchId,
    pub landed_at: Pos2,
    pub at: Pos2,
    /// Since the last frame.
    pub moved: Vec2,
    pub gesture: Gesture,
    /// In this frame. A quick tap has both.
    pub has_landed: bool,
    pub has_lifted: bool,
    /// The [`TouchButton`] that it landed on.
    pub button: Option<Id>,
    /// What it landed on.
    layer: LayerId,
}

#[derive(Clone, Default)]
struct Touches {
    is_in_use: bool,
    fingers: Vec<Finger>,
}

/// Call it before each frame. A finger that is cancelled or interrupted is gone without having lifted.
pub fn begin_frame(context: &Context, events: &[Event], input: &Input) {
    let mut fingers = fingers(context);
    fingers.retain(|finger| !finger.has_lifted);
    for finger in &mut fingers {
        finger.has_landed = false;
        finger.moved = Vec2::ZERO;
    }
    for event in events {
        let &Event::Touch { id, phase, pos, .. } = event else { continue };
        let is_it = |finger: &Finger| finger.id == id && !finger.has_lifted;
        if matches!(phase, TouchPhase::Start | TouchPhase::Cancel) {
            fingers.retain(|finger| !is_it(finger));
        }
        if phase == TouchPhase::Start {
            fingers.push(Finger::landing(context, id, pos));
        } else if let Some(finger) = fingers.iter_mut().find(|finger| is_it(finger)) {
            finger.move_to(pos);
            finger.has_lifted = phase == TouchPhase::End;
        }
    }
    if input.was_interrupted {
        fingers.clear();
    }
    let is_in_use = input.is_touch_in_use;
    with_touches(context, |touches| *touches = Touches { is_in_use, fingers });
    let click_reach = if is_in_use { TAP_REACH } else { egui::InputOptions::default().max_click_dist };
    context.options_mut(|options| options.input_options.max_click_dist = click_reach);
}

/// This frame's [`Input::is_touch_in_use`].
pub fn is_in_use(context: &Context) -> bool {
    with_touches(context, |touches| touches.is_in_use)
}

/// Those that are down or have just lifted, in the order of their landing.
pub fn fingers(context: &Context) -> Vec<Finger> {
    with_touches(context, |touches| touches.fingers.clone())
}

/// The first that landed on this part of `ui`.
pub fn finger_on(ui: &Ui, rect: Rect) -> Option<Finger> {
    fingers(ui).into_iter().find(|finger| finger.has_landed_on(ui, rect))
}

fn with_touches<R>(context: &Context, act: impl FnOnce(&mut Touches) -> R) -> R {
    context.data_mut(|data| act(data.get_temp_mut_or_default(Id::unique("touches"))))
}

impl Finger {
    fn landing(context: &Context, id: TouchId, at: Pos2) -> Self {
        Self {
            id,
            landed_at: at,
            at,
            moved: Vec2::ZERO,
            gesture: Gesture::Tap,
            has_landed: true,
            has_lifted: false,
            button: None,
            layer: context.layer_id_at(at).unwrap_or(LayerId::background()),
        }
    }

    /// Not if a panel lay over that place.
    pub fn has_landed_on(&self, ui: &Ui, rect: Rect) -> bool {
        ui.is_enabled() && self.layer == ui.layer_id() && rect.contains(self.landed_at)
    }

    fn move_to(&mut self, to: Pos2) {
        self.moved += to - self.at;
        self.at = to;
        let way = to - self.landed_at;
        if self.gesture == Gesture::Tap && way.length() > TAP_REACH {
            self.gesture = if way.x.abs() > way.y.abs() { Gesture::Across } else { Gesture::UpOrDown };
        }
    }
}
