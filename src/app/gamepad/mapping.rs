//! From the events of any number of pads to the game's input. It knows no device and no clock.
//! The pad that was touched last is the one in use. Each is also reported on its own, for a split screen.

use std::collections::BTreeMap;
use std::time::Duration;

use gilrs::{Axis, Button};
use glam::DVec2;

use crate::platform::clock::Instant;
use crate::store::settings::Action;
use crate::ui::controller::{Controller, ControllerInput};
use crate::ui::input::{FIRST_PLAYER, Input, MenuKey, PlayerInput};

/// Shares of the stick's travel: where it makes a move in a menu, and where that move is let go.
const MOVE_START: f64 = 0.6;
const MOVE_END: f64 = 0.4;
/// Worn sticks never reach 1, so this is a full push.
const FULL_TRAVEL: f64 = 0.97;
const REPEAT_DELAY: Duration = Duration::from_millis(380);
const REPEAT_GAP: Duration = Duration::from_millis(90);

const DIRECTIONS: [(Button, MenuKey, DVec2); 4] = [
    (Button::DPadUp, MenuKey::Up, DVec2::Y),
    (Button::DPadDown, MenuKey::Down, DVec2::NEG_Y),
    (Button::DPadLeft, MenuKey::Left, DVec2::NEG_X),
    (Button::DPadRight, MenuKey::Right, DVec2::X),
];

#[derive(Clone, Copy, Debug)]
pub enum PadEvent {
    Pressed(Button),
    Released(Button),
    /// Up and right are positive.
    Moved(Axis, f64),
    PluggedIn,
    PulledOut,
}

#[derive(Default)]
struct Pad {
    stick: DVec2,
    held: Vec<Button>,
    /// The direction that it holds in a menu.
    lean: Option<(MenuKey, DVec2)>,
    /// Since the last frame, so that a tap shorter than a frame still pushes.
    pressed: Vec<Button>,
    moves: Vec<MenuKey>,
    was_plugged_in: bool,
}

/// A direction that is held in a menu.
#[derive(Clone, Copy)]
struct HeldMove {
    key: MenuKey,
    repeats_at: Instant,
}

#[derive(Default)]
pub struct Pads {
    pads: BTreeMap<usize, Pad>,
    in_use: Option<usize>,
    held_move: Option<HeldMove>,
    /// Of all pads, since the last frame.
    moves: Vec<MenuKey>,
    was_pulled_out: bool,
    /// As of the last frame.
    dead_zone: f64,
    has_focus: bool,
}

impl Pads {
    /// Returns whether a frame should be drawn for it.
    pub fn apply(&mut self, id: usize, event: PadEvent, now: Instant) -> bool {
        let steering_before = self.steering();
        let pad = self.pads.entry(id).or_default();
        match event {
            PadEvent::Pressed(button) => pad.held.push(button),
            PadEvent::Released(button) => pad.held.retain(|&held| held != button),
            PadEvent::Moved(Axis::LeftStickX, value) if value.is_finite() => pad.stick.x = value,
            PadEvent::Moved(Axis::LeftStickY, value) if value.is_finite() => pad.stick.y = value,
            PadEvent::Moved(..) => return false,
            PadEvent::PluggedIn => {
                pad.was_plugged_in = true;
                return true;
            }
            PadEvent::PulledOut => {
                self.remove(id);
                return true;
            }
        }
        if !self.has_focus {
            return false;
        }
        // It takes a firm push to take over from another pad, which one that drifts never makes.
        let least = if self.in_use.is_some() { MOVE_START.max(self.dead_zone) } else { self.dead_zone };
        let is_press = matches!(event, PadEvent::Pressed(_));
        if is_press || pad.stick.length() > least {
            self.in_use = Some(id);
        }
        let mut moves = Vec::new();
        if let PadEvent::Pressed(button) = event {
            pad.pressed.push(button);
            moves.extend(meaning(button).1);
        }
        if let Some(key) = pad.follow_lean(self.dead_zone) {
            moves.push(key);
            self.held_move = Some(HeldMove { key, repeats_at: now + REPEAT_DELAY });
        }
        pad.moves.extend(&moves);
        self.moves.extend(&moves);
        let held_key = self.pad().and_then(|pad| pad.lean).map(|(key, _)| key);
        self.held_move.take_if(|held| Some(held.key) != held_key);
        is_press || !moves.is_empty() || self.steering() != steering_before
    }

    fn remove(&mut self, id: usize) {
        self.pads.remove(&id);
        if self.in_use.take_if(|in_use| *in_use == id).is_some() {
            self.was_pulled_out = true;
            self.held_move = None;
        }
    }

    pub fn next_repeat(&self) -> Option<Instant> {
        self.held_move.map(|held| held.repeats_at)
    }

