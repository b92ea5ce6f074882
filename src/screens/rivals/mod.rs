//! Races against the computer's marbles: the page on which one is set up, and the race itself.
//! This file is the flow of a race from its countdown to its results and, in a cup, on to the podium.

mod items;
mod podium;
mod setup;
#[cfg(test)]
mod tests;

use egui::Ui;

use super::{Next, Screen};
use crate::audio::{Cue, Rolling};
use crate::race::Racer;
use crate::render::Scene;
use crate::session::Session;
use crate::session::race_plan::RacePlan;
use crate::session::rival_round::{RivalOptions, Round};
use crate::store::settings::Action;
use crate::ui;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::theme::TEXT;
use crate::view::cup::{Cup, Standing};
use crate::view::pause::{Flow, Pause, PauseChoice};
use crate::view::results::{KEY_DELAY, ResultsPanel, Row};
use crate::view::touch_controls::ControlSet;
use crate::view::{COUNTDOWN_SECONDS, RaceView, hud, log_event};
pub use setup::{FirstContest, RivalsPage};

/// The player's seat.
const PLAYER: usize = 0;

/// What is to be raced, and against whom.
pub struct RivalSetup {
    plan: RacePlan,
    options: RivalOptions,
    /// Of the first race. It goes up with each, which turns the grid and gives the rivals new seeds.
    draw: u64,
}

enum Phase {
    /// With the seconds to go. It waits for the rivals' plan.
    Countdown(f64),
    Racing,
    /// The player has been done for this many seconds. Rivals may still be racing.
    Results(f64),
    /// For this many seconds.
    Podium(f64),
}

pub struct RivalRace {
    plan: RacePlan,
    options: RivalOptions,
    cup: Cup,
    round: Round,
    phase: Phase,
    pause: Pause,
}

impl RivalRace {
    pub fn new(RivalSetup { plan, options, draw }: RivalSetup, session: &mut Session) -> Self {
        Self {
            cup: Cup::new(options.entrants(session)),
            round: Round::new(&plan.levels()[0], options, draw, session),
            plan,
            options,
            phase: Phase::Countdown(COUNTDOWN_SECONDS),
            pause: Pause::Off,
        }
    }

    fn view(&self) -> &RaceView {
        self.round.live.view(PLAYER)
    }

    fn player(&self) -> &Racer {
        &self.round.live.race().racers()[PLAYER]
    }

    fn results(&self) -> Vec<Row> {
        self.view().results(self.round.live.race(), self.round.live.course())
    }

    fn is_cup(&self) -> bool {
        self.plan.set_name().is_some()
    }

    fn is_last_race(&self) -> bool {
        self.cup.races_run() + 1 == self.plan.levels().len()
    }

    /// Begins the cup's next race, which is the present one again unless that has been scored.
    fn begin_race(&mut self, session: &mut Session) {
        self.round.begin_next(&self.plan.levels()[self.cup.races_run()], session);
        self.phase = Phase::Countdown(COUNTDOWN_SECONDS);
        self.pause = Pause::Off;
        self.enter(session);
    }

    /// Lets time pass. Returns whether the phase or the pause changed.
    fn run(&mut self, session: &mut Session, input: &Input) -> bool {
        if matches!(self.phase, Phase::Countdown(_) | Phase::Racing) {
            match self.pause.update(input, self.player().clock()) {
                Flow::Wait => return false,
                Flow::Changed => return true,
                Flow::Restart if matches!(self.phase, Phase::Racing) => {
                    self.begin_race(session);
                    return true;
                }
                Flow::Run | Flow::Restart => {}
            }
        }
        let seconds = input.seconds;
        let live = &mut self.round.live;
        match &mut self.phase {
            Phase::Countdown(_) if !live.has_rivals() => return false,
            Phase::Countdown(left) => {
                *left -= seconds;
                if *left > 0.0 {
                    session.take_output(live.count_down(*left));
                    return false;
                }
                self.phase = Phase::Racing;
            }
            Phase::Racing => {
                session.take_output(live.advance(seconds, input, session.lens()));
                if !self.player().is_done() {
                    return false;
                }
                self.phase = Phase::Results(0.0);
                if self.player().finish_time().is_some() {
                    session.count_finish(&self.plan);
                }
            }
            Phase::Results(age) | Phase::Podium(age) => {
                *age += seconds;
                session.take_output(live.advance(seconds, &Input::default(), session.lens()));
                return false;
            }
        }
        true
    }

