//! The page on which a race against rivals or on a split screen is set up:
//! every set and level on the left, and on the right how many rivals, how strong, and whether marbles collide.

use egui::{Align2, Rect, Ui, vec2};

use super::items::Item;
use super::{RivalSetup, title};
use crate::audio::Cue;
use crate::race::rival::Strength;
use crate::race::{Collisions, MAX_RACERS};
use crate::screens::{Next, Route, Screen};
use crate::session::Session;
use crate::session::race_plan::RacePlan;
use crate::session::rival_round::RivalOptions;
use crate::store::progress::Day;
use crate::ui::canvas::Canvas;
use crate::ui::form::{Field, Form, FormEvent, FormStyle, Plate, Step};
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle};
use crate::ui::page::{self, Page, Side};
use crate::ui::theme::{ACCENT, DANGER, INK, TEXT};
use crate::ui::{self, trophy};
use crate::view::cup::POINTS;

const STYLE: FormStyle = FormStyle::WIDE;
/// Of the row of marbles.
const LINE_UP_HEIGHT: f32 = 84.0;
const LOW_LINE_UP_HEIGHT: f32 = 72.0;

/// What the page opens on.
#[derive(Clone, Copy)]
pub enum FirstContest {
    Any,
    Today,
    /// Of the Tour, from 0.
    Cup(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum Line {
    Rivals,
    Strength,
    Collisions,
    Start,
}

pub struct RivalsPage {
    items: Vec<Item>,
    list: List,
    form: Form<Line>,
    options: RivalOptions,
    /// Spent on this page. It seeds the races, so that no two are alike.
    seconds: f64,
}

impl RivalsPage {
    /// On a cup of the Tour, it offers the weakest rivals that have yet to be beaten there.
    pub fn new(first: FirstContest, session: &Session) -> Self {
        let mut form = Form::beside_list();
        form.move_to(Line::Start as usize);
        let items = Item::all(&session.catalog);
        let mut list = List::default();
        let mut strength = Strength::default();
        if let Some(index) = items.iter().position(|item| item.is(first)) {
            list.cursor = index;
            form.focus = Side::Details;
            if let Some(key) = items[index].cup_key() {
                let beaten = session.progress.strongest_beaten(key);
                let stronger = Strength::ALL.into_iter().rev().take_while(|&each| Some(each) != beaten);
                strength = stronger.last().unwrap_or(Strength::Expert);
            }
        }
        Self {
            items,
            list,
            form,
            seconds: 0.0,
            options: RivalOptions {
                players: 1,
                rivals: MAX_RACERS - 1,
                strength,
                collisions: Collisions::On,
            },
        }
    }

    /// For the session's local players, with rivals in all the free seats.
    pub fn for_split_screen(session: &Session) -> Self {
        let page = Self::new(FirstContest::Any, session);
        let players = session.local_players.all().len();
        Self { options: RivalOptions { players, rivals: MAX_RACERS - players, ..page.options }, ..page }
    }

    /// After files have changed. The cursor stays with its name.
    fn read_catalog(&mut self, session: &Session) {
        let items = Item::all(&session.catalog);
        let name = self.items[self.list.cursor].name();
        if items.get(self.list.cursor).is_none_or(|item| item.name() != name) {
            self.list.cursor = items.iter().position(|item| item.name() == name).unwrap_or(0);
        }
        self.items = items;
    }

    fn fields(&self) -> [Field<Line>; 4] {
        let strength_help = match self.options.strength {
            Strength::Novice => "Novices take their time.",
            Strength::Skilled => "Skilled rivals keep a brisk pace. One fall can cost you the race.",
            Strength::Expert => "Experts go flat out, and seldom make a mistake.",
        };
        let collisions = if self.options.collisions == Collisions::On { "On" } else { "Off" };
        let rivals = match self.options.rivals {
            0 => "No rivals".to_owned(),
            count => ui::counted(count, "rival"),
        };
        [
            Field::picker(Line::Rivals, "How many", rivals)
                .with_help("They have the same marble and the same push as you."),
            Field::picker(Line::Strength, "Strength", self.options.strength.name()).with_help(strength_help),
            Field::picker(Line::Collisions, "Collisions", collisions)
                .with_help("With collisions off, the marbles pass through each other."),
            Field::button(Line::Start, "Start").with_help(self.start_help()),
        ]
    }

    fn start_help(&self) -> String {
        if !matches!(self.items[self.list.cursor], Item::Cup { .. }) {
            return "There is one clock for all, so a fall holds you for 5 seconds.".to_owned();
        }
        let racers = self.options.players + self.options.rivals;
        let points = Vec::from_iter(POINTS[..racers].iter().map(u32::to_string)).join(", ");
        format!("The places earn {points} points. Running out of time earns none.")
    }

    fn press(&mut self, session: &mut Session, key: MenuKey) -> Next {
        if self.form.focus == Side::List {
            let is_heading = |index| matches!(self.items[index], Item::Heading(_));
            self.list.step(&mut session.audio, key, self.items.len(), is_heading);
        }
        let fields = self.fields();
        let event = self.form.press(&mut session.audio, &fields, key);
        self.apply(session, event)
    }

    fn apply(&mut self, session: &mut Session, event: Option<FormEvent<Line>>) -> Next {
        match event {
            Some(FormEvent::Stepped(line, step)) => self.change(line, step),
            Some(FormEvent::Pressed(Line::Start)) => return self.start(session),
            Some(FormEvent::Closed) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    fn change(&mut self, line: Line, step: Step) {
        match line {
            Line::Rivals => {
                let fewest = usize::from(!self.options.is_split_screen());
                let counts = Vec::from_iter(fewest..=MAX_RACERS - self.options.players);
                step.cycle(&mut self.options.rivals, &counts);
            }
            Line::Strength => step.cycle(&mut self.options.strength, &Strength::ALL),
            Line::Collisions => step.cycle(&mut self.options.collisions, &[Collisions::On, Collisions::Off]),
            Line::Start => {}
        }
    }

    fn start(&self, session: &mut Session) -> Next {
        let plan = match &self.items[self.list.cursor] {
            Item::Heading(_) => return Next::Stay,
            Item::Today => {
                let today = Day::today();
                let Some(entry) = session.daily.level(today) else {
                    session.notices.flash("The level is still being made");
                    return Next::Stay;
                };
                RacePlan::level(entry).map(|plan| plan.with_day(Some(today)))
            }
            Item::Cup { set, .. } => RacePlan::set(set.clone()),
            Item::Level { entry, .. } => RacePlan::level(entry.clone()),
        };
        let draw = (self.seconds * 1e6) as u64;
        Next::open(
            plan.map(|plan| Route::RivalRace(RivalSetup { plan, options: self.options, draw })),
            session,
        )
    }

    fn show_list(&mut self, ui: &Ui, session: &mut Session, rect: Rect) {
        let place = (ListStyle::CONTENTS, rect);
        let is_heading = |index: usize| matches!(self.items[index], Item::Heading(_));
        for row in
            self.list.show(ui, &mut session.audio, &mut self.form.focus, place, self.items.len(), is_heading)
        {
            let painter = &row.clipped(ui.painter());
            let item = &self.items[row.index];
            let color = if item.is_broken() { DANGER } else { TEXT };
            match item {
                Item::Heading(words) => row.heading(painter, words),
                Item::Today => row.name(painter, 0.0, item.name()),
                Item::Cup { key, .. } => {
                    let mut taken = row.value(painter, 0.0, "Cup", 12.0, ACCENT);
                    if let Some(beaten) = key.and_then(|key| session.progress.strongest_beaten(key)) {
                        let center = row.rect.right_center() - vec2(taken + 18.0, 0.0);
                        painter.circle_filled(center, 11.5, INK);
                        trophy::draw(painter, center, 7.5, Some(beaten));
                        taken += 24.0;
                    }
                    row.label(painter, [0.0, taken], item.name(), 16.0, color);
                }
                Item::Level { is_in_cup, .. } => {
                    row.label(painter, [if *is_in_cup { 14.0 } else { 0.0 }, 0.0], item.name(), 16.0, color);
                }
            }
        }
    }

    fn show_details(&mut self, ui: &mut Ui, session: &mut Session, most: Rect) -> Option<FormEvent<Line>> {
        let fields = self.fields();
        let item = &self.items[self.list.cursor];
        let plate =
            Plate { name: item.name(), about: &item.about(session), help: &self.form.current(&fields).help };
        let height = if Canvas::of(ui) == Canvas::Sideways { LOW_LINE_UP_HEIGHT } else { LINE_UP_HEIGHT };
        let room = plate.show(ui, most, height + STYLE.on(ui).height_of(fields.len()));
        let (line_up, rows) = room.split_top_bottom_at_y(room.top() + height);
        self.show_line_up(ui, session, line_up);
        self.form.show(ui, &mut session.audio, &fields, STYLE, rows).event
    }

    fn show_line_up(&self, ui: &Ui, session: &Session, rect: Rect) {
        let entrants = self.options.entrants(session);
        let width = rect.width() / MAX_RACERS as f32;
        // Upright, the names are too wide to stand in one line.
        let is_staggered = Canvas::of(ui) == Canvas::Upright;
        let name_width = if is_staggered { 1.4 * width } else { width };
        for (seat, entrant) in entrants.iter().enumerate() {
            let across = (seat as f32 - 0.5 * (entrants.len() - 1) as f32) * width;
            let center = rect.center_top() + vec2(across, 28.0);
            entrant.show_badge(ui.painter(), center, (0.5 * width - 2.0).min(21.0));
            let color = if seat < self.options.players { ACCENT } else { TEXT };
            let down = if is_staggered && seat % 2 == 1 { 47.0 } else { 34.0 };
            ui::fitted_text(
                ui.painter(),
                center + vec2(0.0, down),
                Align2::CENTER_CENTER,
                &entrant.name,
                11.0,
                color,
                name_width,
            );
        }
    }
}

impl Screen for RivalsPage {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        if !input.changed.is_empty() {
            self.read_catalog(session);
        }
        self.seconds += input.seconds;
        // F1 starts the race, as in 1998, wherever the cursor is.
        let is_f1 = input.keys.iter().any(|key| key == "F1");
        let next = Next::first(&input.menu, |key| match key {
            MenuKey::Accept if is_f1 => {
                session.audio.cue(Cue::MenuSelect);
                self.start(session)
            }
            _ => self.press(session, key),
        });
        let page = Page::show_in_turn(ui, &mut session.audio, title(self.options), &mut self.form.focus);
        if let Some(rect) = page.list {
            self.show_list(ui, session, rect);
        }
        page::hints(ui, page.foot, input, &self.form.hints(&self.fields(), input, &[], "Back"));
        let clicked = page.details.and_then(|plate| self.show_details(ui, session, plate));
        match next {
            _ if page.is_back_clicked => Next::Back,
            Next::Stay => self.apply(session, clicked),
            next => next,
        }
    }

    fn enter(&mut self, session: &mut Session) {
        self.read_catalog(session);
        session.play_title_song();
    }

    fn takes_codes(&self) -> bool {
        true
    }
}
