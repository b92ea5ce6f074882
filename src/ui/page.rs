//! The layout that the level menu, the records and the settings share:
//! a list on the left under the way back, its details on the right, and the controls at the foot.
//! On a phone that is upright, the list is above the details or takes turns with them.

use egui::{Align2, Pos2, Rect, Response, Sense, Ui, UiBuilder, pos2, vec2};

use super::canvas::Canvas;
use super::keys;
use super::theme::{ACCENT, EDGE, INK, MUTED, RAISED, TEXT};
use crate::audio::{Audio, Cue};
use crate::ui::input::{Input, MenuKey};

/// The height that [`heading`] takes.
pub const HEADING: f32 = 54.0;
/// The height of a plate's title, with the way back.
pub const HEADER: f32 = 50.0;
pub const BUTTON_TEXT: f32 = 15.0;
const LARGEST: egui::Vec2 = vec2(840.0, 520.0);
const LIST_SHARE: f32 = 0.32;
const FOOT: f32 = 42.0;
/// Between two plates.
pub const GAP: f32 = 8.0;
/// Round the rows of a titled plate.
const LIST_PADDING: egui::Vec2 = vec2(10.0, 7.0);

/// The half of a page that the keys are on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    List,
    Details,
}

/// What a hint names: a key, or a button if the player has a gamepad in hand.
#[derive(Clone, Copy)]
pub enum Control<'a> {
    UpDown,
    LeftRight,
    Accept,
    Back,
    Other { key: &'a str, button: &'a str },
}

pub struct Page<Room = Rect> {
    /// The room for the list's rows.
    pub list: Room,
    /// The whole plate, which the screen draws, as tall as it needs.
    pub details: Room,
    pub foot: Pos2,
    pub is_back_clicked: bool,
}

impl Page {
    /// With both sides always in sight. Above the details, the list gets `list_height`.
    pub fn show(ui: &Ui, audio: &mut Audio, title: &str, list_height: f32) -> Self {
        let room = room(ui);
        let canvas = Canvas::of(ui);
        let whole = Rect::from_center_size(room.center(), room.size().min(LARGEST + vec2(0.0, FOOT)));
        let (plate, details) = if canvas == Canvas::Upright {
            one_above_the_other(room, HEADER + list_height + 2.0 * LIST_PADDING.y)
        } else {
            let bottom = whole.bottom() - if canvas.is_phone() { 0.0 } else { FOOT };
            let (left, right) = whole.with_max_y(bottom).split_left_right_at_fraction(LIST_SHARE);
            (left, right.with_min_x(right.left() + GAP))
        };
        let (list, is_back_clicked) = titled_plate(ui, audio, plate, title);
        Self { list, details, foot: pos2(whole.center().x, whole.bottom() - 17.0), is_back_clicked }
    }
}

impl Page<Option<Rect>> {
    /// For a long list. A phone that is upright shows only the side that has the `focus`,
    /// and its way back leads from the details to the list.
    pub fn show_in_turn(ui: &Ui, audio: &mut Audio, title: &str, focus: &mut Side) -> Self {
        if Canvas::of(ui) != Canvas::Upright {
            let Page { list, details, foot, is_back_clicked } = Page::show(ui, audio, title, 0.0);
            return Self { list: Some(list), details: Some(details), foot, is_back_clicked };
        }
        let room = room(ui);
        let foot = room.center_bottom();
        if *focus == Side::List {
            let (list, is_back_clicked) = titled_plate(ui, audio, room, title);
            return Self { list: Some(list), details: None, foot, is_back_clicked };
        }
        let (header, details) = one_above_the_other(room, HEADER);
        if titled_plate(ui, audio, header, title).1 {
            *focus = Side::List;
        }
        Self { list: None, details: Some(details), foot, is_back_clicked: false }
    }
}

/// Two plates in `room`, of which the upper has this height.
pub fn one_above_the_other(room: Rect, height: f32) -> (Rect, Rect) {
    let (upper, lower) = room.split_top_bottom_at_y(room.top() + height);
    (upper, lower.with_min_y(lower.top() + GAP))
}

impl Side {
    /// Crosses over if that is what the key means. Returns whether it means leaving the page.
    pub fn cross(&mut self, audio: &mut Audio, key: MenuKey) -> bool {
        match (*self, key) {
            (Self::List, MenuKey::Accept | MenuKey::Right) => {
                *self = Self::Details;
                audio.cue(Cue::MenuSelect);
            }
            (Self::List, MenuKey::Back) | (Self::Details, MenuKey::Back | MenuKey::Left) => {
                audio.cue(Cue::MenuBack);
                return std::mem::take(self) == Self::List;
            }
            _ => {}
        }
        false
    }
}

impl<'a> Control<'a> {
    pub fn legend(self, input: &Input) -> &'a str {
        let (key, button) = match self {
            Self::UpDown => ("↑ ↓", "↑ ↓"),
            Self::LeftRight => ("← →", "← →"),
            Self::Accept => ("Enter", "A"),
            Self::Back => ("Esc", "B"),
            Self::Other { key, button } => (key, button),
        };
        if input.is_pad_in_use { button } else { key }
    }
}

