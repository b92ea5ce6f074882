//! The server's connection to one peer, whichever transport carries it:
//! messages that arrive in order and for certain, and datagrams that may be dropped.

use quinn::{Connection, RecvStream, SendStream};
use tokio::sync::{Mutex, OnceCell};

use super::frames;
use super::websocket::WebSocketPeer;
use crate::net::protocol::{CloseReason, WireMessage, decode};

pub enum PeerLink {
    Quic(Box<QuicPeer>),
    WebSocket(Box<WebSocketPeer>),
}

pub struct QuicPeer {
    connection: Connection,
    stream: OnceCell<Stream>,
}

struct Stream {
    sending: Mutex<SendStream>,
    receiving: Mutex<RecvStream>,
}

impl QuicPeer {
    /// The one that the player opens.
    async fn stream(&self) -> Result<&Stream, CloseReason> {
        let accept = async || {
            let (sending, receiving) = self.connection.accept_bi().await.map_err(|_| CloseReason::Closed)?;
            Ok(Stream { sending: Mutex::new(sending), receiving: Mutex::new(receiving) })
        };
        self.stream.get_or_try_init(accept).await
    }
}

impl PeerLink {
    pub fn quic(connection: Connection) -> Self {
        Self::Quic(Box::new(QuicPeer { connection, stream: OnceCell::new() }))
    }

    /// Nothing is read of one that is over the limit.
    pub async fn read_message(&self, most_bytes: usize) -> Result<Vec<u8>, CloseReason> {
        match self {
            Self::Quic(peer) => {
                frames::read_bytes(&mut *peer.stream().await?.receiving.lock().await, most_bytes).await
            }
            Self::WebSocket(peer) => peer.read_message(most_bytes).await,
        }
    }

    /// For a message that is quick to decode.
    pub async fn read<M: WireMessage>(&self) -> Result<M, CloseReason> {
        decode(&self.read_message(M::MAX_BYTES).await?).ok_or(CloseReason::Malformed)
    }

    pub async fn read_datagram(&self) -> Result<Vec<u8>, CloseReason> {
        match self {
            Self::Quic(peer) => {
                peer.connection.read_datagram().await.map(Vec::from).map_err(|_| CloseReason::Closed)
            }
            Self::WebSocket(peer) => peer.read_datagram().await,
        }
    }

    pub async fn write_message(&self, bytes: &[u8]) -> Result<(), CloseReason> {
        match self {
            Self::Quic(peer) => {
                frames::write_bytes(&mut *peer.stream().await?.sending.lock().await, bytes).await
            }
            Self::WebSocket(peer) => peer.write_message(bytes).await,
        }
    }

    pub fn send_datagram(&self, bytes: Vec<u8>) {
        match self {
            Self::Quic(peer) => frames::send_datagram(&peer.connection, bytes),
            Self::WebSocket(peer) => peer.send_datagram(&bytes),
        }
    }

    /// Must be waited for as long as the peer is served. Returns once the connection is over.
    pub async fn keep_alive(&self) {
        match self {
            // QUIC sees to that, and its reads fail when it is over.
            Self::Quic(_) => std::future::pending().await,
            Self::WebSocket(peer) => peer.keep_alive().await,
        }
    }

    /// Why the connection is over, if it is.
    pub fn ending(&self) -> Option<String> {
        match self {
            Self::Quic(peer) => peer.connection.close_reason().map(|reason| reason.to_string()),
            Self::WebSocket(peer) => peer.ending(),
        }
    }

    /// Does nothing if the connection is over.
    pub fn close(&self, close_reason: CloseReason, sentence: impl ToString) {
        match self {
            Self::Quic(peer) => frames::close(&peer.connection, close_reason, sentence),
            Self::WebSocket(peer) => peer.close(close_reason, &sentence.to_string()),
        }
    }

    /// After closing, for the reason to reach the peer.
    pub async fn wait_for_peer_to_close(&self) {
        match self {
            // The endpoint sees to that.
            Self::Quic(_) => {}
            Self::WebSocket(peer) => peer.wait_for_peer_to_close().await,
        }
    }
}
