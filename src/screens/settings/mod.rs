//! The settings menu. A change takes effect at once,
//! and all of them are saved on leaving.

mod keys;
mod options;
mod rebinding;
#[cfg(test)]
mod tests;
mod text;

use egui::{Pos2, Rect, Ui};

use super::{Next, Screen};
use crate::base::names;
use crate::platform::abilities::HAS_FOLDERS;
use crate::session::Session;
use crate::store::settings::Action;
use crate::ui;
use crate::ui::canvas::Canvas;
use crate::ui::form::{Field, Form, FormEvent, FormStyle, Plate, Step};
use crate::ui::input::{Input, MenuKey};
use crate::ui::list::{List, ListStyle};
use crate::ui::page::{self, Control, Page, Side};
use crate::ui::theme::MUTED;
use keys::{Keys, KeysPages};
use options::{SECTIONS, SettingKind, SettingsSection};

const KEYS: FormStyle = FormStyle { row_height: 25.0, ..FormStyle::WIDE };
const CONTENTS: ListStyle = ListStyle { row_height: 32.0, ..ListStyle::CONTENTS };

pub struct SettingsScreen {
    /// The sections, and after them the keys.
    list: List,
    /// Its fields are known by their row.
    form: Form<usize>,
    keys: KeysPages,
    /// A phone has no keys to bind, and no file to edit.
    is_on_phone: bool,
}

impl Default for SettingsScreen {
    fn default() -> Self {
        Self {
            list: List::default(),
            form: Form::beside_list(),
            keys: KeysPages::default(),
            is_on_phone: false,
        }
    }
}

impl SettingsScreen {
    /// `None` on the page of keys.
    fn section(&self) -> Option<&'static SettingsSection> {
        SECTIONS.get(self.list.cursor)
    }

    fn page_count(&self) -> usize {
        SECTIONS.len() + if self.is_on_phone { 0 } else { self.keys.0.len() }
    }

    /// Which page of keys it is on.
    fn game(&self) -> usize {
        self.list.cursor.saturating_sub(SECTIONS.len())
    }

    fn keys(&self) -> &dyn Keys {
        &*self.keys.0[self.game()]
    }

    fn keys_mut(&mut self) -> &mut dyn Keys {
        &mut *self.keys.0[self.game()]
    }

    fn is_on_keys(&self) -> bool {
        self.form.focus == Side::Details && self.section().is_none()
    }

    fn fields(&self, session: &mut Session) -> Vec<Field<usize>> {
        let Some(section) = self.section() else { return self.keys().fields() };
        section
            .options
            .iter()
            .enumerate()
            .filter(|(_, setting)| setting.is_offered())
            .map(|(row, setting)| setting.field(row, &mut session.settings))
            .collect()
    }

    fn press(&mut self, session: &mut Session, key: MenuKey) -> Next {
        if self.form.focus == Side::List {
            self.list.step(&mut session.audio, key, self.page_count(), |_| false);
            self.form.move_to(0);
        }
        let fields = self.fields(session);
        match self.form.press(&mut session.audio, &fields, key) {
            Some(FormEvent::Closed) => return Next::Back,
            Some(event) => self.apply(session, event),
            None => {}
        }
        Next::Stay
    }

    fn apply(&mut self, session: &mut Session, event: FormEvent<usize>) {
        let Some(section) = self.section() else {
            match event {
                FormEvent::Stepped(_, step) => self.keys_mut().step(step),
                FormEvent::Pressed(row) => self.keys_mut().press(session, row),
                _ => {}
            }
            return;
        };
        match event {
            FormEvent::Stepped(row, step) => match &section.options[row].kind {
                // Left is off and right is on, so that a held key does not flicker the full screen.
                SettingKind::Switch(flag) => *flag(&mut session.settings) = step == Step::Next,
                SettingKind::Slider(slider) => slider.step(&mut session.settings, step),
                SettingKind::Choice(choice) => choice.step(&mut session.settings, step),
                SettingKind::Text(_) => text::step_soundfont(session, step),
                SettingKind::Button(_) => {}
            },
            FormEvent::Slid(row, share) => {
                if let SettingKind::Slider(slider) = &section.options[row].kind {
                    slider.slide_to(&mut session.settings, share);
                }
            }
            FormEvent::Typed(row, typed) => {
                if let SettingKind::Text(text) = section.options[row].kind
                    && !text.set(session, &typed)
                {
                    self.form.refuse_text();
                }
            }
            FormEvent::Pressed(row) => {
                if let SettingKind::Button(act) = section.options[row].kind {
                    act(session);
                }
            }
            FormEvent::Closed => {}
        }
    }

    fn show_list(&mut self, ui: &mut Ui, session: &mut Session, rect: Rect) {
        let place = (CONTENTS, rect);
        let count = self.page_count();
        for row in self.list.show(ui, &mut session.audio, &mut self.form.focus, place, count, |_| false) {
            let mut names =
                SECTIONS.iter().map(|section| section.name).chain(self.keys.0.iter().map(|keys| keys.name()));
            row.name(ui.painter(), 0.0, names.nth(row.index).unwrap_or_default());
            if row.response.clicked() {
                self.form.move_to(0);
            }
        }
        if self.is_on_phone || !HAS_FOLDERS {
            return;
        }
        let note = format!(
            "Saved when you leave, in a file that you can also edit:\n{}",
            names::shown(&session.folders.settings_file)
        );
        let galley = ui.painter().layout(note, ui::font(12.0), MUTED, rect.width() - 2.0 * ui::list::INSET);
        let corner = rect.left_bottom() + egui::vec2(ui::list::INSET, -galley.size().y - 6.0);
        ui.painter().galley(corner, galley, MUTED);
    }

    fn show_details(&mut self, ui: &mut Ui, session: &mut Session, most: Rect) -> Option<FormEvent<usize>> {
        let fields = self.fields(session);
        let help = &self.form.current(&fields).help;
        let Some(section) = self.section() else {
            let about = "They go by position, and are named as on a US keyboard";
            let rect =
                Plate { name: self.keys().name(), about, help }.show(ui, most, KEYS.height_of(fields.len()));
            let shown = self.form.show(ui, &mut session.audio, &fields, KEYS, rect);
            for row in &shown.rows {
                self.keys_mut().show(ui, session, row);
            }
            return shown.event;
        };
        let style = FormStyle::WIDE.on(ui);
        let plate = Plate { name: section.name, about: section.about, help };
        let rect = plate.show(ui, most, style.height_of(fields.len()));
        self.form.show(ui, &mut session.audio, &fields, style, rect).event
    }

    fn show_hints(&self, ui: &Ui, session: &mut Session, input: &Input, at: Pos2) {
        if self.keys().is_awaiting() {
            return page::hints(ui, at, input, &[(Control::Back, "Cancel")]);
        }
        let clear = (Control::Other { key: "Delete", button: "X" }, "Clear");
        let extra = self.is_on_keys().then_some(clear);
        page::hints(ui, at, input, &self.form.hints(&self.fields(session), input, extra.as_slice(), "Back"));
    }
}

