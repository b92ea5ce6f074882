//! The camera that circles the board. It keeps the whole board in the part of the window
//! that the panels leave free, and tells which tile lies under a point.

use std::f32::consts::FRAC_PI_2;

use glam::{DVec2, UVec2, Vec2, Vec3};

use super::easing::settling;
use super::maze_match::MazeMatch;
use super::scene;
use crate::render::Camera;
use crate::store::settings::MazeAction;
use crate::ui::handheld::Stage;
use crate::ui::theme::CANVAS;

/// Vertical, in degrees.
const FIELD_OF_VIEW: f32 = 30.0;
/// In radians above the board.
const USUAL_PITCH: f32 = 1.08;
const PITCHES: [f32; 2] = [0.5, 1.55];
const PITCH_STEP: f32 = 0.16;
/// Each press goes to the next. Closer than the first, the camera follows the play.
const ZOOMS: [f32; 3] = [1.0, 1.35, 1.9];
const RADIANS_PER_POINT: f32 = 0.007;

#[derive(Clone, Copy)]
struct OrbitPose {
    /// Anticlockwise, from south of the board.
    yaw: f32,
    pitch: f32,
    zoom: f32,
}

const HOME: OrbitPose = OrbitPose { yaw: 0.0, pitch: USUAL_PITCH, zoom: ZOOMS[0] };

pub struct BoardCamera {
    goal: OrbitPose,
    pose: OrbitPose,
    focus: Vec3,
    /// From the board's middle to the far side of the spare.
    reach: f32,
    stage: Stage,
}

impl Default for BoardCamera {
    fn default() -> Self {
        Self {
            goal: HOME,
            pose: HOME,
            focus: Vec3::ZERO,
            reach: 5.0,
            stage: Stage::whole(egui::Rect::from_min_size(egui::Pos2::ZERO, CANVAS)),
        }
    }
}

impl BoardCamera {
    pub fn steer(&mut self, action: MazeAction) {
        let goal = &mut self.goal;
        match action {
            MazeAction::Orbit => goal.yaw = ((goal.yaw / FRAC_PI_2).round() + 1.0) * FRAC_PI_2,
            MazeAction::TiltUp => goal.pitch = (goal.pitch + PITCH_STEP).min(PITCHES[1]),
            MazeAction::TiltDown => goal.pitch = (goal.pitch - PITCH_STEP).max(PITCHES[0]),
            MazeAction::Zoom => {
                goal.zoom = ZOOMS.into_iter().find(|&zoom| zoom > goal.zoom).unwrap_or(ZOOMS[0])
            }
            _ => {}
        }
    }

    /// Both in points.
    pub fn drag(&mut self, by: egui::Vec2, scroll: f32) {
        self.goal.yaw -= by.x * RADIANS_PER_POINT;
        self.goal.pitch = (self.goal.pitch + by.y * RADIANS_PER_POINT).clamp(PITCHES[0], PITCHES[1]);
        self.magnify((0.003 * scroll).exp());
    }

    pub fn magnify(&mut self, factor: f32) {
        self.goal.zoom = (self.goal.zoom * factor).clamp(ZOOMS[0], ZOOMS[2]);
    }

    pub fn go_home(&mut self) {
        let turns = (self.pose.yaw / std::f32::consts::TAU).round();
        self.goal = OrbitPose { yaw: turns * std::f32::consts::TAU, ..HOME };
    }

    /// How many quarter turns clockwise from north the way up the window lies.
    pub fn quarters(&self) -> usize {
        ((-self.goal.yaw / FRAC_PI_2).round() as i64).rem_euclid(4) as usize
    }

    pub fn advance(&mut self, seconds: f32, stage: Stage, maze: &MazeMatch) {
        let pose = &mut self.pose;
        let goal = self.goal;
        let share = settling(8.0, seconds);
        pose.yaw += (goal.yaw - pose.yaw) * share;
        pose.pitch += (goal.pitch - pose.pitch) * share;
        pose.zoom += (goal.zoom - pose.zoom) * share;
        self.reach += (0.5 * f32::from(maze.game.board.side()) + 1.25 - self.reach) * share;
        self.focus = self.focus.lerp(scene::focus(maze) * (1.0 - pose.zoom.recip()), settling(4.0, seconds));
        self.stage = stage;
    }

    pub fn camera(&self) -> Camera {
        let OrbitPose { yaw, pitch, zoom } = self.pose;
        let half_height = (0.5 * FIELD_OF_VIEW.to_radians()).tan();
        let window = self.window();
        let half_width = half_height * window.x / window.y;
        let free = (self.stage.free.size() / window).max(egui::Vec2::splat(0.1));
        let (rise, run) = pitch.sin_cos();
        // The near side looks the largest, so it is what has to fit.
        let across = 1.0 / (half_width * (free.x - 0.02)) + 0.45 * run;
        let along = rise / (half_height * free.y) + 0.15 * run;
        let distance = self.reach * across.max(along) / zoom;

        let right = Vec2::from_angle(yaw);
        let aside = -right.perp() * (self.reach * self.reach * run / distance);
        let target = self.focus + aside.extend(0.0);
        let eye = target + distance * (-right.perp() * run).extend(rise);
        self.stage.aim(Camera { eye: eye.as_dvec3(), target: target.as_dvec3(), fov: FIELD_OF_VIEW.into() })
    }

    fn window(&self) -> egui::Vec2 {
        self.stage.window.size().max(egui::Vec2::splat(1.0))
    }

    /// The point of the floor that is seen at this point of the window.
    pub fn floor_at(&self, point: egui::Pos2) -> Vec2 {
        let window = self.window();
        let size = UVec2::new(window.x as u32, window.y as u32);
        let view = self.camera().view(size);
        let place = point.to_vec2() / window;
        let ray = view.ray(DVec2::new(place.x.into(), place.y.into()));
        (view.eye - ray * (view.eye.z / ray.z)).truncate().as_vec2()
    }
}
