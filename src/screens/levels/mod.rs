//! The level menu: every set and level on offer, with its map, its times and what can be done with it.
//! It follows the catalogue as files come and go.

mod actions;
mod buttons;
mod choices;
mod details;
mod facts;
mod items;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Rect, Ui, vec2};

use super::{Next, Screen};
use crate::audio::Cue;
use crate::session::level_recipe::LevelRecipe;
use crate::session::{AuthorRun, Session};
use crate::store::progress::Day;
use crate::store::settings::Action;
use crate::ui::canvas::Canvas;
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle, Row};
use crate::ui::page::{self, Control, Page, Side};
use crate::ui::theme::{ACCENT, DANGER, GOOD, INK, MUTED, TEXT};
use crate::ui::{self, counted, medal};
use choices::{Choice, Selected};
use facts::Facts;
use items::{Card, Item};

const CHOICES: ListStyle = ListStyle { side: Side::Details, row_height: 25.0, follows_mouse: true };
/// The rows of many choices shrink to fit this.
const TALLEST_CHOICES: f32 = 225.0;
const PASTE_KEYS: &str = if cfg!(target_os = "macos") { "Cmd+V" } else { "Ctrl+V" };

pub struct Levels {
    items: Vec<Item>,
    list: List,
    choices: List,
    focus: Side,
    facts: Facts,
    random: LevelRecipe,
    /// Counts round the selected level's warnings.
    warning: usize,
}

impl Levels {
    pub fn new(session: &Session) -> Self {
        Self {
            items: Vec::new(),
            list: List::default(),
            choices: List::default(),
            focus: Side::List,
            facts: Facts::new(session),
            random: LevelRecipe::first_random(),
            warning: 0,
        }
    }

    pub fn on_today(session: &Session) -> Self {
        let items = items::of(&session.catalog);
        let mut list = List::default();
        list.cursor = items.iter().position(|item| matches!(item, Item::Today)).unwrap_or(0);
        Self { items, list, focus: Side::Details, ..Self::new(session) }
    }

    /// The cursor stays on its row, or near where that was.
    fn follow_catalog(&mut self, session: &Session) {
        let old = std::mem::replace(&mut self.items, items::of(&session.catalog));
        let cursor = self.list.cursor;
        let is_same = |&index: &usize| old.get(cursor).is_some_and(|old| self.items[index].is(old));
        if let Some(same) = (0..self.items.len()).filter(is_same).min_by_key(|index| index.abs_diff(cursor)) {
            self.list.cursor = same;
        } else {
            self.focus = Side::List;
            self.list.cursor =
                self.items.iter().take(cursor + 1).rposition(|item| !item.is_heading()).unwrap_or(0);
        }
        self.facts.forget_files();
    }

    fn selected(&mut self, session: &mut Session) -> Selected {
        let item = self.items[self.list.cursor].clone();
        let today = Day::today();
        let (recipe, card) = match &item {
            Item::Today => {
                (Some(LevelRecipe::of_day(today)), session.daily.level(today).map(Card::new).map(Arc::new))
            }
            Item::Random => (Some(self.random.clone()), self.facts.random(self.random.clone())),
            Item::Level { card, .. } => (None, Some(Arc::clone(card))),
            _ => (None, None),
        };
        let author = card.as_ref().map_or(AuthorRun::Searching, |card| self.facts.author(session, card));
        let warnings = card.as_ref().map(|card| self.facts.warnings(card)).unwrap_or_default();
        let day = matches!(item, Item::Today).then_some(today);
        Selected { item, day, recipe, card, author, warnings }
    }

    fn press(&mut self, session: &mut Session, input: &Input, key: MenuKey) -> Next {
        // F1 starts the race, as it does on the title screen.
        let is_f1 = input.pressed(Action::Start) && input.keys.iter().any(|key| key == "F1");
        match (self.focus, key) {
            (_, MenuKey::Accept) if is_f1 => return self.accept(session, 0),
            (Side::Details, MenuKey::Accept) => return self.accept(session, self.choices.cursor),
            (Side::Details, _) => {
                let count = self.selected(session).choices().len();
                self.choices.step(&mut session.audio, key, count, |_| false);
            }
            (Side::List, _) => {
                self.list
                    .step(&mut session.audio, key, self.items.len(), |index| self.items[index].is_heading());
                self.choices.cursor = 0;
                self.warning = 0;
            }
        }
        if self.focus.cross(&mut session.audio, key) { Next::Back } else { Next::Stay }
    }

    fn accept(&mut self, session: &mut Session, index: usize) -> Next {
        let selected = self.selected(session);
        session.audio.cue(Cue::MenuSelect);
        selected.choices().get(index).map_or(Next::Stay, |&choice| self.choose(session, &selected, choice))
    }

    /// Returns whether a row was double-clicked.
    fn show_list(&mut self, ui: &Ui, session: &mut Session, rect: Rect) -> bool {
        let place = (ListStyle::CONTENTS, rect);
        let is_heading = |index: usize| self.items[index].is_heading();
        let rows =
            self.list.show(ui, &mut session.audio, &mut self.focus, place, self.items.len(), is_heading);
        for row in &rows {
            self.show_item(ui, session, row);
        }
        if Canvas::of(ui).is_phone() && rows.iter().any(|row| row.response.clicked()) {
            self.choices.cursor = 0;
        }
        rows.iter().any(|row| row.is_double_clicked)
    }

