//! Where things are in the window.

use egui::{Pos2, Rect, Ui, pos2, vec2};

use super::{map, panels};

/// Between the plates, and round them.
const GAP: f32 = 8.0;
const WIDEST_STRIP: f32 = 420.0;

pub struct EditorLayout {
    pub window: Rect,
    pub bar: Rect,
    pub panel: Rect,
    /// Under the bar, for the time slider and a warning, when there are any.
    pub strip: Rect,
    pub map: Rect,
    /// What is left for the view.
    pub clear: Rect,
    pub hints: Pos2,
}

impl EditorLayout {
    pub fn new(window: Rect) -> Self {
        let room = window.shrink(GAP);
        let map = map::plate(room);
        let bar = Rect::from_min_max(room.min, pos2(map.left() - GAP, room.top() + panels::BAR_HEIGHT));
        let panel = Rect::from_min_size(bar.left_bottom() + vec2(0.0, GAP), vec2(panels::PANEL_WIDTH, 0.0));
        let strip =
            panel.with_max_x(bar.right()).with_min_x((panel.right() + GAP).max(bar.right() - WIDEST_STRIP));
        let hints = pos2(bar.center().x, room.bottom() - 17.0);
        let clear = Rect::from_min_max(panel.right_top(), pos2(bar.right(), hints.y - 17.0)).shrink(12.0);
        Self { window, bar, panel, strip, map, clear, hints }
    }

    pub fn is_in_view(&self, ui: &Ui, place: Pos2) -> bool {
        let is_under_a_panel = ui.ctx().layer_id_at(place).is_some_and(|layer| layer != ui.layer_id());
        !is_under_a_panel && !self.map.contains(place)
    }
}
