//! Magic Maze: its set-up, its turns and its results,
//! as pages before one board that floats among the stars.

mod controls;
mod help;
mod hud;
mod layout;
mod online;
mod results;
mod setup;
mod table;
#[cfg(test)]
mod tests;
mod touch_hud;
#[cfg(test)]
mod touch_tests;

use egui::{Align2, Ui};

use super::tabletop::Overlay;
use super::{Next, Route, Screen};
use crate::audio::Cue;
use crate::render::diorama::Diorama;
use crate::session::Session;
use crate::store::settings::MazeAction;
use crate::ui::input::Input;
use crate::ui::menu::Menu;
use crate::ui::{self, theme};
pub use online::OnlineMaze;
use results::MazeResults;
pub use setup::{MazeSetup, OptionRow};
use table::MazeTable;

/// A longer frame counts as this many seconds.
const LONGEST_FRAME: f64 = 0.5;

enum MazePage {
    Setup,
    Playing,
    Paused(Menu),
    /// Over the page to go back to.
    Help(Box<MazePage>),
    Results(MazeResults),
}

#[derive(Clone, Copy)]
enum PauseChoice {
    Resume,
    Help,
    Settings,
    GiveUp,
}

pub struct MazeScreen {
    page: MazePage,
    setup: MazeSetup,
    table: MazeTable,
}

impl MazeScreen {
    pub fn new(setup: MazeSetup, session: &Session) -> Self {
        Self { page: MazePage::Setup, table: MazeTable::new(setup.new_match(session)), setup }
    }

    fn play(&mut self, ui: &Ui, session: &mut Session, input: &Input, seconds: f32) -> MazePage {
        let pressed = self.table.take_input(ui, session, input);
        self.table.advance(seconds, session);
        let clicked = self.table.show_hud(ui, session, input, None);
        if self.table.maze.is_over() {
            session.audio.cue(Cue::Finish);
            return MazePage::Results(MazeResults::of_game(&self.table.maze, session));
        }
        match clicked.or(pressed).or(input.was_interrupted.then_some(Overlay::Menu)) {
            Some(Overlay::Menu) => MazePage::Paused(Menu::default()),
            Some(Overlay::Help) => MazePage::Help(Box::new(MazePage::Playing)),
            None => MazePage::Playing,
        }
    }

    /// `None` asks for the settings, and stays paused.
    fn pause(&mut self, ui: &Ui, session: &mut Session, input: &Input, mut menu: Menu) -> Option<MazePage> {
        let choices = [
            (PauseChoice::Resume, "Resume"),
            (PauseChoice::Help, "How to play"),
            (PauseChoice::Settings, "Settings"),
            (PauseChoice::GiveUp, "Leave this game"),
        ];
        let choice =
            ui::panel(ui, "maze pause", Align2::CENTER_CENTER, ui.max_rect().center(), 220.0, |ui| {
                ui::line(ui, "Paused", 28.0, theme::ACCENT);
                menu.show(ui, &mut session.audio, input, &choices)
            });
        let resumes = self.table.is_pressed(MazeAction::Pause, session, input);
        Some(match choice {
            Some(PauseChoice::Settings) => return None,
            Some(PauseChoice::Resume) => MazePage::Playing,
            Some(PauseChoice::Help) => MazePage::Help(Box::new(MazePage::Paused(menu))),
            Some(PauseChoice::GiveUp) => MazePage::Setup,
            None if resumes => MazePage::Playing,
            None => MazePage::Paused(menu),
        })
    }

    /// `None` leaves Magic Maze.
    fn set_up(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Option<MazePage> {
        let choice = self.setup.show(ui, session, input);
        // Only while its face is hidden may the board change.
        if self.table.is_face_down() && self.table.maze.game.options != self.setup.options {
            self.table.maze = self.setup.new_match(session);
        }
        Some(match choice {
            Some(setup::Choice::Start) => {
                self.table.maze = self.setup.new_match(session);
                MazePage::Playing
            }
            Some(setup::Choice::Help) => MazePage::Help(Box::new(MazePage::Setup)),
            Some(setup::Choice::Scores) => MazePage::Results(MazeResults::table_alone(session)),
            Some(setup::Choice::Leave) => return None,
            None => MazePage::Setup,
        })
    }

    fn is_face_up(&self) -> bool {
        let page = if let MazePage::Help(under) = &self.page { under } else { &self.page };
        matches!(page, MazePage::Playing | MazePage::Paused(_))
    }
}

impl Screen for MazeScreen {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        let seconds = if self.is_still() { 0.0 } else { input.seconds.min(LONGEST_FRAME) as f32 };
        self.page = match std::mem::replace(&mut self.page, MazePage::Setup) {
            MazePage::Setup => match self.set_up(ui, session, input) {
                Some(page) => page,
                None => return Next::Back,
            },
            MazePage::Playing => self.play(ui, session, input, seconds),
            MazePage::Paused(menu) => match self.pause(ui, session, input, menu) {
                Some(page) => page,
                None => {
                    self.page = MazePage::Paused(Menu::default());
                    return Next::Open(Route::Settings);
                }
            },
            MazePage::Help(under) if self.table.show_help(ui, session, input) => *under,
            help @ MazePage::Help(_) => help,
            MazePage::Results(mut results) => {
                if results.show(ui, session, input) {
                    MazePage::Results(results)
                } else {
                    MazePage::Setup
                }
            }
        };
        session.audio.set_ducked(self.is_still());
        self.table.move_scenery(ui, seconds, self.is_face_up(), session.settings.reduced_motion);
        Next::Stay
    }

    fn diorama(&self, session: &Session) -> Option<Diorama> {
        Some(self.table.diorama(session))
    }

    fn is_still(&self) -> bool {
        matches!(self.page, MazePage::Paused(_))
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_maze_song();
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        table::claims(key, session)
    }
}
