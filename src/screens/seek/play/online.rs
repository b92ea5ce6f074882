//! Hide'n Seek in a room. Only the server knows what a step will bring to light, so each command waits for its answer.

use egui::{Pos2, Ui};
use glam::Vec2;

use super::hud::CamperLabel;
use super::layout::PlayLayout;
use super::orders;
use super::table::{SeekRules, SeekTable};
use crate::net::party::{PartyCommand, PartyUpdate, Seating};
use crate::net::signal::PingedCell;
use crate::party::seek::game::ViewUpdate;
use crate::party::seek::grid::MapCell;
use crate::party::seek::view::{CampersView, SeekCommand};
use crate::render::diorama::Diorama;
use crate::screens::seek::help;
use crate::screens::tabletop::{MOST_UPDATES_BEHIND, OnlineGame, Overlay, seat_note};
use crate::session::Session;
use crate::ui::input::Input;
use crate::view::seek::figures::place;
use crate::view::turn_clock::TurnClock;

#[derive(Default)]
struct ServersRules {
    /// The player's camper, while the server awaits its commands.
    awaited: Option<usize>,
    /// Not yet sent.
    outgoing: Option<SeekCommand>,
    is_unanswered: bool,
}

impl SeekRules for ServersRules {
    fn is_own(&self, camper: usize) -> bool {
        self.awaited == Some(camper)
    }

    fn play(&mut self, command: SeekCommand) -> Vec<ViewUpdate> {
        self.outgoing = Some(command);
        self.is_unanswered = true;
        Vec::new()
    }

    fn is_unanswered(&self) -> bool {
        self.is_unanswered
    }
}

pub struct OnlineSeek {
    table: SeekTable<ServersRules>,
}

impl OnlineSeek {
    pub fn new(view: CampersView, session: &mut Session) -> Self {
        session.play_seek_song();
        Self { table: SeekTable::new(view, Vec::new(), ServersRules::default()) }
    }
}

/// A room's map is small enough.
fn pinged(cell: MapCell) -> PingedCell {
    PingedCell { column: cell.x as i8, row: cell.y as i8 }
}

impl OnlineGame for OnlineSeek {
    fn hear(&mut self, seating: &Seating, updates: Vec<PartyUpdate>) {
        let SeekTable { labels, beats, rules, .. } = &mut self.table;
        let label = |seat: usize| CamperLabel {
            name: seating.seats[seat].name.clone(),
            note: seat_note(seating, seat),
        };
        *labels = (0..seating.seats.len()).map(label).collect();
        rules.awaited = seating.own_turn().map(|turn| turn.seat);
        for update in updates {
            if let PartyUpdate::Seek(update) = update {
                beats.push_back(update);
                rules.is_unanswered = false;
            }
        }
        if beats.len() > MOST_UPDATES_BEHIND {
            beats.drain(..beats.len() - 1);
        }
    }

    fn advance(&mut self, ui: &Ui, session: &mut Session, seconds: f64) {
        self.table.stage = PlayLayout::new(ui).stage;
        self.table.advance(seconds, session);
    }

    fn play(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        input: &Input,
        clock: Option<TurnClock>,
    ) -> Option<Overlay> {
        self.table.play(ui, session, input, clock)
    }

    fn take_commands(&mut self) -> Vec<PartyCommand> {
        Vec::from_iter(self.table.rules.outgoing.take().map(PartyCommand::Seek))
    }

    fn is_up_to_date(&self) -> bool {
        self.table.beats.is_empty()
            && (self.table.board.view().turn().is_some() || self.table.board.is_settled())
    }

    fn show_help(&mut self, ui: &Ui, session: &mut Session, input: &Input) -> bool {
        help::show(ui, session, input)
    }

    fn cell_under(&self, pointer: Pos2) -> Option<PingedCell> {
        self.table.board.cell_under(self.table.stage, pointer).map(pinged)
    }

    fn cell_of(&self, seat: usize) -> PingedCell {
        pinged(self.table.board.view().campers[seat].cell)
    }

    fn place_of(&self, PingedCell { column, row }: PingedCell) -> Option<Vec2> {
        let cell = MapCell::new(column.into(), row.into());
        self.table.board.view().ground.contains(cell).then(|| place(cell))
    }

    fn diorama(&self, session: &Session) -> Diorama {
        self.table.diorama(session)
    }

    fn claims(&self, key: &str, session: &Session) -> bool {
        orders::claims(key, session)
    }
}
