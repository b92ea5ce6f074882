use glam::{DVec2, DVec3};
use proptest::prelude::*;

use super::*;
use crate::ground::Landscape;
use crate::ground::testing::{bump, distance_by_search, landscape, seeded};

fn run(marble: &mut Marble, ground: &Ground, push: Push, ticks: u32) {
    for _ in 0..ticks {
        marble.advance(ground, push);
    }
}

fn energy(marble: &Marble) -> f64 {
    0.5 * (marble.velocity.length_squared() + INERTIA * marble.spin.length_squared())
        + GRAVITY * marble.position.z
}

#[test]
fn it_rolls_downhill_at_five_sevenths_of_g_sin() {
    let landscape = Landscape::of_bumps(&[bump(0.0, 0.0, 3000.0, -600.0)]);
    let ground = landscape.still();
    let steepest = DVec2::new(0.0, 3000.0 / 3.0_f64.sqrt());
    let mut marble = Marble::resting(&ground, steepest);
    run(&mut marble, &ground, Push::NONE, 12);
    let sine = ground.surface(steepest).normal().y;
    let expected = (5.0 / 7.0 * GRAVITY * sine - ROLLING_RESISTANCE) * 12.0 * TICK;
    assert!((marble.velocity.length() / expected - 1.0).abs() < 0.02, "{marble:?}");
    assert!((marble.spin.length() * RADIUS - marble.velocity.length()).abs() < 0.01);
}

#[test]
fn thrown_without_spin_it_skids_then_rolls_at_five_sevenths_of_its_speed() {
    let landscape = Landscape::of_bumps(&[]);
    let ground = landscape.still();
    let mut marble = Marble { velocity: DVec3::Y * 700.0, ..Marble::resting(&ground, DVec2::ZERO) };
    run(&mut marble, &ground, Push::NONE, 5);
    assert!(marble.footing.unwrap().slip > 400.0);
    run(&mut marble, &ground, Push::NONE, 15);
    assert!(marble.footing.unwrap().slip < 1e-9);
    assert!((480.0..500.0).contains(&marble.velocity.y), "{marble:?}");
}

#[test]
fn a_drop_bounces_and_a_hop_does_not() {
    let landscape = Landscape::of_bumps(&[]);
    let ground = landscape.still();
    for (height, share) in [(300.0, BOUNCE), (2.0, 0.0)] {
        let mut marble = Marble { footing: None, ..Marble::resting(&ground, DVec2::ZERO) };
        marble.position.z += height;
        let impact =
            (0..200).map(|_| marble.advance(&ground, Push::NONE).impact).find(|&speed| speed > 0.0).unwrap();
        assert!((impact - (2.0 * GRAVITY * height).sqrt()).abs() < 13.0);
        assert!((marble.velocity.z - share * impact).abs() < 8.0, "{marble:?}");
    }
}

#[test]
fn it_flies_off_a_crest_only_at_speed() {
    let landscape = Landscape::of_bumps(&[bump(0.0, 0.0, 200.0, -30.0)]);
    let ground = landscape.still();
    let flies_from = |y: f64| {
        let mut marble = Marble::resting(&ground, DVec2::new(0.0, y));
        while marble.position.y < 200.0 && marble.footing.is_some() {
            marble.advance(&ground, Push::new(0.0, 1.0));
        }
        marble.footing.is_none()
    };
    assert!(flies_from(-3000.0) && !flies_from(-220.0));
}

#[test]
fn a_diagonal_is_no_stronger_and_any_number_quantises() {
    assert!((Push::new(1.0, -1.0).direction().length() - 1.0).abs() < 1e-12);
    assert_eq!(Push::new(f64::NAN, 7.0), Push { x: 0, y: 127 });
    assert!(Push { x: -128, y: 0 }.direction().length() <= 1.0);
}

#[test]
fn it_comes_to_a_dead_stop_on_the_flat_in_a_dip_a_pit_and_a_crease() {
    let cradle = (0..3).map(|i| DVec2::from_angle(f64::from(i) * 2.1) * 55.0);
    let places = [
        vec![],
        vec![bump(0.0, 0.0, 150.0, 40.0)],
        vec![bump(0.0, 0.0, 20.0, 300.0)],
        cradle.map(|at| bump(at.x, at.y, 60.0, -800.0)).collect(),
    ];
    for bumps in places {
        let landscape = Landscape::of_bumps(&bumps);
        let ground = landscape.still();
        let mut marble =
            Marble { velocity: DVec3::X * 30.0, ..Marble::resting(&ground, DVec2::new(3.0, 2.0)) };
        run(&mut marble, &ground, Push::NONE, 1800);
        let settled = marble.position;
        for _ in 0..240 {
            marble.advance(&ground, Push::NONE);
            assert!(marble.position.distance(settled) < 1e-3, "{bumps:?}: {marble:?}, from {settled}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_is_never_inside_the_ground(
        bumps in landscape(DVec2::new(800.0, 400.0), 90),
        x in -690.0..690.0,
        pushes in prop::collection::vec((-1.0..1.0, -1.0..1.0), 12),
    ) {
        let landscape = Landscape::of_bumps(&bumps);
        let ground = landscape.still();
        let mut marble = Marble::resting(&ground, DVec2::new(x, 0.0));
        for (right, forward) in pushes {
            for _ in 0..6 {
                run(&mut marble, &ground, Push::new(right, forward), 7);
                let distance = distance_by_search(&ground, marble.position, RADIUS);
                prop_assert!(distance > RADIUS - 0.5, "{distance} from {marble:?}");
            }
        }
    }

    #[test]
    fn it_does_not_tunnel_at_three_times_top_speed(
        radius in 10.0..60.0_f64, y in -400.0..-300.0, height in 20.0..150.0,
    ) {
        let wall: Vec<_> = (-40..=40).map(|i| bump(f64::from(i) * radius, 0.0, radius, -40.0 * radius)).collect();
        let landscape = Landscape::of_bumps(&wall);
        let ground = landscape.still();
        let velocity = DVec3::Y * 3.0 * PUSH_FADE_SPEED;
        let mut marble = Marble { position: DVec3::new(3.0, y, height), velocity, spin: DVec3::ZERO, footing: None };
        for _ in 0..30 {
            marble.advance(&ground, Push::new(0.0, 1.0));
            prop_assert!(marble.position.y < 0.0 || marble.position.z > 40.0 * radius, "{marble:?}");
            prop_assert!(distance_by_search(&ground, marble.position, RADIUS) > RADIUS - 0.5);
        }
    }

    #[test]
    fn coasting_never_gains_energy(bumps in landscape(DVec2::splat(400.0), 40), speed in 0.0..1500.0) {
        let landscape = Landscape::of_bumps(&bumps);
        let ground = landscape.still();
        let mut marble = Marble { velocity: DVec3::Y * speed, ..Marble::resting(&ground, DVec2::new(0.0, -200.0)) };
        let mut least = energy(&marble);
        for _ in 0..600 {
            marble.advance(&ground, Push::NONE);
            // The allowance is the energy of half a unit's height.
            prop_assert!(energy(&marble) < least + 0.5 * GRAVITY, "{} over {least}: {marble:?}", energy(&marble));
            least = least.min(energy(&marble));
        }
    }
}
