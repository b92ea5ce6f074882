//! The least room, in points, that a screen is laid out for. A window of any size and shape has at least that much
//! each way, and exactly that much one way. A phone has less, so that its words can be read and its buttons hit.

use egui::{Context, Vec2, vec2};

use super::theme::MARGIN;

/// In the system's own pixels, of which a finger covers about 40.
const LARGEST_PHONE_WIDTH: f32 = 560.0;
/// On a phone.
pub const SMALLEST_TEXT: f32 = 11.0;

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
    pub fn of(context: &Context) -> Self {
        context.data(|data| data.get_temp(id())).unwrap_or_default()
    }

    pub fn choose(self, context: &Context) {
        context.data_mut(|data| data.insert_temp(id(), self));
    }

    pub const fn size(self) -> Vec2 {
        match self {
            Self::Full => vec2(760.0, 540.0),
            Self::Sideways => vec2(700.0, 360.0),
            Self::Upright => vec2(400.0, 660.0),
        }
    }

    pub fn is_phone(self) -> bool {
        self != Self::Full
    }

    /// From the edge of the safe area to what is drawn along it.
    pub fn margin(self) -> f32 {
        if self.is_phone() { 8.0 } else { MARGIN }
    }

    /// From a plate's edge to what is on it.
    pub fn padding(self) -> f32 {
        if self.is_phone() { 12.0 } else { 16.0 }
    }

    /// The height of a row or a button that is `for_mouse` high on a desktop.
    pub fn target(self, for_mouse: f32) -> f32 {
        match self {
            Self::Full => for_mouse,
            Self::Sideways => for_mouse.max(36.0),
            Self::Upright => for_mouse.max(42.0),
        }
    }

    /// The size of small print that is `on_desktop` there.
    pub fn legible(self, on_desktop: f32) -> f32 {
        if self.is_phone() { on_desktop.max(SMALLEST_TEXT) } else { on_desktop }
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
