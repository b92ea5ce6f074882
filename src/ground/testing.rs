//! Shared by the tests of everything that stands on the ground:
//! seeded property tests, random landscapes, and a judge of distance that trusts no descent.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Ground, on_field};
use crate::level::extra_limits::MAX_MOVER_SPEED;
use crate::level::{self, Bump, Extra, Level, Motion, Mover};

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..Default::default() }
}

pub fn bump(x: f64, y: f64, radius: f64, height: f64) -> Bump {
    Bump { x, y, radius, height }
}

/// Up to `most` bumps with centres within `spread` of the origin, from gentle to the sharpest promised.
pub fn landscape(spread: DVec2, most: usize) -> impl Strategy<Value = Vec<Bump>> {
    let one = (-spread.x..spread.x, -spread.y..spread.y, 10.0..200.0, -1.0..1.0_f64).prop_map(
        |(x, y, radius, share): (f64, f64, f64, f64)| {
            bump(x, y, radius, share * share.abs() * (40.0 * radius).min(1000.0))
        },
    );
    prop::collection::vec(one, 1..=most)
}

/// The least distance from `center` to the solid ground, by trying every half unit within `reach`.
pub fn distance_by_search(ground: &Ground, center: DVec3, reach: f64) -> f64 {
    let steps = (2.0 * reach) as i32;
    let offsets =
        (-steps..=steps).flat_map(|x| (-steps..=steps).map(move |y| DVec2::new(x.into(), y.into())));
    offsets
        .map(|offset| center.xy() + 0.5 * offset)
        .filter(|&at| on_field(at))
        .map(|at| at.extend(ground.height(at).min(center.z)).distance(center))
        .fold(f64::INFINITY, f64::min)
}

/// A grey level from rows as a file has them, with or without a word in front.
pub fn level_of(rows: &str) -> Level {
    let text = format!("128 128 128\n128 128 128\n128 128 128\n{rows}");
    level::parse(text.as_bytes()).unwrap_or_else(|problem| panic!("{problem}")).level
}

/// Up to `most` moving bumps within `spread` of the origin, as sharp as is promised and as fast as is allowed.
pub fn movers(spread: f64, most: usize) -> impl Strategy<Value = Vec<Extra>> {
    let one = (landscape(DVec2::splat(spread), 1), any::<bool>(), 0.0..TAU, 0.5..3.0, 0.0..1.0, 0.0..2.0_f64);
    let one = one.prop_map(|(bumps, slides, direction, period, phase, haste)| {
        let reach = haste.min(0.999) * MAX_MOVER_SPEED * period / TAU;
        let motion = if slides {
            Motion::Slide { sweep: DVec2::from_angle(direction) * reach }
        } else {
            Motion::Pulse
        };
        let mover = Mover { bump: bumps[0], motion, period, phase };
        let slowing = (mover.top_speed() / (0.999 * MAX_MOVER_SPEED)).max(1.0);
        Extra::Mover(Mover { period: period * slowing, ..mover })
    });
    prop::collection::vec(one, 1..=most)
}
