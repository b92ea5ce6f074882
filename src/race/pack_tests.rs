//! Several marbles in one race: the laws that collisions keep, the fairness of seats,
//! the grid, the return after a fall, and snapshots.

use glam::{DVec2, DVec3, Vec3Swizzles};
use proptest::prelude::*;

use super::*;
use crate::ground::on_field;
use crate::ground::testing::{bump, distance_by_search, landscape, seeded};
use crate::level::{Bump, Level, built_in};
use crate::physics::Push;
use crate::physics::tuning::{GRAVITY, INERTIA, TERMINAL_SPEED, TICK};

const UP: Command = Command { push: Push { x: 0, y: 127 }, give_up: false };
const GIVE_UP: Command = Command { push: Push::NONE, give_up: true };

fn try_course(bumps: &[Bump]) -> Option<Course> {
    Course::new(&Level { bumps: bumps.to_vec(), ..Level::clone(&built_in::levels()[0].level) }).ok()
}

fn course(bumps: &[Bump]) -> Course {
    try_course(bumps).unwrap()
}

fn resting(course: &Course, x: f64, y: f64) -> Marble {
    Marble::resting(&course.still_ground(), DVec2::new(x, y))
}

fn marbles(race: &Race) -> impl Iterator<Item = Marble> {
    race.racers().iter().map(|racer| racer.marble)
}

fn vector(most: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-most..most).prop_map(DVec3::from)
}

fn has_knock(events: &[Event]) -> bool {
    events.iter().any(|event| matches!(event.kind, EventKind::Knocked { .. }))
}

/// Eight marbles on a ring round the origin, rushing in.
fn ring(course: &Course, speeds: [f64; MAX_RACERS]) -> Vec<Marble> {
    let marble = |(index, speed): (usize, f64)| {
        let outward = DVec2::from_angle(index as f64 * std::f64::consts::TAU / 8.0);
        Marble {
            velocity: (-outward * speed).extend(0.0),
            ..Marble::resting(&course.still_ground(), outward * 110.0)
        }
    };
    speeds.into_iter().enumerate().map(marble).collect()
}

fn push_to_the_origin(race: &Race) -> Vec<Command> {
    marbles(race)
        .map(|marble| -marble.position.xy().normalize_or_zero())
        .map(|way| Push::new(way.x, way.y).into())
        .collect()
}

