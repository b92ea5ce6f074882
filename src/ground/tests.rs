use glam::{DVec2, DVec3};
use proptest::prelude::*;

use super::testing::{bump, distance_by_search, landscape, seeded};
use super::*;
use crate::level::Bump;

#[test]
fn a_negative_height_is_a_hill_and_overlaps_add() {
    let landscape = Landscape::of_bumps(&[bump(0.0, 0.0, 200.0, -160.0), bump(100.0, 0.0, 50.0, 30.0)]);
    let ground = landscape.still();
    assert_eq!(ground.height(DVec2::ZERO), 160.0);
    assert_eq!(ground.height(DVec2::new(100.0, 0.0)), 160.0 * 0.75 * 0.75 - 30.0);
    assert_eq!(ground.height(DVec2::new(0.0, 200.0)), 0.0);
}

#[test]
fn the_edge_is_a_rim_above_and_a_wall_below() {
    let landscape = Landscape::of_bumps(&[]);
    let ground = landscape.still();
    let rim = ground.nearest(DVec3::new(703.0, 0.0, 4.0));
    assert_eq!((rim.point, rim.distance), (DVec3::new(700.0, 0.0, 0.0), 5.0));
    let wall = ground.nearest(DVec3::new(710.0, 0.0, -30.0));
    assert_eq!((wall.normal, wall.distance), (DVec3::X, 10.0));
}

#[test]
fn the_nearest_ground_from_high_up_can_be_a_hill_beside() {
    let landscape = Landscape::of_bumps(&[bump(150.0, 0.0, 100.0, -1000.0)]);
    let ground = landscape.still();
    let nearest = ground.nearest(DVec3::new(0.0, 0.0, 300.0));
    assert!(nearest.distance < 90.0 && nearest.normal.x < -0.9, "{nearest:?}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_index_changes_no_height(
        bumps in landscape(DVec2::new(900.0, 300.0), 40), x in -700.0..=700.0, y in -300.0..300.0,
    ) {
        let at = DVec2::new(x, y);
        let term = |b: &Bump| -b.height * (1.0 - at.distance_squared(b.center()) / b.radius.powi(2)).max(0.0).powi(2);
        let expected: f64 = bumps.iter().map(term).sum();
        prop_assert!((Landscape::of_bumps(&bumps).still().height(at) - expected).abs() < 1e-9);
    }

    #[test]
    fn slope_and_curvature_are_the_derivatives(
        bumps in landscape(DVec2::splat(100.0), 6), x in -100.0..100.0, y in -100.0..100.0,
    ) {
        let landscape = Landscape::of_bumps(&bumps);
        let ground = landscape.still();
        let at = DVec2::new(x, y);
        let nudge = DVec2::new(0.6, 0.8) * 1e-6;
        let here = ground.surface(at);
        let there = ground.surface(at + nudge);
        prop_assert!((there.height - here.height - here.slope.dot(nudge)).abs() < 1e-9);
        prop_assert!((there.slope - here.slope - here.curvature * nudge).length() < 1e-9);
    }

    #[test]
    fn a_lowered_sphere_just_touches(
        bumps in landscape(DVec2::splat(150.0), 12), x in -100.0..100.0, y in -100.0..100.0,
    ) {
        let landscape = Landscape::of_bumps(&bumps);
        let ground = landscape.still();
        let center = ground.rest_sphere(DVec2::new(x, y), 20.0);
        let distance = distance_by_search(&ground, center, 21.0);
        prop_assert!((19.9..20.6).contains(&distance), "{distance}");
    }
}
