//! Frames as a player would see them, HUD and all, at even steps along a course, for `bench`.
//! They follow the solver's line, or the middle of the field beyond where that gets.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::camera::Lens;
use super::sample::RaceSample;
use super::{LoadedLevel, Overlays, RaceView};
use crate::ground::FIELD;
use crate::level::Level;
use crate::physics::Marble;
use crate::platform::clock::Instant;
use crate::race::solver::{self, Effort};
use crate::race::{Command, Course, FALL_HEIGHT, Race};
use crate::render::{Scene, Sight};
use crate::store::author_runs;

pub struct BenchFrames {
    level_name: String,
    views: Vec<RaceView>,
    overlays: Overlays,
    /// The mean cost of one step of the race.
    pub tick_microseconds: f64,
}

impl BenchFrames {
    pub fn new(level_name: &str, level: &Arc<Level>, course: &Course, frames: usize, sight: Sight) -> Self {
        let commands = match author_runs::built_in_index(level) {
            Some(index) => author_runs::built_in_commands(index),
            None => solver::solve(course, Effort::Quick).commands,
        };
        let (line, tick_microseconds) = drive(course, commands);
        let loaded = LoadedLevel::new(Arc::clone(level));
        let view = |frame: usize| {
            let y = Course::USUAL_START.y + (FIELD.y - Course::USUAL_START.y) * frame as f64 / frames as f64;
            let on_line = line.iter().find(|marble| marble.position.y >= y).copied();
            let race = Race::new(&[on_line.unwrap_or_else(|| in_the_middle(course, y))]);
            RaceView::solo(loaded.clone(), &RaceSample::of(&race, course, &[]), Lens::default())
        };
        Self {
            level_name: level_name.to_owned(),
            views: (0..frames).map(view).collect(),
            overlays: Overlays { sight, ..Overlays::default() },
            tick_microseconds,
        }
    }

    pub fn frames(&self) -> usize {
        self.views.len()
    }

    pub fn scene(&self, frame: usize) -> Scene {
        self.views[frame].scene(self.overlays)
    }

    pub fn show_hud(&self, ui: &egui::Ui, frame: usize) {
        self.views[frame].show_hud(ui, self.overlays, "Level", &self.level_name);
    }
}

fn in_the_middle(course: &Course, y: f64) -> Marble {
    let resting = Marble::resting(&course.still_ground(), DVec2::new(0.0, y));
    let position = resting.position.with_z(resting.position.z.max(FALL_HEIGHT));
    Marble { position, velocity: DVec3::Y * 600.0, ..resting }
}

/// The marble after each tick, and the microseconds that a tick took.
fn drive(course: &Course, mut commands: Vec<Command>) -> (Vec<Marble>, f64) {
    commands.push(Command::default());
    let mut race = Race::solo(course);
    let started = Instant::now();
    let step = |command: &Command| {
        race.step(course, std::slice::from_ref(command));
        race.first().marble
    };
    let line: Vec<Marble> = commands.iter().map(step).collect();
    (line, started.elapsed().as_secs_f64() * 1e6 / commands.len() as f64)
}
