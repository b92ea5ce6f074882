//! Gathers what the arrows, the stick, the mouse and fingers ask of a camera that the player moves.

use egui::{Sense, Ui};
use glam::DVec2;

use crate::ui;
use crate::ui::handheld::PinchReader;
use crate::ui::input::{Input, MenuKey};
use crate::view::camera::Steering;

/// A frame counts for at most this many seconds. The first of a push counts for less, since a rest may precede it.
const LONGEST_FRAME: f64 = 0.1;
const FIRST_FRAME: f64 = 0.02;
const POINTS_A_NOTCH: f32 = 50.0;

#[derive(Default)]
pub struct SteeringReader {
    pub is_pushed: bool,
    pinch: PinchReader,
}

impl SteeringReader {
    /// Call it before the panels are drawn, so that they get their own clicks.
    pub fn read(&mut self, ui: &Ui, input: &Input) -> Steering {
        let way = input.steering().clamp(DVec2::NEG_ONE, DVec2::ONE);
        let seconds = input.seconds.min(if self.is_pushed { LONGEST_FRAME } else { FIRST_FRAME });
        self.is_pushed = way != DVec2::ZERO;
        let presses = |key| input.menu.iter().filter(|&&each| each == key).count() as f64;
        let window = ui::picture(ui);
        let response = ui.interact(window, ui.scope_id().with("camera"), Sense::DRAG);
        let pinch = self.pinch.read(ui, window);
        let drag = pinch.map_or(response.drag_delta(), |pinch| pinch.moved);
        Steering {
            push: way * seconds,
            steps: presses(MenuKey::PageUp) - presses(MenuKey::PageDown),
            drag: DVec2::new(drag.x.into(), drag.y.into()),
            notches: (ui.input(|input| input.smooth_scroll_delta.y) / POINTS_A_NOTCH).into(),
            spread: pinch.map_or(0.0, |pinch| pinch.spread.ln().into()),
        }
    }
}
