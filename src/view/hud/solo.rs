//! The parts of the HUD that only a race against the clock has: the ghost on the map, splits and penalties.

use egui::{Align2, Rect, Stroke, Ui, vec2};

use super::plates::MapPlate;
use super::{gap_color, signed, under_clock};
use crate::store::replay::Splits;
use crate::store::settings::{Action, KeyBindings};
use crate::ui::theme::{DANGER, INK, MUTED, TEXT};
use crate::ui::{headline, keys, plate, text};
use crate::view::RaceView;
use crate::view::race_view::Message;
use crate::view::sample::Timing;

/// A message stays this many seconds.
const MESSAGE_SECONDS: f64 = 1.8;

/// The bar has a notch at each split.
pub fn show_map(view: &RaceView, ui: &Ui) {
    let painter = ui.painter();
    let marble = view.own().sample.position;
    let plate = MapPlate::show(ui, marble.y);
    let ghost = view.ghost_pose().map(|ghost| ghost.position);
    let ghost_dot = ghost.map(|at| (at, TEXT.gamma_multiply(0.7)));
    view.level.minimap.show(ui, plate.map, (marble, view.own().entrant.paint()), ghost_dot);
    for mark in Splits::lines(&view.level.terrain.level).into_iter().flatten() {
        painter.hline(plate.bar.x_range(), plate.on_bar(mark).y, Stroke::new(1.5, INK));
    }
    if let Some(ghost) = ghost {
        painter.circle_stroke(plate.on_bar(ghost.y), 4.0, Stroke::new(1.5, MUTED));
    }
    painter.circle_filled(plate.on_bar(marble.y), 5.0, TEXT);
}

pub fn show_messages(view: &RaceView, ui: &Ui, bindings: Option<&KeyBindings>) {
    let message = view.message.filter(|&(_, age)| age < MESSAGE_SECONDS);
    match (message, bindings) {
        (Some((Message::Fell, age)), _) => {
            let words = if view.timing == Timing::Practice { "Fell" } else { "+5 s" };
            let opacity = (4.0 * (MESSAGE_SECONDS - age)).min(1.0) as f32;
            let at = under_clock(ui) + vec2(0.0, 30.0 + 60.0 * (-6.0 * age).exp() as f32);
            headline(ui.painter(), at, words, 64.0, DANGER.gamma_multiply(opacity));
        }
        (Some((Message::Split { clock, gap }, _)), _) => show_split(ui, clock, gap),
        (None, Some(bindings)) if view.is_stuck() => {
            let give_up = keys::of(bindings, &[Action::GiveUp]);
            let restart = keys::of(bindings, &[Action::Restart]);
            let hints = [(&*give_up, "Stuck? Give up (+5 s)"), (&*restart, "Restart")];
            keys::hint_bar(ui.painter(), under_clock(ui), &hints);
        }
        (None, _) => {}
    }
}

/// `gap` is the seconds behind the run that is being raced against.
fn show_split(ui: &Ui, clock: f64, gap: Option<f64>) {
    let (label, figure, color) = match gap {
        None => ("Split", format!("{clock:.3}"), TEXT),
        Some(gap) if gap < 0.0 => ("Ahead", signed(gap, 3), gap_color(gap)),
        Some(gap) if gap > 0.0 => ("Behind", signed(gap, 3), gap_color(gap)),
        Some(gap) => ("Level", signed(gap, 3), gap_color(gap)),
    };
    let rect = Rect::from_center_size(under_clock(ui), vec2(168.0, 32.0));
    let inner = rect.shrink2(vec2(13.0, 0.0));
    plate(ui.painter(), rect);
    text(ui.painter(), inner.left_center(), Align2::LEFT_CENTER, label, 13.0, MUTED);
    text(ui.painter(), inner.right_center(), Align2::RIGHT_CENTER, &figure, 19.0, color);
}
