//! The plate on the left: each cup with its medals and trophy, the next target, and the count of medals.

use egui::{Align2, Color32, Painter, Rect, Sense, Stroke, Ui, vec2};

use super::{Click, Focus, Tour};
use crate::level::tour;
use crate::session::Session;
use crate::store::designs::Design;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ACCENT, EDGE, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, medal, page, trophy};
use crate::view::Entrant;

const TITLE: &str = "The Tour";
const TALLEST_CUP: f32 = 80.0;
const TARGET_HEIGHT: f32 = 62.0;
const MARBLES_HEIGHT: f32 = 72.0;
/// Between the cups and what is under them.
const GAP: f32 = 9.0;
/// From a row's ends to its words.
const INSET: f32 = 10.0;
/// A phone shows one cup at a time, with two arrows.
const PICKER_HEIGHT: f32 = 46.0;
const ARROWS_WIDTH: f32 = 130.0;
/// Of the two plates that a phone has in its place when it is upright.
pub const HEADER_HEIGHT: f32 = page::HEADER + PICKER_HEIGHT + 14.0;
pub const FOOT_HEIGHT: f32 = MARBLES_HEIGHT + 8.0;

impl Tour {
    pub(super) fn show_sidebar(&self, ui: &Ui, session: &mut Session, plate: Rect) -> Option<Click> {
        let (room, is_back_clicked) = page::titled_plate(ui, &mut session.audio, plate, TITLE);
        let (room, marbles) = room.split_top_bottom_at_y(room.bottom() - MARBLES_HEIGHT);
        let (cups, target) = room.split_top_bottom_at_y(room.bottom() - TARGET_HEIGHT);
        ui.painter().hline(cups.x_range(), cups.bottom() - 0.5 * GAP, EDGE);
        let cups = cups.with_max_y(cups.bottom() - GAP);
        let in_cups = if self.canvas.is_phone() {
            self.show_picker(ui, session, cups)
        } else {
            self.show_cups(ui, session, cups)
        };
        let in_goals = self.show_goals(ui, session, target, marbles);
        in_goals.or(in_cups).or(is_back_clicked.then_some(Click::Back))
    }

    pub(super) fn show_header(&self, ui: &Ui, session: &mut Session, plate: Rect) -> Option<Click> {
        let (room, is_back_clicked) = page::titled_plate(ui, &mut session.audio, plate, TITLE);
        self.show_picker(ui, session, room).or(is_back_clicked.then_some(Click::Back))
    }

    pub(super) fn show_foot(&self, ui: &Ui, session: &Session, plate: Rect) -> Option<Click> {
        ui::plate(ui.painter(), plate);
        let (target, marbles) = plate.shrink(4.0).split_left_right_at_fraction(0.5);
        self.show_goals(ui, session, target, marbles)
    }

    fn show_cups(&self, ui: &Ui, session: &Session, room: Rect) -> Option<Click> {
        let count = self.standing.cups.len();
        let rows = room.with_max_y(room.top() + room.height().min(count as f32 * TALLEST_CUP));
        let mut click = None;
        for (cup, rect) in page::cells(rows, count, 1, 0.0).enumerate() {
            if show_row(ui, rect, cup == self.stop.cup, self.focus == Focus::Levels) {
                click = Some(Click::Cup(cup));
            }
            self.show_cup(ui.painter(), session, cup, rect.shrink2(vec2(INSET, 0.0)));
        }
        click
    }

    /// The arrows are beside the cup or, where there is more height than width for them, under it.
    fn show_picker(&self, ui: &Ui, session: &Session, room: Rect) -> Option<Click> {
        let (row, below) = room.split_top_bottom_at_y(room.top() + PICKER_HEIGHT);
        let (cup, arrows) = if self.canvas == Canvas::Upright {
            row.split_left_right_at_x(row.right() - ARROWS_WIDTH)
        } else {
            (row, below.with_min_y(below.top() + GAP).with_max_y(below.top() + GAP + PICKER_HEIGHT))
        };
        self.show_cup(ui.painter(), session, self.stop.cup, cup.shrink2(vec2(INSET, 0.0)));
        let count = self.standing.cups.len();
        let mut click = None;
        for ((arrow, places), rect) in
            [("◀", count - 1), ("▶", 1)].into_iter().zip(page::cells(arrows, 2, 2, 6.0))
        {
            if page::button(ui, rect, arrow, false) {
                click = Some(Click::Cup((self.stop.cup + places) % count));
            }
        }
        click
    }

    /// The next target and the count of medals.
    fn show_goals(&self, ui: &Ui, session: &Session, target: Rect, marbles: Rect) -> Option<Click> {
        let mut click = None;
        for (rect, focus) in [(target, Focus::Target), (marbles, Focus::Marbles)] {
            // A finger cannot point first to find out what is a button.
            if self.canvas.is_phone() {
                ui.painter().rect_filled(rect.shrink(2.0), 9, RAISED.gamma_multiply(0.5));
            }
            if show_row(ui, rect, self.focus == focus, true) {
                click = Some(Click::Press(focus));
            }
        }
        self.show_target(ui.painter(), target.shrink2(vec2(INSET, 0.0)));
        self.show_medal_count(ui.painter(), session.settings.marble, marbles.shrink2(vec2(INSET, 0.0)));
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
        line(13.0, "NEXT TARGET", self.canvas.legible(10.0), MUTED);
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
        ui::text(painter, left(13.0), Align2::LEFT_CENTER, "MARBLES", self.canvas.legible(10.0), MUTED);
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
    let response =
        ui.interact(rect, ui.scope_id().with(("row", rect.top() as i32, rect.left() as i32)), Sense::CLICK);
    let rect = rect.shrink2(vec2(0.0, 1.0));
    if is_chosen {
        let frame = if has_keys { Stroke::new(2.0, ACCENT) } else { Stroke::NONE };
        ui.painter().rect(rect, 9, RAISED, frame, egui::StrokeKind::Inside);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, 9, RAISED.gamma_multiply(0.5));
    }
    response.clicked()
}
