//! The field as a route sees it: the best that the ground of each cell ever offers, and what a step there costs.

use glam::{DVec2, IVec2};

use crate::ground::{Landscape, Surface};
use crate::level::{Disc, DiscKind, heading_vector};
use crate::physics::tuning::{ICE_PUSH, PUSH, RADIUS};
use crate::race::DEADLY_HEIGHT;
use crate::race::solver::step_costs::{
    Floor, GRID, GuideStyle, JUMP_CELLS, RAMP_HEIGHTS, SIDES, neighbours, proven_cells,
};

/// The steps to the cells round one, in turn, so that those beside it have the even numbers.
pub const STEPS: [IVec2; 8] = [
    IVec2::new(0, 1),
    IVec2::new(1, 1),
    IVec2::new(1, 0),
    IVec2::new(1, -1),
    IVec2::new(0, -1),
    IVec2::new(-1, -1),
    IVec2::new(-1, 0),
    IVec2::new(-1, 1),
];
/// Moving ground is looked at this many times in a period.
const MOMENTS: u32 = 12;
/// Ground that is at most this many units above its lowest is not in the way.
const OPEN_HEIGHT: f64 = 40.0;
/// For this many units after a boost, a marble may be fast enough to fly over a hole.
const BOOST_REACH: f64 = 1400.0;
/// A unit of sand costs this many of flat ground.
const SAND_COST: f64 = 2.0;

/// The ground of a cell, over all the moments at which it is no hole.
#[derive(Clone, Copy)]
pub struct SolidGround {
    pub lowest: f64,
    pub highest: f64,
    /// At its gentlest.
    pub slope: DVec2,
    /// The share of the time for which it is a hole or a hill in the way.
    shut_share: f64,
}

#[derive(Clone, Copy)]
pub struct RouteCell {
    /// `None` if it is always a hole.
    pub solid: Option<SolidGround>,
    pub moves: bool,
    /// The share of the usual push that a marble has here.
    pub grip: f64,
    is_sand: bool,
    is_after_boost: bool,
}

pub struct Floors {
    cells: Vec<RouteCell>,
    /// For each cell, and for each of [`STEPS`] from it. Flat ground costs 1.
    unit_costs: Vec<[f64; STEPS.len()]>,
}

impl Floors {
    /// Wherever a marble is known to get through, along `trail`, counts as flat ground.
    pub fn new(landscape: &Landscape, discs: &[Disc], style: GuideStyle, trail: &[DVec2]) -> Self {
        let cells = GRID.cells().map(|cell| RouteCell::at(landscape, GRID.center(cell))).collect();
        let mut floors = Self { cells, unit_costs: Vec::new() };
        floors.fill_narrow_gaps();
        discs.iter().for_each(|disc| floors.mark_ground_after(disc));
        let is_proven = proven_cells(trail);
        let unit_cost = |from: IVec2, step: IVec2| {
            if !GRID.contains(from + step) {
                f64::INFINITY
            } else if is_proven[GRID.index(from)] && is_proven[GRID.index(from + step)] {
                1.0
            } else {
                floors.work_out_unit_cost(from, step, style)
            }
        };
        floors.unit_costs = GRID.cells().map(|from| STEPS.map(|step| unit_cost(from, step))).collect();
        floors
    }

    pub fn cell_at(&self, at: DVec2) -> &RouteCell {
        self.cell(GRID.cell_at(at))
    }

    /// Of the step with this number in [`STEPS`]. It is infinite off the field.
    pub fn unit_cost(&self, from: IVec2, step: usize) -> f64 {
        self.unit_costs[GRID.index(from)][step]
    }

    fn cell(&self, cell: IVec2) -> &RouteCell {
        &self.cells[GRID.index(cell)]
    }

    /// A marble does not fit into a gap narrower than itself.
    fn fill_narrow_gaps(&mut self) {
        let lowest: Vec<_> = self.cells.iter().map(|cell| cell.solid.map(|solid| solid.lowest)).collect();
        for cell in GRID.cells() {
            if let Some(solid) = &mut self.cells[GRID.index(cell)].solid {
                let beside = neighbours(cell, SIDES).filter_map(|other| lowest[GRID.index(other)]);
                solid.lowest = beside.map(|height| height - RADIUS).fold(solid.lowest, f64::max);
                solid.highest = solid.highest.max(solid.lowest);
            }
        }
    }

