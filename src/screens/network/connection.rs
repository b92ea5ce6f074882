//! The connection to one room, from connecting to leaving: its lobby and its games in turn.
//! A host is a player like any other, of a server on another thread.

use std::sync::Arc;

use egui::Ui;

use super::Invitation;
use super::calls::{self, CallChoice, CallMenu};
use super::hosting::Hosting;
use super::lobby::LobbyPage;
use super::party::PartyScreen;
use super::prompts;
use super::race::Racing;
use super::room_level::RoomLevel;
use crate::audio::{Cue, Rolling};
use crate::net::guest::GuestEvent;
use crate::net::party::PartyNews;
use crate::net::protocol::{Hello, Protocol, Purpose, Request};
use crate::net::signal::Signal;
use crate::net::{Client, Disconnect, GameKind};
use crate::render::Scene;
use crate::render::diorama::Diorama;
use crate::session::Session;
use crate::store::designs::Design;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::view::pause::{Exit, Pause};
use crate::view::touch_controls::ControlSet;

pub enum Departure {
    Left,
    Quit,
    /// Only for a while: the connection goes on behind them.
    Settings,
    Ended(Disconnect),
}

/// What the player asks for, in the lobby or in a game.
#[derive(Clone, Copy)]
pub enum GameExit {
    Lobby,
    /// The question whether to leave.
    Pause,
    /// Without that question, unless leaving would end the game for others.
    Leave,
    Settings,
    Calls,
    /// To call "Good race" or "Good game".
    Praise,
}

enum RoomPage {
    Lobby,
    Race(Box<Racing>),
    Party(Box<PartyScreen>),
}

