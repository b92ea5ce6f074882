//! A network race on the screen: racing it or watching it, and its results.
//! The results at the end are the server's, whatever was predicted.

use egui::{Align2, Ui};

use super::connection::GameExit;
use crate::audio::{Cue, Rolling};
use crate::net::guest::Prediction;
use crate::net::protocol::{Designs, Results};
use crate::net::signal::Call;
use crate::race::Status;
use crate::render::Scene;
use crate::session::Session;
use crate::store::catalog::Entry;
use crate::store::settings::Action;
use crate::ui::input::{FIRST_PLAYER, Input, MenuKey};
use crate::ui::keys;
use crate::ui::touch::TouchButton;
use crate::view::results::{KEY_DELAY, ResultsPanel};
use crate::view::source::PredictedRace;
use crate::view::touch_controls::ControlSet;
use crate::view::{LoadedLevel, hud, log_event, pause};

pub struct Racing {
    predicted: PredictedRace,
    /// The player has no marble, or is done and would rather follow another.
    is_watching: bool,
    results: Option<Results>,
    /// How long the results have been shown.
    results_seconds: f64,
    /// The server passes on calls.
    pub may_call: bool,
}

impl Racing {
    pub fn new(
        prediction: &Prediction,
        designs: &Designs,
        level: LoadedLevel,
        session: &mut Session,
    ) -> Self {
        session.play_level_song(&entry_for(prediction, session));
        log_event("ready", 0.0);
        Self {
            predicted: PredictedRace::new(level, prediction, designs, session.lens()),
            is_watching: prediction.lineup.own_seat.is_none(),
            results: None,
            results_seconds: 0.0,
            may_call: false,
        }
    }

    pub fn end(&mut self, results: Results) {
        self.results = Some(results);
        self.results_seconds = 0.0;
    }

    /// The player's hands are on the marble.
    pub fn is_steered(&self) -> bool {
        self.results.is_none() && !self.is_watching
    }

    pub fn shows_last_results(&self) -> bool {
        self.results.as_ref().is_some_and(|results| results.is_last)
    }

    /// While it `is_covered` by a question, it runs on but shows no messages or results.
    pub fn frame(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        prediction: &mut Prediction,
        is_covered: bool,
    ) -> Option<GameExit> {
        self.advance(session, input, prediction);
        let is_done =
            prediction.lineup.own_seat.is_some_and(|seat| prediction.race().racers()[seat].is_done());
        if self.results.is_none() && (!is_done || self.is_watching) {
            let caption = format!("Network · race {}", prediction.lineup.heat);
            self.predicted.view().show_hud(ui, session.overlays, &caption, prediction.net_level.name());
            if !is_covered {
                self.show_messages(ui, session, input, prediction);
            }
            return pause::is_asked_for(input).then_some(GameExit::Pause);
        }
        self.results_seconds += input.seconds;
        if is_covered {
            return None;
        }
        let pressed = self.show_results(ui, session, input, prediction);
        let action = pressed.filter(|_| self.results_seconds > KEY_DELAY)?;
        session.audio.cue(Cue::MenuSelect);
        match action {
            Action::Back => return Some(GameExit::Pause),
            Action::GiveUp => return Some(GameExit::Praise),
            _ if self.results.is_some() => return Some(GameExit::Lobby),
            _ => {}
        }
        self.is_watching = true;
        self.predicted.follow_next(prediction.race(), 1);
        None
    }

    pub fn control_set(&self) -> Option<ControlSet> {
        if self.results.is_some() {
            None
        } else if self.is_watching {
            Some(ControlSet::WATCHING)
        } else {
            self.predicted.view().control_set().map(|set| ControlSet { can_restart: false, ..set })
        }
    }

    pub fn scene(&self, session: &Session) -> Scene {
        self.predicted.view().scene(session.overlays)
    }

    pub fn advance(&mut self, session: &mut Session, input: &Input, prediction: &mut Prediction) {
        session.solver_runs.set_resting(true);
        session.take_output(self.predicted.advance(prediction, input.players[FIRST_PLAYER], session.lens()));
        let is_on = self.results.is_none();
        session.audio.set_rolling(if is_on { self.predicted.view().rolling() } else { Rolling::default() });
    }

    fn show_messages(&mut self, ui: &Ui, session: &mut Session, input: &Input, prediction: &Prediction) {
        let view = self.predicted.view();
        if self.is_watching {
            view.show_messages(ui, None);
            self.choose_whom_to_watch(ui, input, prediction);
        } else {
            view.show_messages(ui, Some(&session.settings.race_keys));
            session.show_hints(ui, input, view);
        }
    }

    fn choose_whom_to_watch(&mut self, ui: &Ui, input: &Input, prediction: &Prediction) {
        let watched = self.predicted.followed_seat();
        let name = &prediction.lineup.seats[watched].name;
        let is_next_tapped = input.is_touch_in_use
            && TouchButton::pill(ui, Align2::CENTER_CENTER, hud::foot(ui), &format!("Watching {name}  ▶"))
                .show(ui);
        let words = format!("Watching {name} until the next race");
        keys::hint_bar(ui.painter(), hud::foot(ui), &[("← →", &words)]);
        let race = prediction.race();
        if input.moved(MenuKey::Left) {
            self.predicted.follow_next(race, race.racers().len() - 1);
        } else if input.moved(MenuKey::Right)
            || is_next_tapped
            || race.racers()[watched].status == Status::Retired
        {
            self.predicted.follow_next(race, 1);
        }
    }

    fn show_results(
        &self,
        ui: &Ui,
        session: &Session,
        input: &Input,
        prediction: &Prediction,
    ) -> Option<Action> {
        let rows = match &self.results {
            Some(results) => self.predicted.official_rows(results, prediction.race()),
            None => self.predicted.view().results(prediction.race(), prediction.course()),
        };
        let (note, onward) = match &self.results {
            Some(results) if results.is_last => ("", "Menu"),
            Some(_) => ("", "Lobby"),
            None => (" · so far", "Watch"),
        };
        let mut buttons = vec![(Action::Start, onward), (Action::Back, "Leave")];
        if self.may_call && self.results.is_some() {
            buttons.insert(1, (Action::GiveUp, Call::GoodRace.words()));
        }
        let panel = ResultsPanel {
            caption: &format!("{} · race {}{note}", prediction.net_level.name(), prediction.lineup.heat),
            rows: &rows,
            own_seat: prediction.lineup.own_seat,
            buttons: &buttons,
        };
        panel.show(ui, &session.settings.race_keys, input)
    }
}

/// For its music: the player's own copy of the level, or else a level that names none.
fn entry_for(prediction: &Prediction, session: &Session) -> Entry {
    let catalog = &session.catalog;
    let own = catalog.find(prediction.net_level.level());
    own.cloned().unwrap_or_else(|| Entry { path: None, music: None, ..catalog.built_in.entries[0].clone() })
}
