//! The whole course from above, beside the 3D view: what the view shows, the selection and the solver's line.
//! A click or a drag on it takes the camera there.

use std::sync::Arc;

use egui::{ColorImage, Pos2, Rect, Sense, Shape, Stroke, TextureHandle, TextureOptions, Ui, pos2, vec2};
use glam::{DVec2, UVec2, Vec3Swizzles};

use super::viewport::Viewport;
use super::{marks, picker};
use crate::ground::FIELD;
use crate::level::Level;
use crate::level_tools::document::Document;
use crate::level_tools::finish_check::FinishCheck;
use crate::level_tools::relief::{self, Region};
use crate::ui;
use crate::ui::theme::{ACCENT, INK, TEXT};
use crate::view::editor::preview::Preview;

const PADDING: f32 = 7.0;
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
    pub fn show(
        &mut self,
        ui: &Ui,
        plate: Rect,
        viewport: &Viewport,
        preview: &Preview,
        document: &Document,
        finish_check: &FinishCheck,
    ) -> Option<DVec2> {
        let field = plate.shrink(PADDING);
        let scale = f64::from(field.height()) / (2.0 * FIELD.y);
        let place = |at: DVec2| field.center() + vec2((at.x * scale) as f32, (-at.y * scale) as f32);

        ui::plate(ui.painter(), plate);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(self.texture(ui, field, preview), field, whole, egui::Color32::WHITE);
        let painter = ui.painter().with_clip_rect(plate.shrink(2.0));
        for column in 0..14_u8 {
            for row in 0..2_u8 {
                let side = field.width() / 14.0;
                let corner = field.min + vec2(f32::from(column), f32::from(row) - 1.0) * side;
                let color = if (column + row) % 2 == 0 { INK } else { TEXT };
                painter.rect_filled(Rect::from_min_size(corner, vec2(side, side)), 0, color);
            }
        }
        for (width, color) in [(3.0, INK), (1.5, marks::line_color(finish_check))] {
            for ends in marks::line_segments(finish_check) {
                painter.line_segment(ends.map(|end| place(end.xy())), Stroke::new(width, color));
            }
        }
        let outline = Stroke::new(1.0, INK);
        if let Some(run) = finish_check.run.as_ref().filter(|run| run.time.is_none()) {
            painter.circle(place(run.furthest().xy()), 4.0, marks::line_color(finish_check), outline);
        }

        painter.circle(place(preview.start.xy()), 3.0, picker::paint(document.level().marble), outline);
        for index in document.selection().iter().take(MOST_DOTS) {
            painter.circle(place(document.level().bumps[index].center()), 2.5, ACCENT, outline);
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

    fn texture(&mut self, ui: &Ui, field: Rect, preview: &Preview) -> egui::TextureId {
        let terrain = &preview.terrain;
        let rows = (field.height() * ui.ctx().pixels_per_point()).clamp(60.0, 1440.0) as u32;
        let size = UVec2::new((f64::from(rows) * FIELD.x / FIELD.y) as u32, rows);
        let pixels = [size.x as usize, size.y as usize];
        self.drawn.take_if(|(level, texture)| {
            !Arc::ptr_eq(level, &terrain.level) || texture.resolution() != pixels
        });
        let (_, texture) = self.drawn.get_or_insert_with(|| {
            let region =
                Region { center: DVec2::ZERO, units_per_pixel: 2.0 * FIELD.y / f64::from(rows), size };
            let image = ColorImage::from_rgba_premultiplied(
                pixels,
                &relief::draw(&terrain.level, &terrain.landscape.at(0.0), region),
            );
            (Arc::clone(&terrain.level), ui.ctx().load_texture("editor map", image, TextureOptions::LINEAR))
        });
        texture.id()
    }
}

/// Opposite corners of the plain that is in the clear part of the window.
fn seen_stretch(viewport: &Viewport) -> Option<[DVec2; 2]> {
    let shares = [0.0, 0.25, 0.5, 0.75, 1.0];
    let places =
        shares.iter().flat_map(|&down| [0.0, 1.0].map(|across| ui::within(viewport.clear, across, down)));
    let points = places.filter_map(|place| viewport.on_plane(place, 0.0));
    points.map(|point| [point; 2]).reduce(|[low, high], [point, _]| [low.min(point), high.max(point)])
}
