//! The parts of the HUD that only a race against the clock has: the ghost on the map, splits and penalties.

use egui::{Stroke, Ui, vec2};
use glam::{DVec2, Vec3Swizzles};

use super::plates::MapPlate;
use super::{MESSAGE_SECONDS, rings, show_note, split_figure, under_clock};
use crate::store::replay::Splits;
use crate::store::settings::{Action, KeyBindings};
use crate::ui::theme::{DANGER, MUTED, TEXT};
use crate::ui::{headline, keys};
use crate::view::RaceView;
use crate::view::race_view::Message;
use crate::view::sample::Timing;

/// The bar has a notch at each split.
pub fn show_map(view: &RaceView, ui: &Ui) {
    let painter = ui.painter();
    let waypoints = &view.level.waypoints;
    let marks = match Splits::lines(&view.level.terrain.level) {
        Some(lines) => lines.map(|y| waypoints.progress(DVec2::Y * y, 0)).to_vec(),
        None => waypoints.ring_marks().collect(),
    };
    let progress = view.progress_of(&view.own().sample);
    let plate = MapPlate::show(ui, progress, marks);
    let ghost = view.ghost_pose();
    let ghost_dot = ghost.map(|ghost| (ghost.position, TEXT.gamma_multiply(0.7)));
    view.level.minimap.show(ui, plate.map, view, ghost_dot);
    if let Some(ghost) = ghost {
        let on_bar = plate.on_bar(waypoints.progress(ghost.position.xy(), ghost.rings_taken));
        painter.circle_stroke(on_bar, 4.0, Stroke::new(1.5, MUTED));
    }
    painter.circle_filled(plate.on_bar(progress), 5.0, TEXT);
}

pub fn show_messages(view: &RaceView, ui: &Ui, bindings: Option<&KeyBindings>) {
    match (view.current_message(), bindings) {
        (Some((Message::Fell, age)), _) => show_penalty(view, ui, age),
        (Some((Message::FinishShut, age)), _) => {
            show_penalty(view, ui, age);
            rings::show_shut(view, ui);
        }
        (Some((Message::Split(split), _)), _) => {
            let label = match split.gap {
                None => "Split",
                Some(gap) if gap < 0.0 => "Ahead",
                Some(gap) if gap > 0.0 => "Behind",
                Some(_) => "Level",
            };
            let (figure, color) = split_figure(split, 3);
            show_note(ui, 168.0, label, &figure, color);
        }
        (Some((Message::Ring { number, split }, _)), _) => {
            rings::show_taken(view, ui, number, split.map(|split| split_figure(split, 3)));
        }
        (None, Some(bindings)) if view.is_stuck() => {
            let give_up = keys::of(bindings, &[Action::GiveUp]);
            let restart = keys::of(bindings, &[Action::Restart]);
            let hints = [(&*give_up, "Stuck? Give up (+5 s)"), (&*restart, "Restart")];
            keys::hint_bar(ui.painter(), under_clock(ui), &hints);
        }
        (None, _) => {}
    }
}

/// It springs into place and fades, over the `age` of its message.
fn show_penalty(view: &RaceView, ui: &Ui, age: f64) {
    let words = if view.timing == Timing::Practice { "Fell" } else { "+5 s" };
    let opacity = (4.0 * (MESSAGE_SECONDS - age)).clamp(0.0, 1.0) as f32;
    let at = under_clock(ui) + vec2(0.0, 30.0 + 60.0 * (-6.0 * age).exp() as f32);
    headline(ui.painter(), at, words, 64.0, DANGER.gamma_multiply(opacity));
}
