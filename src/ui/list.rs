//! A list of any length with one cursor, which handles only the rows in sight.
//! It scrolls by whole rows for the keys and the mouse, and smoothly for a finger.
//! It draws the cursor and the scroll bar; the screen writes on the rows that it returns.

use egui::{Align2, Color32, Painter, Rect, Response, Sense, Ui, Vec2, pos2, vec2};

use super::canvas::Canvas;
use super::page::Side;
use super::scroll::Swipe;
use super::theme::{ACCENT, INK, MUTED, RAISED, TEXT};
use super::touch;
use crate::audio::{Audio, Cue};
use crate::ui::input::MenuKey;

const BAR_ROOM: f32 = 12.0;
pub const BAR_TRACK: Color32 = Color32::from_rgba_premultiplied(32, 30, 62, 153);
/// From a row's ends to its text.
pub const INSET: f32 = 9.0;

#[derive(Clone, Copy, Debug)]
pub struct ListStyle {
    pub side: Side,
    /// A phone raises it to [`Canvas::target`].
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
    swipe: Swipe,
}

pub struct Row {
    pub index: usize,
    pub rect: Rect,
    pub response: Response,
    pub is_lit: bool,
    pub is_double_clicked: bool,
    /// What it is cut to, since it may be only partly in sight.
    clip: Rect,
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

    /// The mouse takes `focus` to the list's side. On a phone that is upright, a tap takes it on to the details.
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
        let canvas = Canvas::of(ui);
        let style = ListStyle { row_height: canvas.target(style.row_height), ..style };
        self.in_sight = ((rect.height() / style.row_height + 0.01) as usize).max(1);
        let is_smooth = canvas.is_phone() || touch::is_in_use(ui);
        let clip = if is_smooth { rect.expand2(vec2(INSET, 0.0)) } else { ui.clip_rect() };
        let room = if is_smooth { rect.height() / style.row_height } else { self.in_sight as f32 };
        self.scroll(
            ui,
            style,
            rect,
            if count > self.in_sight { (count as f32 - room).max(0.0) } else { 0.0 },
        );
        if count > self.in_sight {
            self.show_bar(ui, &ui.painter_at(clip), (style, rect), room, count);
        }
        let scrolled = if is_smooth { self.scrolled } else { self.scrolled.round() };
        let width = rect.width() - if count > self.in_sight { BAR_ROOM } else { 0.0 };
        let has_mouse_moved =
            ui.input(|input| input.pointer.delta() != Vec2::ZERO && !input.pointer.any_down());
        let mut rows = Vec::new();
        for index in scrolled as usize..count.min((scrolled + room - 0.01).ceil() as usize) {
            let top = rect.top() + (index as f32 - scrolled) * style.row_height;
            let rect = Rect::from_min_size(pos2(rect.left(), top), vec2(width, style.row_height));
            let sense =
                if is_heading(index) || self.swipe.is_catching { Sense::hover() } else { Sense::CLICK };
            let id = ui.scope_id().with(("list", style.side as u8, index));
            let response = ui.interact(rect.intersect(clip), id, sense);
            let is_pointed_at =
                style.follows_mouse && has_mouse_moved && ui.is_enabled() && response.contains_pointer();
            // The first click may have been on the screen before, and have opened this one.
            let is_double_clicked = response.double_clicked() && index == self.cursor;
            if !is_heading(index) && (response.clicked() || is_pointed_at) {
                self.move_to(audio, index);
                *focus = if canvas == Canvas::Upright { Side::Details } else { style.side };
                self.followed = Some(index);
            }
            rows.push(Row { index, rect, response, is_lit: false, is_double_clicked, clip });
        }
        for row in rows.iter_mut().filter(|row| !is_heading(row.index)) {
            row.is_lit = row.index == self.cursor && *focus == style.side;
            let fill = match style.follows_mouse {
                _ if row.is_lit => ACCENT,
                false if row.index == self.cursor => RAISED,
                false if row.response.hovered() => RAISED.gamma_multiply(0.5),
                _ => continue,
            };
            row.clipped(ui.painter()).rect_filled(row.rect.shrink2(vec2(0.0, 1.0)), 8, fill);
        }
        rows
    }

    fn move_to(&mut self, audio: &mut Audio, index: usize) {
        if std::mem::replace(&mut self.cursor, index) != index {
            audio.cue(Cue::MenuMove);
        }
    }

    /// Follows the cursor, the wheel and a finger, over the rows that are `hidden`.
    fn scroll(&mut self, ui: &Ui, style: ListStyle, rect: Rect, hidden: f32) {
        if self.followed.replace(self.cursor) != Some(self.cursor) {
            // With a row to spare, which shows a heading above and that there is more below.
            let cursor = self.cursor as f32;
            self.scrolled = self.scrolled.min(cursor - 1.0).max(cursor + 2.0 - self.in_sight as f32);
        }
        if ui.rect_contains_pointer(rect) {
            self.scrolled -= ui.input(|input| input.smooth_scroll_delta().y) / (0.5 * style.row_height);
        }
        self.scrolled -= self.swipe.update(ui, rect) / style.row_height;
        if !(0.0..=hidden).contains(&self.scrolled) {
            self.scrolled = self.scrolled.clamp(0.0, hidden);
            self.swipe.stop();
        }
    }

    /// For `count` rows, with `room` for fewer. The mouse can drag it.
    fn show_bar(
        &mut self,
        ui: &Ui,
        painter: &Painter,
        (style, rect): (ListStyle, Rect),
        room: f32,
        count: usize,
    ) {
        let hidden = count as f32 - room;
        let track = rect.with_min_x(rect.right() - BAR_ROOM);
        let length = (track.height() * room / count as f32).max(24.0);
        let travel = (track.height() - length).max(1.0);
        let sense = if touch::is_in_use(ui) { Sense::hover() } else { Sense::DRAG };
        let response = ui.interact(track, ui.scope_id().with(("bar", style.side as u8)), sense);
        if let Some(at) = response.interact_pointer_pos() {
            self.scrolled = ((at.y - track.top() - 0.5 * length) / travel).clamp(0.0, 1.0) * hidden;
        }
        let track = track.with_min_x(track.right() - 5.0);
        let top = track.top() + travel * self.scrolled / hidden;
        painter.rect_filled(track, 3, BAR_TRACK);
        let color = if response.hovered() || response.dragged() { ACCENT } else { MUTED };
        painter.rect_filled(track.with_min_y(top).with_max_y(top + length), 3, color);
    }
}

