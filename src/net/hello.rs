//! A player's second message: who they are, and what they have come for.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::GameKind;
use super::limits::MAX_GREETING_BYTES;
use super::protocol::{WireMessage, room_name};
use crate::base::names;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    pub room: String,
    /// Empty for none. Whoever opens a room gives it its password.
    pub password: String,
    /// A computer player is never made the host.
    pub is_bot: bool,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    /// The room that is named.
    #[default]
    Join,
    /// Whichever room is waiting for players of this game.
    QuickMatch(GameKind),
    /// No room, but the list of them, now and whenever it changes.
    List,
}

/// [`Hello`] in protocol 1, which can only join.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PlainHello {
    name: String,
    room: String,
    password: String,
    is_bot: bool,
}

impl Hello {
    pub fn tidied(self) -> Self {
        Self { name: names::player(&self.name), room: room_name(&self.room), ..self }
    }
}

impl PlainHello {
    pub fn new(hello: Hello) -> anyhow::Result<Self> {
        let Hello { name, room, password, is_bot, purpose } = hello;
        ensure!(
            purpose == Purpose::Join,
            "the server's game is too old for quick matches and the list of rooms: join a room by its name"
        );
        Ok(Self { name, room, password, is_bot })
    }
}

impl From<PlainHello> for Hello {
    fn from(PlainHello { name, room, password, is_bot }: PlainHello) -> Self {
        Self { name, room, password, is_bot, purpose: Purpose::Join }.tidied()
    }
}

impl WireMessage for Hello {
    const MAX_BYTES: usize = MAX_GREETING_BYTES;

    fn checked(self) -> Option<Self> {
        Some(self.tidied())
    }
}

impl WireMessage for PlainHello {
    const MAX_BYTES: usize = MAX_GREETING_BYTES;

    fn checked(self) -> Option<Self> {
        Some(self)
    }
}
