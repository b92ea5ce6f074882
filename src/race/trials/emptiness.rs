//! How long a run goes with nothing around it: no jump, and no bump, disc, ring or moving ground within reach.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};

use crate::physics::tuning::TICK;
use crate::race::Course;
use crate::race::solver::{Run, TrailPoint};

/// In units. The ground is looked at on circles of these radii around the marble, in so many directions.
const RADII: [f64; 3] = [100.0, 200.0, REACH];
const REACH: f64 = 300.0;
const DIRECTIONS: u32 = 12;
/// Ground that leaves the plane under the marble by more than so many units is a bump. A long, even slope is not.
const LEAST_BUMP: f64 = 20.0;

/// In seconds.
pub fn longest_stretch(course: &Course, run: &Run) -> f64 {
    let is_eventful = |point: &TrailPoint| point.is_airborne || has_feature(course, point.position.xy());
    let ticks = run.trail.split(is_eventful).map(<[_]>::len).max().unwrap_or(0);
    ticks as f64 * TICK
}

fn has_feature(course: &Course, at: DVec2) -> bool {
    let landscape = course.landscape();
    let ground = course.still_ground();
    let here = ground.surface(at);
    let is_feature = |offset: DVec2| {
        let near = at + offset;
        let bump = ground.height(near) - here.height - here.slope.dot(offset);
        bump.abs() > LEAST_BUMP || landscape.moves_at(near) || landscape.disc_at(near).is_some()
    };
    let ways = (0..DIRECTIONS).map(|step| DVec2::from_angle(TAU * f64::from(step) / f64::from(DIRECTIONS)));
    course.rings().iter().any(|ring| ring.center.distance(at) < ring.radius + REACH)
        || ways.flat_map(|way| RADII.map(|radius| way * radius)).any(is_feature)
}
