//! A server's address as a player types it: a name or a number, with or without a port.
//! Its one spelling, from `Display`, is what a certificate is pinned to.

use std::fmt;
use std::net::{IpAddr, SocketAddr};
use std::str::FromStr;

pub const DEFAULT_PORT: u16 = 19980;
const MAX_HOST_BYTES: usize = 253;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub host: String,
    pub port: u16,
}

impl From<SocketAddr> for Address {
    fn from(socket: SocketAddr) -> Self {
        Self { host: socket.ip().to_canonical().to_string(), port: socket.port() }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let bare = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        let numeric = text.parse().or(bare.parse::<IpAddr>().map(|ip| SocketAddr::new(ip, DEFAULT_PORT)));
        let address = match numeric {
            Ok(socket) => Self::from(socket),
            Err(_) => named(text)?,
        };
        if address.port == 0 { Err(BAD_PORT.to_owned()) } else { Ok(address) }
    }
}

const BAD_PORT: &str = "the port, after the colon, is a number from 1 to 65535";

fn named(text: &str) -> Result<Address, String> {
    let (host, port) = text.split_once(':').map_or((text, None), |(host, port)| (host, Some(port)));
    let is_name = (1..=MAX_HOST_BYTES).contains(&host.len())
        && host.chars().all(|each| each.is_ascii_alphanumeric() || "-._".contains(each))
        && (host.chars().any(|each| each.is_ascii_alphabetic()) || host.parse::<IpAddr>().is_ok());
    if !is_name || text.contains('/') {
        return Err(format!("an address looks like 192.168.1.20, or marbles.example:{DEFAULT_PORT}"));
    }
    let port = port.map_or(Ok(DEFAULT_PORT), str::parse).map_err(|_| BAD_PORT)?;
    Ok(Address { host: host.to_ascii_lowercase(), port })
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(out, "[{host}]:{port}") } else { write!(out, "{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_type_an_address_has_one_spelling() {
        for (typed, spelled) in [
            (" 127.0.0.1 ", "127.0.0.1:19980"),
            ("127.0.0.1:5", "127.0.0.1:5"),
            ("::1", "[::1]:19980"),
            ("[::1]", "[::1]:19980"),
            ("[0::1]:7", "[::1]:7"),
            ("Marbles.Example", "marbles.example:19980"),
            ("localhost:80", "localhost:80"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), spelled);
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for typed in ["", ":5", "1.2.3", "300.1.1.1", "two words", "http://host", "\x1b[2J"] {
            assert!(typed.parse::<Address>().unwrap_err().contains("looks like"), "{typed}");
        }
        for typed in ["host:", "host:0", "host:70000", "127.0.0.1:0", "127.0.0.1:70000", "host:x"] {
            assert_eq!(typed.parse::<Address>().unwrap_err(), BAD_PORT, "{typed}");
        }
    }
}
