//! Tests of the five levels as things to play: each can be finished, takes skill, and is harder than the last.
//! The generator's tests use the same driver and survey.

pub mod clumsy;
pub mod demands;
mod emptiness;
pub mod fall_costs;
pub mod families;
pub mod living;
pub mod safe_line;
pub mod survey;
mod tour;

use glam::DVec2;

use super::solver::{Effort, Run, solve};
use super::{Course, Race};
use crate::ground::FIELD;
use crate::level::built_in::{self, BuiltIn};
use crate::physics::{Marble, Push};
use clumsy::{Lessons, Record};
use safe_line::SafeLine;

/// The way that a beginner would take through each level, as lines of `X Y`.
const SAFE_LINES: [&str; 5] = [
    include_str!("../../../tests/samples/safe-lines/meadow.txt"),
    include_str!("../../../tests/samples/safe-lines/canyon.txt"),
    include_str!("../../../tests/samples/safe-lines/glacier.txt"),
    include_str!("../../../tests/samples/safe-lines/causeway.txt"),
    include_str!("../../../tests/samples/safe-lines/inferno.txt"),
];

fn courses() -> impl Iterator<Item = (&'static str, Course)> {
    built_in::levels()
        .iter()
        .map(|BuiltIn { listed, level, .. }| (&*listed.name, Course::new(level).unwrap()))
}

#[test]
fn the_solver_finishes_each_within_32_seconds_without_a_fall() {
    for (name, course) in courses() {
        let run = solve(&course, Effort::Thorough);
        assert!(
            run.time.is_some_and(|time| time.seconds() <= 32.0) && run.falls == 0,
            "{name}: {:?}",
            run.time
        );
    }
}

#[test]
fn none_is_finished_by_holding_up_or_along_a_straight_lane() {
    for (name, course) in courses() {
        assert_eq!(Run::holding_up(&course).time, None, "{name}");
        assert_eq!(survey::free_lanes(&course), [0.0; 0], "{name}");
    }
}

#[test]
fn each_is_well_made_and_has_no_trap() {
    for (BuiltIn { level, .. }, (name, course)) in built_in::levels().iter().zip(courses()) {
        survey::assert_well_made(level, name);
        survey::assert_calm_start(level, name);
        assert_eq!(survey::traps(&course), [], "{name}");
    }
}

#[test]
fn the_glaciers_ridge_takes_a_run_up() {
    const FOOT: f64 = 660.0;
    const CREST: f64 = 1000.0;
    let (_, course) = courses().find(|(name, _)| *name == "Glacier").unwrap();
    let crosses = |x: f64, run_up: f64, steering: f64| {
        let mut race = Race::new(&[Marble::resting(&course.still_ground(), DVec2::new(x, FOOT - run_up))]);
        (0..600).any(|_| {
            race.step(&course, &[Push::new(steering, 1.0).into()]);
            let Marble { position, .. } = race.first().marble;
            position.y > CREST + 100.0 && position.x.abs() <= FIELD.x
        })
    };
    for x in (-690..=690).step_by(30).map(f64::from) {
        for (run_up, steering) in
            [0.0, 200.0].into_iter().flat_map(|run_up| [-1.0, 0.0, 1.0].map(|key| (run_up, key)))
        {
            assert!(!crosses(x, run_up, steering), "from x = {x}, {run_up} units back, steering {steering}");
        }
    }
    assert!([120.0, 180.0, 240.0].into_iter().all(|x| crosses(x, 800.0, 0.0)));
}

