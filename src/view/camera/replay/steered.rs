//! The cameras that the player moves: one that circles the marble, and one that flies anywhere over the course.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::clear_of;
use crate::ground::{FIELD, Ground};
use crate::render::Camera;
use crate::view::camera::Lens;

/// In radians a second at a full push, and in radians for each point that the mouse drags.
const TURN_RATE: f64 = 1.7;
const DRAG_RATE: f64 = 0.005;
/// Short of straight up or down, where the picture would spin.
const STEEPEST: f64 = 1.45;
const ORBIT_DISTANCES: [f64; 2] = [90.0, 2400.0];
/// The factor on the distance, and the radians of tilt, for each step.
const ZOOM_STEP: f64 = 1.2;
const TILT_STEP: f64 = 0.12;
/// In units a second, and in units for each notch of the wheel.
const FLYING_SPEED: f64 = 1300.0;
const FLYING_NOTCH: f64 = 120.0;
/// Two fingers that spread to twice their distance take it 0.7 of this many units.
const FLYING_SPREAD: f64 = 1500.0;
/// It flies up to this many units beyond the field, and above the ground.
const ROAMING: f64 = 1500.0;

/// What the player asks of a camera in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steering {
    /// The arrows or the stick, times the seconds for which they were held.
    pub push: DVec2,
    /// Presses of Page Up, less those of Page Down.
    pub steps: f64,
    /// In points, with y down.
    pub drag: DVec2,
    /// Of the wheel, away from the player.
    pub notches: f64,
    /// The logarithm of the factor by which two fingers have spread.
    pub spread: f64,
}

/// A way to look, in radians: anticlockwise from +x, and up from level.
#[derive(Clone, Copy)]
struct Gaze {
    heading: f64,
    pitch: f64,
}

impl Gaze {
    fn turn(&mut self, by: DVec2) {
        self.heading += by.x;
        self.pitch = (self.pitch + by.y).clamp(-STEEPEST, STEEPEST);
    }

    fn way(self) -> DVec3 {
        (DVec2::from_angle(self.heading) * self.pitch.cos()).extend(self.pitch.sin())
    }
}

pub struct Orbit {
    gaze: Gaze,
    distance: f64,
}

impl Default for Orbit {
    /// From behind and to the right.
    fn default() -> Self {
        Self { gaze: Gaze { heading: 2.2, pitch: -0.36 }, distance: 420.0 }
    }
}

impl Orbit {
    pub fn steer(&mut self, Steering { push, steps, drag, notches, spread }: Steering) {
        self.gaze.turn(TURN_RATE * push * DVec2::new(1.0, -0.6) - DRAG_RATE * drag);
        self.gaze.pitch = self.gaze.pitch.min(0.0);
        let zoom = ZOOM_STEP.powf(steps + notches) * spread.exp();
        self.distance = (self.distance / zoom).clamp(ORBIT_DISTANCES[0], ORBIT_DISTANCES[1]);
    }

    pub fn camera(&self, marble: DVec3, lens: Lens) -> Camera {
        Camera { eye: marble - self.distance * self.gaze.way(), target: marble, fov: lens.fov }
    }
}

pub struct Flight {
    eye: DVec3,
    gaze: Gaze,
}

impl Flight {
    pub fn starting_at(camera: Camera) -> Self {
        let way = camera.target - camera.eye;
        let pitch = way.z.atan2(way.xy().length()).clamp(-STEEPEST, STEEPEST);
        Self { eye: camera.eye, gaze: Gaze { heading: way.xy().to_angle(), pitch } }
    }

    /// It flies the way that it looks, and slides over any ground that it meets.
    pub fn steer(&mut self, ground: &Ground, Steering { push, steps, drag, notches, spread }: Steering) {
        self.gaze.turn(DVec2::new(-TURN_RATE * push.x, TILT_STEP * steps) + DRAG_RATE * drag);
        let ahead = FLYING_SPEED * push.y + FLYING_NOTCH * notches + FLYING_SPREAD * spread;
        let wanted = self.eye + self.gaze.way() * ahead;
        let place = wanted.xy().clamp(-FIELD - ROAMING, FIELD + ROAMING);
        let lowest = clear_of(ground, place.extend(0.0)).z;
        // Ground that drops away below it must not pull it down.
        let highest = self.eye.z.max(lowest + ROAMING);
        self.eye = place.extend(wanted.z.clamp(lowest, highest));
    }

    pub fn camera(&self, lens: Lens) -> Camera {
        Camera { eye: self.eye, target: self.eye + 1000.0 * self.gaze.way(), fov: lens.fov }
    }
}
