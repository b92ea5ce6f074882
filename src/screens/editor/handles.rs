//! The selection's handles: which it has, where they are in the window and how they look.

use egui::{Align2, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use glam::DVec2;

use super::viewport::Viewport;
use crate::level::heading_vector;
use crate::level_tools::document::Document;
use crate::level_tools::drawing::{Measure, Piece};
use crate::level_tools::shape::MAX_POINTS;
use crate::ui::theme::{ACCENT, INK, TEXT};
use crate::ui::{self, keys};

/// From the lead's pin up to its height handle, in points.
const STALK: f32 = 34.0;
/// From a boost's rim to its handle, in units.
const BOOST_ARROW: f64 = 90.0;
/// From the corners of a group's pins to its handles, in points.
const GROUP_MARGIN: f32 = 30.0;
/// Handles for fingers are so many times as large.
const ENLARGEMENT: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    /// Or a shape's width.
    Radius,
    Height,
    /// A boost's heading, or the end of a slide's sweep.
    Aim,
    /// Of a shape's line.
    Point(usize),
    /// After that point. Dragging it adds one.
    Bend(usize),
    Turn,
    Scale,
}

fn scale(viewport: &Viewport) -> f32 {
    if viewport.is_for_fingers { ENLARGEMENT } else { 1.0 }
}

pub fn placed(viewport: &Viewport, document: &Document) -> Vec<(Handle, Pos2)> {
    let Some(lead) = document.lead() else { return Vec::new() };
    let mut handles = sizing(viewport, lead);
    let mut on_ground = Vec::from_iter(aim_of(lead).map(|aim| (Handle::Aim, lead.center() + aim)));
    match lead.shape() {
        _ if document.selected().len() > 1 => handles.extend(of_group(viewport, document)),
        Some(shape) if shape.plan().points.len() > 1 => {
            let points = &shape.plan().points;
            on_ground.extend((0..).map(Handle::Point).zip(points.iter().copied()));
            let bends = (0..points.len()).filter(|_| points.len() < MAX_POINTS);
            on_ground.extend(
                bends.filter_map(|index| Some((Handle::Bend(index), shape.curve().middle_after(index)?))),
            );
        }
        _ => {}
    }
    handles.extend(on_ground.into_iter().filter_map(|(handle, at)| Some((handle, viewport.pin(at)?))));
    handles
}

/// From its centre to its handle.
pub fn aim_of(piece: &Piece) -> Option<DVec2> {
    let heading = piece
        .measure(Measure::Heading)
        .map(|heading| heading_vector(heading) * (piece.reach() + BOOST_ARROW));
    heading.or(piece.measure(Measure::SweepX).zip(piece.measure(Measure::SweepY)).map(DVec2::from))
}

/// The way over the field in which it is widened: to the right of the picture or, for a line across that, nearer.
pub fn widening(viewport: &Viewport, piece: &Piece) -> DVec2 {
    let Some(shape) = piece.shape().filter(|shape| shape.plan().points.len() > 1) else {
        return viewport.right;
    };
    let across = shape.curve().beside(shape.grip_distance(), 1.0) - shape.curve().at(shape.grip_distance());
    across * across.dot(viewport.right - 0.5 * viewport.right.perp()).signum()
}

/// Kept in the clear, however tall or wide the piece is, while it is in the picture.
fn sizing(viewport: &Viewport, piece: &Piece) -> Vec<(Handle, Pos2)> {
    let center = piece.center();
    let Some(pin) = viewport.pin(center).filter(|_| viewport.shows(center)) else { return Vec::new() };
    let rim =
        viewport.pin(center + widening(viewport, piece) * piece.reach()).filter(|_| piece.reach() > 0.0);
    let radius = rim.map(|rim| (Handle::Radius, rim + vec2(viewport.grip(), 0.0)));
    // It leans away from a shape's line, which has handles of its own.
    let lean = if piece.shape().is_some() { 0.7 * STALK } else { 0.0 };
    let height = stature(piece).map(|_| (Handle::Height, pin - scale(viewport) * vec2(lean, STALK)));
    height.into_iter().chain(radius).map(|(handle, place)| (handle, viewport.clear.clamp(place))).collect()
}

