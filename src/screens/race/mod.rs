//! The race against the clock: ready, racing, finished or out of time, level after level,
//! and then the totals. This file is the flow between those phases.

mod gain;
mod offers;
mod onward;
mod ranks;
mod ready;
mod results;
mod sharing;
mod summary;
mod targets;
#[cfg(test)]
mod tests;
mod totals;
#[cfg(test)]
mod touch_tests;

use std::sync::Arc;

use egui::{Align2, Ui, vec2};

use super::{Next, Screen};
use crate::audio::Rolling;
use crate::base::names;
use crate::base::problem::RefusedFile;
use crate::level_tools::test_drive::TestDrive;
use crate::race::{Race, Racer, Status};
use crate::render::Scene;
use crate::session::Session;
use crate::session::race_plan::{Mode, RaceLevel, RacePlan};
use crate::store::medals::Medal;
use crate::store::replay::{Replay, ReplaySetup};
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::{self, keys};
use crate::view::pause::{self, Flow, Pause, PauseChoice};
use crate::view::results::KEY_DELAY;
use crate::view::source::LiveRace;
use crate::view::touch_controls::ControlSet;
use crate::view::{LoadedLevel, hud, log_event};
use offers::Offer;
use onward::NextStep;
use results::LevelResults;
use targets::Targets;
use totals::{FinishedLevel, Totals};

/// The one player's seat.
const PLAYER: usize = 0;

enum Phase {
    /// The clock waits for the first push.
    Ready,
    Racing,
    Finished(Box<LevelResults>),
    /// A finish that counts for nothing.
    Practised,
    TimeUp,
    Totals(Box<Totals>),
}

enum Transition {
    To(Phase),
    /// The pause has begun or ended, and the phase stays.
    PauseChanged,
    Restart,
    Continue,
    Take(Offer),
    Leave(Next),
}

pub struct RaceScreen {
    plan: RacePlan,
    /// The levels finished so far; the next one is being raced.
    done: Vec<FinishedLevel>,
    /// What each of them earned, and in the totals the last level too.
    medals: Vec<Option<Medal>>,
    /// Time-outs and restarts on this level.
    retries: u32,
    loaded: LoadedLevel,
    targets: Targets,
    attempt: LiveRace,
    phase: Phase,
    /// Since the finish or the time-out.
    seconds_over: f64,
    pause: Pause,
    /// Why the last save of a level's file was not taken.
    refused_save: Option<RefusedFile>,
    /// The player has been told, in this phase, that leaving ends the set.
    is_warned: bool,
}

impl RaceScreen {
    pub fn new(plan: RacePlan, session: &mut Session) -> Self {
        for path in plan.levels.iter().filter_map(|level| level.entry.path.as_deref()) {
            session.watch(path);
        }
        let level = &plan.levels[0];
        let (loaded, targets) = load(level, &plan.mode, session);
        let attempt = new_attempt(level, &loaded, &plan.mode, session);
        log_event("ready", 0.0);
        Self {
            plan,
            done: Vec::new(),
            medals: Vec::new(),
            retries: 0,
            loaded,
            targets,
            attempt,
            phase: Phase::Ready,
            seconds_over: 0.0,
            pause: Pause::Off,
            refused_save: None,
            is_warned: false,
        }
    }

    fn level(&self) -> &RaceLevel {
        &self.plan.levels[self.done.len()]
    }

    fn racer(&self) -> &Racer {
        &self.attempt.race().racers()[PLAYER]
    }

    fn is_test_drive(&self) -> bool {
        matches!(self.plan.mode, Mode::TestDrive(_))
    }

    fn is_on_record(&self) -> bool {
        self.attempt.race().is_timed() && !self.is_test_drive()
    }

    /// For the editor to draw.
    fn leave_test_drive(&self, session: &mut Session) {
        if let (Mode::TestDrive(from), true) = (&self.plan.mode, self.attempt.has_started()) {
            session.test_drive =
                Some(TestDrive { from: *from, commands: self.attempt.commands(PLAYER).to_vec() });
        }
    }

    /// Lets time pass.
    fn run(&mut self, session: &mut Session, input: &Input) -> Option<Transition> {
        match self.phase {
            _ if self.pause.is_in_menu() => None,
            Phase::Ready => self.wait_for_push(session, input),
            Phase::Racing => self.race(session, input),
            Phase::TimeUp | Phase::Finished(_) | Phase::Practised | Phase::Totals(_) => {
                self.seconds_over += input.seconds;
                session.take_output(self.attempt.advance(input.seconds, &Input::default(), session.lens()));
                None
            }
        }
    }

