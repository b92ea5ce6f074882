//! The check of a view that has come from elsewhere.

use super::game::{SeekEvent, ViewUpdate};
use super::tuning::{CAMPER_STEPS, COURAGE, HEARTS, LAST_ROUND, MAX_CAMPERS};
use super::view::{CamperTurn, CampersView};

impl ViewUpdate {
    /// Whether it is safe to show, and to play on from.
    pub fn is_sound(&self) -> bool {
        let campers = self.view.campers.len();
        let is_possible = match self.event {
            SeekEvent::Attacked { camper, weapon, harm, .. } => camper < campers && harm <= weapon.harm(true),
            SeekEvent::Mauled { camper } => camper < campers,
            SeekEvent::Stepped | SeekEvent::Turned | SeekEvent::BearMoved | SeekEvent::PhaseChanged => true,
        };
        is_possible && self.view.is_sound()
    }
}

impl CampersView {
    fn is_sound(&self) -> bool {
        let figures =
            self.campers.iter().map(|camper| camper.cell).chain(self.sighting.map(|bear| bear.cell));
        let mut cells = figures.chain([self.camp]).chain(self.in_sight.iter().copied());
        (1..=MAX_CAMPERS).contains(&self.campers.len())
            && cells.all(|cell| self.ground.contains(cell))
            && self.in_sight.is_sorted_by(|first, second| first < second)
            && self.campers.iter().all(|camper| camper.hearts <= HEARTS)
            && self.courage <= COURAGE[self.campers.len() - 1]
            && (1..=LAST_ROUND).contains(&self.round)
            && self.turn().is_none_or(|turn| self.is_possible(turn))
    }

    fn is_possible(&self, turn: CamperTurn) -> bool {
        turn.steps_left <= CAMPER_STEPS && self.campers.get(turn.camper).is_some_and(|camper| camper.is_up())
    }
}
