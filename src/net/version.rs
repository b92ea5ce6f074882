//! Which protocols this release speaks, and the first message, in which a player names one.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::NetLevel;
use super::limits::MAX_GREETING_BYTES;
use super::protocol::WireMessage;
use crate::base::names;
use crate::race::PHYSICS_VERSION;

/// Each has all the messages of the one before, byte for byte, and adds to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Protocol {
    /// Release 1's.
    PlainLevels = 1,
    AllGames = 2,
}

impl Protocol {
    pub const NEWEST: Self = Self::AllGames;
    pub const OLDEST: Self = Self::PlainLevels;
    pub const NEWEST_FIRST: [Self; 2] = [Self::AllGames, Self::PlainLevels];

    pub fn number(self) -> u32 {
        self as u32
    }

    pub fn can_race(self, net_level: &NetLevel) -> bool {
        self >= Self::AllGames || net_level.course().is_plain()
    }
}

/// A player's first message. It is the same in every release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version {
    pub protocol: u32,
    pub physics: u32,
    /// Only for telling the player.
    pub release: String,
}

impl Version {
    pub fn ours(protocol: Protocol) -> Self {
        Self {
            protocol: protocol.number(),
            physics: PHYSICS_VERSION,
            release: env!("CARGO_PKG_VERSION").into(),
        }
    }

    /// The protocol in which that version can race ours, if it can.
    pub fn common_protocol(&self) -> Option<Protocol> {
        let spoken = Protocol::NEWEST_FIRST.into_iter().find(|protocol| protocol.number() == self.protocol);
        spoken.filter(|_| self.physics == PHYSICS_VERSION)
    }

    pub fn can_race_ours(&self) -> bool {
        self.common_protocol().is_some()
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} (protocol {}, physics {})", self.release, self.protocol, self.physics)
    }
}

impl WireMessage for Version {
    const MAX_BYTES: usize = MAX_GREETING_BYTES;

    fn checked(self) -> Option<Self> {
        Some(Self { release: names::title(&self.release), ..self })
    }
}
