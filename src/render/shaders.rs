//! The one WGSL module: the files of `shaders/`, joined at build time,
//! behind the constants that they share with the Rust code.

use super::terrain::cells::MAX_INLINE;
use super::terrain::light_map::{PAINT_RANGE, PIT_RANGE, TO_SUN};
use crate::ground::{DEADLY_HEIGHT, PLATFORM_LENGTH};
use crate::level::{HALF_LENGTH, HALF_WIDTH, SQUARE};

/// Texels in a row of `records`.
pub const RECORD_WIDTH: u32 = 2048;
/// The field's sides are lost in the clouds this many units down.
pub const MIST_DEPTH: f64 = 800.0;

const FILES: &str = concat!(
    include_str!("../../shaders/frame.wgsl"),
    include_str!("../../shaders/ground.wgsl"),
    include_str!("../../shaders/march.wgsl"),
    include_str!("../../shaders/sky.wgsl"),
    include_str!("../../shaders/light.wgsl"),
    include_str!("../../shaders/edges.wgsl"),
    include_str!("../../shaders/cells.wgsl"),
    include_str!("../../shaders/scenery.wgsl"),
    include_str!("../../shaders/shade.wgsl"),
    include_str!("../../shaders/shapes.wgsl"),
    include_str!("../../shaders/marble.wgsl"),
);

pub fn source() -> String {
    format!(
        "const FIELD = vec2f({HALF_WIDTH:?}, {HALF_LENGTH:?});
        const SQUARE = {SQUARE:?};
        const DEADLY_HEIGHT = {DEADLY_HEIGHT:?};
        const PLATFORM_LENGTH = {PLATFORM_LENGTH:?};
        const MIST_DEPTH = {MIST_DEPTH:?};
        const PIT_RANGE = {PIT_RANGE:?};
        const PAINT_RANGE = {PAINT_RANGE:?};
        const RECORD_WIDTH = {RECORD_WIDTH};
        const TO_SUN = vec3f({}, {}, {});
        const MAX_INLINE = {MAX_INLINE};
        {}",
        TO_SUN.x,
        TO_SUN.y,
        TO_SUN.z,
        unrolled(FILES),
    )
}

/// Writes out each loop over the inline bumps, whose body must hold no braces. wgpu gives every loop a counter
/// against running for ever, and software drivers keep its masks even when they unroll.
fn unrolled(source: &str) -> String {
    let mut parts = source.split("for (var i = 0; i < INLINE; i++) {");
    let mut unrolled = parts.next().unwrap_or_default().to_owned();
    for (body, rest) in parts.filter_map(|part| part.split_once('}')) {
        unrolled.extend((0..MAX_INLINE).map(|i| format!("if INLINE > {i} {{ const i = {i}; {body} }}")));
        unrolled += rest;
    }
    unrolled
}
