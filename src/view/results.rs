//! The panel at the end of a race of several: places, times, the gaps behind the winner, and a cup's points.
//! It can be shown while some are still racing.

use egui::{Align2, Ui, pos2, vec2};

use super::{Entrant, RaceView, hud};
use crate::race::{Course, Race, Racer, Status, Time};
use crate::store::settings::{Action, KeyBindings};
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, DANGER, GOOD, MARGIN, MUTED, RAISED, TEXT};
use crate::ui::{self, fitted_text, keys, text};

/// Results ignore the keys for this many seconds, while the fingers are still racing.
pub const KEY_DELAY: f64 = 0.7;
const WIDTH: f32 = 400.0;
const ROW_HEIGHT: f32 = 22.0;
/// Where the columns end, in points from the right.
const POINTS_COLUMNS: [f32; 2] = [44.0, 8.0];
const POINTS_WIDTH: f32 = 72.0;
const GAP_WIDTH: f32 = 68.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Finished(Time),
    /// With the share of the way that it has come.
    Racing(f32),
    TimedOut(f32),
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Points {
    pub gained: u32,
    pub total: u32,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub seat: usize,
    /// From 1.
    pub place: usize,
    pub entrant: Entrant,
    pub outcome: Outcome,
    pub points: Option<Points>,
}

impl Outcome {
    fn of(racer: &Racer) -> Self {
        let progress = hud::progress(racer.marble.position.y);
        match racer.status {
            Status::Finished(time) => Self::Finished(time),
            Status::TimedOut => Self::TimedOut(progress),
            Status::Retired => Self::Left,
            Status::Racing | Status::Held(_) | Status::Parked => Self::Racing(progress),
        }
    }

    /// The result, and the small note after it.
    fn words(self, winner: Option<Self>) -> [String; 2] {
        let percent = |share: f32| format!("{}%", ((100.0 * share) as u32).min(99));
        match (self, winner) {
            (Self::Finished(time), Some(Self::Finished(best))) if time > best => {
                [time.to_string(), hud::signed(time.seconds() - best.seconds(), 3)]
            }
            (Self::Finished(time), _) => [time.to_string(), String::new()],
            (Self::Racing(share), _) => ["Racing".to_owned(), percent(share)],
            (Self::TimedOut(share), _) => ["Time up".to_owned(), percent(share)],
            (Self::Left, _) => ["Left".to_owned(), String::new()],
        }
    }
}

impl RaceView {
    /// In order of place, and without points. They are read from `race`, which may have run on unseen.
    pub fn results(&self, race: &Race, course: &Course) -> Vec<Row> {
        let row = |seat: usize| {
            let entrant = self.marbles.get(seat)?.entrant.clone();
            let outcome = Outcome::of(&race.racers()[seat]);
            Some(Row { seat, place: race.place(course, seat), entrant, outcome, points: None })
        };
        race.standings(course).into_iter().filter_map(row).collect()
    }
}

pub struct ResultsPanel<'a> {
    /// The small line at the top.
    pub caption: &'a str,
    pub rows: &'a [Row],
    /// `None` for one who only watched.
    pub own_seat: Option<usize>,
    pub buttons: &'a [(Action, &'a str)],
}

impl ResultsPanel<'_> {
    /// Beside the followed marble. Returns the button that was pressed.
    pub fn show(&self, ui: &Ui, bindings: &KeyBindings, input: &Input) -> Option<Action> {
        let own_row = self.rows.iter().find(|row| Some(row.seat) == self.own_seat);
        let (heading, color) = match own_row {
            Some(Row { place, outcome: Outcome::Finished(_), .. }) => {
                (format!("{} place", ordinal(*place)), ACCENT)
            }
            Some(_) => ("Time up".to_owned(), DANGER),
            None => ("Results".to_owned(), TEXT),
        };
        let screen = ui.max_rect();
        let right = (screen.center().x + WIDTH + 90.0).min(screen.right() - MARGIN);
        ui::panel(ui, "results", Align2::RIGHT_CENTER, pos2(right, screen.center().y), WIDTH, |ui| {
            ui::line(ui, self.caption, 14.0, MUTED);
            ui::line(ui, &heading, 40.0, color);
            show_table(ui, self.rows, self.own_seat);
            ui.add_space(6.0);
            keys::buttons(ui, bindings, input, self.buttons)
        })
    }
}

/// Fills a panel from side to side. The row of `own_seat` is lit.
fn show_table(ui: &mut Ui, rows: &[Row], own_seat: Option<usize>) {
    let winner = rows.first().map(|row| row.outcome);
    let points_width = if rows.iter().any(|row| row.points.is_some()) { POINTS_WIDTH } else { 0.0 };
    for row in rows {
        let strip =
            show_entrant(ui, row.place, &row.entrant, Some(row.seat) == own_seat, points_width + 150.0);
        let cell = |from_right: f32, words: &str, size, color| {
            text(
                ui.painter(),
                strip.right_center() - vec2(from_right, 0.0),
                Align2::RIGHT_CENTER,
                words,
                size,
                color,
            );
        };
        let [result, note] = row.outcome.words(winner);
        let color = if matches!(row.outcome, Outcome::Finished(_)) { TEXT } else { MUTED };
        cell(points_width + GAP_WIDTH + 8.0, &result, 16.0, color);
        cell(points_width + 8.0, &note, 12.0, MUTED);
        if let Some(Points { gained, total }) = row.points {
            cell(POINTS_COLUMNS[0], &format!("+{gained}"), 13.0, if gained > 0 { GOOD } else { MUTED });
            cell(POINTS_COLUMNS[1], &total.to_string(), 16.0, ACCENT);
        }
    }
}

/// The left end of a table's row, which leaves `room` free at the right. Returns the whole row.
pub fn show_entrant(ui: &mut Ui, place: usize, entrant: &Entrant, is_own: bool, room: f32) -> egui::Rect {
    let strip = ui::strip(ui, ROW_HEIGHT);
    let color = if is_own { ACCENT } else { TEXT };
    let painter = ui.painter();
    let at = |across: f32| strip.left_center() + vec2(across, 0.0);
    if is_own {
        painter.rect_filled(strip.expand2(vec2(0.0, 2.0)), 8, RAISED);
    }
    text(painter, at(14.0), Align2::CENTER_CENTER, &place.to_string(), 16.0, color);
    entrant.show_badge(painter, at(39.0), 10.0);
    fitted_text(
        painter,
        at(56.0),
        Align2::LEFT_CENTER,
        &entrant.name,
        16.0,
        color,
        strip.width() - 56.0 - room,
    );
    strip
}

/// Of a place among eight.
pub fn ordinal(place: usize) -> String {
    let ending = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}
