//! Rivals on the built-in levels and on plain ones: under lag, after knocks, downhill, and where only a run or a jump will do.

use glam::DVec3;

use super::testing::{Tally, TestCourse, races};
use super::*;
use crate::ground::testing::bump;
use crate::level::{Bump, tour};
use crate::level_tools::generator::{Difficulty, generate};
use crate::race::MAX_RACERS;
use crate::race::trials::families::{self, Family};

/// A row of bumps right across the field.
fn barrier(y: f64, radius: f64, height: f64) -> impl Iterator<Item = Bump> {
    let spacing = (0.6 * radius) as usize;
    (-900..=900).step_by(spacing).map(move |x| bump(x.into(), y, radius, height))
}

#[test]
fn each_strength_finishes_the_five_levels_and_beats_the_one_below() {
    for test_course in TestCourse::built_in() {
        let medians = Strength::ALL.map(|strength| {
            let tally = test_course.tally(strength, races());
            tally.expect(
                &format!("{}, {strength:?}", test_course.name),
                if strength == Strength::Expert { 98 } else { 90 },
            );
            tally.median().seconds()
        });
        assert!(medians.is_sorted_by(|weaker, stronger| *weaker > stronger + 2.0), "{}", test_course.name);
    }
}

#[test]
fn novices_finish_the_tours_levels_seven_times_in_eight() {
    let (mut starts, mut finishes) = (0, 0);
    for each in tour::cups().iter().flat_map(|cup| &cup.levels) {
        let test_course = TestCourse::new(&each.listed.name, &each.level);
        let tally = test_course.tally(Strength::Novice, races().div_ceil(2));
        tally.expect(&format!("{}, Novice", test_course.name), 100 * 7 / 8);
        starts += tally.starts;
        finishes += tally.times.len();
    }
    assert!(100 * finishes >= 95 * starts, "{finishes} of {starts}");
}

#[test]
fn experts_finish_on_predictions_at_150_ms() {
    for test_course in TestCourse::built_in() {
        let tally = Tally::of((0..races()).map(|seed| test_course.run_lagging(seed)));
        tally.expect(&format!("{}, Expert at 150 ms", test_course.name), 98);
    }
}

#[test]
fn experts_recover_from_a_hard_knock_every_two_seconds() {
    for test_course in TestCourse::built_in() {
        let tally = test_course.tally_knocked(races());
        tally.expect(&format!("{}, Expert knocked", test_course.name), 90);
    }
}

#[test]
fn experts_finish_generated_levels() {
    for difficulty in Difficulty::RANGE {
        let race = |seed| {
            let test_course = TestCourse::new("", &generate(seed, Difficulty::new(difficulty)));
            test_course.run(test_course.line_up(Strength::Expert, seed), |_| {})
        };
        Tally::of((0..races().div_ceil(2)).map(race)).expect(&format!("Difficulty {difficulty}, Expert"), 85);
    }
}

#[test]
fn each_strength_backs_up_for_a_run_at_the_glaciers_ridge() {
    const FOOT: f64 = 660.0;
    let test_course = TestCourse::built_in().find(|test_course| test_course.name == "Glacier").unwrap();
    for (strength, x) in Strength::ALL.into_iter().flat_map(|strength| [-400.0, 180.0].map(|x| (strength, x)))
    {
        let race = Race::new(&[Marble::resting(&test_course.course.still_ground(), DVec2::new(x, FOOT))]);
        let mut rearmost = FOOT;
        let race =
            test_course.run((race, vec![Rival::new(Arc::clone(&test_course.plan), strength, 1)]), |race| {
                rearmost = rearmost.min(race.first().marble.position.y);
            });
        assert!(race.first().finish_time().is_some() && race.first().falls == 0, "{strength:?} from x = {x}");
        assert!(rearmost < FOOT - 400.0);
    }
}

#[test]
fn most_jump_a_chasm_that_has_one_ramp() {
    let ramp = [250.0, 350.0].map(|x| bump(x, -105.0, 130.0, -36.0));
    let test_course = TestCourse::of("Chasm", barrier(0.0, 92.0, 200.0).chain(ramp).collect());
    for (strength, percent) in Strength::ALL.into_iter().zip([85, 90, 98]) {
        test_course.tally(strength, races()).expect(&format!("Chasm, {strength:?}"), percent);
    }
}

#[test]
fn most_take_a_ramp_that_needs_top_speed() {
    let test_course = TestCourse::new("Ramp", &families::sample("ramp-over-chasm"));
    for (strength, percent) in Strength::ALL.into_iter().zip([60, 75, 90]) {
        test_course.tally(strength, 2 * races()).expect(&format!("Ramp at top speed, {strength:?}"), percent);
    }
}

#[test]
fn most_find_jumps_drops_and_ways_that_double_back() {
    for family in Family::ALL {
        let tracks = Vec::from_iter((0..races()).map(|seed| TestCourse::of("", family.bumps(seed))));
        for (strength, percent) in Strength::ALL.into_iter().zip([75, 80, 95]) {
            let races = tracks
                .iter()
                .zip(0..)
                .map(|(test_course, seed)| test_course.run(test_course.line_up(strength, seed), |_| {}));
            Tally::of(races).expect(&format!("{family:?}, {strength:?}"), percent);
        }
    }
}

