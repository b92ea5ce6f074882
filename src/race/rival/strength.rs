//! What sets the three strengths of rival apart.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The forward push, where a full one is 1, that about holds a cruising speed.
const CRUISING_PUSH: f64 = 0.3;
/// The push falls from full to nothing, or the brake comes fully on, over this many units/s.
const EASING: f64 = 60.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strength {
    Novice,
    #[default]
    Skilled,
    Expert,
}

#[derive(Clone, Copy)]
pub(super) struct Ability {
    /// Above this many units/s it stops pushing, and takes only the speed that a slope or a boost gives.
    pub cruise: f64,
    /// Above this many units/s it brakes.
    pub top_speed: f64,
    /// How many changes it tries at each decision.
    pub variations: usize,
    /// How far its push strays from the one that it chose, where a full push is 1.
    pub steering_noise: f64,
    /// The most ticks that it takes to get away at the start.
    pub reaction: f64,
    /// It speeds up if it would finish with fewer seconds than this to spare.
    pub spare_seconds: f64,
}

impl Ability {
    /// A ridge or a jump leaves no room for less, so there every rival does its best.
    pub const FULL_EFFORT: Self = Self {
        cruise: f64::INFINITY,
        top_speed: f64::INFINITY,
        variations: 24,
        steering_noise: 0.0,
        reaction: 20.0,
        spare_seconds: 0.0,
    };

    /// The push that it allows itself at this velocity.
    pub fn restrain(&self, push: DVec2, velocity: DVec2) -> DVec2 {
        let speed = velocity.length();
        let allowed = (CRUISING_PUSH + (self.cruise - speed) / EASING).clamp(0.0, 1.0)
            - ((speed - self.top_speed) / EASING).clamp(0.0, 1.0);
        if allowed >= 1.0 {
            return push;
        }
        let heading = velocity.normalize_or_zero();
        (push - heading * (push.dot(heading) - allowed).max(0.0)).clamp_length_max(1.0)
    }
}

impl Strength {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Skilled, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Novice => "Novice",
            Self::Skilled => "Skilled",
            Self::Expert => "Expert",
        }
    }

    pub(super) fn ability(self) -> Ability {
        match self {
            Self::Novice => Ability {
                cruise: 410.0,
                top_speed: 800.0,
                variations: 9,
                steering_noise: 0.5,
                reaction: 60.0,
                spare_seconds: 5.0,
            },
            Self::Skilled => Ability {
                cruise: 570.0,
                top_speed: 1400.0,
                variations: 14,
                steering_noise: 0.25,
                reaction: 40.0,
                spare_seconds: 9.0,
            },
            Self::Expert => Ability::FULL_EFFORT,
        }
    }
}
