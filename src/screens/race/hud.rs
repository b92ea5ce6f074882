//! What is drawn over a race: the level, the time left, the speed, the map and the progress,
//! with the news of the moment, and the card that waits for the first push.

use egui::{Align2, Color32, Painter, Rect, Stroke, Ui, pos2, vec2};

use super::attempt::{Attempt, HURRY_SECONDS, News};
use super::venue::Venue;
use crate::ground::FIELD;
use crate::physics::tuning::PUSH_FADE_SPEED;
use crate::screens::services::{Overlays, Services};
use crate::screens::stage::vectors::{self, NORMAL_COLOR, TANGENT_COLOR};
use crate::screens::ui::theme::{ACCENT, DANGER, GOOD, MARGIN, MUTED, RAISED, TEXT};
use crate::screens::ui::{self, fitted_text, headline, keys, medal, plate, text, within};
use crate::store::medals::Medal;
use crate::store::replay::Splits;
use crate::store::settings::{Action, KeyBindings};

/// News stays this many seconds.
const NEWS_SECONDS: f64 = 1.8;
/// A marble that has got no further for this many seconds may be stuck.
const STUCK_SECONDS: f64 = 4.0;

pub struct Hud<'a> {
    pub venue: &'a Venue,
    pub attempt: &'a Attempt,
    /// Which level of how many, in a set.
    pub place: Option<(usize, usize)>,
}

