//! Lets each event of a predicted race be seen and heard once,
//! however many times its tick is simulated again and wherever a correction moves it to.

use std::mem::discriminant;

use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::{Event, EventKind, Tick};

#[derive(Default)]
pub struct EventFilter {
    reported: Vec<(Tick, Event)>,
    pending: Vec<Event>,
}

impl EventFilter {
    pub fn offer(&mut self, tick: Tick, event: Event) {
        let is_the_same = |(then, reported): &(Tick, Event)| {
            reported.seat == event.seat
                && is_alike(reported.kind, event.kind)
                && then.0.abs_diff(tick.0) <= same_event_ticks(event.kind)
        };
        if !self.reported.iter().any(is_the_same) {
            self.reported.push((tick, event));
            self.pending.push(event);
        }
    }

    /// No tick up to this one will be simulated again.
    pub fn forget_before(&mut self, confirmed: Tick) {
        self.reported
            .retain(|(then, reported)| confirmed.0.saturating_sub(then.0) <= same_event_ticks(reported.kind));
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.pending)
    }
}

/// A correction may change how hard a hit was, but not which ring or disc was met.
fn is_alike(one: EventKind, other: EventKind) -> bool {
    match one {
        EventKind::RingTaken { .. } | EventKind::EnteredDisc(_) => one == other,
        _ => discriminant(&one) == discriminant(&other),
    }
}

/// Two like events of one marble that are this many ticks apart are one event.
fn same_event_ticks(kind: EventKind) -> u32 {
    match kind {
        EventKind::Impact { .. } | EventKind::EnteredDisc(_) => TICKS_PER_SECOND / 10,
        EventKind::RingTaken { .. } => TICKS_PER_SECOND,
        EventKind::Knocked { .. } => TICKS_PER_SECOND / 4,
        EventKind::Fell { .. } | EventKind::FinishShut | EventKind::Released => 2 * TICKS_PER_SECOND,
        EventKind::Finished(_) | EventKind::TimedOut => u32::MAX,
    }
}
