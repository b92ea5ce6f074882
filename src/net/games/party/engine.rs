//! A party game's rules and its computer player: all that may be slow, and so runs apart from the races.
//! Only updates come out of it, and so never the map or the Bear.

use super::PartySetup;
use crate::net::party::{PartyCommand, PartyComputer, PartyUpdate};
use crate::party::maze::{MazeGame, MazeMove, MazeUpdate};
use crate::party::seek::game::{SeekEvent, SeekGame, ViewUpdate};
use crate::party::seek::view::SeekCommand;
use crate::race::rival::Strength;

enum PartyGame {
    Maze(MazeGame),
    Seek(SeekGame),
}

pub struct PartyEngine {
    game: PartyGame,
    computer: PartyComputer,
}

/// What came of some commands.
#[derive(Default)]
pub struct Played {
    pub updates: Vec<PartyUpdate>,
    pub has_ended_turn: bool,
}

impl PartyEngine {
    pub fn new(setup: &PartySetup, seats: usize, strength: Strength, seed: u64) -> Self {
        let game = match setup {
            PartySetup::Maze(options) => PartyGame::Maze(MazeGame::new(*options, seats, seed)),
            PartySetup::Seek(net_map) => PartyGame::Seek(
                SeekGame::new(net_map.map(seed), seats, seed)
                    .expect("a room's map has room for a whole party"),
            ),
        };
        Self { game, computer: PartyComputer::new(seed, strength) }
    }

    /// How things stand.
    pub fn position(&self) -> PartyUpdate {
        match &self.game {
            PartyGame::Maze(game) => PartyUpdate::Maze(MazeUpdate { last_move: None, game: game.clone() }),
            PartyGame::Seek(game) => {
                PartyUpdate::Seek(ViewUpdate { event: SeekEvent::PhaseChanged, view: game.view().clone() })
            }
        }
    }

    /// Nothing comes of a command that is illegal, or of the other game.
    pub fn play(&mut self, command: PartyCommand) -> Played {
        match (&mut self.game, command) {
            (PartyGame::Maze(game), PartyCommand::Maze(command)) => {
                let Ok(event) = game.step(command) else { return Played::default() };
                let update = MazeUpdate { last_move: Some(MazeMove { command, event }), game: game.clone() };
                Played { updates: vec![PartyUpdate::Maze(update)], has_ended_turn: event.ends_turn() }
            }
            (PartyGame::Seek(game), PartyCommand::Seek(command)) => {
                let Ok(updates) = game.step(command) else { return Played::default() };
                let has_ended_turn = command == SeekCommand::EndTurn || game.view().turn().is_none();
                Played { updates: updates.into_iter().map(PartyUpdate::Seek).collect(), has_ended_turn }
            }
            _ => Played::default(),
        }
    }

    /// From wherever the turn has got to.
    pub fn play_computers_turn(&mut self) -> Played {
        self.computer.begin_turn();
        let mut turn = Played::default();
        while !turn.has_ended_turn {
            for command in self.computer.decide(&self.position()) {
                let played = self.play(command);
                turn.updates.extend(played.updates);
                turn.has_ended_turn = played.has_ended_turn;
            }
        }
        turn
    }
}
