//! What a click or a drag can place.
//! Each is only a start: the wheel and the handles make any bump of any other.

use glam::DVec2;

use super::drawing::{Piece, extra_name};
use super::shape::{Curve, Form, Plan, Shape};
use crate::base::problem::Problem;
use crate::ground::{DEADLY_HEIGHT, Ground};
use crate::level::{Bump, Extra, ExtraKind, Level};
use crate::race::Course;

/// Deadly all over the field, and shallow enough for a ridge or an island to stand clear of it.
const SEA: Bump = Bump { x: 0.0, y: 0.0, radius: 20_000.0, height: 90.0 };
/// Of a new descent: gentle enough for a fallen marble to be put back on.
const DESCENT_SLOPE: f64 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    #[default]
    Hill,
    Hole,
    Spike,
    Ramp,
    Mountain,
    Sea,
    Wall,
    Trench,
    Ridge,
    Channel,
    Descent,
    Island,
    Extra(ExtraKind),
}

impl Brush {
    pub const BUMPS: &[Self] = &[Self::Hill, Self::Hole, Self::Spike, Self::Ramp, Self::Mountain, Self::Sea];
    pub const SHAPES: &[Self] =
        &[Self::Wall, Self::Trench, Self::Ridge, Self::Channel, Self::Descent, Self::Island];
    pub const EXTRAS: &[Self] = &[
        Self::Extra(ExtraKind::Ring),
        Self::Extra(ExtraKind::Slide),
        Self::Extra(ExtraKind::Pulse),
        Self::Extra(ExtraKind::Boost),
        Self::Extra(ExtraKind::Spring),
        Self::Extra(ExtraKind::Ice),
        Self::Extra(ExtraKind::Sand),
        Self::Extra(ExtraKind::Start),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hill => "Hill",
            Self::Hole => "Hole",
            Self::Spike => "Spike",
            Self::Ramp => "Ramp",
            Self::Mountain => "Mountain",
            Self::Sea => "Sea",
            Self::Wall => "Wall",
            Self::Trench => "Trench",
            Self::Ridge => "Ridge",
            Self::Channel => "Channel",
            Self::Descent => "Descent",
            Self::Island => "Island",
            Self::Extra(kind) => extra_name(kind),
        }
    }

    /// Whether it is dragged out along a line.
    pub fn draws(self) -> bool {
        Self::SHAPES.contains(&self) && self != Self::Island
    }

    /// What a click places. A brush that draws places nothing.
    pub fn piece(self, at: DVec2) -> Option<Piece> {
        let bump = |radius, height| Some(Piece::Bump(Bump { x: at.x, y: at.y, radius, height }));
        match self {
            Self::Hill => bump(180.0, -200.0),
            Self::Hole => bump(150.0, 500.0),
            Self::Spike => bump(70.0, -360.0),
            Self::Ramp => bump(140.0, -60.0),
            Self::Mountain => bump(5000.0, -800.0),
            Self::Sea => Some(Piece::Bump(SEA)),
            Self::Extra(kind) => {
                Extra::from_values(kind, &[&at.to_array(), usual_numbers(kind)].concat()).map(Piece::Extra)
            }
            _ => self.shape(vec![at], None).ok(),
        }
    }

    /// As [`Self::piece`], but a sea that would drown the start comes with an island for it.
    pub fn pieces(self, at: DVec2, level: &Level, ground: &Ground) -> Vec<Piece> {
        let start = Course::wanted_start(level);
        let drowns_start = self == Self::Sea && ground.height(start) - SEA.depth_at(start) < DEADLY_HEIGHT;
        let island = Self::Island.piece(start).filter(|_| drowns_start);
        island.into_iter().chain(self.piece(at)).collect()
    }

    /// It has the size of `last` if that is one of its own kind, so that the walls of a maze are all alike.
    pub fn shape(self, points: Vec<DVec2>, last: Option<&Plan>) -> Result<Piece, Problem> {
        let (form, width, height) = match self {
            Self::Trench => (Form::Wall, 260.0, 500.0),
            Self::Ridge => (Form::Ridge, 300.0, -100.0),
            Self::Channel => (Form::Channel, 700.0, -160.0),
            Self::Descent => (Form::Descent, 1400.0, 0.0),
            Self::Island => (Form::Island, 400.0, -100.0),
            _ => (Form::Wall, 200.0, -200.0),
        };
        let last = last.filter(|last| last.name() == self.name());
        let (width, mut height) = last.map_or((width, height), |last| (last.width, last.height));
        if form == Form::Descent && !points.is_empty() {
            height = -10.0 * (0.1 * DESCENT_SLOPE * Curve::through(&points).length()).ceil();
        }
        Shape::new(Plan { form, width, height, points }).map(Piece::Shape)
    }
}

/// Those after x and y in its row.
fn usual_numbers(kind: ExtraKind) -> &'static [f64] {
    match kind {
        ExtraKind::Start => &[],
        ExtraKind::Ice => &[300.0],
        ExtraKind::Sand => &[200.0],
        ExtraKind::Boost => &[110.0, 0.0],
        ExtraKind::Spring => &[100.0, 300.0],
        ExtraKind::Ring => &[130.0],
        ExtraKind::Slide => &[180.0, -240.0, 400.0, 0.0, 4.0],
        ExtraKind::Pulse => &[220.0, 400.0, 3.0, 0.5],
    }
}
