//! How messages and datagrams share a WebSocket: each is one binary message, whose first byte says which it is.
//! An empty one says only that its sender is still there.

use crate::net::protocol::CloseReason;

const MESSAGE: u8 = 0;
const DATAGRAM: u8 = 1;
/// WebSocket leaves the codes from here on to applications.
const FIRST_CLOSE_CODE: u16 = 4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Envelope<'a> {
    Empty,
    Message(&'a [u8]),
    Datagram(&'a [u8]),
}

impl<'a> Envelope<'a> {
    /// What it adds to its contents.
    pub const BYTES: usize = 1;

    pub fn from_bytes(bytes: &'a [u8]) -> Option<Self> {
        match bytes {
            [] => Some(Self::Empty),
            [MESSAGE, contents @ ..] => Some(Self::Message(contents)),
            [DATAGRAM, contents @ ..] => Some(Self::Datagram(contents)),
            _ => None,
        }
    }

    pub fn to_bytes(self) -> Vec<u8> {
        match self {
            Self::Empty => Vec::new(),
            Self::Message(contents) => [&[MESSAGE], contents].concat(),
            Self::Datagram(contents) => [&[DATAGRAM], contents].concat(),
        }
    }
}

pub fn close_code(close_reason: CloseReason) -> u16 {
    FIRST_CLOSE_CODE + close_reason as u16
}
