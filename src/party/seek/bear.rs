//! How the Bear moves: go for the closest camper in sight, or else to where one was last seen.
//! The rules run it on the real map, and the computer friends on what they know of it.

use super::grid::{Facing, MapCell};
use super::map::Obstacles;
use super::paths::Paths;
use super::sight::{Angle, Observer, is_line_clear};
use super::tuning::{BEAR_ANGLE, BEAR_SIGHT, CHARGE_STEPS, MAX_CAMPERS, PROWL_STEPS};

/// Where each camper stands, if at all.
pub type CamperCells = [Option<MapCell>; MAX_CAMPERS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bear {
    pub cell: MapCell,
    pub facing: Facing,
    /// Where it last saw a camper, until it has been there.
    pub lead: Option<MapCell>,
}

impl Bear {
    pub fn sees(&self, terrain: &impl Obstacles, campers: &CamperCells, cell: MapCell) -> bool {
        self.sees_within(BEAR_ANGLE, terrain, campers, cell)
    }

    fn sees_within(
        &self,
        angle: Angle,
        terrain: &impl Obstacles,
        campers: &CamperCells,
        cell: MapCell,
    ) -> bool {
        Observer { cell: self.cell, facing: self.facing, angle, radius: Some(BEAR_SIGHT) }.covers(cell)
            && is_line_clear(self.cell, cell, |each| terrain.is_solid(each) || campers.contains(&Some(each)))
    }

    /// Turns to the closest camper in sight, and returns that place.
    pub fn notice(&mut self, terrain: &impl Obstacles, campers: &CamperCells) -> Option<MapCell> {
        self.notice_within(BEAR_ANGLE, terrain, campers)
    }

    fn notice_within(
        &mut self,
        angle: Angle,
        terrain: &impl Obstacles,
        campers: &CamperCells,
    ) -> Option<MapCell> {
        let seen = campers.iter().flatten().filter(|&&cell| self.sees_within(angle, terrain, campers, cell));
        let closest = seen.copied().min_by_key(|cell| cell.distance_squared(self.cell))?;
        self.facing = Facing::toward(self.cell, closest);
        self.lead = Some(closest);
        Some(closest)
    }

    /// It turns on whoever attacks it.
    pub fn provoke(&mut self, terrain: &impl Obstacles, campers: &CamperCells, attacker: MapCell) {
        self.facing = Facing::toward(self.cell, attacker);
        self.lead = Some(attacker);
        self.notice(terrain, campers);
    }

    /// With no lead it walks toward `wander_target`. Reports each move, and returns the camper that it mauls.
    pub fn take_turn(
        &mut self,
        terrain: &impl Obstacles,
        campers: &CamperCells,
        wander_target: MapCell,
        mut report: impl FnMut(Self),
    ) -> Option<usize> {
        let mut goal = None;
        let mut route = Vec::new().into_iter();
        let pace = if self.notice(terrain, campers).is_some() { CHARGE_STEPS } else { PROWL_STEPS };
        for steps in 0.. {
            let prey = self.notice(terrain, campers);
            report(*self);
            if prey.is_some_and(|prey| prey.touches(self.cell)) {
                return campers.iter().position(|&each| each == prey);
            }
            if steps == pace {
                break;
            }
            let target = self.lead.unwrap_or(wander_target);
            if goal != Some(target) {
                goal = Some(target);
                route = Paths::route(self.cell, target, |cell| !terrain.is_solid(cell)).into_iter();
            }
            let Some(next) = route.next() else {
                // The end of a trail is the end of its turn, which it spends looking all round.
                self.lead = None;
                self.notice_within(Angle::Full, terrain, campers);
                report(*self);
                break;
            };
            // It finds its way by the land alone, and so may run into someone.
            self.facing = Facing::toward(self.cell, next);
            if !campers.contains(&Some(next)) {
                self.cell = next;
            }
        }
        None
    }
}
