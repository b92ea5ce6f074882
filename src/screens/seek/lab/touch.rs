//! The lab for fingers. One moves the viewer or draws, as a row of tools says, and two slide and zoom the map.

use egui::{Rect, Ui, vec2};

use super::Lab;
use super::canvas::{self, LARGEST_CELL, LabCanvas};
use super::panel::{BRUSHES, MapCommand};
use crate::audio::Cue;
use crate::party::seek::grid::MapCell;
use crate::party::seek::map::Map;
use crate::screens::Next;
use crate::session::Session;
use crate::ui::canvas::Canvas;
use crate::ui::handheld::{Pinch, PinchReader, buttons, cut_bottom, cut_left, cut_top};
use crate::ui::{self, page, touch};

const SHEET_WIDTH: f32 = 264.0;
/// Of an upright phone's height.
const SHEET_SHARE: f32 = 0.33;
const ROW_HEIGHT: f32 = 40.0;
const LEGEND_HEIGHT: f32 = 28.0;
const COMMANDS: [(MapCommand, &str); 4] = [
    (MapCommand::Leave, "Back"),
    (MapCommand::Save, "Save"),
    (MapCommand::Load, "Load"),
    (MapCommand::Play, "Play it"),
];

pub struct Hand {
    /// It uses the brush. If not, it moves the viewer.
    draws: bool,
    zoom: f32,
    pinch: PinchReader,
    /// The map and the viewer's cell before the finger landed, in case that turns out to begin a pinch.
    before: Option<(Map, MapCell)>,
}

impl Default for Hand {
    fn default() -> Self {
        Self { draws: false, zoom: 1.0, pinch: PinchReader::default(), before: None }
    }
}

impl Lab {
    pub(super) fn show_for_fingers(&mut self, ui: &mut Ui, session: &mut Session) -> Next {
        // A question has a small screen to itself.
        if self.dialog.is_some() {
            return Next::Stay;
        }
        let mut room = page::room(ui);
        let (bar, sheet) = if Canvas::of(ui) == Canvas::Upright {
            let height = SHEET_SHARE * room.height();
            (cut_top(&mut room, ROW_HEIGHT), cut_bottom(&mut room, height))
        } else {
            let mut left = cut_left(&mut room, SHEET_WIDTH);
            (cut_top(&mut left, ROW_HEIGHT), left)
        };
        self.show_tools(ui, cut_bottom(&mut room, ROW_HEIGHT), session);
        let legend = cut_bottom(&mut room, LEGEND_HEIGHT);
        ui::plate(ui.painter(), legend);
        canvas::legend(ui.painter(), legend.shrink2(vec2(4.0, 0.0)), 11.0);
        self.show_sheet(ui, sheet, session);

        let table = room.shrink(3.0);
        self.follow_fingers(ui, table);
        self.canvas_in(table).draw(ui.painter(), self);
        let Some(command) = buttons(ui, bar, &COMMANDS, |_| false) else { return Next::Stay };
        session.audio.cue(Cue::MenuSelect);
        self.obey(command, session)
    }

    fn canvas_in(&mut self, table: Rect) -> LabCanvas {
        LabCanvas::new(table, self.current.map.tiles.size(), self.hand.zoom, &mut self.scrolled)
    }

    fn show_tools(&mut self, ui: &Ui, rect: Rect, session: &mut Session) {
        let brushes = BRUSHES.map(|(tile, name)| (Some(tile), name));
        let tools = [&[(None, "Viewer")], &brushes[..]].concat();
        let in_hand = self.hand.draws.then_some(self.brush);
        if let Some(tool) = buttons(ui, rect, &tools, |tool| tool == in_hand) {
            self.hand.draws = tool.is_some();
            self.brush = tool.unwrap_or(self.brush);
            session.audio.cue(Cue::MenuSelect);
        }
    }

    fn follow_fingers(&mut self, ui: &Ui, table: Rect) {
        if let Some(pinch) = self.hand.pinch.read(ui, table) {
            if let Some(before) = self.hand.before.take() {
                (self.current.map, self.viewer.cell) = before;
            }
            return self.follow_pinch(pinch, table);
        }
        let canvas = self.canvas_in(table);
        let Some(finger) = touch::finger_on(ui, canvas.rect) else {
            self.hand.before = None;
            self.stroke = None;
            return;
        };
        if finger.has_landed {
            self.hand.before = Some((self.current.map.clone(), self.viewer.cell));
            if let Some(cell) = canvas.cell_at(finger.landed_at).filter(|_| self.hand.draws) {
                self.begin_stroke(cell);
            }
        }
        match canvas.cell_at(finger.at) {
            Some(cell) if self.hand.draws => self.extend_stroke(cell),
            Some(cell) => self.viewer.cell = cell,
            None => {}
        }
        if finger.has_lifted {
            self.hand.before = None;
        }
    }

    /// The cell between the fingers stays between them.
    fn follow_pinch(&mut self, pinch: Pinch, table: Rect) {
        let before = self.canvas_in(table);
        let held = self.scrolled + (pinch.center - pinch.moved - before.rect.min) / before.side;
        self.hand.zoom = (self.hand.zoom * pinch.spread.min(LARGEST_CELL / before.side)).max(1.0);
        let after = self.canvas_in(table);
        self.scrolled = held - (pinch.center - after.rect.min) / after.side;
    }
}
