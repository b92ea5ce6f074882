//! Everything that can be done to a level. Most edits work on the selection,
//! and whatever they leave alone keeps its numbers to the last bit.

use std::mem::discriminant;

use glam::DVec2;

use super::duplicate;
use super::selection::Selection;
use crate::base::problem::Problem;
use crate::level::extra_limits::SPRING_HEIGHT;
use crate::level::{Color, ExtraKind, World};
use crate::level_tools::drawing::{Drawing, Loose, Measure, Piece};
use crate::level_tools::shape::MIN_WIDTH;

/// Sizing shrinks no radius below this, the least that is drawn exactly.
const NARROWEST: f64 = 10.0;

/// What has a colour, in the order of a look's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Even,
    Odd,
    Marble,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// And selects them. A start takes the place of the one before.
    Add(Vec<Piece>),
    /// Puts the lead exactly there, and the others keep their distances from it.
    MoveTo(DVec2),
    /// For each that has the measure. A height is how tall or how deep, and a negative one turns one into the other.
    Set(Measure, f64),
    /// Adds to each radius, and to each side of a shape.
    Widen(f64),
    /// Lifts each centre: a hill grows, and a hole fills up and then becomes a hill. A spring throws higher.
    Raise(f64),
    /// Gives each boost the heading of this vector, and each slide this sweep.
    Aim(DVec2),
    /// Leads each shape through these points.
    Reshape(Vec<DVec2>),
    /// Makes the lead, a ring, the one that is taken after so many others.
    Reorder(usize),
    /// By so many degrees clockwise, about the [`pivot`].
    Turn(f64),
    /// Distances from the [`pivot`], sizes and heights alike, so that slopes stay as they are.
    Scale(f64),
    /// Lays a copy that joins up with the selection, and selects it.
    Duplicate,
    /// Across the middle of the field.
    Mirror,
    /// Adds and selects the mirror images. A bump on the middle line is its own.
    MirrorCopy,
    /// Hills become holes, and holes hills.
    Invert,
    /// Leaves each shape's bumps in its place.
    BreakUp,
    Delete,
    Paint(Part, Color),
    SetWorld(Option<World>),
    Replace(Drawing),
}

/// The mean of their points, which turning them leaves where it is.
pub fn pivot<'a>(pieces: impl Iterator<Item = &'a Piece>) -> DVec2 {
    let points = Vec::from_iter(pieces.flat_map(Piece::points));
    (points.iter().sum::<DVec2>() / points.len().max(1) as f64).round()
}

impl Edit {
    /// Whether it can be a later form of the same gesture.
    pub(super) fn revises(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Paint(part, _), Self::Paint(earlier_part, _)) => part == earlier_part,
            (Self::Set(measure, _), Self::Set(earlier_measure, _)) => measure == earlier_measure,
            _ => discriminant(self) == discriminant(earlier),
        }
    }

    pub(super) fn make(&self, drawing: &Drawing, selection: &mut Selection) -> Result<Drawing, Problem> {
        let mut look = drawing.look();
        let mut pieces = drawing.pieces().to_vec();
        let chosen = Vec::from_iter(selection.iter().map(|index| &drawing.pieces()[index]));
        let lead = selection.lead.map_or(DVec2::ZERO, |index| pieces[index].center());
        let pivot = pivot(chosen.iter().copied());
        let mut change = |change: &dyn Fn(&mut Loose)| {
            for index in selection.iter() {
                pieces[index] = pieces[index].changed(change)?;
            }
            Ok::<(), Problem>(())
        };
        match *self {
            Self::MoveTo(to) => change(&|piece| piece.move_points(|own| follow(own, lead, to)))?,
            Self::Set(Measure::Height, size) => {
                change(&|piece| piece.adjust(Measure::Height, |old| if old > 0.0 { size } else { -size }))?;
            }
            Self::Set(measure, value) => change(&|piece| piece.adjust(measure, |_| value))?,
            Self::Widen(by) => change(&|piece| widen(piece, by))?,
            Self::Raise(by) => change(&|piece| raise(piece, by))?,
            Self::Aim(way) => change(&|piece| aim(piece, way))?,
            Self::Reshape(ref points) => change(&|piece| {
                if let Loose::Plan(plan) = piece {
                    plan.points.clone_from(points);
                }
            })?,
            Self::Turn(degrees) => change(&|piece| turn(piece, degrees, pivot))?,
            Self::Scale(factor) => change(&|piece| scale(piece, factor, pivot))?,
            Self::Mirror => change(&mirror)?,
            Self::Invert => change(&|piece| piece.adjust(Measure::Height, |height| -height))?,
            Self::Add(ref added) => *selection = add(&mut pieces, added),
            Self::Reorder(place) => reorder(&mut pieces, selection, place),
            Self::Duplicate => duplicate::lay_copy(&mut pieces, selection)?,
            Self::MirrorCopy => {
                let twins = twins(&chosen)?;
                *selection = add(&mut pieces, &twins);
            }
            Self::BreakUp => (pieces, *selection) = broken_up(&pieces, selection),
            Self::Delete => {
                let kept = pieces.into_iter().enumerate().filter(|(index, _)| !selection.contains(*index));
                pieces = kept.map(|(_, piece)| piece).collect();
                *selection = Selection::default();
            }
            Self::Paint(part, color) => look.colors[part as usize] = color,
            Self::SetWorld(world) => look.world = world,
            Self::Replace(ref other) => {
                *selection = Selection::default();
                return Ok(other.clone());
            }
        }
        Ok(Drawing::new(look, pieces))
    }
}

