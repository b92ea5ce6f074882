//! Sight by Bresenham lines, from the viewer to each cell on the rim of a square around the view.
//! A line shows every cell on it up to its first blocker. It is not symmetric.

use super::{Observer, SeenPart, cells_to_edge};
use crate::party::seek::grid::{Facing, Grid, MapCell};

pub fn cast(viewer: &Observer, blockers: &Grid<bool>, mut see: impl FnMut(MapCell, SeenPart)) {
    let distances =
        Facing::STRAIGHT.map(|facing| cells_to_edge(blockers.size(), viewer.cell, facing.offset()));
    let length = distances.into_iter().fold(0, i32::max).min(viewer.reach());
    for facing in Facing::STRAIGHT {
        for end in -length..length {
            let ahead = facing.offset();
            let aside = facing.turned(2).offset() * end.signum();
            for cell in line(viewer.cell, ahead, aside, length, end.abs()) {
                let Some(is_blocked) = blockers.get(cell) else { break };
                if viewer.covers(cell) {
                    see(cell, SeenPart::Center);
                }
                if is_blocked {
                    break;
                }
            }
        }
    }
}

/// `run` steps ahead, of which `rise` also go aside.
fn line(
    mut cell: MapCell,
    ahead: MapCell,
    aside: MapCell,
    run: i32,
    rise: i32,
) -> impl Iterator<Item = MapCell> {
    let mut error = -run;
    (0..run).map(move |_| {
        cell = cell + ahead;
        error += 2 * rise;
        if error > 0 {
            cell = cell + aside;
            error -= 2 * run;
        }
        cell
    })
}
