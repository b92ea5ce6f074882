//! The decals that cover the checker: see `shaders/surfaces.wgsl`, `shaders/track.wgsl` and `shaders/rings.wgsl`.

use glam::{DVec2, Vec4};

use super::{Decal, Kind, Placement, Site, sections, vector};
use crate::level::{Disc, DiscKind, Mover, Ring, heading_vector};
use crate::render::area::Area;
use crate::render::outline;
use crate::render::scene::RingState;
use crate::render::terrain::heights::Heights;

/// A ring's hoop reaches this many units beyond its radius.
pub const HOOP_REACH: f64 = 15.0;
/// A hole's track reaches this many units beyond it, which keeps its stripes clear of the rim. A hill's ends with it.
pub const TRACK_REACH: f64 = 32.0;
/// A track is gone where a moving bump has raised or lowered the ground by this many units.
pub const TRACK_FADE: f64 = 8.0;

pub fn of_disc(placement: &Placement, disc: &Disc) -> Option<Decal> {
    let (kind, heading) = match disc.kind {
        DiscKind::Ice => (Kind::Ice, DVec2::ZERO),
        DiscKind::Sand => (Kind::Sand, DVec2::ZERO),
        DiscKind::Boost { heading } => (Kind::Boost, heading_vector(heading)),
        DiscKind::Spring { .. } => (Kind::Spring, DVec2::ZERO),
    };
    let place = vector(disc.center, disc.radius, placement.scene.pattern_time());
    placement.covering(
        Area::round(disc.center, disc.radius),
        kind,
        [place, vector(heading, 0.0, 0.0), Vec4::ZERO],
    )
}

pub fn of_track(placement: &Placement, mover: &Mover) -> Option<Decal> {
    let Mover { bump, .. } = mover;
    let half_length = mover.sweep().length();
    let axis = mover.sweep().normalize_or(DVec2::X);
    let radius = if bump.height > 0.0 { bump.radius + TRACK_REACH } else { bump.radius };
    let area = Area { center: bump.center(), axis, half_length, radius };
    let Site { heights, still, ranks } = placement.site(area)?;
    let unmoved = still.plus(Heights { lowest: -TRACK_FADE, highest: TRACK_FADE });
    let speed_share = mover.angle_at(placement.scene.ground_seconds).cos();
    Some(Decal {
        kind: Kind::Track,
        outline: outline::of_stack(placement.view, &sections(area, heights.intersection(unmoved))),
        ranks,
        vectors: [
            vector(bump.center(), radius, bump.height),
            vector(axis, half_length, speed_share),
            vector(DVec2::new(still.lowest, still.highest), 0.0, 0.0),
        ],
    })
}

pub fn of_ring(placement: &Placement, ring: &Ring, state: RingState) -> Option<Decal> {
    let (opacity, life) = match state {
        RingState::Taken => (0.16, 0.0),
        RingState::Next => (1.0, 1.0),
        RingState::Later => (0.5, 0.0),
    };
    let place = vector(ring.center, ring.radius, placement.scene.pattern_time());
    let vectors = [place, Vec4::new(opacity, life, 0.0, 0.0), Vec4::ZERO];
    placement.covering(Area::round(ring.center, ring.radius + HOOP_REACH), Kind::Hoop, vectors)
}
