//! A row's text while it is being changed:
//! a keyboard types it, and a gamepad spells it as on an arcade machine.

use egui::{Align2, Rect, TextEdit, Ui};

use super::canvas::Canvas;
use super::form::Step;
use super::handheld;
use super::keys;
use super::page::{self, Control};
use super::theme::{ACCENT, INK};
use super::touch;
use crate::ui::input::{Input, MenuKey};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz -:.0123456789";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypingEnd {
    Done,
    Cancelled,
}

/// The keyboard's arrows belong to the field, and do not come here.
pub fn spell(draft: &mut String, key: MenuKey, most_letters: usize) {
    match key {
        MenuKey::Up | MenuKey::Down => {
            let mut letter = draft.pop().unwrap_or_default();
            let step = if key == MenuKey::Up { Step::Next } else { Step::Previous };
            step.cycle(&mut letter, &Vec::from_iter(LETTERS.chars()));
            draft.push(letter);
        }
        MenuKey::Right if draft.chars().count() < most_letters => {
            draft.push(match draft.chars().next_back() {
                None => 'A',
                Some('0'..='9' | '.' | ':') => '0',
                Some(_) => 'a',
            })
        }
        MenuKey::Left => {
            draft.pop();
        }
        _ => {}
    }
}

/// Returns whether the mouse was clicked elsewhere.
pub fn show(ui: &mut Ui, rect: Rect, draft: &mut String, most_letters: usize, is_new: bool) -> bool {
    let id = egui::Id::unique("typing");
    if is_new {
        // Puts the text cursor at the end.
        TextEdit::store_state(ui.ctx(), id, Default::default());
    }
    let field = TextEdit::singleline(draft).id(id).font(super::font(15.0)).return_key(None);
    let response = ui.place(rect, field.char_limit(most_letters).align(Align2::LEFT_CENTER));
    if !response.has_focus() {
        response.request_focus();
    }
    !is_new && response.clicked_elsewhere()
}

/// Whether a text is typed with [`ask`], and not in its own place.
pub fn is_apart(ui: &Ui) -> bool {
    touch::is_in_use(ui) || Canvas::of(ui).is_phone()
}

/// Asks for a text at the top of the window, where a touch screen's keyboard does not hide it, and dims the rest.
/// Returns the button that was pressed. Enter and Esc are the caller's to watch.
pub fn ask(ui: &Ui, label: &str, draft: &mut String, most_letters: usize) -> Option<TypingEnd> {
    ui.painter().rect_filled(ui.viewport_rect(), 0, INK.gamma_multiply(0.7));
    let width = if Canvas::of(ui) == Canvas::Sideways { 560.0 } else { 360.0 };
    super::panel(ui, "typing panel", Align2::CENTER_TOP, page::room(ui).center_top(), width, |ui| {
        super::paragraph(ui, label, 14.0, ACCENT);
        super::in_halves(
            ui,
            |ui| super::name_field(ui, draft, most_letters),
            |ui| {
                let strip = super::strip(ui, keys::button_height(ui));
                let buttons = [(TypingEnd::Cancelled, "Cancel"), (TypingEnd::Done, "Done")];
                handheld::buttons(ui, strip, &buttons, |ending| ending == TypingEnd::Done)
            },
        )
    })
}

/// Where to draw the rest of the page. While it `is_busy`, the mouse cannot take its cursor elsewhere.
pub fn menu_beside(ui: &mut Ui, is_busy: bool) -> Ui {
    let mut menu = page::inside(ui, ui.max_rect());
    if is_busy {
        menu.visuals_mut().disabled_alpha = 1.0;
        menu.disable();
    }
    menu
}

pub fn hints(input: &Input) -> Vec<(Control<'static>, &'static str)> {
    let spelling = [(Control::UpDown, "Letter"), (Control::LeftRight, "Remove, add")];
    let spelling = spelling.into_iter().filter(|_| input.is_pad_in_use);
    spelling.chain([(Control::Accept, "Done"), (Control::Back, "Cancel")]).collect()
}
