//! What is under the pointer: a handle, a piece, the ground or nothing.

use egui::Pos2;
use glam::{DVec2, Vec3Swizzles};

use super::handles::{self, Handle};
use super::viewport::Viewport;
use crate::level::Extra;
use crate::level_tools::document::Document;
use crate::level_tools::drawing::Piece;
use crate::level_tools::shape::Form;

/// A piece is picked within this share of its reach. A bump's skirt is too flat to be seen.
const BODY: f64 = 0.8;
/// A piece that reaches further is ground to build on, and is picked only by its pins.
pub const WIDEST_BODY: f64 = 450.0;
/// A shape that is driven on is picked within this many units of its edges.
const EDGE: f64 = 70.0;
/// Pins that are closer than this many points lie on each other.
const STACKED: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Handle(Handle),
    Piece(usize),
    Ground(DVec2),
    Sky,
}

impl Target {
    pub fn at(place: Pos2, viewport: &Viewport, document: &Document) -> Self {
        let handles = handles::placed(viewport, document).into_iter();
        let gripped = handles
            .map(|(handle, grip)| (handle, grip.distance(place)))
            .filter(|&(_, gap)| gap <= viewport.grip());
        if let Some((handle, _)) = gripped.min_by(|(_, one), (_, other)| one.total_cmp(other)) {
            return Self::Handle(handle);
        }
        let spot = viewport.on_ground(place).map(|point| point.xy());
        // The smallest, since it could be reached nowhere else.
        let by_body = || {
            least(document.pieces(), |_, piece| covers(piece, spot?, viewport.seconds).then(|| piece.reach()))
        };
        let piece = by_pin(place, viewport, document).or_else(by_body);
        piece.map(Self::Piece).or(spot.map(Self::Ground)).unwrap_or(Self::Sky)
    }
}

/// Of pins that lie on each other, a selected one is on top.
pub fn by_pin(place: Pos2, viewport: &Viewport, document: &Document) -> Option<usize> {
    least(document.pieces(), |index, piece| {
        let gap = viewport.pins(piece).map(|pin| pin.distance(place)).fold(f32::INFINITY, f32::min);
        let favor = || if document.selection().contains(index) { STACKED } else { 0.0 };
        (gap <= viewport.grip()).then(|| f64::from(gap - favor()))
    })
}

/// The next older piece with the same centre, and after the oldest the newest. It may be the piece itself.
pub fn next_in_stack(pieces: &[Piece], index: usize) -> usize {
    let mut others = (0..index).rev().chain((index..pieces.len()).rev());
    others.find(|&other| pieces[other].center() == pieces[index].center()).unwrap_or(index)
}

/// The index of the piece that measures least; of equals, the newest.
pub fn least(pieces: &[Piece], measure: impl Fn(usize, &Piece) -> Option<f64>) -> Option<usize> {
    let measured =
        pieces.iter().enumerate().rev().filter_map(|(index, piece)| Some((index, measure(index, piece)?)));
    measured.min_by(|(_, one), (_, other)| one.total_cmp(other)).map(|(index, _)| index)
}

fn covers(piece: &Piece, spot: DVec2, seconds: f64) -> bool {
    let reach = piece.reach();
    let distance = match piece {
        Piece::Shape(shape) if shape.plan().form != Form::Wall => {
            return (shape.curve().distance_to(spot) - reach).abs() < EDGE.min(0.3 * reach);
        }
        Piece::Shape(shape) => shape.curve().distance_to(spot),
        Piece::Extra(Extra::Mover(mover)) => mover.bump_at(seconds).center().distance(spot),
        _ => piece.center().distance(spot),
    };
    distance < BODY * reach && reach <= WIDEST_BODY
}
