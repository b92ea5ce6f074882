//! Carries the protocol: by QUIC, with one ordered stream each way for messages and datagrams for inputs and snapshots,
//! or for a browser by a WebSocket. Outside a browser each end has its own thread, so a window that stops drawing stays connected.

mod disconnect;
mod envelope;
#[cfg_attr(web, path = "page_link.rs")]
mod link;

#[cfg(not(web))]
mod frames;
#[cfg(not(web))]
mod http;
#[cfg(not(web))]
pub mod identity;
#[cfg(not(web))]
mod other_threads;
#[cfg(not(web))]
mod peer_link;
#[cfg(not(web))]
mod peers;
#[cfg(not(web))]
mod quic;
#[cfg(not(web))]
mod runtime_thread;
#[cfg(not(web))]
mod server;
#[cfg(test)]
mod tests;
#[cfg(not(web))]
mod websocket;
#[cfg(test)]
mod websocket_tests;

pub use disconnect::Disconnect;
#[cfg(not(web))]
pub use http::{Origin, Site, WebOptions};
pub use link::{Link, Trust};
#[cfg(not(web))]
pub use server::Server;
