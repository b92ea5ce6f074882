//! Which rings a marble takes on its way through one tick.

use glam::DVec2;

use crate::level::Ring;

/// How many of `rings`, from the first on, a straight move passes through in their order.
pub fn count_passed(rings: &[Ring], from: DVec2, to: DVec2) -> usize {
    let mut at = from;
    for (passed, ring) in rings.iter().enumerate() {
        match entry(ring, at, to) {
            Some(point) => at = point,
            None => return passed,
        }
    }
    rings.len()
}

/// The first point of the move that is within the ring: the lesser root of `|offset + share·way|² = radius²`.
fn entry(ring: &Ring, from: DVec2, to: DVec2) -> Option<DVec2> {
    let offset = from - ring.center;
    let excess = offset.length_squared() - ring.radius * ring.radius;
    if excess <= 0.0 {
        return Some(from);
    }
    let way = to - from;
    let approach = -offset.dot(way);
    let discriminant = approach * approach - way.length_squared() * excess;
    if approach <= 0.0 || discriminant < 0.0 {
        return None;
    }
    let share = excess / (approach + discriminant.sqrt());
    (share <= 1.0).then(|| from + way * share)
}
