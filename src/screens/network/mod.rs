//! Network games: the page on which a game is hosted or found, and the connection to one.
//! Whatever ends a connection brings the player back to that page, with the reason.

mod calls;
#[cfg(not(web))]
mod certificate;
mod connection;
mod front;
#[cfg(not(web))]
mod host_details;
#[cfg_attr(web, path = "no_hosting.rs")]
mod hosting;
mod invitation;
mod lobby;
mod party;
mod prompts;
mod race;
mod room_level;
#[cfg(test)]
mod tests;

use egui::Ui;

use super::{Next, Route, Screen};
use crate::audio::Rolling;
use crate::net::Disconnect;
use crate::render::Scene;
use crate::render::diorama::Diorama;
use crate::session::Session;
use crate::ui::input::Input;
use crate::view::touch_controls::ControlSet;
use connection::{Connection, Departure};
use front::{Choice, Front};
pub use invitation::Invitation;
#[cfg(web)]
pub use invitation::own_server;

enum NetworkPage {
    Front,
    /// Joined at the first frame, since the room would start without a player whose graphics are still being prepared.
    Invited(Box<Invitation>),
    Connected(Box<Connection>),
    #[cfg(not(web))]
    Certificate(Box<certificate::CertificatePrompt>),
}

pub struct Network {
    front: Front,
    page: NetworkPage,
}

impl Network {
    pub fn new(invitation: Option<Invitation>, session: &Session) -> Self {
        let mut front = Front::new(session);
        let Some(invitation) = invitation else { return Self { front, page: NetworkPage::Front } };
        front.fill_in(&invitation);
        // All who scan a lobby's code would otherwise be called the same.
        if cfg!(web) && invitation.hello.name.is_empty() && session.settings.player_name.is_none() {
            front.ask_for_name();
            return Self { front, page: NetworkPage::Front };
        }
        Self { front, page: NetworkPage::Invited(Box::new(invitation)) }
    }

    fn act_on(&mut self, choice: Choice, session: &mut Session) -> Next {
        self.front.stop_listing();
        self.front.trouble = None;
        match choice {
            Choice::Back => return Next::Back,
            Choice::Join(invitation) => self.page = join(*invitation, session),
            #[cfg(not(web))]
            Choice::Host { reach, password } => {
                let site = crate::net::Site::beside_program();
                match hosting::Hosting::start(reach, password, site.as_deref(), session) {
                    Ok((hosting, invitation)) => {
                        let connection = Connection::host(hosting, invitation, session);
                        self.page = NetworkPage::Connected(Box::new(connection));
                    }
                    Err(error) => session.notices.warn(format!("{error:#}")),
                }
            }
        }
        Next::Stay
    }

    fn come_back(&mut self, invitation: Invitation, ending: Option<Disconnect>, session: &mut Session) {
        self.page = NetworkPage::Front;
        session.audio.set_rolling(Rolling::default());
        session.solver_runs.set_resting(false);
        session.play_title_song();
        match ending {
            #[cfg(not(web))]
            Some(Disconnect::OtherCertificate { expected, offered }) => {
                let prompt = certificate::CertificatePrompt::new(invitation, expected, offered);
                self.page = NetworkPage::Certificate(Box::new(prompt));
            }
            Some(ending) => {
                if ending == Disconnect::WrongPassword {
                    self.front.ask_for_password(&invitation);
                }
                log::warn!("{ending}");
                self.front.trouble = Some(super::ui::sentence(&ending.to_string()));
            }
            None => {}
        }
    }
}

fn join(invitation: Invitation, session: &Session) -> NetworkPage {
    NetworkPage::Connected(Box::new(Connection::join(invitation, session)))
}

impl Screen for Network {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        match &mut self.page {
            NetworkPage::Front => {
                if let Some(choice) = self.front.frame(ui, session, input) {
                    return self.act_on(choice, session);
                }
            }
            NetworkPage::Invited(invitation) => {
                self.page = join(Invitation::clone(invitation), session);
                return self.frame(ui, session, input);
            }
            NetworkPage::Connected(connection) => {
                let ending = match connection.frame(ui, session, input) {
                    None => return Next::Stay,
                    Some(Departure::Quit) => return Next::Quit,
                    Some(Departure::Settings) => return Next::Open(Route::Settings),
                    Some(Departure::Left) => None,
                    Some(Departure::Ended(ending)) => Some(ending),
                };
                if let Some(way_back) = connection.way_back().filter(|_| ending.is_some()) {
                    self.front.fill_in(&way_back);
                }
                let invitation = connection.invitation.clone();
                self.come_back(invitation, ending, session);
                // An unfocused window draws only when it is asked to.
                ui.ctx().request_repaint();
            }
            #[cfg(not(web))]
            NetworkPage::Certificate(prompt) => match prompt.show(ui, session, input) {
                Some(true) => self.page = join(prompt.accepted(session), session),
                Some(false) => self.page = NetworkPage::Front,
                None => {}
            },
        }
        Next::Stay
    }

    fn control_set(&self) -> Option<ControlSet> {
        match &self.page {
            NetworkPage::Connected(connection) => connection.control_set(),
            _ => None,
        }
    }

    fn wait_behind(&mut self, session: &mut Session) {
        if let NetworkPage::Connected(connection) = &mut self.page {
            connection.wait_behind(session);
        }
    }

    fn enter(&mut self, session: &mut Session) {
        if !matches!(&self.page, NetworkPage::Connected(connection) if connection.is_playing()) {
            session.play_title_song();
        }
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        matches!(&self.page, NetworkPage::Connected(connection) if connection.claims(key, session))
    }

    fn diorama(&self, session: &Session) -> Option<Diorama> {
        let NetworkPage::Connected(connection) = &self.page else { return None };
        connection.diorama(session)
    }

    fn scenes(&self, session: &Session) -> Vec<Scene> {
        match &self.page {
            NetworkPage::Connected(connection) => Vec::from_iter(connection.scene(session)),
            _ => Vec::new(),
        }
    }
}
