//! Pointing at a cell for the others to see: choosing it, and the marks on the board.

use std::f32::consts::PI;

use egui::{Align2, PointerButton, Sense, Ui, vec2};
use glam::{Quat, Vec2, Vec3, vec3};

use crate::net::signal::PingedCell;
use crate::party::maze::Direction;
use crate::render::Light;
use crate::render::diorama::{Diorama, Mark, MarkForm, Shape, Solid, Wisp, WispForm};
use crate::screens::tabletop::OnlineGame;
use crate::ui;
use crate::ui::input::{Input, MenuKey};
use crate::ui::page::{self, Control};
use crate::ui::theme::TEXT;
use crate::ui::touch::{self, TouchButton};

const SECONDS: f32 = 5.0;
const COLOR: Light = vec3(0.1, 0.9, 1.0);

struct Ping {
    from: String,
    cell: PingedCell,
    age: f32,
}

#[derive(Default)]
pub struct Pings {
    /// At most one from each member.
    pings: Vec<Ping>,
}

/// How the choosing of a cell stands.
pub enum Pointing {
    At(PingedCell),
    Chosen(PingedCell),
    Cancelled,
}

impl Pings {
    pub fn add(&mut self, from: &str, cell: PingedCell) {
        self.pings.retain(|ping| ping.from != from);
        self.pings.push(Ping { from: from.to_owned(), cell, age: 0.0 });
    }

    pub fn advance(&mut self, seconds: f32) {
        self.pings.retain_mut(|ping| {
            ping.age += seconds;
            ping.age < SECONDS
        });
    }

    pub fn add_to(&self, diorama: &mut Diorama, game: &dyn OnlineGame, reduced_motion: bool) {
        for ping in &self.pings {
            if let Some(place) = game.place_of(ping.cell) {
                add_marker(diorama, place, if reduced_motion { 0.0 } else { ping.age });
            }
        }
    }
}

/// A pin that bobs over a ring that spreads.
pub fn add_marker(diorama: &mut Diorama, place: Vec2, seconds: f32) {
    let spread = (1.2 * seconds).fract();
    diorama.marks.push(Mark::new(MarkForm::Ring, place, 0.42, COLOR));
    diorama
        .marks
        .push(Mark { opacity: 1.0 - spread, ..Mark::new(MarkForm::Ring, place, 0.42 + spread, COLOR) });
    diorama.wisps.push(Wisp::new(WispForm::Pool, place.extend(0.03), 1.0, COLOR, 0.5));
    let center = place.extend(1.3) + Vec3::Z * 0.12 * (7.0 * seconds).sin();
    let pin = Solid::new(Shape::Cone, center, vec3(0.44, 0.44, 0.8), COLOR);
    diorama.solids.push(Solid { turn: Quat::from_rotation_x(PI), glow: 0.8, shadow: 0.0, ..pin });
}

/// The cell on which the mouse's middle button was clicked, which needs no menu.
pub fn clicked_cell(ui: &Ui, game: &dyn OnlineGame) -> Option<PingedCell> {
    let pointer = ui.input(|input| {
        input.pointer.interact_pos().filter(|_| input.pointer.button_clicked(PointerButton::Middle))
    });
    game.cell_under(pointer?)
}

/// By the mouse, a finger, the arrows or a gamepad.
pub fn choose_cell(ui: &Ui, input: &Input, game: &dyn OnlineGame, mut cell: PingedCell) -> Pointing {
    let board = ui.interact(ui::picture(ui), ui.scope_id().with("pointing"), Sense::CLICK);
    let has_moved = ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
    let pointer = board.interact_pointer_pos().or(board.hover_pos().filter(|_| has_moved));
    let pointed_at = pointer.and_then(|pointer| game.cell_under(pointer));
    cell = pointed_at.unwrap_or(cell);
    for way in input.menu.iter().filter_map(|&key| direction(key)) {
        let (columns, rows) = way.turned(game.quarter_turns()).offset();
        let next = PingedCell { column: cell.column + columns, row: cell.row + rows };
        cell = game.place_of(next).map_or(cell, |_| next);
    }

    let room = page::room(ui);
    ui::headline(
        ui.painter(),
        room.center_top() + vec2(0.0, 20.0),
        "Point at a cell for the others to see",
        17.0,
        TEXT,
    );
    let is_cancelled = if touch::is_in_use(ui) {
        TouchButton::pill(ui, Align2::CENTER_BOTTOM, room.center_bottom(), "Cancel").show(ui)
    } else {
        let hints = [
            (Control::Other { key: "← ↑ ↓ →", button: "← ↑ ↓ →" }, "Move"),
            (Control::Accept, "Point"),
            (Control::Back, "Cancel"),
        ];
        page::hints(ui, room.center_bottom() - vec2(0.0, 17.0), input, &hints);
        false
    };
    if is_cancelled || input.moved(MenuKey::Back) {
        Pointing::Cancelled
    } else if input.moved(MenuKey::Accept) || (board.clicked() && pointed_at.is_some()) {
        Pointing::Chosen(cell)
    } else {
        Pointing::At(cell)
    }
}

/// With north up the window.
fn direction(key: MenuKey) -> Option<Direction> {
    let keys = [MenuKey::Up, MenuKey::Right, MenuKey::Down, MenuKey::Left];
    keys.iter().position(|&each| each == key).map(|index| Direction::CLOCKWISE[index])
}
