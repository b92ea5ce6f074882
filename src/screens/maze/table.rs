//! The board as it floats among the stars, with its camera and the player's controls.
//! A game on this computer and one online both play on it.

use std::sync::Arc;

use egui::Ui;

use super::controls::{self, MazeControls};
use super::{help, hud, layout, touch_hud};
use crate::render::diorama::Diorama;
use crate::render::offscreen::Picture;
use crate::screens::tabletop::Overlay;
use crate::session::Session;
use crate::store::settings::MazeAction;
use crate::ui;
use crate::ui::input::{Input, MenuKey};
use crate::view::maze::easing::smooth;
use crate::view::maze::maze_match::MazeMatch;
use crate::view::maze::orbit::BoardCamera;
use crate::view::maze::poster;
use crate::view::maze::scene::MazeScene;
use crate::view::turn_clock::TurnClock;

const FLIP_SECONDS: f32 = 1.3;

pub struct MazeTable {
    pub maze: MazeMatch,
    pub orbit: BoardCamera,
    controls: MazeControls,
    /// From 0, face up, to 1, with the poster up.
    flip: f32,
    /// For what moves by itself, such as the stars.
    seconds: f32,
    poster: Arc<Picture>,
}

impl MazeTable {
    /// It begins face down.
    pub fn new(maze: MazeMatch) -> Self {
        Self {
            maze,
            orbit: BoardCamera::default(),
            controls: MazeControls::default(),
            flip: 1.0,
            seconds: 0.0,
            poster: Arc::new(poster::paint()),
        }
    }

    pub fn is_face_down(&self) -> bool {
        self.flip == 1.0
    }

    pub fn is_pressed(&mut self, action: MazeAction, session: &Session, input: &Input) -> bool {
        self.controls.actions(input, &session.settings.maze_keys).contains(&action)
    }

    /// Returns the page that a key asks for.
    pub fn take_input(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> Option<Overlay> {
        let mut asked_for = None;
        for action in self.controls.actions(input, &session.settings.maze_keys) {
            match action {
                MazeAction::Pause => asked_for = Some(Overlay::Menu),
                MazeAction::Help => asked_for = Some(Overlay::Help),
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
        }
        asked_for
    }

    /// The game waits until the board is face up.
    pub fn advance(&mut self, seconds: f32, session: &mut Session) {
        if self.flip == 0.0 {
            self.maze.advance(seconds, &mut session.audio);
        }
    }

    /// Returns the page that a button asks for.
    pub fn show_hud(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        clock: Option<TurnClock>,
    ) -> Option<Overlay> {
        let is_menu_pressed = if ui::handheld::is_for_fingers(ui) {
            touch_hud::show(ui, &mut self.maze, &mut session.audio, clock)
        } else {
            hud::show(ui, &mut self.maze, session, input, clock)
        };
        is_menu_pressed.then_some(Overlay::Menu)
    }

    /// Returns whether it has been closed.
    pub fn show_help(&mut self, ui: &Ui, session: &Session, input: &Input) -> bool {
        let is_clicked = help::show(ui, &session.settings.maze_keys, input);
        let is_toggled = self.is_pressed(MazeAction::Help, session, input);
        is_clicked || is_toggled || input.moved(MenuKey::Accept) || input.moved(MenuKey::Back)
    }

    pub fn move_scenery(&mut self, ui: &Ui, seconds: f32, is_face_up: bool, reduced_motion: bool) {
        let step = if reduced_motion { 1.0 } else { seconds / FLIP_SECONDS };
        self.flip = (self.flip + if is_face_up { -step } else { step }).clamp(0.0, 1.0);
        self.seconds += seconds;
        if !is_face_up {
            self.orbit.go_home();
        }
        let stage = layout::stage(ui, self.maze.participants.len(), smooth(self.flip));
        self.orbit.advance(if reduced_motion { 1.0 } else { seconds }, stage, &self.maze);
    }

    pub fn diorama(&self, session: &Session) -> Diorama {
        let scene = MazeScene {
            maze: &self.maze,
            camera: self.orbit.camera(),
            poster: &self.poster,
            pointed_at: self.controls.pointed_at,
            flip: self.flip,
            seconds: self.seconds,
            reduced_motion: session.settings.reduced_motion,
        };
        scene.diorama()
    }
}

pub fn claims(key: &str, session: &Session) -> bool {
    key.starts_with("Digit") || session.settings.maze_keys.action(key).is_some()
}
