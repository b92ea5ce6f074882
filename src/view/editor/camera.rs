//! The editor's camera, which circles a point of the field
//! and glides to wherever it is sent.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::ground::{FIELD, Ground};
use crate::render::Camera;

const FOV: f64 = 45.0;
/// A phone that is narrower than this for its height sees more up and down, and no less to the sides.
const NARROWEST_ASPECT: f64 = 0.85;
/// In radians under the horizon.
const USUAL_PITCH: f64 = 0.72;
const LOWEST_PITCH: f64 = 0.15;
const OVERHEAD_PITCH: f64 = 1.56;
const NEAREST: f64 = 300.0;
/// From here the whole course is in sight.
const FARTHEST: f64 = 18_000.0;
/// In distances to the focus a second.
const PAN_SPEED: f64 = 1.1;
const RADIANS_PER_POINT: f64 = 0.006;
const ZOOM_PER_NOTCH: f64 = 0.86;
/// How quickly it closes on its goal, in 1/s.
const GLIDE_RATE: f64 = 18.0;
/// The eye stays this many units over the ground.
const CLEARANCE: f64 = 80.0;
/// From the start to the first focus, and between the places that give the focus its height, in units.
const LOOK_AHEAD: f64 = 870.0;
const SAMPLE_SPACING: f64 = 450.0;

#[derive(Clone, Copy, Debug, PartialEq)]
struct OrbitPose {
    focus: DVec2,
    height: f64,
    distance: f64,
    /// Anticlockwise from up the course, in radians.
    yaw: f64,
    pitch: f64,
}

pub struct EditorCamera {
    shown: OrbitPose,
    goal: OrbitPose,
    /// Vertical, in degrees.
    fov: f64,
}

impl EditorCamera {
    /// On the start, and the first stretch of the course.
    pub fn at_start(start: DVec2, ground: &Ground) -> Self {
        let focus = DVec2::Y * (start.y + LOOK_AHEAD).min(FIELD.y);
        let height = general_height(focus, ground);
        let pose = OrbitPose { focus, height, distance: 2500.0, yaw: 0.0, pitch: USUAL_PITCH };
        Self { shown: pose, goal: pose, fov: FOV }
    }

    pub fn camera(&self, ground: &Ground) -> Camera {
        let OrbitPose { focus, height, distance, yaw, pitch } = self.shown;
        let ahead = (DVec2::from_angle(yaw).perp() * pitch.cos()).extend(-pitch.sin());
        let target = focus.extend(height);
        let eye = target - ahead * distance;
        let lowest = ground.height(eye.xy().clamp(-FIELD, FIELD)) + CLEARANCE;
        Camera { eye: DVec3 { z: eye.z.max(lowest), ..eye }, target, fov: self.fov }
    }

    /// For a phone of this shape, or for any other window.
    pub fn suit(&mut self, phones_aspect: Option<f64>) {
        let narrow = phones_aspect.filter(|&aspect| aspect < NARROWEST_ASPECT);
        let half_height = |aspect: f64| (0.5 * FOV).to_radians().tan() * NARROWEST_ASPECT / aspect.max(0.1);
        self.fov = narrow.map_or(FOV, |aspect| 2.0 * half_height(aspect).atan().to_degrees());
    }

    /// Along the field, to the right of the picture.
    pub fn right(&self) -> DVec2 {
        DVec2::from_angle(self.shown.yaw)
    }

    pub fn is_still(&self) -> bool {
        self.shown == self.goal
    }

    pub fn is_overhead(&self) -> bool {
        self.goal.pitch >= OVERHEAD_PITCH
    }

    pub fn go_to(&mut self, focus: DVec2) {
        self.goal.focus = focus.clamp(-FIELD, FIELD);
    }

    /// Rises and sinks with the lie of the land at its focus.
    pub fn look_at_ground(&mut self, ground: &Ground) {
        self.goal.height = general_height(self.goal.focus, ground);
    }

    pub fn steer(&mut self, steering: DVec2, seconds: f64) {
        self.go_to(
            self.goal.focus + self.right().rotate(steering) * PAN_SPEED * self.goal.distance * seconds,
        );
    }

    /// At once, so that the ground stays under the pointer that drags it.
    pub fn slide(&mut self, by: DVec2) {
        self.go_to(self.shown.focus + by);
        self.shown.focus = self.goal.focus;
    }

    /// At once, for two fingers: the point `from` comes to be seen where `to` is,
    /// `spread` times as large and turned clockwise by `twist` radians.
    pub fn pinch(&mut self, [from, to]: [DVec2; 2], spread: f64, twist: f64) {
        let shown = self.shown;
        let distance = (shown.distance / spread).clamp(NEAREST, FARTHEST);
        let offset = DVec2::from_angle(twist).rotate(to - shown.focus) * distance / shown.distance;
        let focus = (from - offset).clamp(-FIELD, FIELD);
        let yaw = shown.yaw + twist;
        self.shown = OrbitPose { focus, distance, yaw, ..shown };
        self.goal = OrbitPose { focus, distance, yaw, ..self.goal };
    }

    pub fn turn(&mut self, points: DVec2) {
        self.goal.yaw -= points.x * RADIANS_PER_POINT;
        self.goal.pitch =
            (self.goal.pitch + points.y * RADIANS_PER_POINT).clamp(LOWEST_PITCH, OVERHEAD_PITCH);
    }

    /// `toward` keeps its place in the picture.
    pub fn zoom(&mut self, notches: f64, toward: Option<DVec2>) {
        let distance = (self.goal.distance * ZOOM_PER_NOTCH.powf(notches)).clamp(NEAREST, FARTHEST);
        if let Some(toward) = toward {
            self.go_to(toward.lerp(self.goal.focus, distance / self.goal.distance));
        }
        self.goal.distance = distance;
    }

    /// Between straight down and the usual slant, facing up the course either way.
    pub fn switch_overhead(&mut self) {
        self.goal.pitch = if self.is_overhead() { USUAL_PITCH } else { OVERHEAD_PITCH };
        self.goal.yaw = (self.goal.yaw / std::f64::consts::TAU).round() * std::f64::consts::TAU;
    }

    pub fn advance(&mut self, seconds: f64, is_calm: bool) {
        let shown = &mut self.shown;
        let goal = self.goal;
        let share = 1.0 - (-GLIDE_RATE * seconds).exp();
        shown.focus = shown.focus.lerp(goal.focus, share);
        shown.height += (goal.height - shown.height) * share;
        shown.distance += (goal.distance - shown.distance) * share;
        shown.yaw += (goal.yaw - shown.yaw) * share;
        shown.pitch += (goal.pitch - shown.pitch) * share;
        let units_left = shown.focus.extend(shown.height).distance(goal.focus.extend(goal.height))
            + (goal.distance - shown.distance).abs();
        let radians_left =
            units_left / goal.distance + (goal.yaw - shown.yaw).abs() + (goal.pitch - shown.pitch).abs();
        if is_calm || radians_left < 1e-3 {
            *shown = goal;
        }
    }
}

/// The median of the ground round a point, which a slope counts in and a single hill does not.
fn general_height(at: DVec2, ground: &Ground) -> f64 {
    let samples =
        (-1..=1).flat_map(|x| (-1..=1).map(move |y| at + DVec2::new(x.into(), y.into()) * SAMPLE_SPACING));
    let mut heights = Vec::from_iter(samples.map(|sample| ground.height(sample.clamp(-FIELD, FIELD))));
    heights.sort_by(f64::total_cmp);
    heights[heights.len() / 2].max(0.0)
}
