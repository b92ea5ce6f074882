//! Measures network races: in a simulated network, faster than life, for the quality of the prediction,
//! and over real connections on loopback for what a server costs.

mod load;
mod network;
mod simulation;

use std::sync::Arc;

use super::{NetLevel, Playlist};
use crate::level::{Extra, Level};
pub use load::load;
pub use network::{LinkQuality, SimulatedTransport};
pub use simulation::Simulation;

/// The same levels with each moving bump stopped where it is at the start, to measure them against.
pub fn standing_still(playlist: &Playlist) -> anyhow::Result<Playlist> {
    let stopped = |net_level: &NetLevel| {
        let moving = net_level.level();
        let mut level = Level::clone(moving);
        level.bumps.extend(moving.movers().map(|mover| mover.bump_at(0.0)));
        level.extras.retain(|extra| !matches!(extra, Extra::Mover(_)));
        NetLevel::new(net_level.name(), Arc::new(level))
    };
    Playlist::new(playlist.levels().iter().map(stopped).collect::<Result<_, _>>()?)
}
