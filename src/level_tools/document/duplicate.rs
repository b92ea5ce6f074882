//! Where a duplicate goes, so that copies in a row make a wall and not an egg box.

use glam::DVec2;

use super::edit::{add, pivot};
use super::selection::Selection;
use crate::base::problem::Problem;
use crate::ground::on_field;
use crate::level::{Extra, ExtraKind};
use crate::level_tools::drawing::Piece;
use crate::level_tools::shape::Form;

/// In radii. Of the spacings at which a row's crest is level, this is the widest with flanks that are nearly so.
const JOINING_STEP: f64 = 0.69;
/// In radii: bumps that are further apart are no row.
const WIDEST_ROW_STEP: f64 = 1.25;
/// In radii. Rings are not meant to touch.
const RING_STEP: f64 = 6.0;

pub fn lay_copy(pieces: &mut Vec<Piece>, selection: &mut Selection) -> Result<(), Problem> {
    let indexes = Vec::from_iter(selection.iter().filter(|&index| !pieces[index].is_extra(ExtraKind::Start)));
    let chosen = Vec::from_iter(indexes.iter().map(|&index| &pieces[index]));
    let Some(first) = chosen.first() else {
        return Err(Problem::new("a level has only one start", "drag it to move it"));
    };
    let repeated = selection.original.map(|original| first.center() - pieces[original].center());
    let onward = DVec2::Y * length_up_the_course(&chosen);
    let middle = pivot(chosen.iter().copied());
    let steps = repeated.into_iter().chain(row_step(&chosen)).chain([onward]).map(DVec2::round);
    let step = steps.into_iter().find(|&step| step != DVec2::ZERO && on_field(middle + step));
    let step = step.unwrap_or(-onward.round());

    let copies = chosen.iter().map(|piece| piece.moved(step)).collect::<Result<Vec<_>, _>>()?;
    *selection = add(pieces, &copies);
    selection.original = Some(indexes[0]);
    Ok(())
}

/// From the start of a shape or of an even row to where it would go on.
fn row_step(chosen: &[&Piece]) -> Option<DVec2> {
    if let [Piece::Shape(shape)] = chosen {
        let points = &shape.plan().points;
        return Some(points[points.len() - 1] - points[0]);
    }
    let [first, .., last] = chosen else { return None };
    let spacing = (last.center() - first.center()) / (chosen.len() - 1) as f64;
    let is_in_row = |(place, piece): (usize, &&Piece)| {
        let miss = piece.center().distance(first.center() + spacing * place as f64);
        piece.shape().is_none() && piece.reach() == first.reach() && miss <= 0.1 * first.reach()
    };
    let is_row =
        spacing.length() <= WIDEST_ROW_STEP * first.reach() && chosen.iter().enumerate().all(is_in_row);
    is_row.then(|| spacing * chosen.len() as f64)
}

/// With half a step at each end.
fn length_up_the_course(chosen: &[&Piece]) -> f64 {
    let mut near = f64::INFINITY;
    let mut far = f64::NEG_INFINITY;
    for piece in chosen {
        let step = match piece {
            Piece::Extra(Extra::Ring(ring)) => RING_STEP * ring.radius,
            Piece::Extra(Extra::Disc(disc)) => disc.radius,
            Piece::Shape(shape) if shape.plan().form == Form::Island => 1.5 * shape.plan().width,
            // One that runs up the course joins at its very ends.
            Piece::Shape(shape) if runs_up_the_course(&shape.plan().points) => 0.0,
            _ => JOINING_STEP * piece.reach(),
        };
        for point in piece.points() {
            near = near.min(point.y - 0.5 * step);
            far = far.max(point.y + 0.5 * step);
        }
    }
    (far - near).max(1.0)
}

fn runs_up_the_course(points: &[DVec2]) -> bool {
    let way = (points[points.len() - 1] - points[0]).abs();
    way.y > way.x
}
