//! Finds the deadly pits, and each texel's distance to the nearest one's lip.
//! A pit is the deadly ground and the steep, sunken walls that lead down to it; a dip is none.

use glam::DVec2;

use super::grid::TexelGrid;
use crate::ground::{DEADLY_HEIGHT, Ground};

/// Distances are known up to this many units from a lip.
pub const RANGE: f32 = 24.0;
/// A wall is steeper than this. It is about the angle of the player's view, so the lip is also the silhouette.
pub const WALL_SLOPE: f64 = 0.3;

/// Negative inside a pit.
pub fn distances(heights: &TexelGrid, ground: &Ground) -> TexelGrid {
    let in_pit = flood(heights, ground);
    let mut distances = heights.alike(RANGE * RANGE);
    for inside in (0..in_pit.len()).filter(|&index| in_pit[index]) {
        for outside in heights.neighbors(inside).filter(|&index| !in_pit[index]) {
            let lip = lip_between(ground, heights.center(inside), heights.center(outside));
            // A short stroke along the lip; points alone would leave it scalloped.
            let along = ground.surface(lip).slope.normalize_or_zero().perp();
            let half_length = 0.5 * heights.texel;
            distances.stamp(lip, RANGE.into(), |squared, offset| {
                let nearest = along * offset.dot(along).clamp(-half_length, half_length);
                *squared = squared.min(offset.distance_squared(nearest) as f32);
            });
        }
    }
    for (distance, in_pit) in distances.values.iter_mut().zip(in_pit) {
        *distance = if in_pit { -distance.sqrt() } else { distance.sqrt() };
    }
    distances
}

/// Spreads uphill from the deadly ground for as long as it is on a wall.
fn flood(heights: &TexelGrid, ground: &Ground) -> Vec<bool> {
    let mut in_pit: Vec<bool> =
        heights.values.iter().map(|&height| f64::from(height) < DEADLY_HEIGHT).collect();
    let mut front: Vec<usize> = (0..in_pit.len()).filter(|&index| in_pit[index]).collect();
    while let Some(index) = front.pop() {
        for next in heights.neighbors(index) {
            let is_uphill = heights.values[next] >= heights.values[index];
            if !in_pit[next] && is_uphill && is_wall_or_deadly(ground, heights.center(next)) {
                in_pit[next] = true;
                front.push(next);
            }
        }
    }
    in_pit
}

fn is_wall_or_deadly(ground: &Ground, at: DVec2) -> bool {
    let surface = ground.surface(at);
    surface.height < DEADLY_HEIGHT
        || (surface.height < 0.0 && surface.slope.length_squared() > WALL_SLOPE * WALL_SLOPE)
}

fn lip_between(ground: &Ground, mut inside: DVec2, mut outside: DVec2) -> DVec2 {
    for _ in 0..4 {
        let middle = inside.midpoint(outside);
        if is_wall_or_deadly(ground, middle) { inside = middle } else { outside = middle }
    }
    inside.midpoint(outside)
}