impl Screen for SettingsScreen {
    fn frame(&mut self, ui: &mut Ui, session: &mut Session, input: &Input) -> Next {
        self.is_on_phone = Canvas::of(ui).is_phone();
        let was_awaiting = self.keys().is_awaiting();
        let next = if was_awaiting {
            self.keys_mut().listen(ui, session, input);
            Next::Stay
        } else {
            Next::first(&input.menu, |key| self.press(session, key))
        };
        let is_clearing = input.pressed(Action::GiveUp) || input.keys.iter().any(|key| key == "Delete");
        if is_clearing && !was_awaiting && self.is_on_keys() {
            let row = self.form.current(&self.keys().fields()).id;
            self.keys_mut().clear(session, row);
        }

        // While a key or a text is awaited, the mouse must not take the cursor elsewhere.
        let is_busy = was_awaiting || self.keys().is_awaiting() || self.form.is_typing();
        let mut menu = ui::typing::menu_beside(ui, is_busy);
        let list_height = self.page_count() as f32 * Canvas::of(ui).target(CONTENTS.row_height);
        let page = Page::show(&menu, &mut session.audio, "Settings", list_height);
        self.show_list(&mut menu, session, page.list);
        self.show_hints(ui, session, input, page.foot);
        let clicked = self.show_details(&mut menu, session, page.details);
        let typed = self.form.show_draft(ui);
        if let Some(event) = clicked.or(typed) {
            self.apply(session, event);
        }

        let next = if page.is_back_clicked { Next::Back } else { next };
        if matches!(next, Next::Back) {
            session.save_settings();
        }
        next
    }

    fn is_see_through(&self) -> bool {
        true
    }

    /// Whatever song is playing goes on.
    fn enter(&mut self, _: &mut Session) {}

    fn takes_every_key(&self) -> bool {
        self.keys().is_awaiting()
    }
}
