//! Moving ground.

use glam::DVec2;

use super::super::pilot::Pace;
use super::super::sketch::{EDGE, Sketch, TRENCH, alternating};
use super::Part;
use crate::level::Motion;

pub const PARTS: &[Part] = &[gates, sweepers, trapdoors, drawbridge, prowlers, pistons, jaws];

fn sideways(sweep: f64) -> Motion {
    Motion::Slide { sweep: DVec2::X * sweep }
}

/// Hills slide to and fro over the doors in walls.
fn gates(sketch: &mut Sketch) {
    const RADIUS: f64 = 120.0;
    let count = sketch.count(1..=2);
    for (y, side) in alternating(count, 500.0, 1150.0) {
        let x = side * sketch.within(60.0..240.0);
        for wing in [-1.0, 1.0] {
            sketch.bank([x + wing * (sketch.clearance() + RADIUS), y], [wing * EDGE, y], RADIUS, 190.0);
        }
        let beat = sketch.beat(3.2..4.4);
        sketch.mover([x - side * 240.0, y], 210.0, 300.0, sideways(240.0), beat);
        sketch.go(x, y - 500.0);
        sketch.wait(x, y - 340.0);
        sketch.go(x, y + 330.0);
    }
}

/// Hills sweep across a lane between trenches, one after another.
fn sweepers(sketch: &mut Sketch) {
    let count = sketch.count(2..=4);
    let x = sketch.within(0.0..150.0);
    let half = sketch.clearance() + TRENCH + 90.0;
    let end = 320.0 + 430.0 * count as f64;
    let beat = sketch.beat(3.4..4.6);
    for side in [-1.0, 1.0] {
        sketch.trench([x + side * half, 250.0], [x + side * half, end]);
        sketch.trench([x + side * (half + TRENCH), 250.0], [side * (EDGE + TRENCH), 250.0]);
    }
    for (number, (y, _)) in alternating(count, 560.0, 430.0).enumerate() {
        sketch.mover([x, y], 125.0, 170.0, sideways(half - TRENCH), beat.shifted(100 - 19 * number));
    }
    sketch.go(x, 0.0);
    sketch.wait(x, 230.0);
    sketch.go(x, end + 200.0);
}

/// The one way over a trench opens and closes.
fn trapdoors(sketch: &mut Sketch) {
    let count = sketch.count(1..=3);
    for (y, side) in alternating(count, 480.0, 1050.0) {
        let x = side * sketch.within(40.0..200.0);
        let beat = sketch.beat(3.2..4.2);
        sketch.narrows(x, y, 150.0);
        for hole in [-110.0, 110.0] {
            sketch.mover([x + hole, y], 190.0, -sketch.graded(100.0, 140.0), Motion::Pulse, beat);
        }
        sketch.go(x, y - 480.0);
        sketch.wait(x, y - 320.0);
        sketch.go(x, y + 300.0);
    }
}

/// A bridge rises out of a chasm and sinks again.
fn drawbridge(sketch: &mut Sketch) {
    const RADIUS: f64 = 210.0;
    const DEPTH: f64 = 100.0;
    let x = 147.0 * sketch.count(0..=2) as f64;
    let beat = sketch.beat(3.6..5.0);
    for place in -5..=5 {
        let pier = 147.0 * f64::from(place);
        sketch.hill(pier, 560.0, RADIUS, -DEPTH);
        if (pier - x).abs() < 200.0 {
            sketch.mover([pier, 560.0], RADIUS, 1.1 * DEPTH, Motion::Pulse, beat);
        } else {
            sketch.pit(pier, 560.0, 130.0);
        }
    }
    sketch.posts(x, 300.0, 230.0);
    sketch.go(x, 0.0);
    sketch.wait(x, 200.0);
    sketch.go_at(x, 850.0, Pace::FlatOut);
    sketch.go(x, 1000.0);
}

/// Holes roam from edge to edge, and each crosses a ring.
fn prowlers(sketch: &mut Sketch) {
    let count = sketch.count(2..=3);
    let radius = sketch.graded(140.0, 190.0);
    sketch.go(100.0, 0.0);
    for (y, side) in alternating(count, 520.0, 760.0) {
        let x = side * sketch.within(60.0..170.0);
        let beat = sketch.beat(3.6..5.0);
        sketch.mover([0.0, y], radius, -320.0, sideways(520.0), beat);
        sketch.ring(x, y);
        sketch.wait(x, y - 330.0);
        sketch.go(x, y + 130.0);
    }
    let exit = sketch.piece.exit();
    sketch.go(exit.x, exit.y + 250.0);
}

/// Rows of hills swell in a wave that runs up the course.
fn pistons(sketch: &mut Sketch) {
    let count = sketch.count(2..=3);
    let x = sketch.within(0.0..250.0);
    let beat = sketch.beat(3.4..4.4);
    let end = 620.0 + 440.0 * count as f64;
    for (number, (y, _)) in alternating(count, 520.0, 440.0).enumerate() {
        for piston in [-510.0, -170.0, 170.0, 510.0] {
            sketch.mover([piston, y], 230.0, 150.0, Motion::Pulse, beat.shifted(100 - 19 * number));
        }
    }
    sketch.narrows(x, end + 200.0, sketch.clearance() + 60.0);
    sketch.go(x, 0.0);
    sketch.wait(x, 170.0);
    sketch.go(x, end + 400.0);
}

/// Pairs of holes close on the line from both sides.
fn jaws(sketch: &mut Sketch) {
    let count = sketch.count(1..=2);
    let x = sketch.within(0.0..180.0);
    let beat = sketch.beat(3.2..4.4);
    let sweep = sketch.graded(190.0, 150.0);
    sketch.go(x, 0.0);
    sketch.wait(x, 170.0);
    for (number, (y, _)) in alternating(count, 480.0, 480.0).enumerate() {
        sketch.narrows(x, y, 2.0 * sweep);
        for side in [-1.0, 1.0] {
            let jaw = [x + side * (sweep + 70.0), y];
            sketch.mover(jaw, 160.0, -320.0, sideways(side * sweep), beat.shifted(100 - 21 * number));
        }
    }
    sketch.go(x, 300.0 + 480.0 * count as f64);
}
