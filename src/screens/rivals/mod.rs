//! Races against the computer's marbles, for one player or a split screen: the page on which one is set up, and the race itself.
//! This file is the flow of a race from its countdown to its results and, in a cup, on to the podium.

mod ending;
mod items;
mod podium;
mod setup;
mod split_screen;
#[cfg(test)]
mod tests;

use egui::Ui;

use super::{Next, Screen};
use crate::audio::Rolling;
use crate::race::Racer;
use crate::render::Scene;
use crate::session::Session;
use crate::session::race_plan::RacePlan;
use crate::session::rival_round::{RivalOptions, Round};
use crate::ui;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::theme::TEXT;
use crate::view::camera::Lens;
use crate::view::cup::Cup;
use crate::view::pause::{Flow, Pause, PauseChoice};
use crate::view::results::KEY_DELAY;
use crate::view::touch_controls::ControlSet;
use crate::view::{COUNTDOWN_SECONDS, RaceView, hud};
pub use setup::{FirstContest, RivalsPage};

/// The seat of a player who is alone.
const PLAYER: usize = 0;
/// The last player's finish stays on a split screen for this many seconds.
const LAST_FINISH_SECONDS: f64 = 1.5;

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
    /// Every player of a split screen has been done for this many seconds.
    LastFinish(f64),
    /// They have been shown for this many seconds. Rivals may still be racing.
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
    /// The seat whose gamepad the race waits for.
    without_pad: Option<usize>,
    /// For which the pause menu has been open.
    menu_seconds: f64,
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
            without_pad: None,
            menu_seconds: 0.0,
        }
    }

    /// That of the player who is best placed.
    fn view(&self) -> &RaceView {
        let live = &self.round.live;
        let best = live.race().standings(live.course()).into_iter().find(|&seat| seat < self.options.players);
        live.view(best.unwrap_or(PLAYER))
    }

    fn players(&self) -> &[Racer] {
        &self.round.live.race().racers()[..self.options.players]
    }

    /// For the log.
    fn clock(&self) -> f64 {
        self.players().iter().map(Racer::clock).fold(0.0, f64::max)
    }

    /// The results and the podium have the window to themselves.
    fn view_count(&self) -> usize {
        if matches!(self.phase, Phase::Results(_) | Phase::Podium(_)) { 1 } else { self.options.players }
    }

    fn lens(&self, session: &Session) -> Lens {
        session.lens_for_views(self.view_count())
    }

    fn can_pause(&self) -> bool {
        matches!(self.phase, Phase::Countdown(_) | Phase::Racing)
    }

    fn is_held(&self) -> bool {
        self.pause.is_on() || self.without_pad.is_some()
    }

    /// On a split screen it takes no moves yet.
    fn is_menu_new(&self) -> bool {
        self.options.is_split_screen()
            && self.pause.is_in_menu()
            && self.menu_seconds < split_screen::MENU_DELAY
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
        if self.can_pause() {
            let clock = self.clock();
            match self.wait_for_pads(session, input).unwrap_or_else(|| self.pause.update(input, clock)) {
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
        let lens = self.lens(session);
        let is_ready = self.round.is_ready();
        let live = &mut self.round.live;
        match &mut self.phase {
            Phase::Countdown(_) if !is_ready => return false,
            Phase::Countdown(left) => {
                *left -= seconds;
                if *left > 0.0 {
                    session.take_output(live.count_down(*left));
                    return false;
                }
                self.phase = Phase::Racing;
            }
            Phase::Racing => {
                session.take_output(live.advance(seconds, input, lens));
                if !self.players().iter().all(Racer::is_done) {
                    return false;
                }
                self.phase =
                    if self.options.is_split_screen() { Phase::LastFinish(0.0) } else { Phase::Results(0.0) };
                if self.players().iter().any(|player| player.finish_time().is_some()) {
                    session.count_finish(&self.plan);
                }
            }
            Phase::LastFinish(age) if *age > LAST_FINISH_SECONDS => {
                self.phase = Phase::Results(0.0);
                live.rest(session.lens());
            }
            Phase::LastFinish(age) | Phase::Results(age) | Phase::Podium(age) => {
                *age += seconds;
                session.take_output(live.advance(seconds, &Input::default(), lens));
                return false;
            }
        }
        true
    }

    fn caption(&self) -> String {
        let contest = if self.is_cup() {
            format!("Race {} of {}", self.cup.races_run() + 1, self.plan.levels().len())
        } else {
            title(self.options).to_owned()
        };
        match self.options.rivals {
            0 => contest,
            _ => format!("{contest} · {}", self.options.strength.name()),
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let (pressed, age) = match self.phase {
            Phase::Countdown(_) | Phase::Racing | Phase::LastFinish(_) => {
                return self.show_race(ui, session, input);
            }
            Phase::Results(age) => (self.show_results(ui, session, input), age),
            Phase::Podium(age) => {
                let name = self.plan.set_name().unwrap_or_default();
                let standings = self.cup.standings();
                (podium::show(ui, session, input, name, &standings, self.options.players, age), age)
            }
        };
        match pressed {
            Some(action) if age > KEY_DELAY => self.go_on(action, session),
            _ => Next::Stay,
        }
    }

    fn show_race(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        if self.options.is_split_screen() {
            self.show_views(ui, session);
        } else {
            self.view().show_hud(ui, session.overlays, &self.caption(), &self.round.level.entry.name);
        }
        let bindings = &session.settings.race_keys;
        if let Some(seat) = self.without_pad.filter(|_| !self.pause.is_in_menu()) {
            self.show_lost_pad(ui, session, input, seat);
        } else if self.pause.is_on() {
            let has_started = self.round.live.has_started();
            match self.pause.show(ui, &mut session.audio, bindings, input, has_started) {
                Some(PauseChoice::Resume) if !has_started => self.phase = Phase::Countdown(COUNTDOWN_SECONDS),
                Some(PauseChoice::Restart) => self.begin_race(session),
                Some(PauseChoice::Leave(exit)) => return exit.into(),
                Some(PauseChoice::Resume) | None => {}
            }
        } else if !self.round.is_ready() {
            let at = if self.options.is_split_screen() {
                ui::within(ui.max_rect(), 0.5, 0.3)
            } else {
                hud::under_clock(ui)
            };
            let size = if Canvas::of(ui).is_phone() { 16.0 } else { 20.0 };
            ui::headline(ui.painter(), at, "The rivals are studying the course…", size, TEXT);
        } else if !self.options.is_split_screen() {
            self.view().show_messages(ui, Some(bindings));
            session.show_hints(ui, input, self.view());
        }
        Next::Stay
    }
}

fn title(options: RivalOptions) -> &'static str {
    if options.is_split_screen() { "Split screen" } else { "Rivals" }
}

impl Screen for RivalRace {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        self.round.seat_rivals();
        self.menu_seconds = if self.pause.is_in_menu() { self.menu_seconds + input.seconds } else { 0.0 };
        let for_menus = self
            .options
            .is_split_screen()
            .then(|| split_screen::for_menus(session, input, !self.is_menu_new()));
        let input = for_menus.as_ref().unwrap_or(input);
        let shared_out = self.options.is_split_screen().then(|| split_screen::share_out(ui, session, input));
        let has_changed = self.run(session, shared_out.as_ref().unwrap_or(input));
        if self.is_held() || matches!(self.phase, Phase::Countdown(_)) {
            self.wait_behind(session);
        }
        let without_presses = input.without_presses();
        let next = self.show(ui, session, if has_changed { &without_presses } else { input });

        let is_rolling = !self.is_held() && matches!(next, Next::Stay);
        session.audio.set_ducked(self.is_held());
        session.audio.set_rolling(if is_rolling { self.round.live.rolling() } else { Rolling::default() });
        session.solver_runs.set_resting(true);
        next
    }

    fn scenes(&self, session: &Session) -> Vec<Scene> {
        match self.view_count() {
            1 => vec![self.view().scene(session.overlays)],
            _ => self.round.live.scenes(session.overlays),
        }
    }

    fn control_set(&self) -> Option<ControlSet> {
        let is_on = self.can_pause() && !self.pause.is_in_menu() && !self.options.is_split_screen();
        self.view().control_set().filter(|_| is_on)
    }

    fn is_still(&self) -> bool {
        match self.phase {
            _ if self.is_menu_new() => false,
            Phase::Countdown(_) | Phase::Racing => self.pause.is_in_menu() || self.without_pad.is_some(),
            Phase::LastFinish(_) => false,
            Phase::Results(age) => age > KEY_DELAY && self.view().has_settled(),
            Phase::Podium(age) => age > podium::CEREMONY_SECONDS && self.view().has_settled(),
        }
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        self.options.is_split_screen()
            && !self.pause.is_in_menu()
            && split_screen::is_a_players_key(key, session)
    }

    fn wait_behind(&mut self, session: &mut Session) {
        self.round.live.rest(self.lens(session));
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_level_song(&self.round.level.entry);
    }
}
