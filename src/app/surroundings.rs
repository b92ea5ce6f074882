//! What is known of the screen round the widgets, and how they are fitted to it.

use egui::epaint::MarginF32;
use egui::{Pos2, Rect, Vec2};

use crate::ui::canvas::Canvas;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surroundings {
    /// In pixels.
    pub size: Vec2,
    /// What a notch or a rounded corner covers at each edge, in pixels.
    pub covered: MarginF32,
    /// The pixels in one of the system's own.
    pub scale_factor: f32,
    /// Fingers are the main way of pointing.
    pub is_touch_screen: bool,
}

impl Surroundings {
    pub fn suited_canvas(&self) -> Canvas {
        if self.is_touch_screen {
            Canvas::for_touch_screen(self.size / self.scale_factor)
        } else {
            Canvas::Full
        }
    }

    /// The canvas fits into what is not covered.
    pub fn pixels_per_point(&self, canvas: Canvas) -> f32 {
        canvas.pixels_per_point(self.size - self.covered.sum())
    }

    pub fn describe(&self, input: &mut egui::RawInput, pixels_per_point: f32) {
        let has_area = self.size.min_elem() > 0.0;
        input.screen_rect = has_area.then(|| Rect::from_min_size(Pos2::ZERO, self.size / pixels_per_point));
        input.safe_area_insets = Some(egui::SafeAreaInsets(self.covered / pixels_per_point));
    }
}

#[cfg(test)]
mod tests {
    use egui::vec2;

    use super::*;

    #[test]
    fn a_phones_canvas_fits_beside_its_notch_and_a_small_window_keeps_the_full_one() {
        let covered = MarginF32 { left: 141.0, right: 141.0, top: 0.0, bottom: 63.0 };
        let phone =
            Surroundings { size: vec2(2532.0, 1170.0), covered, scale_factor: 3.0, is_touch_screen: true };
        assert_eq!(phone.suited_canvas(), Canvas::Sideways);
        let mut input = egui::RawInput::default();
        phone.describe(&mut input, phone.pixels_per_point(Canvas::Sideways));
        let room = (input.screen_rect.unwrap() - input.safe_area_insets.unwrap()).size();
        let spare = room - Canvas::Sideways.size();
        assert!(spare.x >= 0.0 && (0.0..8.0).contains(&spare.y), "{spare}");

        assert_eq!(Surroundings { size: vec2(1170.0, 2532.0), ..phone }.suited_canvas(), Canvas::Upright);
        assert_eq!(Surroundings { scale_factor: 1.5, ..phone }.suited_canvas(), Canvas::Full);
        assert_eq!(Surroundings { is_touch_screen: false, ..phone }.suited_canvas(), Canvas::Full);
    }
}
