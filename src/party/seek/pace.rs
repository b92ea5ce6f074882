//! The seconds for which each event is shown. A server waits as long, so that nobody falls behind.

use super::game::{SeekEvent, ViewUpdate};
use super::view::SeekPhase;

const STEP: f32 = 0.11;
const BEAR_STEP: f32 = 0.14;
const BLOW: f32 = 0.55;
const BEAR_TURN: f32 = 0.45;

impl ViewUpdate {
    pub fn seconds(&self) -> f32 {
        match (self.event, self.view.phase) {
            (SeekEvent::Attacked { .. } | SeekEvent::Mauled { .. }, _) => BLOW,
            (SeekEvent::PhaseChanged, SeekPhase::Bear) => BEAR_TURN,
            (SeekEvent::BearMoved, _) => BEAR_STEP,
            _ => STEP,
        }
    }
}