    fn show_item(&mut self, ui: &Ui, session: &mut Session, row: &Row) {
        let item = &self.items[row.index];
        let painter = &row.clipped(ui.painter());
        let broken = || row.value(painter, 0.0, "broken", 12.0, DANGER);
        match item {
            Item::Heading(name) => row.heading(painter, name),
            Item::Set(card) => {
                let taken = match self.facts.set_best_times(session, card).and_then(|times| times.best) {
                    Some(best) => row.value(painter, 0.0, &best.time.to_string(), 13.0, TEXT),
                    None if card.whole.is_none() => broken(),
                    None => row.value(painter, 0.0, &counted(card.cards.len(), "level"), 12.0, MUTED),
                };
                row.label(painter, [0.0, taken], item.name(), 16.0, ACCENT);
            }
            Item::Level { card, number } => {
                let times = self.facts.times(session, card).unwrap_or_default();
                let mut taken = if card.playable().is_none() { broken() } else { 0.0 };
                if let Some(best) = &times.best {
                    taken = row.value(painter, 0.0, &best.time.to_string(), 13.0, TEXT);
                    if let Some(earned) = times.medal(card) {
                        let center = row.rect.right_center() - vec2(70.0, 0.0);
                        painter.circle_filled(center, 9.0, INK);
                        medal::draw(painter, center, 8.0, earned, true);
                        taken = 74.0;
                    }
                }
                let indent = number.map_or(0.0, |number| {
                    row.label(painter, [2.0, 0.0], &number.to_string(), 12.0, MUTED);
                    if number < 100 { 20.0 } else { 28.0 }
                });
                row.label(painter, [indent, taken], item.name(), 16.0, TEXT);
            }
            Item::New | Item::Folder => {
                row.label(
                    painter,
                    [0.0, 0.0],
                    if matches!(item, Item::New) { "+" } else { "→" },
                    15.0,
                    ACCENT,
                );
                row.label(painter, [20.0, 0.0], item.name(), 16.0, TEXT);
            }
            Item::Today => {
                let taken = match session.progress.streak(Day::today()) {
                    0 => 0.0,
                    days => row.value(painter, 0.0, &counted(days, "day"), 12.0, GOOD),
                };
                row.name(painter, taken, item.name());
            }
            Item::Random => row.name(painter, 0.0, item.name()),
        }
    }

    /// Returns the index of a choice that was clicked.
    fn show_details(&mut self, ui: &mut Ui, session: &mut Session, plate: Rect) -> Option<usize> {
        ui::plate(ui.painter(), plate);
        let selected = self.selected(session);
        let choices = selected.choices();
        let is_on_warnings =
            self.focus == Side::Details && choices.get(self.choices.cursor) == Some(&Choice::Warnings);
        let view = details::Details { selected: &selected, warning: is_on_warnings.then_some(self.warning) };
        let canvas = Canvas::of(ui);
        let inner = plate.shrink(canvas.padding());
        if canvas.is_phone() {
            let (above, buttons) =
                inner.split_top_bottom_at_y(inner.bottom() - buttons::height(canvas, choices.len()));
            view.show(ui, session, &mut self.facts, above.with_max_y(above.bottom() - buttons::GAP));
            return self.show_buttons(ui, &selected, buttons);
        }
        let room = view.show(ui, session, &mut self.facts, inner);
        self.show_choices(ui, session, &selected, room)
    }

    /// At the foot of `room`.
    fn show_choices(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        selected: &Selected,
        room: Rect,
    ) -> Option<usize> {
        let choices = selected.choices();
        let row_height = CHOICES.row_height.min(TALLEST_CHOICES / choices.len() as f32);
        let rect = room.with_min_y(room.bottom() - choices.len() as f32 * row_height);
        ui.painter().hline(rect.x_range(), rect.top() - 6.0, ui::theme::EDGE);
        let place = (ListStyle { row_height, ..CHOICES }, rect);
        let rows =
            self.choices.show(ui, &mut session.audio, &mut self.focus, place, choices.len(), |_| false);
        for row in &rows {
            let color = match choices[row.index] {
                choice if selected.hindrance(choice).is_some() => MUTED.gamma_multiply(0.6),
                Choice::Warnings => ACCENT,
                _ => TEXT,
            };
            row.label(ui.painter(), [0.0, 0.0], &selected.label(choices[row.index]), 16.0, color);
        }
        rows.iter().find(|row| row.response.clicked()).map(|row| row.index)
    }
}

impl Screen for Levels {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        if !input.changed.is_empty() {
            self.follow_catalog(session);
        }
        let next = Next::first(&input.menu, |key| self.press(session, input, key));
        let page = Page::show_in_turn(ui, &mut session.audio, "Levels", &mut self.focus);
        let is_double_clicked = page.list.is_some_and(|rect| self.show_list(ui, session, rect));
        let clicked = page.details.and_then(|plate| self.show_details(ui, session, plate));
        let accept = if self.focus == Side::List { "Select" } else { "Go" };
        let mut hints = vec![(Control::UpDown, "Move"), (Control::Accept, accept), (Control::Back, "Back")];
        if !input.is_pad_in_use {
            hints.insert(2, (Control::Other { key: PASTE_KEYS, button: "" }, "Open a code"));
        }
        page::hints(ui, page.foot, input, &hints);
        match clicked.or(is_double_clicked.then_some(0)) {
            Some(index) => self.accept(session, index),
            None if page.is_back_clicked => Next::Back,
            None => next,
        }
    }

    fn enter(&mut self, session: &mut Session) {
        session.play_title_song();
        self.follow_catalog(session);
        self.facts.forget_records();
    }

    fn takes_codes(&self) -> bool {
        true
    }
}