pub struct Connection {
    pub invitation: Invitation,
    /// Dropped first, so that the others hear that the game is closed rather than that its host has left.
    hosting: Option<Hosting>,
    client: Client,
    level: Option<RoomLevel>,
    lobby: LobbyPage,
    page: RoomPage,
    pause: Pause,
    calls: Option<CallMenu>,
    /// As the server was last told.
    design: Design,
    has_named_calls_key: bool,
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
            page: RoomPage::Lobby,
            calls: None,
            pause: Pause::Off,
            design: Design::Classic,
            has_named_calls_key: false,
            invitation,
        }
    }

    pub fn host(hosting: Hosting, invitation: Invitation, session: &Session) -> Self {
        Self { hosting: Some(hosting), ..Self::join(invitation, session) }
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<Departure> {
        let ending = self.client.ending().cloned();
        self.listen(session);
        // A server that has run its last game closes at once, and its results are still to be read.
        if let Some(ending) = ending.filter(|_| !self.has_last_results()) {
            return Some(Departure::Ended(ending));
        }
        let departure = self.show(ui, session, input);
        self.client.send();
        departure
    }

    pub fn control_set(&self) -> Option<ControlSet> {
        let RoomPage::Race(racing) = &self.page else { return None };
        racing.control_set().filter(|_| !self.is_covered())
    }

    pub fn scene(&self, session: &Session) -> Option<Scene> {
        if let RoomPage::Race(racing) = &self.page { Some(racing.scene(session)) } else { None }
    }

    pub fn diorama(&self, session: &Session) -> Option<Diorama> {
        if let RoomPage::Party(party) = &self.page { Some(party.diorama(session)) } else { None }
    }

    pub fn claims(&self, key: &str, session: &Session) -> bool {
        matches!(&self.page, RoomPage::Party(party) if party.claims(key, session))
    }

    /// While the player is in the settings, the room still hears from them and their marble rolls unpushed.
    pub fn wait_behind(&mut self, session: &mut Session) {
        self.listen(session);
        if let (RoomPage::Race(racing), Some(prediction)) =
            (&mut self.page, &mut self.client.guest.prediction)
        {
            racing.advance(session, &Input::default(), prediction);
        }
        self.client.send();
    }

    /// To the room that the player is in, which a quick match would not lead back to. `None` before they are let in.
    pub fn way_back(&self) -> Option<Invitation> {
        let room = self.client.guest.lobby.as_ref().filter(|_| self.hosting.is_none())?.room.clone();
        let hello = Hello { room, purpose: Purpose::Join, ..self.invitation.hello.clone() };
        Some(Invitation { hello, ..self.invitation.clone() })
    }

    pub fn is_playing(&self) -> bool {
        !matches!(self.page, RoomPage::Lobby)
    }

    fn is_covered(&self) -> bool {
        self.pause.is_on() || self.calls.is_some()
    }

    fn has_last_results(&self) -> bool {
        match &self.page {
            RoomPage::Lobby => false,
            RoomPage::Race(racing) => racing.shows_last_results(),
            RoomPage::Party(party) => party.has_last_results(),
        }
    }

    /// Release 1's server has no designs, party games or calls.
    fn is_server_new(&self) -> bool {
        self.client.protocol() >= Some(Protocol::AllGames)
    }

    fn listen(&mut self, session: &mut Session) {
        for guest_event in self.client.receive() {
            guest_event.report().inspect(self.invitation.report);
            self.hear(guest_event, session);
        }
        if self.level.as_mut().is_some_and(RoomLevel::confirm) {
            self.client.guest.requests.push(Request::Loaded);
        }
        if self.design != session.settings.marble && self.is_server_new() {
            self.design = session.settings.marble;
            self.client.guest.requests.push(Request::Design(self.design.word().to_owned()));
        }
    }

    fn hear(&mut self, guest_event: GuestEvent, session: &mut Session) {
        match (guest_event, &mut self.page) {
            (GuestEvent::Level(net_level), _) => self.level = Some(RoomLevel::new(&net_level, session)),
            (GuestEvent::Started, _) => self.start_race(session),
            (GuestEvent::Results(results), RoomPage::Race(racing)) => racing.end(results),
            (GuestEvent::Party(news), RoomPage::Party(party)) if party.is_subject_of(&news) => {
                party.hear(news)
            }
            (GuestEvent::Party(news), _) => self.start_party(news, session),
            (GuestEvent::PartyResults(results), RoomPage::Party(party)) => party.end(results),
            (GuestEvent::Signal { from, signal }, page) => {
                session.audio.cue(Cue::Clink);
                session.notices.tell(match signal {
                    Signal::Call(call) => format!("{from}: {}", call.words()),
                    Signal::Ping(_) => format!("{from} points at a cell"),
                });
                if let RoomPage::Party(party) = page {
                    party.hear_signal(&from, signal);
                }
            }
            (GuestEvent::Chosen | GuestEvent::Results(_) | GuestEvent::PartyResults(_), _) => {}
        }
    }

    fn start_race(&mut self, session: &mut Session) {
        let guest = &self.client.guest;
        let loaded = self.level.as_mut().and_then(RoomLevel::loaded);
        self.calls = None;
        self.page = guest.prediction.as_ref().zip(loaded).map_or(RoomPage::Lobby, |(prediction, loaded)| {
            let mut racing = Racing::new(prediction, &guest.designs, loaded, session);
            racing.may_call = self.is_server_new();
            RoomPage::Race(Box::new(racing))
        });
    }

    fn start_party(&mut self, news: PartyNews, session: &mut Session) {
        session.audio.set_rolling(Rolling::default());
        self.calls = None;
        self.page =
            PartyScreen::new(news, session).map_or(RoomPage::Lobby, |party| RoomPage::Party(Box::new(party)));
    }

    fn show(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<Departure> {
        let Some(members) = self.client.guest.lobby.as_ref().map(|lobby| lobby.members.len()) else {
            return prompts::show_connecting(ui, session, input, &self.invitation.address)
                .then_some(Departure::Left);
        };
        let would_end_it = self.hosting.is_some() && members > 1;
        let has_keys = !input.is_touch_in_use && !input.is_pad_in_use && !Canvas::of(ui).is_phone();
        if matches!(self.page, RoomPage::Party(_)) && members > 1 && has_keys && !self.has_named_calls_key {
            self.has_named_calls_key = true;
            session.notices.tell("Press T to say something, or to point at a cell");
        }
        let idle = Input { seconds: input.seconds, ..input.without_presses() };
        // A key that opens a menu is not also for that menu.
        let (page_input, menu_input) = if self.is_covered() { (&idle, input) } else { (input, &idle) };
        let called = self.is_asking_for_calls(session, page_input).then_some(GameExit::Calls);
        match self.show_page(ui, session, page_input).or(called) {
            Some(GameExit::Leave) if !would_end_it => return Some(Departure::Left),
            Some(GameExit::Leave | GameExit::Pause) => self.pause = Pause::menu(input),
            Some(GameExit::Settings) => return Some(Departure::Settings),
            Some(GameExit::Calls) => self.calls = Some(CallMenu::default()),
            Some(GameExit::Praise) => self.call(Signal::Call(calls::praise(self.game()))),
            Some(GameExit::Lobby) => {
                self.page = RoomPage::Lobby;
                session.audio.set_rolling(Rolling::default());
                session.solver_runs.set_resting(false);
                session.play_title_song();
            }
            None => {}
        }
        self.show_calls(ui, session, menu_input);
        let warning = match self.page {
            _ if would_end_it => "That ends the game for everybody",
            RoomPage::Race(_) => "The race goes on meanwhile",
            RoomPage::Party(_) => "The game goes on meanwhile",
            RoomPage::Lobby => "You are in the lobby",
        };
        let bindings = &session.settings.race_keys;
        match self.pause.show_while_running(ui, &mut session.audio, bindings, menu_input, warning)? {
            Exit::Menu => Some(Departure::Left),
            Exit::Settings => Some(Departure::Settings),
            Exit::Quit => Some(Departure::Quit),
        }
    }

    fn show_page(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<GameExit> {
        let is_covered = self.is_covered();
        let protocol = self.client.protocol()?;
        let guest = &mut self.client.guest;
        match &mut self.page {
            RoomPage::Lobby if is_covered => None,
            RoomPage::Lobby => self.lobby.frame(
                ui,
                session,
                input,
                guest,
                protocol,
                self.hosting.as_ref().map(Hosting::details),
            ),
            RoomPage::Race(racing) => {
                racing.frame(ui, session, input, guest.prediction.as_mut()?, is_covered)
            }
            RoomPage::Party(party) => {
                let exit = party.frame(ui, session, input, is_covered);
                guest.requests.append(&mut party.requests);
                exit
            }
        }
    }

    /// The one on show, which the host may have replaced in the lobby already.
    fn game(&self) -> GameKind {
        match &self.page {
            RoomPage::Lobby => self.client.guest.chosen.setup.kind(),
            RoomPage::Race(_) => GameKind::Race,
            RoomPage::Party(party) => party.kind(),
        }
    }

    fn is_asking_for_calls(&self, session: &Session, input: &Input) -> bool {
        let is_busy = matches!(&self.page, RoomPage::Race(racing) if racing.is_steered());
        let is_bound =
            self.claims(calls::KEY, session) || session.settings.race_keys.action(calls::KEY).is_some();
        calls::is_key_pressed(input) && self.is_server_new() && !is_busy && !is_bound
    }

    fn show_calls(&mut self, ui: &Ui, session: &mut Session, input: &Input) {
        let game = self.game();
        let has_board = matches!(self.page, RoomPage::Party(_));
        let Some(choice) =
            self.calls.as_mut().and_then(|menu| menu.show(ui, session, input, game, has_board))
        else {
            return;
        };
        self.calls = None;
        match (choice, &mut self.page) {
            (CallChoice::Call(call), _) => self.call(Signal::Call(call)),
            (CallChoice::Ping, RoomPage::Party(party)) => party.start_pointing(),
            (CallChoice::Ping | CallChoice::Nothing, _) => {}
        }
    }

    fn call(&mut self, signal: Signal) {
        self.client.guest.requests.push(Request::Signal(signal));
    }
}