#[test]
fn a_way_that_leads_back_down_the_course_is_found() {
    let wall = |from: DVec2, to: DVec2| {
        let steps = (from.distance(to) / 50.0) as u32;
        (0..=steps)
            .map(move |step| from.lerp(to, f64::from(step) / f64::from(steps)))
            .map(|at| bump(at.x, at.y, 80.0, -600.0))
    };
    let walls = [
        [-750.0, 900.0, 250.0, 900.0],
        [250.0, 900.0, 250.0, 0.0],
        [-250.0, 400.0, -250.0, -500.0],
        [-250.0, -500.0, 750.0, -500.0],
    ];
    let bumps = walls.into_iter().flat_map(|[a, b, c, d]| wall(DVec2::new(a, b), DVec2::new(c, d)));
    TestCourse::of("Hairpin", bumps.collect()).tally(Strength::Expert, 1).expect("Hairpin, Expert", 100);
}

#[test]
fn a_trapped_rival_gives_up_and_goes_on() {
    let fence = (0..12).map(|post| DVec2::from_angle(f64::from(post) * std::f64::consts::TAU / 12.0) * 110.0);
    let test_course = TestCourse::of("Pen", fence.map(|at| bump(at.x, at.y, 70.0, -500.0)).collect());
    let race = Race::new(&[Marble::resting(&test_course.course.still_ground(), DVec2::ZERO)]);
    let race = test_course
        .run((race, vec![Rival::new(Arc::clone(&test_course.plan), Strength::Skilled, 0)]), |_| {});
    assert!(race.first().falls == 1 && race.first().finish_time().is_some(), "{race:?}");
}

#[test]
fn a_level_that_nobody_can_finish_ends_in_time_outs() {
    let test_course = TestCourse::of("Wall", barrier(-3000.0, 150.0, -900.0).collect());
    let race = test_course.run(test_course.line_up(Strength::Novice, 0), |_| {});
    assert!(
        race.racers()
            .iter()
            .all(|racer| racer.status == Status::TimedOut && racer.marble.position.y > -5500.0)
    );
}

#[test]
fn they_take_different_lines_and_the_same_seeds_give_the_same_race() {
    let test_course = TestCourse::built_in().next().unwrap();
    let mut halfway: [Option<DVec3>; MAX_RACERS] = Default::default();
    let race = test_course.run(test_course.line_up(Strength::Skilled, 0), |race| {
        for (seen, racer) in halfway.iter_mut().zip(race.racers()) {
            *seen = seen.or(Some(racer.marble.position).filter(|at| at.y > 0.0));
        }
    });
    let mut lanes = halfway.map(|at| at.unwrap().x);
    lanes.sort_by(f64::total_cmp);
    assert!(lanes[MAX_RACERS - 1] - lanes[0] > 300.0, "{lanes:?}");
    assert_eq!(race, test_course.run(test_course.line_up(Strength::Skilled, 0), |_| {}));
}

#[test]
fn skilled_rivals_use_a_downhill_and_novices_brake_on_it() {
    let test_course = TestCourse::of("Descent", vec![bump(0.0, -6000.0, 6000.0, -2000.0)]);
    let [novice, skilled, expert] = Strength::ALL.map(|strength| {
        let mut top_speed = 0.0_f64;
        let race = test_course.run(test_course.line_up(strength, 0), |race| {
            top_speed = top_speed.max(race.first().marble.velocity.xy().length());
        });
        Tally::of([race].into_iter()).expect(&format!("Descent, {strength:?}, up to {top_speed:.0}"), 100);
        top_speed
    });
    assert!(novice < 900.0 && skilled > 1200.0 && expert > skilled + 100.0);
}

#[test]
fn skilled_rivals_seldom_run_in_single_file() {
    let is_right_behind = |racer: &Racer, other: &Racer| {
        let heading = racer.marble.velocity.xy().normalize_or_zero();
        let gap = (other.marble.position - racer.marble.position).xy();
        !other.is_done() && (1.0..500.0).contains(&gap.dot(heading)) && gap.perp_dot(heading).abs() < 40.0
    };
    let meadow = TestCourse::built_in().next().unwrap();
    for (test_course, most) in [(TestCourse::of("Empty field", Vec::new()), 10), (meadow, 35)] {
        let mut ticks = 0;
        let mut ticks_in_file = 0;
        for seed in 0..races() {
            test_course.run(test_course.line_up(Strength::Skilled, seed), |race| {
                for racer in race.racers().iter().filter(|racer| racer.status == Status::Racing) {
                    ticks += 1;
                    if race.racers().iter().any(|other| is_right_behind(racer, other)) {
                        ticks_in_file += 1;
                    }
                }
            });
        }
        let percent = 100 * ticks_in_file / ticks;
        println!("{}, Skilled: {percent}% of the time right behind another", test_course.name);
        assert!(percent <= most, "{}", test_course.name);
    }
}
