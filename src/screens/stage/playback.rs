//! Plays a replay's track on a stage. It simulates nothing,
//! so a replay from any version of the physics looks as it did.

use std::sync::Arc;

use super::chase::Lens;
use super::{Look, Stage, Ticker};
use crate::level::HALF_LENGTH;
use crate::physics::tuning::TICK;
use crate::render::{Scene, Terrain};
use crate::screens::services::Overlays;
use crate::store::replay::{Motion, Pose, Replay};

pub struct Playback {
    replay: Arc<Replay>,
    stage: Stage,
    ticker: Ticker,
    /// Of run time.
    seconds: f64,
    pose: Pose,
}

impl From<Pose> for Look {
    fn from(Pose { position, velocity, orientation, motion, .. }: Pose) -> Self {
        Self { position, velocity, turn: orientation, is_grounded: motion != Motion::Airborne }
    }
}

impl Playback {
    /// `terrain` is that of the replay's level.
    pub fn new(terrain: Arc<Terrain>, replay: Arc<Replay>, lens: Lens) -> Self {
        let pose = replay.track.at_run_time(0.0);
        Self {
            stage: Stage::new(terrain, pose.into(), lens),
            replay,
            ticker: Ticker::default(),
            seconds: 0.0,
            pose,
        }
    }

    pub fn is_over(&self) -> bool {
        self.seconds >= self.replay.track.duration()
    }

    pub fn advance(&mut self, seconds: f64, lens: Lens) {
        for _ in 0..self.ticker.advance(seconds) {
            self.seconds = (self.seconds + TICK).min(self.replay.track.duration());
            let before = std::mem::replace(&mut self.pose, self.replay.track.at_run_time(self.seconds));
            if self.pose.falls > before.falls {
                self.stage.fell(before.position, before.velocity);
            } else if before.motion == Motion::Airborne && self.pose.motion == Motion::Rolling {
                self.stage.landed(-before.velocity.z);
            }
            if self.replay.time.is_some()
                && before.position.y <= HALF_LENGTH
                && self.pose.position.y > HALF_LENGTH
            {
                self.stage.finished();
            }
            self.stage.tick(self.pose.into(), lens);
        }
    }

    pub fn scene(&self, overlays: Overlays) -> Scene {
        self.stage.scene(self.ticker.share(), overlays)
    }
}
