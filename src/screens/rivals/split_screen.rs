//! What a race has only on a split screen: each player's own input and HUD, and the wait for a lost gamepad.

use egui::{Align2, Ui};

use super::{Phase, RivalRace};
use crate::session::Session;
use crate::session::local_players::LocalPlayer;
use crate::store::settings::Action;
use crate::ui::controller::{self, Controller};
use crate::ui::input::{Input, MenuKey};
use crate::ui::theme::{ACCENT, MUTED, TEXT};
use crate::ui::touch::{self, Gesture};
use crate::ui::{self, keys};
use crate::view::pause::{self, Flow, Pause};
use crate::view::{COUNTDOWN_SECONDS, hud, log_event};

pub fn is_a_players_key(key: &str, session: &Session) -> bool {
    let has_it = |player: &LocalPlayer| match player.controller {
        Controller::Keys(group) => group.action(key).is_some(),
        Controller::Pad(_) => false,
    };
    session.local_players.all().iter().any(has_it)
}

/// Hands are still steering for this long after somebody else has paused.
pub const MENU_DELAY: f64 = 0.5;

/// The input as the menus are to see it. Steering that is held or late must not move the cursor to Quit.
pub fn for_menus(session: &Session, input: &Input, may_move: bool) -> Input {
    let bindings = &session.settings.race_keys;
    let mut for_menus =
        controller::without_menu_bindings(input, bindings, |key| is_a_players_key(key, session));
    let is_fresh = |key: &MenuKey| may_move && input.controllers.iter().any(|each| each.moves.contains(key));
    for_menus.menu.retain(|key| !matches!(key, MenuKey::Up | MenuKey::Down) || is_fresh(key));
    for_menus
}

/// The input as the race is to see it, in which each marble obeys its own player's controller alone.
pub fn share_out(ui: &Ui, session: &Session, input: &Input) -> Input {
    let mut shared_out = Input { players: session.local_players.driving(input), ..input.clone() };
    // One slip of a finger must not end everybody's race, so only the pause menu restarts it.
    shared_out.actions.retain(|&action| action != Action::Restart);
    // The views have no room for touch buttons.
    if touch::fingers(ui).iter().any(|finger| finger.has_lifted && finger.gesture == Gesture::Tap) {
        shared_out.actions.push(Action::Pause);
    }
    shared_out
}

impl RivalRace {
    /// What the race is to do because of a gamepad that is lost or back. With `None`, that is up to the pause.
    pub(super) fn wait_for_pads(&mut self, session: &mut Session, input: &Input) -> Option<Flow> {
        if !self.options.is_split_screen() {
            return None;
        }
        let was_waiting = self.without_pad.is_some();
        let may_replace = was_waiting && !self.pause.is_in_menu() && !pause::is_asked_for(input);
        for seat in session.local_players.change_controllers(input, may_replace) {
            let players = &session.local_players;
            session.notices.tell(format!(
                "{} now has: {}",
                players.entrant(seat).name,
                players.all()[seat].controller.name()
            ));
        }
        self.without_pad = session.local_players.without_pad(input);
        match (was_waiting, self.without_pad) {
            _ if self.pause.is_in_menu() => return None,
            (false, None) => return None,
            // Without the focus, nobody may be there when the gamepad comes back.
            _ if !input.has_focus => self.pause = Pause::menu(input),
            (false, Some(_)) => log_event("paused", self.clock()),
            (true, Some(_)) if pause::is_asked_for(input) => self.pause = Pause::menu(input),
            (true, Some(_)) => return Some(Flow::Wait),
            (true, None) if self.round.live.has_started() => self.pause = Pause::resuming(COUNTDOWN_SECONDS),
            (true, None) => self.phase = Phase::Countdown(COUNTDOWN_SECONDS),
        }
        Some(Flow::Changed)
    }

    pub(super) fn show_views(&self, ui: &mut Ui, session: &Session) {
        let caption = self.caption();
        let level_name = &self.round.level.entry.name;
        let views = Vec::from_iter((0..self.options.players).map(|seat| self.round.live.view(seat)));
        let parts = hud::split_screen::show(ui, &views, session.overlays, &caption, level_name);
        if self.is_held() || !self.round.is_ready() {
            return;
        }
        for ((view, part), player) in views.iter().zip(&parts).zip(session.local_players.all()) {
            hud::split_screen::show_messages(view, part, player.controller, &caption, level_name);
        }
    }

    pub(super) fn show_lost_pad(&mut self, ui: &Ui, session: &Session, input: &Input, seat: usize) {
        let entrant = session.local_players.entrant(seat);
        let pressed = ui::panel(ui, "lost pad", Align2::CENTER_CENTER, ui.max_rect().center(), 350.0, |ui| {
            let strip = ui::strip(ui, 44.0);
            entrant.show_badge(ui.painter(), strip.center(), 20.0);
            ui::line(ui, &format!("{}’s gamepad is gone", entrant.name), 24.0, ACCENT);
            ui::line(ui, "The race goes on when it is back.", 15.0, TEXT);
            ui::line(ui, "Another gamepad or free keys will do: press one.", 13.0, MUTED);
            ui.add_space(6.0);
            keys::buttons(ui, &session.settings.race_keys, input, &[(Action::Back, "Pause menu")])
        });
        if pressed.is_some() {
            self.pause = Pause::menu(input);
        }
    }
}