impl Hud<'_> {
    pub fn show(&self, ui: &Ui, overlays: Overlays) {
        let (painter, screen) = (ui.painter(), ui.max_rect().shrink(MARGIN));
        self.show_level(painter, screen);
        self.show_clock(painter, Align2::CENTER_TOP.align_size_within_rect(vec2(128.0, 48.0), screen));
        self.show_speed(painter, Align2::LEFT_BOTTOM.align_size_within_rect(vec2(128.0, 48.0), screen));
        let map = Align2::RIGHT_TOP.align_size_within_rect(vec2(112.0, 166.0), screen);
        plate(painter, map);
        let (relief, progress) = map.shrink(8.0).split_left_right_at_x(map.right() - 24.0);
        let ghost = self.attempt.ghost().map(|ghost| ghost.position);
        self.venue.map.show(ui, relief, self.attempt.racer().marble.position, ghost);
        self.show_progress(painter, progress.translate(vec2(3.0, 0.0)).shrink2(vec2(5.0, 0.0)));
        self.show_legend(ui, overlays);
    }

    fn show_level(&self, painter: &Painter, screen: Rect) {
        let mut caption =
            self.place.map_or("Level".to_owned(), |(number, count)| format!("Level {number} of {count}"));
        match self.attempt.racer().falls {
            0 => {}
            1 => caption += " · 1 fall",
            falls => caption += &format!(" · {falls} falls"),
        }
        let backing = painter.add(egui::Shape::Noop);
        let at = screen.min + vec2(13.0, 7.0);
        let caption = text(painter, at, Align2::LEFT_TOP, &caption, 11.0, MUTED);
        let name = fitted_text(
            painter,
            at + vec2(0.0, 12.0),
            Align2::LEFT_TOP,
            &self.venue.leg.entry.name,
            19.0,
            TEXT,
            230.0,
        );
        let rect =
            Rect::from_min_max(screen.min, pos2(caption.union(name).right() + 13.0, screen.top() + 48.0));
        painter.set(backing, ui::plate_shape(rect));
    }

    fn show_clock(&self, painter: &Painter, rect: Rect) {
        plate(painter, rect);
        if !self.attempt.race.is_timed() {
            text(painter, rect.center(), Align2::CENTER_CENTER, "Practice", 21.0, TEXT);
            return;
        }
        let left = self.attempt.seconds_left();
        let is_hurried = left <= HURRY_SECONDS;
        if is_hurried {
            let pulse = left.fract() as f32;
            painter.rect_stroke(
                rect,
                ui::theme::CORNER,
                Stroke::new(1.0 + 3.0 * pulse, DANGER),
                egui::StrokeKind::Inside,
            );
        }
        let color = if is_hurried { DANGER } else { TEXT };
        text(painter, rect.center(), Align2::CENTER_CENTER, &format!("{left:04.1}"), 35.0, color);
    }

    fn show_speed(&self, painter: &Painter, rect: Rect) {
        plate(painter, rect);
        let speed = self.attempt.racer().marble.velocity.length();
        let inner = rect.shrink2(vec2(13.0, 9.0));
        text(painter, inner.left_top() + vec2(0.0, 12.0), Align2::LEFT_CENTER, "Speed", 11.0, MUTED);
        text(
            painter,
            inner.right_top() + vec2(0.0, 9.0),
            Align2::RIGHT_CENTER,
            &format!("{speed:.0}"),
            21.0,
            TEXT,
        );
        let bar = inner.with_min_y(inner.bottom() - 6.0);
        painter.rect_filled(bar, 3, RAISED);
        let share = (speed / PUSH_FADE_SPEED).min(1.0) as f32;
        painter.rect_filled(bar.with_max_x(bar.left() + share * bar.width()), 3, ACCENT);
    }

    /// From the start at the foot to the finish at the top, with a notch at each split.
    fn show_progress(&self, painter: &Painter, bar: Rect) {
        let at = |y: f64| within(bar, 0.5, (0.5 - 0.5 * y / FIELD.y).clamp(0.0, 1.0) as f32);
        let marble = at(self.attempt.racer().marble.position.y);
        painter.rect_filled(bar, 3, RAISED);
        painter.rect_filled(bar.with_min_y(marble.y), 3, ACCENT);
        for mark in Splits::MARKS {
            painter.hline(bar.x_range(), at(mark).y, Stroke::new(1.5, ui::theme::INK));
        }
        if let Some(ghost) = self.attempt.ghost() {
            painter.circle_stroke(at(ghost.position.y), 4.0, Stroke::new(1.5, MUTED));
        }
        painter.circle_filled(marble, 5.0, TEXT);
    }

    /// The legend of F3's arrows.
    pub fn show_legend(&self, ui: &Ui, overlays: Overlays) {
        if !overlays.vectors {
            return;
        }
        let painter = ui.painter();
        let rect =
            Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(218.0, 66.0), ui.max_rect().shrink(MARGIN));
        plate(painter, rect);
        let frame = vectors::Frame::at(&self.venue.terrain.ground, self.attempt.stage().look());
        let caption =
            if frame.is_touching { "At the point of contact" } else { "In the air: at the nearest ground" };
        text(painter, rect.min + vec2(12.0, 14.0), Align2::LEFT_CENTER, caption, 11.0, MUTED);
        let rows = [
            ("↑ Normal", frame.normal, NORMAL_COLOR, 32.0),
            ("→ Tangent", frame.tangent, TANGENT_COLOR, 50.0),
        ];
        for (name, vector, color, down) in rows {
            let [red, green, blue] = color.0;
            text(
                painter,
                rect.min + vec2(12.0, down),
                Align2::LEFT_CENTER,
                name,
                12.0,
                Color32::from_rgb(red, green, blue),
            );
            let figures =
                vector.to_array().map(|part| signed((part * 100.0).round() / 100.0 + 0.0, 2)).join(" ");
            text(painter, rect.right_top() + vec2(-12.0, down), Align2::RIGHT_CENTER, &figures, 11.0, TEXT);
        }
    }

    pub fn show_messages(&self, ui: &Ui, bindings: &KeyBindings) {
        let (painter, screen) = (ui.painter(), ui.max_rect());
        let under_clock = screen.center_top() + vec2(0.0, MARGIN + 72.0);
        match self.attempt.news().filter(|&(_, age)| age < NEWS_SECONDS) {
            Some((News::Fell, age)) => {
                let words = if self.attempt.race.is_timed() { "+5 s" } else { "Fell" };
                let opacity = (4.0 * (NEWS_SECONDS - age)).min(1.0) as f32;
                let at = under_clock + vec2(0.0, 30.0 + 60.0 * (-6.0 * age).exp() as f32);
                headline(painter, at, words, 64.0, DANGER.gamma_multiply(opacity));
            }
            Some((News::Split { clock, gap }, _)) => {
                let (words, color) =
                    gap.map_or((format!("{clock:.3}"), TEXT), |gap| (signed(gap, 3), gap_color(gap)));
                plate(painter, Rect::from_center_size(under_clock, vec2(108.0, 32.0)));
                text(painter, under_clock, Align2::CENTER_CENTER, &words, 19.0, color);
            }
            None if self.attempt.seconds_without_progress() > STUCK_SECONDS => {
                let [give_up, restart] =
                    [Action::GiveUp, Action::Restart].map(|action| keys::of(bindings, &[action]));
                let row = [(&*give_up, "Stuck? Give up (+5 s)"), (&*restart, "Restart")];
                keys::hint_bar(painter, under_clock, &row);
            }
            None => {}
        }
    }

    pub fn show_ready(&self, ui: &Ui, services: &Services) {
        let (painter, screen) = (ui.painter(), ui.max_rect());
        let title = within(screen, 0.5, 0.26);
        headline(painter, title, "Ready", 54.0, ACCENT);
        let arrows =
            keys::of(&services.settings.race_keys, &[Action::Left, Action::Up, Action::Down, Action::Right]);
        let is_timed = self.attempt.race.is_timed();
        let does = if is_timed { "Push to start the clock" } else { "Push to roll" };
        keys::hint_bar(painter, title + vec2(0.0, 56.0), &[(&arrows, does)]);

        let (medals, best) = (self.venue.medals(), self.venue.best_time);
        let targets = Medal::BEST_FIRST.into_iter().filter_map(|medal| Some((medal, medals.time(medal)?)));
        let next = targets.filter(|&(_, time)| best.is_none_or(|best| best > time)).next_back();
        let parts = [
            best.map(|best| format!("Best {best}")),
            next.map(|(medal, time)| format!("{} {time}", medal.name())),
        ];
        let words = parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
        if is_timed && !words.is_empty() {
            let (backing, foot) =
                (painter.add(egui::Shape::Noop), screen.center_bottom() - vec2(0.0, MARGIN + 17.0));
            let mut rect = text(painter, foot, Align2::CENTER_CENTER, &words, 14.0, TEXT);
            if let Some((medal, _)) = next {
                rect.max.x += 26.0;
                medal::draw(painter, rect.right_center() - vec2(9.0, 0.0), 10.0, medal, true);
            }
            painter.set(
                backing,
                ui::plate_shape(Rect::from_center_size(rect.center(), vec2(rect.width() + 28.0, 34.0))),
            );
        }
    }
}

/// With a true minus, which is as wide as the plus.
pub fn signed(number: f64, decimals: usize) -> String {
    format!("{number:+.decimals$}").replace('-', "−")
}

pub fn gap_color(gap: f64) -> Color32 {
    if gap <= 0.0 { GOOD } else { DANGER }
}
