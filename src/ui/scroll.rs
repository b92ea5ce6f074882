//! How a finger scrolls a list: the rows follow it, and coast on when it lifts.

use egui::{Rect, Ui};

use super::touch::{self, Gesture};

/// How fast coasting dies away, in 1/s, and the points a second at which it has stopped.
const FRICTION: f32 = 3.0;
const SLOWEST: f32 = 40.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Swipe {
    /// In points a second, down the screen.
    speed: f32,
    /// The finger landed to stop the rows, and so chooses none.
    pub is_catching: bool,
}

impl Swipe {
    /// Returns the points that the rows in `rect` move down in this frame.
    pub fn update(&mut self, ui: &Ui, rect: Rect) -> f32 {
        let Some(finger) = touch::finger_on(ui, rect) else {
            self.is_catching = false;
            return self.coast(ui);
        };
        if finger.has_landed {
            self.is_catching = self.speed != 0.0;
            self.stop();
        }
        if finger.gesture != Gesture::UpOrDown {
            return 0.0;
        }
        if finger.has_lifted {
            self.speed = ui.input(|input| input.pointer.velocity().y);
            ui.ctx().request_repaint();
        }
        finger.moved.y
    }

    pub fn stop(&mut self) {
        self.speed = 0.0;
    }

    fn coast(&mut self, ui: &Ui) -> f32 {
        if self.speed.abs() < SLOWEST {
            self.stop();
            return 0.0;
        }
        ui.ctx().request_repaint();
        let seconds = ui.input(|input| input.stable_dt).min(0.1);
        self.speed *= (-FRICTION * seconds).exp();
        self.speed * seconds
    }
}
