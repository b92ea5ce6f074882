//! The decals that cover the checker: see `shaders/surfaces.wgsl`, `shaders/track.wgsl` and `shaders/rings.wgsl`.

use glam::{DVec2, Vec4};

use super::{Decal, Kind, Stage, vector};
use crate::level::{Disc, DiscKind, Mover, Ring, heading_vector};
use crate::render::area::Area;
use crate::render::scene::RingState;
use crate::render::terrain::heights::Heights;

/// A track's border and a ring's hoop reach this many units beyond their radius.
pub const BORDER_REACH: f64 = 16.0;
/// A track is gone where a moving bump has raised or lowered the ground by this many units.
pub const TRACK_FADE: f64 = 14.0;

pub fn of_disc(stage: &Stage, disc: &Disc) -> Option<Decal> {
    let (kind, heading) = match disc.kind {
        DiscKind::Ice => (Kind::Ice, DVec2::ZERO),
        DiscKind::Sand => (Kind::Sand, DVec2::ZERO),
        DiscKind::Boost { heading } => (Kind::Boost, heading_vector(heading)),
        DiscKind::Spring { .. } => (Kind::Spring, DVec2::ZERO),
    };
    let area = Area::round(disc.center, disc.radius);
    let place = vector(disc.center, disc.radius, stage.scene.pattern_time());
    Some(Decal {
        kind,
        outline: stage.outline(area, stage.heights(area)?),
        vectors: [place, vector(heading, 0.0, 0.0), Vec4::ZERO, Vec4::ZERO],
    })
}

pub fn of_track(stage: &Stage, mover: &Mover) -> Option<Decal> {
    let Mover { bump, .. } = mover;
    let half_length = mover.sweep().length();
    let axis = mover.sweep().normalize_or(DVec2::X);
    let area = Area { center: bump.center(), axis, half_length, radius: bump.radius + BORDER_REACH };
    let still = stage.still_heights(area)?;
    let speed_share = mover.angle_at(stage.scene.ground_seconds).cos();
    Some(Decal {
        kind: Kind::Track,
        outline: stage.outline(area, still.plus(Heights { lowest: -TRACK_FADE, highest: TRACK_FADE })),
        vectors: [
            vector(bump.center(), bump.radius, bump.height),
            vector(axis, half_length, speed_share),
            vector(DVec2::new(still.lowest, still.highest), 0.0, 0.0),
            Vec4::ZERO,
        ],
    })
}

pub fn of_ring(stage: &Stage, ring: &Ring, state: RingState) -> Option<Decal> {
    let area = Area::round(ring.center, ring.radius + BORDER_REACH);
    let (opacity, life) = match state {
        RingState::Taken => (0.16, 0.0),
        RingState::Next => (1.0, 1.0),
        RingState::Later => (0.55, 0.0),
    };
    let place = vector(ring.center, ring.radius, stage.scene.pattern_time());
    Some(Decal {
        kind: Kind::Hoop,
        outline: stage.outline(area, stage.heights(area)?),
        vectors: [place, Vec4::new(opacity, life, 0.0, 0.0), Vec4::ZERO, Vec4::ZERO],
    })
}
