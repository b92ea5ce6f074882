//! Magic Maze: its set-up, its turns and its results,
//! as pages before one board that floats among the stars.

mod controls;
mod help;
mod hud;
mod layout;
mod results;
mod setup;
#[cfg(test)]
mod tests;
mod touch_hud;
#[cfg(test)]
mod touch_tests;

use std::sync::Arc;

use egui::{Align2, Ui};

use super::{Next, Route, Screen};
use crate::audio::Cue;
use crate::render::diorama::Diorama;
use crate::render::offscreen::Picture;
use crate::session::Session;
use crate::store::settings::MazeAction;
use crate::ui::input::{Input, MenuKey};
use crate::ui::menu::Menu;
use crate::ui::{self, theme};
use crate::view::maze::easing::smooth;
use crate::view::maze::maze_match::MazeMatch;
use crate::view::maze::orbit::BoardCamera;
use crate::view::maze::poster;
use crate::view::maze::scene::MazeScene;
use controls::MazeControls;
use results::MazeResults;
pub use setup::MazeSetup;

const FLIP_SECONDS: f32 = 1.3;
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
    maze: MazeMatch,
    controls: MazeControls,
    orbit: BoardCamera,
    /// From 0, face up, to 1, with the poster up.
    flip: f32,
    /// For what moves by itself, such as the stars.
    seconds: f32,
    poster: Arc<Picture>,
}

impl MazeScreen {
    pub fn new(setup: MazeSetup, session: &Session) -> Self {
        Self {
            page: MazePage::Setup,
            maze: setup.new_match(session),
            setup,
            controls: MazeControls::default(),
            orbit: BoardCamera::default(),
            flip: 1.0,
            seconds: 0.0,
            poster: Arc::new(poster::paint()),
        }
    }

    fn play(&mut self, ui: &Ui, session: &mut Session, input: &Input, seconds: f32) -> MazePage {
        let mut page =
            if input.was_interrupted { MazePage::Paused(Menu::default()) } else { MazePage::Playing };
        for action in self.controls.actions(input, &session.settings.maze_keys) {
            match action {
                MazeAction::Pause => page = MazePage::Paused(Menu::default()),
                MazeAction::Help => page = MazePage::Help(Box::new(MazePage::Playing)),
                MazeAction::Orbit | MazeAction::TiltUp | MazeAction::TiltDown | MazeAction::Zoom => {
                    self.orbit.steer(action)
                }
                _ if self.flip > 0.0 => {}
                // A held direction repeats faster than a marble rolls, and must not pile up.
                _ if input.keys.is_empty() && action != MazeAction::Confirm && self.maze.has_queued() => {}
                _ => controls::act(action, &mut self.maze, &self.orbit, &mut session.audio),
            }
        }
        if self.flip == 0.0 {
            self.controls.point(ui, &mut self.maze, &mut self.orbit, &mut session.audio);
            self.maze.advance(seconds, &mut session.audio);
        }
        let asked_for = if ui::handheld::is_for_fingers(ui) {
            touch_hud::show(ui, &mut self.maze, &mut session.audio)
        } else {
            hud::show(ui, &mut self.maze, session, input)
        };
        page = asked_for.unwrap_or(page);
        if self.maze.is_over() {
            session.audio.cue(Cue::Finish);
            return MazePage::Results(MazeResults::of_game(&self.maze, session));
        }
        page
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
        let resumes = self.controls.actions(input, &session.settings.maze_keys).contains(&MazeAction::Pause);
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
        if self.flip == 1.0 && self.maze.game.options != self.setup.options {
            self.maze = self.setup.new_match(session);
        }
        Some(match choice {
            Some(setup::Choice::Start) => {
                self.maze = self.setup.new_match(session);
                MazePage::Playing
            }
            Some(setup::Choice::Help) => MazePage::Help(Box::new(MazePage::Setup)),
            Some(setup::Choice::Scores) => MazePage::Results(MazeResults::table_alone(session)),
            Some(setup::Choice::Leave) => return None,
            None => MazePage::Setup,
        })
    }

    fn move_scenery(&mut self, ui: &Ui, seconds: f32, reduced_motion: bool) {
        let page = if let MazePage::Help(under) = &self.page { under } else { &self.page };
        let is_face_up = matches!(page, MazePage::Playing | MazePage::Paused(_));
        let step = if reduced_motion { 1.0 } else { seconds / FLIP_SECONDS };
        self.flip = (self.flip + if is_face_up { -step } else { step }).clamp(0.0, 1.0);
        self.seconds += seconds;
        if !is_face_up {
            self.orbit.go_home();
        }
        let stage = layout::stage(ui, self.maze.participants.len(), smooth(self.flip));
        self.orbit.advance(if reduced_motion { 1.0 } else { seconds }, stage, &self.maze);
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
            MazePage::Help(under) => {
                let is_clicked = help::show(ui, &session.settings.maze_keys, input);
                let is_toggled =
                    self.controls.actions(input, &session.settings.maze_keys).contains(&MazeAction::Help);
                let closes =
                    is_clicked || is_toggled || input.moved(MenuKey::Accept) || input.moved(MenuKey::Back);
                if closes { *under } else { MazePage::Help(under) }
            }
            MazePage::Results(mut results) => {
                if results.show(ui, session, input) {
                    MazePage::Results(results)
                } else {
                    MazePage::Setup
                }
            }
        };
        session.audio.set_ducked(self.is_still());
        self.move_scenery(ui, seconds, session.settings.reduced_motion);
        Next::Stay
    }

    fn diorama(&self, session: &Session) -> Option<Diorama> {
        let scene = MazeScene {
            maze: &self.maze,
            camera: self.orbit.camera(),
            poster: &self.poster,
            pointed_at: self.controls.pointed_at,
            flip: self.flip,
            seconds: self.seconds,
            reduced_motion: session.settings.reduced_motion,
        };
        Some(scene.diorama())
    }

    fn is_still(&self) -> bool {
        matches!(self.page, MazePage::Paused(_))
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_maze_song();
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        key.starts_with("Digit") || session.settings.maze_keys.action(key).is_some()
    }
}
