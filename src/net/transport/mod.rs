//! QUIC: one ordered stream each way for messages, and datagrams for inputs and snapshots.
//! Each end runs on a thread of its own, so a window that stops drawing stays connected.

mod frames;
pub mod identity;
mod link;
mod quic;
mod server;
#[cfg(test)]
mod tests;

pub use link::{Disconnect, Link, Trust};
pub use quic::protocol_of;
pub use server::Server;
