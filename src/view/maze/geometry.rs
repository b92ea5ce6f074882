//! Where the board's parts are. A tile is one unit wide, the board's middle is the origin, and north is +y.

use glam::{Quat, Vec2, Vec3, vec3};

use crate::party::maze::{Board, Direction, Entrance, MazeCell};

pub const MARBLE_RADIUS: f32 = 0.29;
pub const TILE_DEPTH: f32 = 0.16;
/// Between the spare and the board.
pub const GAP: f32 = 0.22;

pub fn along(way: Direction) -> Vec3 {
    let (columns, rows) = way.offset();
    vec3(columns.into(), (-rows).into(), 0.0)
}

pub fn place(board: &Board, cell: MazeCell) -> Vec3 {
    let middle = board.side() / 2;
    vec3((cell.column - middle).into(), (middle - cell.row).into(), 0.0)
}

pub fn cell_at(board: &Board, point: Vec2) -> Option<MazeCell> {
    board.cells().find(|&cell| (place(board, cell).truncate() - point).abs().max_element() <= 0.5)
}

/// Where the spare waits at an entrance.
pub fn beside(board: &Board, entrance: Entrance) -> Vec2 {
    (place(board, board.first_cell(entrance)) - along(entrance.way) * (1.0 + GAP)).truncate()
}

/// The turn that a marble makes in rolling this many tiles.
pub fn rolled(way: Direction, tiles: f32) -> Quat {
    Quat::from_axis_angle(Vec3::Z.cross(along(way)), tiles / MARBLE_RADIUS)
}
