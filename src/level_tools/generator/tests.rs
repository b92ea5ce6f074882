//! Generated levels are fixed by their seeds, varied, well made and graded.
//! What needs no solver is tried on drafts, which are quick to make.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::*;
use crate::race::trials::clumsy::{Lessons, Record};
use crate::race::trials::safe_line::SafeLine;
use crate::race::trials::survey;

fn difficulties() -> impl Iterator<Item = Difficulty> {
    Difficulty::RANGE.map(Difficulty::new)
}

fn drafts(difficulty: Difficulty, count: u64) -> impl Iterator<Item = (Level, ClearWay)> {
    (0..count).map(move |seed| draft(&mut Dice::new(seed, difficulty.get().into()), difficulty))
}

/// Players share seeds, and keep records on the level of the day.
#[test]
fn a_seed_always_stands_for_the_same_level() {
    let fingerprint = |difficulty| {
        let digest = Sha256::digest(generate(1998, difficulty).to_dat());
        u32::from_be_bytes(*digest.first_chunk().unwrap())
    };
    assert_eq!(
        Vec::from_iter(difficulties().map(fingerprint)),
        [2263212990, 2740962903, 2551024181, 1439531852, 1304057780]
    );
}

#[test]
fn a_level_is_unfair_if_it_takes_no_steering_or_has_no_way() {
    let (mut level, _) = drafts(Difficulty::new(1), 1).next().unwrap();
    assert!(is_fair(&level));
    level.bumps.push(crate::ground::testing::bump(0.0, -3000.0, 1500.0, 5000.0));
    assert!(!is_fair(&level));
    level.bumps.clear();
    assert!(!is_fair(&level));
}

#[test]
fn seeds_differ_in_colours_and_ideas() {
    let difficulty = Difficulty::new(3);
    let colors: BTreeSet<_> = drafts(difficulty, 20).map(|(level, _)| level.even.0).collect();
    assert!(colors.len() >= 8, "{colors:?}");
    let kinds = |seed| {
        Vec::from_iter(plan_sections(&mut Dice::new(seed, 3), difficulty).iter().map(|part| part.kind as u8))
    };
    let plans: BTreeSet<_> = (0..20).map(kinds).collect();
    assert!(plans.len() >= 18, "{plans:?}");
    assert_eq!(BTreeSet::from_iter(plans.iter().flatten()).len(), SectionKind::ALL.len());
}

#[test]
fn drafts_are_cheap_to_draw_and_calm_at_the_start() {
    for (level, _) in difficulties().flat_map(|difficulty| drafts(difficulty, 8)) {
        survey::assert_well_made(&level, "a draft");
        survey::assert_calm_start(&level, "a draft");
    }
}

#[test]
fn a_clumsy_driver_falls_more_at_each_difficulty() {
    let falls_on = |(level, route): (Level, ClearWay)| {
        let corners: Vec<DVec2> = (-60..=64).map(|hundreds| route.at(100.0 * f64::from(hundreds))).collect();
        let course = Course::new(&level).unwrap();
        let line = SafeLine::through(&corners);
        Record::of(&Lessons::new(&course, &line), 6).falls
    };
    let falls: Vec<u32> =
        difficulties().map(|difficulty| drafts(difficulty, 16).map(falls_on).sum()).collect();
    println!("falls in 96 runs: {falls:?}");
    assert!(falls.is_sorted_by(|easier, harder| easier < harder), "{falls:?}");
}
