//! The lines of a top ten, or of the levels of one run through a set,
//! under the names of their columns.

use std::time::Duration;

use egui::{Align2, Painter, pos2};

use crate::store::leaderboards::Leaderboard;
use crate::store::records::Record;
use crate::ui;
use crate::ui::list::{INSET, Row};
use crate::ui::theme::{DANGER, MUTED, TEXT};

/// Above the first line.
pub const HEADER: f32 = 18.0;
/// From a line's left end to its name, and from its right end to the end of each figure.
const NAME: f32 = 26.0;
const TIME: f32 = 140.0;
const FALLS: f32 = 92.0;
const LAST: f32 = 0.0;

/// The names of the columns are from `above` down.
pub fn show(painter: &Painter, above: f32, rows: &[Row], board: &Leaderboard, unfolded: Option<&Record>) {
    let Some(top) = rows.first().map(|row| row.rect) else { return };
    let (name, last) = if unfolded.is_some() { ("LEVEL", "RETRIES") } else { ("NAME", "DATE") };
    let level = above + 0.5 * HEADER;
    ui::text(painter, pos2(top.left() + INSET + NAME, level), Align2::LEFT_CENTER, name, 11.0, MUTED);
    for (right, words) in [(TIME, "TIME"), (FALLS, "FALLS"), (LAST, last)] {
        ui::text(painter, pos2(top.right() - INSET - right, level), Align2::RIGHT_CENTER, words, 11.0, MUTED);
    }
    for row in rows {
        let record = unfolded.unwrap_or_else(|| &board.records[row.index]);
        let is_ranked = unfolded.is_some() || !record.has_old_physics();
        let (name, time, falls, last) = match unfolded.map(|record| &record.legs[row.index]) {
            Some(leg) => (&leg.level_name, leg.time, leg.falls, leg.retries.to_string()),
            None if is_ranked => (
                &record.player,
                record.time,
                record.falls(),
                ui::date(Duration::from_millis(record.saved_at)),
            ),
            None => (&record.player, record.time, record.falls(), "old physics".to_owned()),
        };
        let (rank, color) =
            if is_ranked { ((row.index + 1).to_string(), TEXT) } else { ("–".to_owned(), MUTED) };
        row.label(painter, [0.0, 0.0], &rank, 13.0, MUTED);
        row.value(painter, LAST, &last, 12.0, if is_ranked { MUTED } else { DANGER });
        row.value(painter, FALLS, &falls.to_string(), 13.0, MUTED);
        let taken = row.value(painter, TIME, &time.to_string(), 16.0, color);
        row.label(painter, [NAME, taken], name, 16.0, color);
    }
}
