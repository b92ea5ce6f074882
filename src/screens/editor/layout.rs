//! Where things are in the window.

use egui::{Pos2, Rect, Ui, pos2, vec2};

use super::panels::Sheet;
use super::{map, panels};
use crate::ui::canvas::Canvas;
use crate::ui::handheld::{self, cut_bottom, cut_left, cut_top};
use crate::ui::{self, page};

/// Between the plates, and round them.
const GAP: f32 = 8.0;
const WIDEST_STRIP: f32 = 420.0;
/// For fingers.
const TOUCH_BAR_HEIGHT: f32 = 54.0;
const HINT_HEIGHT: f32 = 26.0;
const SHEET_WIDTH: f32 = 290.0;
/// On a phone that is upright.
const TALLEST_SHEET: f32 = 264.0;
const TALLEST_MAP: f32 = 260.0;

pub struct EditorLayout {
    /// What the scene fills.
    pub window: Rect,
    pub bar: Rect,
    /// For fingers: the buttons that open the sheets, which then take turns in the panel's place.
    pub sheet_bar: Option<Rect>,
    pub panel: Rect,
    /// Under the bar, for the time slider and a warning, when there are any.
    pub strip: Rect,
    pub map: Rect,
    /// What is left for the view.
    pub clear: Rect,
    pub hints: Pos2,
}

impl EditorLayout {
    pub fn new(ui: &Ui, sheet: Option<Sheet>) -> Self {
        let window = ui::picture(ui);
        match Canvas::of(ui) {
            Canvas::Upright => Self::upright(window, page::room(ui), sheet.is_some()),
            _ if handheld::is_for_fingers(ui) => Self::wide(window, page::room(ui), sheet.is_some()),
            _ => Self::desktop(window, ui.max_rect().shrink(GAP)),
        }
    }

    fn desktop(window: Rect, room: Rect) -> Self {
        let map = map::plate(room);
        let bar = Rect::from_min_max(room.min, pos2(map.left() - GAP, room.top() + panels::BAR_HEIGHT));
        let panel = Rect::from_min_size(bar.left_bottom() + vec2(0.0, GAP), vec2(panels::PANEL_WIDTH, 0.0));
        let strip =
            panel.with_max_x(bar.right()).with_min_x((panel.right() + GAP).max(bar.right() - WIDEST_STRIP));
        let hints = pos2(bar.center().x, room.bottom() - 17.0);
        let clear = Rect::from_min_max(panel.right_top(), pos2(bar.right(), hints.y - 17.0)).shrink(12.0);
        Self { window, bar, sheet_bar: None, panel, strip, map, clear, hints }
    }

    fn wide(window: Rect, mut room: Rect, has_sheet: bool) -> Self {
        let map = map::plate(room);
        room.max.x = map.left() - handheld::GAP;
        let mut top = cut_top(&mut room, TOUCH_BAR_HEIGHT);
        let half = 0.5 * (top.width() - handheld::GAP);
        let bar = cut_left(&mut top, half);
        let panel = if has_sheet { cut_left(&mut room, SHEET_WIDTH) } else { Rect::NOTHING };
        let strip = room.with_min_x(room.left().max(room.right() - WIDEST_STRIP));
        let hints = cut_bottom(&mut room, HINT_HEIGHT).center();
        Self { window, bar, sheet_bar: Some(top), panel, strip, map, clear: room.shrink(12.0), hints }
    }

    fn upright(window: Rect, mut room: Rect, has_sheet: bool) -> Self {
        let bar = cut_top(&mut room, TOUCH_BAR_HEIGHT);
        let sheet_bar = Some(cut_bottom(&mut room, TOUCH_BAR_HEIGHT));
        let map = map::plate(room.with_max_y(room.top() + TALLEST_MAP));
        let hints = room.center_bottom() - vec2(0.0, 0.5 * HINT_HEIGHT);
        let panel = cut_bottom(&mut room, if has_sheet { TALLEST_SHEET } else { HINT_HEIGHT });
        room.max.x = map.left() - handheld::GAP;
        Self { window, bar, sheet_bar, panel, strip: room, map, clear: room.shrink(12.0), hints }
    }

    pub fn is_for_fingers(&self) -> bool {
        self.sheet_bar.is_some()
    }

    pub fn is_in_view(&self, ui: &Ui, place: Pos2) -> bool {
        let is_under_a_panel = ui.ctx().layer_id_at(place).is_some_and(|layer| layer != ui.layer_id());
        !is_under_a_panel && !self.map.contains(place)
    }
}
