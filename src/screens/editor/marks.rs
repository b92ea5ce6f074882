//! What the editor adds to the scene: outlines round the pieces, the lines of runs and jumps, and the marbles.

use egui::Color32;
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::target::Target;
use super::viewport::Viewport;
use super::{Editor, handles};
use crate::ground::Ground;
use crate::level::{Color, Extra};
use crate::level_tools::drawing::Piece;
use crate::level_tools::finish_check::FinishCheck;
use crate::level_tools::jump::Jump;
use crate::physics::tuning::RADIUS;
use crate::race::solver::Run;
use crate::render::{Ball, Light, Pattern, Rod};
use crate::ui::theme::{ACCENT, DANGER, GOOD, INK, MUTED, TEXT};

/// Of the author's own test drive.
pub const DRIVE_COLOR: Color32 = Color32::from_rgb(110, 200, 255);
const CIRCLE_SEGMENTS: u32 = 32;
/// Along each edge of a shape: the usual length of one in units, and the most.
const EDGE_SEGMENT: f64 = 60.0;
const MOST_EDGE_SEGMENTS: f64 = 100.0;
/// Of a larger selection, the rest show by their pins alone.
const MOST_OUTLINES: usize = 40;
const TICKS_PER_SEGMENT: usize = 6;
const TICKS_PER_BEAD: usize = 4;
/// Of the dark edge along outlines and lines, in points.
const EDGE_WIDTH: f64 = 0.8;

/// The look of the solver's line.
pub fn line_color(finish_check: &FinishCheck) -> Color32 {
    match &finish_check.run {
        _ if finish_check.is_stale => MUTED,
        Some(run) if run.time.is_some() => GOOD,
        _ => DANGER,
    }
}

pub fn jump_color(jump: &Jump) -> Color32 {
    if jump.is_lost { DANGER } else { TEXT }
}

/// The test drive and then the solver's, each with its colour.
pub fn runs(editor: &Editor) -> impl Iterator<Item = (&Run, Color32)> {
    let solvers = editor.finish_check.run.iter().map(|run| (run, line_color(&editor.finish_check)));
    editor.last_drive.iter().map(|run| (run, DRIVE_COLOR)).chain(solvers)
}

/// A run's line in pieces, with gaps where the marble fell.
pub fn line_segments(run: &Run) -> impl Iterator<Item = [DVec3; 2]> {
    let points = || run.trail.iter().step_by(TICKS_PER_SEGMENT);
    let unbroken = points().zip(points().skip(1)).filter(|(from, to)| from.falls == to.falls);
    unbroken.map(|(from, to)| [from.position, to.position])
}

/// It is on the first run that is still going at the moment shown, or else at the start.
pub fn marble_place(editor: &Editor) -> DVec3 {
    let mut runs = runs(editor).filter(|_| editor.playback.seconds() > 0.0);
    runs.find_map(|(run, _)| editor.playback.marble_on(run)).unwrap_or(editor.preview.start)
}

pub fn marble(editor: &Editor, ground: &Ground) -> Ball {
    let center = marble_place(editor);
    Ball {
        center,
        radius: RADIUS,
        turn: DQuat::IDENTITY,
        color: editor.preview.terrain.level.marble.into(),
        pattern: Pattern::Swirl,
        opacity: 1.0,
        floor: ground.height(center.xy()),
        shows_through: true,
    }
}

/// Lines of so many points' width, however far away they are.
struct Pen<'a> {
    viewport: &'a Viewport<'a>,
    rods: Vec<Rod>,
}

