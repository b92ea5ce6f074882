//! The pause of a race: the keys that begin it, its menu, and the count with which the race goes on.
//! Only the player resumes: getting the focus back does not. A network race has the menu too, but cannot stop.

use egui::{Align2, Ui};

use super::{hud, log_event};
use crate::audio::Audio;
use crate::platform::abilities::CAN_QUIT;
use crate::store::settings::{Action, KeyBindings};
use crate::ui::input::{Input, MenuKey};
use crate::ui::menu::Menu;
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::{self, headline, keys, touch, within};

/// The count before a paused race goes on, in seconds.
const RESUME_SECONDS: f64 = 1.2;
/// A slow frame takes no more than this from the count.
const LONGEST_FRAME: f64 = 0.25;

#[derive(Clone, Copy)]
pub enum PauseChoice {
    Resume,
    Restart,
    Leave(Exit),
}

/// Where the player goes from the race.
#[derive(Clone, Copy)]
pub enum Exit {
    Settings,
    Menu,
    Quit,
}

const CHOICES: [(PauseChoice, &str); 5] = [
    (PauseChoice::Resume, "Resume"),
    (PauseChoice::Restart, "Restart"),
    (PauseChoice::Leave(Exit::Settings), "Settings"),
    (PauseChoice::Leave(Exit::Menu), "Menu"),
    (PauseChoice::Leave(Exit::Quit), "Quit"),
];

/// For a game that goes on behind the menu.
const CHOICES_WHILE_RUNNING: [(PauseChoice, &str); 4] = [
    (PauseChoice::Resume, "Stay"),
    (PauseChoice::Leave(Exit::Menu), "Leave the game"),
    (PauseChoice::Leave(Exit::Settings), "Settings"),
    (PauseChoice::Leave(Exit::Quit), "Quit"),
];

/// What the race is to do in this frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Run,
    Wait,
    /// Wait, and take no notice of this frame's keys: the pause has just begun or ended.
    Changed,
    Restart,
}

#[derive(Default)]
pub enum Pause {
    #[default]
    Off,
    Menu(PauseMenu),
    /// The count, in seconds.
    Resuming {
        left: f64,
        whole: f64,
    },
}

pub struct PauseMenu {
    menu: Menu,
    /// It takes two presses of Esc to quit, however the pause began.
    has_had_escape: bool,
}

/// Whether the player has pressed a key or a button that pauses.
pub fn is_asked_for(input: &Input) -> bool {
    input.moved(MenuKey::Back) || input.pressed(Action::Pause)
}

impl Pause {
    /// The menu, opened by this input.
    pub fn menu(input: &Input) -> Self {
        Self::Menu(PauseMenu { menu: Menu::default(), has_had_escape: is_escape(input) })
    }

    /// A count from three that takes this many seconds.
    pub fn resuming(seconds: f64) -> Self {
        Self::Resuming { left: seconds, whole: seconds }
    }

    pub fn is_on(&self) -> bool {
        !matches!(self, Self::Off)
    }

    pub fn is_in_menu(&self) -> bool {
        matches!(self, Self::Menu(_))
    }

    /// Call it before the race's ticks. `clock` is the player's, for the log.
    pub fn update(&mut self, input: &Input, clock: f64) -> Flow {
        match self {
            Self::Menu(_) => Flow::Wait,
            _ if input.was_interrupted || is_asked_for(input) => {
                log_event("paused", clock);
                *self = Self::menu(input);
                Flow::Changed
            }
            _ if input.pressed(Action::Restart) => Flow::Restart,
            Self::Resuming { left, .. } => {
                *left -= input.seconds.min(LONGEST_FRAME);
                if *left > 0.0 {
                    return Flow::Wait;
                }
                log_event("resumed", clock);
                *self = Self::Off;
                Flow::Changed
            }
            Self::Off => Flow::Run,
        }
    }

    /// Draws the menu or the count. A race that has not started is resumed without a count.
    pub fn show(
        &mut self,
        ui: &Ui,
        audio: &mut Audio,
        bindings: &KeyBindings,
        input: &Input,
        has_started: bool,
    ) -> Option<PauseChoice> {
        let choice = match self {
            Self::Off => return None,
            Self::Resuming { left, whole } => {
                let count = (3.0 * *left / *whole).ceil().max(1.0);
                hud::show_count(ui, &count.to_string());
                return None;
            }
            Self::Menu(menu) => menu.show(ui, audio, bindings, input)?,
        };
        match choice {
            PauseChoice::Resume if has_started => *self = Self::resuming(RESUME_SECONDS),
            PauseChoice::Resume | PauseChoice::Restart => *self = Self::Off,
            PauseChoice::Leave(_) => {}
        }
        Some(choice)
    }

