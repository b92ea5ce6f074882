//! What a player asks of the game by key or gamepad,
//! and the legends of those keys and buttons.

use crate::screens::input::{Input, MenuKey};
use crate::screens::services::Services;
use crate::seek::grid::Facing;
use crate::store::settings::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Step(Facing),
    /// By eighths of a turn, clockwise.
    Turn(i32),
    Attack,
    EndTurn,
    Help,
    Menu,
}

impl Order {
    pub const HINTED: [(Self, &str); 6] = [
        (Self::Step(Facing::North), "Step"),
        (Self::Turn(1), "Turn"),
        (Self::Attack, "Attack"),
        (Self::EndTurn, "End turn"),
        (Self::Help, "Help"),
        (Self::Menu, "Menu"),
    ];
}

pub fn read(_: &Services, input: &Input) -> Vec<Order> {
    let by_key = |key: &String| match key.as_str() {
        "KeyQ" => Some(Order::Turn(-1)),
        "KeyE" => Some(Order::Turn(1)),
        "Space" => Some(Order::Attack),
        "KeyH" => Some(Order::Help),
        _ => None,
    };
    let by_button = |action: &Action| match action {
        Action::Restart if input.is_pad_in_use => Some(Order::Turn(1)),
        Action::GiveUp if input.is_pad_in_use => Some(Order::Attack),
        Action::Pause => Some(Order::Menu),
        _ => None,
    };
    let by_move = |key: &MenuKey| match key {
        MenuKey::Up => Some(Order::Step(Facing::North)),
        MenuKey::Down => Some(Order::Step(Facing::South)),
        MenuKey::Left => Some(Order::Step(Facing::West)),
        MenuKey::Right => Some(Order::Step(Facing::East)),
        MenuKey::Accept => Some(Order::EndTurn),
        MenuKey::Back => Some(Order::Menu),
        MenuKey::PageUp | MenuKey::PageDown => None,
    };
    let pressed = input.keys.iter().filter_map(by_key).chain(input.actions.iter().filter_map(by_button));
    let mut orders = Vec::from_iter(input.menu.iter().filter_map(by_move).chain(pressed));
    // What else a slow frame holds was meant for the camper whose turn it ends.
    orders.sort_by_key(|&order| order == Order::EndTurn);
    orders
}

pub fn legend(order: Order, _: &Services, input: &Input) -> String {
    let (key, button) = match order {
        Order::Step(_) => ("← ↑ ↓ →", "← ↑ ↓ →"),
        Order::Turn(_) => ("Q E", "Y"),
        Order::Attack => ("Space", "X"),
        Order::EndTurn => ("Enter", "A"),
        Order::Help => ("H", "H"),
        Order::Menu => ("Esc", "B"),
    };
    if input.is_pad_in_use { button } else { key }.to_owned()
}
