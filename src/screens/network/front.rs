//! The page before a game: host one, type an address, or pick one that is found nearby.
//! The network is searched only while that last section is open.

use egui::{Rect, Ui};

use super::Invitation;
use super::hosting::Reach;
use crate::base::names;
use crate::net::discovery::{FoundGame, GameSearch};
use crate::net::limits::{MAX_PASSWORD_CHARS, MAX_ROOM_CHARS};
use crate::net::protocol::{Hello, MAIN_ROOM};
use crate::net::{Address, Trust};
use crate::session::Session;
use crate::store::pins::Pins;
use crate::ui::canvas::Canvas;
use crate::ui::form::{self, Field, Form, FormEvent, FormStyle, Plate, Widget};
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle, Row};
use crate::ui::page::{self, Page, Side};
use crate::ui::theme::{DANGER, MUTED, TEXT};
use crate::ui::{self, typing};

const CONTENTS: ListStyle = ListStyle { row_height: 32.0, ..ListStyle::CONTENTS };
const STYLE: FormStyle = FormStyle::WIDE;
/// Under the sections, where they are above the form.
const TROUBLE_HEIGHT: f32 = 110.0;
const MAX_ADDRESS_CHARS: usize = 260;

pub enum Choice {
    Host { reach: Reach, password: String },
    Join(Box<Invitation>),
    Back,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Host,
    Join,
    Find,
}

const SECTIONS: [(Section, &str, &str); 3] = [
    (Section::Host, "Host a game", "Up to eight race, and eight more may watch"),
    (Section::Join, "Join by address", "A friend’s computer, or a server"),
    (Section::Find, "Games nearby", "On this local network"),
];

#[derive(Clone, Copy, PartialEq)]
enum TextLine {
    Name,
    Address,
    Room,
    Password,
    HostsPassword,
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Text(TextLine),
    Reach,
    Host,
    Join,
    Game(usize),
    Searching,
}

pub struct Front {
    /// Why the last visit ended. It stays in sight, since the player may have been away.
    pub trouble: Option<String>,
    sections: List,
    form: Form<Line>,
    /// By [`TextLine`].
    texts: [String; 5],
    reach: Reach,
    /// With the reason, if it could not be started.
    search: Option<Result<GameSearch, String>>,
    games: Vec<FoundGame>,
}

