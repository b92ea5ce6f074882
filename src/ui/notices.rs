//! Short messages near the foot of the window, or wherever there is room, which go away by themselves.
//! What has gone wrong is also written to the terminal.

use std::time::Duration;

use egui::{Id, LayerId, Order, Rect, Ui, Vec2, vec2};

use super::canvas::Canvas;
use super::free_space::FreeSpace;
use super::theme::TEXT;
use crate::base::problem::RefusedFile;

const MOST_AT_ONCE: usize = 2;
/// Words are wrapped to a narrower width if that lets them hide less.
const WIDTHS: [f32; 3] = [480.0, 200.0, 130.0];
const PADDING: Vec2 = vec2(12.0, 6.0);

enum Message {
    /// It answers a key, and gives way to the next such answer.
    Flash(String),
    Line(String),
    Refusal(RefusedFile),
}

struct Notice {
    message: Message,
    /// They run once it is shown.
    seconds_left: f64,
    place: Option<Rect>,
}

#[derive(Default)]
pub struct Notices {
    queue: Vec<Notice>,
}

impl Notices {
    pub fn flash(&mut self, words: impl Into<String>) {
        self.queue.retain(|notice| !matches!(notice.message, Message::Flash(_)));
        self.queue.insert(0, Notice::new(Message::Flash(words.into()), 1.5));
    }

    pub fn tell(&mut self, words: impl AsRef<str>) {
        let words = super::sentence(words.as_ref());
        if !self.queue.iter().any(|notice| matches!(&notice.message, Message::Line(old) if *old == words)) {
            let reading_time = 2.0 + words.len() as f64 / 30.0;
            self.queue.push(Notice::new(Message::Line(words), reading_time));
        }
    }

    pub fn warn(&mut self, words: impl AsRef<str>) {
        log::warn!("{}", words.as_ref());
        self.tell(words);
    }

    pub fn refuse(&mut self, refusal: RefusedFile) {
        log::warn!("{}", refusal.problem.render(&refusal.file));
        self.queue.push(Notice::new(Message::Refusal(refusal), 10.0));
    }

    /// Call it when all else has been drawn.
    pub fn show(&mut self, ui: &Ui, seconds: f64) {
        if self.queue.is_empty() {
            return;
        }
        let mut space = FreeSpace::survey(ui, super::performance_layer());
        for (index, notice) in self.queue.iter_mut().take(MOST_AT_ONCE).enumerate() {
            // A long wait for this frame came before the message did.
            notice.seconds_left -= seconds.min(0.5);
            ui.ctx().request_repaint_after(Duration::from_secs_f64(notice.seconds_left.clamp(0.0, 0.5)));
            let place = notice.show(ui, Id::unique(("notice", index)), &space);
            notice.place = Some(place);
            space.reserve(place);
        }
        self.queue.retain(|notice| notice.seconds_left > 0.0);
    }
}

impl Notice {
    fn new(message: Message, seconds_left: f64) -> Self {
        Self { message, seconds_left, place: None }
    }

    /// Returns where it is.
    fn show(&mut self, ui: &Ui, id: Id, space: &FreeSpace) -> Rect {
        let widths = WIDTHS.map(|width| width.min(super::widest_panel(ui)));
        match &self.message {
            Message::Flash(words) | Message::Line(words) => {
                let painter = ui.ctx().layer_painter(LayerId::new(Order::Tooltip, id));
                let galleys =
                    widths.map(|width| painter.layout(words.clone(), super::font(13.0), TEXT, width));
                let sizes = galleys.each_ref().map(|galley| galley.size() + 2.0 * PADDING);
                let (index, rect) = space.place(&sizes, self.place);
                super::plate(&painter, rect);
                painter.galley(rect.min + PADDING, galleys[index].clone(), TEXT);
                rect
            }
            Message::Refusal(refusal) => {
                // Its height is known only once it has been laid out.
                let size = self.place.map_or(vec2(widths[0], 150.0), |rect| rect.size());
                let (_, rect) = space.place(&[size], self.place);
                let area = egui::Area::new(id).order(Order::Tooltip).fixed_pos(rect.min).fade_in(false);
                let shown = area.show(ui.ctx(), |ui| {
                    super::theme::panel_frame().inner_margin(Canvas::of(ui).padding()).show(ui, |ui| {
                        ui.set_width(widths[0]);
                        super::refusal(ui, refusal);
                    });
                });
                if shown.response.clicked() {
                    self.seconds_left = 0.0;
                }
                shown.response.rect
            }
        }
    }
}
