//! Where each spring can throw a marble. The cost maps take these jumps as shortcuts over holes and walls.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::fast_march::GRID;
use super::ground_costs::GroundCosts;
use super::point_mass::PointMass;
use crate::ground::{Ground, on_field};
use crate::level::{Disc, DiscKind};
use crate::physics::tuning::RADIUS;
use crate::race::Course;

const DIRECTIONS: u32 = 24;
/// In units/s.
const SPEEDS: [f64; 5] = [250.0, 400.0, 520.0, 640.0, 740.0];
/// Longer than the flight from the highest spring.
const MAX_STRIDES: usize = 75;
/// A jump costs this many times its length, so that springs are used only where they help,
const LENGTH_COST: f64 = 1.1;
/// and the extra cost of this many units of the ground where it comes down.
pub const LANDING_LENGTH: f64 = 150.0;
/// A run-up gains speed at about this many units/s².
const RUN_UP_ACCELERATION: f64 = 400.0;
/// A unit of it costs this share of the ground's extra cost, up to a limit, as speed can come from elsewhere.
const RUN_UP_SHARE: f64 = 0.3;
const MAX_RUN_UP_COST: f64 = 1.5;
/// A rival thinks of the boosts and springs within this many units.
pub const LAUNCH_RANGE: f64 = 2000.0;

/// A way to roll on to a boost or a spring.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// Where a marble should meet the disc, and the centre of that.
    pub at: DVec2,
    pub center: DVec2,
    pub direction: DVec2,
    /// The units/s that a spring needs. `None` for a boost.
    pub speed: Option<f64>,
}

pub struct SpringJump {
    pub launch: Launch,
    pub landing: DVec2,
    /// In units of flat ground.
    pub cost: f64,
}

/// Those of each spring.
pub fn jumps(course: &Course, discs: &[Disc], costs: &GroundCosts) -> Vec<Vec<SpringJump>> {
    let jumps_of = |spring: &Disc| {
        let turn = |step: u32| libm::sincos(TAU * f64::from(step) / f64::from(DIRECTIONS));
        let directions = (0..DIRECTIONS).map(|step| DVec2::from(turn(step)));
        let tries = directions.flat_map(|direction| SPEEDS.map(|speed| (direction, speed)));
        let ground = course.still_ground();
        tries.filter_map(|(direction, speed)| jump(&ground, costs, spring, direction, speed)).collect()
    };
    let is_spring = |disc: &&Disc| matches!(disc.kind, DiscKind::Spring { .. });
    discs.iter().filter(is_spring).map(jumps_of).collect()
}

/// The boosts and springs that are not hidden under other discs.
pub fn discs(course: &Course) -> Vec<Disc> {
    let mut discs = Vec::new();
    for disc in GRID.cells().filter_map(|cell| course.landscape().disc_at(GRID.center(cell))) {
        if matches!(disc.kind, DiscKind::Boost { .. } | DiscKind::Spring { .. }) && !discs.contains(disc) {
            discs.push(*disc);
        }
    }
    discs
}

/// `None` if the marble is lost.
fn jump(
    ground: &Ground,
    costs: &GroundCosts,
    spring: &Disc,
    direction: DVec2,
    speed: f64,
) -> Option<SpringJump> {
    let at = spring.center - direction * (spring.radius - RADIUS).max(0.0);
    let mut point_mass = PointMass::rolling(ground, at, direction * speed);
    let has_landed = |point_mass: &mut PointMass| {
        let has_hit = point_mass.stride(ground, DVec2::ZERO).impact > 0.0;
        point_mass.is_lost() || has_hit && !spring.contains(point_mass.position.xy())
    };
    (0..MAX_STRIDES).find(|_| has_landed(&mut point_mass))?;
    let landing = point_mass.position.xy();
    if point_mass.is_lost() || !on_field(at) || !on_field(landing) {
        return None;
    }
    let run_up_steps = (speed * speed / (2.0 * RUN_UP_ACCELERATION * GRID.cell_side)) as u32;
    let run_up_cost = |step: u32| {
        let behind = GRID.cell_at(at - direction * (f64::from(step) * GRID.cell_side));
        GRID.cell_side * (RUN_UP_SHARE * costs.extra_cost(behind)).min(MAX_RUN_UP_COST)
    };
    let cost = LENGTH_COST * at.distance(landing)
        + LANDING_LENGTH * costs.extra_cost(GRID.cell_at(landing))
        + (0..run_up_steps).map(run_up_cost).sum::<f64>();
    Some(SpringJump {
        launch: Launch { at, center: spring.center, direction, speed: Some(speed) },
        landing,
        cost,
    })
}
