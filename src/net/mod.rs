//! Network games. The server's rooms and the player's prediction are state machines that are told the time;
//! `transport` carries their messages over QUIC or a WebSocket. `docs/protocol.md` describes the protocol.

mod address;
#[cfg(not(any(offline, web)))]
pub mod bench;
#[cfg(not(any(offline, web)))]
mod bot;
#[cfg(not(offline))]
mod client;
#[cfg(not(any(offline, web)))]
pub mod discovery;
#[cfg(test)]
mod extras_tests;
mod game_kind;
mod games;
pub mod guest;
mod hello;
mod level_data;
pub mod limits;
mod lobby;
mod net_level;
mod outbox;
pub mod party;
mod policy;
pub mod protocol;
#[cfg(test)]
mod protocol_1;
mod room;
#[cfg(test)]
mod room_tests;
mod rooms;
pub mod signal;
mod snapshot;
#[cfg(test)]
pub mod tests;
#[cfg(not(offline))]
mod transport;
mod version;

pub use address::{Address, DEFAULT_PORT};
#[cfg(not(any(offline, web)))]
pub use bot::Bot;
#[cfg(not(offline))]
pub use client::Client;
pub use game_kind::GameKind;
pub use net_level::{NetLevel, Playlist};
pub use outbox::ServerReport;
pub use policy::Policy;
#[cfg(not(offline))]
pub use transport::{Disconnect, Trust};
#[cfg(not(any(offline, web)))]
pub use transport::{Origin, Server, Site, WebOptions, identity};

/// The time since one end's own beginning. The two ends' clocks have nothing in common.
pub type Moment = std::time::Duration;