/// A coordinate that the lead keeps is kept by all, to the last bit.
fn follow(own: DVec2, lead: DVec2, to: DVec2) -> DVec2 {
    DVec2::select(to.cmpeq(lead), own, to + (own - lead))
}

fn widen(piece: &mut Loose, by: f64) {
    piece.adjust(Measure::Radius, |radius| (radius + by).max(NARROWEST.min(radius)));
    piece.adjust(Measure::Width, |width| (width + 2.0 * by).max(MIN_WIDTH));
}

fn raise(piece: &mut Loose, by: f64) {
    piece.adjust(Measure::Height, |height| height - by);
    piece.adjust(Measure::Throw, |throw| (throw + by).clamp(*SPRING_HEIGHT.start(), *SPRING_HEIGHT.end()));
}

fn aim(piece: &mut Loose, way: DVec2) {
    piece.adjust(Measure::Heading, |_| way.x.atan2(way.y).to_degrees().round());
    piece.adjust_sweep(|_| way.round());
}

fn turn(piece: &mut Loose, degrees: f64, pivot: DVec2) {
    let rotation = DVec2::from_angle(-degrees.to_radians());
    piece.move_points(|point| (pivot + rotation.rotate(point - pivot)).round());
    piece.adjust_sweep(|sweep| rotation.rotate(sweep).round());
    piece.adjust(Measure::Heading, |heading| 180.0 - (180.0 - heading - degrees).round().rem_euclid(360.0));
}

fn scale(piece: &mut Loose, factor: f64, pivot: DVec2) {
    piece.move_points(|point| (pivot + (point - pivot) * factor).round());
    piece.adjust_sweep(|sweep| (sweep * factor).round());
    piece.adjust(Measure::Radius, |radius| (radius * factor).round().max(NARROWEST.min(radius)));
    piece.adjust(Measure::Width, |width| (width * factor).max(MIN_WIDTH));
    piece.adjust(Measure::Height, |height| (height * factor).round());
}

fn mirror(piece: &mut Loose) {
    let flip = |vector: DVec2| vector.with_x(-vector.x);
    piece.move_points(flip);
    piece.adjust_sweep(flip);
    piece.adjust(Measure::Heading, |heading| -heading);
}

fn twins(pieces: &[&Piece]) -> Result<Vec<Piece>, Problem> {
    let mut twins = Vec::new();
    for &piece in pieces.iter().filter(|piece| !piece.is_extra(ExtraKind::Start)) {
        twins.extend(Some(piece.changed(mirror)?).filter(|twin| twin != piece));
    }
    Ok(twins)
}

pub(super) fn add(pieces: &mut Vec<Piece>, added: &[Piece]) -> Selection {
    if added.iter().any(|piece| piece.is_extra(ExtraKind::Start)) {
        pieces.retain(|piece| !piece.is_extra(ExtraKind::Start));
    }
    let first = pieces.len();
    pieces.extend_from_slice(added);
    (first..pieces.len()).collect()
}

/// The rings change places among themselves, and nothing else moves in the list.
fn reorder(pieces: &mut [Piece], selection: &mut Selection, place: usize) {
    let slots = Vec::from_iter((0..pieces.len()).filter(|&index| pieces[index].is_extra(ExtraKind::Ring)));
    let Some(from) = slots.iter().position(|&slot| Some(slot) == selection.lead) else { return };
    let to = place.min(slots.len() - 1);
    let mut rings = Vec::from_iter(slots.iter().map(|&slot| pieces[slot].clone()));
    let ring = rings.remove(from);
    rings.insert(to, ring);
    for (&slot, ring) in slots.iter().zip(rings) {
        pieces[slot] = ring;
    }
    *selection = Selection::from_iter([slots[to]]);
}

fn broken_up(pieces: &[Piece], selection: &Selection) -> (Vec<Piece>, Selection) {
    let mut parts = Vec::new();
    let mut selected = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let first = parts.len();
        match piece.shape().filter(|_| selection.contains(index)) {
            Some(shape) => parts.extend(shape.bumps().iter().copied().map(Piece::Bump)),
            None => parts.push(piece.clone()),
        }
        selected.extend((first..parts.len()).filter(|_| selection.contains(index)));
    }
    (parts, selected.into_iter().collect())
}
