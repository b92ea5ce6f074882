//! The time that is left of a turn in a party game online, as its player's card shows it.

use egui::{Color32, Painter, Rect, vec2};

use crate::net::party::TURN_TIME;
use crate::ui::theme::{ACCENT, DANGER, INK};

const URGENT_SECONDS: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct TurnClock {
    pub seat: usize,
    seconds_left: f32,
}

impl TurnClock {
    pub fn new(seat: usize, seconds_left: f32) -> Self {
        Self { seat, seconds_left: seconds_left.min(TURN_TIME.as_secs_f32()) }
    }

    pub fn whole_seconds(self) -> u32 {
        self.seconds_left.ceil() as u32
    }

    pub fn words(self) -> String {
        format!("{} s", self.whole_seconds())
    }

    pub fn color(self) -> Color32 {
        if self.seconds_left <= URGENT_SECONDS { DANGER } else { ACCENT }
    }

    /// A bar that runs out, along the foot of the card.
    pub fn show_bar(self, painter: &Painter, card: Rect) {
        let track = Rect::from_center_size(card.center_bottom(), vec2(card.width() - 22.0, 5.0));
        let share = self.seconds_left / TURN_TIME.as_secs_f32();
        painter.rect_filled(track.expand(1.0), 3, INK);
        painter.rect_filled(track.split_left_right_at_fraction(share).0, 2, self.color());
    }
}
