//! Where the viewer's plates and buttons are: for the mouse, for fingers, and on a phone that is upright.

use egui::{Align2, Pos2, Rect, Ui, Vec2, vec2};

use crate::ui::canvas::Canvas;
use crate::ui::handheld::{self, GAP, cut_bottom, cut_top};
use crate::ui::page;

const WIDEST_BAR: f32 = 840.0;
const CAMERA_WIDTH: f32 = 164.0;
const PADDING: f32 = 10.0;
pub const TITLE_HEIGHT: f32 = 56.0;

pub struct ViewerLayout {
    /// The most that the title's plate may take.
    pub title: Rect,
    /// Of the way back, and of the buttons for the speed.
    pub button: f32,
    /// Which of its corners is where.
    pub clock: (Align2, Pos2),
    pub camera: Rect,
    pub bar: Rect,
    /// In the bar: for Play and the time line, and at its right for the speed and Race it.
    pub time_row: Rect,
    pub speed_row: Rect,
    /// For how fingers move the camera.
    pub hint: Rect,
}

impl ViewerLayout {
    pub fn new(ui: &Ui) -> Self {
        if Canvas::of(ui) == Canvas::Upright {
            return Self::upright(page::room(ui));
        }
        let (button, bar_height, camera_height) =
            if handheld::is_for_fingers(ui) { (40.0, 60.0, 40.0) } else { (32.0, 74.0, 28.0) };
        let mut room = page::room(ui);
        let head = cut_top(&mut room, TITLE_HEIGHT);
        let foot = cut_bottom(&mut room, bar_height);
        let bar = Rect::from_center_size(foot.center(), foot.size().min(Vec2::splat(WIDEST_BAR)));
        let row = bar.shrink(PADDING).with_max_y(bar.top() + PADDING + button);
        Self {
            title: head.with_max_x(head.right() - 190.0),
            button,
            clock: (Align2::RIGHT_TOP, head.right_top()),
            camera: Rect::from_min_size(room.min, vec2(CAMERA_WIDTH, camera_height)),
            bar,
            time_row: row.with_max_x(row.right() - 158.0 - 2.0 * button),
            speed_row: row,
            hint: cut_bottom(&mut room, 18.0),
        }
    }

    /// The clock is at the foot, since the messages of the race come under the title.
    fn upright(mut room: Rect) -> Self {
        let button = handheld::BUTTON_HEIGHT;
        let title = cut_top(&mut room, TITLE_HEIGHT);
        let bar = cut_bottom(&mut room, 2.0 * (button + PADDING) + GAP);
        let mut rows = bar.shrink(PADDING);
        Self {
            title,
            button,
            clock: (Align2::RIGHT_BOTTOM, room.right_bottom()),
            camera: cut_bottom(&mut room, button).with_max_x(room.left() + CAMERA_WIDTH),
            bar,
            time_row: cut_top(&mut rows, button),
            speed_row: rows,
            hint: cut_bottom(&mut room, 18.0).with_max_x(room.left() + CAMERA_WIDTH + 70.0),
        }
    }
}
