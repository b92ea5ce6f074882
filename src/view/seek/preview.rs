//! The scene behind the set-up page, from a game among computers.

use glam::DVec3;

use super::board::SeekBoard;
use super::figures::place;
use crate::party::seek::friend::{Friend, Tactics};
use crate::party::seek::game::SeekGame;
use crate::party::seek::map::BUILT_IN;
use crate::party::seek::tuning::MAX_CAMPERS;
use crate::party::seek::view::{CamperTurn, SeekPhase, Sighting};
use crate::render::Camera;
use crate::render::diorama::Diorama;
use crate::ui::handheld::Stage;

/// A close look at the Bear. Where all the window is free, it stands aside for a panel on the left.
pub fn diorama(board: &SeekBoard, stage: Stage) -> Option<Diorama> {
    let bear = place(board.view().sighting?.cell);
    let aside = if stage.free == stage.window { DVec3::new(2.5, 1.5, 0.0) } else { DVec3::ZERO };
    let target = bear.extend(0.0).as_dvec3() - aside;
    let remoteness = (0.7 * stage.window.height() / stage.free.height()).clamp(1.0, 2.0);
    let eye = target + DVec3::new(0.0, -12.0, 9.5) * f64::from(remoteness);
    Some(board.diorama(stage.aim(Camera { eye, target, fov: 30.0 }), stage.window))
}

/// The moment when the Bear first comes close to the campers of the first map.
pub fn first_encounter() -> Option<SeekBoard> {
    let mut game = SeekGame::new(BUILT_IN[0].map(), MAX_CAMPERS, 0).ok()?;
    let mut friend = Friend::new(Tactics::Cover);
    loop {
        for mut view in game.step(friend.decide(game.view())).ok()?.into_iter().map(|beat| beat.view) {
            let is_close = |bear: Sighting| {
                view.campers.iter().any(|camper| camper.cell.distance_squared(bear.cell) <= 8)
            };
            if view.bear().is_some_and(is_close) {
                // The light of a camper's turn, without its crosses.
                view.phase = SeekPhase::Camper(CamperTurn { camper: 0, steps_left: 0, has_attacked: false });
                view.sighting = view.sighting.map(|bear| Sighting { is_stale: true, ..bear });
                return Some(SeekBoard::new(view));
            }
        }
    }
}
