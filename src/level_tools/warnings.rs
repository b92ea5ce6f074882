//! What is doubtful in a level that is within the limits,
//! and the one thing that makes such a level unplayable: no ground to start on.

use crate::base::problem::Problem;
use crate::ground::{FIELD, Landscape};
use crate::level::limits::Row;
use crate::level::{Bump, Level, Parsed};
use crate::physics::tuning::RADIUS;
use crate::race::Course;

/// Exact drawing and contact are promised from this radius up, and for heights up to this many radii.
const EXACT_RADIUS: f64 = 10.0;
const EXACT_HEIGHT_IN_RADII: f64 = 40.0;
/// More bumps than this on one square draw slowly.
const QUICK_OVERLAP: usize = 32;
/// The ground at the start may be this many units off the plain unremarked.
const START_TOLERANCE: f64 = RADIUS / 4.0;
/// Of each kind; the last one counts the rest.
const MAX_WARNINGS: usize = 10;

/// A problem, and the index of the bump that it is about.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub bump: usize,
    pub problem: Problem,
}

/// Refuses a file whose level has no live start.
pub fn playable(parsed: Parsed) -> Result<Parsed, Problem> {
    match check_start(&parsed.level) {
        Ok(()) => Ok(parsed),
        Err(Finding { bump, problem }) => Err(parsed.at_row(Row::Bump(bump), problem)),
    }
}

/// As [`playable`], and adds the level's warnings to those of its file.
pub fn review(parsed: Parsed) -> Result<Parsed, Problem> {
    let mut parsed = playable(parsed)?;
    for Finding { bump, problem } in warnings(&parsed.level) {
        parsed.warnings.push(parsed.at_row(Row::Bump(bump), problem));
    }
    parsed.warnings.sort_by_key(Problem::line);
    Ok(parsed)
}

pub fn check_start(level: &Level) -> Result<(), Finding> {
    Course::new(level).map(drop).map_err(|error| {
        let deepest = depths_at_start(level).max_by(|(_, one), (_, other)| one.total_cmp(other));
        let problem = Problem::new(error.to_string(), "move this hole, or make it smaller or shallower");
        Finding { bump: deepest.map_or(0, |(bump, _)| bump), problem }
    })
}

/// For a level that is within the limits.
pub fn warnings(level: &Level) -> Vec<Finding> {
    let mut findings = each_bump(level, off_the_field);
    findings.extend(each_bump(level, too_sharp));
    findings.extend(covered_start(level));
    findings.extend(deep_overlap(level));
    findings
}

fn each_bump(level: &Level, judge: fn(&Bump) -> Option<Problem>) -> Vec<Finding> {
    let mut all = (level.bumps.iter().enumerate())
        .filter_map(|(index, bump)| Some(Finding { bump: index, problem: judge(bump)? }));
    let mut told: Vec<_> = all.by_ref().take(MAX_WARNINGS).collect();
    if let (Some(last), untold @ 1..) = (told.last_mut(), all.count()) {
        last.problem.message += &format!(" (and {untold} more after it)");
    }
    told
}

fn off_the_field(bump: &Bump) -> Option<Problem> {
    (!bump.touches(-FIELD, FIELD)).then(|| {
        let help = "the field spans x from -700 to 700 and y from -6000 to 6000, and x comes first";
        Problem::new("this bump is wholly off the field", help)
    })
}

fn too_sharp(bump: &Bump) -> Option<Problem> {
    let radius = EXACT_RADIUS.max(bump.height.abs() / EXACT_HEIGHT_IN_RADII);
    (bump.radius < radius && bump.touches(-FIELD, FIELD)).then(|| {
        let help = format!("at this height, give it a radius of {} or more", radius.ceil());
        Problem::new("this bump is too sharp to be drawn and touched exactly", help)
    })
}

fn covered_start(level: &Level) -> Option<Finding> {
    let (bump, _) =
        depths_at_start(level).max_by(|(_, one), (_, other)| one.abs().total_cmp(&other.abs()))?;
    let depth: f64 = depths_at_start(level).map(|(_, depth)| depth).sum();
    let kind = if level.bumps[bump].height > 0.0 { "hole" } else { "hill" };
    let help = "move it, unless you mean the marble to start on it or, if it is deadly, beside it";
    let problem = Problem::new(format!("this {kind} covers the start at (0, -5900)"), help);
    (depth.abs() > START_TOLERANCE).then_some(Finding { bump, problem })
}

/// How far each bump that covers the usual start lowers the ground there.
fn depths_at_start(level: &Level) -> impl Iterator<Item = (usize, f64)> {
    let start = Course::USUAL_START;
    let covering = level.bumps.iter().enumerate().filter(move |(_, bump)| bump.touches(start, start));
    covering.map(move |(index, bump)| (index, -Landscape::of_bumps(&[*bump]).still().height(start)))
}

fn deep_overlap(level: &Level) -> Option<Finding> {
    let crowded = level.first_crowded_square(QUICK_OVERLAP)?;
    let message = format!(
        "more than {QUICK_OVERLAP} bumps overlap near ({}, {}), which draws slowly",
        crowded.center.x, crowded.center.y
    );
    Some(Finding { bump: crowded.bump, problem: Problem::new(message, "use fewer or smaller bumps there") })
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
            ("0 -5900 100 5", "0 -5900 100 500", "line 6: this hole covers the start"),
            (&heap(32), &heap(33), "line 38: more than 32 bumps overlap near (350, 3050)"),
        ] {
            assert_eq!(reviewed(fine), Ok(vec![]), "{fine}");
            let said = reviewed(doubtful).unwrap();
            assert!(said.len() == 1 && said[0].starts_with(warning), "{said:?}");
        }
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
