//! The lines under a map that say what its marks mean.

use glam::{DVec2, UVec2};

use super::canvas::{Align, Canvas, TextStyle};
use super::{FLYING, GUTTER, LABEL, MARGIN, PAPER, ROLLING, SIZE, draw_cross, draw_second};
use crate::ground::Landscape;
use crate::level::{Bump, Disc, DiscKind, Extra, Level, Motion, Mover, Ring};
use crate::level_tools::relief::{self, PIT, PIT_RIM, Region};

const STYLE: TextStyle = TextStyle { size: 22.0, align: Align::Left, ..LABEL };
/// From a mark's centre to its words, and from those to the next mark's centre, in pixels.
const INDENT: f64 = 20.0;
const GAP: f64 = 48.0;
const SWATCH: Region = Region { center: DVec2::ZERO, units_per_pixel: 4.0, size: UVec2::splat(30) };
const SWATCH_RADIUS: f64 = 52.0;

pub fn draw(canvas: &mut Canvas, level: &Level, has_run: bool) {
    type Symbol = fn(&mut Canvas, DVec2);
    let pit: Symbol = |canvas, at| {
        canvas.disc(at, 11.0, PIT_RIM);
        canvas.disc(at, 9.5, PIT);
    };
    let entries: [(Symbol, &str); 5] = [
        (pit, "deadly ground"),
        (|canvas, at| canvas.line(&[at - DVec2::X * 10.0, at + DVec2::X * 10.0], 3.0, ROLLING), "rolling"),
        (|canvas, at| canvas.line(&[at - DVec2::X * 10.0, at + DVec2::X * 10.0], 3.0, FLYING), "in the air"),
        (|canvas, at| draw_second(canvas, at, 5.0), "seconds"),
        (draw_cross, "a fall, or the end"),
    ];
    let first = DVec2::new(f64::from(GUTTER) + 11.0, f64::from(SIZE.y) - MARGIN);
    let mut at = first;
    if !level.is_plain() {
        draw_extras(canvas, level, first - DVec2::Y * 14.0);
        at.y += 20.0;
    }
    for (symbol, meaning) in &entries[..if has_run { entries.len() } else { 1 }] {
        symbol(canvas, at);
        at.x += INDENT + canvas.text(meaning, at + DVec2::X * INDENT, STYLE) + GAP;
    }
    let note = "Each strip carries on from the top of the one to its left. Higher ground is paler.";
    canvas.text(note, at.with_x(f64::from(SIZE.x) - MARGIN), TextStyle { align: Align::Right, ..STYLE });
}

/// One swatch for each kind that the level has.
fn draw_extras(canvas: &mut Canvas, level: &Level, mut at: DVec2) {
    let mut shown = Vec::new();
    for (sample, meaning) in level.extras.iter().filter_map(swatch) {
        if shown.contains(&meaning) {
            continue;
        }
        shown.push(meaning);
        let alone = Level {
            even: PAPER,
            odd: PAPER,
            marble: PAPER,
            bumps: Vec::new(),
            extras: vec![sample],
            world: None,
        };
        let picture = relief::draw(&alone, &Landscape::new(&alone).still(), SWATCH);
        canvas.paste(at - 0.5 * SWATCH.size.as_dvec2(), SWATCH.size, &picture);
        at.x += INDENT + canvas.text(meaning, at + DVec2::X * INDENT, STYLE) + GAP;
    }
}

fn swatch(extra: &Extra) -> Option<(Extra, &'static str)> {
    let disc = |kind| Extra::Disc(Disc { center: DVec2::ZERO, radius: SWATCH_RADIUS, kind });
    Some(match *extra {
        Extra::Start(_) => return None,
        Extra::Disc(Disc { kind, .. }) => match kind {
            DiscKind::Ice => (disc(kind), "ice"),
            DiscKind::Sand => (disc(kind), "sand"),
            DiscKind::Boost { .. } => (disc(DiscKind::Boost { heading: 0.0 }), "boost"),
            DiscKind::Spring { .. } => (disc(kind), "spring"),
        },
        Extra::Ring(_) => (Extra::Ring(Ring { center: DVec2::ZERO, radius: 0.8 * SWATCH_RADIUS }), "ring"),
        Extra::Mover(mover) => {
            let bump = Bump { x: 0.0, y: 0.0, radius: SWATCH_RADIUS, ..mover.bump };
            let meaning = if bump.height > 0.0 { "a moving hole's reach" } else { "a moving hill's reach" };
            (Extra::Mover(Mover { bump, motion: Motion::Pulse, ..mover }), meaning)
        }
    })
}
