//! Lets each event of a predicted race be seen and heard once,
//! however many times its tick is simulated again and wherever a correction moves it to.

use std::mem::discriminant;

use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::{Event, EventKind, Tick};

#[derive(Default)]
pub struct Herald {
    told: Vec<(Tick, Event)>,
    untold: Vec<Event>,
}

impl Herald {
    pub fn offer(&mut self, tick: Tick, event: Event) {
        let is_the_same = |(then, told): &(Tick, Event)| {
            told.seat == event.seat
                && discriminant(&told.kind) == discriminant(&event.kind)
                && then.0.abs_diff(tick.0) <= likeness(event.kind)
        };
        if !self.told.iter().any(is_the_same) {
            self.told.push((tick, event));
            self.untold.push(event);
        }
    }

    /// No tick up to this one will be simulated again.
    pub fn forget_before(&mut self, confirmed: Tick) {
        self.told.retain(|(then, told)| confirmed.0.saturating_sub(then.0) <= likeness(told.kind));
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.untold)
    }
}

/// Two events of one kind and one marble that are this many ticks apart are one event.
fn likeness(kind: EventKind) -> u32 {
    match kind {
        EventKind::Impact { .. } => TICKS_PER_SECOND / 10,
        EventKind::Knocked { .. } => TICKS_PER_SECOND / 4,
        EventKind::Fell { .. } | EventKind::Released => 2 * TICKS_PER_SECOND,
        EventKind::Finished(_) | EventKind::TimedOut => u32::MAX,
    }
}
