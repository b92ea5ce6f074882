//! The page before a game: host one, name one, take a quick match, or pick one from a list.
//! The network is asked for a list only while its section is open.

mod answers;
mod fields;
mod lines;
mod listing;
#[cfg(test)]
mod tests;

use egui::{Rect, Ui};

use super::Invitation;
use crate::net::GameKind;
use crate::net::protocol::{Hello, MAIN_ROOM, Purpose};
use crate::session::Session;
use crate::ui::canvas::Canvas;
use crate::ui::form::{Form, FormEvent, FormStyle, Plate};
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle};
use crate::ui::page::{self, Page, Side};
use crate::ui::theme::{DANGER, MUTED};
use crate::ui::{self, typing};
use answers::Answers;
pub use answers::Reach;
use lines::{Line, Section, TextLine};
use listing::{Entry, Listing};

const CONTENTS: ListStyle = ListStyle { row_height: 32.0, ..ListStyle::CONTENTS };
const STYLE: FormStyle = FormStyle::WIDE;
/// Under the sections, where they are above the form.
const TROUBLE_HEIGHT: f32 = 84.0;

pub enum Choice {
    #[cfg(not(web))]
    Host {
        reach: Reach,
        password: String,
    },
    Join(Box<Invitation>),
    Back,
}

pub struct Front {
    /// Why the last visit ended. It stays in sight, since the player may have been away.
    pub trouble: Option<String>,
    sections: List,
    form: Form<Line>,
    answers: Answers,
    /// Only a server that has a password asks a quick match for one.
    was_asked_for_password: bool,
    /// This server has asked for one before it lists its rooms.
    is_list_locked: bool,
    /// With the section that it is for.
    listing: Option<(Section, Listing)>,
    /// `None` until the listing has an answer.
    entries: Option<Vec<Entry>>,
}

impl Front {
    pub fn new(session: &Session) -> Self {
        Self {
            trouble: None,
            sections: List::default(),
            form: Form::beside_list(),
            answers: Answers::new(session),
            was_asked_for_password: false,
            is_list_locked: false,
            listing: None,
            entries: None,
        }
    }

    /// Leaves the page ready to join the same game again.
    pub fn fill_in(&mut self, invitation: &Invitation) {
        self.answers.fill_in(invitation);
        match invitation.hello.purpose {
            Purpose::QuickMatch(_) => self.point_at(Section::QuickMatch, Line::FindMatch),
            Purpose::Join | Purpose::List => self.point_at(Section::Join, Line::Join),
        }
    }

    pub fn ask_for_password(&mut self, invitation: &Invitation) {
        self.was_asked_for_password = true;
        self.fill_in(invitation);
        self.point_at(self.section(), Line::Text(TextLine::Password));
    }

    pub fn ask_for_name(&mut self) {
        self.point_at(self.section(), Line::Text(TextLine::Name));
    }

