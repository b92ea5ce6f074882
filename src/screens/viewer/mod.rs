//! The replay viewer. It plays a run with the marble's sounds,
//! pauses, scrubs, changes speed and camera, and offers to race it.

mod layout;
mod panels;
mod steering;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use egui::Ui;

use super::{Next, Route, Screen};
use crate::audio::{Cue, Rolling};
use crate::base::names;
use crate::base::problem::Problem;
use crate::base::problem::RefusedFile;
use crate::render::Scene;
use crate::session::Session;
use crate::store::catalog::Entry;
use crate::store::replay::{Replay, ReplayError};
use crate::store::settings::Action;
use crate::ui::input::{Input, MenuKey};
use crate::view::camera::ReplayCamera;
use crate::view::source::RecordedRace;
use steering::SteeringReader;

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const LIFE_SPEED: usize = 3;
/// The seconds that one press of a key skips, and that it steps while paused.
const SKIP: f64 = 1.0;
const STEP: f64 = 0.1;
const LEAP: f64 = 5.0;
/// Unless the player has bound it. The key and the button that give up in a race change the camera too.
const CAMERA_KEY: &str = "KeyC";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Command {
    PlayOrPause,
    /// To this many seconds of run time.
    Seek(f64),
    Faster,
    Slower,
    NextCamera,
    Race,
    Leave,
}

pub struct Viewer {
    replay: Arc<Replay>,
    entry: Entry,
    playback: RecordedRace,
    camera: ReplayCamera,
    steering: SteeringReader,
    /// The run times of its falls, and of the rings that it takes.
    falls: Vec<f64>,
    rings: Vec<f64>,
    /// An index into `SPEEDS`.
    speed: usize,
    is_paused: bool,
    /// The mouse is holding the time line.
    is_scrubbing: bool,
}

/// For a replay that the player has named or dropped.
pub fn route(path: &Path) -> Result<Route, RefusedFile> {
    Replay::open(path).map(|replay| Route::Viewer(Arc::new(replay))).map_err(|error| {
        let help = match error {
            ReplayError::Unreadable(_) => "check the name and the folder",
            ReplayError::NotAReplay | ReplayError::TooLarge => "check that it is the right file",
            ReplayError::Newer(_) | ReplayError::OtherPhysics(_) | ReplayError::TooSlow => {
                "the file was left as it is"
            }
            ReplayError::Damaged(_) => "ask for it to be sent again, as the game saved it",
        };
        RefusedFile { file: names::shown(path), problem: Problem::new(error.to_string(), help) }
    })
}

impl Viewer {
    pub fn new(replay: Arc<Replay>, session: &Session) -> Self {
        Self {
            entry: session.entry_of(&replay),
            playback: RecordedRace::new(Arc::clone(&replay), session.lens()),
            camera: ReplayCamera::default(),
            steering: SteeringReader::default(),
            falls: replay.trajectory.fall_times().collect(),
            rings: ring_times(&replay),
            speed: LIFE_SPEED,
            is_paused: false,
            is_scrubbing: false,
            replay,
        }
    }

    fn is_playing(&self) -> bool {
        !self.is_paused && !self.is_scrubbing && !self.playback.is_over()
    }

    /// `None` for a key that moves the camera instead.
    fn command_for(&self, key: MenuKey) -> Option<Command> {
        let now = self.playback.seconds();
        let skip = if self.is_paused { STEP } else { SKIP };
        Some(match key {
            MenuKey::Accept => Command::PlayOrPause,
            MenuKey::Back => Command::Leave,
            _ if self.camera.kind().is_steered() => return None,
            MenuKey::Up => Command::Faster,
            MenuKey::Down => Command::Slower,
            MenuKey::Left => Command::Seek(now - skip),
            MenuKey::Right => Command::Seek(now + skip),
            MenuKey::PageUp => Command::Seek(now - LEAP),
            MenuKey::PageDown => Command::Seek(now + LEAP),
        })
    }

    fn obey(&mut self, session: &mut Session, command: Command) -> Next {
        match command {
            Command::PlayOrPause if self.playback.is_over() => {
                self.playback.seek(0.0, session.lens());
                self.is_paused = false;
            }
            Command::PlayOrPause => self.is_paused = !self.is_paused,
            Command::Seek(seconds) => self.playback.seek(seconds, session.lens()),
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            Command::NextCamera => self.camera.switch(self.playback.view(), &self.replay.trajectory),
            Command::Race => return Next::race_against(Arc::clone(&self.replay), session),
            Command::Leave => {
                session.audio.cue(Cue::MenuBack);
                return Next::Back;
            }
        }
        Next::Stay
    }

    fn rolling(&self) -> Rolling {
        let rolling = self.playback.view().rolling();
        Rolling { speed: rolling.speed * SPEEDS[self.speed] as f32, ..rolling }
    }
}

fn ring_times(replay: &Replay) -> Vec<f64> {
    let splits = replay.splits.times.iter().take(replay.level.rings().count());
    splits.map(|split| replay.trajectory.at_clock(split.seconds()).ground_seconds).collect()
}

/// What the keys and buttons that make no move in a menu ask for.
fn shortcuts(input: &Input, session: &Session) -> Vec<Command> {
    let by_action = input.actions.iter().filter_map(|action| match action {
        Action::Pause => Some(Command::PlayOrPause),
        Action::Restart => Some(Command::Race),
        Action::GiveUp => Some(Command::NextCamera),
        _ => None,
    });
    let unbound = input.keys.iter().filter(|key| session.settings.race_keys.action(key).is_none());
    let by_key = unbound.filter_map(|key| match key.as_str() {
        "Space" => Some(Command::PlayOrPause),
        CAMERA_KEY => Some(Command::NextCamera),
        "Home" => Some(Command::Seek(0.0)),
        "End" => Some(Command::Seek(f64::INFINITY)),
        _ => None,
    });
    by_action.chain(by_key).collect()
}

impl Screen for Viewer {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        // Before the commands, since the time before a press of Play was spent paused.
        if self.is_playing() {
            session.take_output(self.playback.advance(input.seconds * SPEEDS[self.speed], session.lens()));
        } else {
            self.playback.rest(session.lens());
        }
        let by_move = Next::first(&input.menu, |key| {
            self.command_for(key).map_or(Next::Stay, |command| self.obey(session, command))
        });
        let steering = self.steering.read(ui, input);
        let mut commands = shortcuts(input, session);
        commands.extend(self.show(ui, session, input));
        let next = match by_move {
            Next::Stay => Next::first(&commands, |command| self.obey(session, command)),
            next => next,
        };
        self.camera.update(self.playback.view(), &self.replay.trajectory, steering);
        if !commands.is_empty() {
            ui.ctx().request_repaint();
        }
        let is_heard = self.is_playing() && matches!(next, Next::Stay);
        session.audio.set_rolling(if is_heard { self.rolling() } else { Rolling::default() });
        next
    }

    fn scenes(&self, session: &Session) -> Vec<Scene> {
        let view = self.playback.view();
        let mut scene = view.scene(session.overlays);
        scene.camera = self.camera.camera(view);
        vec![scene]
    }

    fn is_still(&self) -> bool {
        let is_camera_moving = self.steering.is_pushed && self.camera.kind().is_steered();
        !self.is_playing() && !is_camera_moving
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_level_song(&self.entry);
    }

    fn takes_codes(&self) -> bool {
        true
    }
}