    fn wait_for_push(&mut self, session: &mut Session, input: &Input) -> Option<Transition> {
        self.attempt.rest(session.lens());
        if input.moved(MenuKey::Back) && self.done.is_empty() {
            return Some(Transition::Leave(Next::Back));
        }
        if pause::is_asked_for(input) {
            self.pause = Pause::menu(input);
            return Some(Transition::PauseChanged);
        }
        if !self.attempt.is_anyone_pushing(input) {
            return None;
        }
        // Only now, which gives the solver until the start to find the author's run.
        self.choose_ghost(session);
        log_event("started", 0.0);
        session.take_output(self.attempt.start(input, session.lens()));
        Some(Transition::To(Phase::Racing))
    }

    fn choose_ghost(&mut self, session: &Session) {
        let comparison = self.targets.comparison(&self.plan.mode, session.settings.ghost);
        self.attempt.compare_with(PLAYER, comparison.for_splits, comparison.ghost);
    }

    fn race(&mut self, session: &mut Session, input: &Input) -> Option<Transition> {
        if input.moved(MenuKey::Back) && self.is_test_drive() {
            return Some(Transition::Leave(Next::Back));
        }
        match self.pause.update(input, self.racer().clock()) {
            Flow::Run => {}
            Flow::Wait => return None,
            Flow::Changed => return Some(Transition::PauseChanged),
            Flow::Restart => return Some(Transition::Restart),
        }
        session.take_output(self.attempt.advance(input.seconds, input, session.lens()));
        let phase = match self.racer().status {
            Status::Finished(_) if self.is_on_record() => self.record_finish(session),
            Status::Finished(_) => Phase::Practised,
            Status::TimedOut => Phase::TimeUp,
            _ => return None,
        };
        Some(Transition::To(phase))
    }

    /// Puts the level's record on disk, and the set's too if this was its last level.
    fn record_finish(&mut self, session: &mut Session) -> Phase {
        let done = FinishedLevel { replay: Arc::new(self.replay(session)), retries: self.retries };
        session.count_finish(&self.plan);
        let is_last = self.done.len() + 1 == self.plan.levels.len();
        let totals = self.plan.set_name().filter(|_| is_last).map(|name| {
            let mut levels = self.done.clone();
            levels.push(done.clone());
            Totals::record(name, levels, session)
        });
        let level_name = self.level().entry.name.clone();
        Phase::Finished(Box::new(LevelResults::record(level_name, done, totals, &mut self.targets, session)))
    }

    fn replay(&self, session: &Session) -> Replay {
        let RaceLevel { entry, level, course } = self.level();
        let player = session.settings.player_name.as_deref().unwrap_or(names::DEFAULT_PLAYER);
        let setup = ReplaySetup { level: Arc::clone(level), level_name: &entry.name, player, from: None };
        Replay::record(setup, course, self.attempt.commands(PLAYER).iter().copied())
    }

