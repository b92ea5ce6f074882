//! The rules: one step function, which takes a command and returns what the party notices of its results.
//! The map and the Bear are private, so nothing hidden can be asked for.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::bear::Bear;
use super::grid::{Facing, Grid, MapCell};
use super::map::{Map, Tile};
use super::sight::{Method, SeenPart};
use super::tuning::{CAMPER_STEPS, COURAGE, HEARTS, LAST_ROUND, MAX_CAMPERS, SEARCH_REACH, SEARCH_TURNS};
use super::view::{
    Camper, CamperTurn, CampersView, IllegalCommand, SeekCommand, SeekOutcome, SeekPhase, Sighting, Weapon,
};
use super::{GAME_STREAM, random_cell_near};
use crate::base::dice::Dice;
use crate::base::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeekEvent {
    Stepped,
    Turned,
    /// The harm is 0 for a miss.
    Attacked {
        camper: usize,
        weapon: Weapon,
        harm: u16,
        is_ambush: bool,
    },
    /// It, or its shadow, was seen to move. A move that changes nothing in the view is not reported.
    BearMoved,
    Mauled {
        camper: usize,
    },
    PhaseChanged,
}

/// An event, and the view just after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ViewUpdate {
    pub event: SeekEvent,
    pub view: CampersView,
}

#[derive(Clone, Debug)]
pub struct SeekGame {
    map: Map,
    /// The map's own. Those who stand on it are added only while the party looks.
    blockers: Grid<bool>,
    bear: Bear,
    /// The turns for which the Bear will still search around where it is.
    search_turns: u8,
    dice: Dice,
    view: CampersView,
}

impl SeekGame {
    pub fn new(mut map: Map, campers: usize, seed: u64) -> Result<Self, Problem> {
        let campers = campers.clamp(1, MAX_CAMPERS);
        let places = map.places(campers)?;
        map.tiles.set(places.camp, Tile::Camp);
        map.tiles.set(places.cave, Tile::Cave);
        let wake = |&cell: &MapCell| {
            let facing =
                Facing::toward(cell, if cell == places.camp { places.cave } else { cell * 2 - places.camp });
            Camper { cell, facing, hearts: HEARTS, sees_bear: false }
        };
        let view = CampersView {
            ground: map.tiles.map(|_| None),
            in_sight: Vec::new(),
            camp: places.camp,
            campers: places.camper_cells.iter().map(wake).collect(),
            sighting: None,
            courage: COURAGE[campers - 1],
            round: 1,
            phase: turn_of(0),
        };
        let bear = Bear { cell: places.cave, facing: Facing::toward(places.cave, places.camp), lead: None };
        let dice = Dice::new(seed, GAME_STREAM);
        let mut game = Self { blockers: map.blockers(), map, bear, search_turns: 0, dice, view };
        game.look();
        Ok(game)
    }

    pub fn view(&self) -> &CampersView {
        &self.view
    }

    /// The last camper's `EndTurn` also plays the whole turn of the Bear.
    pub fn step(&mut self, command: SeekCommand) -> Result<Vec<ViewUpdate>, IllegalCommand> {
        let turn = self.view.allows(command)?;
        let mut updates = Vec::new();
        match command {
            SeekCommand::Face(facing) => self.face(turn, facing, &mut updates),
            SeekCommand::Step(way) => self.walk(turn, way, &mut updates),
            SeekCommand::Attack => self.attack(turn, self.view.weapon()?, &mut updates),
            SeekCommand::EndTurn => self.end_turn(turn, &mut updates),
        }
        Ok(updates)
    }

    fn face(&mut self, turn: CamperTurn, facing: Facing, updates: &mut Vec<ViewUpdate>) {
        self.view.campers[turn.camper].facing = facing;
        self.report(SeekEvent::Turned, updates);
    }

    fn walk(&mut self, turn: CamperTurn, way: Facing, updates: &mut Vec<ViewUpdate>) {
        let cell = self.view.campers[turn.camper].cell + way.offset();
        let is_taken = cell == self.bear.cell || self.view.standing().contains(&Some(cell));
        if is_taken || self.blockers.get(cell) != Some(false) {
            self.face(turn, way, updates);
            return;
        }
        let camper = &mut self.view.campers[turn.camper];
        camper.cell = cell;
        camper.facing = way;
        self.view.phase = SeekPhase::Camper(CamperTurn { steps_left: turn.steps_left - 1, ..turn });
        self.bear.notice(&self.map, &self.view.standing());
        self.report(SeekEvent::Stepped, updates);
    }

