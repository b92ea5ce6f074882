//! Discs, rings and the tracks of moving bumps on a relief. Each has a pattern, so none is told by its colour alone.

use glam::{DVec2, DVec3};

use super::{PIT, PIT_RIM, rgb};
use crate::ground::Landscape;
use crate::level::{Color, Disc, DiscKind, Mover, Ring, heading_vector};

pub const RING: Color = Color([70, 248, 165]);
const HILL_TRACK: Color = Color([250, 250, 255]);
/// A pattern's stripes are never closer than this, in pixels.
const FINEST_PATTERN: f64 = 7.0;

/// One pixel of the picture.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub at: DVec2,
    /// Its side, in units.
    pub size: f64,
}

impl Pixel {
    /// How much of it is covered by a shape whose edge is so many units beyond its centre.
    fn coverage(self, depth: f64) -> f64 {
        (depth / self.size + 0.5).clamp(0.0, 1.0)
    }

    /// How much of it is covered by stripes, `along` units across them, that take up `share` of the ground.
    fn stripes(self, along: f64, spacing: f64, share: f64) -> f64 {
        let spacing = spacing.max(FINEST_PATTERN * self.size);
        let from_middle = (along.rem_euclid(spacing) - 0.5 * spacing).abs();
        self.coverage(0.5 * share * spacing - from_middle)
    }

    /// How much of it is covered by a line so many pixels wide, `distance` units away.
    fn line(self, distance: f64, width: f64) -> f64 {
        self.coverage(0.5 * width * self.size - distance.abs())
    }
}

pub fn paint_discs(color: DVec3, landscape: &Landscape, pixel: Pixel) -> DVec3 {
    // They come topmost first, so each shows only through what the earlier ones leave.
    let mut painted = DVec3::ZERO;
    let mut uncovered = 1.0;
    for disc in landscape.discs_near(pixel.at) {
        let coverage = pixel.coverage(disc.radius - disc.center.distance(pixel.at));
        if coverage > 0.0 {
            painted += disc_color(disc, pixel) * (coverage * uncovered);
            uncovered *= 1.0 - coverage;
        }
    }
    painted + color * uncovered
}

fn disc_color(disc: &Disc, pixel: Pixel) -> DVec3 {
    let at = pixel.at;
    let offset = at - disc.center;
    let (base, ink, pattern) = match disc.kind {
        DiscKind::Ice => ([176, 222, 246], [252, 254, 255], pixel.stripes(at.x - at.y, 70.0, 0.25)),
        DiscKind::Sand => {
            let dots = pixel.stripes(at.x + at.y, 36.0, 0.4) * pixel.stripes(at.x - at.y, 36.0, 0.4);
            ([226, 194, 128], [140, 104, 52], dots)
        }
        DiscKind::Boost { heading } => {
            let ahead = heading_vector(heading);
            let along_chevrons = offset.dot(ahead) + offset.perp_dot(ahead).abs();
            ([52, 38, 30], [255, 168, 40], pixel.stripes(along_chevrons, 56.0, 0.5))
        }
        DiscKind::Spring { .. } => ([60, 28, 84], [244, 130, 255], pixel.stripes(offset.length(), 30.0, 0.5)),
    };
    let color = rgb(Color(base)).lerp(rgb(Color(ink)), pattern);
    color.lerp(rgb(PIT), 0.45 * pixel.line(disc.radius - offset.length(), 2.0))
}

pub fn paint_tracks(color: DVec3, landscape: &Landscape, pixel: Pixel) -> DVec3 {
    landscape.movers_near(pixel.at).fold(color, |color, mover| paint_track(color, mover, pixel))
}

/// All the ground that a mover ever covers is outlined, and hatched: across for a hole, along for a hill.
fn paint_track(color: DVec3, mover: &Mover, pixel: Pixel) -> DVec3 {
    let depth = mover.bump.radius - mover.least_distance(pixel.at);
    let is_hole = mover.bump.height > 0.0;
    let (ink, across) = if is_hole { (PIT_RIM, pixel.at.y) } else { (HILL_TRACK, pixel.at.x) };
    let hatching = pixel.coverage(depth) * pixel.stripes(across, 30.0, 0.25);
    let edged = color.lerp(rgb(PIT), 0.5 * pixel.line(depth + pixel.size, 2.0));
    edged.lerp(rgb(ink), (0.35 * hatching).max(0.85 * pixel.line(depth, 1.3)))
}

pub fn paint_ring(color: DVec3, ring: &Ring, pixel: Pixel) -> DVec3 {
    let reach = ring.radius + 4.0 * pixel.size;
    if (pixel.at.y - ring.center.y).abs() > reach {
        return color;
    }
    let distance = ring.center.distance(pixel.at) - ring.radius;
    let width = (12.0 / pixel.size).clamp(1.2, 3.5);
    color.lerp(rgb(PIT), 0.7 * pixel.line(distance, width + 2.0)).lerp(rgb(RING), pixel.line(distance, width))
}