impl Row {
    /// For whatever a screen draws on the row by itself.
    pub fn clipped(&self, painter: &Painter) -> Painter {
        painter.with_clip_rect(self.clip)
    }

    /// The colour for something that is `unlit` on any other row than the cursor's.
    pub fn color(&self, unlit: Color32) -> Color32 {
        if self.is_lit { INK } else { unlit }
    }

    /// Writes between these distances from the row's two ends.
    pub fn label(&self, painter: &Painter, [left, right]: [f32; 2], words: &str, size: f32, unlit: Color32) {
        let at = self.rect.left_center() + vec2(INSET + left, 0.0);
        let width = self.rect.width() - 2.0 * INSET - left - right;
        let size = super::size_on_canvas(painter, words, size, width);
        super::fitted_text(
            &self.clipped(painter),
            at,
            Align2::LEFT_CENTER,
            words,
            size,
            self.color(unlit),
            width,
        );
    }

    /// Writes up to this distance from the row's right end. Returns the distance that is then taken.
    pub fn value(&self, painter: &Painter, right: f32, words: &str, size: f32, unlit: Color32) -> f32 {
        let at = self.rect.right_center() - vec2(INSET + right, 0.0);
        let painter = &self.clipped(painter);
        right + super::text(painter, at, Align2::RIGHT_CENTER, words, size, self.color(unlit)).width() + 8.0
    }

    pub fn heading(&self, painter: &Painter, words: &str) {
        let at = self.rect.left_center() + vec2(INSET, 3.0);
        let painter = &self.clipped(painter);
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
