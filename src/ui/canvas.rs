//! The least room, in points, that a screen is laid out for. A window of any size and shape has at least that much
//! each way, and exactly that much one way. A phone has less, so that its words can be read and its buttons hit.

use egui::{Ui, Vec2, vec2};

/// In the system's own pixels, of which a finger covers about 40.
const LARGEST_PHONE_WIDTH: f32 = 560.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Canvas {
    /// A window on a desktop, or a tablet.
    #[default]
    Full,
    Sideways,
    Upright,
}

impl Canvas {
    /// For a touch screen of this size in the system's own pixels.
    pub fn for_touch_screen(size: Vec2) -> Self {
        if size.min_elem() > LARGEST_PHONE_WIDTH {
            Self::Full
        } else if size.x >= size.y {
            Self::Sideways
        } else {
            Self::Upright
        }
    }

    /// The one that this frame is laid out for.
    pub fn of(ui: &Ui) -> Self {
        ui.data(|data| data.get_temp(id())).unwrap_or_default()
    }

    pub fn choose(self, context: &egui::Context) {
        context.data_mut(|data| data.insert_temp(id(), self));
    }

    pub const fn size(self) -> Vec2 {
        match self {
            Self::Full => vec2(760.0, 540.0),
            Self::Sideways => vec2(700.0, 360.0),
            Self::Upright => vec2(400.0, 660.0),
        }
    }

    /// For a window of this many pixels. The platform's own scale factor has no say: the game fills its window.
    pub fn pixels_per_point(self, pixels: Vec2) -> f32 {
        // In steps, so that dragging the window's edge does not make glyphs at every size.
        (((pixels / self.size()).min_elem() * 24.0).floor() / 24.0).max(0.25)
    }
}

fn id() -> egui::Id {
    egui::Id::unique("canvas")
}
