//! Contents of any height that a finger scrolls, and the page of help that is made of them.

use egui::{Align2, Id, Rect, Ui, UiBuilder, vec2};

use crate::ui::canvas::Canvas;
use crate::ui::list::BAR_TRACK;
use crate::ui::scroll::Swipe;
use crate::ui::theme::{ACCENT, MUTED, TEXT};
use crate::ui::{self, keys, page};

/// The bar lies this far into the padding of the plate.
const BAR_REACH: f32 = 6.0;
const BAR_WIDTH: f32 = 3.0;

/// In points.
#[derive(Clone, Copy, Default)]
struct Scrolling {
    scrolled: f32,
    /// Of the contents, in the last frame.
    height: f32,
    swipe: Swipe,
}

/// Lays `contents` out from the top down, and scrolls them if they are taller than `tallest`.
pub fn scrolling<R>(ui: &mut Ui, name: &str, tallest: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let id = Id::unique(("scrolling", name));
    let mut state: Scrolling = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let rect = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), tallest.max(1.0)));
    let clip = rect.expand2(vec2(BAR_REACH, 0.0));
    state.follow(ui, rect);
    state.show_bar(ui, clip);

    let room = rect.translate(vec2(0.0, -state.scrolled));
    let mut inside = ui.new_child(UiBuilder::new().id_salt(name).max_rect(room));
    inside.set_clip_rect(clip);
    let result = contents(&mut inside);
    let height = inside.min_rect().height();
    if (height - state.height).abs() > 1.0 {
        ui.request_repaint();
    }
    ui::strip(ui, height.min(rect.height()));
    ui.data_mut(|data| data.insert_temp(id, Scrolling { height, ..state }));
    result
}

impl Scrolling {
    fn follow(&mut self, ui: &Ui, rect: Rect) {
        let mut wanted = self.scrolled - self.swipe.update(ui, rect);
        if ui.rect_contains_pointer(rect) {
            wanted -= ui.input(|input| input.smooth_scroll_delta().y);
        }
        self.scrolled = wanted.min(self.height - rect.height()).max(0.0);
        if self.scrolled != wanted {
            self.swipe.stop();
        }
    }

    fn show_bar(&self, ui: &Ui, clip: Rect) {
        if self.height <= clip.height() {
            return;
        }
        let track = clip.with_min_x(clip.right() - BAR_WIDTH);
        let [top, bottom] = [self.scrolled, self.scrolled + clip.height()]
            .map(|down| track.top() + track.height() * down / self.height);
        let painter = ui.painter_at(clip);
        painter.rect_filled(track, 2, BAR_TRACK);
        painter.rect_filled(track.with_min_y(top).with_max_y(bottom), 2, MUTED);
    }
}

/// Each topic has a name and a paragraph. Returns whether the page has been closed.
pub fn help_page(ui: &Ui, title: &str, topics: &[(&str, &str)]) -> bool {
    const TITLE_SIZE: f32 = 22.0;
    /// The panel's padding, its title and the gaps.
    const FRAME_HEIGHT: f32 = 72.0;
    let room = page::room(ui);
    ui::panel(ui, title, Align2::CENTER_CENTER, room.center(), 640.0, |ui| {
        ui.move_to_top(ui.layer_id());
        ui::line(ui, title, TITLE_SIZE, ACCENT);
        scrolling(ui, title, room.height() - FRAME_HEIGHT - keys::button_height(ui), |ui| {
            for (topic, words) in topics {
                ui::paragraph(ui, topic, 17.0, ACCENT);
                ui::paragraph(ui, words, 14.0, TEXT);
                ui.add_space(0.5 * Canvas::of(ui).padding());
            }
        });
        let strip = ui::strip(ui, keys::button_height(ui));
        page::button(ui, strip, "Got it", true)
    })
}
