//! A QR code, drawn dark on light and on whole pixels, as a phone's camera needs it.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Painter, Rect, Vec2, vec2};
use qrcode::{Color, EcLevel};

/// In modules: the light border that the standard asks for.
const BORDER: usize = 4;

pub struct QrCode(qrcode::QrCode);

impl QrCode {
    /// `None` if the text is too long for one.
    pub fn new(text: &str) -> Option<Self> {
        // A screen has no smudges to correct, and the lowest level has the largest modules.
        qrcode::QrCode::with_error_correction_level(text, EcLevel::L).ok().map(Self)
    }

    /// As large as fits in the middle of `most`.
    pub fn show(&self, painter: &Painter, most: Rect) {
        let width = self.0.width();
        let modules = (width + 2 * BORDER) as f32;
        let pixels_per_point = painter.pixels_per_point();
        let pixels = (most.size().min_elem() * pixels_per_point / modules).floor().max(1.0);
        let module = pixels / pixels_per_point;
        let size = Vec2::splat(module * modules);
        let corner = (most.center() - 0.5 * size).round_to_pixels(pixels_per_point);
        painter.rect_filled(Rect::from_min_size(corner, size), 2.0 * module, Color32::WHITE);
        // A mesh has no soft edges, which would leave seams between the modules.
        let mut mesh = Mesh::default();
        for (index, color) in self.0.to_colors().into_iter().enumerate() {
            if color == Color::Dark {
                let place = vec2((BORDER + index % width) as f32, (BORDER + index / width) as f32);
                let square = Rect::from_min_size(corner + module * place, Vec2::splat(module));
                mesh.add_colored_rect(square, Color32::BLACK);
            }
        }
        painter.add(mesh);
    }
}
