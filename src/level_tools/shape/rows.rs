//! Lays a shape's bumps in one or two rows along its line.
//! Each bump stands for an equal piece of its row, so shapes that meet end to end add up without a seam.

use glam::DVec2;

use super::{Curve, Form, Plan};
use crate::ground::FIELD;
use crate::level::Bump;

/// The area of a bump's section, in radii times its height.
const SECTION_AREA: f64 = 16.0 / 15.0;
/// A row breaks off where it comes nearer to the line than this share of its offset, as inside a tight bend.
const LEAST_CLEARANCE: f64 = 0.75;
const LEVELLING_PASSES: usize = 4;

struct Layout {
    radius: f64,
    /// Of each row: how far it is to the left of the line, and where in its piece of the row a bump stands.
    /// Two rows are out of step, so that their ripples cancel between them.
    rows: Vec<(f64, f64)>,
    /// The bumps of one row over a point of its crest. With a whole number, one begins just where another ends.
    /// More are smoother, and slower to draw.
    depth: f64,
}

impl Layout {
    fn of(plan: &Plan) -> Self {
        let half = 0.5 * plan.width;
        let pair = vec![(half, 0.25), (-half, 0.75)];
        match plan.form {
            Form::Wall | Form::Island => Self { radius: half.round(), rows: vec![(0.0, 0.5)], depth: 5.0 },
            Form::Channel => Self { radius: half.round(), rows: pair, depth: 7.0 },
            // Two rows a radius apart have a level top between them.
            Form::Ridge | Form::Descent => Self { radius: plan.width, rows: pair, depth: 6.0 },
        }
    }
}

/// A bump that has yet to be rounded.
struct Rough {
    center: DVec2,
    /// In shares of the shape's height: its own, and that of the row at its centre.
    height: f64,
    crest: f64,
}

/// A point of a row, after how far along the shape's line it is.
type Station = (f64, DVec2);

pub fn lay(plan: &Plan, curve: &Curve) -> Vec<Bump> {
    if plan.form == Form::Island {
        return island(plan);
    }
    let layout = Layout::of(plan);
    let distances = distances(plan, curve, layout.radius);
    let crest_at = |distance: f64| match plan.form {
        Form::Descent => (1.0 - distance / curve.length()).clamp(0.0, 1.0),
        _ => 1.0,
    };
    let mut rough = Vec::new();
    for &(offset, phase) in &layout.rows {
        for run in runs(curve, &distances, offset) {
            rough.extend(along(&run, &layout, phase, crest_at));
        }
    }
    rounded(&rough, &levelled(&rough, layout.radius), layout.radius, plan.height)
}

/// A hill, and a smaller hole that takes its top off and leaves it very slightly dished.
fn island(plan: &Plan) -> Vec<Bump> {
    let DVec2 { x, y } = plan.points[0];
    let hole = (-2.1 * plan.height).round();
    vec![
        Bump { x, y, radius: plan.width, height: plan.height - hole },
        Bump { x, y, radius: (0.8 * plan.width).round(), height: hole },
    ]
}

/// Where along the line its rows are traced. They go on past an end that is to have its full height:
/// the top of a descent, and one at the field's edge.
fn distances(plan: &Plan, curve: &Curve, radius: f64) -> Vec<f64> {
    let length = curve.length();
    let is_at_edge = |distance: f64| curve.at(distance).abs().cmpge(FIELD).any();
    let before = (plan.form == Form::Descent || is_at_edge(0.0)).then_some(-radius);
    let after = (plan.form != Form::Descent && is_at_edge(length)).then_some(length + radius);
    before.into_iter().chain(curve.stations().map(|(distance, _)| distance)).chain(after).collect()
}

/// The unbroken parts of the row at this offset.
fn runs(curve: &Curve, distances: &[f64], offset: f64) -> Vec<Vec<Station>> {
    let stations =
        Vec::from_iter(distances.iter().map(|&distance| (distance, curve.beside(distance, offset))));
    let is_kept = |&[(from, start), (to, end)]: &[Station; 2]| {
        let runs_forward = (end - start).dot(curve.at(to) - curve.at(from)) > 0.0;
        offset == 0.0 || runs_forward && curve.distance_to(end) >= LEAST_CLEARANCE * offset.abs()
    };
    let mut runs: Vec<Vec<Station>> = Vec::new();
    for [start, end] in stations.windows(2).map(|pair| [pair[0], pair[1]]).filter(is_kept) {
        match runs.last_mut().filter(|run| run.last() == Some(&start)) {
            Some(run) => run.push(end),
            None => runs.push(vec![start, end]),
        }
    }
    runs
}

fn along(run: &[Station], layout: &Layout, phase: f64, crest_at: impl Fn(f64) -> f64) -> Vec<Rough> {
    let row = Curve::of_vertices(run.iter().map(|&(_, point)| point).collect());
    let lengths = Vec::from_iter(row.stations().map(|(length, _)| length));
    let count = (row.length() * layout.depth / (2.0 * layout.radius)).round().max(1.0);
    let spacing = row.length() / count;
    let lay_one = |index: usize| {
        let length = (index as f64 + phase) * spacing;
        let next = lengths.partition_point(|&each| each <= length).clamp(1, run.len() - 1);
        let share = (length - lengths[next - 1]) / (lengths[next] - lengths[next - 1]).max(f64::EPSILON);
        let crest = crest_at(run[next - 1].0 + (run[next].0 - run[next - 1].0) * share);
        Rough { center: row.at(length), height: crest * spacing / (SECTION_AREA * layout.radius), crest }
    };
    (0..count as usize).map(lay_one).collect()
}

/// Their heights, lowered where rows crowd together, as in a hairpin, so that the crest stays even.
fn levelled(rough: &[Rough], radius: f64) -> Vec<f64> {
    let mut heights = Vec::from_iter(rough.iter().map(|bump| bump.height));
    for _ in 0..LEVELLING_PASSES {
        let bump =
            |(rough, &height): (&Rough, &f64)| Bump { x: rough.center.x, y: rough.center.y, radius, height };
        let bumps = Vec::from_iter(rough.iter().zip(&heights).map(bump));
        for (own, height) in rough.iter().zip(&mut heights) {
            let sum: f64 = bumps.iter().map(|bump| bump.depth_at(own.center)).sum();
            *height = (*height * own.crest / sum.max(f64::EPSILON)).min(own.height);
        }
    }
    heights
}

/// What rounding takes from one height goes to the next, so that a slope has no steps.
fn rounded(rough: &[Rough], shares: &[f64], radius: f64, full_height: f64) -> Vec<Bump> {
    let mut owed = 0.0;
    let round = |(rough, share): (&Rough, &f64)| {
        let exact = share * full_height + owed;
        owed = exact - exact.round();
        let DVec2 { x, y } = rough.center.round() + 0.0;
        Bump { x, y, radius, height: exact.round() }
    };
    rough.iter().zip(shares).map(round).collect()
}
