//! Draws the lab's grid and its legend. Each kind of cell has a shape or a texture as well as a colour:
//! seen is plain, shadowed is hatched, and out of view is dotted.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::Lab;
use crate::party::seek::grid::{Facing, Grid, MapCell};
use crate::party::seek::map::Tile;
use crate::party::seek::sight::Method;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{EDGE, INK, TEXT};
use crate::ui::{self, keys};

/// The most columns and rows on show at once.
const MOST_SHOWN: MapCell = MapCell::new(60, 48);
/// In points.
pub const LARGEST_CELL: f32 = 48.0;
const OUTLINE: Stroke = Stroke { width: 1.6, color: Color32::from_rgb(236, 88, 24) };
const DISAGREEMENT: Color32 = Color32::from_rgb(255, 40, 150);

#[derive(Clone, Copy, PartialEq)]
enum Lighting {
    Seen,
    Shadowed,
    OutOfView,
}

pub struct LabCanvas {
    pub rect: Rect,
    /// Of one cell, in points.
    pub side: f32,
    first: MapCell,
    shown: MapCell,
}

/// The scrolling that puts a cell in the middle.
pub fn centered_on(cell: MapCell) -> Vec2 {
    vector(cell) - 0.5 * vector(MOST_SHOWN)
}

fn vector(cell: MapCell) -> Vec2 {
    vec2(cell.x as f32, cell.y as f32)
}

impl LabCanvas {
    /// At a `zoom` of 1 it shows all that it can.
    pub fn new(room: Rect, size: MapCell, zoom: f32, scrolled: &mut Vec2) -> Self {
        let most = MapCell::new(size.x.min(MOST_SHOWN.x), size.y.min(MOST_SHOWN.y));
        let side = (zoom * (room.size() / vector(most)).min_elem()).min(LARGEST_CELL);
        let fitting = room.size() / side + Vec2::splat(0.01);
        let shown = MapCell::new((fitting.x as i32).clamp(1, most.x), (fitting.y as i32).clamp(1, most.y));
        *scrolled = scrolled.clamp(Vec2::ZERO, vector(size - shown));
        let first = MapCell::new(scrolled.x as i32, scrolled.y as i32);
        Self { rect: Rect::from_center_size(room.center(), vector(shown) * side), side, first, shown }
    }

    pub fn cell_at(&self, pos: Pos2) -> Option<MapCell> {
        let place = ((pos - self.rect.min) / self.side).floor();
        let x = place.x as i32;
        let y = place.y as i32;
        ((0..self.shown.x).contains(&x) && (0..self.shown.y).contains(&y))
            .then(|| self.first + MapCell::new(x, y))
    }

    /// Whole coordinates are cells' centres.
    fn point(&self, place: Vec2) -> Pos2 {
        self.rect.min + (place - vector(self.first) + Vec2::splat(0.5)) * self.side
    }

    fn square(&self, cell: MapCell) -> Rect {
        Rect::from_center_size(self.point(vector(cell)), Vec2::splat(self.side))
    }

    pub fn draw(&self, painter: &Painter, lab: &Lab) {
        let viewer = lab.viewer;
        let tiles = &lab.current.map.tiles;
        let blockers = lab.current.map.blockers();
        let field = viewer.field(&blockers, lab.method);
        let lighting = |cell: MapCell| match field.get(cell) {
            Some(true) => Lighting::Seen,
            Some(false) if viewer.covers(cell) => Lighting::Shadowed,
            _ => Lighting::OutOfView,
        };
        let cells = || Grid::filled(self.shown, ()).cells().map(|cell| cell + self.first);
        painter.rect_filled(self.rect.expand(3.0), 4, INK);
        let painter = &painter.with_clip_rect(self.rect);
        let mut mesh = Mesh::default();
        for cell in cells() {
            add_ground(&mut mesh, self.square(cell), lighting(cell));
        }
        painter.add(mesh);

        if lab.shows_outlines && lab.method == Method::Shadows {
            for ends in viewer.outlines(&blockers) {
                painter.line_segment(ends.map(|end| self.point(vec2(end.x, end.y))), OUTLINE);
            }
        } else if lab.shows_outlines {
            // Rays cast no exact shadows, so theirs are outlined cell by cell.
            for cell in cells().filter(|&cell| lighting(cell) == Lighting::Shadowed) {
                for lit in cell.neighbors().into_iter().filter(|&each| lighting(each) == Lighting::Seen) {
                    let out = 0.5 * vector(lit - cell);
                    let ends = [out + out.rot90(), out - out.rot90()];
                    painter.line_segment(ends.map(|end| self.point(vector(cell) + end)), OUTLINE);
                }
            }
        }
        for cell in cells() {
            draw_tile(painter, self.square(cell), tiles.get(cell).unwrap_or(Tile::Ground), lighting(cell));
        }
        if lab.shows_disagreement {
            let [shadows, rays] = Method::ALL.map(|method| viewer.field(&blockers, method));
            for cell in cells().filter(|&cell| shadows.get(cell) != rays.get(cell)) {
                let seer = if shadows.get(cell) == Some(true) { Method::Shadows } else { Method::Rays };
                draw_disagreement(painter, self.square(cell), seer);
            }
        }
        draw_viewer(painter, self.square(viewer.cell), viewer.facing);
    }
}

