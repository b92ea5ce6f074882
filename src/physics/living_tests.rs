//! The marble on discs and on ground that moves.

use glam::{DVec2, DVec3, Vec3Swizzles};
use proptest::prelude::*;

use super::*;
use crate::ground::testing::{distance_by_search, landscape, level_of, movers, seeded};
use crate::ground::{Landscape, on_field};
use crate::level::Level;

const UP: Push = Push { x: 0, y: 127 };

/// The marble after each tick.
fn drive(landscape: &Landscape, mut marble: Marble, push: Push, seconds: f64) -> Vec<(Marble, Touch)> {
    let tick = |tick: u32| {
        let touch = marble.advance(&landscape.at(f64::from(tick) * TICK), push);
        (marble, touch)
    };
    (0..(seconds / TICK).round() as u32).map(tick).collect()
}

/// From (0, 0), rolling at `velocity`.
fn roll(rows: &str, velocity: DVec2, push: Push, seconds: f64) -> Vec<(Marble, Touch)> {
    let landscape = Landscape::new(&level_of(rows));
    let velocity = velocity.extend(0.0);
    let spin = DVec3::Z.cross(velocity) / RADIUS;
    drive(
        &landscape,
        Marble { velocity, spin, ..Marble::resting(&landscape.at(0.0), DVec2::ZERO) },
        push,
        seconds,
    )
}

fn last(run: &[(Marble, Touch)]) -> Marble {
    run[run.len() - 1].0
}

fn highest(run: &[(Marble, Touch)]) -> f64 {
    run.iter().map(|(marble, _)| marble.position.z - RADIUS).fold(0.0, f64::max)
}

#[test]
fn on_ice_the_push_does_under_a_third_and_nothing_drags() {
    let sideways = |rows| last(&roll(rows, DVec2::Y * 800.0, Push::new(1.0, 0.0), 0.3)).velocity.x;
    let share = sideways("ice 0 0 3000") / sideways("");
    assert!((0.25..1.0 / 3.0).contains(&share), "{share}");
    let coasting = last(&roll("ice 0 0 3000", DVec2::Y * 500.0, Push::NONE, 4.0));
    assert!((coasting.velocity.y - 500.0).abs() < 1e-6, "{coasting:?}");
}

#[test]
fn in_sand_the_top_speed_is_under_half_and_the_later_row_wins() {
    let top_speed = |rows| last(&roll(rows, DVec2::ZERO, UP, 6.0)).velocity.y;
    let in_sand = top_speed("sand 0 0 9000");
    assert!((0.25..0.35).contains(&(in_sand / top_speed(""))), "{in_sand}");
    assert_eq!(top_speed("ice 0 0 9000\nsand 0 0 9000"), in_sand);
    assert_eq!(top_speed("sand 0 0 9000\nice 0 0 9000"), top_speed("ice 0 0 9000"));
}

#[test]
fn a_boost_drives_along_its_heading_up_to_its_speed_and_the_marble_rolls_on() {
    for (heading, way) in [(0, DVec2::Y), (90, DVec2::X), (180, -DVec2::Y), (-90, -DVec2::X)] {
        let run = roll(&format!("boost 0 0 400 {heading}"), DVec2::ZERO, Push::NONE, 0.45);
        let fastest = run.iter().map(|(marble, _)| marble.velocity.xy().dot(way)).fold(0.0, f64::max);
        assert!((fastest - BOOST_SPEED).abs() < 1e-6, "{fastest}");
        let end = last(&run);
        assert!(end.position.length() > 400.0 && end.velocity.xy().dot(way) > 0.98 * BOOST_SPEED, "{end:?}");
    }
    let faster = last(&roll("boost 0 0 400 0", DVec2::Y * 2500.0, Push::NONE, 0.1));
    assert_eq!(faster, last(&roll("", DVec2::Y * 2500.0, Push::NONE, 0.1)));
}

#[test]
fn a_spring_throws_to_its_height_and_keeps_the_speed_over_the_ground() {
    for height in [20.0, 300.0, 1500.0] {
        let run = roll(&format!("spring 0 200 30 {height}"), DVec2::Y * 800.0, Push::NONE, 1.8);
        assert!((highest(&run) - height).abs() < 0.1, "{}", highest(&run));
        let launch = run.iter().position(|(_, touch)| touch.entered.is_some()).unwrap();
        assert!((run[launch].0.velocity.y / run[launch - 1].0.velocity.y - 1.0).abs() < 0.002);
    }
    // Landing on one from far higher, it still rises only so far.
    let run = roll("spring 0 0 30 1500\nspring 0 1500 900 50", DVec2::Y * 500.0, Push::NONE, 3.3);
    assert!((highest(&run[345..]) - 50.0).abs() < 0.1, "{}", highest(&run[345..]));
}

#[test]
fn a_disc_does_nothing_to_a_marble_that_flies_over_it() {
    let over = |disc| roll(&format!("spring 0 0 30 300\n{disc}"), DVec2::Y * 800.0, UP, 1.0);
    for disc in ["ice 0 400 200", "sand 0 400 200", "boost 0 400 200 90", "spring 0 400 200 900"] {
        assert_eq!(over(disc), over(""), "{disc}");
    }
}

