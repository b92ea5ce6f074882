//! What goes into a step of the race, and what comes out of it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::time::Time;
use crate::level::DiscKind;
use crate::physics::Push;

/// What one player does for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Command {
    pub push: Push,
    pub give_up: bool,
}

impl From<Push> for Command {
    fn from(push: Push) -> Self {
        Self { push, give_up: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// The racer's place in [`Race::racers`](super::Race::racers).
    pub seat: usize,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EventKind {
    /// It hit the ground at this many units/s along the normal.
    Impact {
        speed: f64,
    },
    /// It met the marble of seat `by`, closing at this many units/s. Each of the two reports its hardest knock.
    Knocked {
        by: usize,
        speed: f64,
    },
    /// It came on to a disc, from other ground or from the air.
    EnteredDisc(DiscKind),
    /// `ring` counts from 0.
    RingTaken {
        ring: usize,
    },
    /// It crossed the line with rings still to take. Its fall is the next event.
    FinishShut,
    /// It fell or was given up, and is already on its safe spot; these say how it left.
    Fell {
        position: DVec3,
        velocity: DVec3,
    },
    /// The hold after a fall is over.
    Released,
    Finished(Time),
    TimedOut,
}

impl EventKind {
    /// The name under which `--verbose` logs it, if it does.
    pub fn log_name(self) -> Option<&'static str> {
        match self {
            Self::Fell { .. } => Some("fell"),
            Self::Finished(_) => Some("finished"),
            Self::TimedOut => Some("timeout"),
            Self::RingTaken { .. } => Some("ring"),
            Self::FinishShut => Some("shut"),
            Self::Impact { .. } | Self::Knocked { .. } | Self::EnteredDisc(_) | Self::Released => None,
        }
    }
}