/// Returns the room under the title, and whether the way back was clicked.
pub fn titled_plate(ui: &Ui, audio: &mut Audio, plate: Rect, title: &str) -> (Rect, bool) {
    super::plate(ui.painter(), plate);
    let back = if Canvas::of(ui).is_phone() {
        Rect::from_min_size(plate.min + vec2(6.0, 6.0), vec2(48.0, 38.0))
    } else {
        Rect::from_min_size(plate.min + vec2(10.0, 10.0), vec2(32.0, 30.0))
    };
    let is_back_clicked = button(ui, back, "←", false);
    if is_back_clicked {
        audio.cue(Cue::MenuBack);
    }
    super::text(ui.painter(), back.right_center() + vec2(12.0, 0.0), Align2::LEFT_CENTER, title, 24.0, TEXT);
    if plate.height() > HEADER {
        ui.painter().hline(plate.x_range().shrink(10.0), plate.top() + HEADER, EDGE);
    }
    (plate.with_min_y(plate.top() + HEADER).shrink2(LIST_PADDING), is_back_clicked)
}

/// The safe area within its margins. One too tiny to hold the canvas shows the middle of it.
pub fn room(ui: &Ui) -> Rect {
    let canvas = Canvas::of(ui);
    let size = ui.max_rect().size().max(canvas.size());
    Rect::from_center_size(ui.max_rect().center(), size).shrink(canvas.margin())
}

/// `count` equal cells that fill `rect`, row by row.
pub fn cells(rect: Rect, count: usize, columns: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let columns = columns.max(1);
    let gap = egui::Vec2::splat(gap);
    let pitch = (rect.size() + gap) / vec2(columns as f32, count.div_ceil(columns) as f32);
    let corner =
        move |index: usize| rect.min + pitch * vec2((index % columns) as f32, (index / columns) as f32);
    (0..count).map(move |index| Rect::from_min_size(corner(index), pitch - gap))
}

/// Buttons that fill `strip`: of one width if each then has what it `needs`, and else with the same margins.
pub fn buttons_across(strip: Rect, needs: &[f32], gap: f32) -> Vec<Rect> {
    let count = needs.len() as f32;
    let even = (strip.width() + gap) / count - gap;
    let do_all_fit = needs.iter().all(|&need| need <= even);
    let margins = even - needs.iter().sum::<f32>() / count;
    let mut left = strip.left();
    let button = |need: &f32| {
        let width = if do_all_fit { even } else { need + margins };
        let rect = strip.with_min_x(left).with_max_x(left + width);
        left += width + gap;
        rect
    };
    needs.iter().map(button).collect()
}

/// A phone has no room for them.
pub fn hints(ui: &Ui, center: Pos2, input: &Input, row: &[(Control, &str)]) {
    if Canvas::of(ui).is_phone() {
        return;
    }
    let row = Vec::from_iter(row.iter().map(|(control, does)| (control.legend(input), *does)));
    keys::hint_bar(ui.painter(), center, &row);
}

/// Returns whether it was clicked. It never takes egui's focus, so Enter presses only what is lit.
pub fn button(ui: &Ui, rect: Rect, label: &str, is_lit: bool) -> bool {
    button_with_size(ui, rect, label, BUTTON_TEXT, is_lit)
}

/// As [`button`], with a label of this `size`.
pub fn button_with_size(ui: &Ui, rect: Rect, label: &str, size: f32, is_lit: bool) -> bool {
    let response = sense_button(ui, rect, label);
    let (fill, color) = match (is_lit, response.hovered()) {
        (true, _) => (ACCENT, INK),
        (false, true) => (ui.visuals().widgets.hovered.bg_fill, TEXT),
        (false, false) => (RAISED, TEXT),
    };
    ui.painter().rect_filled(rect, 8, fill);
    super::label(ui.painter(), rect, label, size, color);
    response.clicked()
}

pub(super) fn sense_button(ui: &Ui, rect: Rect, label: &str) -> Response {
    ui.interact(rect, ui.scope_id().with(("button", label)), Sense::CLICK)
}

/// Writes a name, and a line about it, across the top of `rect`. Returns the room below.
pub fn heading(ui: &Ui, rect: Rect, name: &str, about: &str) -> Rect {
    for (down, words, size, color) in [(12.0, name, 24.0, ACCENT), (37.0, about, 13.0, MUTED)] {
        let at = rect.left_top() + vec2(0.0, down);
        let size = super::size_to_fit(ui.painter(), words, size, rect.width()).max(0.8 * size);
        let size = Canvas::of(ui).legible(size);
        super::fitted_text(ui.painter(), at, Align2::LEFT_CENTER, words, size, color, rect.width());
    }
    rect.with_min_y(rect.top() + HEADING)
}

/// For laying things out from the top of `rect` down. What does not fit is cut off.
pub fn inside(ui: &mut Ui, rect: Rect) -> Ui {
    let mut child = ui.new_child(UiBuilder::new().max_rect(rect));
    child.set_clip_rect(rect.expand(1.0));
    child
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::screens::Route;
    use crate::screens::testing::Harness;
    use crate::store::author_runs;
    use crate::store::leaderboards::FirstTable;
    use crate::ui::theme::CANVAS;

    #[test]
    fn every_menu_fits_every_shape_of_window_and_survives_a_tiny_one() {
        let viewer = Route::Viewer(Arc::new(author_runs::built_in(0)));
        for route in [
            Route::Levels,
            Route::Tour,
            Route::Marbles,
            Route::Records(FirstTable::Any),
            Route::Settings,
            viewer,
        ] {
            let mut game = Harness::new(Some(route));
            for size in [vec2(4.0, 4.0), CANVAS, vec2(3000.0, CANVAS.y), vec2(CANVAS.x, 2000.0)] {
                game.size = size;
                for _ in 0..5 {
                    game.moves(&[MenuKey::Up]);
                    assert!(size.x < CANVAS.x || game.is_all_in_sight(), "{size} {:?}", game.words());
                }
            }
        }
    }
}
