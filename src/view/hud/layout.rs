//! Where each part of the HUD goes on each canvas, with room for the touch buttons while they are shown,
//! and in a view of a split screen.

use egui::{Align2, Pos2, Rect, Ui, Vec2, pos2, vec2};

use crate::ui;
use crate::ui::canvas::Canvas;
use crate::ui::touch::{self, TouchButton};

/// The height of the plates in the corners.
pub const PLATE_HEIGHT: f32 = 48.0;
pub const LEGEND_SIZE: Vec2 = vec2(218.0, 66.0);
/// Between two plates or buttons.
pub const GAP: f32 = 6.0;
const WIDEST_LEVEL: f32 = 256.0;
const WIDEST_RINGS: f32 = 104.0;
/// Of the buttons that pause and restart, with the gap after each.
const BUTTONS_WIDTH: f32 = 2.0 * (TouchButton::SIZE + GAP);
/// The plates in a view of a split screen.
pub const SMALL_PLATE: Vec2 = vec2(88.0, 30.0);
/// A view has room for the order from this height, and for the clock in its top row from this width.
const TALL_VIEW: f32 = 400.0;
const WIDE_VIEW: f32 = 320.0;

#[derive(Clone, Copy, Debug)]
pub struct HudLayout {
    pub canvas: Canvas,
    /// It is of one view of a split screen.
    pub is_split: bool,
    /// What the scene fills.
    pub picture: Rect,
    /// The safe area within its margins.
    pub room: Rect,
    pub clock: Rect,
    pub map: Rect,
    /// The most that these two plates may take.
    pub level: Rect,
    pub rings: Rect,
}

impl HudLayout {
    pub fn of(ui: &Ui) -> Self {
        match ui::split_picture(ui) {
            Some(picture) => Self::split(Canvas::of(ui), picture, ui.max_rect()),
            None => Self::new(Canvas::of(ui), ui::picture(ui), ui.max_rect(), touch::is_in_use(ui)),
        }
    }

    pub fn new(canvas: Canvas, picture: Rect, safe_area: Rect, has_buttons: bool) -> Self {
        let room = safe_area.shrink(canvas.margin());
        let (clock_width, map_height) = if canvas.is_phone() { (164.0, 140.0) } else { (196.0, 166.0) };
        let map = Align2::RIGHT_TOP.align_size_within_rect(vec2(112.0, map_height), room);
        let mut clock = Align2::CENTER_TOP.align_size_within_rect(vec2(clock_width, PLATE_HEIGHT), room);
        let mut level = Rect::from_min_size(room.min, vec2(WIDEST_LEVEL, PLATE_HEIGHT));
        let mut rings =
            Rect::from_min_size(clock.right_top() + vec2(GAP, 0.0), vec2(WIDEST_RINGS, PLATE_HEIGHT));
        if canvas == Canvas::Upright {
            // The top row has room only for the clock, so the other two go under it.
            clock.set_center(pos2(0.5 * (room.left() + BUTTONS_WIDTH + map.left() - GAP), clock.center().y));
            rings = Align2::RIGHT_TOP.anchor_size(clock.right_bottom() + vec2(0.0, GAP), rings.size());
            level = level.translate(vec2(0.0, PLATE_HEIGHT + GAP)).with_max_x(rings.left() - GAP);
        } else if has_buttons || canvas.is_phone() {
            level = level.translate(vec2(if has_buttons { BUTTONS_WIDTH } else { 0.0 }, 0.0));
            level.max.x = level.right().min(clock.left() - GAP);
        }
        Self { canvas, is_split: false, picture, room, clock, map, level, rings }
    }

    /// The player's name has the level's place.
    fn split(canvas: Canvas, picture: Rect, safe_area: Rect) -> Self {
        let room = safe_area.shrink(GAP);
        let is_large = room.height() >= TALL_VIEW && room.width() >= WIDE_VIEW;
        let map_size = if is_large { vec2(96.0, 140.0) } else { vec2(80.0, 104.0) };
        let map = Align2::RIGHT_TOP.align_size_within_rect(map_size, room);
        let mut level = Rect::from_min_size(room.min, vec2(104.0, SMALL_PLATE.y));
        level.max.x = level.right().min(map.left() - GAP);
        let row = vec2(0.0, SMALL_PLATE.y + GAP);
        let clock = if room.width() >= WIDE_VIEW {
            Align2::CENTER_TOP.align_size_within_rect(SMALL_PLATE, room)
        } else {
            Rect::from_min_size(room.min + row, SMALL_PLATE)
        };
        let rings = Align2::LEFT_BOTTOM.align_size_within_rect(SMALL_PLATE, room).translate(-row);
        Self { canvas, is_split: true, picture, room, clock, map, level, rings }
    }

    pub fn is_tall(&self) -> bool {
        self.room.height() >= TALL_VIEW
    }

    pub fn is_narrow(&self) -> bool {
        self.room.width() < WIDE_VIEW
    }

    /// The most that a message under the clock may take without reaching the map.
    pub fn message_width(&self) -> f32 {
        match self.is_split {
            false => f32::INFINITY,
            true if self.is_narrow() => self.room.width(),
            true => self.room.width() - 2.0 * (self.map.width() + 2.0),
        }
    }

    /// Where a line goes that is wider than that.
    pub fn wide_line(&self) -> Pos2 {
        if self.is_split { pos2(self.room.center().x, self.map.bottom() + 22.0) } else { self.under_clock() }
    }

    /// The corner of whatever stands at the left edge, under the plates at the top.
    pub fn under_level(&self) -> Pos2 {
        pos2(self.room.left(), self.level.bottom() + GAP)
    }

    /// Where the message of the moment goes.
    pub fn under_clock(&self) -> Pos2 {
        let down = match (self.is_split, self.canvas) {
            (true, _) if self.is_narrow() => return self.wide_line(),
            (true, _) => 52.0,
            (false, Canvas::Upright) => 208.0,
            (false, _) => 72.0,
        };
        self.room.center_top() + vec2(0.0, down)
    }

    /// The middle of a bar along the bottom: between the plates there or, upright, above them.
    pub fn foot(&self) -> Pos2 {
        let plates = if self.canvas == Canvas::Upright { LEGEND_SIZE.y + GAP } else { 0.0 };
        self.room.center_bottom() - vec2(0.0, plates + 17.0)
    }

    /// The arrow to a ring runs round the ellipse in this, which keeps it off the plates and the buttons.
    pub fn arrow_track(&self) -> Rect {
        let (sides, top, bottom) = match self.canvas {
            _ if self.is_split => (if self.is_tall() { 80.0 } else { 0.25 * self.room.width() }, 96.0, 36.0),
            Canvas::Full => (32.0, 113.0, 56.0),
            Canvas::Sideways => (190.0, 113.0, 40.0),
            Canvas::Upright => (32.0, 250.0, 100.0),
        };
        Rect::from_min_max(self.room.min + vec2(sides, top), self.room.max - vec2(sides, bottom))
    }
}
