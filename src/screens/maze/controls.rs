//! From keys, a gamepad, the mouse and fingers to moves in the game.
//! Directions are the window's, whichever side the camera looks from.

use egui::{Sense, Ui};

use crate::audio::{Audio, Cue};
use crate::party::maze::{Direction, MazeCell, MazeCommand, MazePhase};
use crate::store::settings::{Action, Bindings, MazeAction};
use crate::ui::handheld::PinchReader;
use crate::ui::input::{Input, MenuKey};
use crate::ui::{self, touch};
use crate::view::maze::geometry;
use crate::view::maze::maze_match::MazeMatch;
use crate::view::maze::orbit::BoardCamera;

/// In tiles: how near an entrance the mouse must be to take the spare there.
const ENTRANCE_REACH: f32 = 1.1;

#[derive(Default)]
pub struct MazeControls {
    /// The direction of the last key, which repeats while it is held.
    repeating: Option<MazeAction>,
    /// The tile that a click would walk to.
    pub pointed_at: Option<MazeCell>,
    pinch: PinchReader,
}

impl MazeControls {
    pub fn actions(&mut self, input: &Input, keys: &Bindings<MazeAction>) -> Vec<MazeAction> {
        if let Some(last) = input.keys.last() {
            self.repeating = keys.action(last).filter(|&action| direction(action).is_some());
            let action = |key: &String| keys.action(key).or((key == "Escape").then_some(MazeAction::Pause));
            return input.keys.iter().filter_map(action).collect();
        }
        if !input.is_pad_in_use {
            return self.repeating.into_iter().filter(|_| !input.menu.is_empty()).collect();
        }
        let moves = input.menu.iter().map(|key| match key {
            MenuKey::Up => MazeAction::Up,
            MenuKey::Down => MazeAction::Down,
            MenuKey::Left => MazeAction::Left,
            MenuKey::Right => MazeAction::Right,
            MenuKey::PageUp => MazeAction::TiltUp,
            MenuKey::PageDown => MazeAction::TiltDown,
            MenuKey::Accept => MazeAction::Confirm,
            MenuKey::Back => MazeAction::Pause,
        });
        let buttons = [
            (Action::Pause, MazeAction::Pause),
            (Action::Restart, MazeAction::Orbit),
            (Action::GiveUp, MazeAction::Zoom),
        ];
        moves
            .chain(buttons.into_iter().filter(|&(button, _)| input.pressed(button)).map(|(_, action)| action))
            .collect()
    }

    /// Call it before the HUD is drawn, whose buttons then lie over the board.
    pub fn point(&mut self, ui: &Ui, maze: &mut MazeMatch, orbit: &mut BoardCamera, audio: &mut Audio) {
        let window = ui::picture(ui);
        let response = ui.interact(window, ui.scope_id().with("board"), Sense::CLICK | Sense::DRAG);
        self.pointed_at = None;
        if let Some(pinch) = self.pinch.read(ui, window) {
            return orbit.magnify(pinch.spread);
        }
        let (has_moved, scroll) =
            ui.input(|input| (input.pointer.delta() != egui::Vec2::ZERO, input.smooth_scroll_delta.y));
        orbit.drag(response.drag_delta(), scroll);
        let is_finger = touch::is_in_use(ui);
        let pointer = if is_finger {
            response.interact_pointer_pos().filter(|_| response.clicked())
        } else {
            response.hover_pos().filter(|_| !response.dragged())
        };
        let Some(floor) = pointer.map(|at| orbit.floor_at(at)) else { return };
        let board = maze.game.board;
        match maze.human_phase() {
            Some(MazePhase::Pushing) => {
                let near = board
                    .entrances()
                    .find(|&entrance| geometry::beside(&board, entrance).distance(floor) < ENTRANCE_REACH);
                let is_on_spare = near == Some(maze.held.entrance);
                if let Some(entrance) = near.filter(|_| has_moved || response.clicked()) {
                    maze.hold_at(entrance, audio);
                }
                // A finger cannot try an entrance by pointing at it, so it pushes only with the button.
                if response.secondary_clicked() || (is_finger && is_on_spare) {
                    maze.turn_spare(1);
                } else if response.clicked() && near.is_some() && !is_finger {
                    maze.push(audio);
                }
            }
            Some(MazePhase::Walking) => {
                self.pointed_at = geometry::cell_at(&board, floor);
                match self.pointed_at.filter(|_| response.clicked()) {
                    Some(cell) if cell == maze.game.here() && !maze.has_queued() => {
                        maze.queue(MazeCommand::EndTurn)
                    }
                    Some(cell) => maze.walk_to(cell),
                    None => {}
                }
            }
            _ => {}
        }
    }
}

pub fn act(action: MazeAction, maze: &mut MazeMatch, orbit: &BoardCamera, audio: &mut Audio) {
    match (maze.human_phase(), direction(action)) {
        (Some(MazePhase::Pushing), None) => maze.push(audio),
        (Some(MazePhase::Pushing), Some(way @ (Direction::North | Direction::South))) => {
            maze.turn_spare(if way == Direction::North { 1 } else { -1 });
            audio.cue(Cue::MenuMove);
        }
        (Some(MazePhase::Pushing), Some(way)) => {
            let entrances: Vec<_> = maze.game.board.entrances().collect();
            let at = entrances.iter().position(|&entrance| entrance == maze.held.entrance).unwrap_or(0);
            let step = if way == Direction::East { 1 } else { entrances.len() - 1 };
            maze.hold_at(entrances[(at + step) % entrances.len()], audio);
        }
        (Some(MazePhase::Walking), None) => maze.queue(MazeCommand::EndTurn),
        (Some(MazePhase::Walking), Some(way)) => maze.queue(MazeCommand::Walk(way.turned(orbit.quarters()))),
        _ => {}
    }
}

/// With north up the window.
fn direction(action: MazeAction) -> Option<Direction> {
    match action {
        MazeAction::Up => Some(Direction::North),
        MazeAction::Right => Some(Direction::East),
        MazeAction::Down => Some(Direction::South),
        MazeAction::Left => Some(Direction::West),
        _ => None,
    }
}
