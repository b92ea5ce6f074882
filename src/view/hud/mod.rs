//! What a view draws over its scene: the level, the clock, the speed, the map, the rings and the message of the moment.
//! It fills the `Ui` that it is given.

mod board;
mod group;
mod layout;
mod minimap;
mod plates;
mod rings;
mod solo;
pub mod split_screen;

use egui::{Align2, Color32, Pos2, Ui, vec2};

use super::race_view::{Message, Split, Style};
use super::sample::Timing;
use super::{Overlays, RaceView, vectors};
use crate::level::Color;
use crate::race::Status;
use crate::render::View;
use crate::store::settings::{Action, KeyBindings};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{ACCENT, DANGER, GOOD, MUTED, TEXT};
use crate::ui::{self, headline, keys, within};
pub(super) use layout::GAP;
pub use layout::HudLayout;
pub(super) use minimap::Minimap;
#[cfg(test)]
pub(super) use rings::Arrow;
pub(super) use rings::arrow;

/// A message stays this many seconds, and one that has to be read stays longer.
const MESSAGE_SECONDS: f64 = 1.8;
const SHUT_SECONDS: f64 = 4.0;

impl RaceView {
    /// `caption` is the small line over the level's name.
    pub fn show_hud(&self, ui: &Ui, overlays: Overlays, caption: &str, level_name: &str) {
        match self.style {
            Style::Solo => {
                let caption = match self.own().sample.falls {
                    0 => caption.to_owned(),
                    falls => format!("{caption} · {}", ui::counted(falls as usize, "fall")),
                };
                self.show_plates(ui, &caption, level_name);
                solo::show_map(self, ui);
            }
            Style::Group => {
                group::show_names(self, ui);
                self.show_plates(ui, caption, level_name);
                group::show_map(self, ui);
                group::show_order(self, ui);
                // The legend takes its corner.
                if !overlays.vectors && self.clock > 0.0 {
                    group::show_place(self, ui);
                }
            }
        }
        rings::show_count(self, ui);
        rings::show_arrow(self, ui, overlays.sight);
        self.show_legend(ui, overlays);
    }

    fn show_plates(&self, ui: &Ui, caption: &str, level_name: &str) {
        plates::show_level(ui, caption, level_name);
        plates::show_clock(ui, (self.timing != Timing::Practice).then(|| self.seconds_left()));
        plates::show_speed(ui, self.own().sample.velocity.length());
    }

    /// Of F3's arrows. It is part of the HUD, and can be shown without the rest.
    pub fn show_legend(&self, ui: &Ui, overlays: Overlays) {
        if overlays.vectors {
            let pose = self.own().animation.pose();
            plates::show_legend(ui, vectors::Frame::at(&self.ground(), pose));
        }
    }

    /// The countdown, a fall, a split, a ring and, to a player who has these keys, the way out when stuck.
    pub fn show_messages(&self, ui: &Ui, bindings: Option<&KeyBindings>) {
        if let Some(count) = self.count() {
            return show_count(ui, &count.to_string());
        }
        match self.style {
            Style::Solo => solo::show_messages(self, ui, bindings),
            Style::Group => {
                let give_up = bindings.map(|bindings| keys::of(bindings, &[Action::GiveUp]));
                group::show_messages(self, ui, give_up.as_deref());
            }
        }
    }

    /// Whether the way out of being stuck has the place under the clock.
    pub(super) fn offers_to_give_up(&self) -> bool {
        self.is_stuck() && self.current_message().is_none() && self.own().sample.status == Status::Racing
    }

    /// With its age in seconds.
    fn current_message(&self) -> Option<(Message, f64)> {
        let lasts = |message| if message == Message::FinishShut { SHUT_SECONDS } else { MESSAGE_SECONDS };
        self.message.filter(|&(message, age)| age < lasts(message))
    }
}

/// A plate under the clock, with a label on the left and a figure on the right.
fn show_note(ui: &Ui, width: f32, label: &str, figure: &str, color: Color32) {
    let layout = HudLayout::of(ui);
    let rect =
        egui::Rect::from_center_size(layout.under_clock(), vec2(width.min(layout.message_width()), 32.0));
    let inner = rect.shrink2(vec2(13.0, 0.0));
    ui::plate(ui.painter(), rect);
    ui::text(ui.painter(), inner.left_center(), Align2::LEFT_CENTER, label, 13.0, MUTED);
    ui::text(ui.painter(), inner.right_center(), Align2::RIGHT_CENTER, figure, 19.0, color);
}

/// Draws a plate against the edge.
fn plate_at(ui: &Ui, anchor: Align2, size: egui::Vec2) -> egui::Rect {
    let rect = anchor.align_size_within_rect(size, HudLayout::of(ui).room);
    ui::plate(ui.painter(), rect);
    rect
}

fn projection(view: &RaceView, screen: egui::Rect) -> View {
    view.camera.camera(view.share).view(glam::vec2(screen.width(), screen.height()).as_uvec2())
}

/// Of a point in front of the eye, from [`View::clip`].
fn on_screen(screen: egui::Rect, clip: glam::DVec3) -> Pos2 {
    let place = (clip.truncate() / clip.z).as_vec2();
    within(screen, 0.5 + 0.5 * place.x, 0.5 - 0.5 * place.y)
}

pub fn under_clock(ui: &Ui) -> Pos2 {
    HudLayout::of(ui).under_clock()
}

pub fn foot(ui: &Ui) -> Pos2 {
    HudLayout::of(ui).foot()
}

/// A number or a word that fills the middle of the picture.
pub(super) fn show_count(ui: &Ui, words: &str) {
    let layout = HudLayout::of(ui);
    if layout.is_split {
        return headline(ui.painter(), layout.under_clock() + vec2(0.0, 56.0), words, 60.0, ACCENT);
    }
    let down = if layout.canvas == Canvas::Upright { 0.4 } else { 0.32 };
    headline(ui.painter(), within(ui.max_rect(), 0.5, down), words, 96.0, ACCENT);
}

pub(super) fn paint(Color([red, green, blue]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// With a true minus, which is as wide as the plus.
pub fn signed(number: f64, decimals: usize) -> String {
    format!("{number:+.decimals$}").replace('-', "−")
}

/// The gap or else the clock, with its colour.
fn split_figure(Split { clock, gap }: Split, decimals: usize) -> (String, Color32) {
    match gap {
        Some(gap) => (signed(gap, decimals), gap_color(gap)),
        None => (format!("{clock:.decimals$}"), TEXT),
    }
}

pub fn gap_color(gap: f64) -> Color32 {
    if gap <= 0.0 { GOOD } else { DANGER }
}