    /// Returns whether a held direction has made another move.
    pub fn repeat(&mut self, now: Instant) -> bool {
        let Some(held) = self.held_move.as_mut().filter(|held| held.repeats_at <= now) else { return false };
        held.repeats_at = now + REPEAT_GAP;
        // Slow frames must not pile them up.
        if self.moves.is_empty() {
            self.moves.push(held.key);
        }
        true
    }

    pub fn drain_into(&mut self, input: &mut Input, dead_zone: f64) {
        self.dead_zone = dead_zone;
        self.has_focus = input.has_focus;
        if input.has_focus {
            input.steer(FIRST_PLAYER, self.steering());
            for action in self.pads.values().flat_map(Pad::actions) {
                input.press(FIRST_PLAYER, action);
            }
            input.menu.extend(&self.moves);
        }
        // A pad that has been put down for the keyboard may go to sleep without pausing the race.
        if !input.keys.is_empty() && self.steering() == DVec2::ZERO {
            self.in_use = None;
        }
        self.held_move.take_if(|_| !input.has_focus);
        for (&id, pad) in &mut self.pads {
            let heard = if input.has_focus { &*pad } else { &Pad::default() };
            input.controllers.push(heard.input(id, dead_zone));
            pad.lean.take_if(|_| !input.has_focus);
            pad.end_frame();
        }
        self.moves.clear();
        input.was_interrupted |= std::mem::take(&mut self.was_pulled_out);
        input.is_pad_in_use = self.in_use.is_some();
    }

    fn pad(&self) -> Option<&Pad> {
        self.pads.get(&self.in_use?)
    }

    fn steering(&self) -> DVec2 {
        self.pad().map_or(DVec2::ZERO, |pad| pad.steering(self.dead_zone))
    }
}

impl Pad {
    fn steering(&self, dead_zone: f64) -> DVec2 {
        let cross = cross(|button| self.held.contains(button) || self.pressed.contains(button));
        beyond_dead_zone(self.stick, dead_zone) + cross
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        self.pressed.iter().filter_map(|&button| meaning(button).0)
    }

    /// Returns the move that it has just begun, if any.
    fn follow_lean(&mut self, dead_zone: f64) -> Option<MenuKey> {
        let stick = if self.stick.length() > dead_zone { self.stick } else { DVec2::ZERO };
        let lean = stick + cross(|button| self.held.contains(button));
        if self.lean.is_some_and(|(_, way)| lean.dot(way) > MOVE_END) {
            return None;
        }
        let ways = DIRECTIONS.into_iter().map(|(_, key, way)| (key, way));
        let nearest = ways.max_by(|(_, one), (_, other)| lean.dot(*one).total_cmp(&lean.dot(*other)));
        self.lean = nearest.filter(|&(_, way)| lean.dot(way) > MOVE_START);
        self.lean.map(|(key, _)| key)
    }

    fn input(&self, id: usize, dead_zone: f64) -> ControllerInput {
        let gives_up = self.actions().any(|action| action == Action::GiveUp);
        ControllerInput {
            controller: Controller::Pad(id),
            driving: PlayerInput { steering: self.steering(dead_zone), gives_up },
            moves: self.moves.clone(),
            was_pressed: !self.pressed.is_empty() || !self.moves.is_empty(),
            was_plugged_in: self.was_plugged_in,
        }
    }

    fn end_frame(&mut self) {
        self.pressed.clear();
        self.moves.clear();
        self.was_plugged_in = false;
    }
}

/// The way that the d-pad points.
fn cross(is_down: impl Fn(&Button) -> bool) -> DVec2 {
    DIRECTIONS.iter().filter(|(button, ..)| is_down(button)).map(|(.., way)| *way).sum()
}

/// The zone is round, so the direction is kept, and the push grows from nothing at its rim.
fn beyond_dead_zone(stick: DVec2, dead_zone: f64) -> DVec2 {
    stick.normalize_or_zero() * ((stick.length() - dead_zone) / (FULL_TRAVEL - dead_zone)).clamp(0.0, 1.0)
}

/// B is no `Action::Back`, which would quit the game from the title screen or a pause.
fn meaning(button: Button) -> (Option<Action>, Option<MenuKey>) {
    match button {
        Button::South => (Some(Action::Start), Some(MenuKey::Accept)),
        Button::East => (None, Some(MenuKey::Back)),
        Button::Start => (Some(Action::Pause), None),
        Button::North => (Some(Action::Restart), None),
        Button::West => (Some(Action::GiveUp), None),
        Button::LeftTrigger => (None, Some(MenuKey::PageUp)),
        Button::RightTrigger => (None, Some(MenuKey::PageDown)),
        _ => (None, None),
    }
}
