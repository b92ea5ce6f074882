//! A scene fills the window, but what matters in it has to be where the widgets leave room.

use egui::Rect;
use glam::DVec3;

use crate::render::Camera;

#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub window: Rect,
    pub free: Rect,
}

impl Stage {
    pub fn whole(window: Rect) -> Self {
        Self { window, free: window }
    }

    /// The camera moved aside, so that its target is seen in the middle of the free part.
    pub fn aim(self, Camera { eye, target, fov }: Camera) -> Camera {
        let forward = (target - eye).normalize_or(DVec3::Y);
        let right = forward.cross(DVec3::Z).normalize_or(DVec3::X);
        let height = 2.0 * (0.5 * fov.to_radians()).tan() * eye.distance(target);
        let offset = (self.free.center() - self.window.center()) / self.window.height().max(1.0);
        let aside = height * (right.cross(forward) * f64::from(offset.y) - right * f64::from(offset.x));
        Camera { eye: eye + aside, target: target + aside, fov }
    }
}
