//! Walls, ridges, channels, descents and islands: a few numbers and a line, and the plain bumps that they come to.
//! The same numbers always give the same bumps, which is how a file's shapes are known again.

mod curve;
mod remark;
mod rows;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use glam::DVec2;

use crate::base::problem::Problem;
use crate::ground::FIELD;
use crate::level::Bump;
use crate::level::limits::MAX_MAGNITUDE;
pub use curve::{Curve, simplified};

pub const MAX_POINTS: usize = 40;
pub const MIN_WIDTH: f64 = 40.0;
const MAX_WIDTH: f64 = 4000.0;
/// In widths, which bounds its bumps.
const MAX_LENGTH: f64 = 200.0;

/// What a shape is like across its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Rounded, and as wide as its foot. Sunk into the ground, it is a trench.
    Wall,
    /// As wide as its level top.
    Ridge,
    /// Two banks whose feet meet on the line. It is as wide as their crests are apart.
    Channel,
    /// A ridge that sinks evenly to nothing.
    Descent,
    /// A level top round a single point.
    Island,
}

/// All that the author says about a shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub form: Form,
    pub width: f64,
    /// As a bump's: negative stands up.
    pub height: f64,
    /// Its line goes through them.
    pub points: Vec<DVec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    plan: Plan,
    curve: Curve,
    bumps: Vec<Bump>,
}

impl Plan {
    pub fn name(&self) -> &'static str {
        match self.form {
            Form::Wall if self.height > 0.0 => "Trench",
            Form::Wall => "Wall",
            Form::Ridge => "Ridge",
            Form::Channel => "Channel",
            Form::Descent => "Descent",
            Form::Island => "Island",
        }
    }

    /// Roughly how many distances are taken to lay it, which goes by the squares of its bumps and of its points.
    pub fn work(&self) -> f64 {
        let length: f64 = self.points.windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        let widths = (length / self.width).abs().min(MAX_LENGTH);
        800.0 * widths * widths + 2000.0 * self.points.len().pow(2) as f64
    }

    /// In whole units, and without points that repeat. Adding zero turns -0 into 0.
    fn rounded(mut self) -> Self {
        self.points.iter_mut().for_each(|point| *point = point.round() + 0.0);
        self.points.dedup();
        Self { width: self.width.round(), height: self.height.round() + 0.0, ..self }
    }

    fn check(&self) -> Result<(), Problem> {
        if !(MIN_WIDTH..=MAX_WIDTH).contains(&self.width) {
            let message = format!("a shape's width must be from {MIN_WIDTH} to {MAX_WIDTH}");
            return Err(Problem::new(message, "the field is 1400 wide"));
        }
        let mut numbers = self.points.iter().flat_map(DVec2::to_array).chain([self.height]);
        if !numbers.all(|number| number.abs() <= MAX_MAGNITUDE) {
            let message = format!("a shape's numbers must be within ±{MAX_MAGNITUDE}");
            return Err(Problem::new(message, "the field is 1400 wide and 12000 long"));
        }
        match (self.form, self.points.len()) {
            (Form::Island, 1) => Ok(()),
            (Form::Island, _) => {
                Err(Problem::new("an island has one point", "draw a ridge for a longer one"))
            }
            (_, 2..=MAX_POINTS) => Ok(()),
            _ => Err(Problem::new(
                format!("a shape's line has from 2 to {MAX_POINTS} points"),
                "for more, draw another shape from its end",
            )),
        }
    }
}

impl Shape {
    pub fn new(plan: Plan) -> Result<Arc<Self>, Problem> {
        let plan = plan.rounded();
        plan.check()?;
        let curve = Curve::through(&plan.points);
        if curve.length() > MAX_LENGTH * plan.width {
            return Err(Problem::new(
                "this shape is too long for its width",
                "make it wider, or draw it in parts",
            ));
        }
        let mut bumps = rows::lay(&plan, &curve);
        bumps.retain(|bump| bump.height != 0.0 && bump.touches(-FIELD, FIELD));
        if bumps.is_empty() {
            return Err(Problem::new("nothing would be left of this shape", "give it height, on the field"));
        }
        Ok(Arc::new(Self { plan, curve, bumps }))
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// Never empty, and all in whole units.
    pub fn bumps(&self) -> &[Bump] {
        &self.bumps
    }

    /// How far along its line it is held. That is not the middle, where a straight one is bent.
    pub fn grip_distance(&self) -> f64 {
        self.curve.length() / 3.0
    }

    pub fn center(&self) -> DVec2 {
        self.curve.at(self.grip_distance()).round() + 0.0
    }
}
