//! The camera's place about the marble, and the ways in which that may change without turning the controls.

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::Lens;
use crate::render::Camera;

/// From the marble to the eye, and to the point that it looks at.
const BOOM: DVec3 = DVec3::new(0.0, -330.0, 185.0);
const AIM: DVec3 = DVec3::new(0.0, 430.0, 0.0);
/// The same for a marble whose way leads back.
const REVERSE_BOOM: DVec3 = DVec3::new(0.0, -620.0, 445.0);
const REVERSE_AIM: DVec3 = DVec3::new(0.0, -20.0, 0.0);
/// The boom is never raised past this many degrees, so the eye stays behind the marble.
const STEEPEST: f64 = 78.0;

#[derive(Clone, Copy, Debug)]
pub struct Rig {
    pub boom: DVec3,
    pub aim: DVec3,
}

impl Rig {
    /// On open ground. `reversing` is from 0 to 1.
    pub fn new(lens: Lens, reversing: f64) -> Self {
        let boom = BOOM.lerp(REVERSE_BOOM, reversing);
        let aim = AIM.lerp(REVERSE_AIM, reversing);
        // From higher up it looks at nearer ground, which leaves the marble about where it was in the picture.
        Self { boom: boom.with_z(boom.z * lens.height), aim: aim / lens.height.sqrt() }.scaled(lens.distance)
    }

    /// Of the eye as seen from the marble, in degrees.
    pub fn elevation(self) -> f64 {
        self.boom.z.atan2(self.boom.xy().length()).to_degrees()
    }

    /// Upward about the marble, which so keeps its place in the picture.
    pub fn raised(self, degrees: f64) -> Self {
        let allowed = degrees.min(STEEPEST - self.elevation());
        self.rotated(DQuat::from_rotation_x(-allowed.to_radians()))
    }

    /// To the right about the marble.
    pub fn swung(self, degrees: f64) -> Self {
        self.rotated(DQuat::from_rotation_z(degrees.to_radians()))
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { boom: self.boom * factor, aim: self.aim * factor }
    }

    pub fn camera(self, marble: DVec3, fov: f64) -> Camera {
        Camera { eye: marble + self.boom, target: marble + self.aim, fov }
    }

    fn rotated(self, rotation: DQuat) -> Self {
        Self { boom: rotation * self.boom, aim: rotation * self.aim }
    }
}