impl TextLine {
    fn field(self, value: &str) -> Field<Line> {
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
            Self::Name => ["Your name", names::DEFAULT_PLAYER, "What the others see over your marble."],
            Self::Address => {
                ["Address", "Not given yet", "As the host’s lobby shows it, such as 192.168.1.20."]
            }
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

impl Front {
    pub fn new(session: &Session) -> Self {
        let mut texts = <[String; 5]>::default();
        texts[TextLine::Name as usize] = session.settings.player_name.clone().unwrap_or_default();
        texts[TextLine::Address as usize] = Pins::new(&session.folders).newest().unwrap_or_default();
        Self {
            trouble: None,
            sections: List::default(),
            form: Form::beside_list(),
            texts,
            reach: Reach::Network,
            search: None,
            games: Vec::new(),
        }
    }

    /// Leaves the page ready to join the same game again.
    pub fn fill_in(&mut self, Invitation { address, hello, .. }: &Invitation) {
        self.texts[TextLine::Address as usize] = address.to_string();
        self.texts[TextLine::Room as usize] = hello.room.clone();
        self.texts[TextLine::Password as usize] = hello.password.clone();
        self.point_at(Line::Join);
    }

    pub fn ask_for_password(&mut self, invitation: &Invitation) {
        self.fill_in(invitation);
        self.point_at(Line::Text(TextLine::Password));
    }

    pub fn stop_searching(&mut self) {
        self.search = None;
        self.games.clear();
    }

    pub fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Option<Choice> {
        let pressed = input.menu.iter().find_map(|&key| self.press(session, key));
        self.search();

        let mut menu = typing::menu_beside(ui, self.form.is_typing());
        let row_height = Canvas::of(ui).target(CONTENTS.row_height);
        let list_height =
            SECTIONS.len() as f32 * row_height + self.trouble.as_ref().map_or(0.0, |_| TROUBLE_HEIGHT);
        let page = Page::show(&menu, &mut session.audio, "Network", list_height);
        let place = (CONTENTS, page.list);
        for row in
            self.sections
                .show(&menu, &mut session.audio, &mut self.form.focus, place, SECTIONS.len(), |_| false)
        {
            row.name(menu.painter(), 0.0, SECTIONS[row.index].1);
        }
        if let Some(trouble) = &self.trouble {
            let below = page.list.top() + (SECTIONS.len() as f32 + 0.5) * row_height;
            let room = page.list.with_min_y(below).shrink(ui::list::INSET);
            ui::paragraph(&mut page::inside(&mut menu, room), trouble, 16.0, DANGER);
        }
        page::hints(ui, page.foot, input, &self.form.hints(&self.fields(), input, &[], "Back"));
        let clicked = self.show_details(&mut menu, session, page.details);
        let typed = self.form.show_draft(ui);
        let clicked = clicked.or(typed).and_then(|event| self.apply(session, event));
        pressed.or(clicked).or(page.is_back_clicked.then_some(Choice::Back))
    }

    fn section(&self) -> Section {
        SECTIONS[self.sections.cursor].0
    }

    fn text(&self, line: TextLine) -> &str {
        &self.texts[line as usize]
    }

    fn all_lines(&self) -> Vec<Line> {
        use Line::Text;
        use TextLine::*;
        match self.section() {
            Section::Host => vec![Text(Name), Text(HostsPassword), Line::Reach, Line::Host],
            Section::Join => vec![Text(Name), Text(Address), Text(Room), Text(Password), Line::Join],
            Section::Find if self.games.is_empty() => vec![Text(Name), Line::Searching],
            Section::Find => [Text(Name)].into_iter().chain((0..self.games.len()).map(Line::Game)).collect(),
        }
    }

    fn fields(&self) -> Vec<Field<Line>> {
        self.all_lines().into_iter().map(|line| self.field(line)).collect()
    }

    fn field(&self, line: Line) -> Field<Line> {
        const JOINING_HELP: &str = "If a race is on, you watch it and join the next.";
        match line {
            Line::Text(text_line) => text_line.field(self.text(text_line)),
            Line::Reach => {
                let words = if self.reach == Reach::Network { "The network" } else { "This computer" };
                Field::picker(line, "Open to", words)
                    .with_help("A game on the network is shown to everybody nearby who looks for one.")
            }
            Line::Host => Field::button(line, "Open the lobby")
                .with_help("You choose the levels there. The game ends when you leave it."),
            Line::Join => Field::button(line, "Join").with_help(JOINING_HELP),
            Line::Game(_) => Field::new(line, "", Widget::Custom { arrows: None, enter: Some("Join") })
                .with_help(JOINING_HELP),
            Line::Searching => Field::new(line, "", Widget::Custom { arrows: None, enter: None })
                .with_help("Some networks hide their computers from each other. Then join by address."),
        }
    }

    /// In the section for joining by address.
    fn point_at(&mut self, line: Line) {
        self.sections.cursor = Section::Join as usize;
        self.form.focus = Side::Details;
        self.form.move_to(self.all_lines().iter().position(|&each| each == line).unwrap_or(0));
    }

    fn search(&mut self) {
        if self.section() != Section::Find {
            return self.stop_searching();
        }
        let start = || GameSearch::start().map_err(|error| ui::sentence(&format!("{error:#}")));
        if let Ok(search) = self.search.get_or_insert_with(start) {
            self.games = search.games();
        }
    }

    fn press(&mut self, session: &mut Session, key: MenuKey) -> Option<Choice> {
        if self.form.focus == Side::List {
            self.sections.step(&mut session.audio, key, SECTIONS.len(), |_| false);
            self.form.move_to(self.first_stop());
        }
        let fields = self.fields();
        let event = self.form.press(&mut session.audio, &fields, key)?;
        self.apply(session, event)
    }

    /// What the player most likely came for.
    fn first_stop(&self) -> usize {
        let is_ready = self.section() == Section::Host
            || (self.section() == Section::Join && !self.text(TextLine::Address).is_empty());
        if is_ready { self.all_lines().len() - 1 } else { 1 }
    }

    fn apply(&mut self, session: &mut Session, event: FormEvent<Line>) -> Option<Choice> {
        match event {
            FormEvent::Typed(Line::Text(text_line), text) => {
                if text_line == TextLine::Name {
                    session.settings.player_name = (!text.trim().is_empty()).then(|| names::player(&text));
                    session.save_settings();
                }
                self.texts[text_line as usize] = text;
            }
            FormEvent::Stepped(Line::Reach, step) => {
                step.cycle(&mut self.reach, &[Reach::Network, Reach::ThisComputer])
            }
            FormEvent::Pressed(Line::Host) => {
                let password = self.text(TextLine::HostsPassword).into();
                return Some(Choice::Host { reach: self.reach, password });
            }
            FormEvent::Pressed(Line::Join) => match self.text(TextLine::Address).parse::<Address>() {
                Ok(address) => return Some(self.join(session, address, self.text(TextLine::Room))),
                Err(problem) => {
                    session.notices.tell(problem);
                    self.point_at(Line::Text(TextLine::Address));
                }
            },
            FormEvent::Pressed(Line::Game(index)) => {
                return Some(self.join(session, self.games[index].address.into(), MAIN_ROOM));
            }
            FormEvent::Closed => return Some(Choice::Back),
            _ => {}
        }
        None
    }

    fn join(&self, session: &Session, address: Address, room: &str) -> Choice {
        let hello =
            Hello { room: room.into(), password: self.text(TextLine::Password).into(), ..Hello::default() };
        let trust = Trust::Pinned(Pins::new(&session.folders));
        Choice::Join(Box::new(Invitation { address, hello, trust, report: |_| () }))
    }

    fn show_details(&mut self, ui: &mut Ui, session: &mut Session, most: Rect) -> Option<FormEvent<Line>> {
        let fields = self.fields();
        let (_, name, about) = SECTIONS[self.sections.cursor];
        let help = match &self.search {
            Some(Err(failure)) => failure,
            _ => &self.form.current(&fields).help,
        };
        let rect = Plate { name, about, help }.show(ui, most, STYLE.on(ui).height_of(fields.len()));
        let shown = self.form.show(ui, &mut session.audio, &fields, STYLE, rect);
        for row in &shown.rows {
            match fields[row.index].id {
                Line::Game(index) => show_game(ui, row, &self.games[index]),
                Line::Searching => {
                    row.label(ui.painter(), [0.0, 0.0], "No game has been found yet…", 16.0, MUTED)
                }
                _ => {}
            }
        }
        shown.event
    }
}

fn show_game(ui: &Ui, row: &Row, game: &FoundGame) {
    let taken = row.value(ui.painter(), 0.0, &game.address.ip().to_string(), 13.0, MUTED);
    let taken = row.value(ui.painter(), taken, game.remark().unwrap_or_default(), 13.0, TEXT);
    row.name(ui.painter(), taken, &game.name);
}
