//! The connection to one room, from connecting to leaving: its lobby and its races in turn.
//! A host is a player like any other, of a server on another thread.

use std::sync::Arc;

use egui::Ui;

use super::Invitation;
use super::hosting::Hosting;
use super::lobby::{LobbyPage, RoomDetails};
use super::prompts;
use super::race::{RaceExit, Racing};
use crate::audio::Rolling;
use crate::net::guest::GuestEvent;
use crate::net::protocol::{Protocol, Request};
use crate::net::{Client, Disconnect, NetLevel, ServerReport};
use crate::platform::job::Job;
use crate::render::Scene;
use crate::session::Session;
use crate::store::designs::Design;
use crate::ui::input::Input;
use crate::view::LoadedLevel;
use crate::view::pause::{Exit, Pause};
use crate::view::touch_controls::ControlSet;

pub enum Departure {
    Left,
    Quit,
    /// Only for a while: the connection goes on behind them.
    Settings,
    Ended(Disconnect),
}

/// The room's level, which is loaded in the background.
struct RoomLevel {
    making: Job<LoadedLevel>,
    loaded: Option<LoadedLevel>,
    is_confirmed: bool,
}

pub struct Connection {
    pub invitation: Invitation,
    /// Dropped first, so that the others hear that the game is closed rather than that its host has left.
    hosting: Option<Hosting>,
    client: Client,
    level: Option<RoomLevel>,
    lobby: LobbyPage,
    racing: Option<Racing>,
    pause: Pause,
    /// As the server was last told.
    design: Design,
}

impl RoomLevel {
    fn new(net_level: &NetLevel, session: &Session) -> Self {
        let level = session.catalog.with_listed_world(net_level.level());
        let making = Job::start(&session.wake, || LoadedLevel::new(level));
        Self { making, loaded: None, is_confirmed: false }
    }

    fn is_loaded(&mut self) -> bool {
        self.loaded = self.loaded.take().or_else(|| self.making.take());
        self.loaded.is_some()
    }

    /// Waits for it, if need be.
    fn loaded(&mut self) -> Option<LoadedLevel> {
        self.loaded = self.loaded.take().or_else(|| self.making.wait());
        self.loaded.clone()
    }
}

impl Connection {
    pub fn join(invitation: Invitation, session: &Session) -> Self {
        let mut hello = invitation.hello.clone();
        let wake = Arc::clone(&session.wake);
        if hello.name.is_empty() {
            hello.name = session.settings.player_name.clone().unwrap_or_default();
        }
        Self {
            client: Client::connect(invitation.address.clone(), hello, invitation.trust.clone(), move || {
                wake()
            }),
            hosting: None,
            level: None,
            lobby: LobbyPage::default(),
            racing: None,
            pause: Pause::Off,
            design: Design::Classic,
            invitation,
        }
    }

    pub fn host(hosting: Hosting, invitation: Invitation, session: &Session) -> Self {
        Self { hosting: Some(hosting), ..Self::join(invitation, session) }
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<Departure> {
        let ending = self.client.ending().cloned();
        self.listen(session);
        // A server that has run its last race closes at once, and its results are still to be read.
        if let Some(ending) = ending.filter(|_| !self.racing.as_ref().is_some_and(Racing::shows_last_results))
        {
            return Some(Departure::Ended(ending));
        }
        let departure = self.show(ui, session, input);
        self.client.send();
        departure
    }

    pub fn control_set(&self) -> Option<ControlSet> {
        self.racing.as_ref()?.control_set().filter(|_| !self.pause.is_on())
    }

    pub fn scene(&self, session: &Session) -> Option<Scene> {
        Some(self.racing.as_ref()?.scene(session))
    }

    /// While the player is in the settings, the room still hears from them and their marble rolls unpushed.
    pub fn wait_behind(&mut self, session: &mut Session) {
        self.listen(session);
        if let Some((racing, prediction)) = self.racing.as_mut().zip(self.client.guest.prediction.as_mut()) {
            racing.advance(session, &Input::default(), prediction);
        }
        self.client.send();
    }

    pub fn is_racing(&self) -> bool {
        self.racing.is_some()
    }

    fn listen(&mut self, session: &mut Session) {
        for news in self.client.receive() {
            self.hear(news, session);
        }
        if let Some(level) = &mut self.level
            && !level.is_confirmed
            && level.is_loaded()
        {
            level.is_confirmed = true;
            self.client.guest.requests.push(Request::Loaded);
        }
        if self.design != session.settings.marble && self.client.protocol() >= Some(Protocol::AllGames) {
            self.design = session.settings.marble;
            self.client.guest.requests.push(Request::Design(self.design.word().to_owned()));
        }
    }

    fn hear(&mut self, news: GuestEvent, session: &mut Session) {
        match news {
            GuestEvent::Level(net_level) => self.level = Some(RoomLevel::new(&net_level, session)),
            GuestEvent::Started => {
                let race = self
                    .client
                    .guest
                    .prediction
                    .as_ref()
                    .zip(self.level.as_mut().and_then(RoomLevel::loaded));
                let designs = &self.client.guest.designs;
                self.racing =
                    race.map(|(prediction, loaded)| Racing::new(prediction, designs, loaded, session));
            }
            GuestEvent::Results(results) => {
                (self.invitation.report)(&ServerReport::Results(results.clone()));
                self.racing.iter_mut().for_each(|racing| racing.end(results.clone()));
            }
        }
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<Departure> {
        let idle = Input { seconds: input.seconds, is_pad_in_use: input.is_pad_in_use, ..Input::default() };
        let protocol = self.client.protocol();
        let guest = &mut self.client.guest;
        let was_leaving = self.pause.is_on();
        let own_input = if was_leaving { &idle } else { input };
        let Some((lobby, protocol)) = guest.lobby.as_mut().zip(protocol) else {
            return prompts::show_connecting(ui, session, input, &self.invitation.address)
                .then_some(Departure::Left);
        };
        let would_end_it = self.hosting.is_some() && lobby.members.len() > 1;
        let exit = match self.racing.as_mut().zip(guest.prediction.as_mut()) {
            Some((racing, prediction)) => racing.frame(ui, session, own_input, prediction, was_leaving),
            None if was_leaving => None,
            None => {
                let host_details = self.hosting.as_ref().map(Hosting::details);
                let details = RoomDetails {
                    protocol,
                    outdated: &guest.outdated,
                    designs: &guest.designs,
                    host_details,
                };
                let is_left = self.lobby.frame(ui, session, input, lobby, &details);
                guest.requests.append(&mut self.lobby.requests);
                if is_left && !would_end_it {
                    return Some(Departure::Left);
                }
                is_left.then_some(RaceExit::Leave)
            }
        };
        match exit {
            Some(RaceExit::Leave) => self.pause = Pause::menu(input),
            Some(RaceExit::Lobby) => {
                self.racing = None;
                session.audio.set_rolling(Rolling::default());
                session.solver_runs.set_resting(false);
                session.play_title_song();
            }
            None => {}
        }
        let warning = match &self.racing {
            _ if would_end_it => "That ends the game for everybody",
            Some(_) => "The race goes on meanwhile",
            None => "You are in the lobby",
        };
        let menu_input = if was_leaving { input } else { &idle };
        let bindings = &session.settings.race_keys;
        match self.pause.show_while_running(ui, &mut session.audio, bindings, menu_input, warning)? {
            Exit::Menu => Some(Departure::Left),
            Exit::Settings => Some(Departure::Settings),
            Exit::Quit => Some(Departure::Quit),
        }
    }
}