    /// In place of [`Self::update`] and [`Self::show`], for a game that cannot stop. The menu closes on any choice,
    /// and Esc never quits. `warning` says what leaving would mean.
    pub fn show_while_running(
        &mut self,
        ui: &Ui,
        audio: &mut Audio,
        bindings: &KeyBindings,
        input: &Input,
        warning: &str,
    ) -> Option<Exit> {
        let Self::Menu(menu) = self else { return None };
        let back = keys::of(bindings, &[Action::Back]);
        let wording = Wording {
            title: "Leave?",
            warning: Some(warning),
            choices: &CHOICES_WHILE_RUNNING,
            hints: &[(&back, "Stay")],
        };
        let chosen = menu.show_panel(ui, audio, input, &wording);
        if chosen.is_some() || is_asked_for(input) {
            *self = Self::Off;
        }
        match chosen? {
            PauseChoice::Leave(exit) => Some(exit),
            PauseChoice::Resume | PauseChoice::Restart => None,
        }
    }
}

struct Wording<'a> {
    title: &'a str,
    warning: Option<&'a str>,
    choices: &'a [(PauseChoice, &'a str)],
    /// Each key, and what it does.
    hints: &'a [(&'a str, &'a str)],
}

impl PauseMenu {
    fn show(
        &mut self,
        ui: &Ui,
        audio: &mut Audio,
        bindings: &KeyBindings,
        input: &Input,
    ) -> Option<PauseChoice> {
        if !input.has_focus && !input.is_touch_in_use {
            // The player may be in a text editor beside the game, and want to see the level.
            headline(ui.painter(), within(ui.max_rect(), 0.5, 0.2), "Paused", 34.0, TEXT);
            return None;
        }
        let pause = keys::of(bindings, &[Action::Pause]);
        let back = keys::of(bindings, &[Action::Back]);
        let mut hints = vec![(&*pause, "Resume")];
        if self.has_had_escape && CAN_QUIT {
            hints.push((&*back, "Quit"));
        }
        let wording = Wording { title: "Paused", warning: None, choices: &CHOICES, hints: &hints };
        let mut choice = self.show_panel(ui, audio, input, &wording);
        if input.pressed(Action::Restart) {
            choice = Some(PauseChoice::Restart);
        } else if is_escape(input) && CAN_QUIT {
            choice = self.has_had_escape.then_some(PauseChoice::Leave(Exit::Quit));
            self.has_had_escape = true;
        } else if is_asked_for(input) {
            choice = Some(PauseChoice::Resume);
        }
        if matches!(choice, Some(PauseChoice::Leave(Exit::Settings))) {
            // One Esc too many on the way back from there must not quit.
            self.has_had_escape = false;
        }
        choice
    }

    fn show_panel(
        &mut self,
        ui: &Ui,
        audio: &mut Audio,
        input: &Input,
        wording: &Wording,
    ) -> Option<PauseChoice> {
        let mut choices = wording.choices.to_vec();
        choices.retain(|(choice, _)| CAN_QUIT || !matches!(choice, PauseChoice::Leave(Exit::Quit)));
        let width = if wording.warning.is_some() { 270.0 } else { 230.0 };
        ui::panel(ui, "pause", Align2::CENTER_CENTER, ui.max_rect().center(), width, |ui| {
            ui::line(ui, wording.title, 32.0, ACCENT);
            if let Some(warning) = wording.warning {
                ui::line(ui, warning, 14.0, TEXT);
            }
            let choice = self.menu.show(ui, audio, input, &choices);
            if !touch::is_in_use(ui) {
                let strip = ui::strip(ui, 26.0);
                keys::hints(ui.painter(), strip.center(), wording.hints);
            }
            choice
        })
    }
}

/// The keyboard's way back. A gamepad's never quits.
fn is_escape(input: &Input) -> bool {
    input.moved(MenuKey::Back) && !input.keys.is_empty()
}
