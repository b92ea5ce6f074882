//! What is doubtful in a level that is within the limits,
//! and the one thing that makes such a level unplayable: no ground to start on.

mod extras;

use crate::base::problem::Problem;
use crate::ground::{DEADLY_HEIGHT, FIELD};
use crate::level::limits::Row;
use crate::level::{Bump, Extra, Level, Parsed};
use crate::physics::tuning::RADIUS;
use crate::race::Course;

/// Exact drawing and contact are promised from this radius up, and for heights up to this many radii.
const EXACT_RADIUS: f64 = 10.0;
const EXACT_HEIGHT_IN_RADII: f64 = 40.0;
/// More bumps than this on one square draw slowly.
const QUICK_OVERLAP: usize = 32;
/// The ground at the start may be this many units off the plain unremarked.
const START_TOLERANCE: f64 = RADIUS / 4.0;
/// A hill of this radius or more is a mountain, on which a descent may start.
const MOUNTAIN_RADIUS: f64 = 1000.0;
/// Of each kind; the last one counts the rest.
const MAX_WARNINGS: usize = 10;
const FIELD_SPAN: &str = "the field spans x from -700 to 700 and y from -6000 to 6000, and x comes first";

/// A problem, and the row that it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub row: Row,
    pub problem: Problem,
}

/// Refuses a file whose level has no live start.
pub fn playable(parsed: Parsed) -> Result<Parsed, Problem> {
    match check_start(&parsed.level) {
        Ok(()) => Ok(parsed),
        Err(Finding { row, problem }) => Err(parsed.at_row(row, problem)),
    }
}

/// As [`playable`], and adds the level's warnings to those of its file.
pub fn review(parsed: Parsed) -> Result<Parsed, Problem> {
    let mut parsed = playable(parsed)?;
    for Finding { row, problem } in warnings(&parsed.level) {
        parsed.warnings.push(parsed.at_row(row, problem));
    }
    parsed.warnings.sort_by_key(Problem::line);
    Ok(parsed)
}

pub fn check_start(level: &Level) -> Result<(), Finding> {
    let start = Course::wanted_start(level);
    // This is asked at each step of a drag, and mostly needs no course to answer.
    let moving: f64 = level.movers().map(|mover| mover.bump_at(0.0).depth_at(start)).sum();
    let still: f64 = level.bumps.iter().map(|bump| bump.depth_at(start)).sum();
    if -(moving + still) > DEADLY_HEIGHT + START_TOLERANCE {
        return Ok(());
    }
    Course::new(level).map(drop).map_err(|error| {
        let movers = extra_rows(level).filter_map(|(row, extra)| match extra {
            Extra::Mover(mover) => Some((row, mover.bump_at(0.0))),
            _ => None,
        });
        let bumps = bump_rows(level).map(|(row, bump)| (row, *bump)).chain(movers);
        let deepest =
            bumps.max_by(|(_, one), (_, other)| one.depth_at(start).total_cmp(&other.depth_at(start)));
        let (row, _) = deepest.expect("only a hole makes ground deadly");
        Finding {
            row,
            problem: Problem::new(error.to_string(), "move this hole, or make it smaller or shallower"),
        }
    })
}

/// For a level that is within the limits.
pub fn warnings(level: &Level) -> Vec<Finding> {
    let mut findings = each(bump_rows(level), off_the_field);
    findings.extend(each(bump_rows(level), |bump| too_sharp(bump).filter(|_| bump.touches(-FIELD, FIELD))));
    findings.extend(covered_start(level));
    findings.extend(deep_overlap(level));
    findings.extend(each(extra_rows(level), extras::off_the_field));
    findings.extend(each(extra_rows(level), extras::sharp_mover));
    if !level.is_plain()
        && let Ok(course) = Course::new(level)
    {
        findings.extend(each(extra_rows(level), |extra| extras::over_a_pit(extra, &course)));
        findings.extend(each(extra_rows(level), |extra| extras::over_the_start(extra, &course)));
    }
    findings
}

