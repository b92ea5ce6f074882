//! Between the window and the field: where a point is drawn, and which ground is seen at a place.

use egui::{Pos2, Rect, vec2};
use glam::{DVec2, DVec3, UVec2, Vec3Swizzles};

use super::layout::EditorLayout;
use crate::ground::{FIELD, Ground, Landscape, on_field};
use crate::level_tools::drawing::Piece;
use crate::render::View;
use crate::view::editor::camera::EditorCamera;

/// Rays are followed in steps of this many units, which is less than the narrowest usual bump, and this far.
const RAY_STEP: f64 = 4.0;
const RAY_REACH: f64 = 24_000.0;
/// How near the mouse, or a finger, must come to a pin or a handle, in points.
const GRIP: f32 = 11.0;
const FINGERS_GRIP: f32 = 19.0;
/// How far beside the field a line may be drawn, in units.
const MARGIN: f64 = 300.0;

pub struct Viewport<'a> {
    window: Rect,
    /// The part of the window that no panel covers.
    pub clear: Rect,
    pub is_for_fingers: bool,
    view: View,
    /// Along the field, to the right of the picture.
    pub right: DVec2,
    /// The height that the camera looks at.
    pub floor: f64,
    /// The moment that is shown, and the ground then.
    pub seconds: f64,
    pub ground: Ground<'a>,
}

impl<'a> Viewport<'a> {
    pub fn new(layout: &EditorLayout, orbit: &EditorCamera, landscape: &'a Landscape, seconds: f64) -> Self {
        let EditorLayout { window, clear, .. } = *layout;
        let size = UVec2::new(window.width().round() as u32, window.height().round() as u32).max(UVec2::ONE);
        let camera = orbit.camera(&landscape.still());
        let ground = landscape.at(seconds);
        Self {
            window,
            clear,
            is_for_fingers: layout.is_for_fingers(),
            view: camera.view(size),
            right: orbit.right(),
            floor: camera.target.z,
            seconds,
            ground,
        }
    }

    /// The same view of other ground.
    pub fn over<'b>(&self, ground: Ground<'b>) -> Viewport<'b> {
        let Self { window, clear, is_for_fingers, view, right, floor, seconds, .. } = *self;
        Viewport { window, clear, is_for_fingers, view, right, floor, seconds, ground }
    }

    pub fn grip(&self) -> f32 {
        if self.is_for_fingers { FINGERS_GRIP } else { GRIP }
    }

    /// The focus with which a point is seen in the middle of the clear part, for fingers, or else of the window.
    pub fn focus_on(&self, at: DVec2) -> DVec2 {
        match [self.window, self.clear].map(|frame| self.on_plane(frame.center(), self.floor)) {
            [Some(middle), Some(wanted)] if self.is_for_fingers => at + middle - wanted,
            _ => at,
        }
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

    pub fn pin(&self, at: DVec2) -> Option<Pos2> {
        self.place(self.lid(at))
    }

    /// At its centre and, for a shape, at the points of its line.
    pub fn pins(&self, piece: &Piece) -> impl Iterator<Item = Pos2> {
        let points = piece.shape().map_or(&[][..], |shape| &shape.plan().points);
        points.iter().copied().chain([piece.center()]).filter_map(|point| self.pin(point))
    }

    /// Whether the top or the foot of whatever stands at a point is in the window.
    pub fn shows(&self, at: DVec2) -> bool {
        self.shows_within(self.window, at)
    }

    /// The same, and under no panel.
    pub fn shows_clearly(&self, at: DVec2) -> bool {
        self.shows_within(self.clear, at)
    }

    fn shows_within(&self, frame: Rect, at: DVec2) -> bool {
        [self.pin(at), self.place(at.extend(self.floor))]
            .into_iter()
            .flatten()
            .any(|place| frame.contains(place))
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

    /// Beside the field, the ground counts as going on at the height of its edge.
    pub fn on_or_beside_ground(&self, place: Pos2) -> Option<DVec2> {
        let beside = || {
            let refined = |at: DVec2, _| self.on_plane(place, self.lid(at).z);
            (0..3).try_fold(self.on_plane(place, self.floor)?, refined)
        };
        let at = self.on_ground(place).map(|point| point.xy()).or_else(beside)?;
        Some(at.clamp(-FIELD - MARGIN, FIELD + MARGIN))
    }

    fn ray(&self, place: Pos2) -> DVec3 {
        let share = (place - self.window.min) / self.window.size();
        self.view.ray(as_vector(share.to_pos2())).normalize()
    }
}

pub fn as_vector(place: Pos2) -> DVec2 {
    DVec2::new(place.x.into(), place.y.into())
}
