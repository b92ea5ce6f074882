//! What is drawn over the level: rings round the bumps, the solver's line and the marble at the start,
//! which are part of the scene, and the pins and handles, which are painted on top.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::viewport::{Handle, Target, Viewport};
use crate::level::{Bump, Color};
use crate::level_tools::brush::Brush;
use crate::level_tools::document::Document;
use crate::level_tools::finish_check::FinishCheck;
use crate::physics::tuning::RADIUS;
use crate::render::{Ball, Light, Pattern, Rod};
use crate::ui;
use crate::ui::theme::{ACCENT, DANGER, GOOD, INK, MUTED, TEXT};
use crate::view::editor::preview::Preview;

const RING_SEGMENTS: u32 = 32;
/// Of a larger selection, the rest show by their pins alone.
const MOST_RINGS: usize = 40;
const MOST_PINS: usize = 400;
/// Pins fade in as the pointer comes within this many points.
const PIN_RANGE: f32 = 130.0;
const TICKS_PER_SEGMENT: usize = 6;
/// Of the dark edge along rings and lines, in points.
const EDGE_WIDTH: f64 = 0.8;

/// The look of the solver's line.
pub fn line_color(finish_check: &FinishCheck) -> Color32 {
    match &finish_check.run {
        _ if finish_check.is_stale => MUTED,
        Some(run) if run.time.is_some() => GOOD,
        _ => DANGER,
    }
}

/// The solver's line in pieces, with gaps where the marble fell.
pub fn line_segments(finish_check: &FinishCheck) -> impl Iterator<Item = [DVec3; 2]> {
    let points = || finish_check.run.iter().flat_map(|run| run.trail.iter().step_by(TICKS_PER_SEGMENT));
    let unbroken = points().zip(points().skip(1)).filter(|(from, to)| from.falls == to.falls);
    unbroken.map(|(from, to)| [from.position, to.position])
}

pub fn marble(preview: &Preview) -> Ball {
    Ball {
        center: preview.start,
        radius: RADIUS,
        turn: DQuat::IDENTITY,
        color: preview.terrain.level.marble.into(),
        pattern: Pattern::Swirl,
        opacity: 1.0,
        floor: preview.terrain.landscape.at(0.0).height(preview.start.xy()),
        shows_through: true,
    }
}

pub fn rods(
    viewport: &Viewport,
    document: &Document,
    hover: Target,
    brush: Brush,
    finish_check: &FinishCheck,
) -> Vec<Rod> {
    let stroke = |[from, to]: [DVec3; 2], points: f64, color: Color32| Rod {
        radii: [from, to].map(|end| 0.5 * points * viewport.units_per_point(end)),
        glow: 1.0,
        through: 0.35,
        ..Rod::new(from, to, 0.0, light(color))
    };
    let ring = |bump: Bump, points: f64, color: Color32| {
        let rim = move |step: u32| {
            let angle = std::f64::consts::TAU * f64::from(step) / f64::from(RING_SEGMENTS);
            let point = viewport.lid(bump.center() + DVec2::from_angle(angle) * bump.radius);
            point + DVec3::Z * points * viewport.units_per_point(point)
        };
        (0..RING_SEGMENTS).map(move |step| stroke([rim(step), rim(step + 1)], points, color))
    };

    let bumps = &document.level().bumps;
    let selection = document.selection();
    let in_sight =
        |bump: &Bump| viewport.pin(bump).is_some_and(|pin| viewport.clear.expand(200.0).contains(pin));
    let selected = selection.iter().map(|index| bumps[index]).filter(in_sight).take(MOST_RINGS);
    let mut rods: Vec<Rod> = selected.flat_map(|bump| ring(bump, 2.4, ACCENT)).collect();
    match hover {
        Target::Bump(index) if !selection.contains(index) => rods.extend(ring(bumps[index], 2.0, TEXT)),
        Target::Ground(at) => rods.extend(ring(brush.bump(at), 1.8, TEXT).step_by(2)),
        _ => {}
    }

    rods.extend(line_segments(finish_check).map(|ends| stroke(ends, 3.0, line_color(finish_check))));
    if let Some(run) = finish_check.run.as_ref().filter(|run| run.time.is_none()) {
        let top = run.furthest() + DVec3::Z * 220.0;
        rods.push(stroke([run.furthest(), top], 3.0, line_color(finish_check)));
        rods.push(stroke([top, top], 14.0, line_color(finish_check)));
    }
    // A dark edge under each keeps them clear on squares of any colour.
    let edge = |rod: &Rod| Rod {
        radii: [0, 1].map(|end| rod.radii[end] + EDGE_WIDTH * viewport.units_per_point(rod.ends[end])),
        color: light(INK),
        through: 0.1,
        ..*rod
    };
    rods.iter().map(edge).chain(rods.iter().copied()).collect()
}

fn light(color: Color32) -> Light {
    Color([color.r(), color.g(), color.b()]).into()
}

pub fn pins(painter: &Painter, viewport: &Viewport, document: &Document, pointer: Option<Pos2>) {
    let pins = document.level().bumps.iter().enumerate().filter_map(|(index, bump)| {
        let pin = viewport.pin(bump).filter(|pin| viewport.clear.contains(*pin))?;
        if document.selection().contains(index) {
            return Some((pin, ACCENT, 1.0));
        }
        let nearness = 1.0 - pointer?.distance(pin) / PIN_RANGE;
        (nearness > 0.0).then(|| (pin, TEXT, (2.0 * nearness).min(1.0)))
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

/// The `lit` one says what it is.
pub fn handles(painter: &Painter, viewport: &Viewport, lead: &Bump, lit: Option<Handle>) {
    for handle in [Handle::Radius, Handle::Height] {
        let Some(place) = viewport.handle(lead, handle) else { continue };
        let (along, caption) = match handle {
            Handle::Radius => (vec2(1.0, 0.0), format!("Radius {:.0}", lead.radius)),
            Handle::Height => (vec2(0.0, 1.0), format!("{} {:.0}", stature_name(lead), lead.height.abs())),
        };
        if let Some(pin) = viewport.pin(lead).filter(|pin| handle == Handle::Height && pin.y > place.y) {
            painter.line_segment([pin - vec2(0.0, 4.0), place], Stroke::new(1.5, ACCENT));
        }
        painter.circle(place, 9.0, if lit == Some(handle) { TEXT } else { ACCENT }, Stroke::new(1.5, INK));
        for along in [along, -along] {
            let corners = [along * 6.8, along * 1.6 - along.rot90() * 3.6, along * 1.6 + along.rot90() * 3.6];
            painter.add(Shape::convex_polygon(
                corners.map(|corner| place + corner).into(),
                INK,
                Stroke::NONE,
            ));
        }
        if lit == Some(handle) {
            let center = place - vec2(0.0, 25.0);
            ui::plate(painter, Rect::from_center_size(center, vec2(92.0, 22.0)));
            ui::text(painter, center, Align2::CENTER_CENTER, &caption, 13.0, TEXT);
        }
    }
}

pub fn selection_box(painter: &Painter, frame: Rect) {
    painter.rect(frame, 2, ACCENT.gamma_multiply(0.12), Stroke::new(1.5, ACCENT), egui::StrokeKind::Inside);
}

/// The file's signs surprise everybody, so the editor shows none.
pub fn stature_name(bump: &Bump) -> &'static str {
    if bump.height > 0.0 { "Depth" } else { "Height" }
}
