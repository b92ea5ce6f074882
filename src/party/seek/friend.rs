//! Computer friends. They are given the party's view and nothing else,
//! and choose a turn by playing the Bear's answer to each on what they know.

use std::collections::VecDeque;

use super::bear::{Bear, CamperCells};
use super::game::SeekGame;
use super::grid::{Facing, MapCell};
use super::map::Obstacles;
use super::paths::Paths;
use super::sight::is_line_clear;
use super::tuning::HEARTS;
use super::view::{CamperTurn, CampersView, SeekCommand, SeekOutcome, Sighting, Weapon, steps_along};

/// What a maul costs, in hundredths of the Bear's courage, by the hearts that the victim had.
/// A camper with hearts to spare loses least by drawing the Bear, so the campers take turns at that.
const MAUL_COST: [i32; HEARTS as usize] = [2400, 1000, 700];
/// In the same unit, for ending the round in the Bear's sight, and for each cell off the best distance.
const SEEN_COST: i32 = 60;
const DISTANCE_COST: i32 = 25;
/// Cells.
const BEST_DISTANCE: i32 = 4;
/// A plan can fail on ground that had not been seen. After this many in a turn, the turn is given up.
const MOST_PLANS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactics {
    /// Hit, run and hide, and let whoever can best afford it draw the Bear.
    Cover,
    /// Stand and fight. It is here to tune the game against.
    Stand,
}

/// Plays any number of the campers.
#[derive(Clone, Debug)]
pub struct Friend {
    tactics: Tactics,
    plan: VecDeque<SeekCommand>,
    /// Where the plan takes the Bear to be.
    bear: Option<MapCell>,
    plans_made: u8,
}

/// A turn, as far as it has been thought through.
#[derive(Clone)]
struct CandidateTurn {
    camper: usize,
    cell: MapCell,
    campers: CamperCells,
    bear: Bear,
    commands: Vec<SeekCommand>,
    gain: i32,
}

impl Friend {
    pub fn new(tactics: Tactics) -> Self {
        Self { tactics, plan: VecDeque::new(), bear: None, plans_made: 0 }
    }

    /// The next command for the camper whose turn it is. The view always allows it.
    pub fn decide(&mut self, view: &CampersView) -> SeekCommand {
        let bear = view.sighting.filter(|sighting| !sighting.is_stale);
        let mut is_outdated = self.bear != bear.map(|bear| bear.cell);
        while let Some(turn) = view.turn() {
            match self.plan.pop_front().filter(|&next| !is_outdated && view.allows(next).is_ok()) {
                Some(SeekCommand::EndTurn) => break,
                Some(next) => return next,
                None if self.plans_made == MOST_PLANS => break,
                None => {}
            }
            let plan = match (bear, self.tactics) {
                (None, _) => search(view, turn, self.tactics),
                (Some(bear), Tactics::Cover) => best_turn(view, turn, bear),
                (Some(bear), Tactics::Stand) => stand(view, turn, bear),
            };
            self.plan = plan.into_iter().chain([SeekCommand::EndTurn]).collect();
            self.bear = bear.map(|bear| bear.cell);
            self.plans_made += 1;
            is_outdated = false;
        }
        *self = Self::new(self.tactics);
        SeekCommand::EndTurn
    }

    /// Plays every camper to the end.
    pub fn finish(mut self, game: &mut SeekGame) -> SeekOutcome {
        loop {
            if let Some(outcome) = game.view().outcome() {
                return outcome;
            }
            game.step(self.decide(game.view())).expect("a friend asks the view before it speaks");
        }
    }
}

/// Looks behind, and then goes a little way to where the Bear was, or back to the camp that it prowls around.
fn search(view: &CampersView, turn: CamperTurn, tactics: Tactics) -> Vec<SeekCommand> {
    const CAREFUL_STEPS: u8 = 3;
    let camper = view.campers[turn.camper];
    let mut plan = vec![SeekCommand::Face(camper.facing.turned(4))];
    if tactics == Tactics::Stand {
        return plan;
    }
    let post =
        view.camp + Facing::North.turned(3 * turn.camper as i32 + i32::from(view.round / 3)).offset() * 3;
    let is_worth_a_look = |cell: &MapCell| !view.is_in_sight(*cell) && view.round % 8 < 5;
    let goal = view.sighting.map(|sighting| sighting.cell).filter(is_worth_a_look).unwrap_or(post);
    let standing = view.standing();
    let mut walk =
        Paths::route(camper.cell, goal, |cell| !view.is_solid(cell) && !standing.contains(&Some(cell)));
    walk.truncate(turn.steps_left.min(CAREFUL_STEPS).into());
    plan.extend(steps_along(camper.cell, &walk));
    plan
}

