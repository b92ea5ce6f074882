//! Two fingers that slide, spread and twist together.

use std::f32::consts::{PI, TAU};

use egui::{Pos2, Rect, Ui, Vec2};

use crate::ui::touch::{self, Finger};

/// A pinch always twists a little. It must twist by this many radians to mean it.
const TWIST_SLACK: f32 = 0.25;
/// In points. Fingers that are closer count as this far apart.
const NARROWEST: f32 = 10.0;

/// What they did since the last frame.
#[derive(Clone, Copy, Debug)]
pub struct Pinch {
    pub center: Pos2,
    pub moved: Vec2,
    /// The factor on the distance between them.
    pub spread: f32,
    /// Clockwise, in radians.
    pub twist: f32,
}

#[derive(Default)]
pub struct PinchReader {
    is_on: bool,
    /// It stops counting once it is past the slack.
    twisted: f32,
}

impl PinchReader {
    /// From the landing of a second finger in `rect` to the lifting of the last. The pointer, which follows the
    /// first finger, means nothing meanwhile.
    pub fn read(&mut self, ui: &Ui, rect: Rect) -> Option<Pinch> {
        let mut fingers = touch::fingers(ui);
        fingers.retain(|finger| finger.has_landed_on(ui, rect));
        if fingers.iter().all(|finger| finger.has_landed) {
            *self = Self::default();
        }
        self.is_on |= fingers.iter().filter(|finger| !finger.has_lifted).count() > 1;
        match fingers[..] {
            [first, second, ..] if self.is_on => Some(self.between(first, second)),
            [last] if self.is_on => {
                Some(Pinch { center: last.at, moved: Vec2::ZERO, spread: 1.0, twist: 0.0 })
            }
            _ => None,
        }
    }

    fn between(&mut self, first: Finger, second: Finger) -> Pinch {
        let span = second.at - first.at;
        let before = span - second.moved + first.moved;
        let mut twist = (span.angle() - before.angle() + PI).rem_euclid(TAU) - PI;
        if self.twisted.abs() < TWIST_SLACK {
            self.twisted += std::mem::take(&mut twist);
        }
        Pinch {
            center: first.at.lerp(second.at, 0.5),
            moved: 0.5 * (first.moved + second.moved),
            spread: span.length().max(NARROWEST) / before.length().max(NARROWEST),
            twist,
        }
    }
}
