//! A list of choices with one cursor, which the keys, the mouse and a gamepad all move.
//! It makes the menus' sounds.

use egui::{Rect, Sense, Ui, vec2};

use super::canvas::Canvas;
use super::theme::{ACCENT, INK, RAISED, TEXT};
use super::touch;
use crate::audio::{Audio, Cue};
use crate::ui::input::{Input, MenuKey};

const ROW_HEIGHT: f32 = 31.0;
/// The rows of a long menu shrink to fit this.
const TALLEST: f32 = 225.0;
/// On a phone: the share of its height that they fit, and how far they may shrink.
const TALLEST_SHARE: f32 = 0.6;
const LOWEST_ROW: f32 = 30.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Menu {
    pub cursor: usize,
}

impl Menu {
    /// Draws a row for each label, and returns the value of the one that was chosen.
    pub fn show<T: Copy>(
        &mut self,
        ui: &mut Ui,
        audio: &mut Audio,
        input: &Input,
        choices: &[(T, &str)],
    ) -> Option<T> {
        let mut is_chosen = self.steer(audio, input, choices.len());
        let height = row_height(Canvas::of(ui), choices.len());
        let size = 8.0 + 0.36 * height.min(ROW_HEIGHT);
        for (index, (_, label)) in choices.iter().enumerate() {
            let rect = super::strip(ui, height);
            // A finger cannot point first to find out what is a button.
            if touch::is_in_use(ui) {
                ui.painter().rect_filled(rect, 10, RAISED.gamma_multiply(0.7));
            }
            is_chosen |= self.row(ui, audio, index, rect);
            let color = if index == self.cursor { INK } else { TEXT };
            super::label(ui.painter(), rect, label, size, color);
        }
        choices.get(self.cursor).filter(|_| is_chosen).map(|&(value, _)| value)
    }

    /// Moves the cursor over `count` rows by the keys. Returns whether its row was accepted.
    pub fn steer(&mut self, audio: &mut Audio, input: &Input, count: usize) -> bool {
        self.cursor = self.cursor.min(count.saturating_sub(1));
        for key in input.menu.iter().filter(|_| count > 0) {
            match key {
                MenuKey::Up => self.cursor = (self.cursor + count - 1) % count,
                MenuKey::Down => self.cursor = (self.cursor + 1) % count,
                MenuKey::Accept => {
                    audio.cue(Cue::MenuSelect);
                    return true;
                }
                _ => continue,
            }
            audio.cue(Cue::MenuMove);
        }
        false
    }

    /// Lets the mouse at one row, and lights it if it has the cursor: its text should then be `INK`.
    /// Returns whether it was clicked.
    pub fn row(&mut self, ui: &mut Ui, audio: &mut Audio, index: usize, rect: Rect) -> bool {
        let response =
            ui.interact(rect.expand2(vec2(0.0, 2.0)), ui.scope_id().with(("row", index)), Sense::CLICK);
        // A mouse that only lies there leaves the cursor to the keys.
        let is_pointed_at = response.hovered() && ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        if response.clicked() {
            self.cursor = index;
            audio.cue(Cue::MenuSelect);
        } else if is_pointed_at && self.cursor != index {
            self.cursor = index;
            audio.cue(Cue::MenuMove);
        }
        if self.cursor == index {
            ui.painter().rect_filled(rect, 10, ACCENT);
        }
        response.clicked()
    }
}

fn row_height(canvas: Canvas, count: usize) -> f32 {
    if canvas.is_phone() {
        (TALLEST_SHARE * canvas.size().y / count as f32).clamp(LOWEST_ROW, canvas.target(ROW_HEIGHT))
    } else {
        ROW_HEIGHT.min(TALLEST / count as f32)
    }
}
