//! The rules on levels with extras: the start, rings and the way back after a fall.

use glam::{DVec2, DVec3, Vec3Swizzles};
use proptest::prelude::*;

use super::*;
use crate::ground::testing::{landscape, level_of, movers, seeded};
use crate::level::{Disc, DiscKind, Extra, Level};
use crate::physics::Push;
use crate::physics::tuning::TERMINAL_SPEED;

const UP: Command = Command { push: Push { x: 0, y: 127 }, give_up: false };
const DOWN: Command = Command { push: Push { x: 0, y: -127 }, give_up: false };
const GIVE_UP: Command = Command { push: Push::NONE, give_up: true };

fn course(rows: &str) -> Course {
    Course::new(&level_of(rows)).unwrap()
}

fn place(race: &Race) -> DVec2 {
    race.first().marble.position.xy()
}

/// The events on the way, without impacts.
fn step_until(
    race: &mut Race,
    course: &Course,
    command: Command,
    reached: impl Fn(&Racer) -> bool,
) -> Vec<EventKind> {
    let mut events = Vec::new();
    while !reached(race.first()) {
        assert!(race.tick().seconds() < 200.0 && !race.is_over(), "{race:?}");
        events.extend(race.step(course, &[command]).iter().map(|event| event.kind));
    }
    events.retain(|event| !matches!(event, EventKind::Impact { .. }));
    events
}

fn until_it_falls(race: &mut Race, course: &Course, command: Command) -> Vec<EventKind> {
    let falls = race.first().falls;
    step_until(race, course, command, |racer| racer.falls > falls)
}

fn practice(course: &Course) -> Race {
    let mut race = Race::solo(course);
    race.lift_time_limit();
    race
}

#[test]
fn the_start_is_where_the_level_says_or_beside_it_if_that_is_deadly() {
    assert_eq!(course("start 250 3000").start().position, DVec3::new(250.0, 3000.0, RADIUS));
    let beside = course("start 0 0\npulse 0 0 100 500 4 0.5").start().position;
    assert!((120.0..200.0).contains(&beside.xy().length()), "{beside}");
    let grid = Race::on_grid(&course("start 0 3000\nspring 84 3000 20 99"), 4, 0, Collisions::On);
    let places = Vec::from_iter(grid.racers().iter().map(|racer| racer.marble.position.xy()));
    assert_eq!(places, [-140.0, -84.0, -28.0, 28.0].map(|x| DVec2::new(x, 3000.0)));
}

#[test]
fn rings_are_taken_in_order_and_open_the_finish() {
    let course = course("ring 0 -1000 30\nring 10 2000 30");
    let events = step_until(&mut Race::solo(&course), &course, UP, Racer::is_done);
    assert!(matches!(
        events[..],
        [EventKind::RingTaken { ring: 0 }, EventKind::RingTaken { ring: 1 }, EventKind::Finished(_)]
    ));
}

#[test]
fn a_shut_finish_puts_the_marble_back_before_the_last_ring_taken_or_at_the_start() {
    let course = course("ring 0 2000 30\nring 0 -1000 30");
    let mut race = Race::solo(&course);
    let events = until_it_falls(&mut race, &course, UP);
    assert!(matches!(
        events[..],
        [EventKind::RingTaken { ring: 0 }, EventKind::FinishShut, EventKind::Fell { .. }]
    ));
    assert!((1900.0..1975.0).contains(&place(&race).y) && race.first().rings_taken() == 1, "{race:?}");
    step_until(&mut race, &course, DOWN, |racer| racer.rings_taken() == 2);

    let missed = self::course("start 0 3000\nring 300 4000 100");
    let mut race = Race::solo(&missed);
    until_it_falls(&mut race, &missed, UP);
    assert_eq!(race.first().marble, missed.start());
}

#[test]
fn a_ring_counts_at_any_height_but_not_after_the_fall() {
    let taken = |rows: &str| {
        let course = course(rows);
        let mut race = Race::solo(&course);
        step_until(&mut race, &course, UP, |racer| racer.falls > 0 || racer.is_done());
        race.first().rings_taken()
    };
    assert_eq!(taken("spring 0 0 50 1500\nring 0 1100 10"), 1);
    assert_eq!(taken("0 0 900 900\nring 0 -860 10\nring 0 -500 10"), 1);
    // Two within one tick's move count only in their order, and one beyond the line is too late.
    assert_eq!(taken("ring 0 0 1\nring 0 2.5 1"), 2);
    assert_eq!(taken("ring 0 2.5 1\nring 0 0 1"), 1);
    assert_eq!(taken("ring 0 6001.1 1"), 0);
}

#[test]
fn a_fall_goes_back_along_the_marbles_own_way_and_further_each_time() {
    let course = course("start 0 3000\n0 -1000 500 600");
    let mut race = practice(&course);
    until_it_falls(&mut race, &course, DOWN);
    // It leaves the ground at the rim, at -500.
    let first = place(&race);
    assert!(first.x == 0.0 && (-400.0..-350.0).contains(&first.y), "{first}");

    let mut last = first;
    for _ in 0..3 {
        until_it_falls(&mut race, &course, GIVE_UP);
        assert!((300.0..900.0).contains(&(place(&race).y - last.y)), "{last} to {}", place(&race));
        last = place(&race);
    }
    for _ in 0..12 {
        until_it_falls(&mut race, &course, GIVE_UP);
    }
    assert_eq!(race.first().marble, course.start());
}

