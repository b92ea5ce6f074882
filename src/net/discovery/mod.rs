//! Finding games on the local network, by mDNS.
//! Nothing is sent or listened for except while an `Advert` or a `GameSearch` exists.

mod own_addresses;

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::Context;
use mdns_sd::{IfKind, Receiver, ResolvedService, ScopedIp, ServiceDaemon, ServiceEvent, ServiceInfo};

use super::protocol::{Protocol, Version};
use crate::base::names;
use crate::store::identity::Fingerprint;
pub use own_addresses::addresses_of;

const SERVICE: &str = "_crazy-marbles._udp.local.";
const MAX_GAMES: usize = 64;
/// A value of a TXT record holds 255 bytes, less its key.
const MAX_NAME_CHARS: usize = 40;
const CLOSING_TIME: Duration = Duration::from_millis(250);

struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> mdns_sd::Result<Self> {
        let daemon = Self(ServiceDaemon::new()?);
        daemon.0.disable_interface(vec![IfKind::LoopbackV4, IfKind::LoopbackV6])?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // Shutting down also tells the network that an advertised game has gone.
        let _ = self.0.shutdown().map(|status| status.recv_timeout(CLOSING_TIME));
    }
}

pub struct Advert {
    _daemon: Daemon,
}

impl Advert {
    /// `None` for a server on loopback, which nobody else could join.
    pub fn start(
        server: SocketAddr,
        name: &str,
        certificate: Fingerprint,
        has_password: bool,
    ) -> anyhow::Result<Option<Self>> {
        if server.ip().to_canonical().is_loopback() {
            return Ok(None);
        }
        let advertise = || -> mdns_sd::Result<Daemon> {
            // Release 1 looks at `protocol` alone, and marks any other than its own as another version.
            let version = Version::ours(Protocol::OLDEST);
            let properties = [
                ("name", name.chars().take(MAX_NAME_CHARS).collect()),
                ("protocol", version.protocol.to_string()),
                ("newest_protocol", Protocol::NEWEST.number().to_string()),
                ("physics", version.physics.to_string()),
                ("password", if has_password { "1" } else { "0" }.to_owned()),
            ];
            let label = format!("marbles-{:.12}-{}", certificate.to_string(), server.port());
            let host = format!("{label}.local.");
            let mut service = ServiceInfo::new(SERVICE, &label, &host, (), server.port(), &properties[..])?;
            service.set_interfaces(vec![match server.ip() {
                IpAddr::V4(ip) if ip.is_unspecified() => IfKind::IPv4,
                ip if ip.is_unspecified() => IfKind::All,
                ip => IfKind::Addr(ip),
            }]);
            let daemon = Daemon::start()?;
            daemon.0.register(service.enable_addr_auto())?;
            Ok(daemon)
        };
        let daemon =
            advertise().context("the game cannot be advertised, so players must type its address")?;
        Ok(Some(Self { _daemon: daemon }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundGame {
    pub name: String,
    pub address: SocketAddr,
    pub has_password: bool,
    /// Whether the two can race, in any protocol.
    pub is_same_version: bool,
    pub takes_extras: bool,
}

impl FoundGame {
    /// What a player should know before joining.
    pub fn remark(&self) -> Option<&'static str> {
        if !self.is_same_version {
            Some("another version")
        } else if self.has_password {
            Some("password")
        } else if !self.takes_extras {
            Some("plain levels only")
        } else {
            None
        }
    }
}

pub struct GameSearch {
    events: Receiver<ServiceEvent>,
    games: BTreeMap<String, FoundGame>,
    _daemon: Daemon,
}

impl GameSearch {
    pub fn start() -> anyhow::Result<Self> {
        const FAILURE: &str = "cannot look for games on this network";
        let daemon = Daemon::start().context(FAILURE)?;
        Ok(Self {
            events: daemon.0.browse(SERVICE).context(FAILURE)?,
            games: BTreeMap::new(),
            _daemon: daemon,
        })
    }

    /// Those that are there now, by name.
    pub fn games(&mut self) -> Vec<FoundGame> {
        for event in self.events.try_iter() {
            match event {
                ServiceEvent::ServiceResolved(service) if self.games.len() < MAX_GAMES => {
                    self.games.extend(found(&service).map(|game| (service.fullname, game)))
                }
                ServiceEvent::ServiceRemoved(_, name) => {
                    self.games.remove(&name);
                }
                _ => {}
            }
        }
        let mut games: Vec<FoundGame> = self.games.values().cloned().collect();
        games.sort_by(|one, other| one.name.cmp(&other.name));
        games
    }
}

fn found(service: &ResolvedService) -> Option<FoundGame> {
    let number = |key| service.get_property_val_str(key).and_then(|text| text.parse().ok()).unwrap_or(0);
    let served = number("protocol")..=number("protocol").max(number("newest_protocol"));
    let common = Protocol::NEWEST_FIRST.into_iter().find(|protocol| served.contains(&protocol.number()));
    let version = common.map(|protocol| Version { physics: number("physics"), ..Version::ours(protocol) });
    let ips = service.get_addresses().iter().map(ScopedIp::to_ip_addr).filter(is_reachable);
    let ip = ips.min_by_key(|ip| (ip.is_ipv6(), is_self_assigned(ip), *ip))?;
    Some(FoundGame {
        name: names::title(service.get_property_val_str("name")?),
        address: SocketAddr::new(ip, service.port),
        has_password: number("password") != 0,
        is_same_version: version.is_some_and(|version| version.can_race_ours()),
        takes_extras: common >= Some(Protocol::AllGames),
    })
}

/// From another computer, and without naming an interface.
fn is_reachable(ip: &IpAddr) -> bool {
    !ip.is_loopback() && !matches!(ip, IpAddr::V6(wide) if wide.is_unicast_link_local())
}

/// What an interface falls back on when no router answers it.
fn is_self_assigned(ip: &IpAddr) -> bool {
    matches!(ip, IpAddr::V4(narrow) if narrow.is_link_local())
}
