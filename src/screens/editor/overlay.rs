//! What is painted on top of the view: pins, the rings' numbers, a jump's figures and the pointer's shape.

use egui::{Align2, CursorIcon, Painter, Pos2, Rect, Stroke, vec2};

use super::drag::Drag;
use super::handles::{self, Handle};
use super::marks;
use super::target::{Target, WIDEST_BODY};
use super::viewport::Viewport;
use crate::level_tools::document::Document;
use crate::level_tools::drawing::Piece;
use crate::level_tools::jump::Jump;
use crate::ui;
use crate::ui::theme::{ACCENT, GOOD, INK, TEXT};

const MOST_PINS: usize = 400;
/// A bump's pin fades in as the pointer comes within this many points.
const PIN_RANGE: f32 = 130.0;

pub fn pins(painter: &Painter, viewport: &Viewport, document: &Document, pointer: Option<Pos2>) {
    let pins = document.pieces().iter().enumerate().filter_map(|(index, piece)| {
        let pin = viewport.pin(piece.center()).filter(|pin| viewport.clear.contains(*pin))?;
        match piece {
            _ if document.selection().contains(index) => Some((pin, ACCENT, 1.0)),
            // A finger cannot look for the pin that alone selects it.
            Piece::Bump(_) if viewport.is_for_fingers && piece.reach() > WIDEST_BODY => {
                Some((pin, TEXT, 1.0))
            }
            Piece::Bump(_) => {
                let nearness = 1.0 - pointer?.distance(pin) / PIN_RANGE;
                (nearness > 0.0).then(|| (pin, TEXT, (2.0 * nearness).min(1.0)))
            }
            Piece::Extra(_) | Piece::Shape(_) => Some((pin, TEXT, 1.0)),
        }
    });
    for (pin, color, opacity) in pins.take(MOST_PINS) {
        painter.circle(
            pin,
            3.0,
            color.gamma_multiply(opacity),
            Stroke::new(1.2, INK.gamma_multiply(opacity)),
        );
    }
}

pub fn ring_numbers(painter: &Painter, viewport: &Viewport, document: &Document) {
    for (number, ring) in (1..).zip(document.level().rings()) {
        let place = viewport.pin(ring.center).map(|pin| pin - vec2(0.0, 17.0));
        if let Some(place) = place.filter(|&place| viewport.clear.contains(place)) {
            painter.circle(place, 10.0, INK, Stroke::new(1.5, GOOD));
            ui::text(painter, place, Align2::CENTER_CENTER, &format!("{number}"), 12.0, GOOD);
        }
    }
}

/// Over the arc, clear of the handles of a pit under it and of the strip above.
pub fn jump_figures(painter: &Painter, viewport: &Viewport, jump: &Jump) {
    let places = jump.flight.iter().filter_map(|&point| viewport.place(point));
    let top = places.min_by(|one, other| one.y.total_cmp(&other.y));
    if let Some(top) = top.filter(|&top| viewport.clear.contains(top)) {
        let end = if jump.is_lost { "falls after" } else { "flies" };
        let words = format!("At {:.0} units/s it {end} {:.0}", jump.speed, jump.length());
        let strip = if viewport.is_for_fingers { 100.0 } else { 64.0 };
        let room = viewport.clear.shrink2(vec2(110.0, 0.0)).with_min_y(viewport.clear.top() + strip);
        handles::label(painter, room.clamp(top - vec2(0.0, 56.0)), &words, marks::jump_color(jump));
    }
}

pub fn selection_box(painter: &Painter, frame: Rect) {
    painter.rect(frame, 2, ACCENT.gamma_multiply(0.12), Stroke::new(1.5, ACCENT), egui::StrokeKind::Inside);
}

pub fn cursor(drag: Option<&Drag>, hover: Target) -> Option<CursorIcon> {
    match (drag, hover) {
        (Some(Drag::Move { .. } | Drag::Reshape { .. } | Drag::Pan), _) => Some(CursorIcon::Grabbing),
        (_, Target::Handle(Handle::Radius)) => Some(CursorIcon::ResizeHorizontal),
        (_, Target::Handle(Handle::Height)) => Some(CursorIcon::ResizeVertical),
        (_, Target::Handle(_) | Target::Piece(_)) => Some(CursorIcon::Grab),
        (Some(Drag::Draw(_)), _) | (_, Target::Ground(_)) => Some(CursorIcon::Crosshair),
        (_, Target::Sky) => None,
    }
}
