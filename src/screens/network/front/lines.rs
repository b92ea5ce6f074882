//! The sections of the page before a game, and the rows that they are made of.

use crate::base::names;
use crate::net::limits::{MAX_PASSWORD_CHARS, MAX_ROOM_CHARS};
use crate::net::protocol::MAIN_ROOM;
use crate::ui::form::{self, Field, Widget};

const MAX_ADDRESS_CHARS: usize = 260;
pub const JOINING_HELP: &str = "If a game is on, you watch it and join the next.";

/// A browser can reach only the server that sent the page.
pub const HAS_ADDRESSES: bool = !cfg!(web);

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Host,
    Join,
    Nearby,
    QuickMatch,
    Rooms,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TextLine {
    Name,
    Address,
    Room,
    Password,
    HostsPassword,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Text(TextLine),
    Reach,
    Host,
    Join,
    Game,
    FindMatch,
    /// Of the games nearby, or of the rooms.
    Entry(usize),
    /// Says why there is no entry.
    NoEntry,
    TryAgain,
}

impl Section {
    pub const ALL: &[Self] = if HAS_ADDRESSES {
        &[Self::Host, Self::Join, Self::Nearby, Self::QuickMatch, Self::Rooms]
    } else {
        &[Self::Rooms, Self::QuickMatch, Self::Join]
    };

    /// Its name, and a line about it.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Host => ["Host a game", "Race or play a party game; more may watch"],
            Self::Join if HAS_ADDRESSES => ["Join by address", "A friend’s computer, or a server"],
            Self::Join => ["Join by name", "Your friends’ room, or a new one"],
            Self::Nearby => ["Games nearby", "On this local network"],
            Self::QuickMatch => ["Quick match", "Play with whoever else is waiting"],
            Self::Rooms => ["Open rooms", "Who is on the server just now"],
        }
    }
}

impl TextLine {
    pub fn field(self, value: &str) -> Field<Line> {
        let [label, when_empty, help] = self.words();
        let words = match self {
            _ if value.is_empty() => when_empty.to_owned(),
            Self::Password | Self::HostsPassword => "•".repeat(value.chars().count()),
            _ => value.to_owned(),
        };
        let text = form::Text { words, value: value.to_owned(), most_letters: self.most_letters() };
        Field::new(Line::Text(self), label, Widget::Text(text)).with_help(help)
    }

    /// Its label, what stands in it while it is empty, and a word of help.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Name => [
                "Your name",
                names::DEFAULT_PLAYER,
                "What the others call you. It is kept for the next time.",
            ],
            Self::Address => [
                "Address",
                "Not given yet",
                "A server’s, or as a host’s lobby shows it, such as 192.168.1.20.",
            ],
            Self::Room => ["Room", MAIN_ROOM, "A server has many rooms. Name a new one to open it."],
            Self::Password => ["Password", "None", "The room’s password, or the one to give a new room."],
            Self::HostsPassword => ["Password", "None", "Without one, anybody who can reach you may join."],
        }
    }

    fn most_letters(self) -> usize {
        match self {
            Self::Name => names::MAX_PLAYER_CHARS,
            Self::Address => MAX_ADDRESS_CHARS,
            Self::Room => MAX_ROOM_CHARS,
            Self::Password | Self::HostsPassword => MAX_PASSWORD_CHARS,
        }
    }
}
