//! A small map of all that the party knows, since the camera shows only the action.

use egui::{Align2, Color32, Mesh, Pos2, Rect, Ui, Vec2, vec2};

use super::guide;
use super::hud::paint;
use crate::party::seek::grid::{Grid, MapCell};
use crate::party::seek::map::Tile;
use crate::ui;
use crate::ui::theme::INK;
use crate::view::seek::board::SeekBoard;
use crate::view::seek::figures::CAMPERS;

/// Of a larger map it shows this many cells around the picture's middle.
const MOST_CELLS: MapCell = MapCell::new(41, 31);
/// In points.
const LARGEST: Vec2 = vec2(125.0, 95.0);
const LARGEST_CELL: f32 = 8.0;
const PADDING: f32 = 7.0;
pub(super) const WIDEST: f32 = LARGEST.x + 2.0 * PADDING;

pub(super) fn show(ui: &Ui, board: &SeekBoard, (anchor, corner): (Align2, Pos2)) {
    let view = board.view();
    let whole = view.ground.size();
    let size = MapCell::new(whole.x.min(MOST_CELLS.x), whole.y.min(MOST_CELLS.y));
    let start = |middle: i32, size: i32, whole: i32| (middle - size / 2).clamp(0, whole - size);
    let middle = board.middle();
    let first = MapCell::new(start(middle.x, size.x, whole.x), start(middle.y, size.y, whole.y));
    let in_cells = |cell: MapCell| vec2(cell.x as f32, cell.y as f32);
    let side = (LARGEST / in_cells(size)).min_elem().min(LARGEST_CELL);

    let plate = anchor.anchor_size(corner, side * in_cells(size) + Vec2::splat(2.0 * PADDING));
    let map = plate.shrink(PADDING);
    let square =
        |cell: MapCell| Rect::from_min_size(map.min + side * in_cells(cell - first), Vec2::splat(side));
    let painter = ui.painter();
    ui::plate(painter, plate);
    let mut ground = Mesh::default();
    for cell in Grid::filled(size, ()).cells().map(|cell| cell + first) {
        if let Some(tile) = view.ground.get(cell).flatten() {
            ground.add_colored_rect(
                square(cell),
                color_of(tile, view.is_in_sight(cell), board.is_watched(cell)),
            );
        }
    }
    painter.add(ground);
    // Whoever is beyond the edge is shown on it.
    let spot = |cell: MapCell| map.clamp(square(cell).center());
    for (camper, look) in view.campers.iter().zip(&CAMPERS).filter(|(camper, _)| camper.is_up()) {
        painter.circle(spot(camper.cell), 3.2, paint(look.color), (1.0, INK));
    }
    if let Some(bear) = view.sighting {
        painter.circle_filled(spot(bear.cell), 7.0, INK.gamma_multiply(0.7));
        guide::paw(painter, spot(bear.cell));
    }
}

fn color_of(tile: Tile, is_in_sight: bool, is_watched: bool) -> Color32 {
    paint(match tile {
        Tile::Tree => [18, 62, 48],
        Tile::Wall => [150, 150, 168],
        _ if is_watched => [168, 76, 68],
        _ if is_in_sight => [122, 160, 84],
        _ => [58, 88, 96],
    })
}