#[test]
fn a_slow_pulse_carries_the_marble_and_a_quick_one_throws_it() {
    let carried = roll("pulse 0 0 500 -300 6\nsand 0 0 500", DVec2::ZERO, Push::NONE, 6.0);
    assert!(carried.iter().all(|(marble, touch)| marble.footing.is_some() && touch.impact == 0.0));
    assert!((highest(&carried) - 300.0).abs() < 0.1 && last(&carried).position.z < RADIUS + 0.1);

    // It leaves where the top slows faster than gravity, and flies on with the top's speed there.
    let rate = std::f64::consts::TAU;
    let cosine = -GRAVITY / (150.0 * rate * rate);
    let speed_squared = (150.0 * rate).powi(2) * (1.0 - cosine * cosine);
    let expected = 150.0 * (1.0 - cosine) + speed_squared / (2.0 * GRAVITY);
    let thrown = highest(&roll("pulse 0 0 500 -300 1", DVec2::ZERO, Push::NONE, 1.1));
    assert!((thrown - expected).abs() < 3.0, "{thrown}, not {expected}");
}

#[test]
fn a_sliding_wall_knocks_a_marble_away_as_a_still_one_would_in_its_frame() {
    // In the middle of its sweep, this wall moves at a nearly steady 500 units/s.
    let run = roll("slide 0 -200 100 -4000 0 9549.3 120", DVec2::ZERO, Push::NONE, 0.3);
    let against_still = roll("0 -200 100 -4000", DVec2::Y * -500.0, Push::NONE, 0.3);
    let impact = |run: &[(Marble, Touch)]| run.iter().map(|(_, touch)| touch.impact).fold(0.0, f64::max);
    assert!((impact(&run) / impact(&against_still) - 1.0).abs() < 0.1, "{}", impact(&run));
    assert!(last(&run).velocity.y > 500.0, "{:?}", last(&run));
}

fn assert_outside(landscape: &Landscape, run: &[(Marble, Touch)], every: usize) -> Result<(), TestCaseError> {
    for (index, (marble, _)) in run.iter().enumerate() {
        prop_assert!(marble.position.is_finite() && marble.spin.is_finite(), "{marble:?}");
        prop_assert!(marble.velocity.length() < 1.01 * TERMINAL_SPEED, "{marble:?}");
        let ground = landscape.at((index + 1) as f64 * TICK);
        let at = marble.position.xy();
        prop_assert!(!on_field(at) || marble.position.z > ground.height(at), "tick {index}: {marble:?}");
        if index % every == 0 && ground.nearest(marble.position).distance < 2.0 * RADIUS {
            let distance = distance_by_search(&ground, marble.position, RADIUS);
            prop_assert!(distance > RADIUS - 0.5, "tick {index}: {distance} from {marble:?}");
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn it_is_never_inside_moving_ground_at_any_legal_speed(
        bumps in landscape(DVec2::splat(400.0), 6),
        extras in movers(150.0, 10),
        push in (-1.0..1.0, -1.0..1.0),
    ) {
        let landscape = Landscape::new(&Level { bumps, extras, ..level_of("") });
        let start = Marble::resting(&landscape.at(0.0), DVec2::ZERO);
        assert_outside(&landscape, &drive(&landscape, start, Push::new(push.0, push.1), 1.0), 2)?;
    }

    #[test]
    fn two_movers_that_close_on_it_squeeze_it_out_whole(
        radius in 60.0..600.0_f64, steepness in 0.5..30.0_f64, period in 1.5..6.0_f64, offset in -0.5..0.5_f64,
    ) {
        let height = -steepness * radius;
        let sweep = radius + 50.0;
        let x = offset.powi(5) * 100.0;
        let rows = format!(
            "slide {x} {sweep} {radius} {height} 0 -{sweep} {period}\nslide 0 -{sweep} {radius} {height} 0 {sweep} {period}"
        );
        let run = roll(&rows, DVec2::ZERO, Push::NONE, 0.25 * period);
        assert_outside(&Landscape::new(&level_of(&rows)), &run, 3)?;
        prop_assert!(last(&run).position.length() > radius);
    }

    #[test]
    fn ground_that_cancels_and_comes_apart_does_not_bury_it(radius in 10.0..100.0_f64, x in -30.0..30.0) {
        let height = 40.0 * radius;
        let rows = format!("{x} 0 {radius} {height}\nslide {x} 0 {radius} -{height} 470 0 1");
        assert_outside(&Landscape::new(&level_of(&rows)), &roll(&rows, DVec2::ZERO, Push::NONE, 0.1), 1)?;
    }

    #[test]
    fn no_disc_is_missed_at_top_speed(y in 100.0..300.0, x in -0.99..0.99) {
        let run = roll(&format!("spring {x} {y} 1 100"), DVec2::Y * TERMINAL_SPEED, Push::NONE, 0.4);
        prop_assert!(highest(&run) > 95.0);
    }

    #[test]
    fn the_grounds_rise_is_its_heights_rate_of_change(extras in movers(100.0, 4), seconds in 0.0..50.0) {
        let landscape = Landscape::new(&Level { extras, ..level_of("") });
        let height = |later: f64| landscape.at(seconds + later).height(DVec2::ZERO);
        let rise = landscape.at(seconds).rise(DVec2::ZERO);
        prop_assert!((rise - (height(1e-7) - height(-1e-7)) / 2e-7).abs() < 0.05 + 1e-4 * rise.abs());
    }

    #[test]
    fn moving_ground_is_the_plain_ground_of_that_moment(
        extras in movers(900.0, 30), seconds in 0.0..50.0, x in -700.0..700.0, y in -900.0..900.0,
    ) {
        let level = Level { extras, ..level_of("") };
        let frozen = Vec::from_iter(level.movers().map(|mover| mover.bump_at(seconds)));
        let at = DVec2::new(x, y);
        prop_assert_eq!(Landscape::new(&level).at(seconds).height(at), Landscape::of_bumps(&frozen).still().height(at));
    }
}
