//! A live list of places to join: the games on the local network, or a server's rooms.
//! It uses the network for as long as it is kept.

use std::sync::Arc;

use egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, vec2};

use super::lines::JOINING_HELP;
use crate::net::protocol::{Hello, ListedRoom, Purpose};
use crate::net::{Address, Client, Disconnect};
use crate::screens::network::Invitation;
use crate::session::Session;
use crate::ui::list::{INSET, Row};
use crate::ui::theme::{ACCENT, GOOD, MUTED, RAISED, TEXT};

const REMARK_SIZE: f32 = 13.0;
/// So that the rooms' games stand under each other.
const STATE_WIDTH: f32 = 76.0;
const PADLOCK_WIDTH: f32 = 18.0;

pub enum Listing {
    #[cfg(not(web))]
    Nearby(crate::net::discovery::GameSearch),
    Rooms(Box<Client>),
    /// The server has a password.
    Locked,
    /// With the reason.
    Failed(String),
}

pub enum Entry {
    Game { name: String, address: Address, remark: &'static str },
    Room(ListedRoom),
}

impl Listing {
    #[cfg(not(web))]
    pub fn nearby() -> Self {
        let search = crate::net::discovery::GameSearch::start();
        search.map_or_else(|error| Self::Failed(format!("{error:#}")), Self::Nearby)
    }

    pub fn rooms_at(address: Address, password: String, session: &Session) -> Self {
        let hello = Hello { password, purpose: Purpose::List, ..Hello::default() };
        let Invitation { address, hello, trust, .. } = Invitation::new(address, hello, session);
        let wake = Arc::clone(&session.wake);
        Self::Rooms(Box::new(Client::connect(address, hello, trust, move || wake())))
    }

    /// `None` until there is an answer.
    pub fn entries(&mut self) -> Option<Vec<Entry>> {
        match self {
            #[cfg(not(web))]
            Self::Nearby(search) => {
                let entry = |game: crate::net::discovery::FoundGame| Entry::Game {
                    address: game.address.into(),
                    remark: game.remark().unwrap_or_default(),
                    name: game.name,
                };
                Some(search.games().into_iter().map(entry).collect())
            }
            Self::Rooms(client) => {
                client.receive();
                if let Some(ending) = client.ending() {
                    let is_locked = *ending == Disconnect::WrongPassword;
                    *self = if is_locked { Self::Locked } else { Self::Failed(explain(ending)) };
                    return None;
                }
                Some(client.guest.rooms.as_ref()?.iter().cloned().map(Entry::Room).collect())
            }
            Self::Locked | Self::Failed(_) => None,
        }
    }

    pub fn failure(&self) -> Option<&str> {
        match self {
            Self::Locked => Some("this server needs a password"),
            Self::Failed(reason) => Some(reason),
            _ => None,
        }
    }
}

fn explain(ending: &Disconnect) -> String {
    #[cfg(not(web))]
    if matches!(ending, Disconnect::OtherCertificate { .. }) {
        return format!("{ending}: join it by address to see both");
    }
    ending.to_string()
}

impl Entry {
    pub fn help(&self) -> &'static str {
        match self {
            Self::Room(room) if room.has_password => "This room asks for a password.",
            Self::Room(room) if room.members == 0 => "The first in a room is its host.",
            Self::Room(room) if !room.is_playing => "They are in the lobby, and have yet to start.",
            Self::Game { .. } | Self::Room(_) => JOINING_HELP,
        }
    }

    pub fn show(&self, ui: &Ui, row: &Row) {
        let painter = ui.painter();
        if !row.is_lit {
            row.clipped(painter).rect_filled(row.rect.shrink2(vec2(0.0, 2.0)), 8, RAISED.gamma_multiply(0.6));
        }
        match self {
            Self::Game { name, address, remark } => {
                let taken = row.value(painter, 0.0, &address.host, REMARK_SIZE, MUTED);
                let taken = row.value(painter, taken, remark, REMARK_SIZE, TEXT);
                row.name(painter, taken, name);
            }
            Self::Room(room) => {
                let (state, color) = match room.members {
                    0 => ("empty".to_owned(), MUTED),
                    members if room.is_playing => (format!("{members} playing"), TEXT),
                    members => (format!("{members} waiting"), GOOD),
                };
                let taken = row.value(painter, 0.0, &state, REMARK_SIZE, color);
                let mut taken =
                    row.value(painter, taken.max(STATE_WIDTH), room.game.title(), REMARK_SIZE, TEXT);
                if room.has_password {
                    let center = row.rect.right_center() - vec2(INSET + taken + 5.0, 0.0);
                    show_padlock(&row.clipped(painter), center, row.color(ACCENT));
                    taken += PADLOCK_WIDTH;
                }
                row.name(painter, taken, &room.name);
            }
        }
    }
}

fn show_padlock(painter: &Painter, center: Pos2, color: Color32) {
    let shackle = Rect::from_center_size(center - vec2(0.0, 1.5), vec2(7.5, 11.0));
    painter.rect_stroke(shackle, 4, Stroke::new(1.5, color), StrokeKind::Inside);
    painter.rect_filled(Rect::from_center_size(center + vec2(0.0, 2.5), vec2(11.0, 8.0)), 2, color);
}