pub fn rods(editor: &Editor, viewport: &Viewport, hover: Target) -> Vec<Rod> {
    let document = &editor.open_level.document;
    let mut pen = Pen { viewport, rods: Vec::new() };
    let is_in_sight = |piece: &&Piece| piece.shape().is_some() || viewport.shows(piece.center());
    for piece in document.selected().filter(is_in_sight).take(MOST_OUTLINES) {
        pen.on_ground(outline(piece, viewport.seconds), 2.4, ACCENT);
    }
    match hover {
        Target::Piece(index) if !document.selection().contains(index) => {
            pen.on_ground(outline(&document.pieces()[index], viewport.seconds), 2.0, TEXT);
        }
        Target::Ground(at) => {
            let dashes = editor.brush.piece(at).into_iter().flat_map(|piece| outline(&piece, 0.0));
            pen.on_ground(dashes.step_by(2), 1.8, TEXT);
        }
        _ => {}
    }

    for (run, color) in runs(editor) {
        line_segments(run).for_each(|ends| pen.line(ends, 3.0, color));
    }
    if let Some(run) = editor.finish_check.run.as_ref().filter(|run| run.time.is_none()) {
        let top = run.furthest() + DVec3::Z * 220.0;
        pen.line([run.furthest(), top], 3.0, line_color(&editor.finish_check));
        pen.line([top, top], 14.0, line_color(&editor.finish_check));
    }
    if let Some(jump) = &editor.shown_jump.jump {
        jump.flight
            .iter()
            .step_by(TICKS_PER_BEAD)
            .for_each(|&bead| pen.line([bead; 2], 4.0, jump_color(jump)));
        if let Some(landing) = jump.flight.last() {
            pen.on_ground(circle(landing.xy(), 2.0 * RADIUS), 2.4, jump_color(jump));
        }
    }
    pen.finish()
}

impl Pen<'_> {
    fn line(&mut self, [from, to]: [DVec3; 2], points: f64, color: Color32) {
        let radii = [from, to].map(|end| 0.5 * points * self.viewport.units_per_point(end));
        self.rods.push(Rod { radii, glow: 1.0, through: 0.35, ..Rod::new(from, to, 0.0, light(color)) });
    }

    fn on_ground(&mut self, segments: impl IntoIterator<Item = [DVec2; 2]>, points: f64, color: Color32) {
        let viewport = self.viewport;
        let lifted = |at: DVec2| {
            let point = viewport.lid(at);
            point + DVec3::Z * points * viewport.units_per_point(point)
        };
        segments.into_iter().for_each(|ends| self.line(ends.map(lifted), points, color));
    }

    /// A dark edge under each keeps them clear on squares of any colour.
    fn finish(self) -> Vec<Rod> {
        let edge = |rod: &Rod| Rod {
            radii: [0, 1]
                .map(|end| rod.radii[end] + EDGE_WIDTH * self.viewport.units_per_point(rod.ends[end])),
            color: light(INK),
            through: 0.1,
            ..*rod
        };
        self.rods.iter().map(edge).chain(self.rods.iter().copied()).collect()
    }
}

/// A moving bump's is round where it is at that moment.
fn outline(piece: &Piece, seconds: f64) -> Vec<[DVec2; 2]> {
    let reach = piece.reach().max(2.0 * RADIUS);
    let center = piece.center();
    let mut segments = match piece {
        Piece::Shape(shape) if shape.plan().points.len() > 1 => {
            let curve = shape.curve();
            let count = (curve.length() / EDGE_SEGMENT).ceil().min(MOST_EDGE_SEGMENTS);
            let edge =
                |offset: f64| chain(count as u32, move |share| curve.beside(share * curve.length(), offset));
            edge(piece.reach()).chain(edge(-piece.reach())).collect()
        }
        Piece::Extra(Extra::Mover(mover)) => circle(mover.bump_at(seconds).center(), reach),
        _ => circle(center, reach),
    };
    if let Some(aim) = handles::aim_of(piece) {
        let back = if matches!(piece, Piece::Extra(Extra::Mover(_))) { center - aim } else { center };
        segments.extend(chain(CIRCLE_SEGMENTS / 2, |share| back.lerp(center + aim, share)));
    }
    segments
}

fn circle(center: DVec2, radius: f64) -> Vec<[DVec2; 2]> {
    chain(CIRCLE_SEGMENTS, |share| center + DVec2::from_angle(std::f64::consts::TAU * share) * radius)
        .collect()
}

/// So many segments along a line that is given for shares from 0 to 1.
fn chain(count: u32, point: impl Fn(f64) -> DVec2) -> impl Iterator<Item = [DVec2; 2]> {
    (0..count).map(move |step| [step, step + 1].map(|end| point(f64::from(end) / f64::from(count))))
}

fn light(color: Color32) -> Light {
    Color([color.r(), color.g(), color.b()]).into()
}
