//! The WGSL modules of the course and of each world's painter: files of `shaders/`, joined at build time,
//! behind the constants that they share with the Rust code.

use glam::Vec3;

use super::columns::{RING_COLOR, SPRING_COLOR};
use super::decals::{CREASE_REACH, HOOP_REACH, TRACK_FADE, TRACK_REACH};
use super::look::Look;
use super::terrain::cells::MAX_INLINE;
use super::terrain::lamp_map::LAMP_RANGE;
use super::terrain::light_map::{LEVEL_RELIEF, PAINT_RANGE, PENUMBRA, PIT_RANGE, WALL_SLOPE};
use super::world_pictures::TILE_SIDE;
use crate::ground::{DEADLY_HEIGHT, PLATFORM_LENGTH};
use crate::level::{HALF_LENGTH, HALF_WIDTH, SQUARE, World};

/// Texels in a row of `records`.
pub const RECORD_WIDTH: u32 = 2048;
/// The field's sides reach at most this many units down.
pub const SLAB_DEPTH: f64 = 800.0;
pub const KERB_WIDTH: f64 = 22.0;
/// The side of the box in which the weather repeats.
const WEATHER_BOX: f64 = 1200.0;

const INLINE_LOOP: &str = "for (var i = 0; i < INLINE; i++) {";

const SHARED_FILES: &str =
    concat!(include_str!("../../shaders/basics.wgsl"), include_str!("../../shaders/sky_disc.wgsl"),);

const PAINTER_FILES: &str = concat!(
    include_str!("../../shaders/worlds/noise.wgsl"),
    include_str!("../../shaders/worlds/materials.wgsl"),
    include_str!("../../shaders/worlds/distance.wgsl"),
    include_str!("../../shaders/worlds/paint.wgsl"),
);

pub const COURSE_FILES: &str = concat!(
    include_str!("../../shaders/frame.wgsl"),
    include_str!("../../shaders/ground.wgsl"),
    include_str!("../../shaders/march.wgsl"),
    include_str!("../../shaders/light.wgsl"),
    include_str!("../../shaders/ground_light.wgsl"),
    include_str!("../../shaders/edges.wgsl"),
    include_str!("../../shaders/cells.wgsl"),
    include_str!("../../shaders/scenery.wgsl"),
    include_str!("../../shaders/decals.wgsl"),
    include_str!("../../shaders/mover_light.wgsl"),
    include_str!("../../shaders/surfaces.wgsl"),
    include_str!("../../shaders/track.wgsl"),
    include_str!("../../shaders/rings.wgsl"),
    include_str!("../../shaders/layers.wgsl"),
    include_str!("../../shaders/shade.wgsl"),
    include_str!("../../shaders/pool.wgsl"),
    include_str!("../../shaders/effects.wgsl"),
    include_str!("../../shaders/shapes.wgsl"),
    include_str!("../../shaders/patterns.wgsl"),
    include_str!("../../shaders/marble.wgsl"),
    include_str!("../../shaders/column.wgsl"),
    include_str!("../../shaders/barrier.wgsl"),
    include_str!("../../shaders/weather.wgsl"),
);

fn vector(vector: Vec3) -> String {
    format!("vec3f({}, {}, {})", vector.x, vector.y, vector.z)
}

pub fn painter_source(world: World) -> String {
    let own = match world {
        World::Meadow => include_str!("../../shaders/worlds/meadow.wgsl"),
        World::Canyon => include_str!("../../shaders/worlds/canyon.wgsl"),
        World::Glacier => include_str!("../../shaders/worlds/glacier.wgsl"),
        World::Lagoon => include_str!("../../shaders/worlds/lagoon.wgsl"),
        World::Inferno => include_str!("../../shaders/worlds/inferno.wgsl"),
        World::Summit => include_str!("../../shaders/worlds/summit.wgsl"),
        World::Garden => include_str!("../../shaders/worlds/garden.wgsl"),
        World::Aurora => include_str!("../../shaders/worlds/aurora.wgsl"),
        World::Storm => include_str!("../../shaders/worlds/storm.wgsl"),
        World::Cosmos => include_str!("../../shaders/worlds/cosmos.wgsl"),
    };
    let look = Look::of(world);
    let [horizon, to_sun] = [look.horizon, look.to_sun()].map(vector);
    format!(
        "const SQUARE = {SQUARE:?};
        const TILE_SIDE = {TILE_SIDE:?};
        const HORIZON = {horizon};
        const TO_SUN = {to_sun};
        {SHARED_FILES}{PAINTER_FILES}{own}"
    )
}

pub fn source() -> String {
    let [ring_color, spring_color] = [RING_COLOR, SPRING_COLOR].map(vector);
    format!(
        "const FIELD = vec2f({HALF_WIDTH:?}, {HALF_LENGTH:?});
        const SQUARE = {SQUARE:?};
        const DEADLY_HEIGHT = {DEADLY_HEIGHT:?};
        const PLATFORM_LENGTH = {PLATFORM_LENGTH:?};
        const KERB_WIDTH = {KERB_WIDTH:?};
        const SLAB_DEPTH = {SLAB_DEPTH:?};
        const TILE_SIDE = {TILE_SIDE:?};
        const WEATHER_BOX = {WEATHER_BOX:?};
        const LEVEL_RELIEF = {LEVEL_RELIEF:?};
        const LAMP_RANGE = {LAMP_RANGE:?};
        const PIT_RANGE = {PIT_RANGE:?};
        const PAINT_RANGE = {PAINT_RANGE:?};
        const RECORD_WIDTH = {RECORD_WIDTH};
        const PENUMBRA = {PENUMBRA:?};
        const WALL_SLOPE = {WALL_SLOPE:?};
        const CREASE_REACH = {CREASE_REACH:?};
        const HOOP_REACH = {HOOP_REACH:?};
        const TRACK_REACH = {TRACK_REACH:?};
        const TRACK_FADE = {TRACK_FADE:?};
        const RING_COLOR = {ring_color};
        const SPRING_COLOR = {spring_color};
        const MAX_INLINE = {MAX_INLINE};
        {SHARED_FILES}{}",
        unrolled(COURSE_FILES).expect("the built-in shaders can be unrolled"),
    )
}

/// Writes out each loop over the inline bumps, whose body must hold no braces. wgpu gives every loop a counter
/// against running for ever, and software drivers keep its masks even when they unroll.
fn unrolled(source: &str) -> Result<String, &'static str> {
    let mut parts = source.split(INLINE_LOOP);
    let mut unrolled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let closed = part.split_once('}').filter(|(body, _)| !body.contains('{'));
        let (body, rest) = closed.ok_or("a loop's body holds braces")?;
        unrolled.extend((0..MAX_INLINE).map(|i| format!("if INLINE > {i} {{ const i = {i}; {body} }}")));
        unrolled += rest;
    }
    let is_missed = |line: &str| line.trim_start().starts_with("for") && line.contains("INLINE");
    if unrolled == source || unrolled.lines().any(is_missed) {
        return Err("a loop is not written as INLINE_LOOP is");
    }
    Ok(unrolled)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_that_cannot_be_unrolled_is_an_error() {
        let usual = format!("{INLINE_LOOP} sum += b[i]; }}\n");
        assert_eq!(unrolled(&usual).unwrap().matches("sum += b[i];").count(), MAX_INLINE);
        let reworded = usual.replace("i++", "i += 1");
        let nested = usual.replace("sum += b[i];", "if i > 0 { sum += b[i]; }");
        for source in ["", &reworded, &(usual + &reworded), &nested] {
            assert!(unrolled(source).is_err(), "{source}");
        }
    }
}
