//! All that it takes to join a game.

use crate::net::protocol::{Hello, Results};
use crate::net::{Address, Trust};

#[derive(Clone)]
pub struct Invitation {
    pub address: Address,
    /// Without a name, the player's own is used.
    pub hello: Hello,
    pub trust: Trust,
    /// Is told the results of each race.
    pub report: fn(&Results),
}