fn bump_rows(level: &Level) -> impl Iterator<Item = (Row, &Bump)> {
    (0..).map(Row::Bump).zip(&level.bumps)
}

fn extra_rows(level: &Level) -> impl Iterator<Item = (Row, &Extra)> {
    (0..).map(Row::Extra).zip(&level.extras)
}

fn each<T>(rows: impl Iterator<Item = (Row, T)>, judge: impl Fn(T) -> Option<Problem>) -> Vec<Finding> {
    let mut all = rows.filter_map(|(row, item)| Some(Finding { row, problem: judge(item)? }));
    let mut told: Vec<_> = all.by_ref().take(MAX_WARNINGS).collect();
    if let (Some(last), untold @ 1..) = (told.last_mut(), all.count()) {
        last.problem.message += &format!(" (and {untold} more after it)");
    }
    told
}

fn off_the_field(bump: &Bump) -> Option<Problem> {
    (!bump.touches(-FIELD, FIELD)).then(|| Problem::new("this bump is wholly off the field", FIELD_SPAN))
}

fn too_sharp(bump: &Bump) -> Option<Problem> {
    let radius = EXACT_RADIUS.max(bump.height.abs() / EXACT_HEIGHT_IN_RADII);
    (bump.radius < radius).then(|| {
        let help = format!("at this height, give it a radius of {} or more", radius.ceil());
        Problem::new("this bump is too sharp to be drawn and touched exactly", help)
    })
}

/// A start that the level names, or one on a mountain, is meant to be on whatever is there, unless that is deadly.
fn covered_start(level: &Level) -> Option<Finding> {
    let start = Course::wanted_start(level);
    let effect = |bump: &Bump| bump.depth_at(start).abs();
    let (row, bump) =
        bump_rows(level).max_by(|(_, one), (_, other)| effect(one).total_cmp(&effect(other)))?;
    let depth: f64 = level.bumps.iter().map(|bump| bump.depth_at(start)).sum();
    let kind = if bump.height > 0.0 { "hole" } else { "hill" };
    let help = "move it, unless you mean the marble to start on it or, if it is deadly, beside it";
    let problem = Problem::new(format!("this {kind} covers the start at ({}, {})", start.x, start.y), help);
    let is_meant = level.start().is_some() || bump.height < 0.0 && bump.radius >= MOUNTAIN_RADIUS;
    let is_doubtful = if is_meant { -depth < DEADLY_HEIGHT } else { depth.abs() > START_TOLERANCE };
    is_doubtful.then_some(Finding { row, problem })
}

