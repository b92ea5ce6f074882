//! The cheapest way from everywhere through the rings that are left to the finish, for one preferred lane.

use glam::{DVec2, IVec2};
use serde::{Deserialize, Serialize};

use super::fast_march::{GRID, Shortcuts, cells_within, least_costs};
use super::ground_costs::GroundCosts;
use super::spring_jump::{Launch, SpringJump};
use crate::ground::FIELD;
use crate::level::{Disc, DiscKind, Ring, heading_vector};
use crate::race::rings;

/// The extra cost of being half the field away from the preferred lane.
const OFF_LANE_COST: f64 = 0.12;
/// A boost helps if the cosine between it and the way is above this. One that does not has an extra cost.
const HELPFUL_BOOST: f64 = 0.3;
const WRONG_BOOST_COST: f64 = 6.0;

/// The preferred x at the near end of the field, at the far end, and at three places evenly between.
pub type PreferredLane = [f64; 5];

/// What a cost map is made from, apart from its lane.
pub struct MapInputs<'a> {
    pub ground_costs: &'a GroundCosts,
    pub discs: &'a [Disc],
    /// Those of each spring.
    pub jumps: &'a [Vec<SpringJump>],
    /// The next ring, with the map from there on. `None` if all are taken.
    pub end: Option<(Ring, &'a CostMap)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CostMap {
    extra_costs: Vec<f32>,
    /// The cost of the cheapest way to the finish, in units of flat ground.
    remaining: Vec<f32>,
    /// The boosts and springs that help.
    pub launches: Vec<Launch>,
}

/// The way to the finish from one place.
pub struct WayToFinish {
    pub remaining: f64,
    pub heading: DVec2,
}

impl MapInputs<'_> {
    /// What remains after a jump that takes the ring on its way.
    fn remaining_past_ring(&self, jump: &SpringJump) -> Option<f64> {
        let (ring, next) = self.end?;
        let takes_ring = rings::count_passed(&[ring], jump.launch.at, jump.landing) > 0;
        takes_ring.then(|| next.remaining_in(GRID.cell_at(jump.landing)))
    }

    fn march(&self, extra_costs: &[f32]) -> Vec<f32> {
        let mut goals: Vec<(IVec2, f32)> = match self.end {
            Some((ring, next)) => {
                let cells = cells_within(ring.center, ring.radius - GRID.cell_side / 2.0);
                cells.map(|cell| (cell, next.remaining[GRID.index(cell)])).collect()
            }
            None => GRID.last_row().map(|cell| (cell, 0.0)).collect(),
        };
        let mut shortcuts = Shortcuts::new();
        for jump in self.jumps.iter().flatten() {
            let from = GRID.cell_at(jump.launch.at);
            goals.extend(
                self.remaining_past_ring(jump).map(|remaining| (from, (jump.cost + remaining) as f32)),
            );
            shortcuts
                .entry(GRID.index(GRID.cell_at(jump.landing)))
                .or_default()
                .push((from, jump.cost as f32));
        }
        least_costs(goals.into_iter(), &shortcuts, f32::INFINITY, |cell| 1.0 + extra_costs[GRID.index(cell)])
    }
}

impl CostMap {
    pub fn new(inputs: &MapInputs, preferred_lane: &PreferredLane) -> Self {
        let extra_cost = |cell: IVec2| {
            let along = f64::from(cell.y) / f64::from(GRID.rows) * 4.0;
            let from = preferred_lane[along as usize];
            let to = preferred_lane[along as usize + 1];
            let lane = from + (to - from) * along.fract();
            let off_lane = (GRID.center(cell).x - lane).abs() / FIELD.x;
            (inputs.ground_costs.extra_cost(cell) + OFF_LANE_COST * off_lane) as f32
        };
        let extra_costs: Vec<f32> = GRID.cells().map(extra_cost).collect();
        let mut map = Self { remaining: inputs.march(&extra_costs), extra_costs, launches: Vec::new() };
        map.sort_out_boosts(inputs);
        map.choose_jumps(inputs);
        map
    }

    /// Whether a boost helps is known only once there is a way, so those that do not call for a second march.
    fn sort_out_boosts(&mut self, inputs: &MapInputs) {
        let mut has_changed = false;
        for disc in inputs.discs {
            let DiscKind::Boost { heading } = disc.kind else { continue };
            let direction = heading_vector(heading);
            if direction.dot(self.way_to_finish(disc.center).heading) > HELPFUL_BOOST {
                self.launches.push(Launch { at: disc.center, center: disc.center, direction, speed: None });
                continue;
            }
            for cell in cells_within(disc.center, disc.radius + GRID.cell_side) {
                self.extra_costs[GRID.index(cell)] += WRONG_BOOST_COST as f32;
            }
            has_changed = true;
        }
        if has_changed {
            self.remaining = inputs.march(&self.extra_costs);
        }
    }

    /// The best jump of each spring, unless rolling on is cheaper.
    fn choose_jumps(&mut self, inputs: &MapInputs) {
        for jumps in inputs.jumps {
            let cost_by = |jump: &SpringJump| {
                let remaining = self.remaining_in(GRID.cell_at(jump.landing));
                jump.cost + inputs.remaining_past_ring(jump).map_or(remaining, |past| past.min(remaining))
            };
            let is_no_detour =
                |jump: &&SpringJump| cost_by(jump) < self.remaining_in(GRID.cell_at(jump.launch.at)) + 1.0;
            let best = jumps.iter().filter(is_no_detour).min_by(|a, b| cost_by(a).total_cmp(&cost_by(b)));
            self.launches.extend(best.map(|jump| jump.launch));
        }
    }

    pub fn extra_cost(&self, at: DVec2) -> f64 {
        if at.y > FIELD.y {
            return 0.0;
        }
        interpolate(&self.extra_costs, at).0
    }

    fn remaining_in(&self, cell: IVec2) -> f64 {
        self.remaining[GRID.index(cell)].into()
    }

    /// Past the finish, what remains is negative.
    pub fn way_to_finish(&self, at: DVec2) -> WayToFinish {
        let (remaining, fall) = interpolate(&self.remaining, at);
        let beyond = (at.y - (FIELD.y - 0.5 * GRID.cell_side)).max(0.0);
        WayToFinish { remaining: remaining - beyond, heading: fall.normalize_or(DVec2::Y) }
    }
}

/// The value between the four nearest cells, and how much it falls over a cell's width along each axis.
fn interpolate(values: &[f32], at: DVec2) -> (f64, DVec2) {
    let place = ((at + FIELD) / GRID.cell_side - 0.5).clamp(DVec2::ZERO, (GRID.size() - 1).as_dvec2());
    let corner = place.as_ivec2().min(GRID.size() - 2);
    let share = place - corner.as_dvec2();
    let value = |step: IVec2| f64::from(values[GRID.index(corner + step)]);
    let near_left = value(IVec2::ZERO);
    let near_right = value(IVec2::X);
    let far_left = value(IVec2::Y);
    let far_right = value(IVec2::ONE);
    let mix = |from: f64, to: f64, share: f64| from + (to - from) * share;
    let near = mix(near_left, near_right, share.x);
    let far = mix(far_left, far_right, share.x);
    let fall = DVec2::new(mix(near_left - near_right, far_left - far_right, share.y), near - far);
    (mix(near, far, share.y), fall)
}