/// `cargo test a_clumsy_driver -- --nocapture` prints its figures.
#[test]
fn a_clumsy_driver_usually_finishes_the_first_and_falls_more_on_each() {
    const RUNS: usize = 200;
    let mut finishes = Vec::new();
    let mut falls = Vec::new();
    for ((name, course), line) in courses().zip(SAFE_LINES.map(SafeLine::parse)) {
        let record = Record::of(&Lessons::new(&course, &line), RUNS);
        let (usual_time, _) = record.usual_clean_run().unwrap();
        let finished = record.finishes;
        let fell = record.falls;
        println!("{name}: {finished} of {RUNS} finish, {fell} falls, median {usual_time} s without a fall");
        assert!(usual_time.seconds() < 34.0, "{name}: its safe line leaves no time for two falls");
        finishes.push(finished);
        falls.push(fell);
    }
    assert!(finishes[0] >= RUNS * 9 / 10 && finishes.iter().all(|&count| count > RUNS / 2), "{finishes:?}");
    assert!(falls.is_sorted_by(|earlier, later| earlier < later), "{falls:?}");
}

#[test]
fn the_survey_sees_a_free_lane_and_a_trap() {
    use crate::ground::testing::bump;

    let mut level = crate::level::Level::clone(&built_in::levels()[0].level);
    level.bumps = vec![
        bump(-100.0, 0.0, 790.0, 9000.0),
        bump(0.0, 3000.0, 300.0, -900.0),
        bump(0.0, 3000.0, 120.0, 500.0),
    ];
    let course = Course::new(&level).unwrap();
    let lanes = survey::free_lanes(&course);
    let traps = survey::traps(&course);
    assert!(lanes.contains(&690.0) && lanes.iter().all(|&x| x > 600.0), "{lanes:?}");
    assert!(
        !traps.is_empty() && traps.iter().all(|at| at.distance(DVec2::new(0.0, 3000.0)) < 120.0),
        "{traps:?}"
    );
}

#[test]
fn a_fall_on_an_empty_field_costs_its_penalty_and_the_time_to_get_going() {
    let course = families::course(Vec::new());
    let line = SafeLine::parse("0 -6000\n0 6300");
    let driven = fall_costs::driven(&Lessons::new(&course, &line), 0);
    let estimated = fall_costs::estimated(&course, &Run::holding_up(&course));
    for costs in [driven, estimated] {
        let midway = costs[costs.len() / 2];
        assert!((5.3..6.5).contains(&midway.seconds), "{midway:?}");
        assert!(!midway.is_airborne && midway.lost_at.distance(midway.put_at) < 20.0, "{midway:?}");
    }
}

#[test]
fn a_bare_field_is_empty_all_the_way_and_a_hill_beside_the_run_halves_that() {
    use crate::ground::testing::bump;

    let [bare, with_hill] = [Vec::new(), vec![bump(250.0, 0.0, 100.0, -200.0)]].map(|bumps| {
        let course = families::course(bumps);
        emptiness::longest_stretch(&course, &Run::holding_up(&course))
    });
    assert!(bare > 15.0 && (0.4 * bare..0.6 * bare).contains(&with_hill), "{bare} s, {with_hill} s");
}

#[test]
fn a_level_held_to_a_line_is_finished_along_it_and_not_straight_on() {
    let line = SafeLine::parse("0 -6000\n0 -1000\n400 0\n0 1000\n0 6300");
    let course = Course::new(&demands::held_to(&families::level(Vec::new()), &line)).unwrap();
    assert_eq!(Run::holding_up(&course).time, None);
    let record = Record::of(&Lessons::new(&course, &line), 3);
    assert_eq!(record.finishes, record.runs);
}

#[test]
fn a_shifted_level_begins_half_a_period_on() {
    let level = living::Living::Bridge.level(1);
    let [usual, shifted] = [&level, &demands::shifted(&level)].map(|level| Course::new(level).unwrap());
    let mover = usual.landscape().movers()[0];
    let height = |course: &Course, seconds| course.ground_at(seconds).height(mover.bump.center());
    assert!((height(&shifted, 0.0) - height(&usual, 0.5 * mover.period)).abs() < 1e-6);
    assert!((height(&shifted, 0.0) - height(&usual, 0.0)).abs() > 1.0);
}