fn add_ground(mesh: &mut Mesh, square: Rect, lighting: Lighting) {
    let rect = square.shrink(0.5);
    let side = square.width();
    match lighting {
        Lighting::Seen => mesh.add_colored_rect(rect, Color32::from_rgb(255, 236, 170)),
        Lighting::OutOfView => {
            mesh.add_colored_rect(rect, Color32::from_rgb(28, 26, 60));
            let dot = Rect::from_center_size(rect.center(), Vec2::splat(0.1 * side));
            mesh.add_colored_rect(dot, Color32::from_rgb(104, 100, 156));
        }
        Lighting::Shadowed => {
            mesh.add_colored_rect(rect, Color32::from_rgb(92, 88, 148));
            let stripe = [(0.0, 1.0), (0.0, 0.82), (0.82, 0.0), (1.0, 0.0), (1.0, 0.18), (0.18, 1.0)];
            let first = mesh.vertices.len() as u32;
            for (across, down) in stripe {
                mesh.colored_vertex(ui::within(rect, across, down), Color32::from_rgb(58, 54, 108));
            }
            for corner in 1..5 {
                mesh.add_triangle(first, first + corner, first + corner + 1);
            }
        }
    }
}

fn draw_tile(painter: &Painter, square: Rect, tile: Tile, lighting: Lighting) {
    let side = square.width();
    let is_seen = lighting == Lighting::Seen;
    let edge = Stroke::new(0.06 * side, if is_seen { INK } else { Color32::from_rgb(150, 148, 190) });
    let letter = |letter| {
        ui::text(
            painter,
            square.center(),
            Align2::CENTER_CENTER,
            letter,
            Canvas::of(painter.ctx()).legible((0.8 * side).round()),
            if is_seen { INK } else { TEXT },
        )
    };
    match tile {
        Tile::Ground => {}
        Tile::Wall => {
            let fill = if is_seen { Color32::from_rgb(112, 116, 134) } else { Color32::from_rgb(52, 54, 72) };
            painter.rect(square.shrink(0.08 * side), 0.12 * side, fill, edge, egui::StrokeKind::Inside);
        }
        Tile::Tree => {
            let fill = if is_seen { Color32::from_rgb(40, 150, 84) } else { Color32::from_rgb(22, 76, 56) };
            let corners = [(0.5, 0.08), (0.92, 0.88), (0.08, 0.88)]
                .map(|(across, down)| ui::within(square, across, down));
            painter.add(Shape::convex_polygon(corners.to_vec(), fill, edge));
        }
        Tile::Camp => _ = letter("@"),
        Tile::Cave => _ = letter("B"),
    }
}

/// A diamond where only shadowcasting sees, and a cross where only rays do.
fn draw_disagreement(painter: &Painter, square: Rect, seer: Method) {
    let arms =
        Facing::STRAIGHT.map(|facing| square.center() + 0.34 * square.width() * vector(facing.offset()));
    if seer == Method::Shadows {
        painter.add(Shape::convex_polygon(arms.to_vec(), DISAGREEMENT, Stroke::new(1.0, TEXT)));
    } else {
        for (width, color) in [(0.28, TEXT), (0.18, DISAGREEMENT)] {
            for ends in [[arms[0], arms[2]], [arms[1], arms[3]]] {
                painter.line_segment(ends, Stroke::new(width * square.width(), color));
            }
        }
    }
}

fn draw_viewer(painter: &Painter, square: Rect, facing: Facing) {
    let center = square.center();
    let radius = 0.44 * square.width();
    let ahead = radius * vector(facing.offset()).normalized();
    painter.circle(center, radius, Color32::from_rgb(30, 110, 240), Stroke::new(0.2 * radius, TEXT));
    let arrow = [0.8 * ahead, 0.5 * ahead.rot90() - 0.4 * ahead, -0.5 * ahead.rot90() - 0.4 * ahead];
    painter.add(Shape::convex_polygon(arrow.map(|corner| center + corner).to_vec(), TEXT, Stroke::NONE));
}

/// What a mark means, and how to draw it.
type LegendItem<'a> = (&'a str, &'a dyn Fn(Rect));

pub fn legend(painter: &Painter, rect: Rect, size: f32) {
    let ground = |square: Rect, lighting: Lighting| {
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(square.expand(0.5), EDGE.color);
        add_ground(&mut mesh, square, lighting);
        painter.add(mesh);
    };
    let entries: [LegendItem; 5] = [
        ("Viewer", &|square| draw_viewer(painter, square, Facing::North)),
        ("Blocker", &|square| draw_tile(painter, square, Tile::Wall, Lighting::Seen)),
        ("Seen", &|square| ground(square, Lighting::Seen)),
        ("Shadowed", &|square| ground(square, Lighting::Shadowed)),
        ("Out of view", &|square| ground(square, Lighting::OutOfView)),
    ];
    spread(painter, rect, size, &entries);
}

pub fn disagreement_legend(painter: &Painter, rect: Rect) {
    let entries: [LegendItem; 2] = [
        ("Shadows only", &|square| draw_disagreement(painter, square, Method::Shadows)),
        ("Rays only", &|square| draw_disagreement(painter, square, Method::Rays)),
    ];
    spread(painter, rect, 12.0, &entries);
}

fn spread(painter: &Painter, rect: Rect, size: f32, entries: &[LegendItem]) {
    const SWATCH: f32 = 18.0;
    let width = |words: &str| SWATCH + 4.0 + keys::width_of(painter, words, size);
    let gap =
        (rect.width() - entries.iter().map(|(words, _)| width(words)).sum::<f32>()) / entries.len() as f32;
    let mut pen = rect.left_center() + vec2(0.5 * gap, 0.0);
    for (words, draw) in entries {
        draw(Align2::LEFT_CENTER.anchor_size(pen, Vec2::splat(SWATCH)));
        ui::text(painter, pen + vec2(SWATCH + 4.0, 0.0), Align2::LEFT_CENTER, words, size, TEXT);
        pen.x += width(words) + gap;
    }
}
