//! A drag of the left button: what it takes hold of, and the edit that it comes to wherever the pointer is.

use egui::{Modifiers, Pos2};
use glam::{DVec2, Vec3Swizzles};

use super::handles::{self, Handle};
use super::pointer::Tools;
use super::stroke::Stroke;
use super::target::{self, Target};
use super::viewport::{Viewport, as_vector};
use crate::base::problem::Problem;
use crate::ground::FIELD;
use crate::level::SQUARE;
use crate::level_tools::document::{Edit, pivot};
use crate::level_tools::drawing::Piece;

/// What the mouse places and sizes is a multiple of this many units.
pub const GRAIN: f64 = 5.0;
/// With Ctrl held, what is dragged keeps to the corners, sides and middles of the squares.
const COARSE_GRAIN: f64 = SQUARE / 2.0;
/// In degrees, with Ctrl held or by a key.
pub const TURN_STEP: f64 = 15.0;
/// How far a centre can be dragged off the field, unless it reaches further.
const OVERHANG: f64 = 200.0;

/// A point that keeps its `offset` from where the pointer meets a plane at this `height`.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    height: f64,
    offset: DVec2,
}

impl Hold {
    fn new(point: DVec2, height: f64, from: Pos2, viewport: &Viewport) -> Self {
        Self { height, offset: viewport.on_plane(from, height).map_or(DVec2::ZERO, |at| point - at) }
    }

    fn on_lid(point: DVec2, from: Pos2, viewport: &Viewport) -> Self {
        Self::new(point, viewport.lid(point).z, from, viewport)
    }

    fn point(self, to: Pos2, viewport: &Viewport) -> Option<DVec2> {
        viewport.on_plane(to, self.height).map(|at| at + self.offset)
    }
}

pub enum Drag {
    /// A click, unless it moves.
    Undecided(Target),
    Move {
        center: Hold,
        overhang: f64,
    },
    /// For each point that the pointer goes right and down.
    Widen {
        units_per_point: DVec2,
    },
    Raise {
        units_per_point: f64,
    },
    /// The point held is the aim itself, from the piece's centre.
    Aim(Hold),
    Reshape {
        points: Vec<DVec2>,
        index: usize,
        point: Hold,
    },
    /// The point held is the way from the pivot to the pointer, which was `first`.
    Turn {
        arm: Hold,
        first: DVec2,
    },
    Scale {
        arm: Hold,
        first: DVec2,
    },
    Draw(Stroke),
    Box,
    /// These two move the camera, with the other buttons. A finger on the bare ground pans too.
    Orbit,
    Pan,
}

impl Drag {
    pub fn begin(target: Target, from: Pos2, held: Modifiers, tools: &mut Tools) -> Self {
        let Tools { viewport, document, brush, terrain, .. } = tools;
        let draws = brush.draws() && !held.shift;
        let draw = || Stroke::begin(from, viewport, terrain).map_or(Self::Box, Self::Draw);
        match target {
            _ if draws && held.command => draw(),
            Target::Handle(handle) => Self::of_handle(handle, from, tools).unwrap_or(Self::Box),
            Target::Piece(index) if draws && !document.selection().contains(index) => draw(),
            Target::Piece(index) if !held.shift => {
                let selection = document.selection().clone();
                document.select(selection.iter().filter(|_| selection.contains(index)).chain([index]));
                let Some(lead) = document.lead() else { return Self::Box };
                let is_by_pin = target::by_pin(from, viewport, document).is_some();
                let grasped =
                    viewport.on_ground(from).filter(|_| !is_by_pin).unwrap_or(viewport.lid(lead.center()));
                let center = Hold::new(lead.center(), grasped.z, from, viewport);
                Self::Move { center, overhang: OVERHANG.max(0.9 * lead.reach()) }
            }
            _ if draws => draw(),
            _ if viewport.is_for_fingers && !held.shift => Self::Pan,
            _ => Self::Box,
        }
    }

