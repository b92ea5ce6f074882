//! All that it takes to join a game.

use crate::net::protocol::Hello;
use crate::net::{Address, ServerReport, Trust};
use crate::session::Session;

#[derive(Clone)]
pub struct Invitation {
    pub address: Address,
    /// Without a name, the player's own is used.
    pub hello: Hello,
    pub trust: Trust,
    /// Is told the results of each race or game.
    pub report: fn(&ServerReport),
}

impl Invitation {
    /// The server must have the certificate that it had before.
    #[cfg_attr(web, expect(unused_variables, reason = "a browser pins no certificates"))]
    pub fn new(address: Address, hello: Hello, session: &Session) -> Self {
        let trust = cfg_select! {
            web => { Trust }
            _ => { Trust::Pinned(crate::store::pins::Pins::new(&session.folders)) }
        };
        Self { address, hello, trust, report: |_| () }
    }
}

/// In a browser, the one that sent the page. No other can be joined there.
pub fn own_server() -> Option<Address> {
    cfg_select! {
        web => {
            use crate::platform::web::socket::{server_host, server_port};
            Some(Address { host: server_host(), port: server_port() })
        }
        _ => { None }
    }
}
