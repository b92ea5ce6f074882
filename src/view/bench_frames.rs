//! Frames as a player would see them, HUD and all, at even steps along a course, for `bench`.
//! They follow the solver's line, or the middle of the field beyond where that gets. The ground moves as they go.

use std::sync::Arc;

use glam::{DVec2, DVec3, UVec2};

use super::camera::Lens;
use super::sample::RaceSample;
use super::{Entrant, LoadedLevel, Overlays, RaceView, hud};
use crate::ground::FIELD;
use crate::level::Level;
use crate::physics::Marble;
use crate::platform::clock::Instant;
use crate::race::solver::{self, Effort};
use crate::race::{Command, Course, FALL_HEIGHT, MAX_RACERS, Race};
use crate::render::split_screen::ViewGrid;
use crate::render::{Scene, Sight};
use crate::store::author_runs;

/// In units/s, beyond the solver's line.
const MIDDLE_SPEED: f64 = 600.0;

/// A race at one of the frames.
#[derive(Clone, Copy)]
struct Moment {
    marble: Marble,
    seconds: f64,
    rings_taken: usize,
}

impl Moment {
    fn sample(&self, course: &Course) -> RaceSample {
        RaceSample::of(&Race::new(&[self.marble]), course, &[])
    }

    /// The seven others are just ahead, where they cost the most to draw.
    fn sample_of_eight(&self, course: &Course) -> RaceSample {
        let ground = course.ground_at(self.seconds);
        let rival = |seat: usize| {
            let offset = DVec2::new(if seat.is_multiple_of(2) { 70.0 } else { -70.0 }, 90.0 * seat as f64);
            let place = (self.marble.position.truncate() + offset).clamp(-FIELD, FIELD);
            Marble { position: Marble::resting(&ground, place).position, ..self.marble }
        };
        let marbles = Vec::from_iter([self.marble].into_iter().chain((1..MAX_RACERS).map(rival)));
        RaceSample::of(&Race::new(&marbles), course, &[])
    }
}

pub struct BenchFrames {
    level_name: String,
    level: LoadedLevel,
    /// How many share each frame.
    view_count: usize,
    /// One at each of the moments.
    race_views: Vec<RaceView>,
    moments: Vec<Moment>,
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
        let start = Course::wanted_start(level).y;
        let moment = |frame: usize| {
            let y = start + (FIELD.y - start) * frame as f64 / frames as f64;
            let on_line = line.iter().find(|moment| moment.marble.position.y >= y).copied();
            on_line.unwrap_or_else(|| in_the_middle(course, y, (y - start) / MIDDLE_SPEED))
        };
        let moments: Vec<Moment> = (0..frames).map(moment).collect();
        let view = |moment: &Moment| RaceView::solo(loaded.clone(), &moment.sample(course), Lens::default());
        Self {
            level_name: level_name.to_owned(),
            view_count: 1,
            race_views: moments.iter().map(view).collect(),
            level: loaded,
            moments,
            overlays: Overlays { sight, ..Overlays::default() },
            tick_microseconds,
        }
    }

    /// The same frames of a race of eight, in this many views in a window of this size.
    pub fn in_views(&self, course: &Course, view_count: usize, window: UVec2) -> Self {
        let lens = Lens::default().fitted_to(ViewGrid::new(window, view_count).view_size);
        let view = |moment: &Moment| {
            let entrants = (0..MAX_RACERS).map(|livery| Entrant::new("Player", livery)).collect();
            RaceView::group(self.level.clone(), &moment.sample_of_eight(course), entrants, 0, lens)
        };
        Self {
            level_name: self.level_name.clone(),
            level: self.level.clone(),
            view_count,
            race_views: self.moments.iter().map(view).collect(),
            moments: self.moments.clone(),
            ..*self
        }
    }

    pub fn frames(&self) -> usize {
        self.race_views.len()
    }

    /// The moment that each view shows. They are spread evenly, and each goes round the whole course.
    fn moments_in(&self, frame: usize) -> impl Iterator<Item = usize> {
        let frames = self.frames();
        (0..self.view_count).map(move |view| (frame + view * frames / self.view_count) % frames)
    }

    /// One for each view.
    pub fn scenes(&self, frame: usize) -> Vec<Scene> {
        let scene = |index: usize| {
            let Moment { seconds, rings_taken, .. } = self.moments[index];
            let scene = self.race_views[index].scene(self.overlays);
            Scene { ground_seconds: seconds, pattern_seconds: seconds, rings_taken, ..scene }
        };
        self.moments_in(frame).map(scene).collect()
    }

    pub fn show_hud(&self, ui: &mut egui::Ui, frame: usize) {
        match &Vec::from_iter(self.moments_in(frame).map(|index| &self.race_views[index]))[..] {
            [view] => view.show_hud(ui, self.overlays, "Level", &self.level_name),
            views => drop(hud::split_screen::show(ui, views, self.overlays, "Level", &self.level_name)),
        }
    }
}

fn in_the_middle(course: &Course, y: f64, seconds: f64) -> Moment {
    let resting = Marble::resting(&course.ground_at(seconds), DVec2::new(0.0, y));
    let position = resting.position.with_z(resting.position.z.max(FALL_HEIGHT));
    let marble = Marble { position, velocity: DVec3::Y * MIDDLE_SPEED, ..resting };
    Moment { marble, seconds, rings_taken: 0 }
}

/// The race after each tick, and the microseconds that a tick took.
fn drive(course: &Course, mut commands: Vec<Command>) -> (Vec<Moment>, f64) {
    commands.push(Command::default());
    let mut race = Race::solo(course);
    let started = Instant::now();
    let step = |command: &Command| {
        race.step(course, std::slice::from_ref(command));
        let racer = race.first();
        Moment { marble: racer.marble, seconds: race.tick().seconds(), rings_taken: racer.rings_taken() }
    };
    let line: Vec<Moment> = commands.iter().map(step).collect();
    (line, started.elapsed().as_secs_f64() * 1e6 / commands.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::built_in;

    #[test]
    fn each_view_has_its_own_camera_and_all_eight_marbles() {
        let level = &built_in::levels()[0].level;
        let course = Course::new(level).unwrap();
        let frames = BenchFrames::new("Level", level, &course, 8, Sight::default());
        let scenes = frames.in_views(&course, 4, UVec2::new(640, 480)).scenes(1);
        assert_eq!(Vec::from_iter(scenes.iter().map(|scene| scene.balls.len())), [MAX_RACERS; 4]);
        assert!(scenes.is_sorted_by(|one, next| one.camera.eye.y + 1000.0 < next.camera.eye.y));
    }
}
