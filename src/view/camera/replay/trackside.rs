//! Cameras that stand beside the run and turn after the marble, as on television.
//! Each stretch has its own, placed from the run alone, so that seeking finds the same one as playing.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::clear_of;
use crate::ground::Landscape;
use crate::render::Camera;
use crate::store::replay::{Pose, Trajectory};
use crate::view::camera::{Lens, is_in_sight};

/// A stretch ends once the marble is this many units from where it began, but lasts within these seconds.
const STRETCH_LENGTH: f64 = 1900.0;
const STRETCH_SECONDS: [f64; 2] = [1.2, 5.0];
const STEP_SECONDS: f64 = 0.1;
/// A camera stands beside the place that the marble passes this share of the way through the stretch.
const PASSING: f64 = 0.62;
/// The places that are tried, in units to the side and above.
const SIDES: [f64; 4] = [300.0, -300.0, 150.0, -150.0];
const HEIGHTS: [f64; 5] = [110.0, 200.0, 340.0, 560.0, 900.0];
/// The moments of a stretch at which the marble should be in sight.
const GLANCES: u32 = 24;
/// It zooms to show this many units above and below the marble, within these degrees.
const HALF_PICTURE: f64 = 170.0;
const NARROWEST: f64 = 16.0;

pub struct Trackside {
    /// The run times at which the stretches begin, and at which the last one ends.
    cuts: Vec<f64>,
    /// The stretch on show, and its camera's eye.
    stretch: Option<usize>,
    eye: DVec3,
}

impl Trackside {
    pub fn along(run: &Trajectory) -> Self {
        let [shortest, longest] = STRETCH_SECONDS;
        let mut cuts = vec![0.0];
        let mut start = run.at_run_time(0.0);
        for step in 1..((run.duration() - shortest) / STEP_SECONDS) as u32 {
            let pose = run.at_run_time(f64::from(step) * STEP_SECONDS);
            let lasted = pose.ground_seconds - start.ground_seconds;
            let is_far = pose.position.distance(start.position) > STRETCH_LENGTH;
            if lasted >= longest || (is_far && lasted >= shortest) {
                cuts.push(pose.ground_seconds);
                start = pose;
            }
        }
        cuts.push(run.duration());
        Self { cuts, stretch: None, eye: DVec3::ZERO }
    }

    pub fn update(&mut self, landscape: &Landscape, run: &Trajectory, seconds: f64) {
        let stretch = self.cuts[1..self.cuts.len() - 1].partition_point(|&cut| cut <= seconds);
        if self.stretch.replace(stretch) != Some(stretch) {
            let side = if stretch % 2 == 0 { 1.0 } else { -1.0 };
            self.eye = station(landscape, run, self.cuts[stretch]..self.cuts[stretch + 1], side);
        }
    }

    pub fn camera(&self, marble: DVec3, lens: Lens) -> Camera {
        let zoomed = 2.0 * HALF_PICTURE.atan2(self.eye.distance(marble)).to_degrees();
        let fov = if lens.is_calm { lens.fov } else { zoomed.max(NARROWEST).min(lens.fov) };
        Camera { eye: self.eye, target: marble, fov }
    }
}

/// Of the places that see the most of the stretch, the lowest, and on the `side` given as 1 or −1 if that will do.
fn station(landscape: &Landscape, run: &Trajectory, seconds: Range<f64>, side: f64) -> DVec3 {
    let at = |share: f64| run.at_run_time(seconds.start + share * (seconds.end - seconds.start));
    let poses = Vec::from_iter((0..=GLANCES).map(|glance| at(f64::from(glance) / f64::from(GLANCES))));
    let across = side * (at(1.0).position - at(0.0).position).xy().normalize_or(DVec2::Y).perp();
    let passed = at(PASSING).position;
    let wanted =
        HEIGHTS.into_iter().flat_map(|height| SIDES.map(|far| passed + (far * across).extend(height)));
    let above_moving_ground = |eye, pose: &Pose| clear_of(&landscape.at(pose.ground_seconds), eye);
    let eyes = wanted.map(|eye| poses.iter().fold(eye, above_moving_ground));
    let times_hidden = |&eye: &DVec3| {
        poses
            .iter()
            .filter(|pose| !is_in_sight(&landscape.at(pose.ground_seconds), eye, pose.position))
            .count()
    };
    eyes.min_by_key(times_hidden).unwrap_or(passed)
}