    fn caption(&self) -> String {
        let strength = self.options.strength.name();
        if self.is_cup() {
            format!("Race {} of {} · {strength}", self.cup.races_run() + 1, self.plan.levels().len())
        } else {
            format!("Rivals · {strength}")
        }
    }

    fn show(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Next {
        let (pressed, age) = match self.phase {
            Phase::Countdown(_) | Phase::Racing => return self.show_race(ui, session, input),
            Phase::Results(age) => (self.show_results(ui, session, input), age),
            Phase::Podium(age) => {
                let name = self.plan.set_name().unwrap_or_default();
                (podium::show(ui, session, input, name, &self.cup.standings(), age), age)
            }
        };
        match pressed {
            Some(action) if age > KEY_DELAY => self.go_on(action, session),
            _ => Next::Stay,
        }
    }

    fn show_race(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Next {
        let bindings = &session.settings.race_keys;
        self.view().show_hud(ui, session.overlays, &self.caption(), &self.round.level.entry.name);
        if self.pause.is_on() {
            let has_started = self.round.live.has_started();
            match self.pause.show(ui, &mut session.audio, bindings, input, has_started) {
                Some(PauseChoice::Resume) if !has_started => self.phase = Phase::Countdown(COUNTDOWN_SECONDS),
                Some(PauseChoice::Restart) => self.begin_race(session),
                Some(PauseChoice::Leave(exit)) => return exit.into(),
                Some(PauseChoice::Resume) | None => {}
            }
        } else if self.round.live.has_rivals() {
            self.view().show_messages(ui, Some(bindings));
            session.show_hints(ui, input, self.view());
        } else {
            ui::headline(
                ui.painter(),
                hud::under_clock(ui),
                "The rivals are studying the course…",
                if Canvas::of(ui).is_phone() { 16.0 } else { 20.0 },
                TEXT,
            );
        }
        Next::Stay
    }

    fn show_results(&self, ui: &Ui, session: &Session, input: &Input) -> Option<Action> {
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
        panel.show(ui, &session.settings.race_keys, input).or(restarts.then_some(Action::Restart))
    }

    fn keep_win(&self, session: &mut Session) {
        let is_win =
            |standing: &Standing| standing.seat == PLAYER && standing.place == 1 && standing.points > 0;
        if self.cup.standings().iter().any(is_win) {
            session.progress.add_win(self.plan.set_key(), self.options.strength);
            session.save_progress();
        }
    }

    /// From the results or the podium.
    fn go_on(&mut self, action: Action, session: &mut Session) -> Next {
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
                    log_event("totals", self.player().clock());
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

impl Screen for RivalRace {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        self.round.seat_rivals();
        let has_changed = self.run(session, input);
        let without_presses = input.without_presses();
        let next = self.show(ui, session, if has_changed { &without_presses } else { input });

        let is_rolling = !self.pause.is_on() && matches!(next, Next::Stay);
        session.audio.set_ducked(self.pause.is_on());
        session.audio.set_rolling(if is_rolling { self.view().rolling() } else { Rolling::default() });
        session.solver_runs.set_resting(true);
        next
    }

    fn scenes(&self, session: &Session) -> Vec<Scene> {
        self.round.live.scenes(session.overlays)
    }

    fn control_set(&self) -> Option<ControlSet> {
        let is_on = matches!(self.phase, Phase::Countdown(_) | Phase::Racing) && !self.pause.is_in_menu();
        self.view().control_set().filter(|_| is_on)
    }

    fn is_still(&self) -> bool {
        match self.phase {
            Phase::Countdown(_) | Phase::Racing => self.pause.is_in_menu(),
            Phase::Results(age) => age > KEY_DELAY && self.view().has_settled(),
            Phase::Podium(age) => age > podium::CEREMONY_SECONDS && self.view().has_settled(),
        }
    }

    fn wait_behind(&mut self, session: &mut Session) {
        self.round.live.rest(session.lens());
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_level_song(&self.round.level.entry);
    }
}
