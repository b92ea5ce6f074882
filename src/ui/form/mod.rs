//! The one form behind every page of options. A page lists its [`Field`]s and acts on [`FormEvent`]s;
//! the form has the cursor, the keys, the mouse, the typing, the sounds and the hints.
//!
//! Up and Down move, and Left and Right change a value. A click changes a value, or presses a button.
//! Enter does as a click does, unless the page has a default button.

mod field;
mod layout;
mod widgets;

use egui::{Rect, Ui};

use super::input::{Input, MenuKey};
use super::list::{self, List, Row};
use super::page::{Control, Side};
use super::touch;
use super::typing::{self, TypingEnd};
use crate::audio::{Audio, Cue};
pub use field::{Field, FormEvent, Step, Text, Widget};
pub use layout::{FormStyle, Plate};

pub struct Form<Id> {
    /// On a page with a list beside the form, which of the two has the keys.
    pub focus: Side,
    has_list: bool,
    /// What Enter presses from any row that is not a button.
    default_button: Option<Id>,
    rows: List,
    draft: Option<TypedText<Id>>,
    /// The draft that Enter has just ended, in case the page refuses it.
    entered: Option<TypedText<Id>>,
    /// The value on the cursor's row, where a draft is shown.
    value_rect: Rect,
}

/// A text that is being typed.
struct TypedText<Id> {
    id: Id,
    label: String,
    text: String,
    most_letters: usize,
    is_new: bool,
}

pub struct ShownForm<Id> {
    /// Those in sight, for the page to draw more on.
    pub rows: Vec<Row>,
    pub event: Option<FormEvent<Id>>,
}

impl<Id: Copy + PartialEq> Form<Id> {
    /// For a page on which nothing else takes the keys.
    pub fn alone() -> Self {
        Self {
            focus: Side::Details,
            has_list: false,
            default_button: None,
            rows: List::default(),
            draft: None,
            entered: None,
            value_rect: Rect::NOTHING,
        }
    }

    /// For the right of a page. The list on its left has the keys at first, and the page moves that list's cursor.
    pub fn beside_list() -> Self {
        Self { focus: Side::List, has_list: true, ..Self::alone() }
    }

    pub fn with_default_button(self, id: Id) -> Self {
        Self { default_button: Some(id), ..self }
    }

    pub fn move_to(&mut self, row: usize) {
        self.rows = List::default();
        self.rows.cursor = row;
    }

