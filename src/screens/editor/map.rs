//! The whole course from above, beside the 3D view: what the view shows, the selection, what moves and the runs.
//! A click or a drag on it takes the camera there.

use std::sync::Arc;

use egui::{
    ColorImage, Painter, Pos2, Rect, Sense, Shape, Stroke, TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use glam::{DVec2, UVec2, Vec3Swizzles};

use super::panels::picker;
use super::viewport::Viewport;
use super::{Editor, marks};
use crate::ground::{DEADLY_HEIGHT, FIELD, Stretch};
use crate::level::{Bump, Level};
use crate::level_tools::drawing::Piece;
use crate::level_tools::relief::{self, Region};
use crate::render::Terrain;
use crate::ui;
use crate::ui::theme::{ACCENT, DANGER, INK, TEXT};

const PADDING: f32 = 7.0;
/// A rim or a ring's line spreads no further than this.
const LINE_PIXELS: f64 = 5.0;
const MOST_DOTS: usize = 400;

#[derive(Default)]
pub struct OverviewMap {
    drawn: Option<(Arc<Level>, TextureHandle)>,
}

/// The plate that the map is on, at the right of this part of the window.
pub fn plate(room: Rect) -> Rect {
    let width = (room.height() - 2.0 * PADDING) * (FIELD.x / FIELD.y) as f32 + 2.0 * PADDING;
    room.with_min_x(room.right() - width)
}

impl OverviewMap {
    /// Returns the point of the field that is being pressed.
    pub fn show(&self, ui: &Ui, plate: Rect, viewport: &Viewport, editor: &Editor) -> Option<DVec2> {
        let document = &editor.open_level.document;
        let finish_check = &editor.finish_check;
        let field = plate.shrink(PADDING);
        let scale = f64::from(field.height()) / (2.0 * FIELD.y);
        let place = |at: DVec2| field.center() + vec2((at.x * scale) as f32, (-at.y * scale) as f32);

        ui::plate(ui.painter(), plate);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        if let Some((_, texture)) = &self.drawn {
            ui.painter().image(texture.id(), field, whole, egui::Color32::WHITE);
        }
        let painter = ui.painter().with_clip_rect(plate.shrink(2.0));
        for column in 0..14_u8 {
            for row in 0..2_u8 {
                let side = field.width() / 14.0;
                let corner = field.min + vec2(f32::from(column), f32::from(row) - 1.0) * side;
                let color = if (column + row) % 2 == 0 { INK } else { TEXT };
                painter.rect_filled(Rect::from_min_size(corner, vec2(side, side)), 0, color);
            }
        }
        for mover in document.level().movers() {
            paint_mover(&painter, mover.bump_at(viewport.seconds), place, scale);
        }
        for (run, color) in marks::runs(editor) {
            for stroke in [Stroke::new(3.0, INK), Stroke::new(1.5, color)] {
                for ends in marks::line_segments(run) {
                    painter.line_segment(ends.map(|end| place(end.xy())), stroke);
                }
            }
        }
        let outline = Stroke::new(1.0, INK);
        if let Some(run) = finish_check.run.as_ref().filter(|run| run.time.is_none()) {
            painter.circle(place(run.furthest().xy()), 4.0, marks::line_color(finish_check), outline);
        }

        painter.circle(
            place(marks::marble_place(editor).xy()),
            3.0,
            picker::paint(document.level().marble),
            outline,
        );
        for point in document.selected().flat_map(Piece::points).take(MOST_DOTS) {
            painter.circle(place(point), 2.5, ACCENT, outline);
        }
        if let Some(seen) = seen_stretch(viewport) {
            let frame = Rect::from_two_pos(place(seen[0]), place(seen[1])).intersect(field).expand(2.0);
            painter.add(Shape::rect_stroke(frame, 3, Stroke::new(2.0, ACCENT), egui::StrokeKind::Outside));
        }

        let response = ui.interact(plate, ui.scope_id().with("map"), Sense::CLICK | Sense::DRAG);
        let offset =
            response.on_hover_cursor(egui::CursorIcon::PointingHand).interact_pointer_pos()? - field.center();
        Some(DVec2::new(offset.x.into(), (-offset.y).into()) / scale)
    }

    /// Draws its picture of the still ground again, as far as that has changed.
    pub fn follow(&mut self, ui: &Ui, plate: Rect, terrain: &Terrain) {
        let rows = (plate.shrink(PADDING).height() * ui.ctx().pixels_per_point()).clamp(60.0, 1440.0) as u32;
        let size = UVec2::new((f64::from(rows) * FIELD.x / FIELD.y) as u32, rows);
        let whole = Region { center: DVec2::ZERO, units_per_pixel: 2.0 * FIELD.y / f64::from(rows), size };
        let draw = |region: Region| {
            let bytes = relief::draw(&terrain.level, &terrain.landscape.still(), region);
            ColorImage::from_rgba_premultiplied([region.size.x as usize, region.size.y as usize], &bytes)
        };
        let level = &terrain.level;
        let is_of_use = |(drawn, texture): &&mut (Arc<Level>, TextureHandle)| {
            (drawn.even, drawn.odd) == (level.even, level.odd) && texture.resolution()[1] == rows as usize
        };
        let Some((drawn, texture)) = self.drawn.as_mut().filter(is_of_use) else {
            let texture = ui.ctx().load_texture("editor map", draw(whole), TextureOptions::LINEAR);
            return self.drawn = Some((Arc::clone(level), texture));
        };
        if !Arc::ptr_eq(drawn, level)
            && let Some((top, part)) =
                Stretch::of_levels(drawn, level).and_then(|changed| part_over(whole, changed))
        {
            texture.set_partial([0, top as usize], draw(part), TextureOptions::LINEAR);
        }
        *drawn = Arc::clone(level);
    }
}

/// The rows of a picture that show a stretch, after the index of the first. `None` if there are none.
fn part_over(whole: Region, stretch: Stretch) -> Option<(u32, Region)> {
    let Stretch { near, far } = stretch.widened(LINE_PIXELS * whole.units_per_pixel);
    let [top, bottom] = [far, near].map(|y| (whole.to_pixel(DVec2::Y * y).y as u32).min(whole.size.y));
    let center = whole.to_field(0.5 * DVec2::new(whole.size.x.into(), (top + bottom).into()));
    (top < bottom).then(|| (top, Region { center, size: whole.size.with_y(bottom - top), ..whole }))
}

/// As large as the part of it that is too high or too deep to roll over.
fn paint_mover(painter: &Painter, bump: Bump, place: impl Fn(DVec2) -> Pos2, scale: f64) {
    let share = (1.0 - (DEADLY_HEIGHT / bump.height).abs().sqrt()).max(0.0).sqrt();
    let (fill, rim) = if bump.height > 0.0 { (INK, DANGER) } else { (TEXT, INK) };
    painter.circle(
        place(bump.center()),
        ((share * bump.radius * scale) as f32).max(1.0),
        fill,
        Stroke::new(1.0, rim),
    );
}

/// Opposite corners of the plain that is in the clear part of the window.
fn seen_stretch(viewport: &Viewport) -> Option<[DVec2; 2]> {
    let shares = [0.0, 0.25, 0.5, 0.75, 1.0];
    let places =
        shares.iter().flat_map(|&down| [0.0, 1.0].map(|across| ui::within(viewport.clear, across, down)));
    let points = places.filter_map(|place| viewport.on_plane(place, viewport.floor));
    points.map(|point| [point; 2]).reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}