    fn of_handle(handle: Handle, from: Pos2, Tools { viewport, document, .. }: &Tools) -> Option<Self> {
        let lead = document.lead()?;
        let top = viewport.lid(lead.center());
        let reshape = |points: Vec<DVec2>, index: usize| Self::Reshape {
            point: Hold::on_lid(points[index], from, viewport),
            points,
            index,
        };
        Some(match handle {
            Handle::Radius => Self::Widen { units_per_point: widening_rate(lead, viewport)? },
            Handle::Height => Self::Raise { units_per_point: viewport.units_per_point(top) },
            Handle::Aim => {
                let aim = handles::aim_of(lead)?;
                Self::Aim(Hold::new(aim, viewport.lid(lead.center() + aim).z, from, viewport))
            }
            Handle::Point(index) => reshape(lead.points(), index),
            Handle::Bend(index) => {
                let mut points = lead.points();
                points.insert(index + 1, lead.shape()?.curve().middle_after(index)?);
                reshape(points, index + 1)
            }
            Handle::Turn | Handle::Scale => {
                let pivot = viewport.lid(pivot(document.selected()));
                let arm = Hold { height: pivot.z, offset: -pivot.xy() };
                let first = arm.point(from, viewport).filter(|first| first.length() > 1.0)?;
                if handle == Handle::Turn { Self::Turn { arm, first } } else { Self::Scale { arm, first } }
            }
        })
    }

    /// In place of the one that it came to before.
    pub fn edit(
        &self,
        [from, to]: [Pos2; 2],
        held: Modifiers,
        tools: &Tools,
    ) -> Result<Option<Edit>, Problem> {
        let viewport = tools.viewport;
        let travel = as_vector(to) - as_vector(from);
        let grain = if held.command { COARSE_GRAIN } else { GRAIN };
        let place = |hold: &Hold, overhang: f64| {
            hold.point(to, viewport).map(|at| snapped(at.clamp(-FIELD - overhang, FIELD + overhang), grain))
        };
        Ok(match self {
            Self::Move { center, overhang } => place(center, *overhang).map(Edit::MoveTo),
            Self::Widen { units_per_point } => Some(Edit::Widen(grained(travel.dot(*units_per_point)))),
            Self::Raise { units_per_point } => Some(Edit::Raise(grained(-travel.y * units_per_point))),
            Self::Aim(aim) => aim.point(to, viewport).map(|aim| Edit::Aim(snapped(aim, grain))),
            Self::Reshape { points, index, point } => place(point, OVERHANG).map(|at| {
                let mut points = points.clone();
                points[*index] = at;
                Edit::Reshape(points)
            }),
            Self::Turn { arm, first } => arm.point(to, viewport).and_then(DVec2::try_normalize).map(|way| {
                let step = if held.command { TURN_STEP } else { 1.0 };
                Edit::Turn((way.angle_to(*first).to_degrees() / step).round() * step)
            }),
            Self::Scale { arm, first } => arm.point(to, viewport).map(|way| {
                Edit::Scale(((100.0 * way.length() / first.length()).round() / 100.0).clamp(0.1, 10.0))
            }),
            Self::Draw(stroke) => {
                let points = if held.command { stroke.ends(grain) } else { stroke.points() };
                let last = tools.document.lead().and_then(Piece::shape).map(|shape| shape.plan());
                let shape = points.map(|points| tools.brush.shape(points, last)).transpose()?;
                shape.map(|shape| Edit::Add(vec![shape]))
            }
            Self::Undecided(_) | Self::Box | Self::Orbit | Self::Pan => None,
        })
    }

    /// The one that it has hold of.
    pub fn handle(&self) -> Option<Handle> {
        match *self {
            Self::Widen { .. } => Some(Handle::Radius),
            Self::Raise { .. } => Some(Handle::Height),
            Self::Aim(_) => Some(Handle::Aim),
            Self::Turn { .. } => Some(Handle::Turn),
            Self::Scale { .. } => Some(Handle::Scale),
            _ => None,
        }
    }
}

/// So that the handle keeps up with the pointer along the way that it widens the piece.
fn widening_rate(piece: &Piece, viewport: &Viewport) -> Option<DVec2> {
    const PROBE: f64 = 10.0;
    let top = viewport.lid(piece.center());
    let way = viewport.place(top + (handles::widening(viewport, piece) * PROBE).extend(0.0))?
        - viewport.place(top)?;
    let way = as_vector(way.to_pos2());
    Some(way * PROBE / way.length_squared().max(0.01))
}

pub fn snapped(at: DVec2, grain: f64) -> DVec2 {
    // Adding zero turns -0 into 0.
    (at / grain).round() * grain + 0.0
}

pub fn grained(units: f64) -> f64 {
    (units / GRAIN).round() * GRAIN
}
