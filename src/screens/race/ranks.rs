//! A new time's place among the records, for a level or a set.

use egui::Ui;

use crate::session::Session;
use crate::store::records::{Placement, Record};
use crate::view::table::{INSET, RowSize, TableRow};

const ROWS_SHOWN: usize = 3;

/// Tells the player whatever saving a record had to say.
pub fn keep(saved: anyhow::Result<Placement>, session: &mut Session) -> Option<Placement> {
    let placed = saved
        .inspect_err(|error| session.notices.warn(format!("The record was not saved: {error:#}")))
        .ok()?;
    for notice in &placed.table.notices {
        session.notices.warn(notice);
    }
    Some(placed)
}

/// The top of a table, and the player's own place if that is lower.
pub fn show_ranks(ui: &mut Ui, records: &[&Record], own: Option<usize>) {
    for (rank, record) in records.iter().enumerate() {
        let is_own = Some(rank) == own;
        if (rank < ROWS_SHOWN || is_own) && !record.has_old_physics() {
            let row = TableRow {
                place: Some(rank + 1),
                is_lit: is_own,
                ..TableRow::named(&record.player, RowSize::SMALL)
            };
            row.show(ui, &[row.figure(record.time, INSET)]);
        }
    }
    ui.add_space(4.0);
}