#[test]
fn the_last_safe_ground_is_found_across_any_stretch_of_unsafe() {
    let course = course("ice 0 0 3000\npulse 0 4000 1000 -20 9");
    let mut race = practice(&course);
    step_until(&mut race, &course, UP, |racer| racer.marble.position.y > 4900.0);
    until_it_falls(&mut race, &course, GIVE_UP);
    assert!((-3080.0..-3020.0).contains(&place(&race).y), "{}", place(&race));
}

#[test]
fn a_fall_does_not_put_the_ground_forward_and_a_held_marble_rides_it() {
    let course = course("start 0 0\npulse 0 0 300 -200 2");
    let mut race = Race::solo(&course);
    race.step(&course, &[GIVE_UP]);
    assert!(race.first().clock() > 4.0);
    while race.tick() < Tick(2 * TICKS_PER_SECOND) {
        race.step(&course, &[]);
        let top = 100.0 * (1.0 - (std::f64::consts::PI * race.tick().seconds()).cos());
        assert!((race.first().marble.position.z - RADIUS - top).abs() < 1e-6, "{race:?}");
    }
}

#[test]
fn places_go_by_rings_and_then_by_the_distance_to_the_next() {
    let course = course("ring 0 1000 50\nring 0 -3000 50");
    let at = |y: f64| Marble::resting(&course.still_ground(), DVec2::new(0.0, y));
    let mut race = Race::new(&[at(5000.0), at(-500.0), at(1030.0), at(970.0)]);
    race.step(&course, &[]);
    assert_eq!(race.standings(&course), [3, 2, 1, 0]);
}

#[test]
fn a_reload_keeps_the_grounds_time_and_no_more_rings_than_there_are() {
    let before = course("start 0 0\nring 0 100 50\nring 0 200 50");
    let mut race = Race::solo(&before);
    step_until(&mut race, &before, UP, |racer| racer.rings_taken() == 2);
    let after = course("ring 0 100 50\npulse 0 200 900 -400 3");
    race.carry_over(&after);
    let clearance = race.ground(&after).nearest(race.first().marble.position).distance;
    assert!(race.first().rings_taken() == 1 && (clearance - RADIUS).abs() < 0.01, "{race:?}");
    step_until(&mut race, &after, UP, |racer| racer.finish_time().is_some());
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_ring_is_missed_at_top_speed(x in -0.99..0.99, y in 50.0..400.0, z in 20.0..3000.0) {
        let course = course(&format!("ring {x} {y} 1"));
        let velocity = DVec3::Y * TERMINAL_SPEED;
        let mut race = Race::new(&[Marble { position: DVec3::Z * z, velocity, footing: None, ..course.start() }]);
        step_until(&mut race, &course, UP, |racer| racer.marble.position.y > 500.0);
        prop_assert_eq!(race.first().rings_taken(), 1);
    }

    #[test]
    fn a_safe_spot_stays_safe_and_a_restored_race_goes_on_the_same(
        bumps in landscape(DVec2::new(700.0, 1500.0), 20),
        mut extras in movers(600.0, 3),
        discs in prop::collection::vec((-700.0..700.0, -1500.0..1500.0), 8),
        pushes in prop::collection::vec((-0.5..0.5, -0.2..1.0), 5),
    ) {
        let kinds = [DiscKind::Ice, DiscKind::Sand, DiscKind::Boost { heading: 30.0 }, DiscKind::Spring { height: 90.0 }];
        for (&(x, y), kind) in discs.iter().zip(kinds.into_iter().cycle()) {
            extras.push(Extra::Disc(Disc { center: DVec2::new(x, y), radius: 120.0, kind }));
        }
        extras.extend(level_of("start 0 -2500\nring 0 -2000 700").extras);
        let level = Level { bumps, extras, ..level_of("") };
        let course = Course::new(&level).unwrap();
        let mut race = Race::on_grid(&course, 1, 0, Collisions::On);
        let mut path = vec![place(&race)];
        let commands = pushes.iter().flat_map(|&(x, y)| [Command::from(Push::new(x, y)); 160]);
        for command in commands {
            let mut restored = Race::restore(race.tick(), Collisions::On, &[race.first().state()]).unwrap();
            restored.restore_progress(0, &race.first().progress()).unwrap();
            prop_assert_eq!(restored.step(&course, &[command]), race.step(&course, &[command]));
            prop_assert_eq!(restored.checksum(), race.checksum());
            if race.first().falls > 0 {
                break;
            }
            path.push(place(&race));
        }
        step_until(&mut race, &course, GIVE_UP, |racer| racer.falls > 0);

        let spot = place(&race);
        prop_assert!(path.iter().any(|at| at.distance(spot) < 1.0));
        prop_assert!(level.discs().all(|disc| !disc.contains(spot)));
        for moment in 0..200 {
            let clearance = course.ground_at(0.05 * f64::from(moment)).nearest(race.first().marble.position).distance;
            prop_assert!((clearance - RADIUS).abs() < 0.01, "{clearance} at {spot}");
        }
    }
}
