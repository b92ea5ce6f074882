//! The HUD for fingers: the players' cards, what to do next, and large buttons.

use egui::Ui;

use super::hud;
use super::layout::TouchLayout;
use crate::audio::Audio;
use crate::party::maze::{MazeCommand, MazePhase};
use crate::ui::handheld::caption;
use crate::ui::page;
use crate::ui::theme::MUTED;
use crate::view::maze::maze_match::MazeMatch;
use crate::view::turn_clock::TurnClock;

/// Returns whether the menu's button was tapped.
pub fn show(ui: &Ui, maze: &mut MazeMatch, audio: &mut Audio, turn_clock: Option<TurnClock>) -> bool {
    let layout = TouchLayout::new(ui, maze.participants.len());
    for (player, &rect) in layout.cards.iter().enumerate() {
        hud::card(ui.painter(), rect, maze, player, turn_clock);
    }
    caption(ui, layout.clock, &hud::time_played(maze), 17.0, MUTED);
    let (words, color) = hud::status(maze);
    caption(ui, layout.status, &words, 16.0, color);
    let hint = match maze.human_phase() {
        Some(MazePhase::Pushing) => {
            if page::button(ui, layout.turn, "Turn the spare", false) {
                maze.turn_spare(1);
            }
            if page::button(ui, layout.confirm, "Push it in", true) {
                maze.push(audio);
            }
            "Tap an arrow to take the spare there"
        }
        Some(MazePhase::Walking) => {
            if page::button(ui, layout.confirm, "End the turn", true) {
                maze.queue(MazeCommand::EndTurn);
            }
            "Tap a lit tile to walk there"
        }
        _ => "Drag to look around, and pinch to zoom",
    };
    caption(ui, layout.hint, hint, 13.0, MUTED);
    page::button(ui, layout.menu, "Menu", false)
}