    fn show(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Option<Transition> {
        if matches!(self.phase, Phase::Ready | Phase::Racing) {
            return self.show_race(ui, session, input);
        }
        // No button may come up under a thumb that is still steering.
        if input.is_touch_in_use && self.seconds_over < KEY_DELAY {
            ui.ctx().request_repaint();
            return None;
        }
        if !Canvas::of(ui).is_phone() {
            self.attempt.view(PLAYER).show_legend(ui, session.overlays);
        }
        let offers = self.offers(session);
        let racer = &self.attempt.race().racers()[PLAYER];
        let onward = match &mut self.phase {
            Phase::Finished(results) => {
                results.show(ui, session, input, &self.targets, self.plan.set_name.is_some(), &offers)
            }
            Phase::Practised => results::show_practised(ui, session, input, racer),
            Phase::TimeUp => {
                results::show_time_up(ui, session, input, self.attempt.view(PLAYER).progress(racer))
            }
            Phase::Totals(totals) => totals.show(ui, session, input, &self.medals),
            Phase::Ready | Phase::Racing => None,
        };
        Some(match onward? {
            NextStep::Continue => Transition::Continue,
            NextStep::Restart => Transition::Restart,
            NextStep::Take(offer) => Transition::Take(offer),
            NextStep::Menu => Transition::Leave(Next::Back),
        })
    }

    fn show_race(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Option<Transition> {
        let view = self.attempt.view(PLAYER);
        let bindings = &session.settings.race_keys;
        view.show_hud(ui, session.overlays, &self.caption(), &self.level().entry.name);
        if self.pause.is_on() {
            let choice =
                self.pause.show(ui, &mut session.audio, bindings, input, self.attempt.has_started())?;
            return Some(match choice {
                PauseChoice::Resume => Transition::PauseChanged,
                PauseChoice::Restart => Transition::Restart,
                PauseChoice::Leave(exit) => Transition::Leave(exit.into()),
            });
        }
        if self.is_test_drive() {
            keys::hint_bar(ui.painter(), hud::foot(ui), &[("Esc", "Back to the editor")]);
        }
        if matches!(self.phase, Phase::Ready) {
            ready::show(ui, bindings, self.level(), self.is_on_record().then_some(&self.targets));
        } else {
            view.show_messages(ui, Some(bindings));
        }
        session.show_hints(ui, input, view);
        self.show_offers_before_start(ui, session, input).map(Transition::Take)
    }

    fn caption(&self) -> String {
        match self.plan.set_name {
            Some(_) => format!("Level {} of {}", self.done.len() + 1, self.plan.levels.len()),
            None => "Level".to_owned(),
        }
    }

    fn apply(&mut self, transition: Transition, session: &mut Session) -> Next {
        // An Esc that was meant to pause can arrive just after the time ran out.
        let loses_run = !self.done.is_empty() && matches!(self.phase, Phase::TimeUp | Phase::Finished(_));
        self.leave_test_drive(session);
        let was_warned = std::mem::take(&mut self.is_warned);
        match transition {
            Transition::Leave(_) if loses_run && !was_warned => {
                self.is_warned = true;
                session.notices.flash("Once more to give up this run through the set");
            }
            Transition::Leave(next) => return next,
            Transition::To(phase) => self.phase = phase,
            Transition::PauseChanged => {}
            Transition::Take(offer) => self.take(offer, session),
            Transition::Continue if self.plan.set_name.is_some() => self.continue_set(session),
            Transition::Restart if matches!(self.phase, Phase::Totals(_)) => {
                self.done.clear();
                self.medals.clear();
                self.begin_level(session);
            }
            Transition::Restart | Transition::Continue => self.retry(session),
        }
        Next::Stay
    }

    /// To the next level or the totals or, without a finish, to another try.
    fn continue_set(&mut self, session: &mut Session) {
        let Phase::Finished(results) = std::mem::replace(&mut self.phase, Phase::Ready) else {
            return self.retry(session);
        };
        // Only now, which gives the solver time to find the medals of a level that lists none.
        self.medals.push(self.targets.medals().earned(results.done.time()));
        match results.totals {
            Some(totals) => {
                log_event("totals", totals.time().seconds());
                self.phase = Phase::Totals(Box::new(totals));
            }
            None => {
                self.done.push(results.done);
                self.begin_level(session);
            }
        }
    }

    fn retry(&mut self, session: &mut Session) {
        if self.attempt.has_started() {
            self.retries += 1;
        }
        self.begin_attempt(session);
    }

    fn begin_level(&mut self, session: &mut Session) {
        self.load_level(session);
        self.retries = 0;
        self.enter(session);
        self.begin_attempt(session);
    }

    fn load_level(&mut self, session: &mut Session) {
        let (loaded, targets) = load(self.level(), &self.plan.mode, session);
        self.loaded = loaded;
        self.targets = targets;
    }

    fn begin_attempt(&mut self, session: &Session) {
        self.attempt = new_attempt(self.level(), &self.loaded, &self.plan.mode, session);
        self.phase = Phase::Ready;
        self.seconds_over = 0.0;
        self.pause = Pause::Off;
        log_event("ready", 0.0);
    }

    /// Takes in saved level files. A save that is refused leaves the last good level in place.
    fn reload(&mut self, session: &mut Session, input: &Input) {
        for index in 0..self.plan.levels.len() {
            let current = &mut self.plan.levels[index];
            let Some(path) = current.entry.path.as_ref().filter(|path| input.changed.contains(path)) else {
                continue;
            };
            let saved = RaceLevel::new(current.entry.with_file(path));
            self.refused_save = saved.as_ref().err().cloned();
            match saved {
                Ok(saved) if saved.level != current.level => {
                    *current = saved;
                    if index == self.done.len() {
                        self.change_to_saved_level(session);
                    }
                }
                Ok(_) => {}
                Err(refusal) => log::warn!("{}", refusal.problem.render(&refusal.file)),
            }
        }
    }

    fn change_to_saved_level(&mut self, session: &mut Session) {
        self.load_level(session);
        if self.attempt.has_started() {
            let course = Arc::clone(&self.level().course);
            self.attempt.change_level(&self.loaded, course);
        } else {
            self.attempt = new_attempt(self.level(), &self.loaded, &self.plan.mode, session);
        }
        session.notices.flash("Level reloaded");
        log_event("reloaded", self.racer().clock());
    }
}

impl Screen for RaceScreen {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        self.reload(session, input);
        self.targets.ask_for_author(session);
        let mut next = Next::Stay;
        let mut input = input;
        let without_presses = input.without_presses();
        if let Some(transition) = self.run(session, input) {
            next = self.apply(transition, session);
            input = &without_presses;
        }
        if let Some(transition) = self.show(ui, session, input) {
            next = self.apply(transition, session);
            ui.ctx().request_repaint();
        }
        if let Some(refusal) = &self.refused_save {
            let at = ui.max_rect().center_top() + vec2(0.0, 76.0);
            ui::panel(ui, "refused save", Align2::CENTER_TOP, at, 440.0, |ui| ui::refusal(ui, refusal));
        }

        let is_staying = matches!(next, Next::Stay);
        session.audio.set_ducked(self.pause.is_on());
        session.audio.set_rolling(if is_staying {
            self.attempt.view(PLAYER).rolling()
        } else {
            Rolling::default()
        });
        session.solver_runs.set_resting(self.pause.is_on() || matches!(self.phase, Phase::Racing));
        next
    }

    fn scenes(&self, session: &Session) -> Vec<Scene> {
        self.attempt.scenes(session.overlays)
    }

    fn control_set(&self) -> Option<ControlSet> {
        let set = self.attempt.view(PLAYER).control_set().filter(|_| !self.pause.is_in_menu())?;
        matches!(self.phase, Phase::Ready | Phase::Racing)
            .then_some(ControlSet { is_test_drive: self.is_test_drive(), ..set })
    }

    fn is_still(&self) -> bool {
        match self.phase {
            Phase::Ready => !self.attempt.view(PLAYER).has_moving_patterns(),
            Phase::Racing => self.pause.is_in_menu(),
            Phase::TimeUp | Phase::Finished(_) | Phase::Practised | Phase::Totals(_) => {
                self.attempt.view(PLAYER).has_settled()
            }
        }
    }

    fn wait_behind(&mut self, session: &mut Session) {
        self.attempt.rest(session.lens());
        if self.attempt.has_started() && self.attempt.race().is_timed() {
            self.choose_ghost(session);
        }
    }

    fn takes_codes(&self) -> bool {
        match self.phase {
            _ if self.is_test_drive() => false,
            Phase::Ready => self.done.is_empty(),
            Phase::Racing => false,
            Phase::Finished(_) | Phase::Practised | Phase::TimeUp => self.plan.set_name.is_none(),
            Phase::Totals(_) => true,
        }
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_level_song(&self.level().entry);
    }
}

/// Tells the player of the level's first warning, too.
fn load(level: &RaceLevel, mode: &Mode, session: &mut Session) -> (LoadedLevel, Targets) {
    let targets = Targets::new(level, mode, session);
    if let Some(warning) = level.entry.warnings.first() {
        session.notices.warn(format!("{}, {warning}", level.entry.name));
    }
    if let Some(warning) = level.entry.list_warnings.first() {
        session.notices.warn(warning.to_string());
    }
    (LoadedLevel::new(Arc::clone(&level.level)), targets)
}

fn new_attempt(level: &RaceLevel, loaded: &LoadedLevel, mode: &Mode, session: &Session) -> LiveRace {
    let mut race = match *mode {
        Mode::TestDrive(from) => TestDrive::race_from(from, &level.level, &level.course),
        _ => Race::solo(&level.course),
    };
    if matches!(mode, Mode::Practice) {
        race.lift_time_limit();
    }
    LiveRace::solo(loaded, Arc::clone(&level.course), race, session.lens())
        .with_design(session.settings.marble)
}
