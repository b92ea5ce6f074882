//! The starting grid: one row abreast wherever the ground allows, so that nobody starts behind.
//! Where it does not, the best places near the start.

use glam::{DVec2, Vec3Swizzles};

use super::{Course, DEADLY_HEIGHT, safe_spot};
use crate::ground::{FIELD, Ground};
use crate::physics::Marble;
use crate::physics::tuning::RADIUS;

/// Units between neighbours: a marble, and most of another.
const SPACING: f64 = 56.0;
/// Places are looked for this many columns and rows from the start.
const SEARCH: i32 = 10;
/// A unit ahead of the start or behind it counts as this many to the side.
const ROW_COST: f64 = 4.0;
/// In units to the side: what it costs to be cramped, on a slope, on a disc or in a mover's way, and to be cut off from the start.
const CRAMPED_COST: f64 = 600.0;
const CUT_OFF_COST: f64 = 3000.0;
/// Ground that rises or drops by more than this for each unit cuts a place off.
const MAX_SLOPE: f64 = 0.6;

/// From left to right. With too little live ground, the marbles left over share the start.
pub fn places(course: &Course, count: usize) -> Vec<Marble> {
    let ground = &course.ground_at(0.0);
    let start = course.start().position.xy();
    let stagger = if count.is_multiple_of(2) { 0.5 } else { 0.0 };
    let lattice = (-SEARCH..=SEARCH).flat_map(|row| {
        (-SEARCH..=SEARCH).map(move |column| DVec2::new(f64::from(column) + stagger, row.into()) * SPACING)
    });
    let mut by_cost: Vec<(f64, DVec2)> =
        lattice.filter_map(|offset| Some((cost(ground, start, offset)?, start + offset))).collect();
    by_cost.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut marbles: Vec<Marble> =
        by_cost.iter().take(count).map(|&(_, at)| Marble::resting(ground, at)).collect();
    marbles.resize(count, course.start());
    marbles.sort_by(|a, b| a.position.x.total_cmp(&b.position.x));
    marbles
}

/// `None` where a marble cannot stand.
fn cost(ground: &Ground, start: DVec2, offset: DVec2) -> Option<f64> {
    let at = start + offset;
    if at.abs().cmpgt(FIELD - RADIUS).any() || ground.height(at) < DEADLY_HEIGHT {
        return None;
    }
    let steps = (offset.length() / RADIUS).ceil().max(1.0);
    let is_open = (1..=steps as u32).all(|step| {
        let surface = ground.surface(start + offset * (f64::from(step) / steps));
        surface.height >= DEADLY_HEIGHT && surface.slope.length() <= MAX_SLOPE
    });
    let cramped = if safe_spot::is_safe(ground.landscape(), at) { 0.0 } else { CRAMPED_COST };
    let cut_off = if is_open { 0.0 } else { CUT_OFF_COST };
    Some(offset.with_y(offset.y * ROW_COST).length() + cramped + cut_off)
}
