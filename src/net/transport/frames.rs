//! Messages on a stream: each is its length, in four bytes with the lowest first, and then its bytes.
//! Nothing is read of one that is over its size limit.

use quinn::{Connection, RecvStream, SendStream};
use serde::Serialize;

use crate::net::protocol::{CloseReason, WireMessage, decode, encode};

/// A message of at most this many bytes cannot hold a level, whose checking might hold up the races.
const QUICK_BYTES: usize = 8;

/// If the connection itself is lost, that is what it reports, whatever is returned here.
pub async fn read_bytes(stream: &mut RecvStream, most_bytes: usize) -> Result<Vec<u8>, CloseReason> {
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.map_err(|_| CloseReason::Malformed)?;
    let length = u32::from_le_bytes(length) as usize;
    if length > most_bytes {
        return Err(CloseReason::Malformed);
    }
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes).await.map_err(|_| CloseReason::Malformed)?;
    Ok(bytes)
}

/// Decodes on another thread whatever might be slow.
pub async fn unpack<M: WireMessage>(bytes: Vec<u8>) -> Result<M, CloseReason> {
    let message = match bytes.len() {
        0..=QUICK_BYTES => decode(&bytes),
        _ => tokio::task::spawn_blocking(move || decode(&bytes)).await.ok().flatten(),
    };
    message.ok_or(CloseReason::Malformed)
}

pub async fn write(stream: &mut SendStream, message: &impl Serialize) -> Result<(), CloseReason> {
    write_bytes(stream, &encode(message)).await
}

pub async fn write_bytes(stream: &mut SendStream, bytes: &[u8]) -> Result<(), CloseReason> {
    let frame = [&(bytes.len() as u32).to_le_bytes()[..], bytes].concat();
    stream.write_all(&frame).await.map_err(|_| CloseReason::Malformed)
}

/// A datagram that cannot be sent is as good as one that is lost.
pub fn send_datagram(connection: &Connection, bytes: Vec<u8>) {
    let _ = connection.send_datagram(bytes.into());
}

pub fn close(connection: &Connection, close_reason: CloseReason, reason: impl ToString) {
    if connection.close_reason().is_none() {
        connection.close((close_reason as u32).into(), reason.to_string().as_bytes());
    }
}
