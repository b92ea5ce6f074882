//! The HUD's small map of the ground near the marble.
//! The whole course is drawn when it is first shown, and a window slides over it.

use std::sync::{Arc, OnceLock};

use egui::{Color32, ColorImage, Pos2, Rect, Stroke, TextureHandle, Ui, pos2};
use glam::{DVec2, DVec3};

use crate::ground::FIELD;
use crate::level_tools::relief::{self, Region};
use crate::render::Terrain;
use crate::ui::theme::{INK, TEXT};

const UNITS_PER_TEXEL: f64 = 8.0;
/// The share of the window that lies behind the marble.
const BEHIND: f64 = 0.22;

pub struct Minimap {
    terrain: Arc<Terrain>,
    texture: OnceLock<TextureHandle>,
}

impl Minimap {
    pub fn new(terrain: Arc<Terrain>) -> Self {
        Self { terrain, texture: OnceLock::new() }
    }

    fn draw(&self) -> ColorImage {
        let size = (2.0 * FIELD / UNITS_PER_TEXEL).as_uvec2();
        let region = Region { center: DVec2::ZERO, units_per_pixel: UNITS_PER_TEXEL, size };
        let bytes = relief::draw(&self.terrain.level, &self.terrain.landscape.still(), region);
        ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], &bytes)
    }

    /// The field's width fills `rect`'s.
    pub fn show(
        &self,
        ui: &Ui,
        rect: Rect,
        (marble, color): (DVec3, Color32),
        others: impl IntoIterator<Item = (DVec3, Color32)>,
    ) {
        let texture =
            self.texture.get_or_init(|| ui.ctx().load_texture("minimap", self.draw(), Default::default()));
        let length = 2.0 * FIELD.x * f64::from(rect.height() / rect.width());
        let near = (marble.y - BEHIND * length).clamp(-FIELD.y, FIELD.y - length);
        let down_texture = |y: f64| (0.5 - 0.5 * y / FIELD.y) as f32;
        let window =
            Rect::from_min_max(pos2(0.0, down_texture(near + length)), pos2(1.0, down_texture(near)));
        ui.painter().image(texture.id(), rect, window, Color32::WHITE);

        let place = |at: DVec3| -> Pos2 {
            let shares = DVec2::new(0.5 + 0.5 * at.x / FIELD.x, 1.0 - (at.y - near) / length).as_vec2();
            rect.lerp_inside(egui::vec2(shares.x, shares.y))
        };
        for (other, color) in others.into_iter().filter(|&(at, _)| rect.contains(place(at))) {
            ui.painter().circle(place(other), 3.0, color, Stroke::new(1.0, INK));
        }
        let marble = rect.clamp(place(marble));
        ui.painter().circle_filled(marble, 5.5, INK);
        ui.painter().circle(marble, 3.0, color, Stroke::new(1.4, TEXT));
    }
}
