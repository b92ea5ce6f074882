//! What the screens of Magic Maze and Hide'n Seek have in common: the pages over them, and how a room drives them.

use egui::{Pos2, Ui};
use glam::Vec2;

use crate::net::party::{PartyCommand, PartyUpdate, SeatHolder, Seating};
use crate::net::signal::PingedCell;
use crate::render::diorama::Diorama;
use crate::session::Session;
use crate::ui::input::Input;
use crate::view::turn_clock::TurnClock;

/// One who has this many updates yet to see, such as a window that was hidden, skips to the last.
pub const MOST_UPDATES_BEHIND: usize = 100;

#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    Menu,
    Help,
}

/// A game whose rules a server holds.
pub trait OnlineGame {
    fn hear(&mut self, seating: &Seating, updates: Vec<PartyUpdate>);

    /// Every frame, whatever is over it.
    fn advance(&mut self, ui: &Ui, session: &mut Session, seconds: f64);

    /// Takes the player's input and draws the HUD. Returns the page that was asked for.
    fn play(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        clock: Option<TurnClock>,
    ) -> Option<Overlay>;

    /// Those that the player has given since the last call.
    fn take_commands(&mut self) -> Vec<PartyCommand>;

    /// Nothing that has happened is still to be shown.
    fn is_up_to_date(&self) -> bool;

    /// Returns whether it has been closed.
    fn show_help(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> bool;

    fn cell_under(&self, pointer: Pos2) -> Option<PingedCell>;

    /// Where a seat's figure stands.
    fn cell_of(&self, seat: usize) -> PingedCell;

    /// In the diorama. `None` off the board.
    fn place_of(&self, cell: PingedCell) -> Option<Vec2>;

    /// By how many quarter turns clockwise the way up the window is from north.
    fn quarter_turns(&self) -> usize {
        0
    }

    fn diorama(&self, session: &Session) -> Diorama;

    fn claims(&self, key: &str, session: &Session) -> bool;
}

/// What a seat's card says of who plays it.
pub fn seat_note(seating: &Seating, seat: usize) -> &'static str {
    match seating.seats[seat].holder {
        SeatHolder::Player if seating.own_seat == Some(seat) => "you",
        SeatHolder::Player => "online",
        SeatHolder::Idle => "idle",
        SeatHolder::Gone => "gone",
        SeatHolder::Computer => "computer",
    }
}
