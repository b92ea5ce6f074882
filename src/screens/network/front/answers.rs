//! What the player has typed and picked on the page before a game, and the invitation that comes of it.

use super::lines::{HAS_ADDRESSES, TextLine};
use crate::base::names;
use crate::net::protocol::{Hello, Purpose};
use crate::net::{Address, GameKind};
use crate::screens::network::Invitation;
use crate::screens::network::invitation::own_server;
use crate::session::Session;
use crate::store::pins::Pins;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Network,
    ThisComputer,
}

pub struct Answers {
    /// By [`TextLine`].
    texts: [String; 5],
    pub reach: Reach,
    /// For a quick match.
    pub game: GameKind,
}

impl Answers {
    pub fn new(session: &Session) -> Self {
        let mut answers = Self { texts: Default::default(), reach: Reach::Network, game: GameKind::Race };
        answers.set(TextLine::Name, session.settings.player_name.clone().unwrap_or_default());
        if HAS_ADDRESSES {
            answers.set(TextLine::Address, Pins::new(&session.folders).newest().unwrap_or_default());
        }
        answers
    }

    pub fn text(&self, line: TextLine) -> &str {
        &self.texts[line as usize]
    }

    pub fn set(&mut self, line: TextLine, text: String) {
        self.texts[line as usize] = text;
    }

    /// A name is also kept for the next time.
    pub fn set_typed(&mut self, line: TextLine, text: String, session: &mut Session) {
        if line == TextLine::Name {
            session.settings.player_name = (!text.trim().is_empty()).then(|| names::player(&text));
            session.save_settings();
        }
        self.set(line, text);
    }

    pub fn fill_in(&mut self, Invitation { address, hello, .. }: &Invitation) {
        self.set(TextLine::Address, address.to_string());
        self.set(TextLine::Password, hello.password.clone());
        if !hello.name.is_empty() {
            self.set(TextLine::Name, hello.name.clone());
        }
        match hello.purpose {
            Purpose::QuickMatch(game) => self.game = game,
            Purpose::Join | Purpose::List => self.set(TextLine::Room, hello.room.clone()),
        }
    }

    pub fn server(&self) -> Result<Address, String> {
        own_server().map_or_else(|| self.text(TextLine::Address).parse(), Ok)
    }

    /// With the name and the password as they are typed.
    pub fn hello(&self, room: &str) -> Hello {
        Hello {
            name: self.text(TextLine::Name).into(),
            room: room.into(),
            password: self.text(TextLine::Password).into(),
            ..Hello::default()
        }
    }
}