    fn attack(&mut self, turn: CamperTurn, weapon: Weapon, updates: &mut Vec<ViewUpdate>) {
        let cell = self.view.campers[turn.camper].cell;
        let standing = self.view.standing();
        let is_ambush = !self.bear.sees(&self.map, &standing, cell);
        let percent = self.dice.index(100) as i32;
        let is_hit = percent < weapon.chance(cell, self.bear.cell);
        let harm = if is_hit { weapon.harm(is_ambush) } else { 0 };
        self.view.courage = self.view.courage.saturating_sub(harm);
        self.view.phase = SeekPhase::Camper(CamperTurn { has_attacked: true, ..turn });
        self.bear.provoke(&self.map, &standing, cell);
        self.report(SeekEvent::Attacked { camper: turn.camper, weapon, harm, is_ambush }, updates);
        if self.view.courage == 0 {
            self.enter(SeekPhase::Over(SeekOutcome::DrivenOff), updates);
        }
    }

    fn end_turn(&mut self, turn: CamperTurn, updates: &mut Vec<ViewUpdate>) {
        if let Some(next) = self.first_up(turn.camper + 1) {
            self.enter(turn_of(next), updates);
            return;
        }
        self.mark_sighting_stale();
        self.enter(SeekPhase::Bear, updates);
        self.play_bear(updates);
        let phase = match self.first_up(0) {
            None => SeekPhase::Over(SeekOutcome::AllDown),
            Some(_) if self.view.round == LAST_ROUND => SeekPhase::Over(SeekOutcome::Draw),
            Some(first) => {
                self.view.round += 1;
                turn_of(first)
            }
        };
        self.enter(phase, updates);
    }

    fn play_bear(&mut self, updates: &mut Vec<ViewUpdate>) {
        let center = if self.search_turns > 0 { self.bear.cell } else { self.view.camp };
        let wander_target = random_cell_near(&mut self.dice, center, SEARCH_REACH);
        let mut bear = self.bear;
        let mut moves = Vec::new();
        let victim =
            bear.take_turn(&self.map, &self.view.standing(), wander_target, |moved| moves.push(moved));
        let had_lead = moves.iter().chain([&self.bear]).any(|each| each.lead.is_some());
        self.search_turns = if had_lead { SEARCH_TURNS } else { self.search_turns.saturating_sub(1) };
        for moved in moves {
            let old_sighting = self.view.sighting;
            let old_in_sight = self.view.in_sight.clone();
            self.bear = moved;
            self.mark_sighting_stale();
            self.look();
            if self.view.sighting != old_sighting || self.view.in_sight != old_in_sight {
                updates.push(ViewUpdate { event: SeekEvent::BearMoved, view: self.view.clone() });
            }
        }
        self.bear = bear;
        if let Some(index) = victim {
            let camper = &mut self.view.campers[index];
            camper.facing = Facing::toward(camper.cell, bear.cell);
            self.look();
            self.view.campers[index].hearts -= 1;
            if !self.view.campers[index].is_up() {
                self.bear.lead = None;
            }
            self.report(SeekEvent::Mauled { camper: index }, updates);
        }
    }

    /// Until the next look shows the Bear again.
    fn mark_sighting_stale(&mut self) {
        if let Some(sighting) = &mut self.view.sighting {
            sighting.is_stale = true;
        }
    }

    fn first_up(&self, from: usize) -> Option<usize> {
        (from..self.view.campers.len()).find(|&index| self.view.campers[index].is_up())
    }

    fn enter(&mut self, phase: SeekPhase, updates: &mut Vec<ViewUpdate>) {
        self.view.phase = phase;
        self.report(SeekEvent::PhaseChanged, updates);
    }

    fn report(&mut self, event: SeekEvent, updates: &mut Vec<ViewUpdate>) {
        self.look();
        updates.push(ViewUpdate { event, view: self.view.clone() });
    }

    /// Works out the party's sight anew. It is the only way from the map and the Bear into the view.
    fn look(&mut self) {
        let Self { map, blockers, bear, view, .. } = self;
        let bodies = view.standing().into_iter().flatten().chain([bear.cell]);
        for cell in bodies.clone() {
            blockers.set(cell, true);
        }
        view.in_sight.clear();
        for camper in &mut view.campers {
            camper.sees_bear = false;
            if !camper.is_up() {
                continue;
            }
            camper.viewer().look(blockers, Method::Shadows, |cell, seen_part| {
                let tile = map.tiles.get(cell);
                // A body is seen by its centre alone, which makes sight between bodies symmetric.
                if seen_part == SeenPart::Center || tile.is_some_and(Tile::is_solid) {
                    view.ground.set(cell, tile);
                    view.in_sight.push(cell);
                    camper.sees_bear |= cell == bear.cell;
                }
            });
        }
        for cell in bodies {
            blockers.set(cell, false);
        }
        view.in_sight.sort_unstable();
        view.in_sight.dedup();
        if view.is_in_sight(bear.cell) {
            view.sighting = Some(Sighting { cell: bear.cell, facing: bear.facing, is_stale: false });
        }
    }
}

fn turn_of(camper: usize) -> SeekPhase {
    SeekPhase::Camper(CamperTurn { camper, steps_left: CAMPER_STEPS, has_attacked: false })
}
