//! What is doubtful about a level's discs, rings and moving bumps.

use glam::{DVec2, Vec3Swizzles};

use super::{FIELD_SPAN, too_sharp};
use crate::base::problem::Problem;
use crate::ground::{DEADLY_HEIGHT, FIELD, MAX_REACH, on_field};
use crate::level::{Extra, Mover};
use crate::race::Course;

/// So many moments of the longest period nearby are tried for ground to stand on.
const MOMENTS: u32 = 16;

pub fn off_the_field(extra: &Extra) -> Option<Problem> {
    let gap = |center: DVec2| center.clamp(-FIELD, FIELD).distance(center);
    let message = match extra {
        Extra::Ring(ring) if gap(ring.center) >= ring.radius => {
            "this ring is wholly off the field, and the finish stays shut until it is taken".to_owned()
        }
        Extra::Disc(disc) if gap(disc.center) >= disc.radius => {
            format!("this {} is wholly off the field", extra.kind().word())
        }
        Extra::Mover(mover) if !ever_reaches_field(mover) => {
            "this moving bump never reaches the field".to_owned()
        }
        _ => return None,
    };
    Some(Problem::new(message, FIELD_SPAN))
}

fn ever_reaches_field(mover: &Mover) -> bool {
    let center = mover.bump.center();
    // The gap to a rectangle is convex along a line, so a third of the way can be dropped each time.
    let gap = |share: f64| {
        let at = center + mover.sweep() * share;
        at.clamp(-FIELD, FIELD).distance(at)
    };
    let mut low = -1.0;
    let mut high = 1.0;
    while high - low > 1e-6 {
        let third = (high - low) / 3.0;
        if gap(low + third) < gap(high - third) { high -= third } else { low += third }
    }
    gap(low) < mover.bump.radius
}

pub fn sharp_mover(extra: &Extra) -> Option<Problem> {
    let Extra::Mover(mover) = extra else { return None };
    too_sharp(&mover.bump).filter(|_| ever_reaches_field(mover))
}

pub fn over_a_pit(extra: &Extra, course: &Course) -> Option<Problem> {
    let (center, radius, help) = match extra {
        Extra::Ring(ring) => (ring.center, ring.radius, "move it, unless you mean it to be taken in a jump"),
        Extra::Disc(disc) => (disc.center, disc.radius, "move it: it acts only on a marble that touches it"),
        Extra::Start(_) | Extra::Mover(_) => return None,
    };
    let circle = |share: f64| {
        (0..16).map(move |step| {
            center + DVec2::from_angle(f64::from(step) * std::f64::consts::TAU / 16.0) * share
        })
    };
    let samples = circle(0.5 * radius).chain(circle(radius)).chain([center]);
    let places: Vec<DVec2> = samples.filter(|&at| on_field(at)).collect();
    let is_all_deadly = !places.is_empty() && places.iter().all(|&at| is_always_deadly(course, at));
    is_all_deadly.then(|| Problem::new(format!("this {} is over a pit", extra.kind().word()), help))
}

fn is_always_deadly(course: &Course, at: DVec2) -> bool {
    let period = course.landscape().movers_near(at).map(|mover| mover.period).fold(0.0, f64::max);
    let moments = if period > 0.0 { MOMENTS } else { 1 };
    let seconds = |moment: u32| period * f64::from(moment) / f64::from(MOMENTS);
    (0..moments).all(|moment| course.ground_at(seconds(moment)).height(at) < DEADLY_HEIGHT)
}

pub fn over_the_start(extra: &Extra, course: &Course) -> Option<Problem> {
    let Extra::Mover(mover) = extra else { return None };
    let start = course.start().position.xy();
    (mover.least_distance(start) < mover.bump.radius + MAX_REACH).then(|| {
        let message = format!("this moving bump reaches the start at ({}, {})", start.x, start.y);
        Problem::new(message, "move it or the start: a marble that falls early is put back there")
    })
}
