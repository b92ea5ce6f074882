//! The cameras of the replay viewer. Nobody steers the marble there, so they may look any way.

mod steered;
#[cfg(test)]
mod tests;
mod trackside;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::ground::{FIELD, Ground};
use crate::render::Camera;
use crate::store::replay::Trajectory;
use crate::view::RaceView;
pub use steered::Steering;
use steered::{Flight, Orbit};
use trackside::Trackside;

/// The eye keeps this many units above the ground, and as many from a wall beside it.
const CLEARANCE: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraKind {
    Chase,
    Trackside,
    Orbit,
    Free,
}

impl CameraKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Chase => "Chase",
            Self::Trackside => "Trackside",
            Self::Orbit => "Orbit",
            Self::Free => "Free",
        }
    }

    pub fn is_steered(self) -> bool {
        matches!(self, Self::Orbit | Self::Free)
    }
}

#[derive(Default)]
enum State {
    #[default]
    Chase,
    Trackside(Trackside),
    Orbit(Orbit),
    Free(Flight),
}

#[derive(Default)]
pub struct ReplayCamera(State);

impl ReplayCamera {
    pub fn kind(&self) -> CameraKind {
        match self.0 {
            State::Chase => CameraKind::Chase,
            State::Trackside(_) => CameraKind::Trackside,
            State::Orbit(_) => CameraKind::Orbit,
            State::Free(_) => CameraKind::Free,
        }
    }

    /// To the next kind. The free camera starts where the last one was.
    pub fn switch(&mut self, view: &RaceView, run: &Trajectory) {
        self.0 = match self.0 {
            State::Chase => State::Trackside(Trackside::along(run)),
            State::Trackside(_) => State::Orbit(Orbit::default()),
            State::Orbit(_) => State::Free(Flight::starting_at(self.camera(view))),
            State::Free(_) => State::Chase,
        };
    }

    /// Once a frame, when the view has moved on.
    pub fn update(&mut self, view: &RaceView, run: &Trajectory, steering: Steering) {
        match &mut self.0 {
            State::Chase => {}
            State::Trackside(trackside) => {
                trackside.update(view.ground().landscape(), run, view.ground_clock.current)
            }
            State::Orbit(orbit) => orbit.steer(steering),
            State::Free(flight) => flight.steer(&view.ground(), steering),
        }
    }

    pub fn camera(&self, view: &RaceView) -> Camera {
        let animation = &view.own().animation;
        let marble =
            if animation.is_falling() { animation.focus() } else { animation.between(view.share).position };
        let wanted = match &self.0 {
            State::Chase => return view.camera.camera(view.share),
            State::Trackside(trackside) => trackside.camera(marble, view.lens),
            State::Orbit(orbit) => orbit.camera(marble, view.lens),
            State::Free(flight) => flight.camera(view.lens),
        };
        Camera { eye: clear_of(&view.ground(), wanted.eye), ..wanted }
    }
}

/// Raised as far as it must be. Beyond the field's edge it stays as high as the edge, and it never enters a pit.
fn clear_of(ground: &Ground, eye: DVec3) -> DVec3 {
    let around =
        (0..8).map(|eighth| CLEARANCE * DVec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4));
    let heights =
        around.chain([DVec2::ZERO]).map(|offset| ground.height((eye.xy() + offset).clamp(-FIELD, FIELD)));
    eye.with_z(eye.z.max(heights.fold(0.0, f64::max) + CLEARANCE))
}
