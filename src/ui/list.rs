//! A list of any length with one cursor, which scrolls by whole rows and handles only those in sight.
//! It draws the cursor and the scroll bar; the screen writes on the rows that it returns.

use egui::{Align2, Color32, Painter, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::page::Side;
use super::theme::{ACCENT, INK, MUTED, RAISED, TEXT};
use crate::audio::{Audio, Cue};
use crate::ui::input::MenuKey;

const BAR_ROOM: f32 = 12.0;
/// From a row's ends to its text.
pub const INSET: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
pub struct ListStyle {
    pub side: Side,
    pub row_height: f32,
    /// Whether pointing moves the cursor. If not, the mouse can cross the list on its way elsewhere.
    pub follows_mouse: bool,
}

impl ListStyle {
    /// The left side of a page.
    pub const CONTENTS: Self = Self { side: Side::List, row_height: 27.0, follows_mouse: false };
}

#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    pub cursor: usize,
    /// The rows that have scrolled off the top, and a wheel's movement toward the next.
    scrolled: f32,
    in_sight: usize,
    /// Where the cursor was when it was last brought into sight.
    followed: Option<usize>,
}

pub struct Row {
    pub index: usize,
    pub rect: Rect,
    pub response: Response,
    pub is_lit: bool,
    pub is_double_clicked: bool,
}

impl List {
    /// Moves the cursor if the key is for that. It passes over headings, and round the ends.
    pub fn step(
        &mut self,
        audio: &mut Audio,
        key: MenuKey,
        count: usize,
        is_heading: impl Fn(usize) -> bool,
    ) {
        let here = self.cursor;
        let page = self.in_sight.max(1);
        let mut stops = (0..count).filter(|&index| !is_heading(index));
        let first = stops.clone().next();
        let last = stops.clone().next_back();
        let next = match key {
            MenuKey::Up => stops.rfind(|&index| index < here).or(last),
            MenuKey::Down => stops.find(|&index| index > here).or(first),
            MenuKey::PageUp => stops.rfind(|&index| index + page <= here).or(first),
            MenuKey::PageDown => stops.find(|&index| index >= here + page).or(last),
            _ => None,
        };
        self.move_to(audio, next.unwrap_or(here));
    }

    /// The mouse takes `focus` to the list's side.
    pub fn show(
        &mut self,
        ui: &Ui,
        audio: &mut Audio,
        focus: &mut Side,
        (style, rect): (ListStyle, Rect),
        count: usize,
        is_heading: impl Fn(usize) -> bool,
    ) -> Vec<Row> {
        self.cursor = self.cursor.min(count.saturating_sub(1));
        self.in_sight = ((rect.height() / style.row_height + 0.01) as usize).max(1);
        let first = self.scroll(ui, style, rect, count);
        let width = rect.width() - if count > self.in_sight { BAR_ROOM } else { 0.0 };
        let has_mouse_moved =
            ui.input(|input| input.pointer.delta() != Vec2::ZERO && !input.pointer.any_down());
        let mut rows = Vec::new();
        for index in first..count.min(first + self.in_sight) {
            let top = rect.top() + (index - first) as f32 * style.row_height;
            let rect = Rect::from_min_size(pos2(rect.left(), top), vec2(width, style.row_height));
            let sense = if is_heading(index) { Sense::hover() } else { Sense::CLICK };
            let response = ui.interact(rect, ui.scope_id().with(("list", style.side as u8, index)), sense);
            let is_pointed_at =
                style.follows_mouse && has_mouse_moved && ui.is_enabled() && response.contains_pointer();
            // The first click may have been on the screen before, and have opened this one.
            let is_double_clicked = response.double_clicked() && index == self.cursor;
            if !is_heading(index) && (response.clicked() || is_pointed_at) {
                self.move_to(audio, index);
                *focus = style.side;
                self.followed = Some(index);
            }
            rows.push(Row { index, rect, response, is_lit: false, is_double_clicked });
        }
        for row in rows.iter_mut().filter(|row| !is_heading(row.index)) {
            row.is_lit = row.index == self.cursor && *focus == style.side;
            let fill = match style.follows_mouse {
                _ if row.is_lit => ACCENT,
                false if row.index == self.cursor => RAISED,
                false if row.response.hovered() => RAISED.gamma_multiply(0.5),
                _ => continue,
            };
            ui.painter().rect_filled(row.rect.shrink2(vec2(0.0, 1.0)), 8, fill);
        }
        rows
    }

