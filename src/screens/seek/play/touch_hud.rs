//! The orders as buttons for fingers, and a plate that says what to do next.

use egui::{Align2, Color32, Rect, Sense, Ui, vec2};

use super::layout::TouchPlaces;
use super::orders::Order;
use super::{guide, hud};
use crate::party::seek::view::CamperTurn;
use crate::ui;
use crate::ui::handheld::{buttons, cut_left};
use crate::ui::theme::{ACCENT, TEXT};
use crate::view::seek::board::SeekBoard;

const STEPS_WIDTH: f32 = 86.0;

/// `is_walk_chosen` after the first tap on a dot. Returns the button that was pressed.
pub(super) fn show(
    ui: &Ui,
    places: &TouchPlaces,
    board: &SeekBoard,
    awaited: Option<CamperTurn>,
    is_walk_chosen: bool,
    labels: &[hud::CamperLabel],
) -> Option<Order> {
    let view = board.view();
    let page = buttons(ui, places.pages, &[(Order::Help, "Help"), (Order::Menu, "Menu")], |_| false);
    let Some(turn) = awaited else {
        if let Some(words) = hud::who_moves(view, labels) {
            ui::plate(ui.painter(), places.advice);
            ui::label(ui.painter(), places.advice, &words, 15.0, TEXT);
        }
        return page;
    };
    let advice = if is_walk_chosen {
        ("Tap it again to walk there".to_owned(), ACCENT)
    } else {
        guide::advice(board, turn)
    };
    show_advice(ui, places.advice, turn, advice);

    let can_attack = view.weapon().is_ok();
    let is_spent = turn.steps_left == 0 && !can_attack;
    let turns = [(Order::Turn(-1), "◀ Turn"), (Order::Turn(1), "Turn ▶")];
    let turned = buttons(ui, places.turns, &turns, |_| false);
    let attacked =
        buttons(ui, places.attack, &[(Order::Attack, &hud::attack_words(view, turn))], |_| can_attack);
    let ended = buttons(ui, places.end, &[(Order::EndTurn, "End turn")], |_| is_spent);
    page.or(turned).or(attacked).or(ended)
}

fn show_advice(ui: &Ui, plate: Rect, turn: CamperTurn, (words, color): (String, Color32)) {
    let painter = ui.painter();
    ui::plate(painter, plate);
    ui.interact(plate, ui.scope_id().with("advice"), Sense::CLICK);
    let mut room = plate.shrink2(vec2(8.0, 0.0));
    ui::label(painter, cut_left(&mut room, STEPS_WIDTH), &hud::steps_words(turn), 14.0, TEXT);
    let galley = painter.layout(words, ui::font(12.5), color, room.width());
    painter.galley(Align2::LEFT_CENTER.anchor_size(room.left_center(), galley.size()).min, galley, color);
}
