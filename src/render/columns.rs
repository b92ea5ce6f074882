//! Columns of light: a tall one on the next ring, and hoops that rise from each spring, so that both show from afar.

use glam::{DVec2, DVec3};

use super::{Light, Scene};
use crate::ground::{DEADLY_HEIGHT, FIELD, on_field};
use crate::level::{Disc, DiscKind, Ring};

pub const RING_COLOR: Light = Light::new(0.02, 0.95, 0.42);
pub const SPRING_COLOR: Light = Light::new(0.95, 0.03, 0.42);
/// Columns are drawn at the window's size whatever a frame costs, so only this many of the nearest springs have one.
const MOST_SPRINGS: usize = 12;

pub struct Column {
    /// The middle of its foot.
    pub foot: DVec3,
    pub radius: f64,
    pub height: f64,
    pub color: Light,
    /// The opacity of its wall at the foot.
    pub wall: f64,
    /// From one of the hoops that rise in it to the next, in units.
    pub spacing: f64,
    /// How many of them leave the foot in a second.
    pub rate: f64,
    /// How much of it is left beyond the reach of sight, from 0 to 1.
    pub lasting: f64,
}

pub fn of_scene(scene: &Scene) -> Vec<Column> {
    let ground = scene.terrain.landscape.at(scene.ground_seconds);
    let foot = |at: DVec2| at.extend(ground.height(at.clamp(-FIELD, FIELD)).max(DEADLY_HEIGHT));
    let distance = |column: &Column| column.foot.distance(scene.camera.eye);
    let is_on_top =
        |disc: &Disc| on_field(disc.center) && ground.landscape().disc_at(disc.center) == Some(disc);
    let of_disc = |disc: &Disc| match disc.kind {
        DiscKind::Spring { height } if is_on_top(disc) => {
            Some(over_spring(foot(disc.center), disc.radius, height))
        }
        _ => None,
    };
    let mut columns: Vec<Column> = scene.terrain.level.discs().filter_map(of_disc).collect();
    columns.retain(|column| distance(column) < scene.sight.reach());
    columns.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
    columns.truncate(MOST_SPRINGS);
    columns.extend(scene.next_ring().map(|ring| over_ring(foot(ring.center), ring)));
    columns
}

fn over_ring(foot: DVec3, ring: &Ring) -> Column {
    Column {
        foot,
        radius: ring.radius.max(20.0),
        height: 1300.0,
        color: RING_COLOR,
        wall: 0.42,
        spacing: 190.0,
        rate: 0.5,
        lasting: 0.8,
    }
}

/// The higher it throws, the higher its hoops rise.
fn over_spring(foot: DVec3, radius: f64, throw: f64) -> Column {
    let height = 6.0 * throw.sqrt();
    Column {
        foot,
        radius: (0.6 * radius).min(90.0),
        height,
        color: SPRING_COLOR,
        wall: 0.0,
        spacing: 0.3 * height,
        rate: 1.5,
        lasting: 0.0,
    }
}
