//! Slopes, banks and jumps, all in the 1998 format.

use super::super::pilot::Pace;
use super::super::sketch::{EDGE, Sketch, TRENCH, alternating};
use super::Part;

pub const PARTS: &[Part] = &[rollers, volcano, half_pipe, berms, leaps, pass, craters];

/// The way down from a start on a mountain. It ends in a great leap, or in a gap that calls for the brake.
pub fn descent(sketch: &mut Sketch) {
    let radius = sketch.within(2600.0..5000.0);
    let peak = radius * sketch.within(0.24..0.36);
    let pace = Pace::Steady(950.0 + 0.3 * peak);
    let x = sketch.within(120.0..330.0);
    let swing = radius * sketch.within(0.03..0.06);
    sketch.hill(0.0, -100.0, radius, peak);
    let count = (radius / 520.0) as usize - 1;
    // The line swings out to the left before it crosses to the right.
    let line_x = |y: f64| {
        let share = y / radius;
        x * share - swing * 6.0 * share * (1.0 - share) * (1.0 - share)
    };
    match sketch.dice.index(3) {
        0 => {
            for (y, _) in alternating(count, 1000.0, 520.0) {
                sketch.posts(line_x(y), y, sketch.clearance() + 110.0);
            }
        }
        1 => {
            for side in [-1.0, 1.0] {
                sketch.bank([side * 780.0, 1200.0], [side * 780.0, radius - 500.0], 460.0, 330.0);
            }
            let y = 0.45 * radius;
            sketch.hill(line_x(y) + sketch.clearance() + 190.0, y, 190.0, 210.0);
        }
        _ => {
            for (y, side) in alternating(count, 1100.0, 480.0) {
                let size = sketch.within(170.0..260.0);
                sketch.hill(line_x(y) + side * (sketch.clearance() + size), y, size, 0.9 * size);
            }
        }
    }
    for y in [0.2, 0.4, 0.6, 0.8].map(|share| share * radius) {
        sketch.go_at(line_x(y), y, pace);
    }
    sketch.go_at(x, radius - 200.0, pace);
    if sketch.dice.share() < 0.6 {
        great_leap(sketch, x, radius + 200.0, pace);
    } else {
        let gap = x - sketch.within(250.0..500.0);
        sketch.go(x, radius + 800.0);
        sketch.narrows(gap, radius + 1500.0, sketch.clearance() + 30.0);
        sketch.go(gap, radius + 1300.0);
        sketch.go(gap, radius + 1700.0);
    }
}

/// A ramp at `y`, and a chasm that takes 1100 units/s or more.
pub fn great_leap(sketch: &mut Sketch, x: f64, y: f64, pace: Pace) {
    let radius = sketch.graded(150.0, 200.0);
    sketch.bank([x - 170.0, y], [x + 170.0, y], 240.0, 72.0);
    sketch.posts(x, y - 260.0, 330.0);
    sketch.chasm(y + radius + 20.0, radius);
    sketch.go_at(x, y + 800.0, pace);
    sketch.go(x, y + 1700.0);
}

/// Swells from edge to edge, with pits in the troughs.
fn rollers(sketch: &mut Sketch) {
    let count = sketch.count(2..=4);
    let radius = sketch.within(230.0..300.0);
    let x = sketch.within(0.0..330.0);
    let spacing = 2.0 * radius + 130.0;
    sketch.go(x, 0.0);
    for (y, side) in alternating(count, radius, spacing) {
        let peak = radius * sketch.within(0.18..0.3);
        sketch.bank([-EDGE, y], [EDGE, y], radius, peak);
        sketch.pit(x + side * (sketch.clearance() + 50.0), y + 0.5 * spacing, 120.0);
        sketch.go(x - side * 70.0, y + 0.5 * spacing);
    }
    sketch.go(sketch.piece.exit().x, count as f64 * spacing + 200.0);
}

