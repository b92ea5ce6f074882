use glam::{DVec2, DVec3, Vec3Swizzles};
use proptest::prelude::*;

use super::*;
use crate::ground::testing::{bump, landscape, seeded};
use crate::level::{Bump, Color, HALF_LENGTH, HALF_WIDTH, Level};
use crate::physics::Push;

const UP: Command = Command { push: Push { x: 0, y: 127 }, give_up: false };
const RIGHT: Command = Command { push: Push { x: 127, y: 0 }, give_up: false };
const GIVE_UP: Command = Command { push: Push::NONE, give_up: true };

fn level(bumps: &[Bump]) -> Level {
    let grey = Color([128; 3]);
    Level { even: grey, odd: grey, marble: grey, bumps: bumps.to_vec(), extras: Vec::new(), world: None }
}

fn course(bumps: &[Bump]) -> Course {
    Course::new(&level(bumps)).unwrap()
}

fn race_from(course: &Course, x: f64, y: f64) -> Race {
    Race::new(&[Marble::resting(&course.still_ground(), DVec2::new(x, y))])
}

fn step_until(race: &mut Race, course: &Course, command: Command, reached: impl Fn(&Racer) -> bool) {
    while !reached(race.first()) {
        assert!(!race.is_over(), "{race:?}");
        race.step(course, &[command]);
    }
}

fn idle(race: &mut Race, course: &Course, ticks: u32) -> Vec<EventKind> {
    (0..ticks).flat_map(|_| race.step(course, &[])).map(|event| event.kind).collect()
}

#[test]
fn the_finish_is_timed_within_its_tick_and_the_marble_stops_on_the_platform() {
    let course = course(&[]);
    let mut race = Race::solo(&course);
    step_until(&mut race, &course, UP, Racer::is_done);
    let time = race.first().clock();
    let marble = race.first().marble;
    let overshoot = (marble.position.y - HALF_LENGTH) / marble.velocity.y;
    assert!((time - (race.tick().seconds() - overshoot)).abs() < 0.000_51);
    assert!((15.0..17.0).contains(&time), "{time}");

    assert_eq!(idle(&mut race, &course, 1200), []);
    let marble = race.first().marble;
    assert!(marble.velocity.length() < 0.01 && marble.position.y < HALF_LENGTH + PLATFORM_LENGTH);
    assert_eq!(race.first().clock(), time);
}

#[test]
fn passing_beside_the_field_is_a_fall_and_no_finish() {
    let course = course(&[]);
    let flying = Marble {
        position: DVec3::new(HALF_WIDTH + 5.0, HALF_LENGTH - 10.0, 200.0),
        velocity: DVec3::new(0.0, 900.0, 0.0),
        ..course.start()
    };
    let mut race = Race::new(&[flying]);
    step_until(&mut race, &course, UP, |racer| racer.falls == 1);
    assert!(race.first().marble.position.y < HALF_LENGTH);
}

#[test]
fn a_fall_adds_four_seconds_and_holds_for_one() {
    let course = course(&[bump(0.0, -5400.0, 200.0, 1000.0)]);
    let mut race = Race::solo(&course);
    step_until(&mut race, &course, UP, |racer| racer.falls == 1);
    assert!((race.first().clock() - race.tick().seconds() - 4.0).abs() < 1e-9);
    let spot = race.first().marble.position;
    for _ in 0..120 {
        race.step(&course, &[GIVE_UP]);
        assert_eq!((race.first().marble.position, race.first().falls), (spot, 1));
    }
    race.step(&course, &[RIGHT]);
    assert!(race.first().marble.position.x > spot.x);
}

#[test]
fn among_rivals_a_fall_holds_for_five_seconds_on_the_one_clock() {
    let course = course(&[]);
    let mut race = Race::new(&[course.start(), Marble::resting(&course.still_ground(), DVec2::ZERO)]);
    race.step(&course, &[Command::default(), GIVE_UP]);
    assert_eq!(idle(&mut race, &course, 599), []);
    assert_eq!(race.step(&course, &[]), [Event { seat: 1, kind: EventKind::Released }]);
    assert_eq!(race.racers()[0].clock(), race.racers()[1].clock());
}

#[test]
fn a_dip_is_harmless_and_a_little_deeper_is_deadly() {
    for (depth, falls) in [(59.0, 0), (61.0, 1)] {
        let course = course(&[bump(0.0, 0.0, 300.0, depth)]);
        let mut race = race_from(&course, 0.0, -150.0);
        idle(&mut race, &course, 600);
        assert_eq!(race.first().falls, falls);
    }
}

#[test]
fn time_runs_out_at_45_seconds_or_when_a_penalty_passes_them() {
    let course = course(&[]);
    let mut race = Race::solo(&course);
    assert_eq!(idle(&mut race, &course, TIME_LIMIT.0 - 1), []);
    let mut falling = race.clone();
    assert_eq!(idle(&mut race, &course, 9), [EventKind::TimedOut]);
    assert_eq!(race.first().clock(), 45.0);

    falling.step(&course, &[GIVE_UP]);
    assert!(matches!(falling.first().status, Status::Held(_)), "the fall comes first");
    assert_eq!(idle(&mut falling, &course, 1), [EventKind::TimedOut]);
}

#[test]
fn a_finish_beats_a_fall_and_the_time_out() {
    let course = course(&[]);
    let mut race = race_from(&course, 0.0, HALF_LENGTH);
    idle(&mut race, &course, TIME_LIMIT.0 - 1);
    race.step(&course, &[Command { give_up: true, ..UP }]);
    assert!(race.first().finish_time().is_some() && race.first().falls == 0);
}