fn deep_overlap(level: &Level) -> Option<Finding> {
    let crowded = level.first_crowded_square(QUICK_OVERLAP)?;
    let message = format!(
        "more than {QUICK_OVERLAP} bumps overlap near ({}, {}), which draws slowly",
        crowded.center.x, crowded.center.y
    );
    let problem = Problem::new(message, "use fewer or smaller bumps there");
    Some(Finding { row: Row::Bump(crowded.bump), problem })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::parse;

    /// The first row is on line 6, after a harmless one.
    fn reviewed(rows: &str) -> Result<Vec<String>, String> {
        let text = format!("9 9 9\n8 8 8\n7 7 7\n{}\n0 0 100 -100\n{rows}", rows.lines().count() + 1);
        let parsed = review(parse(text.as_bytes()).unwrap()).map_err(|problem| problem.to_string())?;
        Ok(parsed.warnings.iter().map(Problem::to_string).collect())
    }

    #[test]
    fn each_warning_starts_just_past_its_bound() {
        let heap = |count| "350 3050 40 -10\n".repeat(count);
        for (fine, doubtful, warning) in [
            ("799 0 100 50", "800 0 100 50", "line 6: this bump is wholly off the field"),
            ("770 6070 100 50", "780 6080 100 50", "line 6: this bump is wholly off the field"),
            ("0 900 10 50", "0 900 9.9 50", "line 6: this bump is too sharp"),
            ("0 900 20 -800", "0 900 20 -801", "line 6: this bump is too sharp"),
            ("0 -5700 201 -90", "0 -5800 200 -90", "line 6: this hill covers the start"),
            ("0 -6000 1000 -900", "0 -6000 999 -900", "line 6: this hill covers the start"),
            ("0 -5900 100 5", "0 -5900 100 500", "line 6: this hole covers the start"),
            (&heap(32), &heap(33), "line 38: more than 32 bumps overlap near (350, 3050)"),
        ] {
            assert_eq!(reviewed(fine), Ok(vec![]), "{fine}");
            let said = reviewed(doubtful).unwrap();
            assert!(said.len() == 1 && said[0].starts_with(warning), "{said:?}");
        }
    }

    #[test]
    fn each_warning_about_an_extra_starts_just_past_its_bound() {
        // The first row is on line 6, and a pit of radius 235 is at (0, 1000).
        let reviewed = |rows: &str| {
            let text = format!("9 9 9\n8 8 8\n7 7 7\n1\n0 1000 300 400\n{rows}");
            Vec::from_iter(
                review(parse(text.as_bytes()).unwrap()).unwrap().warnings.iter().map(Problem::to_string),
            )
        };
        for (fine, doubtful, warning) in [
            ("ring 799 0 100", "ring 800 0 100", "line 6: this ring is wholly off the field"),
            ("ice 0 6099 100", "ice 0 6100 100", "line 6: this ice is wholly off the field"),
            ("slide 999 0 100 -50 200 9 4", "slide 1001 0 100 -50 200 9 4", "line 6: this moving bump never"),
            ("pulse 0 0 20 800 4", "pulse 0 0 20 801 4", "line 6: this bump is too sharp"),
            ("ring 0 1000 240", "ring 0 1000 230", "line 6: this ring is over a pit"),
            ("boost 150 1000 90 0", "boost 140 1000 90 0", "line 6: this boost is over a pit"),
            (
                "ring 0 1000 50\npulse 0 1000 300 -400 4",
                "ring 0 1000 50\npulse 0 1000 300 -300 4",
                "line 6: this ring",
            ),
            (
                "slide 0 -5500 100 -50 0 275 4",
                "slide 0 -5500 100 -50 0 280 4",
                "line 6: this moving bump reaches",
            ),
            (
                "pulse 0 0 100 50 4",
                "pulse 0 0 100 50 4\nstart 0 90",
                "line 6: this moving bump reaches the start at (0, 90)",
            ),
            ("start 0 750", "start 0 800", "line 5: this hole covers the start at (0, 800)"),
        ] {
            assert_eq!(reviewed(fine), [""; 0], "{fine}");
            let said = reviewed(doubtful);
            assert!(said.len() == 1 && said[0].starts_with(warning), "{said:?}");
        }
    }

    #[test]
    fn a_start_in_an_open_pulse_is_refused_at_the_pulse() {
        let parsed = parse(b"9 9 9 8 8 8 7 7 7 0\nstart 0 0\npulse 0 0 2000 900 9 0.5").unwrap();
        let said = playable(parsed).unwrap_err().to_string();
        assert!(said.starts_with("line 3: the start at (0, 0) is in a hole"), "{said}");
    }

    #[test]
    fn a_flood_of_one_warning_is_counted() {
        let said = reviewed(&"5000 0 100 50\n".repeat(500)).unwrap();
        assert!(said.len() == MAX_WARNINGS && said[9].ends_with("(and 490 more after it)"), "{said:?}");
    }

    #[test]
    fn no_live_start_is_refused_at_the_hole() {
        let said = reviewed("0 -5900 100 -10\n0 -5900 2000 900").unwrap_err();
        assert!(said.starts_with("line 7: the start at (0, -5900) is in a hole"), "{said}");
    }
}
