//! A game hosted from the menu: its server on another thread, which also serves the site if that is beside the program.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;

use super::Invitation;
use super::front::Reach;
pub use super::host_details::HostDetails;
use crate::base::names;
use crate::net::discovery::{self, Advert};
use crate::net::limits::Capacity;
use crate::net::protocol::Hello;
use crate::net::{DEFAULT_PORT, Policy, Server, Site, Trust, WebOptions, identity};
use crate::session::Session;

pub struct Hosting {
    host_details: HostDetails,
    _advert: Option<Advert>,
    _server: Server,
}

impl Hosting {
    /// Also returns the host's own way in.
    pub fn start(
        reach: Reach,
        password: String,
        site_folder: Option<&Path>,
        session: &mut Session,
    ) -> anyhow::Result<(Self, Invitation)> {
        let identity = identity::kept(&session.folders, |warning| session.notices.warn(warning))?;
        let ip = if reach == Reach::Network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let policy = Policy { password: password.clone(), ..Policy::default() };
        let site = site_folder.map(Site::read).transpose().unwrap_or_else(|error| {
            session.notices.warn(format!("Browsers cannot join: {error:#}"));
            None
        });
        let web = site.map(WebOptions::new);
        let capacity = Capacity { rooms: 1, ..Capacity::USUAL };
        let start = |port| {
            Server::start_with_web((ip, port).into(), &identity, policy.clone(), capacity, web.clone())
        };
        // Another game may have the usual port. The lobby and the advert name whichever this one gets.
        let server = start(DEFAULT_PORT).or_else(|_| start(0))?;
        let certificate = identity.fingerprint();
        let name =
            format!("{}’s game", names::player(session.settings.player_name.as_deref().unwrap_or_default()));
        let advert = Advert::start(server.address, &name, certificate, !password.is_empty());
        let invitation = Invitation {
            address: SocketAddr::from((Ipv4Addr::LOCALHOST, server.address.port())).into(),
            hello: Hello { password, ..Hello::default() },
            trust: Trust::Own(certificate),
            report: |_| (),
        };
        let hosting = Self {
            host_details: HostDetails::new(
                discovery::addresses_of(server.address),
                certificate,
                web.is_some(),
            ),
            _advert: advert.inspect_err(|error| session.notices.warn(format!("{error:#}"))).ok().flatten(),
            _server: server,
        };
        Ok((hosting, invitation))
    }

    pub fn details(&self) -> &HostDetails {
        &self.host_details
    }
}
