//! A smooth line through a few points, measured along its length.

use glam::DVec2;

use crate::level::distance_to_segment;

/// The straight pieces between two of the points.
const STEPS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// Never empty.
    vertices: Vec<DVec2>,
    /// From the first vertex to each.
    distances: Vec<f64>,
}

impl Curve {
    /// Two points give a straight line, and three an arc. There must be at least one.
    pub fn through(points: &[DVec2]) -> Self {
        let directions = directions_at(points);
        let mut vertices = vec![points[0]];
        for (ends, ways) in points.windows(2).zip(directions.windows(2)) {
            // With arms of this length, a cubic that turns by up to a half circle is all but circular.
            let half_turn_cosine = (0.5 + 0.5 * ways[0].dot(ways[1])).max(0.0).sqrt();
            let arm = ends[0].distance(ends[1]) / (1.5 + 1.5 * half_turn_cosine);
            let hull = [ends[0], ends[0] + ways[0] * arm, ends[1] - ways[1] * arm, ends[1]];
            vertices.extend((1..=STEPS).map(|step| on_cubic(hull, step as f64 / STEPS as f64)));
        }
        Self::of_vertices(vertices)
    }

    pub fn of_vertices(vertices: Vec<DVec2>) -> Self {
        let mut distances = vec![0.0];
        for (index, ends) in vertices.windows(2).enumerate() {
            distances.push(distances[index] + ends[0].distance(ends[1]));
        }
        Self { vertices, distances }
    }

    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// Each vertex, after its distance along the curve.
    pub fn stations(&self) -> impl Iterator<Item = (f64, DVec2)> {
        self.distances.iter().copied().zip(self.vertices.iter().copied())
    }

    /// Halfway between the point with this index, of those that it was drawn through, and the next.
    pub fn middle_after(&self, point: usize) -> Option<DVec2> {
        self.vertices.get(point * STEPS + STEPS / 2).copied()
    }

    /// Beyond its ends it goes straight on.
    pub fn at(&self, distance: f64) -> DVec2 {
        if self.vertices.len() < 2 {
            return self.vertices[0];
        }
        let next = self.distances.partition_point(|&each| each <= distance).clamp(1, self.vertices.len() - 1);
        let from = self.vertices[next - 1];
        from + (self.vertices[next] - from).normalize_or_zero() * (distance - self.distances[next - 1])
    }

    /// So far to its left, or with a negative offset to its right.
    pub fn beside(&self, distance: f64, offset: f64) -> DVec2 {
        let direction = (self.at(distance + 0.5) - self.at(distance - 0.5)).normalize_or(DVec2::Y);
        self.at(distance) + direction.perp() * offset
    }

    pub fn distance_to(&self, point: DVec2) -> f64 {
        let pieces = self.vertices.windows(2).map(|ends| distance_to_segment(point, ends[0], ends[1]));
        pieces.fold(point.distance(self.vertices[0]), f64::min)
    }
}

/// The few points of a stroke through which a curve stays within `tolerance` of all of it, but no more than `most`.
pub fn simplified(stroke: &[DVec2], tolerance: f64, most: usize) -> Vec<DVec2> {
    if stroke.len() <= 2 {
        return stroke.to_vec();
    }
    let mut kept = vec![0, stroke.len() - 1];
    loop {
        let points = Vec::from_iter(kept.iter().map(|&index| stroke[index]));
        let curve = Curve::through(&points);
        let misses = stroke.iter().map(|&point| curve.distance_to(point)).enumerate();
        let worst = misses.max_by(|(_, one), (_, other)| one.total_cmp(other));
        let Some((stray, _)) = worst.filter(|&(_, miss)| miss > tolerance && kept.len() < most) else {
            return points;
        };
        // A point close beside another would make a kink, so it keeps to the middle half of their gap.
        let next = kept.partition_point(|&index| index < stray).max(1);
        let margin = ((kept[next] - kept[next - 1]) / 4).max(1);
        if kept[next] - kept[next - 1] < 2 {
            return points;
        }
        kept.insert(next, stray.clamp(kept[next - 1] + margin, kept[next] - margin));
    }
}

/// At an inner point it halves the turn. At an end it mirrors its neighbour's, which makes that span an arc.
fn directions_at(points: &[DVec2]) -> Vec<DVec2> {
    let chords = Vec::from_iter(points.windows(2).map(|ends| (ends[1] - ends[0]).normalize_or(DVec2::Y)));
    let halved = |pair: &[DVec2]| (pair[0] + pair[1]).normalize_or(pair[0].perp());
    let inner = Vec::from_iter(chords.windows(2).map(halved));
    let mirrored = |chord: Option<&DVec2>, neighbor: Option<&DVec2>| {
        let chord = chord.copied().unwrap_or(DVec2::Y);
        neighbor.map_or(chord, |&neighbor| chord * (2.0 * chord.dot(neighbor)) - neighbor)
    };
    let first = mirrored(chords.first(), inner.first());
    let last = mirrored(chords.last(), inner.last());
    [vec![first], inner, vec![last]].concat()
}

fn on_cubic([first, second, third, fourth]: [DVec2; 4], share: f64) -> DVec2 {
    let middle = second.lerp(third, share);
    let early = first.lerp(second, share).lerp(middle, share);
    let late = middle.lerp(third.lerp(fourth, share), share);
    early.lerp(late, share)
}
