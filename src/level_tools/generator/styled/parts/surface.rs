//! Ice, sand, boosts and springs.

use super::super::pilot::Pace;
use super::super::sketch::{EDGE, Sketch, TRENCH, alternating};
use super::{Part, gravity};
use crate::level::DiscKind;
use crate::physics::tuning::GRAVITY;

pub const PARTS: &[Part] = &[ice_bends, rink, bunkers, boost_leap, catapult, spring_hops, vault, headwinds];

const FORWARD: DiscKind = DiscKind::Boost { heading: 0.0 };

/// Bends round the ends of trenches, on ice.
fn ice_bends(sketch: &mut Sketch) {
    let count = sketch.count(2..=3);
    let spacing = sketch.within(780.0..920.0);
    let x = sketch.within(150.0..230.0);
    sketch.go(x, 0.0);
    for (y, side) in alternating(count, 400.0, spacing) {
        sketch.trench([side * (x - sketch.clearance() - TRENCH - 40.0), y], [-side * EDGE, y]);
        sketch.disc(side * (x + 60.0), y, sketch.graded(260.0, 360.0), DiscKind::Ice);
        sketch.go_at(side * x, y, Pace::Steady(380.0));
    }
    let exit = sketch.piece.exit();
    sketch.go(exit.x, exit.y + 400.0);
}

/// A frozen lake with holes in it and a ring in its middle. What counts is the aim on the way in.
fn rink(sketch: &mut Sketch) {
    let radius = sketch.within(520.0..690.0);
    let x = sketch.within(120.0..300.0);
    let middle = radius + 250.0;
    sketch.disc(0.0, middle, radius, DiscKind::Ice);
    sketch.ring(0.0, middle);
    for (share, side) in [(-0.5, -1.0), (0.0, 1.0), (0.5, -1.0), (0.6, 1.0)] {
        let hole = sketch.within(80.0..130.0);
        let y = share * radius;
        sketch.pit(side * (sketch.clearance() + hole + 40.0) - x * y / middle, middle + y, hole);
    }
    sketch.go(x, 0.0);
    sketch.go(-x, 2.0 * middle);
}

/// A firm path winds between beds of sand.
fn bunkers(sketch: &mut Sketch) {
    let count = sketch.count(3..=4);
    let spacing = sketch.within(520.0..660.0);
    sketch.go(120.0, 0.0);
    for (y, side) in alternating(count, 350.0, spacing) {
        let x = sketch.within(140.0..260.0);
        let radius = sketch.within(240.0..320.0);
        sketch.disc(side * (x - radius - 0.7 * sketch.clearance()), y, radius, DiscKind::Sand);
        sketch.disc(-side * 600.0, y, 220.0, DiscKind::Sand);
        sketch.pit(side * (x + sketch.clearance() + 170.0), y + 100.0, 130.0);
        sketch.go(side * x, y);
    }
    let exit = sketch.piece.exit();
    sketch.go(exit.x, exit.y + 350.0);
}

/// A ramp that clears its chasm only at a boost's speed. The boost lies at its foot, so no fall ends between them.
fn boost_leap(sketch: &mut Sketch) {
    let x = sketch.within(100.0..330.0);
    sketch.disc(x, 420.0, 160.0, FORWARD);
    sketch.go(x, 0.0);
    gravity::great_leap(sketch, x, 750.0, Pace::FlatOut);
}

/// Boosts shoot the marble through a gap, and sand catches it before a trench.
fn catapult(sketch: &mut Sketch) {
    let x = sketch.within(150.0..330.0);
    let count = sketch.count(1..=3);
    let gap = 500.0 + 450.0 * count as f64;
    for (y, _) in alternating(count, 400.0, 450.0) {
        sketch.disc(x, y, 110.0, FORWARD);
    }
    sketch.narrows(x, gap, sketch.clearance() + 40.0);
    sketch.disc(x, gap + 480.0, 280.0, DiscKind::Sand);
    sketch.ring(x, gap);
    sketch.trench([x - 200.0, gap + 1350.0], [EDGE, gap + 1350.0]);
    let way_round = x - 200.0 - TRENCH - sketch.clearance();
    sketch.go(x, 0.0);
    sketch.go_at(x, gap, Pace::FlatOut);
    sketch.go(x, gap + 800.0);
    sketch.go(way_round, gap + 1200.0);
    sketch.go(way_round, gap + 1550.0);
}

/// In units: how far a spring of this height throws a marble at this speed.
fn spring_range(height: f64, speed: f64) -> f64 {
    2.0 * (2.0 * height / GRAVITY).sqrt() * speed
}

/// Chasms, each with one spring before it.
fn spring_hops(sketch: &mut Sketch) {
    const SPEED: f64 = 620.0;
    let count = sketch.count(1..=3);
    let height = sketch.within(220.0..420.0);
    let range = spring_range(height, SPEED);
    let pad = sketch.graded(130.0, 95.0);
    let x = sketch.within(100.0..380.0);
    let drift = sketch.within(0.0..0.16);
    let spacing = range + 650.0;
    sketch.go(x, 0.0);
    for (y, _) in alternating(count, 500.0, spacing) {
        let radius = range * sketch.graded(0.2, 0.27);
        sketch.disc(x - drift * y, y, pad, DiscKind::Spring { height });
        sketch.chasm(y + 30.0 + radius, radius);
    }
    let end = count as f64 * spacing + 300.0;
    sketch.go_at(x - drift * end, end, Pace::Steady(SPEED));
}

/// A spring, a wall to clear, and a ring to take in the air.
fn vault(sketch: &mut Sketch) {
    const SPEED: f64 = 560.0;
    let height = sketch.within(380.0..620.0);
    let range = spring_range(height, SPEED);
    let x = sketch.within(150.0..420.0);
    let wall = 400.0 + 0.45 * range;
    sketch.disc(x, 500.0, sketch.graded(130.0, 95.0), DiscKind::Spring { height });
    sketch.bank([-EDGE, wall], [EDGE, wall], 140.0, 0.5 * height);
    sketch.ring(x, wall);
    sketch.go(x, 0.0);
    sketch.go_at(x, 500.0 + range, Pace::Steady(SPEED));
    sketch.go(x, 1000.0 + range);
}

/// Rows of boosts that point the wrong way, each with one gap.
fn headwinds(sketch: &mut Sketch) {
    const RADIUS: f64 = 70.0;
    let count = sketch.count(2..=3);
    let spacing = sketch.within(540.0..700.0);
    for (y, side) in alternating(count, 200.0, spacing) {
        let x = side * sketch.within(100.0..300.0);
        for wing in [-1.0, 1.0] {
            let first = x + wing * (sketch.clearance() + RADIUS);
            let places = (0..8).map(|place| first + wing * 2.0 * RADIUS * f64::from(place));
            for x in places.take_while(|x| x.abs() < EDGE) {
                sketch.disc(x, y, RADIUS, DiscKind::Boost { heading: 180.0 });
            }
        }
        sketch.go(x, y - 130.0);
        sketch.go(x, y + 130.0);
    }
}