fn of_group(viewport: &Viewport, document: &Document) -> Vec<(Handle, Pos2)> {
    let pins = document.selected().flat_map(|piece| viewport.pins(piece));
    let frame = pins
        .fold(Rect::NOTHING, |frame, pin| frame.union(Rect::from_pos(pin)))
        .expand(scale(viewport) * GROUP_MARGIN);
    if !frame.intersects(viewport.clear) {
        return Vec::new();
    }
    let corners = [(Handle::Turn, frame.left_top()), (Handle::Scale, frame.left_bottom())];
    corners.map(|(handle, corner)| (handle, viewport.clear.clamp(corner))).into()
}

/// Its height, depth or throw, by name. The file's signs surprise everybody, so the editor shows none.
pub fn stature(piece: &Piece) -> Option<(&'static str, f64)> {
    let height = piece
        .measure(Measure::Height)
        .map(|height| (if height > 0.0 { "Depth" } else { "Height" }, height.abs()));
    height.or(piece.measure(Measure::Throw).map(|throw| ("Height", throw)))
}

/// The `lit` one says what it is.
pub fn paint(painter: &Painter, viewport: &Viewport, document: &Document, lit: Option<Handle>) {
    let Some(lead) = document.lead() else { return };
    let pin = viewport.pin(lead.center());
    let scale = scale(viewport);
    for (handle, place) in placed(viewport, document) {
        let fill = if lit == Some(handle) { TEXT } else { ACCENT };
        let disc = |radius: f32| painter.circle(place, scale * radius, fill, Stroke::new(1.5, INK));
        let arrows = |ways: &[Vec2]| {
            disc(9.0);
            ways.iter().for_each(|&way| arrowhead(painter, place, scale * way));
        };
        let outward = pin.map_or(Vec2::X, |pin| (place - pin).normalized());
        match handle {
            Handle::Radius if lead.shape().is_some() => arrows(&[outward, -outward]),
            Handle::Radius => arrows(&[Vec2::X, -Vec2::X]),
            Handle::Height => {
                if let Some(pin) = pin.filter(|pin| pin.y > place.y) {
                    painter.line_segment([pin + 4.0 * outward, place], Stroke::new(1.5, ACCENT));
                }
                arrows(&[Vec2::Y, -Vec2::Y]);
            }
            Handle::Aim => arrows(&[outward]),
            Handle::Scale => arrows(&[vec2(0.7, -0.7), vec2(-0.7, 0.7)]),
            Handle::Turn => {
                disc(9.0);
                let arc = (0..=9_u8).map(|step| place + scale * 4.5 * Vec2::angled(0.5 * f32::from(step)));
                painter.line(arc.collect(), Stroke::new(1.6, INK));
                arrowhead(painter, place - scale * vec2(2.5, 4.0), scale * Vec2::X);
            }
            Handle::Point(_) => _ = disc(6.5),
            Handle::Bend(_) => _ = painter.circle(place, scale * 4.5, INK, Stroke::new(2.0, fill)),
        }
        if lit == Some(handle) {
            let rise = if viewport.is_for_fingers { 50.0 } else { 25.0 };
            label(painter, place - vec2(0.0, rise), &caption(handle, lead), TEXT);
        }
    }
}

fn arrowhead(painter: &Painter, place: Pos2, way: Vec2) {
    let corners = [way * 6.8, way * 1.6 - way.rot90() * 3.6, way * 1.6 + way.rot90() * 3.6];
    painter.add(Shape::convex_polygon(corners.map(|corner| place + corner).into(), INK, Stroke::NONE));
}

fn caption(handle: Handle, lead: &Piece) -> String {
    let (name, number) = match (handle, lead.measure(Measure::Heading)) {
        (Handle::Radius, _) if lead.shape().is_some() => ("Width", 2.0 * lead.reach()),
        (Handle::Radius, _) => ("Radius", lead.reach()),
        (Handle::Height, _) => stature(lead).unwrap_or_default(),
        (Handle::Aim, Some(heading)) => ("Heading", heading),
        (Handle::Aim, None) => ("Sweep", aim_of(lead).map_or(0.0, DVec2::length)),
        (Handle::Point(_), _) => return "Move this point".to_owned(),
        (Handle::Bend(_), _) => return "Bend it here".to_owned(),
        (Handle::Turn, _) => return "Turn".to_owned(),
        (Handle::Scale, _) => return "Scale".to_owned(),
    };
    format!("{name} {number:.0}")
}

pub fn label(painter: &Painter, center: Pos2, words: &str, color: egui::Color32) {
    ui::plate(
        painter,
        Rect::from_center_size(center, vec2(keys::width_of(painter, words, 13.0) + 18.0, 22.0)),
    );
    ui::text(painter, center, Align2::CENTER_CENTER, words, 13.0, color);
}
