//! All that it takes to join a game.

use crate::net::protocol::Hello;
use crate::net::{Address, ServerReport, Trust};

#[derive(Clone)]
pub struct Invitation {
    pub address: Address,
    /// Without a name, the player's own is used.
    pub hello: Hello,
    pub trust: Trust,
    /// Is told the results of each race or game.
    pub report: fn(&ServerReport),
}
