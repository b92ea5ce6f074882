//! The least change to the usual view that keeps the way ahead in the picture.
//! The camera rises, pulls back, looks up or down and moves aside, but it does not turn.

use std::ops::RangeInclusive;

use glam::DVec3;

use super::Lens;
use super::outlook::Outlook;
use super::rig::Rig;
use crate::physics::tuning::TICK;
use crate::render::Camera;

/// How far from the middle of the picture the marble and the way ahead may be, as shares of the way to its edge.
const MARBLE_MARGINS: Margins = Margins { across: 0.5, down: 0.7 };
const WAY_MARGINS: Margins = Margins { across: 0.85, down: 0.75 };
/// It pulls back in steps of this factor, to a boom of at most this many units: the fog would hide more.
const REACH_STEP: f64 = 1.05;
const LONGEST_BOOM: f64 = 1400.0;
/// In radians. Beyond straight down, Up would push down the screen.
pub const STEEPEST_PITCH: f64 = -1.45;

#[derive(Clone, Copy)]
struct Margins {
    across: f64,
    down: f64,
}

/// A value that follows its goal like a mass on a critically damped spring, so it starts and stops gently.
#[derive(Clone, Copy, Debug, Default)]
struct Eased {
    value: f64,
    speed: f64,
}

impl Eased {
    /// One tick. The spring's rates are in 1/s.
    fn follow(&mut self, goal: f64, rising_rate: f64, sinking_rate: f64) -> f64 {
        let rate = if goal > self.value { rising_rate } else { sinking_rate };
        // While it still rises it is damped as then, or it would sail past a goal that it has just reached.
        let damping = if self.speed > 0.0 { rising_rate } else { rate };
        self.speed += (rate * rate * (goal - self.value) - 2.0 * damping * self.speed) * TICK;
        self.value += self.speed * TICK;
        self.value
    }
}

#[derive(Clone, Debug, Default)]
pub struct Framing {
    /// In degrees, about the marble.
    tilt: Eased,
    /// The share of the boom's length that is added to it.
    pull: Eased,
    /// In radians, upward about the eye.
    pitch: Eased,
    /// In units, to the right and up.
    side: Eased,
    lift: Eased,
}

impl Framing {
    /// One tick. `rig` is the usual view, about `focus`, which lags behind the `marble`.
    pub fn follow(&mut self, outlook: &Outlook, rig: Rig, lens: Lens, focus: DVec3, marble: DVec3) {
        let tilt = outlook.tilt(rig);
        let raised = rig.raised(self.tilt.follow(tilt, 7.0, 4.0));
        let fit_at =
            |reach: f64| Fit::new(raised.scaled(reach).camera(focus, lens.fov), lens.aspect, marble, outlook);
        let mut reach = 1.0;
        while !fit_at(reach).shows_all && raised.boom.length() * reach < LONGEST_BOOM {
            reach *= REACH_STEP;
        }
        let reach = 1.0 + self.pull.follow(reach - 1.0, 5.0, 2.5);
        let fit = fit_at(reach);
        self.pitch.follow(fit.pitch, 8.0, 8.0);
        self.side.follow(fit.side, 7.0, 7.0);
        self.lift.follow(outlook.lift(focus + rig.raised(tilt).boom * reach), 7.0, 1.8);
    }

    pub fn tilt(&self) -> f64 {
        self.tilt.value
    }

    /// A factor on the rig's size.
    pub fn reach(&self) -> f64 {
        1.0 + self.pull.value
    }

    /// In radians, upward.
    pub fn pitch(&self) -> f64 {
        self.pitch.value
    }

    pub fn side(&self) -> f64 {
        self.side.value
    }

    pub fn lift(&self) -> f64 {
        self.lift.value
    }
}

/// The least change to a camera's pitch and x that shows the marble and, if it can, the way ahead.
struct Fit {
    pitch: f64,
    side: f64,
    shows_all: bool,
}

impl Fit {
    fn new(camera: Camera, aspect: f64, marble: DVec3, outlook: &Outlook) -> Self {
        let half_height = (camera.fov.to_radians() / 2.0).tan();
        // The marble is last, so that it has the last word.
        let points = || {
            let way = outlook.places().map(|place| (place - camera.eye, WAY_MARGINS));
            way.chain([(marble - camera.eye, MARBLE_MARGINS)])
        };
        let pitches =
            points().map(|(offset, margins)| around(pitch_of(offset), (margins.down * half_height).atan()));
        let usual = pitch_of(camera.target - camera.eye);
        let pitch = Choice::nearest(usual, pitches.chain([STEEPEST_PITCH..=f64::INFINITY]));

        let forward = DVec3::new(0.0, pitch.value.cos(), pitch.value.sin());
        let half_width = |offset: DVec3| aspect * half_height * offset.dot(forward).max(0.0);
        let sides = points().map(|(offset, margins)| around(offset.x, margins.across * half_width(offset)));
        let side = Choice::nearest(0.0, sides);
        Self { pitch: pitch.value - usual, side: side.value, shows_all: pitch.suits_all && side.suits_all }
    }
}

struct Choice {
    value: f64,
    suits_all: bool,
}

impl Choice {
    /// The value nearest to `usual` that is within every range. If there is none, later ranges win.
    fn nearest(usual: f64, ranges: impl Iterator<Item = RangeInclusive<f64>>) -> Self {
        let mut value = usual;
        let mut least = f64::NEG_INFINITY;
        let mut most = f64::INFINITY;
        for range in ranges {
            value = value.max(*range.start()).min(*range.end());
            least = least.max(*range.start());
            most = most.min(*range.end());
        }
        Self { value, suits_all: least <= most }
    }
}

fn around(middle: f64, room: f64) -> RangeInclusive<f64> {
    middle - room..=middle + room
}

/// In radians above the way up the course, as seen from the side.
pub fn pitch_of(offset: DVec3) -> f64 {
    offset.z.atan2(offset.y)
}
