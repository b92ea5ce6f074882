//! The plate on the left: each cup with its medals and trophy, the next target, and the count of medals.

use egui::{Align2, Color32, Painter, Rect, Sense, Stroke, Ui, vec2};

use super::{Click, Focus, Tour};
use crate::level::tour;
use crate::session::Session;
use crate::store::designs::Design;
use crate::ui::theme::{ACCENT, EDGE, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, medal, page, trophy};
use crate::view::Entrant;

const TALLEST_CUP: f32 = 80.0;
const TARGET_HEIGHT: f32 = 62.0;
const MARBLES_HEIGHT: f32 = 72.0;
/// Between the cups and what is under them.
const GAP: f32 = 9.0;
/// From a row's ends to its words.
const INSET: f32 = 10.0;

impl Tour {
    pub(super) fn show_sidebar(&self, ui: &Ui, session: &mut Session, plate: Rect) -> Option<Click> {
        let (room, is_back_clicked) = page::titled_plate(ui, &mut session.audio, plate, "The Tour");
        let (room, marbles) = room.split_top_bottom_at_y(room.bottom() - MARBLES_HEIGHT);
        let (cups, target) = room.split_top_bottom_at_y(room.bottom() - TARGET_HEIGHT);
        let painter = ui.painter();
        painter.hline(cups.x_range(), cups.bottom() - 0.5 * GAP, EDGE);
        let mut click = is_back_clicked.then_some(Click::Back);
        let mut row = |rect: Rect, means: Click, is_chosen: bool, has_keys: bool| {
            if show_row(ui, rect, is_chosen, has_keys) {
                click = Some(means);
            }
            rect.shrink2(vec2(INSET, 0.0))
        };

        let height = TALLEST_CUP.min((cups.height() - GAP) / self.standing.cups.len() as f32);
        for cup in 0..self.standing.cups.len() {
            let rect =
                Rect::from_min_size(cups.min + vec2(0.0, cup as f32 * height), vec2(cups.width(), height));
            let inner = row(rect, Click::Cup(cup), cup == self.stop.cup, self.focus == Focus::Levels);
            self.show_cup(painter, session, cup, inner);
        }
        self.show_target(
            painter,
            row(target, Click::Press(Focus::Target), self.focus == Focus::Target, true),
        );
        let inner = row(marbles, Click::Press(Focus::Marbles), self.focus == Focus::Marbles, true);
        self.show_medal_count(painter, session.settings.marble, inner);
        click
    }

    fn show_cup(&self, painter: &Painter, session: &Session, cup: usize, rect: Rect) {
        let standing = &self.standing.cups[cup];
        let color = if cup == self.stop.cup { ACCENT } else { TEXT };
        let left = rect.left_center();
        ui::text(painter, left - vec2(0.0, 10.0), Align2::LEFT_CENTER, &tour::cups()[cup].name, 17.0, color);
        for (index, level) in standing.levels.iter().enumerate() {
            let center = left + vec2(7.5 + 19.0 * index as f32, 11.5);
            match level.medal() {
                Some(earned) => medal::draw(painter, center, 7.5, earned, true),
                None => drop(painter.circle(center, 5.5, INK, EDGE)),
            }
        }
        let beaten = session.progress.strongest_beaten(standing.key);
        trophy::draw(painter, rect.right_center() - vec2(15.0, 0.0), 14.0, beaten);
    }

    fn show_target(&self, painter: &Painter, rect: Rect) {
        let width = rect.width() - 34.0;
        let line = |down: f32, words: &str, size: f32, color: Color32| {
            let size = ui::size_to_fit(painter, words, size, width);
            ui::text(painter, rect.left_top() + vec2(0.0, down), Align2::LEFT_CENTER, words, size, color);
        };
        line(13.0, "NEXT TARGET", 10.0, MUTED);
        let Some(target) = self.standing.next_target() else {
            return line(36.0, "None is left!", 15.0, TEXT);
        };
        line(30.0, &target.stop.built_in().listed.name, 15.0, TEXT);
        let words = match target.gap {
            Some(gap) => format!("{gap:.3} s from {}", target.medal.name().to_lowercase()),
            None => format!("{} at {}", target.medal.name(), target.time),
        };
        line(48.0, &words, 12.0, medal::color(target.medal));
        medal::draw(painter, rect.right_center() - vec2(15.0, 0.0), 14.0, target.medal, false);
    }

    /// With a bar that fills on the way to the next design.
    fn show_medal_count(&self, painter: &Painter, chosen: Design, rect: Rect) {
        let count = self.standing.medal_count();
        let left = |down: f32| rect.left_top() + vec2(0.0, down);
        ui::text(painter, left(13.0), Align2::LEFT_CENTER, "MARBLES", 10.0, MUTED);
        let words = format!("{count} of {} medals", self.standing.medals_on_offer());
        ui::text(painter, left(30.0), Align2::LEFT_CENTER, &words, 15.0, TEXT);
        let next = Design::next_after(count);
        let goal = next.map_or(self.standing.medals_on_offer(), Design::medals_needed);
        let bar = Rect::from_min_size(left(42.0), vec2(rect.width() - 40.0, 6.0));
        painter.rect_filled(bar, 3, INK);
        painter.rect_stroke(bar, 3, EDGE, egui::StrokeKind::Inside);
        if count > 0 {
            painter.rect_filled(
                bar.with_max_x(bar.left() + bar.width() * count as f32 / goal as f32),
                3,
                ACCENT,
            );
        }
        let words = next.map_or("Every marble is yours".to_owned(), |_| format!("A new marble at {goal}"));
        ui::text(painter, left(59.0), Align2::LEFT_CENTER, &words, 11.0, MUTED);
        Entrant::showing(chosen).show_badge(painter, rect.right_center() - vec2(15.0, 0.0), 15.0);
    }
}

/// Its fill and its frame. Returns whether it was clicked.
fn show_row(ui: &Ui, rect: Rect, is_chosen: bool, has_keys: bool) -> bool {
    let response = ui.interact(rect, ui.scope_id().with(("row", rect.top() as i32)), Sense::CLICK);
    let rect = rect.shrink2(vec2(0.0, 1.0));
    if is_chosen {
        let frame = if has_keys { Stroke::new(2.0, ACCENT) } else { Stroke::NONE };
        ui.painter().rect(rect, 9, RAISED, frame, egui::StrokeKind::Inside);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 9, RAISED.gamma_multiply(0.5));
    }
    response.clicked()
}
