//! One thing that can be selected: a bump, an extra or a shape, and the numbers that it has.

use std::sync::Arc;

use glam::DVec2;

use crate::base::problem::Problem;
use crate::level::{Bump, Disc, DiscKind, Extra, ExtraKind, Motion, Mover, Ring};
use crate::level_tools::shape::{Plan, Shape};

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Bump(Bump),
    Extra(Extra),
    Shape(Arc<Shape>),
}

/// A number that a piece may have, beside its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Radius,
    Width,
    /// As in the file: negative stands up.
    Height,
    /// How high a spring throws.
    Throw,
    Heading,
    SweepX,
    SweepY,
    Period,
    Phase,
}

impl Measure {
    pub const ALL: [Self; 9] = [
        Self::Radius,
        Self::Width,
        Self::Height,
        Self::Throw,
        Self::Heading,
        Self::SweepX,
        Self::SweepY,
        Self::Period,
        Self::Phase,
    ];
}

/// A piece while it is being changed, when a shape is only its plan.
pub enum Loose {
    Bump(Bump),
    Extra(Extra),
    Plan(Plan),
}

impl Piece {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Bump(bump) if bump.height > 0.0 => "Hole",
            Self::Bump(_) => "Hill",
            Self::Extra(extra) => extra_name(extra.kind()),
            Self::Shape(shape) => shape.plan().name(),
        }
    }

    pub fn center(&self) -> DVec2 {
        match self {
            Self::Bump(bump) => bump.center(),
            Self::Extra(extra) => extra.center(),
            Self::Shape(shape) => shape.center(),
        }
    }

    /// Its centre, or the points of its line.
    pub fn points(&self) -> Vec<DVec2> {
        self.shape().map_or_else(|| vec![self.center()], |shape| shape.plan().points.clone())
    }

    /// Its radius, or half its width. The start has none.
    pub fn reach(&self) -> f64 {
        match self {
            Self::Shape(shape) => 0.5 * shape.plan().width,
            _ => self.measure(Measure::Radius).unwrap_or(0.0),
        }
    }

    pub fn measure(&self, measure: Measure) -> Option<f64> {
        self.loose().measure(measure).copied()
    }

    pub fn shape(&self) -> Option<&Shape> {
        if let Self::Shape(shape) = self { Some(shape) } else { None }
    }

    pub fn is_extra(&self, kind: ExtraKind) -> bool {
        matches!(self, Self::Extra(extra) if extra.kind() == kind)
    }

    /// The plain bumps that it comes to.
    pub fn bumps(&self) -> &[Bump] {
        match self {
            Self::Bump(bump) => std::slice::from_ref(bump),
            Self::Extra(_) => &[],
            Self::Shape(shape) => shape.bumps(),
        }
    }

    /// Only a shape can refuse a change: the level's limits judge the rest.
    pub fn changed(&self, change: impl FnOnce(&mut Loose)) -> Result<Self, Problem> {
        let mut loose = self.loose();
        change(&mut loose);
        Ok(match loose {
            Loose::Bump(bump) => Self::Bump(bump),
            Loose::Extra(extra) => Self::Extra(extra),
            Loose::Plan(plan) => Self::Shape(Shape::new(plan)?),
        })
    }

    pub fn moved(&self, by: DVec2) -> Result<Self, Problem> {
        self.changed(|loose| loose.move_points(|point| point + by))
    }

    fn loose(&self) -> Loose {
        match self {
            Self::Bump(bump) => Loose::Bump(*bump),
            Self::Extra(extra) => Loose::Extra(*extra),
            Self::Shape(shape) => Loose::Plan(shape.plan().clone()),
        }
    }
}

pub fn extra_name(kind: ExtraKind) -> &'static str {
    match kind {
        ExtraKind::Start => "Start",
        ExtraKind::Ice => "Ice",
        ExtraKind::Sand => "Sand",
        ExtraKind::Boost => "Boost",
        ExtraKind::Spring => "Spring",
        ExtraKind::Ring => "Ring",
        ExtraKind::Slide => "Slide",
        ExtraKind::Pulse => "Pulse",
    }
}

impl Loose {
    /// Does nothing to a piece without that measure. Adding zero turns -0 into 0.
    pub fn adjust(&mut self, measure: Measure, change: impl FnOnce(f64) -> f64) {
        if let Some(number) = self.measure(measure) {
            *number = change(*number) + 0.0;
        }
    }

    pub fn adjust_sweep(&mut self, change: impl FnOnce(DVec2) -> DVec2) {
        if let Self::Extra(Extra::Mover(Mover { motion: Motion::Slide { sweep }, .. })) = self {
            *sweep = change(*sweep) + 0.0;
        }
    }

    pub fn move_points(&mut self, to: impl Fn(DVec2) -> DVec2) {
        let to = |point| to(point) + 0.0;
        match self {
            Self::Bump(bump) | Self::Extra(Extra::Mover(Mover { bump, .. })) => {
                DVec2 { x: bump.x, y: bump.y } = to(bump.center());
            }
            Self::Extra(
                Extra::Start(center) | Extra::Disc(Disc { center, .. }) | Extra::Ring(Ring { center, .. }),
            ) => *center = to(*center),
            Self::Plan(plan) => plan.points.iter_mut().for_each(|point| *point = to(*point)),
        }
    }

    fn measure(&mut self, measure: Measure) -> Option<&mut f64> {
        use Measure::*;
        match (measure, self) {
            (Width, Self::Plan(plan)) => Some(&mut plan.width),
            (Height, Self::Plan(plan)) => Some(&mut plan.height),
            (Radius, Self::Bump(bump) | Self::Extra(Extra::Mover(Mover { bump, .. }))) => {
                Some(&mut bump.radius)
            }
            (Height, Self::Bump(bump) | Self::Extra(Extra::Mover(Mover { bump, .. }))) => {
                Some(&mut bump.height)
            }
            (Radius, Self::Extra(Extra::Disc(Disc { radius, .. }) | Extra::Ring(Ring { radius, .. }))) => {
                Some(radius)
            }
            (_, Self::Extra(Extra::Disc(disc))) => match (measure, &mut disc.kind) {
                (Heading, DiscKind::Boost { heading }) => Some(heading),
                (Throw, DiscKind::Spring { height }) => Some(height),
                _ => None,
            },
            (_, Self::Extra(Extra::Mover(mover))) => match (measure, &mut mover.motion) {
                (Period, _) => Some(&mut mover.period),
                (Phase, _) => Some(&mut mover.phase),
                (SweepX, Motion::Slide { sweep }) => Some(&mut sweep.x),
                (SweepY, Motion::Slide { sweep }) => Some(&mut sweep.y),
                _ => None,
            },
            _ => None,
        }
    }
}
