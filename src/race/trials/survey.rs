//! Looks over a whole level for what would spoil it:
//! a way to finish without steering, a place with no way out, a pile of bumps that is slow to draw.

use glam::{DVec2, IVec2};

use crate::ground::FIELD;
use crate::level::Level;
use crate::physics::tuning::{GRAVITY, PUSH, RADIUS};
use crate::physics::{Marble, Push};
use crate::race::field_grid::{FieldGrid, SIDES};
use crate::race::{Course, DEADLY_HEIGHT, Race};

const GRID: FieldGrid = FieldGrid::new(RADIUS);

/// Each x, from edge to edge, along which a marble that keeps to it finishes without a fall.
pub fn free_lanes(course: &Course) -> Vec<f64> {
    let is_free = |&lane: &f64| {
        let mut race =
            Race::new(&[Marble::resting(&course.still_ground(), Course::USUAL_START.with_x(lane))]);
        while !race.is_over() && race.first().falls == 0 {
            let Marble { position, velocity, .. } = race.first().marble;
            let steering = (lane - position.x - 0.3 * velocity.x) / 30.0;
            race.step(course, &[Push::new(steering, 1.0).into()]);
        }
        race.first().finish_time().is_some()
    };
    GRID.row(0).map(|cell| GRID.center(cell).x).filter(is_free).collect()
}

/// Places from which a marble could reach neither an edge nor a hole without a climb too steep for a standing
/// start. A run-up might free it, so this errs on the side of finding some.
pub fn traps(course: &Course) -> Vec<DVec2> {
    let steepest_step = GRID.cell_side * PUSH / GRAVITY;
    let neighbours = |cell: IVec2| SIDES.map(|step| cell + step);
    let heights: Vec<f64> =
        GRID.cells().map(|cell| course.still_ground().height(GRID.center(cell))).collect();

    let is_exit = |cell: IVec2| {
        heights[GRID.index(cell)] < DEADLY_HEIGHT
            || !neighbours(cell).iter().all(|&other| GRID.contains(other))
    };
    let mut is_free: Vec<bool> = GRID.cells().map(is_exit).collect();
    let mut pending: Vec<IVec2> = GRID.cells().filter(|&cell| is_free[GRID.index(cell)]).collect();
    while let Some(to) = pending.pop() {
        for from in neighbours(to).into_iter().filter(|&other| GRID.contains(other)) {
            if !is_free[GRID.index(from)]
                && heights[GRID.index(to)] - heights[GRID.index(from)] < steepest_step
            {
                is_free[GRID.index(from)] = true;
                pending.push(from);
            }
        }
    }
    GRID.cells().filter(|&cell| !is_free[GRID.index(cell)]).map(|cell| GRID.center(cell)).collect()
}

/// For each cell of the field, how many bumps cover its centre.
pub fn overlaps(level: &Level) -> Vec<usize> {
    let count = |at: DVec2| level.bumps.iter().filter(|bump| bump.touches(at, at)).count();
    GRID.cells().map(|cell| GRID.center(cell)).map(count).collect()
}

/// No bump lies at the usual start, or just ahead of it.
pub fn assert_calm_start(level: &Level, name: &str) {
    let calm = Course::USUAL_START + DVec2::new(200.0, 600.0);
    assert_eq!(
        level.bumps.iter().find(|bump| bump.touches(DVec2::new(-calm.x, -FIELD.y), calm)),
        None,
        "{name}"
    );
}

/// What every level that the game offers must be, besides finishable.
pub fn assert_well_made(level: &Level, name: &str) {
    assert_eq!(crate::level::parse(level.to_dat().as_bytes()).unwrap().warnings, [], "{name}");
    assert!(crate::level_tools::warnings::warnings(level).is_empty(), "{name}");
    let overlaps = overlaps(level);
    let crowded = overlaps.iter().filter(|&&count| count > 4).count();
    assert!(level.bumps.len() <= 260, "{name} has {} bumps", level.bumps.len());
    assert!(
        crowded < overlaps.len() / 50 && overlaps.iter().all(|&count| count <= 8),
        "{name} is slow to draw"
    );
}