#[test]
fn a_second_fall_nearby_goes_further_back_and_at_last_to_the_start() {
    let course = course(&[]);
    let mut race = race_from(&course, 100.0, -5300.0);
    let spots = [(); 4].map(|()| {
        race.step(&course, &[GIVE_UP]);
        idle(&mut race, &course, 120);
        race.first().marble.position.xy()
    });
    let expected = [(100.0, -5300.0), (100.0, -5600.0), (100.0, -5900.0), (0.0, -5900.0)];
    assert_eq!(spots, expected.map(DVec2::from));
}

#[test]
fn a_marble_is_not_put_back_in_a_pen() {
    let fence = (0..24).map(|i| DVec2::from_angle(f64::from(i) * std::f64::consts::TAU / 24.0) * 150.0);
    let course = course(&fence.map(|at| bump(at.x, at.y, 50.0, -600.0)).collect::<Vec<_>>());
    let mut race = race_from(&course, 0.0, 0.0);
    race.step(&course, &[GIVE_UP]);
    assert!(race.first().marble.position.y < -200.0);
}

#[test]
fn the_start_stays_on_a_slope_leaves_a_hole_and_may_not_exist() {
    let on_slope = course(&[bump(60.0, -5900.0, 200.0, -300.0)]).start();
    assert!(on_slope.position.xy() == Course::USUAL_START && on_slope.position.z > 250.0);

    let holed = course(&[bump(0.0, -5900.0, 150.0, 500.0)]);
    let mut race = Race::solo(&holed);
    assert_eq!(idle(&mut race, &holed, 600), []);
    assert!(race.first().marble.position.xy().distance(Course::USUAL_START) < 220.0);

    assert!(Course::new(&level(&[bump(0.0, -5900.0, 900.0, 1000.0)])).is_err());
}

#[test]
fn a_changed_level_lifts_the_marble_or_rescues_it_and_stops_the_clock_running_out() {
    let mut race = race_from(&course(&[]), 0.0, 0.0);
    let mut over_a_hole = race.clone();
    let hilly = course(&[bump(0.0, 0.0, 200.0, -100.0)]);
    race.carry_over(&hilly);
    assert!(race.first().marble.position.distance(DVec3::new(0.0, 0.0, 120.0)) < 1e-3);
    assert_eq!(idle(&mut race, &hilly, TIME_LIMIT.0 + 10), []);

    let holed = course(&[bump(0.0, 0.0, 200.0, 500.0)]);
    over_a_hole.carry_over(&holed);
    assert_eq!(idle(&mut over_a_hole, &holed, 300), []);
    assert!((-300.0..-200.0).contains(&over_a_hole.first().marble.position.y));
}

/// If this fails, runs have changed: see `PHYSICS_VERSION`.
#[test]
fn a_recorded_run_keeps_its_checksum() {
    let bumps: Vec<_> = (0..60_i32)
        .map(|i| [i * 373 % 1400 - 700, i * 45 - 5700, 60 + i * 37 % 140, i * 211 % 500 - 400].map(f64::from))
        .map(|[x, y, radius, height]| bump(x, y, radius, height))
        .collect();
    let course = course(&bumps);
    let mut race = Race::solo(&course);
    for tick in 0..3000_i32 {
        race.step(&course, &[Push { x: (tick / 50 * 89 % 255 - 127) as i8, y: 127 }.into()]);
    }
    assert_eq!((PHYSICS_VERSION, race.first().falls, race.checksum()), (1, 3, 15_750_963_702_776_680_826));
}

#[test]
fn times_add_up_as_shown() {
    let total: Time = [17.0004, 23.9996].into_iter().map(Time::from_seconds).sum();
    assert_eq!(total.to_string(), "41.000");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_safe_spot_is_safe(bumps in landscape(DVec2::new(750.0, 900.0), 80), x in -700.0..700.0, y in -600.0..900.0) {
        let course = course(&bumps);
        let mut race = race_from(&course, x, y);
        race.step(&course, &[GIVE_UP]);
        let spot = race.first().marble.position;
        prop_assert!(spot.y <= y + 0.1 && spot.y > -1500.0 && spot.z >= FALL_HEIGHT, "{spot}");
        idle(&mut race, &course, 600);
        prop_assert_eq!((race.first().marble.position, race.first().falls), (spot, 1));

        let drives_away = |push: Push| {
            let mut race = race.clone();
            (0..180).any(|_| {
                race.step(&course, &[push.into()]);
                race.first().falls == 1 && race.first().marble.position.distance(spot) > 150.0
            })
        };
        let axis = [-1.0, 0.0, 1.0];
        prop_assert!(axis.iter().any(|&x| axis.iter().any(|&y| drives_away(Push::new(x, y)))));
    }

    #[test]
    fn a_rewound_race_repeats_itself(
        bumps in landscape(DVec2::new(750.0, 900.0), 40),
        pushes in prop::collection::vec(any::<(i8, i8)>(), 20),
    ) {
        let course = course(&bumps);
        let mut race = race_from(&course, 0.0, -900.0);
        for (x, y) in pushes {
            let mut rewound = race.clone();
            for copy in [&mut race, &mut rewound] {
                for _ in 0..40 {
                    copy.step(&course, &[Push { x, y }.into()]);
                }
            }
            prop_assert_eq!(race.checksum(), rewound.checksum());
        }
    }
}
