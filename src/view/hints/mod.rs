//! One line about each element, the first time that a player is about to meet it.
//! It goes by the race's time, so a pause stops it, and a restart takes it back unread.

mod element;
#[cfg(test)]
mod tests;

use egui::{Align2, Rect, Ui, pos2, vec2};

use super::RaceView;
use super::hud::{self, HudLayout};
use crate::render::Sight;
use crate::store::progress::Progress;
use crate::store::settings::KeyBindings;
use crate::ui::theme::{ACCENT, TEXT};
use crate::ui::{self, keys, touch};
use element::Element;

/// A line stays for the first of these, and counts as read after the second.
const SHOWN_SECONDS: f64 = 4.5;
const READ_SECONDS: f64 = 2.5;
/// No more can be read while driving. Another waits for room.
const MOST_AT_ONCE: usize = 2;
/// In points.
const PADDING: f32 = 14.0;
const ARROW_ROOM: f32 = 30.0;

struct LineStyle {
    size: f32,
    height: f32,
    above_foot: f32,
    widest: f32,
}

#[derive(Clone, Copy)]
struct Hint {
    element: Element,
    /// The race's time when it came up.
    since: f64,
}

#[derive(Default)]
pub struct Hints {
    /// A line keeps its row for as long as it stays.
    rows: [Option<Hint>; MOST_AT_ONCE],
}

impl Hints {
    pub fn update(&mut self, view: &RaceView, progress: &mut Progress) {
        let now = view.ground_clock.current;
        let is_done = view.own().sample.is_done();
        for row in &mut self.rows {
            if let Some(hint) = row.filter(|hint| now - hint.since >= READ_SECONDS) {
                progress.add_explained(hint.element.word());
            }
            // Before the start, each is chosen afresh, since the level may have changed.
            row.take_if(|hint| is_done || now == 0.0 || !(0.0..SHOWN_SECONDS).contains(&(now - hint.since)));
        }
        let is_new = |element: &Element| {
            !is_done && !progress.is_explained(element.word()) && !self.shown().any(|shown| shown == *element)
        };
        let distance = |element: Element| Some((element.distance_ahead(view)?, element));
        let mut due = Vec::from_iter(Element::ALL.into_iter().filter(is_new).filter_map(distance));
        due.sort_by(|one, other| one.0.total_cmp(&other.0));
        for (row, (_, element)) in self.rows.iter_mut().filter(|row| row.is_none()).zip(due) {
            *row = Some(Hint { element, since: now });
        }
    }

    fn shown(&self) -> impl Iterator<Item = Element> {
        self.rows.iter().flatten().map(|hint| hint.element)
    }

    /// Below the marble, where it hides nothing of the way ahead. It makes way for the arrow to the next ring.
    pub fn show(&self, ui: &Ui, view: &RaceView, sight: Sight, bindings: &KeyBindings, is_pad_in_use: bool) {
        let painter = ui.painter();
        let layout = HudLayout::of(ui);
        let style = LineStyle::of(&layout);
        let has_stick = is_pad_in_use || touch::is_in_use(ui);
        let lay_out = |(row, hint): (u8, &Option<Hint>)| {
            let (name, words) = (*hint)?.element.line(bindings, has_stick);
            let indent = keys::width_of(painter, &format!("{name} "), style.size);
            let words = painter.layout(words, ui::font(style.size), TEXT, style.widest - indent);
            let center = layout.foot() - vec2(0.0, style.above_foot + (style.height + 3.0) * f32::from(row));
            let size = vec2(indent + words.size().x + 2.0 * PADDING, style.height);
            Some((Rect::from_center_size(center, size), name, words))
        };
        let lines = Vec::from_iter((0..).zip(&self.rows).filter_map(lay_out));
        let Some(whole) = lines.iter().map(|line| line.0).reduce(Rect::union) else { return };
        let arrow =
            hud::arrow(view, &layout, sight).filter(|arrow| whole.expand(ARROW_ROOM).contains(arrow.at));
        let lift = arrow.map_or(0.0, |arrow| whole.bottom() + ARROW_ROOM - arrow.at.y);
        for (plate, name, words) in lines {
            let plate = plate.translate(vec2(0.0, -lift));
            let inner = plate.shrink2(vec2(PADDING, 0.0));
            ui::plate(painter, plate);
            let words_rect = Align2::RIGHT_CENTER.anchor_size(inner.right_center(), words.size());
            ui::text(
                painter,
                pos2(inner.left(), words_rect.top()),
                Align2::LEFT_TOP,
                name,
                style.size,
                ACCENT,
            );
            painter.galley(words_rect.min, words, TEXT);
        }
    }
}

impl LineStyle {
    /// On a phone a line may wrap, and there is nothing else at the foot.
    fn of(layout: &HudLayout) -> Self {
        if layout.canvas.is_phone() {
            Self { size: 13.0, height: 36.0, above_foot: 0.0, widest: 356.0 }
        } else {
            Self { size: 16.0, height: 30.0, above_foot: 37.0, widest: f32::INFINITY }
        }
    }
}
