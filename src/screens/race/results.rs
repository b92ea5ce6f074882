//! How a level ended: the time with its record and medal, a practice run, or time up.
//! The player's name is asked here, once, after the record is already on disk.

use std::sync::Arc;

use egui::{Align2, Ui, Vec2, vec2};

use super::gain;
use super::offers::{self, Offer};
use super::onward::NextStep;
use super::ranks::{keep, show_ranks};
use super::summary::Summary;
use super::targets::Targets;
use super::totals::{FinishedLevel, Totals};
use crate::audio::Cue;
use crate::base::names;
use crate::race::{Racer, Time};
use crate::session::Session;
use crate::session::tour_gain::TourGain;
use crate::store::records::Placement;
use crate::store::settings::Action;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::theme::{ACCENT, DANGER, TEXT};
use crate::ui::typing::{self, TypingEnd};
use crate::ui::{self, keys, page};
use crate::view::results;

const WIDTH: f32 = 318.0;
/// Of the two halves side by side.
const SIDEWAYS_WIDTH: f32 = 580.0;
const OFFSET: Vec2 = vec2(130.0, -12.0);
/// The name is asked this many seconds after the line, when the fingers have stopped steering.
const NAME_DELAY: f64 = 0.9;
/// The room that the question will take.
const NAME_HEIGHT: f32 = 63.0;
const NAME_QUESTION: &str = "Your name, for the records";

pub struct LevelResults {
    level_name: String,
    pub done: FinishedLevel,
    /// If this finish completed a set.
    pub totals: Option<Totals>,
    /// `None` if the record could not be saved.
    placed: Option<Placement>,
    previous_best: Option<Time>,
    gain: Option<TourGain>,
    /// As typed so far, while it is being asked for.
    name: Option<String>,
    /// The name is being typed on a panel of its own.
    is_typing_apart: bool,
    seconds: f64,
}

impl LevelResults {
    pub fn record(
        level_name: String,
        done: FinishedLevel,
        totals: Option<Totals>,
        targets: &mut Targets,
        session: &mut Session,
    ) -> Self {
        let placed = keep(session.records.add_level(&done.replay), session);
        let previous_best = targets.best_time;
        let mut gain = None;
        if previous_best.is_none_or(|best| done.time() < best) {
            gain = TourGain::of(&done.replay.level, previous_best, session);
            targets.best_time = Some(done.time());
            targets.best_run = Some(Arc::clone(&done.replay));
            if previous_best.is_some() || gain.and_then(TourGain::new_design).is_some() {
                session.audio.cue(Cue::Record);
            }
        }
        let is_kept = placed.as_ref().is_some_and(|placed| placed.record.is_some());
        let name = (is_kept && session.settings.player_name.is_none()).then(String::new);
        Self {
            level_name,
            done,
            totals,
            placed,
            previous_best,
            gain,
            name,
            is_typing_apart: false,
            seconds: 0.0,
        }
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        targets: &Targets,
        is_in_set: bool,
        offers: &[Offer],
    ) -> Option<NextStep> {
        let is_asking = self.name.is_some() && self.seconds > NAME_DELAY;
        self.seconds += input.seconds;
        if self.is_typing_apart {
            self.ask_name_apart(ui, session, input);
            return None;
        }
        if let Some(gain) = self.gain {
            gain::show(ui, gain);
        }
        let summary =
            Summary { caption: self.caption(), time: self.done.time(), previous_best: self.previous_best };
        let mut taken = None;
        let standing_and_buttons = |ui: &mut Ui| {
            // A keyboard that came up by itself would hide the results.
            let is_name_apart = typing::is_apart(ui);
            match (&mut self.name, &self.placed) {
                (Some(name), _) if is_asking && !is_name_apart => ask_name(ui, name),
                (Some(_), _) if !is_name_apart => ui.add_space(NAME_HEIGHT),
                (_, Some(placed)) => show_ranks(ui, &placed.table.top(), placed.rank),
                (_, None) => ui::line(ui, "This time could not be saved.", 14.0, DANGER),
            }
            if self.name.is_some() && is_name_apart {
                let rect = ui::strip(ui, keys::button_height(ui));
                self.is_typing_apart = page::button(ui, rect, "Add your name", false);
            } else if self.name.is_some() && !input.is_pad_in_use {
                return self.offer_to_keep_name(ui, session, input, is_asking);
            }
            taken = offers::show(ui, session, input, offers);
            let row: &[_] = match (is_in_set, &self.totals) {
                // The set's total is on record, so its last level is not open to another try.
                (_, Some(_)) => &[(Action::Start, "Totals")],
                (true, None) => {
                    &[(Action::Start, "Next"), (Action::Restart, "Retry"), (Action::Back, "Menu")]
                }
                (false, None) => &[(Action::Start, "Again"), (Action::Back, "Menu")],
            };
            let unlisted = match self.totals {
                Some(_) => input.moved(MenuKey::Back).then_some(Action::Start),
                None => input.pressed(Action::Restart).then_some(Action::Restart),
            };
            keys::buttons(ui, &session.settings.race_keys, input, row).or(unlisted)
        };
        let pressed =
            results_panel(ui, |ui| ui::in_halves(ui, |ui| summary.show(ui, targets), standing_and_buttons));
        if let Some(offer) = taken {
            return Some(NextStep::Take(offer));
        }
        let pressed = pressed?;
        if self.name.as_ref().is_some_and(|name| !name.trim().is_empty()) {
            self.take_name(session);
        }
        self.name = None;
        Some(NextStep::chosen(pressed, session))
    }

