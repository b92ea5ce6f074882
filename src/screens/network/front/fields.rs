//! Which rows the open section has just now, and what each says.

use super::lines::{HAS_ADDRESSES, JOINING_HELP, Line, Section, TextLine};
use super::listing::Entry;
use super::{Front, Reach};
use crate::ui::form::{Field, Widget};

impl Front {
    pub(super) fn all_lines(&self) -> Vec<Line> {
        use Line::Text;
        use TextLine::*;
        let section = self.section();
        let mut lines = vec![Text(Name)];
        if HAS_ADDRESSES && ![Section::Host, Section::Nearby].contains(&section) {
            lines.push(Text(Address));
        }
        match (section, self.entries.as_deref()) {
            (Section::Host, _) => lines.extend([Text(HostsPassword), Line::Reach, Line::Host]),
            (Section::Join, _) => lines.extend([Text(Room), Text(Password), Line::Join]),
            (Section::QuickMatch, _) if self.was_asked_for_password => {
                lines.extend([Line::Game, Text(Password), Line::FindMatch])
            }
            (Section::QuickMatch, _) => lines.extend([Line::Game, Line::FindMatch]),
            (Section::Rooms, _) if self.is_list_locked && self.listing_failure().is_some() => {
                lines.extend([Text(Password), Line::TryAgain])
            }
            _ if self.listing_failure().is_some() => lines.push(Line::TryAgain),
            (_, None | Some([])) => lines.push(Line::NoEntry),
            (_, Some(entries)) => lines.extend((0..entries.len()).map(Line::Entry)),
        }
        lines
    }

    pub(super) fn fields(&self) -> Vec<Field<Line>> {
        self.all_lines().into_iter().map(|line| self.field(line)).collect()
    }

    fn field(&self, line: Line) -> Field<Line> {
        let drawn_here = |enter| Field::new(line, "", Widget::Custom { arrows: None, enter });
        match line {
            Line::Text(text_line) => text_line.field(self.answers.text(text_line)),
            Line::Reach => {
                let words =
                    if self.answers.reach == Reach::Network { "The network" } else { "This computer" };
                Field::picker(line, "Open to", words)
                    .with_help("A game on the network is shown to everybody nearby who looks for one.")
            }
            Line::Host => Field::button(line, "Open the lobby")
                .with_help("You choose the game there. It ends when you leave it."),
            Line::Join => Field::button(line, "Join").with_help(JOINING_HELP),
            Line::Game => Field::picker(line, "Game", self.answers.game.title())
                .with_help("You meet only those who have picked the same."),
            Line::FindMatch => Field::button(line, "Find a match")
                .with_help("After a short wait, computers take the seats that are left."),
            Line::Entry(index) => {
                drawn_here(Some("Join")).with_help(self.entry(index).map_or("", Entry::help))
            }
            Line::NoEntry => drawn_here(None).with_help(self.why_no_entry()[1]),
            Line::TryAgain => Field::button(line, "Try again"),
        }
    }

    /// And a word of help.
    pub(super) fn why_no_entry(&self) -> [&'static str; 2] {
        match (self.section(), &self.listing) {
            (Section::Nearby, _) => [
                "No game has been found yet…",
                "Some networks hide their computers from each other. Then join by address.",
            ],
            (_, None) => ["Give a server’s address to see its rooms", ""],
            (_, Some(_)) => ["Asking the server…", ""],
        }
    }
}
