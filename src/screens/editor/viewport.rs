//! Between the window and the field: where a point is drawn,
//! and which ground, bump or handle is under the pointer.

use egui::{Pos2, Rect, vec2};
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use crate::ground::{FIELD, Ground, on_field};
use crate::level::Bump;
use crate::level_tools::document::Document;
use crate::render::View;
use crate::view::editor::camera::EditorCamera;

/// Rays are followed in steps of this many units, which is less than the narrowest usual bump, and this far.
const RAY_STEP: f64 = 4.0;
const RAY_REACH: f64 = 24_000.0;
/// How near the pointer must come to a pin or a handle, in points.
pub const GRIP: f32 = 11.0;
/// From the lead's pin up to its height handle, in points.
const STALK: f32 = 34.0;
/// A bump is picked within this share of its radius. Its skirt is too flat to be seen.
const BODY: f64 = 0.8;
/// A wider bump is ground to build on, and is picked only by its pin.
const WIDEST_BODY: f64 = 450.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    Radius,
    Height,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Handle(Handle),
    Bump(usize),
    Ground(DVec2),
    Sky,
}

pub struct Viewport<'a> {
    window: Rect,
    /// The part of the window that no panel covers.
    pub clear: Rect,
    view: View,
    right: DVec2,
    pub ground: Ground<'a>,
}

impl<'a> Viewport<'a> {
    pub fn new(window: Rect, clear: Rect, orbit: &EditorCamera, ground: Ground<'a>) -> Self {
        let size = UVec2::new(window.width().round() as u32, window.height().round() as u32).max(UVec2::ONE);
        Self { window, clear, view: orbit.camera(&ground).view(size), right: orbit.right(), ground }
    }

    /// `None` behind the eye.
    pub fn place(&self, point: DVec3) -> Option<Pos2> {
        let clip = self.view.clip(point);
        let offset = vec2((clip.x / clip.z) as f32, (-clip.y / clip.z) as f32) * 0.5 * self.window.size();
        (clip.z > 1.0).then(|| self.window.center() + offset)
    }

    /// The size of one point of the window, as far away as this.
    pub fn units_per_point(&self, point: DVec3) -> f64 {
        self.view.clip(point).z.max(1.0) * self.view.pixel_angle()
    }

    /// On the ground, or over a hole where the ground would be without it.
    pub fn lid(&self, at: DVec2) -> DVec3 {
        at.extend(self.ground.height(at.clamp(-FIELD, FIELD)).max(0.0))
    }

    pub fn pin(&self, bump: &Bump) -> Option<Pos2> {
        self.place(self.lid(bump.center()))
    }

    /// Kept in the clear, however tall or wide the bump is, while its foot is in the picture.
    pub fn handle(&self, bump: &Bump, handle: Handle) -> Option<Pos2> {
        self.place(bump.center().extend(0.0)).filter(|foot| self.window.contains(*foot))?;
        let place = match handle {
            Handle::Radius => {
                self.place(self.lid(bump.center() + self.right * bump.radius))? + vec2(GRIP, 0.0)
            }
            Handle::Height => self.pin(bump)? - vec2(0.0, STALK),
        };
        Some(place.max(self.clear.min).min(self.clear.max))
    }

    /// Where the ray through a place meets a level plane.
    pub fn on_plane(&self, place: Pos2, height: f64) -> Option<DVec2> {
        let ray = self.ray(place);
        let distance = (height - self.view.eye.z) / ray.z;
        (0.0..RAY_REACH).contains(&distance).then(|| (self.view.eye + ray * distance).xy())
    }

    /// The point of the field that is seen at a place. Holes count as filled, so that they are hit by their mouths.
    pub fn on_ground(&self, place: Pos2) -> Option<DVec3> {
        let step = self.ray(place) * RAY_STEP;
        let points = (1..(RAY_REACH / RAY_STEP) as u32).map(|count| self.view.eye + step * f64::from(count));
        let on_hill = (points.take_while(|point| point.z > 0.0))
            .find(|point| on_field(point.xy()) && point.z <= self.ground.height(point.xy()));
        on_hill.or_else(|| self.on_plane(place, 0.0).filter(|&at| on_field(at)).map(|at| at.extend(0.0)))
    }

    pub fn target(&self, place: Pos2, document: &Document) -> Target {
        let reach = |grip: Option<Pos2>| grip.map(|grip| grip.distance(place)).filter(|&gap| gap <= GRIP);
        let is_gripped =
            |handle: &Handle| document.lead().and_then(|lead| reach(self.handle(&lead, *handle))).is_some();
        if let Some(handle) = [Handle::Height, Handle::Radius].into_iter().find(is_gripped) {
            return Target::Handle(handle);
        }
        let bumps = &document.level().bumps;
        let spot = self.on_ground(place).map(|point| point.xy());
        let by_pin = least(bumps, |bump| reach(self.pin(bump)).map(f64::from));
        // The smallest, since it could be reached nowhere else.
        let by_body = least(bumps, |bump| {
            let is_inside = spot?.distance(bump.center()) < BODY * bump.radius;
            (is_inside && bump.radius <= WIDEST_BODY).then_some(bump.radius)
        });
        by_pin.or(by_body).map(Target::Bump).or(spot.map(Target::Ground)).unwrap_or(Target::Sky)
    }

    fn ray(&self, place: Pos2) -> DVec3 {
        let share = (place - self.window.min) / self.window.size();
        self.view.ray(DVec2::new(share.x.into(), share.y.into())).normalize()
    }
}

/// The index of the bump that measures least; of equals, the newest.
pub fn least(bumps: &[Bump], measure: impl Fn(&Bump) -> Option<f64>) -> Option<usize> {
    let measured = bumps.iter().enumerate().rev().filter_map(|(index, bump)| Some((index, measure(bump)?)));
    measured.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(index, _)| index)
}