    fn move_to(&mut self, audio: &mut Audio, index: usize) {
        if std::mem::replace(&mut self.cursor, index) != index {
            audio.cue(Cue::MenuMove);
        }
    }

    /// Follows the cursor, the wheel and the bar. Returns the first row in sight.
    fn scroll(&mut self, ui: &Ui, style: ListStyle, rect: Rect, count: usize) -> usize {
        let hidden = count.saturating_sub(self.in_sight) as f32;
        if self.followed.replace(self.cursor) != Some(self.cursor) {
            // With a row to spare, which shows a heading above and that there is more below.
            let cursor = self.cursor as f32;
            self.scrolled = self.scrolled.min(cursor - 1.0).max(cursor + 2.0 - self.in_sight as f32);
        }
        if ui.rect_contains_pointer(rect) {
            self.scrolled -= ui.input(|input| input.smooth_scroll_delta().y) / (0.5 * style.row_height);
        }
        self.scrolled = self.scrolled.clamp(0.0, hidden);
        if hidden > 0.0 {
            let track = rect.with_min_x(rect.right() - BAR_ROOM);
            let length = (track.height() * self.in_sight as f32 / count as f32).max(24.0);
            let travel = (track.height() - length).max(1.0);
            let response = ui.interact(track, ui.scope_id().with(("bar", style.side as u8)), Sense::DRAG);
            if let Some(at) = response.interact_pointer_pos() {
                self.scrolled = ((at.y - track.top() - 0.5 * length) / travel).clamp(0.0, 1.0) * hidden;
            }
            let track = track.with_min_x(track.right() - 5.0);
            let top = track.top() + travel * self.scrolled / hidden;
            ui.painter().rect_filled(track, 3, RAISED.gamma_multiply(0.6));
            let color = if response.hovered() || response.dragged() { ACCENT } else { MUTED };
            ui.painter().rect_filled(track.with_min_y(top).with_max_y(top + length), 3, color);
        }
        self.scrolled.round() as usize
    }
}

impl Row {
    /// The colour for something that is `unlit` on any other row than the cursor's.
    pub fn color(&self, unlit: Color32) -> Color32 {
        if self.is_lit { INK } else { unlit }
    }

    /// Writes between these distances from the row's two ends.
    pub fn label(&self, painter: &Painter, [left, right]: [f32; 2], words: &str, size: f32, unlit: Color32) {
        let at = self.rect.left_center() + vec2(INSET + left, 0.0);
        let width = self.rect.width() - 2.0 * INSET - left - right;
        super::fitted_text(painter, at, Align2::LEFT_CENTER, words, size, self.color(unlit), width);
    }

    /// Writes up to this distance from the row's right end. Returns the distance that is then taken.
    pub fn value(&self, painter: &Painter, right: f32, words: &str, size: f32, unlit: Color32) -> f32 {
        let at = self.rect.right_center() - vec2(INSET + right, 0.0);
        right + super::text(painter, at, Align2::RIGHT_CENTER, words, size, self.color(unlit)).width() + 8.0
    }

    pub fn heading(&self, painter: &Painter, words: &str) {
        let at = self.rect.left_center() + vec2(INSET, 3.0);
        let words = words.to_uppercase();
        let width = self.rect.width() - 2.0 * INSET;
        let end = super::fitted_text(painter, at, Align2::LEFT_CENTER, &words, 11.0, MUTED, width).right();
        painter.hline(end + 8.0..=self.rect.right().max(end + 8.0), at.y, super::theme::EDGE);
    }

    /// The usual text of a row.
    pub fn name(&self, painter: &Painter, right: f32, words: &str) {
        self.label(painter, [0.0, right], words, 16.0, TEXT);
    }
}