    fn caption(&self) -> String {
        match self.done.replay.trajectory.falls() {
            0 => self.level_name.clone(),
            falls => format!("{} · {}", self.level_name, ui::counted(falls as usize, "fall")),
        }
    }

    fn ask_name_apart(&mut self, ui: &Ui, session: &mut Session, input: &Input) {
        let name = self.name.get_or_insert_default();
        let by_key = [(MenuKey::Accept, TypingEnd::Done), (MenuKey::Back, TypingEnd::Cancelled)];
        let by_key = by_key.into_iter().find_map(|(key, ending)| input.moved(key).then_some(ending));
        match typing::ask(ui, NAME_QUESTION, name, names::MAX_PLAYER_CHARS).or(by_key) {
            Some(TypingEnd::Done) => self.take_name(session),
            Some(TypingEnd::Cancelled) => name.clear(),
            None => return,
        }
        self.is_typing_apart = false;
        ui.ctx().request_repaint();
    }

    /// Until the name is settled the keyboard is for it, so only the keys that settle it are offered.
    /// A function key, which cannot be typing, still goes on.
    fn offer_to_keep_name(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        input: &Input,
        is_asking: bool,
    ) -> Option<Action> {
        let has_key = |wanted: fn(&str) -> bool| input.keys.iter().any(|key| wanted(key));
        if is_asking {
            let clicked = keys::plain_buttons(ui, &[("Enter", "Keep it"), ("Esc", "Not now")]);
            if clicked == Some(0) || has_key(|key| key.ends_with("Enter")) {
                self.take_name(session);
            } else if clicked == Some(1) || has_key(|key| key == "Escape") {
                self.name = None;
            }
        } else {
            ui::strip(ui, keys::button_height(ui));
        }
        (input.pressed(Action::Start) && has_key(|key| key.starts_with('F'))).then_some(Action::Start)
    }

    fn take_name(&mut self, session: &mut Session) {
        let name = names::player(&self.name.take().unwrap_or_default());
        let set = self.totals.as_mut().and_then(|totals| totals.placed.as_mut());
        for placed in self.placed.iter_mut().chain(set) {
            let Some(record) = &mut placed.record else { continue };
            if let Err(error) = session.records.rename(record, &name) {
                session.notices.warn(format!("The name was not saved: {error:#}"));
            }
        }
        if let Some(placed) = &mut self.placed {
            placed.table = session.records.of_level(&self.done.replay.level);
        }
        if let Some(totals) = &mut self.totals {
            totals.read_again(session);
        }
        session.settings.player_name = Some(name);
        session.save_settings();
    }
}

/// On a phone it leaves the top to the card of new medals.
fn results_panel<R>(ui: &Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    if Canvas::of(ui) == Canvas::Sideways {
        ui::panel(
            ui,
            "results",
            Align2::CENTER_BOTTOM,
            page::room(ui).center_bottom(),
            SIDEWAYS_WIDTH,
            contents,
        )
    } else {
        results::beside_the_marble(ui, "results", OFFSET, WIDTH, contents)
    }
}

fn ask_name(ui: &mut Ui, name: &mut String) {
    ui::line(ui, NAME_QUESTION, 14.0, ACCENT);
    let field = egui::TextEdit::singleline(name)
        .hint_text(names::DEFAULT_PLAYER)
        .char_limit(names::MAX_PLAYER_CHARS)
        .font(ui::font(20.0))
        .margin(6)
        .align(Align2::CENTER_CENTER)
        .desired_width(f32::INFINITY);
    let response = ui.add(field);
    if !response.has_focus() {
        response.request_focus();
    }
}

pub fn show_practised(ui: &Ui, session: &mut Session, input: &Input, racer: &Racer) -> Option<NextStep> {
    results::beside_the_marble(ui, "practised", OFFSET, WIDTH, |ui| {
        ui::line(ui, "Finished", 40.0, ACCENT);
        ui::line(ui, &format!("{:.3} s, in practice", racer.clock()), 16.0, TEXT);
        again_or_back(ui, session, input, [(Action::Start, "Again"), (Action::Back, "Back")])
    })
}

pub fn show_time_up(ui: &Ui, session: &mut Session, input: &Input, share: f32) -> Option<NextStep> {
    ui::panel(ui, "time up", Align2::CENTER_CENTER, ui::within(ui.max_rect(), 0.5, 0.4), WIDTH, |ui| {
        ui::line(ui, "Time up", 48.0, DANGER);
        ui::line(
            ui,
            &format!("You got {}% of the way.", (100.0 * share).clamp(0.0, 99.0) as u32),
            16.0,
            TEXT,
        );
        again_or_back(ui, session, input, [(Action::Start, "Try again"), (Action::Back, "Menu")])
    })
}

fn again_or_back(
    ui: &mut Ui,
    session: &mut Session,
    input: &Input,
    row: [(Action, &str); 2],
) -> Option<NextStep> {
    ui.add_space(6.0);
    let pressed = keys::buttons(ui, &session.settings.race_keys, input, &row);
    pressed
        .or(input.pressed(Action::Restart).then_some(Action::Restart))
        .map(|action| NextStep::chosen(action, session))
}
