//! Short messages at the foot of the window, which go away by themselves.
//! What has gone wrong is also written to the terminal.

use std::time::Duration;

use egui::{Align2, Ui, vec2};

use super::theme::TEXT;
use crate::screens::Refusal;

const MOST_AT_ONCE: usize = 2;

enum Message {
    /// It answers a key, and gives way to the next such answer.
    Flash(String),
    Line(String),
    Refusal(Refusal),
}

#[derive(Default)]
pub struct Notices {
    /// Each with the seconds that it has left, which run once it is shown.
    queue: Vec<(Message, f64)>,
}

impl Notices {
    pub fn flash(&mut self, words: impl Into<String>) {
        self.queue.retain(|(message, _)| !matches!(message, Message::Flash(_)));
        self.queue.insert(0, (Message::Flash(words.into()), 1.5));
    }

    pub fn tell(&mut self, words: impl AsRef<str>) {
        let words = super::sentence(words.as_ref());
        if !self.queue.iter().any(|(message, _)| matches!(message, Message::Line(old) if *old == words)) {
            let reading_time = 2.0 + words.len() as f64 / 30.0;
            self.queue.push((Message::Line(words), reading_time));
        }
    }

    pub fn warn(&mut self, words: impl AsRef<str>) {
        log::warn!("{}", words.as_ref());
        self.tell(words);
    }

    pub fn refuse(&mut self, refusal: Refusal) {
        log::warn!("{}", refusal.problem.render(&refusal.file));
        self.queue.push((Message::Refusal(refusal), 10.0));
    }

    pub(in crate::screens) fn show(&mut self, ui: &Ui, seconds: f64) {
        let mut foot = ui.max_rect().center_bottom() - vec2(0.0, 58.0);
        for (index, (message, left)) in self.queue.iter_mut().take(MOST_AT_ONCE).enumerate() {
            // A long wait for this frame came before the message did.
            *left -= seconds.min(0.5);
            ui.ctx().request_repaint_after(Duration::from_secs_f64(left.clamp(0.0, 0.5)));
            let id = egui::Id::unique(("notice", index));
            match message {
                Message::Flash(words) | Message::Line(words) => {
                    let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, id));
                    let galley = painter.layout(words.clone(), super::font(13.0), TEXT, 480.0);
                    let rect = Align2::CENTER_BOTTOM.anchor_size(foot, galley.size() + vec2(24.0, 12.0));
                    super::plate(&painter, rect);
                    painter.galley(rect.min + vec2(12.0, 6.0), galley, TEXT);
                    foot.y = rect.top() - 6.0;
                }
                Message::Refusal(refusal) => {
                    let area = egui::Area::new(id).order(egui::Order::Tooltip).pivot(Align2::CENTER_BOTTOM);
                    let shown = area.fixed_pos(foot).fade_in(false).show(ui.ctx(), |ui| {
                        super::theme::panel_frame().show(ui, |ui| {
                            ui.set_width(480.0);
                            super::refusal(ui, refusal);
                        });
                    });
                    foot.y = shown.response.rect.top() - 6.0;
                    if shown.response.clicked() {
                        *left = 0.0;
                    }
                }
            }
        }
        self.queue.retain(|&(_, left)| left > 0.0);
    }
}
