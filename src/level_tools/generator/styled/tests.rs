//! Levels in a style are fixed by their seeds, varied, well made, true to their cups and fair to a person.

use sha2::{Digest, Sha256};

use super::pilot::{Pace, Waypoint};
use super::*;
use crate::level::{Bump, ExtraKind};
use crate::race::solver::{Effort, solve};
use crate::race::trials::clumsy::{Lessons, Record};
use crate::race::trials::demands::Demands;
use crate::race::trials::safe_line::SafeLine;
use crate::race::trials::survey;

/// Of each difficulty in turn.
fn drafts(style: Style, count: u8) -> impl Iterator<Item = Draft> {
    (0..count).map(move |seed| fair_draft(seed.into(), Difficulty::new(1 + seed % 5), style))
}

fn safe_line(line: &[Waypoint]) -> SafeLine {
    let row = |(index, waypoint): (usize, &Waypoint)| {
        let pace = match line.get(index + 1).map(|next| next.pace) {
            Some(Pace::Steady(speed)) => format!("speed {speed}"),
            Some(Pace::FlatOut) => "flat runup".to_owned(),
            Some(Pace::Free) | None => "free".to_owned(),
        };
        format!("{} {} {pace} {}\n", waypoint.at.x, waypoint.at.y, if waypoint.waits { "wait" } else { "" })
    };
    SafeLine::parse(&String::from_iter(line.iter().enumerate().map(row)))
}

/// Players share seeds, and keep records on the level of the day. So many levels use every part.
#[test]
fn a_seed_always_stands_for_the_same_level() {
    let fingerprint = |style| {
        let digest = Sha256::digest(String::from_iter(drafts(style, 20).map(|draft| draft.level.to_dat())));
        u32::from_be_bytes(*digest.first_chunk().unwrap())
    };
    assert_eq!(
        Style::ALL.map(fingerprint),
        [0x4e7c_0b22, 0xad20_2926, 0x0243_2403, 0xc3f6_07e5, 0x3370_ee96]
    );
}

#[test]
fn a_draft_is_unfair_if_it_takes_no_steering_or_its_line_is_cut() {
    let mut draft = fair_draft(1, Difficulty::new(3), Style::Gravity);
    draft.level.bumps.push(Bump { x: 0.0, y: 3000.0, radius: 1500.0, height: 5000.0 });
    assert!(!is_fair(&draft));
    draft.level.bumps.clear();
    assert!(!is_fair(&draft));
}

#[test]
fn each_is_well_made_and_reads_back_the_same() {
    for style in Style::ALL {
        for Draft { level, .. } in drafts(style, 10) {
            survey::assert_well_made(&level, style.name());
            assert_eq!(survey::traps(&Course::new(&level).unwrap()), [], "{style:?}");
            assert_eq!(crate::level::parse(level.to_dat().as_bytes()).unwrap().level, level, "{style:?}");
        }
    }
}

#[test]
fn each_style_has_the_elements_of_its_cup() {
    use ExtraKind::*;
    let kinds = |style| {
        let extras: Vec<_> = drafts(style, 10).flat_map(|draft| draft.level.extras).collect();
        Vec::from_iter(
            ExtraKind::ALL.into_iter().filter(|&kind| extras.iter().any(|extra| extra.kind() == kind)),
        )
    };
    assert_eq!(kinds(Style::Gravity), []);
    assert_eq!(kinds(Style::Control), [Start, Ring]);
    assert_eq!(kinds(Style::Surface), [Start, Ice, Sand, Boost, Spring, Ring]);
    assert_eq!(kinds(Style::Motion), [Start, Ring, Slide, Pulse]);
    assert_eq!(kinds(Style::Grand), ExtraKind::ALL);
}

/// `STYLE_SEEDS=10 cargo test styled -- --nocapture` prints the figures of more.
#[test]
fn the_solver_finishes_them_and_they_ask_different_things() {
    let count = std::env::var("STYLE_SEEDS").map_or(2, |count| count.parse().unwrap());
    let mut all = Vec::new();
    for style in Style::ALL {
        for Draft { level, .. } in drafts(style, count) {
            let course = Course::new(&level).unwrap();
            let demands = Demands::of(&course, &solve(&course, Effort::Quick).commands);
            println!("{style:?}: {demands}");
            assert!(demands.is_clean_finish(), "{style:?}");
            all.push(demands);
        }
    }
    let has = |is_so: fn(&Demands) -> bool| all.iter().any(is_so);
    assert!(has(|run| run.top_speed > 1200.0) && has(|run| run.top_speed < 900.0));
    assert!(has(|run| run.braking > 0.05) && has(|run| run.airborne > 0.2));
}

#[test]
fn a_clumsy_driver_usually_finishes_and_falls_more_at_a_higher_difficulty() {
    const LEVELS: u64 = 6;
    const RUNS: usize = 4;
    let falls_at = |difficulty: u8| {
        let mut falls = 0;
        for style in Style::ALL {
            let mut finishes = 0;
            for seed in 0..LEVELS {
                let Draft { level, line } = fair_draft(seed, Difficulty::new(difficulty), style);
                let record =
                    Record::of(&Lessons::new(&Course::new(&level).unwrap(), &safe_line(&line)), RUNS);
                finishes += record.finishes;
                falls += record.falls;
            }
            assert!(3 * finishes >= 2 * RUNS * LEVELS as usize, "{style:?} {difficulty}: {finishes} finish");
        }
        falls
    };
    let falls = [1, 3, 5].map(falls_at);
    assert!(falls.is_sorted_by(|easier, harder| easier < harder), "{falls:?}");
}
