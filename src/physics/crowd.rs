//! Marbles against each other: those that might meet within a tick go through it in step.
//! They are taken in the order of where they are, so the order in which they are listed changes no bit.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::supports::Supports;
use super::tuning::*;
use super::{Marble, Push, Touch};
use crate::ground::Ground;

pub const MAX_MARBLES: usize = 8;
pub const DIAMETER: f64 = 2.0 * RADIUS;
/// Separating one pair may press another together, so a heap is gone over up to this many times.
const MAX_PASSES: usize = 8;
/// Marbles that overlap by fewer units than this need no further pass.
const SETTLED: f64 = 0.05;
/// A knock can leave a marble faster than either was before, but not by this factor.
const KNOCK_GAIN: f64 = 1.5;

/// The hardest knock that a marble took from another in a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knock {
    /// The other's [`Body::label`].
    pub by: usize,
    /// How fast they closed, in units/s.
    pub speed: f64,
}

/// A marble on its way through one tick, and what hit it.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub label: usize,
    pub marble: Marble,
    pub push: Push,
    /// Other marbles pass through one that is not solid.
    pub is_solid: bool,
    pub touch: Touch,
    pub knock: Option<Knock>,
}

impl Body {
    pub fn new(label: usize, marble: Marble, push: Push, is_solid: bool) -> Self {
        Self { label, marble, push, is_solid, touch: Touch::default(), knock: None }
    }

    fn record_knock(&mut self, knock: Knock) {
        if knock.speed > self.knock.map_or(0.0, |hardest| hardest.speed) {
            self.knock = Some(knock);
        }
    }

    /// Where marble and ground disagree, the ground wins: it lifts the marble out again, or undoes the move.
    fn shift(&mut self, ground: &Ground, by: DVec3) {
        let clear = self.marble.position;
        self.marble.position += by.clamp_length_max(MAX_SUBSTEP);
        Supports::separate(ground, &mut self.marble.position, clear);
    }
}

/// Moves up to [`MAX_MARBLES`] on by one tick. One that is near no other moves exactly as it would alone.
pub fn advance(ground: &Ground, bodies: &mut [Body]) {
    if let [only] = bodies {
        only.touch = only.marble.advance(ground, only.push);
        return;
    }
    let solid = || bodies.iter().filter(|body| body.is_solid);
    let fastest = solid().fold(0.0, |speed, body| body.marble.velocity.length().max(speed));
    let reach = DIAMETER + MAX_SUBSTEP + 2.0 * KNOCK_GAIN * fastest.min(TERMINAL_SPEED) * TICK;
    let is_near_another = |body: &Body| {
        let is_near = |other: &Body| other.marble.position.distance(body.marble.position) < reach;
        body.is_solid && solid().any(|other| other.label != body.label && is_near(other))
    };
    let near_another: ArrayVec<bool, MAX_MARBLES> = bodies.iter().map(is_near_another).collect();

    let mut crowd = ArrayVec::<&mut Body, MAX_MARBLES>::new();
    for (body, near_another) in bodies.iter_mut().zip(near_another) {
        if near_another {
            crowd.push(body);
        } else {
            body.touch = body.marble.advance(ground, body.push);
        }
    }
    if !crowd.is_empty() {
        advance_together(ground, &mut crowd);
    }
}

/// A substep is far shorter than a marble is wide, so none can pass through another.
fn advance_together(ground: &Ground, crowd: &mut [&mut Body]) {
    crowd.sort_by(|a, b| {
        let a = a.marble.position;
        let b = b.marble.position;
        a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)).then(a.z.total_cmp(&b.z))
    });
    let mut substeps = 1;
    for body in crowd.iter_mut() {
        substeps = substeps.max(body.marble.begin_tick(ground));
    }
    let seconds = TICK / f64::from(substeps);
    for substep in 1..=substeps {
        let ground = &ground.after(f64::from(substep) * seconds);
        for body in crowd.iter_mut() {
            body.touch = body.touch.and(body.marble.substep(ground, body.push.direction(), seconds));
        }
        for _ in 0..MAX_PASSES {
            if separate_pairs(ground, crowd) < SETTLED {
                break;
            }
        }
    }
}

/// One pass over every pair that overlaps. Returns the deepest overlap that it found.
fn separate_pairs(ground: &Ground, crowd: &mut [&mut Body]) -> f64 {
    let mut deepest: f64 = 0.0;
    for split in 1..crowd.len() {
        let (earlier, later) = crowd.split_at_mut(split);
        let second = &mut *later[0];
        for first in earlier {
            let between = second.marble.position - first.marble.position;
            let overlap = DIAMETER - between.length();
            if overlap <= 0.0 {
                continue;
            }
            deepest = deepest.max(overlap);
            let normal = between.normalize_or(DVec3::X);
            let speed = collide(&mut first.marble, &mut second.marble, normal);
            first.record_knock(Knock { by: second.label, speed });
            second.record_knock(Knock { by: first.label, speed });
            first.shift(ground, normal * (-0.5 * overlap));
            second.shift(ground, normal * (0.5 * overlap));
        }
    }
    deepest
}

/// Gives two touching marbles equal and opposite impulses, and returns how fast they were closing.
/// A sideways impulse `j` changes the speed of each surface by `7j/2`, so their sliding by `7j`.
fn collide(first: &mut Marble, second: &mut Marble, normal: DVec3) -> f64 {
    let closing = (first.velocity - second.velocity).dot(normal);
    if closing <= 0.0 {
        return 0.0;
    }
    let bounce = if closing > KNOCK_THRESHOLD { KNOCK_BOUNCE } else { 0.0 };
    let load = 0.5 * (1.0 + bounce) * closing;
    let arm = normal * RADIUS;
    let sliding = first.velocity - second.velocity + (first.spin + second.spin).cross(arm);
    let rub = (sliding.reject_from_normalized(normal) / 7.0).clamp_length_max(KNOCK_FRICTION * load);
    let impulse = normal * load + rub;
    first.velocity -= impulse;
    second.velocity += impulse;
    let twist = arm.cross(rub) / INERTIA;
    first.spin -= twist;
    second.spin -= twist;
    closing
}
