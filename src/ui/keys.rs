//! Keys drawn as keys, beside what they do.
//! They are named from the player's own bindings, so a hint is never wrong. While touch is in use, no key is named.

use egui::{Align2, Painter, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::canvas::Canvas;
use super::theme::{ACCENT, INK, RAISED, TEXT};
use super::{font, page, text, touch};
use crate::store::settings::{Action, Bindable, Bindings, KeyBindings};
use crate::ui::input::{Input, MenuKey};

const SIZE: f32 = 13.0;
const GAP: f32 = 16.0;
const BUTTON_HEIGHT: f32 = 34.0;

/// What is printed on the key with this name in the settings.
pub fn legend(name: &str) -> &str {
    match name {
        "ArrowUp" => "↑",
        "ArrowDown" => "↓",
        "ArrowLeft" => "←",
        "ArrowRight" => "→",
        "Escape" => "Esc",
        "NumpadEnter" => "Num Enter",
        _ => name.strip_prefix("Key").or(name.strip_prefix("Digit")).unwrap_or(name),
    }
}

/// The legends of the first key of each action.
pub fn of<A: Bindable>(bindings: &Bindings<A>, actions: &[A]) -> String {
    let first = |&action: &A| bindings.keys(action).first().map_or("–", |name| legend(name));
    actions.iter().map(first).collect::<Vec<_>>().join(" ")
}

/// As [`of`] for one action, but a gamepad's button if the player has one in hand.
pub fn in_hand(bindings: &KeyBindings, input: &Input, action: Action) -> String {
    let buttons =
        [(Action::Start, "A"), (Action::Back, "B"), (Action::Restart, "Y"), (Action::Pause, "Start")];
    let button = buttons.iter().find(|(its, _)| *its == action && input.is_pad_in_use);
    button.map_or_else(|| of(bindings, &[action]), |(_, button)| (*button).to_owned())
}

pub fn cap(painter: &Painter, at: Pos2, anchor: Align2, legend: &str) -> Rect {
    let rect = anchor.anchor_size(at, cap_size(painter, legend));
    painter.rect_filled(rect.translate(vec2(0.0, 2.0)), 5, egui::Color32::from_rgb(128, 122, 178));
    painter.rect_filled(rect, 5, TEXT);
    text(painter, rect.center(), Align2::CENTER_CENTER, legend, SIZE - 1.0, INK);
    rect
}

fn cap_size(painter: &Painter, legend: &str) -> Vec2 {
    vec2((width_of(painter, legend, SIZE - 1.0) + 10.0).max(19.0), 17.0)
}

pub fn width_of(painter: &Painter, words: &str, size: f32) -> f32 {
    painter.layout_no_wrap(words.to_owned(), font(size), TEXT).size().x
}

/// The width that [`hints`] takes.
fn hints_width(painter: &Painter, hints: &[(&str, &str)]) -> f32 {
    let width = |(legend, does): &(&str, &str)| {
        cap_size(painter, legend).x + 6.0 + width_of(painter, does, SIZE) + GAP
    };
    hints.iter().map(width).sum::<f32>() - GAP
}

/// A centred row of legends, each with what it does.
pub fn hints(painter: &Painter, center: Pos2, hints: &[(&str, &str)]) {
    if touch::is_in_use(painter.ctx()) {
        return;
    }
    let mut pen = center - vec2(0.5 * hints_width(painter, hints), 0.0);
    for (legend, does) in hints {
        pen.x = cap(painter, pen - vec2(0.0, 1.0), Align2::LEFT_CENTER, legend).right() + 6.0;
        pen.x = text(painter, pen, Align2::LEFT_CENTER, does, SIZE, TEXT).right() + GAP;
    }
}

/// A row of buttons across a panel, each showing the key that also presses it.
/// Returns the action that was pressed, either way.
pub fn buttons(ui: &mut Ui, bindings: &KeyBindings, input: &Input, row: &[(Action, &str)]) -> Option<Action> {
    let legends = Vec::from_iter(row.iter().map(|&(action, _)| in_hand(bindings, input, action)));
    let labelled =
        Vec::from_iter(legends.iter().zip(row).map(|(legend, &(_, does))| (legend.as_str(), does)));
    let foremost = row.iter().position(|&(action, _)| action == Action::Start);
    let clicked = button_row(ui, &labelled, foremost).map(|index| row[index].0);
    clicked.or_else(|| row.iter().map(|&(action, _)| action).rfind(|&action| is_pressed(input, action)))
}

/// By a key of its own, or by the one that means the same in every menu.
fn is_pressed(input: &Input, action: Action) -> bool {
    let by_menu_key = match action {
        Action::Start => input.moved(MenuKey::Accept),
        Action::Back => input.moved(MenuKey::Back),
        _ => false,
    };
    by_menu_key || input.pressed(action)
}

/// As [`buttons`] with any legends, whose keys are the caller's to watch. Returns the one that was clicked.
pub fn plain_buttons(ui: &mut Ui, row: &[(&str, &str)]) -> Option<usize> {
    button_row(ui, row, None)
}

pub fn button_height(ui: &Ui) -> f32 {
    Canvas::of(ui).target(BUTTON_HEIGHT)
}

/// With no key to mark it, the `foremost` is lit.
fn button_row(ui: &mut Ui, row: &[(&str, &str)], foremost: Option<usize>) -> Option<usize> {
    let strip = super::strip(ui, button_height(ui));
    let need = |&button| if touch::is_in_use(ui) { 0.0 } else { hints_width(ui.painter(), &[button]) };
    let needs = Vec::from_iter(row.iter().map(need));
    let mut clicked = None;
    for (index, rect) in page::buttons_across(strip, &needs, 6.0).into_iter().enumerate() {
        let (legend, does) = row[index];
        let is_clicked = if touch::is_in_use(ui) {
            page::button(ui, rect, does, foremost == Some(index))
        } else {
            button_with_key(ui, rect, legend, does)
        };
        if is_clicked {
            clicked = Some(index);
        }
    }
    clicked
}

fn button_with_key(ui: &Ui, rect: Rect, legend: &str, does: &str) -> bool {
    let response = page::sense_button(ui, rect, does);
    let outline = if response.hovered() { Stroke::new(1.5, ACCENT) } else { Stroke::NONE };
    ui.painter().rect(rect, 9, RAISED, outline, egui::StrokeKind::Inside);
    hints(ui.painter(), rect.center(), &[(legend, does)]);
    response.clicked()
}

/// [`hints`] on a plate of their own.
pub fn hint_bar(painter: &Painter, center: Pos2, row: &[(&str, &str)]) {
    if touch::is_in_use(painter.ctx()) {
        return;
    }
    super::plate(painter, Rect::from_center_size(center, vec2(hints_width(painter, row) + 28.0, 34.0)));
    hints(painter, center, row);
}
