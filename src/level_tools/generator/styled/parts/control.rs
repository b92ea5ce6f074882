//! Corners, narrow ways and rings.

use super::super::sketch::{EDGE, Sketch, TRENCH, alternating};
use super::{Part, gravity};

pub const PARTS: &[Part] = &[hairpins, slalom, double_back, ledge, stones, roundabout, doors, gravity::pass];

/// Trenches from alternate sides, close together.
fn hairpins(sketch: &mut Sketch) {
    let count = sketch.count(2..=4);
    let spacing = 2.0 * (sketch.clearance() + TRENCH) + 80.0;
    let end = sketch.within(0.0..170.0);
    let x = end + TRENCH + sketch.clearance();
    sketch.go(x, 0.0);
    for (y, side) in alternating(count, 250.0, spacing) {
        sketch.trench([side * end, y], [-side * EDGE, y]);
        sketch.go(side * x, y - 0.22 * spacing);
        sketch.go(side * x, y + 0.22 * spacing);
    }
    let exit = sketch.piece.exit();
    sketch.go(exit.x, exit.y + 150.0);
}

/// Rings on alternate sides, with a pit inside each bend.
fn slalom(sketch: &mut Sketch) {
    let count = sketch.count(3..=5);
    let spacing = sketch.within(480.0..680.0);
    sketch.go(150.0, 0.0);
    for (y, side) in alternating(count, 300.0, spacing) {
        let x = side * sketch.within(200.0..400.0);
        sketch.ring(x, y);
        sketch.pit(x - side * (sketch.clearance() + 260.0), y, 110.0);
        sketch.go(x, y);
    }
    let exit = sketch.piece.exit();
    sketch.go(exit.x, exit.y + 300.0);
}

/// The second ring lies back down the course, across a trench from the first.
fn double_back(sketch: &mut Sketch) {
    let length = sketch.within(500.0..850.0);
    let x = sketch.clearance() + TRENCH + sketch.within(20.0..90.0);
    let far = 250.0 + length;
    sketch.trench([0.0, 250.0], [0.0, far]);
    sketch.trench([-TRENCH, 150.0], [-EDGE, 150.0]);
    sketch.ring(x, far);
    sketch.ring(-x, 560.0);
    sketch.go(x, 0.0);
    for (x, y) in [(x, far + 100.0), (0.0, far + x), (-x, far + 100.0), (-x, 520.0), (-x, far + x)] {
        sketch.go(x, y);
    }
}

/// A lane between pits, with two right angles.
fn ledge(sketch: &mut Sketch) {
    let half = sketch.clearance() + TRENCH;
    let x = sketch.within(180.0..330.0);
    let middle = 200.0 + half + sketch.within(230.0..400.0);
    let end = 2.0 * middle - 200.0;
    for side in [-1.0, 1.0] {
        let offset = side * half;
        let turn = middle + offset;
        sketch.trench([side * EDGE, 200.0], [x + offset + side * TRENCH, 200.0]);
        sketch.trench([x + offset, 200.0], [x + offset, turn - TRENCH]);
        sketch.trench([x + offset, turn], [offset - x, turn]);
        sketch.trench([offset - x, turn + TRENCH], [offset - x, end]);
    }
    for (x, y) in [(x, 0.0), (x, middle), (-x, middle), (-x, end + 200.0)] {
        sketch.go(x, y);
    }
}

/// Staggered rows of ponds, with rings that say which gaps to take.
fn stones(sketch: &mut Sketch) {
    const SPACING: f64 = 560.0;
    let count = sketch.count(3..=5);
    let radius = 0.5 * SPACING - sketch.clearance() + 15.0;
    let mut x = sketch.within(0.0..300.0);
    sketch.go(x, 0.0);
    for (y, side) in alternating(count, 300.0, 480.0) {
        for pond in [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5] {
            sketch.pit(x + pond * SPACING, y, radius);
        }
        if side > 0.0 {
            sketch.ring(x, y);
        }
        sketch.go(x, y);
        let turn = if x.abs() > 150.0 { -x.signum() } else { sketch.dice.side() };
        x += turn * 0.5 * SPACING;
    }
    let exit = sketch.piece.exit();
    sketch.go(exit.x, exit.y + 300.0);
}

/// Rings lead once round a pond.
fn roundabout(sketch: &mut Sketch) {
    const CORNERS: [(f64, f64); 8] = [
        (1.0, 0.0),
        (0.7, 0.7),
        (0.0, 1.0),
        (-0.7, 0.7),
        (-1.0, 0.0),
        (-0.7, -0.7),
        (0.0, -1.0),
        (0.7, -0.7),
    ];
    let radius = sketch.within(310.0..390.0);
    let middle = radius + 150.0;
    sketch.pit(0.0, middle, radius - sketch.clearance());
    sketch.go(radius, 0.0);
    for (index, (x, y)) in CORNERS.into_iter().enumerate() {
        sketch.go(x * radius, middle + y * radius);
        if index % 2 == 0 {
            sketch.ring(x * radius, middle + y * radius);
        }
    }
    sketch.go(radius, middle);
    sketch.go(radius, 2.0 * middle);
}

/// Low walls, each with one door.
fn doors(sketch: &mut Sketch) {
    const RADIUS: f64 = 110.0;
    let count = sketch.count(2..=3);
    let spacing = sketch.within(560.0..720.0);
    for (y, side) in alternating(count, 200.0, spacing) {
        let x = side * sketch.within(120.0..360.0);
        for wing in [-1.0, 1.0] {
            sketch.bank([x + wing * (0.7 * sketch.clearance() + RADIUS), y], [wing * EDGE, y], RADIUS, 150.0);
        }
        sketch.ring(x, y);
        sketch.go(x, y - 160.0);
        sketch.go(x, y + 160.0);
    }
}