    fn mark_ground_after(&mut self, disc: &Disc) {
        let DiscKind::Boost { heading } = disc.kind else { return };
        let heading = heading_vector(heading);
        for cell in GRID.cells() {
            let offset = GRID.center(cell) - disc.center;
            let is_ahead = (0.0..disc.radius + BOOST_REACH).contains(&offset.dot(heading));
            if is_ahead && offset.perp_dot(heading).abs() < disc.radius + RADIUS {
                self.cells[GRID.index(cell)].is_after_boost = true;
            }
        }
    }

    fn work_out_unit_cost(&self, from: IVec2, step: IVec2, style: GuideStyle) -> f64 {
        let to = self.cell(from + step);
        // A marble can wait for the ground to lift it, and for the ground ahead to sink.
        let from_floor = match self.cell(from).solid {
            Some(solid) => Floor::SolidGround { height: solid.highest, slope: solid.slope.length() },
            None => Floor::Hole { has_ramp: false },
        };
        let to_floor = match to.solid {
            Some(solid) => Floor::SolidGround { height: solid.lowest, slope: solid.slope.length() },
            None => Floor::Hole { has_ramp: to.is_after_boost || self.has_ramp(from, step) },
        };
        let length = step.as_dvec2().length() * GRID.cell_side;
        let cost = style.step_costs().unit_cost(from_floor, to_floor, length);
        let waiting_cost = match style {
            GuideStyle::Cautious => 2.0,
            GuideStyle::Bold => 0.3,
        };
        let waiting = to.solid.map_or(0.0, |solid| solid.shut_share * waiting_cost);
        waiting + if to.is_sand { cost * SAND_COST } else { cost }
    }

    /// Whether a marble that comes straight to a cell by such steps may have been thrown into the air.
    fn has_ramp(&self, cell: IVec2, step: IVec2) -> bool {
        let count = (f64::from(JUMP_CELLS) / step.as_dvec2().length()) as i32;
        let behind = (0..count).map(|back| cell - step * back).filter(|&other| GRID.contains(other));
        let heights = behind.filter_map(|other| self.cell(other).solid).map(|solid| solid.highest);
        RAMP_HEIGHTS.contains(&heights.fold(0.0, f64::max))
    }
}

impl RouteCell {
    fn at(landscape: &Landscape, at: DVec2) -> Self {
        let moves = landscape.moves_at(at);
        let solid = if moves {
            let period = landscape.movers_near(at).map(|mover| mover.period).fold(0.0, f64::max);
            let surface =
                |moment: u32| landscape.at(period * f64::from(moment) / f64::from(MOMENTS)).surface(at);
            SolidGround::of(&(0..MOMENTS).map(surface).collect::<Vec<_>>())
        } else {
            SolidGround::of(&[landscape.still().surface(at)])
        };
        let disc = landscape.disc_at(at).map(|disc| disc.kind);
        let grip = if disc == Some(DiscKind::Ice) { ICE_PUSH / PUSH } else { 1.0 };
        Self { solid, moves, grip, is_sand: disc == Some(DiscKind::Sand), is_after_boost: false }
    }
}

impl SolidGround {
    fn of(moments: &[Surface]) -> Option<Self> {
        let solid = || moments.iter().filter(|surface| surface.height >= DEADLY_HEIGHT);
        let slope = solid().map(|surface| surface.slope).min_by(|a, b| a.length().total_cmp(&b.length()))?;
        let heights = || solid().map(|surface| surface.height);
        let highest = heights().fold(DEADLY_HEIGHT, f64::max);
        // Ground that sinks into a hole is at its best when it is level with the plain.
        let lowest = heights().fold(highest, f64::min).max(highest.min(0.0));
        let open = heights().filter(|&height| height <= lowest + OPEN_HEIGHT).count();
        Some(Self { lowest, highest, slope, shut_share: 1.0 - open as f64 / moments.len() as f64 })
    }
}