/// Over a mountain, along the rim of its crater.
fn volcano(sketch: &mut Sketch) {
    let radius = sketch.within(1050.0..1400.0);
    let peak = radius * sketch.within(0.2..0.27);
    let crater = sketch.within(230.0..300.0);
    let x = sketch.within(200.0..300.0);
    sketch.hill(x - 150.0, radius, radius, peak);
    sketch.hill(x - crater - sketch.clearance() + 30.0, radius, crater, -2.0 * peak - 300.0);
    sketch.go(x, 0.0);
    sketch.go(x, radius);
    sketch.go(x - 150.0, 2.0 * radius - 200.0);
    sketch.narrows(x - 150.0, 2.0 * radius + 100.0, sketch.clearance() + 30.0);
    sketch.go(x - 150.0, 2.0 * radius + 300.0);
}

/// Pits in its floor send the marble up one wall and then the other.
fn half_pipe(sketch: &mut Sketch) {
    let count = sketch.count(2..=4);
    let spacing = sketch.within(620.0..760.0);
    let length = spacing * (count - 1) as f64 + 1100.0;
    let peak = sketch.within(260.0..380.0);
    for side in [-1.0, 1.0] {
        sketch.bank([side * 760.0, 520.0], [side * 760.0, length - 520.0], 560.0, peak);
    }
    sketch.go(100.0, 0.0);
    for (y, side) in alternating(count, 550.0, spacing) {
        sketch.hill(side * (20.0 - sketch.clearance()), y, 190.0, -600.0);
        sketch.go(side * 220.0, y);
    }
    sketch.go(0.0, length);
}

/// Bends round the ends of trenches, each with a bank to lean on.
fn berms(sketch: &mut Sketch) {
    let count = sketch.count(2..=3);
    let spacing = sketch.within(780.0..950.0);
    let x = sketch.within(230.0..330.0);
    sketch.go(x - 100.0, 0.0);
    for (y, side) in alternating(count, 480.0, spacing) {
        let peak = sketch.within(220.0..320.0);
        sketch.hill(side * (x + 450.0), y, 480.0, peak);
        sketch.trench([side * (x - sketch.clearance() - TRENCH), y], [-side * EDGE, y]);
        sketch.go(side * x, y);
    }
    let exit = sketch.piece.exit();
    sketch.go(0.5 * exit.x, exit.y + 480.0);
}

/// Narrow ramps over cracks, which take a run-up.
fn leaps(sketch: &mut Sketch) {
    let count = sketch.count(1..=2);
    let offset = sketch.within(100.0..230.0);
    let width = sketch.graded(190.0, 130.0);
    for (y, side) in alternating(count, 800.0, 1750.0) {
        let x = side * offset;
        sketch.go(x, y - 800.0);
        sketch.bank([x - width, y], [x + width, y], 190.0, 84.0);
        sketch.posts(x, y - 180.0, width + 150.0);
        sketch.chasm(y + 80.0, sketch.graded(75.0, 90.0));
        sketch.go_at(x, y + 450.0, Pace::FlatOut);
    }
}

/// A wall whose one pass takes a run-up.
pub fn pass(sketch: &mut Sketch) {
    let x = sketch.within(150.0..380.0);
    let height = sketch.graded(95.0, 140.0);
    sketch.bank([-EDGE, 1000.0], [EDGE, 1000.0], 300.0, height);
    for side in [-1.0, 1.0] {
        let peak = sketch.within(260.0..460.0);
        for distance in [420.0, 780.0, 1100.0] {
            sketch.hill(x + side * distance, 1000.0, 230.0, peak);
        }
    }
    sketch.go(x, 0.0);
    sketch.go_at(x, 1050.0, Pace::FlatOut);
    sketch.go(x, 1650.0);
}

/// Wide funnels, which draw a marble that passes toward the pit in their middle.
fn craters(sketch: &mut Sketch) {
    let count = sketch.count(2..=3);
    let spacing = sketch.within(620.0..780.0);
    sketch.go(120.0, 0.0);
    for (y, side) in alternating(count, 480.0, spacing) {
        let radius = sketch.within(420.0..500.0);
        let x = side * (20.0 - sketch.clearance());
        sketch.hill(x, y, radius, -55.0);
        sketch.pit(x, y, 160.0);
        sketch.go(side * 200.0, y);
    }
    let exit = sketch.piece.exit();
    sketch.go(0.5 * exit.x, exit.y + 480.0);
}