fn closest_solid_pair(race: &Race) -> f64 {
    let solid = race.racers().iter().filter(|racer| racer.is_clear);
    let places = Vec::from_iter(solid.map(|racer| racer.marble.position));
    let pairs =
        places.iter().enumerate().flat_map(|(index, a)| places[..index].iter().map(|b| a.distance(*b)));
    pairs.fold(f64::INFINITY, f64::min)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_collision_in_the_air_keeps_momentum_and_gains_no_energy(
        aim in vector(18.0), speed in 100.0..3000.0, drift in vector(500.0), spins in [vector(50.0), vector(50.0)],
    ) {
        let course = course(&[]);
        let flying = |position: DVec3, velocity, spin| Marble { position: position + DVec3::Z * 5000.0, velocity, spin, footing: None };
        let mut race = Race::new(&[
            flying(aim.with_y(-60.0), drift + DVec3::Y * speed, spins[0]),
            flying(DVec3::ZERO, drift, spins[1]),
        ]);
        // About the centre of mass, where gravity has no say.
        let motion = |race: &Race| {
            let [a, b] = [0, 1].map(|seat| race.racers()[seat].marble);
            let apart = a.position - b.position;
            let closing = a.velocity - b.velocity;
            let energy = 0.25 * closing.length_squared() + 0.5 * INERTIA * (a.spin.length_squared() + b.spin.length_squared());
            (a.velocity + b.velocity, 0.5 * apart.cross(closing) + INERTIA * (a.spin + b.spin), energy)
        };
        let (momentum, angular, energy) = motion(&race);
        let knocks = (0..60).filter(|_| has_knock(&race.step(&course, &[]))).count();
        let (momentum_after, angular_after, energy_after) = motion(&race);
        prop_assert_eq!(knocks, 1);
        prop_assert!(momentum_after.distance(momentum - DVec3::Z * 2.0 * GRAVITY * 60.0 * TICK) < 1e-6);
        prop_assert!(energy_after < energy);
        // Parting them by an overlap of up to a substep is all that can change it.
        prop_assert!(angular_after.distance(angular) < 0.5 * speed * crate::physics::tuning::MAX_SUBSTEP);
        prop_assert_ne!(race.first().marble.spin, spins[0]);
    }

    #[test]
    fn no_marble_passes_through_another(speeds in [100.0..TERMINAL_SPEED, 0.0..TERMINAL_SPEED], gap in 50.0..200.0, aside in -15.0..15.0) {
        let course = course(&[]);
        let mut race = Race::new(&[
            Marble { velocity: DVec3::Y * speeds[0], ..resting(&course, 0.0, 0.0) },
            Marble { velocity: DVec3::NEG_Y * speeds[1], ..resting(&course, aside, gap) },
        ]);
        prop_assert!((0..240).any(|_| has_knock(&race.step(&course, &[UP]))));
        let [behind, ahead] = [0, 1].map(|seat| race.racers()[seat].marble);
        prop_assert!(behind.position.y < ahead.position.y && closest_solid_pair(&race) > DIAMETER - 0.5);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_scrum_presses_nobody_into_the_ground_or_into_another(
        bumps in landscape(DVec2::splat(300.0), 6), speeds in prop::array::uniform8(0.0..1500.0),
    ) {
        let course = course(&bumps);
        let mut race = Race::new(&ring(&course, speeds));
        for tick in 0..360 {
            race.step(&course, &push_to_the_origin(&race));
            prop_assert!(closest_solid_pair(&race) > DIAMETER - 2.0, "{}", closest_solid_pair(&race));
            for marble in marbles(&race) {
                prop_assert!(course.still_ground().nearest(marble.position).distance > RADIUS - 0.5);
                prop_assert!(tick % 90 != 30 || distance_by_search(&course.still_ground(), marble.position, RADIUS) > RADIUS - 0.5);
            }
        }
    }

    #[test]
    fn permuting_the_seats_permutes_the_race(
        bumps in landscape(DVec2::splat(500.0), 6), speeds in prop::array::uniform8(0.0..900.0),
        order in Just(Vec::from_iter(0..MAX_RACERS)).prop_shuffle(),
    ) {
        let course = course(&bumps);
        let ring = ring(&course, speeds);
        let mut races = [Race::new(&ring), Race::new(&Vec::from_iter(order.iter().map(|&seat| ring[seat])))];
        for race in &mut races {
            for _ in 0..900 {
                race.step(&course, &push_to_the_origin(race));
            }
        }
        for (seat, &original) in order.iter().enumerate() {
            prop_assert_eq!(&races[1].racers()[seat], &races[0].racers()[original]);
            prop_assert_eq!(races[1].place(&course, seat), races[0].place(&course, original));
        }
    }

    #[test]
    fn the_grid_is_live_and_clear_on_any_level(bumps in landscape(DVec2::new(500.0, 300.0), 12), count in 1..=MAX_RACERS) {
        let near_start = Vec::from_iter(bumps.iter().map(|bump| Bump { y: bump.y - 5800.0, ..*bump }));
        let Some(course) = try_course(&near_start) else { return Err(TestCaseError::reject("no start")) };
        let race = Race::on_grid(&course, count, 0, Collisions::On);
        prop_assert!(race.racers().len() == count && race.racers().iter().all(|racer| racer.is_clear));
        for at in marbles(&race).map(|marble| marble.position.xy()) {
            prop_assert!(on_field(at) && course.still_ground().height(at) >= DEADLY_HEIGHT);
        }
    }

    #[test]
    fn a_restored_race_goes_on_alike(bumps in landscape(DVec2::splat(500.0), 10), speeds in prop::array::uniform8(0.0..900.0)) {
        let course = course(&bumps);
        let mut race = Race::new(&ring(&course, speeds));
        for _ in 0..10 {
            let states = Vec::from_iter(race.racers().iter().map(Racer::state));
            let mut restored = Race::restore(race.tick(), race.collisions(), &states).unwrap();
            for _ in 0..100 {
                let commands = push_to_the_origin(&race);
                prop_assert_eq!(restored.step(&course, &commands), race.step(&course, &commands));
            }
            prop_assert_eq!(restored.checksum(), race.checksum());
        }
    }
}

#[test]
fn a_heap_in_a_bowl_comes_to_rest() {
    let course = course(&[bump(0.0, 0.0, 130.0, 55.0)]);
    let mut race = Race::new(&ring(&course, [200.0; MAX_RACERS]));
    (0..3000).for_each(|_| drop(race.step(&course, &[])));
    let before = race.clone();
    assert!((0..120).all(|_| race.step(&course, &[]).is_empty()));
    let crept = marbles(&race).zip(marbles(&before)).map(|(now, then)| now.position.distance(then.position));
    let crept = crept.fold(0.0, f64::max);
    assert!(crept < 3.0 && (DIAMETER - 0.5..DIAMETER + 0.5).contains(&closest_solid_pair(&race)), "{crept}");
}

#[test]
fn with_collisions_off_each_marble_rolls_exactly_as_it_would_alone() {
    let course = course(&[]);
    let mut race = Race::on_grid(&course, 2, 0, Collisions::Off);
    let commands = [Push::new(1.0, 0.5).into(), Push::new(-1.0, 0.5).into()];
    let mut alone = Race::new(&[race.first().marble]);
    for _ in 0..120 {
        assert_eq!(race.step(&course, &commands), []);
        alone.step(&course, &commands[..1]);
    }
    assert!(race.first().marble == alone.first().marble && race.first().marble.position.x > 100.0);
}

#[test]
fn a_marble_that_was_put_back_cannot_be_hit_until_it_is_clear() {
    let course = course(&[]);
    let mut race = Race::new(&[resting(&course, 0.0, 0.0), resting(&course, 0.0, -100.0)]);
    race.step(&course, &[GIVE_UP]);
    // The other parks right on top of it.
    while race.first().status != Status::Parked {
        let Marble { position, velocity, .. } = race.racers()[1].marble;
        let push = Push::new(0.0, -(position.y + 0.4 * velocity.y) / 40.0);
        assert!(!has_knock(&race.step(&course, &[Command::default(), push.into()])));
    }
    assert!(race.racers()[1].marble.position.distance(race.first().marble.position) < 5.0);
    while !race.first().is_clear {
        assert!(!has_knock(&race.step(&course, &[UP])));
    }
    assert!((CLEARANCE..CLEARANCE + 5.0).contains(&closest_solid_pair(&race)));
    assert!((0..240).any(|_| has_knock(&race.step(&course, &[Push::new(0.0, -1.0).into()]))));
}

#[test]
fn the_five_levels_start_abreast_and_every_seat_gets_every_place() {
    for each in built_in::levels() {
        let course = Course::new(&each.level).unwrap();
        let grid =
            |rotation| Vec::from_iter(marbles(&Race::on_grid(&course, MAX_RACERS, rotation, Collisions::On)));
        assert!(grid(0).iter().all(|marble| marble.position.y == Course::USUAL_START.y));
        assert_eq!(grid(0), Vec::from_iter((0..MAX_RACERS).map(|rotation| grid(rotation)[0])));
    }
}

#[test]
fn one_marble_on_the_grid_is_held_for_five_seconds_and_the_race_ends_at_45() {
    let course = course(&[]);
    let mut race = Race::on_grid(&course, 1, 3, Collisions::On);
    race.step(&course, &[GIVE_UP]);
    assert_eq!((race.first().status, race.first().clock()), (Status::Held(Tick(600)), Tick(1).seconds()));
    while !race.is_over() {
        race.step(&course, &[]);
    }
    assert_eq!(race.tick(), TIME_LIMIT);
}

#[test]
fn finishers_stand_before_those_still_racing_and_the_retired_come_last() {
    let course = course(&[]);
    let places = [(-300.0, 5990.0), (-100.0, 0.0), (100.0, 5000.0), (300.0, 5500.0), (-300.0, 5900.0)];
    let mut race = Race::new(&places.map(|(x, y)| resting(&course, x, y)));
    race.retire(0);
    // The last seat rolls through where the first has retired.
    assert!((0..240).all(|_| !has_knock(&race.step(&course, &[UP; 5]))));
    race.retire(4);
    assert_eq!(race.standings(&course), [4, 3, 2, 1, 0]);
    assert!(!race.is_over());
    [1, 2].into_iter().for_each(|seat| race.retire(seat));
    assert!(race.is_over() && race.place(&course, 4) == 1);
}

#[test]
fn an_impossible_snapshot_is_refused() {
    let good = Race::solo(&course(&[])).first().state();
    let restore = |states: &[RacerState]| Race::restore(Tick(5), Collisions::On, states).is_ok();
    assert!(restore(&[good]) && !restore(&[]) && !restore(&[good; 9]));
    assert!(!restore(&[RacerState { velocity: [f64::NAN, 0.0, 0.0], ..good }]));
    assert!(!restore(&[RacerState { status: Status::Held(Tick(0)), ..good }]));
}
