//! Where a fallen marble is put back: near where it was lost, never ahead of it,
//! on gentle ground with room around it, from which a trial run shows that it can drive away.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, Vec3Swizzles};

use super::{DEADLY_HEIGHT, FALL_HEIGHT};
use crate::ground::{FIELD, Ground, Landscape, on_field};
use crate::physics::tuning::RADIUS;
use crate::physics::{Marble, Push};

/// A second fall this close to the last one goes this much further back, in units.
pub const REPEAT_DISTANCE: f64 = 300.0;
/// Units between the places that are tried.
const SPACING: f64 = 20.0;
const MAX_SLOPE: f64 = 0.2;
/// Ground this many units away all round is no higher or lower than `MAX_STEP`.
const ROOM: f64 = 60.0;
const MAX_STEP: f64 = 16.0;
/// A marble can drive away if one steady push takes it this many units within this many ticks.
const ESCAPE_DISTANCE: f64 = 200.0;
const ESCAPE_TICKS: u32 = 180;
/// Bounds the work of one tick on a level that is all traps.
const MAX_TRIAL_RUNS: usize = 64;

const COMPASS: [(f64, f64); 8] =
    [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rescue {
    pub lost_at: DVec2,
    pub put_at: DVec2,
}

impl Rescue {
    /// Whether a marble that is lost here has come to grief again.
    pub fn is_repeated_at(self, lost_at: DVec2) -> bool {
        lost_at.distance(self.lost_at).min(lost_at.distance(self.put_at)) <= REPEAT_DISTANCE
    }
}

/// `None` if no place that it tries will do.
pub fn find(landscape: &Landscape, lost_at: DVec2, previous: Option<Rescue>) -> Option<Marble> {
    let mut origin = lost_at.clamp(-FIELD, FIELD);
    if let Some(last) = previous.filter(|last| last.is_repeated_at(lost_at)) {
        origin.y = origin.y.min(last.put_at.y - REPEAT_DISTANCE);
    }

    places_behind(origin)
        .filter(|&at| is_safe(landscape, at))
        .take(MAX_TRIAL_RUNS)
        .find_map(|at| place(&landscape.still(), at))
}

/// A marble at rest here, if it can drive away.
pub fn place(ground: &Ground, at: DVec2) -> Option<Marble> {
    Some(Marble::resting(ground, at)).filter(|marble| can_drive_away(ground, marble))
}

/// Roomy ground that is off every disc and out of every moving bump's reach.
pub fn is_safe(landscape: &Landscape, at: DVec2) -> bool {
    !landscape.moves_at(at)
        && landscape.discs_near(at).all(|disc| disc.center.distance(at) > disc.radius + RADIUS)
        && is_roomy(&landscape.still(), at)
}

/// Gentle, live ground with no hole, wall or edge right beside it.
fn is_roomy(ground: &Ground, at: DVec2) -> bool {
    let here = ground.surface(at);
    let is_level = |near: DVec2| {
        let height = ground.height(near);
        on_field(near) && height >= DEADLY_HEIGHT && (height - here.height).abs() <= MAX_STEP
    };
    here.height >= DEADLY_HEIGHT
        && here.slope.length() <= MAX_SLOPE
        && COMPASS.iter().all(|&way| {
            let offset = DVec2::from(way).normalize() * ROOM;
            is_level(at + offset) && is_level(at + 0.5 * offset)
        })
}

fn can_drive_away(ground: &Ground, start: &Marble) -> bool {
    COMPASS.iter().any(|&(x, y)| {
        let mut marble = *start;
        let path = (0..ESCAPE_TICKS).map(|_| {
            marble.advance(ground, Push::new(x, y));
            marble
        });
        path.take_while(|marble| marble.position.z >= FALL_HEIGHT).any(|marble| {
            marble.footing.is_some() && marble.position.xy().distance(start.position.xy()) > ESCAPE_DISTANCE
        })
    })
}

/// The points of a grid level with or behind `origin`, nearest first. Sideways counts double,
/// because the line that the marble was on is more likely to lead somewhere.
fn places_behind(origin: DVec2) -> impl Iterator<Item = DVec2> {
    let place = move |column: i32, row: i32| origin + DVec2::new(column.into(), (-row).into()) * SPACING;
    let entry = move |column: i32, row: i32| {
        on_field(place(column, row)).then_some(Reverse((4 * column * column + row * row, row, column)))
    };
    let columns = (2.0 * FIELD.x / SPACING) as i32;
    let mut fronts: BinaryHeap<_> = (-columns..=columns).filter_map(|column| entry(column, 0)).collect();
    std::iter::from_fn(move || {
        let Reverse((_, row, column)) = fronts.pop()?;
        fronts.extend(entry(column, row + 1));
        Some(place(column, row))
    })
}