    pub fn stop_listing(&mut self) {
        self.listing = None;
        self.entries = None;
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<Choice> {
        let section_before = self.section();
        let pressed = input.menu.iter().find_map(|&key| self.press(session, key));
        self.update_listing(session);

        let mut menu = typing::menu_beside(ui, self.form.is_typing());
        let canvas = Canvas::of(ui);
        let count = Section::ALL.len();
        let sections_height = count as f32 * canvas.target(CONTENTS.row_height);
        let trouble = self.trouble.clone().or_else(|| self.listing_failure().map(ui::sentence));
        let list_height = sections_height + trouble.as_ref().map_or(0.0, |_| TROUBLE_HEIGHT);
        let page = Page::show(&menu, &mut session.audio, "Network", list_height);
        let place = (CONTENTS, page.list);
        for row in
            self.sections.show(&menu, &mut session.audio, &mut self.form.focus, place, count, |_| false)
        {
            row.name(menu.painter(), 0.0, Section::ALL[row.index].words()[0]);
        }
        if let Some(trouble) = &trouble {
            let room = page.list.with_min_y(page.list.top() + sections_height).shrink(ui::list::INSET);
            let size = if canvas.is_phone() { 14.0 } else { 16.0 };
            ui::paragraph(&mut page::inside(&mut menu, room), trouble, size, DANGER);
        }
        if self.section() != section_before {
            self.trouble = None;
            self.update_listing(session);
        }
        page::hints(ui, page.foot, input, &self.form.hints(&self.fields(), input, &[], "Back"));
        let clicked = self.show_details(&mut menu, session, page.details);
        let typed = self.form.show_draft(ui);
        let clicked = clicked.or(typed).and_then(|event| self.apply(session, event));
        pressed.or(clicked).or(page.is_back_clicked.then_some(Choice::Back))
    }

    fn section(&self) -> Section {
        Section::ALL[self.sections.cursor]
    }

    fn entry(&self, index: usize) -> Option<&Entry> {
        self.entries.as_ref()?.get(index)
    }

    fn listing_failure(&self) -> Option<&str> {
        self.listing.as_ref()?.1.failure()
    }

    fn update_listing(&mut self, session: &Session) {
        let section = self.section();
        if self.listing.as_ref().is_none_or(|(listed, _)| *listed != section) {
            let listing = match section {
                #[cfg(not(web))]
                Section::Nearby => Some(Listing::nearby()),
                Section::Rooms => self
                    .answers
                    .server()
                    .ok()
                    .map(|server| Listing::rooms_at(server, self.lists_password(), session)),
                _ => None,
            };
            self.listing = listing.map(|listing| (section, listing));
        }
        self.entries = self.listing.as_mut().and_then(|(_, listing)| listing.entries());
        self.is_list_locked |= matches!(self.listing, Some((_, Listing::Locked)));
    }

    /// What was typed for some room is not sent to a server that has not asked for it.
    fn lists_password(&self) -> String {
        if self.is_list_locked { self.answers.text(TextLine::Password).to_owned() } else { String::new() }
    }

    fn point_at(&mut self, section: Section, line: Line) {
        self.sections.cursor = Section::ALL.iter().position(|&each| each == section).unwrap_or(0);
        self.form.focus = Side::Details;
        self.form.move_to(self.all_lines().iter().position(|&each| each == line).unwrap_or(0));
    }

    fn press(&mut self, session: &mut Session, key: MenuKey) -> Option<Choice> {
        if self.form.focus == Side::List {
            self.sections.step(&mut session.audio, key, Section::ALL.len(), |_| false);
            self.form.move_to(self.first_stop());
        }
        let fields = self.fields();
        let event = self.form.press(&mut session.audio, &fields, key)?;
        self.apply(session, event)
    }

    /// What the player most likely came for.
    fn first_stop(&self) -> usize {
        let is_wanted = |line: &Line| match line {
            Line::Text(TextLine::Address) => self.answers.text(TextLine::Address).is_empty(),
            Line::Text(_) | Line::Reach => false,
            _ => true,
        };
        self.all_lines().iter().position(is_wanted).unwrap_or(0)
    }

    fn apply(&mut self, session: &mut Session, event: FormEvent<Line>) -> Option<Choice> {
        match event {
            FormEvent::Typed(Line::Text(text_line), text) => {
                self.answers.set_typed(text_line, text, session);
                self.is_list_locked &= text_line != TextLine::Address;
                if text_line == TextLine::Address && self.section() == Section::Rooms {
                    self.stop_listing();
                    self.answers.server().err().into_iter().for_each(|problem| session.notices.tell(problem));
                }
            }
            FormEvent::Stepped(Line::Reach, step) => {
                step.cycle(&mut self.answers.reach, &[Reach::Network, Reach::ThisComputer])
            }
            FormEvent::Stepped(Line::Game, step) => step.cycle(&mut self.answers.game, &GameKind::ALL),
            FormEvent::Pressed(line) => return self.press_line(session, line),
            FormEvent::Closed => return Some(Choice::Back),
            _ => {}
        }
        None
    }

    fn press_line(&mut self, session: &mut Session, line: Line) -> Option<Choice> {
        let in_main_room = self.answers.hello(MAIN_ROOM);
        let mut server = self.answers.server();
        let mut needs_password = false;
        let hello = match line {
            #[cfg(not(web))]
            Line::Host => {
                let password = self.answers.text(TextLine::HostsPassword).into();
                return Some(Choice::Host { reach: self.answers.reach, password });
            }
            Line::TryAgain => {
                self.trouble = None;
                self.stop_listing();
                return None;
            }
            Line::Join => self.answers.hello(self.answers.text(TextLine::Room)),
            Line::FindMatch => Hello { purpose: Purpose::QuickMatch(self.answers.game), ..in_main_room },
            Line::Entry(index) => match self.entry(index)? {
                Entry::Game { address, .. } => {
                    server = Ok(address.clone());
                    in_main_room
                }
                Entry::Room(room) => {
                    needs_password = room.has_password;
                    Hello { password: self.lists_password(), ..self.answers.hello(&room.name) }
                }
            },
            _ => return None,
        };
        match server.map(|server| Invitation::new(server, hello, session)) {
            Ok(invitation) if !needs_password => return Some(Choice::Join(Box::new(invitation))),
            Ok(invitation) => {
                session.notices.tell("This room needs a password");
                self.ask_for_password(&invitation);
            }
            Err(problem) => {
                session.notices.tell(problem);
                self.point_at(self.section(), Line::Text(TextLine::Address));
            }
        }
        None
    }

    fn show_details(&mut self, ui: &mut Ui, session: &mut Session, most: Rect) -> Option<FormEvent<Line>> {
        let fields = self.fields();
        let [name, about] = self.section().words();
        let help = &self.form.current(&fields).help;
        let rect = Plate { name, about, help }.show(ui, most, STYLE.on(ui).height_of(fields.len()));
        let shown = self.form.show(ui, &mut session.audio, &fields, STYLE, rect);
        for row in &shown.rows {
            match fields[row.index].id {
                Line::Entry(index) => self.entry(index).into_iter().for_each(|entry| entry.show(ui, row)),
                Line::NoEntry => row.label(ui.painter(), [0.0, 0.0], self.why_no_entry()[0], 16.0, MUTED),
                _ => {}
            }
        }
        shown.event
    }
}
