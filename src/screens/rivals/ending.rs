//! What follows a race: its results, the cup's points, and the way on to the next race or the podium.

use egui::Ui;

use super::{PLAYER, Phase, RivalRace};
use crate::audio::Cue;
use crate::screens::Next;
use crate::session::Session;
use crate::store::settings::Action;
use crate::ui::input::Input;
use crate::view::cup::{Cup, Standing};
use crate::view::log_event;
use crate::view::results::{ResultsPanel, Row};

impl RivalRace {
    fn results(&self) -> Vec<Row> {
        self.view().results(self.round.live.race(), self.round.live.course())
    }

    pub(super) fn show_results(&self, ui: &Ui, session: &Session, input: &Input) -> Option<Action> {
        let is_over = self.round.live.race().is_over();
        let mut rows = self.results();
        if self.is_cup() && is_over {
            self.cup.award(&mut rows);
        }
        let onward = match (is_over, self.is_cup()) {
            (false, _) => "Skip ahead",
            (true, false) => "Race again",
            (true, true) if self.is_last_race() => "Podium",
            (true, true) => "Next race",
        };
        let back = if self.is_cup() { "Leave the cup" } else { "Menu" };
        let panel = ResultsPanel {
            caption: &format!("{} · {}", self.round.level.entry.name, self.caption()),
            rows: &rows,
            own_seat: Some(PLAYER),
            buttons: &[(Action::Start, onward), (Action::Back, back)],
        };
        let restarts = !self.is_cup() && input.pressed(Action::Restart);
        let bindings = &session.settings.race_keys;
        let pressed = match self.options.players {
            1 => panel.show(ui, bindings, input),
            players => panel.show_to_players(ui, bindings, input, players),
        };
        pressed.or(restarts.then_some(Action::Restart))
    }

    /// A trophy is one player's own, so a split screen earns none.
    fn keep_win(&self, session: &mut Session) {
        let is_win =
            |standing: &Standing| standing.seat == PLAYER && standing.place == 1 && standing.points > 0;
        if !self.options.is_split_screen() && self.cup.standings().iter().any(is_win) {
            session.progress.add_win(self.plan.set_key(), self.options.strength);
            session.save_progress();
        }
    }

    /// From the results or the podium.
    pub(super) fn go_on(&mut self, action: Action, session: &mut Session) -> Next {
        session.audio.cue(if action == Action::Back { Cue::MenuBack } else { Cue::MenuSelect });
        match (action, &self.phase) {
            (Action::Back, _) | (Action::Start, Phase::Podium(_)) => return Next::Back,
            (Action::Start, _) if !self.round.live.race().is_over() => {
                self.round.live.skip_to_the_end();
                self.phase = Phase::Results(0.0);
            }
            (Action::Start, _) if self.is_cup() => {
                let was_last = self.is_last_race();
                self.cup.score(self.results());
                if was_last {
                    self.keep_win(session);
                    log_event("totals", self.clock());
                    session.audio.cue(Cue::Record);
                    self.phase = Phase::Podium(0.0);
                } else {
                    self.begin_race(session);
                }
            }
            _ => {
                self.cup = Cup::new(self.options.entrants(session));
                self.begin_race(session);
            }
        }
        Next::Stay
    }
}
