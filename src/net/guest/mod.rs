//! A player's side of a room: what the server has said, and the race as the player predicts it.
//! It takes messages and the time, and gives out messages; a window and a bot both drive it.

mod clock;
mod event_filter;
mod prediction;

use super::party::{PartyNews, PartyResults};
use super::protocol::{ChosenGame, Designs, ListedRoom, Lobby, Notice, Request, Results};
use super::signal::Signal;
use super::snapshot::Snapshot;
use super::{Moment, NetLevel, ServerReport};
pub use prediction::{Correction, Prediction};

/// What a notice asks of whoever drives the guest.
pub enum GuestEvent {
    /// To be answered with [`Request::Loaded`] once it can be raced.
    Level(NetLevel),
    Started,
    Results(Results),
    /// What the room is to play, or something about it, has changed.
    Chosen,
    Party(PartyNews),
    PartyResults(PartyResults),
    Signal {
        from: String,
        signal: Signal,
    },
}

impl GuestEvent {
    /// The results that it brings, as the server reports them too.
    pub fn report(&self) -> Option<ServerReport> {
        match self {
            Self::Results(results) => Some(ServerReport::Results(results.clone())),
            Self::PartyResults(results) => Some(ServerReport::PartyResults(results.clone())),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Guest {
    /// `None` until the player has been let in.
    pub lobby: Option<Lobby>,
    /// The names of the members whose game is too old for the room's level.
    pub outdated: Vec<String>,
    pub designs: Designs,
    pub chosen: ChosenGame,
    /// The race that is on, or the last one.
    pub prediction: Option<Prediction>,
    /// `None` until the server has listed them, for one who came for that.
    pub rooms: Option<Vec<ListedRoom>>,
    /// Not yet sent.
    pub requests: Vec<Request>,
    net_level: Option<NetLevel>,
}

impl Guest {
    pub fn receive(&mut self, notice: Notice, now: Moment) -> Option<GuestEvent> {
        match notice {
            Notice::Lobby(lobby) => {
                self.lobby = Some(lobby);
                None
            }
            Notice::Outdated(names) => {
                self.outdated = names;
                None
            }
            Notice::Designs(designs) => {
                self.designs = designs;
                None
            }
            Notice::Rooms(rooms) => {
                self.rooms = Some(rooms);
                None
            }
            Notice::Game(chosen) => {
                self.chosen = chosen;
                Some(GuestEvent::Chosen)
            }
            Notice::Party(news) => {
                self.prediction = None;
                Some(GuestEvent::Party(news))
            }
            Notice::PartyResults(results) => {
                self.requests.push(Request::GotResults(results.heat));
                Some(GuestEvent::PartyResults(results))
            }
            Notice::Signal { from, signal } => Some(GuestEvent::Signal { from, signal }),
            Notice::PlainLevel(plain) => self.receive(Notice::Level(plain.into_inner()), now),
            Notice::Level(net_level) => {
                self.net_level = Some(net_level.clone());
                Some(GuestEvent::Level(net_level))
            }
            Notice::Start(lineup) => {
                self.prediction = Some(Prediction::new(self.net_level.clone()?, lineup, now));
                Some(GuestEvent::Started)
            }
            Notice::Results(results) => {
                self.requests.push(Request::GotResults(results.heat));
                if let Some(prediction) = &mut self.prediction {
                    prediction.end();
                }
                Some(GuestEvent::Results(results))
            }
        }
    }

    /// Returns how far it moved the player's own marble, if that was racing.
    pub fn receive_snapshot(&mut self, snapshot: &Snapshot) -> Option<Correction> {
        self.prediction.as_mut()?.correct(snapshot)
    }
}
