//! What format 2 adds to a replay: the discs, rings and shut finishes that the marble met.
//! The types here are the format and never change; a new format gets new ones beside them.

use serde::{Deserialize, Serialize};

use super::trajectory::Encounter;
use crate::level::{DiscKind, Level};
use crate::race::{EventKind, Tick};

#[derive(Serialize, Deserialize)]
pub struct StoredEncounter {
    tick: u32,
    with: Met,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Met {
    Ice,
    Sand,
    Boost { heading: f64 },
    Spring { height: f64 },
    NextRing,
    ShutFinish,
}

pub fn store(encounters: &[Encounter]) -> Vec<StoredEncounter> {
    let stored = |&Encounter { tick, kind }: &Encounter| {
        let with = match kind {
            EventKind::EnteredDisc(DiscKind::Ice) => Met::Ice,
            EventKind::EnteredDisc(DiscKind::Sand) => Met::Sand,
            EventKind::EnteredDisc(DiscKind::Boost { heading }) => Met::Boost { heading },
            EventKind::EnteredDisc(DiscKind::Spring { height }) => Met::Spring { height },
            EventKind::RingTaken { .. } => Met::NextRing,
            EventKind::FinishShut => Met::ShutFinish,
            _ => return None,
        };
        Some(StoredEncounter { tick: tick.0, with })
    };
    encounters.iter().filter_map(stored).collect()
}

/// `None` unless they are in order, are over by `last_tick`, and are with things that the level has.
pub fn restore(stored: &[StoredEncounter], level: &Level, last_tick: Tick) -> Option<Vec<Encounter>> {
    let disc = |kind| level.discs().any(|disc| disc.kind == kind).then_some(EventKind::EnteredDisc(kind));
    let mut untaken_rings = 0..level.rings().count();
    let mut earliest = 1;
    let mut encounters = Vec::new();
    for &StoredEncounter { tick, with } in stored {
        if !(earliest..=last_tick.0).contains(&tick) {
            return None;
        }
        earliest = tick;
        let kind = match with {
            Met::Ice => disc(DiscKind::Ice)?,
            Met::Sand => disc(DiscKind::Sand)?,
            Met::Boost { heading } => disc(DiscKind::Boost { heading })?,
            Met::Spring { height } => disc(DiscKind::Spring { height })?,
            Met::NextRing => EventKind::RingTaken { ring: untaken_rings.next()? },
            Met::ShutFinish => EventKind::FinishShut,
        };
        encounters.push(Encounter { tick: Tick(tick), kind });
    }
    Some(encounters)
}
