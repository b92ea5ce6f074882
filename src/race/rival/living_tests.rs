//! Rivals on levels with rings, discs and moving ground.

use glam::DVec3;

use super::testing::{Tally, TestCourse, races};
use super::*;
use crate::level::{self, Bump, DiscKind, Level};
use crate::race::trials::families::across;
use crate::race::trials::living::Living;

/// A short level with these rows after its bumps.
fn short_course(bumps: Vec<Bump>, rows: &str) -> TestCourse {
    let text = format!("0 0 0\n9 9 9\n0 0 0\n0\nstart 0 2000\n{rows}\n");
    TestCourse::new("", &Level { bumps, ..level::parse(text.as_bytes()).unwrap().level })
}

fn levels_of(family: Living) -> Vec<TestCourse> {
    (0..races().div_ceil(2)).map(|seed| TestCourse::new("", &family.level(seed))).collect()
}

#[test]
fn each_strength_finishes_each_family_in_a_pack_and_beats_the_one_below() {
    let mut total_seconds = [0.0; 3];
    for family in Living::ALL {
        let levels = levels_of(family);
        for ((strength, percent), total) in
            Strength::ALL.into_iter().zip([75, 85, 85]).zip(&mut total_seconds)
        {
            let races =
                levels.iter().zip(0..).map(|(level, seed)| level.run(level.line_up(strength, seed), |_| {}));
            let tally = Tally::of(races);
            tally.expect(&format!("{family:?}, {strength:?}"), percent);
            // Where the ground moves, being early may only mean a longer wait.
            if !levels[0].course.landscape().has_movers() {
                *total += tally.median().seconds();
            }
        }
    }
    println!("The families that stand still, by strength: {total_seconds:.1?} s");
    assert!(total_seconds.is_sorted_by(|weaker, stronger| *weaker > 1.03 * stronger));
}

#[test]
fn each_strength_finishes_each_family_alone() {
    for family in Living::ALL {
        let levels = levels_of(family);
        for strength in Strength::ALL {
            let race = |(level, seed): (&TestCourse, u64)| {
                level.run(level.alone(level.course.start(), strength, seed), |_| {})
            };
            Tally::of(levels.iter().zip(0..).map(race))
                .expect(&format!("{family:?}, {strength:?} alone"), 80);
        }
    }
}

#[test]
fn experts_finish_under_lag_and_knocks() {
    for family in [Living::DoubleBack, Living::SpringJump, Living::IceBend, Living::Gates] {
        let level = TestCourse::new("", &family.level(0));
        let races = races().div_ceil(2);
        Tally::of((0..races).map(|seed| level.run_lagging(seed)))
            .expect(&format!("{family:?}, Expert at 150 ms"), 98);
        level.tally_knocked(races).expect(&format!("{family:?}, Expert knocked"), 85);
    }
}

#[test]
fn a_rival_goes_back_for_a_ring_that_it_missed() {
    let level = short_course(Vec::new(), "ring 0 4000 60");
    let beside = Marble::resting(&level.course.still_ground(), DVec2::new(200.0, 4000.0));
    let rushing = Marble { velocity: DVec3::Y * 1200.0, ..beside };
    for strength in Strength::ALL {
        let race = level.run(level.alone(rushing, strength, 0), |_| {});
        assert!(race.first().falls == 0 && race.first().finish_time().is_some(), "{strength:?}: {race:?}");
    }
}

#[test]
fn a_rival_that_is_put_back_behind_its_ring_jumps_again() {
    let level = short_course(across(4000.0, 220.0, 400.0), "spring 300 3650 80 260\nring 300 3950 100");
    for strength in Strength::ALL {
        let mut put_back = None;
        let race = level.run(level.alone(level.course.start(), strength, 0), |race| {
            let racer = &mut race.racers[0];
            if racer.falls > 0 {
                put_back.get_or_insert(Whereabouts::of(racer));
            } else if racer.rings_taken() == 1 {
                racer.marble.velocity = DVec3::NEG_Z * 800.0;
            }
        });
        assert!(put_back.is_some_and(|put_back| put_back.at.y < 3650.0), "{strength:?}");
        assert!(race.first().falls == 1 && race.first().finish_time().is_some(), "{strength:?}: {race:?}");
    }
}

#[test]
fn they_go_round_sand_and_a_boost_that_points_back_and_over_one_that_helps() {
    let level = short_course(Vec::new(), "sand 0 2800 250\nboost 0 3600 150 180\nboost 400 4300 80 0");
    for strength in Strength::ALL {
        let mut met = Vec::new();
        level.run(level.alone(level.course.start(), strength, 0), |race| {
            let disc = level.course.landscape().disc_at(race.first().marble.position.xy());
            met.extend(disc.map(|disc| disc.kind));
        });
        met.dedup();
        assert_eq!(met, [DiscKind::Boost { heading: 0.0 }], "{strength:?}");
    }
}

#[test]
fn rings_that_cannot_be_taken_end_in_a_time_out() {
    let level = short_course(across(4000.0, 600.0, 400.0), "ring 0 4000 20\nring 0 4000 20");
    let race = level.run(level.alone(level.course.start(), Strength::Novice, 0), |_| {});
    assert_eq!(race.first().status, Status::TimedOut);
}

#[test]
fn the_same_seeds_give_the_same_race_on_moving_ground() {
    let race = || {
        let level = TestCourse::new("", &Living::Gates.level(0));
        level.run(level.line_up(Strength::Novice, 0), |_| {})
    };
    assert_eq!(race(), race());
}