/// Walks up to the Bear and attacks it from there.
fn stand(view: &CampersView, turn: CamperTurn, bear: Sighting) -> Vec<SeekCommand> {
    let start = view.campers[turn.camper].cell;
    let walks = view.walks(turn.camper, start, turn.steps_left);
    let cost = |cell: &&MapCell| cell.distance_squared(bear.cell).max(2);
    let end = *walks.reached().iter().min_by_key(cost).unwrap_or(&start);
    let blow = [SeekCommand::Face(Facing::toward(end, bear.cell)), SeekCommand::Attack];
    steps_along(start, &walks.to(end)).chain(blow).collect()
}

/// Tries every walk, with an attack from every cell on the way that offers one, and with none.
fn best_turn(view: &CampersView, turn: CamperTurn, bear: Sighting) -> Vec<SeekCommand> {
    let camper = turn.camper;
    let cell = view.campers[turn.camper].cell;
    let mut now = CandidateTurn {
        camper,
        cell,
        campers: view.standing(),
        bear: bear.bear(),
        commands: Vec::new(),
        gain: 0,
    };
    now.bear.notice(view, &now.campers);
    let approaches = view.walks(camper, cell, turn.steps_left);
    let attacks = approaches.reached().iter().filter(|_| !turn.has_attacked).filter_map(|&post| {
        let walk = approaches.to(post);
        Some((now.after_walk(view, &walk).after_attack(view)?, turn.steps_left - walk.len() as u8))
    });
    let candidates =
        [(now.clone(), turn.steps_left)].into_iter().chain(attacks).flat_map(|(candidate, steps_left)| {
            let retreats = view.walks(camper, candidate.cell, steps_left);
            Vec::from_iter(
                retreats
                    .reached()
                    .iter()
                    .map(|&end| candidate.after_walk(view, &retreats.to(end)).after_bear(view)),
            )
        });
    candidates
        .min_by_key(|candidate| (-candidate.gain, candidate.commands.len()))
        .map(|candidate| candidate.commands)
        .unwrap_or_default()
}

impl CandidateTurn {
    fn after_walk(&self, view: &CampersView, walk: &[MapCell]) -> Self {
        let mut candidate = self.clone();
        candidate.commands.extend(steps_along(self.cell, walk));
        for &cell in walk {
            candidate.cell = cell;
            candidate.campers[self.camper] = Some(cell);
            candidate.bear.notice(view, &candidate.campers);
        }
        candidate
    }

    fn after_attack(mut self, view: &CampersView) -> Option<Self> {
        let cell = self.cell;
        let bear = self.bear.cell;
        let weapon = Weapon::between(cell, bear)?;
        if !is_line_clear(cell, bear, |each| view.is_solid(each) || self.campers.contains(&Some(each))) {
            return None;
        }
        let harm = weapon.harm(!self.bear.sees(view, &self.campers, cell));
        let worth = if harm >= view.courage { MAUL_COST[0] / 100 } else { harm.into() };
        // They grow bolder as the game drags on.
        self.gain += weapon.chance(cell, bear) * worth * (20 + i32::from(view.round)) / 20;
        self.bear.provoke(view, &self.campers, cell);
        self.commands.extend([SeekCommand::Face(Facing::toward(cell, bear)), SeekCommand::Attack]);
        Some(self)
    }

    fn after_bear(mut self, view: &CampersView) -> Self {
        let wander_target = self.bear.cell;
        if let Some(victim) = self.bear.take_turn(view, &self.campers, wander_target, |_| ()) {
            let cost = MAUL_COST[usize::from(view.campers[victim].hearts) - 1];
            // Whoever has yet to move may still get away.
            self.gain -= if victim > self.camper { cost / 3 } else { cost };
        }
        if self.bear.sees(view, &self.campers, self.cell) {
            self.gain -= SEEN_COST;
        }
        self.gain -=
            DISTANCE_COST * (self.cell.distance_squared(self.bear.cell).isqrt() - BEST_DISTANCE).abs();
        self.commands.push(SeekCommand::Face(Facing::toward(self.cell, self.bear.cell)));
        self
    }
}
