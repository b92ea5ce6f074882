//! The people who share the window in a split screen: what each holds, and the marble that each has picked.

use crate::race::MAX_RACERS;
use crate::render::split_screen::MOST_VIEWS;
use crate::store::designs::Design;
use crate::ui::controller::{Controller, ControllerInput};
use crate::ui::form::Step;
use crate::ui::input::{Input, PlayerInput};
use crate::view::Entrant;

pub struct LocalPlayer {
    pub controller: Controller,
    /// The gamepad that the player joined with, while something else stands in for it.
    lost_pad: Option<Controller>,
    /// As in [`Entrant::new`].
    livery: usize,
    design: Design,
}

/// In the order of their seats. No two have the same controller, colour or pattern.
#[derive(Default)]
pub struct LocalPlayers(Vec<LocalPlayer>);

impl LocalPlayers {
    pub fn all(&self) -> &[LocalPlayer] {
        &self.0
    }

    pub fn seat_of(&self, controller: Controller) -> Option<usize> {
        self.0.iter().position(|player| player.controller == controller)
    }

    pub fn entrant(&self, seat: usize) -> Entrant {
        let LocalPlayer { livery, design, .. } = self.0[seat];
        Entrant::new(&format!("Player {}", seat + 1), livery).with_design(design)
    }

    pub fn free_liveries(&self) -> impl Iterator<Item = usize> {
        (0..MAX_RACERS).filter(|&livery| self.0.iter().all(|player| player.livery != livery))
    }

    /// Returns whether there was a seat.
    pub fn join(&mut self, controller: Controller) -> bool {
        let livery = self.free_liveries().next().filter(|_| self.0.len() < MOST_VIEWS);
        let Some(livery) = livery else { return false };
        self.0.push(LocalPlayer { controller, lost_pad: None, livery, design: Design::Classic });
        log::info!("player {} joins: {}", self.0.len(), controller.name());
        true
    }

    /// Those behind move up.
    pub fn leave(&mut self, seat: usize) {
        self.0.remove(seat);
    }

    pub fn step_livery(&mut self, seat: usize, step: Step) {
        let is_open = |&livery: &usize| self.others(seat).all(|other| other.livery != livery);
        let open = Vec::from_iter((0..MAX_RACERS).filter(is_open));
        step.cycle(&mut self.0[seat].livery, &open);
    }

    /// Among those that this many medals have earned.
    pub fn step_design(&mut self, seat: usize, step: Step, medals: usize) {
        let is_free =
            |design| design == Design::Classic || self.others(seat).all(|other| other.design != design);
        let is_open = |&design: &Design| design.medals_needed() <= medals && is_free(design);
        let open = Vec::from_iter(Design::ALL.into_iter().filter(is_open));
        step.cycle(&mut self.0[seat].design, &open);
    }

    fn others(&self, seat: usize) -> impl Iterator<Item = &LocalPlayer> {
        self.0.iter().enumerate().filter(move |&(other, _)| other != seat).map(|(_, player)| player)
    }

    /// The first seat whose gamepad is not plugged in.
    pub fn without_pad(&self, input: &Input) -> Option<usize> {
        self.0.iter().position(|player| input.of(player.controller).is_none())
    }

    /// A free controller that has just been pressed or plugged in goes back to the player who lost it,
    /// or else, if it `may_replace` one, to a seat without its gamepad. Returns the seats that have changed.
    pub fn change_controllers(&mut self, input: &Input, may_replace: bool) -> Vec<usize> {
        let mut changed = Vec::new();
        let is_offered = |each: &&ControllerInput| each.was_pressed || each.was_plugged_in;
        for offered in input.controllers.iter().filter(is_offered).map(|each| each.controller) {
            let owner = self.0.iter().position(|player| player.lost_pad == Some(offered));
            let taker = owner.or_else(|| self.without_pad(input).filter(|_| may_replace));
            let Some(seat) = taker.filter(|_| self.seat_of(offered).is_none()) else { continue };
            let player = &mut self.0[seat];
            player.lost_pad = player.lost_pad.or(Some(player.controller)).filter(|&lost| lost != offered);
            player.controller = offered;
            changed.push(seat);
        }
        changed
    }

    /// By seat, and each from that player's controller alone.
    pub fn driving(&self, input: &Input) -> [PlayerInput; MAX_RACERS] {
        std::array::from_fn(|seat| {
            let own = self.0.get(seat).and_then(|player| input.of(player.controller));
            own.map(|own| own.driving).unwrap_or_default()
        })
    }
}
