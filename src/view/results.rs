//! The panel at the end of a race of several: places, times, the gaps behind the winner, and a cup's points.
//! It can be shown while some are still racing.

use std::ops::Range;

use egui::{Align2, Color32, Ui, Vec2, pos2, vec2};

use super::table::{Figure, INSET, TableRow};
use super::{Entrant, RaceView, hud};
use crate::race::{Course, Race, Racer, Status, Time};
use crate::store::settings::{Action, KeyBindings};
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, DANGER, GOOD, MUTED, TEXT};
use crate::ui::{self, keys};

/// Results ignore the keys for this many seconds, while the fingers are still racing.
pub const KEY_DELAY: f64 = 0.7;
const WIDTH: f32 = 400.0;
/// Where the column of points gained ends, from the right.
const GAINED_END: f32 = 44.0;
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
    fn of(racer: &Racer, progress: f32) -> Self {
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
            let racer = &race.racers()[seat];
            let outcome = Outcome::of(racer, self.progress(racer));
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
        let heading = match own_row {
            Some(row) => verdict(row.place, matches!(row.outcome, Outcome::Finished(_))),
            None => ("Results".to_owned(), TEXT),
        };
        self.show_under(ui, bindings, input, heading, self.own_seat.map_or(0..0, |seat| seat..seat + 1))
    }

    /// As [`Self::show`] for the players of a split screen, who have the first seats. It names the best of them.
    pub fn show_to_players(
        &self,
        ui: &Ui,
        bindings: &KeyBindings,
        input: &Input,
        players: usize,
    ) -> Option<Action> {
        let heading = match self.rows.iter().find(|row| row.seat < players) {
            Some(Row { place, entrant, outcome: Outcome::Finished(_), .. }) => match place {
                1 if self.rows.iter().filter(|row| row.place == 1).count() > 1 => {
                    ("Dead heat".to_owned(), ACCENT)
                }
                1 => (format!("{} wins", entrant.name), ACCENT),
                _ => (format!("{} is {}", entrant.name, ordinal(*place)), ACCENT),
            },
            _ => ("Time up".to_owned(), DANGER),
        };
        self.show_under(ui, bindings, input, heading, 0..players)
    }

    fn show_under(
        &self,
        ui: &Ui,
        bindings: &KeyBindings,
        input: &Input,
        (heading, color): (String, Color32),
        lit_seats: Range<usize>,
    ) -> Option<Action> {
        beside_the_marble(ui, "results", vec2(90.0, 0.0), WIDTH, |ui| {
            let is_low = Canvas::of(ui) == Canvas::Sideways;
            if is_low {
                ui.spacing_mut().item_spacing.y = 2.0;
            }
            ui::line(ui, self.caption, 14.0, MUTED);
            ui::line(ui, &heading, if is_low { 30.0 } else { 40.0 }, color);
            show_table(ui, self.rows, lit_seats);
            ui.add_space(6.0);
            keys::buttons(ui, bindings, input, self.buttons)
        })
    }
}

/// What is said to a player whose race is over, with its colour.
pub(super) fn verdict(place: usize, has_finished: bool) -> (String, Color32) {
    if has_finished { (format!("{} place", ordinal(place)), ACCENT) } else { ("Time up".to_owned(), DANGER) }
}

/// A panel to the right of the marble, shifted by `offset`. On a phone that is upright it is at the foot, near the thumbs.
pub fn beside_the_marble<R>(
    ui: &Ui,
    name: &str,
    offset: Vec2,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    let canvas = Canvas::of(ui);
    let room = ui.max_rect().shrink(canvas.margin());
    if canvas == Canvas::Upright {
        return ui::panel(ui, name, Align2::CENTER_BOTTOM, room.center_bottom(), room.width(), contents);
    }
    let right = (room.center().x + width + offset.x).min(room.right());
    ui::panel(ui, name, Align2::RIGHT_CENTER, pos2(right, room.center().y + offset.y), width, contents)
}

/// Fills a panel from side to side.
fn show_table(ui: &mut Ui, rows: &[Row], lit_seats: Range<usize>) {
    let winner = rows.first().map(|row| row.outcome);
    let points_width = if rows.iter().any(|row| row.points.is_some()) { POINTS_WIDTH } else { 0.0 };
    let note_end = points_width + INSET;
    for row in rows {
        let [result, note] = row.outcome.words(winner);
        let color = if matches!(row.outcome, Outcome::Finished(_)) { TEXT } else { MUTED };
        let mut figures = vec![
            Figure { words: result, from_right: note_end + GAP_WIDTH, size: 16.0, color },
            Figure { words: note, from_right: note_end, size: 12.0, color: MUTED },
        ];
        if let Some(Points { gained, total }) = row.points {
            let color = if gained > 0 { GOOD } else { MUTED };
            figures.push(Figure { words: format!("+{gained}"), from_right: GAINED_END, size: 13.0, color });
            figures.push(total_points(total));
        }
        TableRow::of_entrant(row.place, &row.entrant, lit_seats.contains(&row.seat)).show(ui, &figures);
    }
}

/// The last column of a cup's tables.
pub fn total_points(points: u32) -> Figure {
    Figure { words: points.to_string(), from_right: INSET, size: 16.0, color: ACCENT }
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
