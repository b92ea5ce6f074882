//! A game hosted from the menu: its server on another thread, and what its lobby tells those who are to join.

use std::net::{Ipv4Addr, SocketAddr};

use egui::{Align2, FontId, Rect, Ui, vec2};

use super::Invitation;
use super::prompts::grouped;
use crate::base::names;
use crate::net::discovery::{self, Advert};
use crate::net::limits::Capacity;
use crate::net::protocol::Hello;
use crate::net::{DEFAULT_PORT, Policy, Server, Trust, identity};
use crate::session::Session;
use crate::store::identity::Fingerprint;
use crate::ui;
use crate::ui::list::INSET;
use crate::ui::theme::MUTED;

const CERTIFICATE_HEIGHT: f32 = 76.0;
const MOST_ADDRESSES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Network,
    ThisComputer,
}

pub struct Hosting {
    host_details: HostDetails,
    _advert: Option<Advert>,
    _server: Server,
}

/// What a host tells those who are to join.
pub struct HostDetails {
    addresses: Vec<SocketAddr>,
    certificate: Fingerprint,
}

impl Hosting {
    /// Also returns the host's own way in.
    pub fn start(
        reach: Reach,
        password: String,
        session: &mut Session,
    ) -> anyhow::Result<(Self, Invitation)> {
        let identity = identity::kept(&session.folders, |warning| session.notices.warn(warning))?;
        let ip = if reach == Reach::Network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let policy = Policy { password: password.clone(), ..Policy::default() };
        let start = |port| {
            Server::start(
                (ip, port).into(),
                &identity,
                policy.clone(),
                Capacity { rooms: 1, ..Capacity::USUAL },
            )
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
            host_details: HostDetails { addresses: discovery::addresses_of(server.address), certificate },
            _advert: advert.inspect_err(|error| session.notices.warn(format!("{error:#}"))).ok().flatten(),
            _server: server,
        };
        Ok((hosting, invitation))
    }

    pub fn details(&self) -> &HostDetails {
        &self.host_details
    }
}

impl HostDetails {
    /// What [`Self::show`] needs, under the lobby's members.
    pub fn height(&self, _ui: &Ui) -> f32 {
        CERTIFICATE_HEIGHT
    }

    pub fn show(&self, ui: &Ui, rect: Rect) {
        let painter = ui.painter();
        let corner = rect.left_top() + vec2(INSET, 4.0);
        let below =
            ui::text(painter, corner, Align2::LEFT_TOP, "Your certificate", 11.0, MUTED).left_bottom();
        painter.text(below, Align2::LEFT_TOP, grouped(self.certificate, 4), FontId::monospace(11.0), MUTED);
    }

    /// For the foot of the lobby's form.
    pub fn help(&self) -> String {
        let addresses = self.addresses.iter().take(MOST_ADDRESSES);
        match Vec::from_iter(addresses.map(SocketAddr::to_string)).join(" or ") {
            none if none.is_empty() => "This computer is on no network, so only it can join.".to_owned(),
            addresses => format!("Others can join at {addresses}"),
        }
    }
}
