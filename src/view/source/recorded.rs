//! A replay's trajectory, played back. It simulates nothing,
//! so a replay from any version of the physics looks as it did.

use std::sync::Arc;

use super::TickOutput;
use super::ticker::Ticker;
use crate::physics::tuning::TICK;
use crate::store::replay::{Pose, Replay};
use crate::view::camera::Lens;
use crate::view::race_view::Split;
use crate::view::sample::RaceSample;
use crate::view::{LoadedLevel, RaceView};

pub struct RecordedRace {
    replay: Arc<Replay>,
    view: RaceView,
    ticker: Ticker,
    /// Of run time.
    seconds: f64,
}

impl RecordedRace {
    /// It loads the replay's level.
    pub fn new(replay: Arc<Replay>, lens: Lens) -> Self {
        let level = LoadedLevel::new(Arc::clone(&replay.level));
        Self { view: view_at(level, &replay, 0.0, lens), replay, ticker: Ticker::default(), seconds: 0.0 }
    }

    pub fn view(&self) -> &RaceView {
        &self.view
    }

    pub fn is_over(&self) -> bool {
        self.seconds >= self.replay.trajectory.duration()
    }

    /// Of run time.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    pub fn pose(&self) -> Pose {
        self.replay.trajectory.at_run_time(self.seconds)
    }

    /// A cut: the camera is there at once, and nothing in between is shown or heard.
    pub fn seek(&mut self, seconds: f64, lens: Lens) {
        self.seconds = seconds.clamp(0.0, self.replay.trajectory.duration());
        self.view = view_at(self.view.level.clone(), &self.replay, self.seconds, lens);
    }

    /// While it is not playing, so that a change of window or settings does not wait for the next tick.
    pub fn rest(&mut self, lens: Lens) {
        self.view.rest(lens);
    }

    pub fn advance(&mut self, seconds: f64, lens: Lens) -> TickOutput {
        for _ in 0..self.ticker.advance(seconds) {
            let before = self.pose();
            self.seconds = (self.seconds + TICK).min(self.replay.trajectory.duration());
            let pose = self.pose();
            self.view.tick(&RaceSample::recorded(&self.replay, before, pose), lens);
            if pose.rings_taken > before.rings_taken
                && let Some(time) = self.replay.splits.times.get(pose.rings_taken - 1)
            {
                self.view.announce_split(Split { clock: time.seconds(), gap: None });
            }
        }
        self.view.share = self.ticker.share();
        TickOutput { cues: self.view.take_cues(), ..TickOutput::default() }
    }
}

fn view_at(level: LoadedLevel, replay: &Replay, seconds: f64, lens: Lens) -> RaceView {
    let pose = replay.trajectory.at_run_time(seconds);
    RaceView::solo(level, &RaceSample::recorded(replay, pose, pose), lens)
}
