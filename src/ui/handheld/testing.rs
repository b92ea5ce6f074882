//! Gestures of two fingers, for the tests of screens.

use egui::TouchPhase::{End, Move, Start};
use egui::{Pos2, Vec2};

use crate::screens::testing::Harness;

impl Harness {
    /// Two fingers land on one pair of places, go to the other, and lift.
    pub fn pinch(&mut self, from: [Pos2; 2], to: [Pos2; 2]) {
        for (phase, share) in [(Start, 0.0), (Move, 0.25), (Move, 0.5), (Move, 0.75), (Move, 1.0), (End, 1.0)]
        {
            for finger in 0..2 {
                self.finger(finger as u64, phase, from[finger].lerp(to[finger], share));
            }
        }
        self.settle();
    }

    /// They go apart to three times their distance.
    pub fn spread(&mut self, center: Pos2) {
        let pair = |reach: f32| [center - reach * Vec2::X, center + reach * Vec2::X];
        self.pinch(pair(20.0), pair(60.0));
    }
}
