//! What each place on a course costs to roll over, whichever way a marble is going.
//! An extra cost is what a unit of distance costs beyond the 1 that it costs on open, flat ground.

use glam::{DVec2, IVec2};

use super::fast_march::{GRID, distances};
use crate::ground::{FIELD, Landscape, Surface};
use crate::level::DiscKind;
use crate::race::DEADLY_HEIGHT;

const HOLE_COST: f64 = 40.0;
/// Times the square of the slope, up to `SHEER_SLOPE`.
const SLOPE_COST: f64 = 5.0;
const SHEER_SLOPE: f64 = 5.0;
/// Ground steeper than this is an obstacle, to be passed with a margin.
const OBSTACLE_SLOPE: f64 = 0.7;
const DROP_MARGIN: Margin = Margin { width: 130.0, extra_cost: 7.0 };
const OBSTACLE_MARGIN: Margin = Margin { width: 70.0, extra_cost: 3.0 };
const SAND_COST: f64 = 2.0;
const ICE_COST: f64 = 0.1;
/// For moving ground that is nearly always a hole or an obstacle. It is less for ground that is seldom so.
const WAITING_COST: f64 = 1.0;
/// Moving ground is looked at this many times in its period.
const PHASES: u32 = 32;
/// Within this many units of a way that is known to work, the extra cost is at most `PROVEN_COST`.
const PROVEN_WIDTH: f64 = 35.0;
const PROVEN_COST: f64 = 0.3;
/// Level with such a way, all other ground costs this much more.
const UNPROVEN_COST: f64 = 0.5;

/// An extra cost that fades out over `width` units around a danger.
struct Margin {
    width: f64,
    extra_cost: f64,
}

impl Margin {
    fn cost_at(&self, distance: f64) -> f64 {
        let nearness = (1.0 - distance / self.width).max(0.0);
        self.extra_cost * nearness * nearness
    }
}

/// A place as it is at its easiest, since a marble can wait for that.
struct Footway {
    surface: Surface,
    /// The share of the time in which it is a hole or an obstacle.
    blocked_share: f64,
}

impl Footway {
    fn at(landscape: &Landscape, at: DVec2) -> Self {
        let Some(period) = longest_period(landscape, at) else {
            return Self { surface: landscape.still().surface(at), blocked_share: 0.0 };
        };
        let mut footway = Self { surface: landscape.at(0.0).surface(at), blocked_share: 0.0 };
        for phase in 0..PHASES {
            let surface = landscape.at(period * f64::from(phase) / f64::from(PHASES)).surface(at);
            if is_hole(&surface) || is_obstacle(&surface) {
                footway.blocked_share += 1.0 / f64::from(PHASES);
            }
            if cost_with(&surface, 0.0) < cost_with(&footway.surface, 0.0) {
                footway.surface = surface;
            }
        }
        footway
    }
}

/// Of the moving bumps that reach a point, in seconds.
pub fn longest_period(landscape: &Landscape, at: DVec2) -> Option<f64> {
    let reaching = landscape.movers_near(at).filter(|mover| mover.least_distance(at) < mover.bump.radius);
    reaching.map(|mover| mover.period).reduce(f64::max)
}

fn is_hole(surface: &Surface) -> bool {
    surface.height < DEADLY_HEIGHT
}

fn is_obstacle(surface: &Surface) -> bool {
    surface.height > 0.0 && surface.slope.length() > OBSTACLE_SLOPE
}

/// The extra cost of a surface whose surroundings add `added`.
fn cost_with(surface: &Surface, added: f64) -> f64 {
    let extra_cost = added + SLOPE_COST * surface.slope.length_squared().min(SHEER_SLOPE * SHEER_SLOPE);
    match surface.height {
        ..DEADLY_HEIGHT => HOLE_COST,
        DEADLY_HEIGHT..0.0 => extra_cost.min(HOLE_COST),
        _ => extra_cost,
    }
}

#[derive(Clone)]
pub struct GroundCosts(Vec<f64>);

impl GroundCosts {
    pub fn new(landscape: &Landscape) -> Self {
        let footways: Vec<Footway> =
            GRID.cells().map(|cell| Footway::at(landscape, GRID.center(cell))).collect();
        let distances_to = |is_danger: fn(&Surface) -> bool, margin: &Margin| {
            distances(
                GRID.cells().filter(|&cell| is_danger(&footways[GRID.index(cell)].surface)),
                margin.width,
            )
        };
        let to_hole = distances_to(is_hole, &DROP_MARGIN);
        let to_obstacle = distances_to(is_obstacle, &OBSTACLE_MARGIN);
        let extra_cost = |cell: IVec2| {
            let footway = &footways[GRID.index(cell)];
            let at = GRID.center(cell);
            let to_edge = (FIELD.x - at.x.abs()).min(at.y + FIELD.y + DROP_MARGIN.width / 2.0);
            let margins = DROP_MARGIN.cost_at(to_edge.min(to_hole[GRID.index(cell)].into()))
                + OBSTACLE_MARGIN.cost_at(to_obstacle[GRID.index(cell)].into());
            let disc_cost = match landscape.disc_at(at).map(|disc| disc.kind) {
                Some(DiscKind::Sand) => SAND_COST,
                Some(DiscKind::Ice) => ICE_COST,
                Some(DiscKind::Boost { .. } | DiscKind::Spring { .. }) | None => 0.0,
            };
            cost_with(&footway.surface, margins + disc_cost + WAITING_COST * footway.blocked_share)
        };
        Self(GRID.cells().map(extra_cost).collect())
    }

    pub fn extra_cost(&self, cell: IVec2) -> f64 {
        self.0[GRID.index(cell)]
    }

    /// Makes the cost maps lead to the beginning of a line that is known to work, and along it, over pits too.
    pub fn lead_along(&mut self, line: &[DVec2]) {
        let on_line = line.array_windows().flat_map(|&[from, to]| [from, from.lerp(to, 0.5), to]);
        let distances = distances(on_line.map(|at| GRID.cell_at(at)), 2.0 * PROVEN_WIDTH);
        let rows = line.iter().map(|&at| GRID.cell_at(at).y);
        let rows = rows.clone().min().unwrap_or(GRID.rows)..=rows.max().unwrap_or(0);
        for cell in GRID.cells().filter(|cell| rows.contains(&cell.y)) {
            let extra_cost = &mut self.0[GRID.index(cell)];
            let is_proven = f64::from(distances[GRID.index(cell)]) <= PROVEN_WIDTH;
            *extra_cost = if is_proven { extra_cost.min(PROVEN_COST) } else { *extra_cost + UNPROVEN_COST };
        }
    }
}