    /// The field under the cursor. A form has at least one, and its first is never read-only.
    pub fn current<'a>(&self, fields: &'a [Field<Id>]) -> &'a Field<Id> {
        &fields[self.cursor_among(fields)]
    }

    pub fn is_typing(&self) -> bool {
        self.draft.is_some()
    }

    /// Call it on [`FormEvent::Typed`] if the text will not do. After Enter, the player can then correct it.
    pub fn refuse_text(&mut self) {
        self.draft = self.entered.take();
    }

    pub fn press(&mut self, audio: &mut Audio, fields: &[Field<Id>], key: MenuKey) -> Option<FormEvent<Id>> {
        if self.is_typing() {
            return self.press_in_draft(key);
        }
        if self.focus == Side::List {
            return self.focus.cross(audio, key).then_some(FormEvent::Closed);
        }
        self.rows.cursor = self.cursor_among(fields);
        let field = self.current(fields);
        let has_arrows = field.arrows_hint().is_some();
        match key {
            MenuKey::Left if has_arrows => Some(stepped(audio, field.id, Step::Previous)),
            MenuKey::Right if has_arrows => Some(stepped(audio, field.id, Step::Next)),
            MenuKey::Accept => self.activate(audio, self.enter_target(fields)),
            MenuKey::Left | MenuKey::Back if self.has_list => {
                self.focus.cross(audio, key);
                None
            }
            MenuKey::Back => {
                audio.cue(Cue::MenuBack);
                Some(FormEvent::Closed)
            }
            _ => {
                self.rows.step(audio, key, fields.len(), |index| fields[index].is_read_only());
                None
            }
        }
    }

    /// Draws the rows in `rect`, and lets the mouse at them.
    pub fn show(
        &mut self,
        ui: &Ui,
        audio: &mut Audio,
        fields: &[Field<Id>],
        style: FormStyle,
        rect: Rect,
    ) -> ShownForm<Id> {
        self.rows.cursor = self.cursor_among(fields);
        let style = style.on(ui);
        let list_style =
            list::ListStyle { side: Side::Details, row_height: style.row_height, follows_mouse: true };
        let is_skipped = |index: usize| fields[index].is_read_only();
        let rows = self.rows.show(ui, audio, &mut self.focus, (list_style, rect), fields.len(), is_skipped);
        let mut event = None;
        for row in &rows {
            let field = &fields[row.index];
            let change = widgets::show(ui, style, row, field);
            // A finger has not pointed at the row first, as a mouse has.
            if change.is_some() && touch::is_in_use(ui) {
                self.rows.cursor = row.index;
                self.focus = Side::Details;
            }
            match change {
                Some(FormEvent::Stepped(id, step)) => event = Some(stepped(audio, id, step)),
                Some(slid) => event = Some(slid),
                None if row.response.clicked() => event = self.activate(audio, field),
                None => {}
            }
            if row.index == self.rows.cursor {
                self.value_rect = style.value_rect(row);
            }
        }
        ShownForm { rows, event }
    }

    /// Call it last, and on the whole window: the rest of the page is drawn in [`typing::menu_beside`].
    /// A click elsewhere ends the typing. A finger gets a panel of its own, with buttons for that.
    pub fn show_draft(&mut self, ui: &mut Ui) -> Option<FormEvent<Id>> {
        self.entered = None;
        let draft = self.draft.as_mut()?;
        let is_new = std::mem::take(&mut draft.is_new);
        if typing::is_apart(ui) {
            return match typing::ask(ui, &draft.label, &mut draft.text, draft.most_letters)? {
                TypingEnd::Done => self.press_in_draft(MenuKey::Accept),
                TypingEnd::Cancelled => self.press_in_draft(MenuKey::Back),
            };
        }
        if !typing::show(ui, self.value_rect, &mut draft.text, draft.most_letters, is_new) {
            return None;
        }
        self.draft.take().map(|draft| FormEvent::Typed(draft.id, draft.text))
    }

    /// What each key does just now. `extra` are the page's own, and `back` is its word for leaving.
    pub fn hints<'a>(
        &self,
        fields: &'a [Field<Id>],
        input: &Input,
        extra: &[(Control<'a>, &'a str)],
        back: &'a str,
    ) -> Vec<(Control<'a>, &'a str)> {
        if self.is_typing() {
            return typing::hints(input);
        }
        let mut hints = vec![(Control::UpDown, "Move")];
        if self.focus == Side::List {
            hints.push((Control::Accept, "Select"));
        } else {
            hints.extend(self.current(fields).arrows_hint().map(|does| (Control::LeftRight, does)));
            hints.extend(self.enter_target(fields).enter_hint().map(|does| (Control::Accept, does)));
        }
        hints.extend(extra);
        hints.push((Control::Back, back));
        hints
    }

    /// Rows come and go, and can turn read-only under the cursor.
    fn cursor_among(&self, fields: &[Field<Id>]) -> usize {
        match fields.get(self.rows.cursor) {
            Some(field) if !field.is_read_only() => self.rows.cursor,
            _ => 0,
        }
    }

    fn enter_target<'a>(&self, fields: &'a [Field<Id>]) -> &'a Field<Id> {
        let current = self.current(fields);
        if matches!(current.widget, Widget::Button) {
            return current;
        }
        fields.iter().find(|field| Some(field.id) == self.default_button).unwrap_or(current)
    }

    /// What Enter or a click does to a field.
    fn activate(&mut self, audio: &mut Audio, field: &Field<Id>) -> Option<FormEvent<Id>> {
        match &field.widget {
            Widget::Picker(_) | Widget::Switch(false) => Some(stepped(audio, field.id, Step::Next)),
            Widget::Switch(true) => Some(stepped(audio, field.id, Step::Previous)),
            Widget::Button | Widget::Custom { enter: Some(_), .. } => {
                audio.cue(Cue::MenuSelect);
                Some(FormEvent::Pressed(field.id))
            }
            Widget::Text(Text { value, most_letters, .. })
            | Widget::PickerOrText(Text { value, most_letters, .. }) => {
                audio.cue(Cue::MenuSelect);
                self.draft = Some(TypedText {
                    id: field.id,
                    label: field.label.clone(),
                    text: value.clone(),
                    most_letters: *most_letters,
                    is_new: true,
                });
                None
            }
            Widget::Slider { .. } | Widget::ReadOnly(_) | Widget::Custom { enter: None, .. } => None,
        }
    }

    fn press_in_draft(&mut self, key: MenuKey) -> Option<FormEvent<Id>> {
        let mut draft = self.draft.take()?;
        match key {
            MenuKey::Back => None,
            MenuKey::Accept => {
                let event = FormEvent::Typed(draft.id, draft.text.clone());
                self.entered = Some(draft);
                Some(event)
            }
            _ => {
                typing::spell(&mut draft.text, key, draft.most_letters);
                self.draft = Some(draft);
                None
            }
        }
    }
}

fn stepped<Id>(audio: &mut Audio, id: Id, step: Step) -> FormEvent<Id> {
    audio.cue(Cue::MenuMove);
    FormEvent::Stepped(id, step)
}
