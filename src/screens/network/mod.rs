//! Network races: the page on which a game is hosted or found, and the connection to one.
//! Whatever ends a connection brings the player back to that page, with the reason.

mod connection;
mod front;
mod hosting;
mod invitation;
mod lobby;
mod prompts;
mod race;
#[cfg(test)]
mod tests;

use egui::Ui;

use super::{Next, Route, Screen};
use crate::audio::Rolling;
use crate::net::{Disconnect, Trust};
use crate::render::Scene;
use crate::session::Session;
use crate::store::pins::Pins;
use crate::ui::input::Input;
use crate::view::touch_controls::ControlSet;
use connection::{Connection, Departure};
use front::{Choice, Front};
use hosting::Hosting;
pub use invitation::Invitation;
use prompts::CertificatePrompt;

enum NetworkPage {
    Front,
    Connected(Box<Connection>),
    Certificate(Box<CertificatePrompt>),
}

pub struct Network {
    front: Front,
    page: NetworkPage,
}

impl Network {
    pub fn new(invitation: Option<Invitation>, session: &Session) -> Self {
        let mut front = Front::new(session);
        if let Some(invitation) = &invitation {
            front.fill_in(invitation);
        }
        Self { front, page: invitation.map_or(NetworkPage::Front, |invitation| join(invitation, session)) }
    }

    fn act_on(&mut self, choice: Choice, session: &mut Session) -> Next {
        self.front.stop_searching();
        self.front.trouble = None;
        match choice {
            Choice::Back => return Next::Back,
            Choice::Join(invitation) => self.page = join(*invitation, session),
            Choice::Host { reach, password } => match Hosting::start(reach, password, session) {
                Ok((hosting, invitation)) => {
                    self.page =
                        NetworkPage::Connected(Box::new(Connection::host(hosting, invitation, session)))
                }
                Err(error) => session.notices.warn(format!("{error:#}")),
            },
        }
        Next::Stay
    }

    fn come_back(&mut self, invitation: Invitation, ending: Option<Disconnect>, session: &mut Session) {
        self.page = NetworkPage::Front;
        session.audio.set_rolling(Rolling::default());
        session.solver_runs.set_resting(false);
        session.play_title_song();
        match ending {
            Some(Disconnect::OtherCertificate { expected, offered }) => {
                self.page =
                    NetworkPage::Certificate(Box::new(CertificatePrompt::new(invitation, expected, offered)))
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
            NetworkPage::Connected(connection) => {
                let ending = match connection.frame(ui, session, input) {
                    None => return Next::Stay,
                    Some(Departure::Quit) => return Next::Quit,
                    Some(Departure::Settings) => return Next::Open(Route::Settings),
                    Some(Departure::Left) => None,
                    Some(Departure::Ended(ending)) => Some(ending),
                };
                let invitation = connection.invitation.clone();
                self.come_back(invitation, ending, session);
                // An unfocused window draws only when it is asked to.
                ui.ctx().request_repaint();
            }
            NetworkPage::Certificate(prompt) => match prompt.show(ui, session, input) {
                Some(true) => {
                    let trust = Trust::Accepted(Pins::new(&session.folders), prompt.offered);
                    self.page = join(Invitation { trust, ..prompt.invitation.clone() }, session);
                }
                Some(false) => self.page = NetworkPage::Front,
                None => {}
            },
        }
        Next::Stay
    }

    fn control_set(&self) -> Option<ControlSet> {
        match &self.page {
            NetworkPage::Connected(connection) => connection.control_set(),
            NetworkPage::Front | NetworkPage::Certificate(_) => None,
        }
    }

    fn wait_behind(&mut self, session: &mut Session) {
        if let NetworkPage::Connected(connection) = &mut self.page {
            connection.wait_behind(session);
        }
    }

    fn enter(&mut self, session: &mut Session) {
        if !matches!(&self.page, NetworkPage::Connected(connection) if connection.is_racing()) {
            session.play_title_song();
        }
    }

    fn scenes(&self, session: &Session) -> Vec<Scene> {
        match &self.page {
            NetworkPage::Connected(connection) => Vec::from_iter(connection.scene(session)),
            NetworkPage::Front | NetworkPage::Certificate(_) => Vec::new(),
        }
    }
}
