//! Magic Maze in a room: the same table, with the other players' moves from the server.

use egui::{Pos2, Ui};
use glam::Vec2;

use super::LONGEST_FRAME;
use super::table::{self, MazeTable};
use crate::net::party::{PartyCommand, PartyUpdate, Seating};
use crate::net::signal::PingedCell;
use crate::party::maze::{MazeCell, MazeGame};
use crate::render::diorama::Diorama;
use crate::screens::tabletop::{MOST_UPDATES_BEHIND, OnlineGame, Overlay, seat_note};
use crate::session::Session;
use crate::ui::input::Input;
use crate::view::maze::geometry;
use crate::view::maze::maze_match::MazeMatch;
use crate::view::maze::motion::MatchMotion;
use crate::view::turn_clock::TurnClock;

pub struct OnlineMaze {
    table: MazeTable,
}

impl OnlineMaze {
    pub fn new(game: MazeGame, session: &mut Session) -> Self {
        session.play_maze_song();
        Self { table: MazeTable::new(MazeMatch::online(game)) }
    }
}

fn pinged(MazeCell { column, row }: MazeCell) -> PingedCell {
    PingedCell { column, row }
}

impl OnlineGame for OnlineMaze {
    fn hear(&mut self, seating: &Seating, updates: Vec<PartyUpdate>) {
        for (seat, participant) in self.table.maze.participants.iter_mut().enumerate() {
            participant.own_name = Some(seating.seats[seat].name.clone());
            participant.note = Some(seat_note(seating, seat));
        }
        let Some((relay, shown)) = self.table.maze.relay_mut() else { return };
        relay.awaited = seating.own_turn().map(|turn| turn.seat);
        for update in updates {
            if let PartyUpdate::Maze(update) = update
                && update.game.options == shown.options
            {
                relay.receive(update, shown);
            }
        }
        if relay.unshown.len() > MOST_UPDATES_BEHIND {
            relay.unshown.drain(..relay.unshown.len() - 1);
        }
    }

    fn advance(&mut self, ui: &Ui, session: &mut Session, seconds: f64) {
        let seconds = seconds.min(LONGEST_FRAME) as f32;
        self.table.advance(seconds, session);
        self.table.move_scenery(ui, seconds, true, session.settings.reduced_motion);
    }

    fn play(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        clock: Option<TurnClock>,
    ) -> Option<Overlay> {
        let pressed = self.table.take_input(ui, session, input);
        self.table.show_hud(ui, session, input, clock).or(pressed)
    }

    fn take_commands(&mut self) -> Vec<PartyCommand> {
        let outgoing = self.table.maze.relay_mut().map(|(relay, _)| std::mem::take(&mut relay.outgoing));
        outgoing.into_iter().flatten().map(PartyCommand::Maze).collect()
    }

    fn is_up_to_date(&self) -> bool {
        self.table.maze.motion == MatchMotion::Wait && !self.table.maze.has_more_to_show()
    }

    fn show_help(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> bool {
        self.table.show_help(ui, session, input)
    }

    fn cell_under(&self, pointer: Pos2) -> Option<PingedCell> {
        geometry::cell_at(&self.table.maze.game.board, self.table.orbit.floor_at(pointer)).map(pinged)
    }

    fn cell_of(&self, seat: usize) -> PingedCell {
        pinged(self.table.maze.game.players[seat].cell)
    }

    fn place_of(&self, PingedCell { column, row }: PingedCell) -> Option<Vec2> {
        let board = &self.table.maze.game.board;
        let cell = MazeCell { column, row };
        board.holds(cell).then(|| geometry::place(board, cell).truncate())
    }

    fn quarter_turns(&self) -> usize {
        self.table.orbit.quarters()
    }

    fn diorama(&self, session: &Session) -> Diorama {
        self.table.diorama(session)
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        table::claims(key, session)
    }
}
