//! The rules of Magic Maze: push a line of tiles, then walk toward the treasure.
//! A game is its seed and its commands, and knows no window, clock or file.

mod board;
mod computer;
mod options;
pub mod pace;
mod stalemate;
#[cfg(test)]
mod tests;
mod tile;
mod update;

use serde::{Deserialize, Serialize};

use crate::base::dice::Dice;
pub use board::{Board, CellSet, Entrance, MazeCell, TilePush};
pub use computer::{Computer, PlayedBy, Skill, rest_of_walk};
pub use options::{Options, Size};
pub use tile::{Direction, MazeTile};
pub use update::{MazeMove, MazeUpdate};

/// The board and the computers each have a stream of dice, so that a seed deals the same board whoever plays on it.
const BOARD_STREAM: u64 = 1;
const COMPUTER_STREAM: u64 = 2;

pub const MAX_SEATS: usize = 4;
pub const TREASURES_TO_WIN: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MazeCommand {
    Push(TilePush),
    Walk(Direction),
    EndTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MazePhase {
    Pushing,
    Walking,
    /// By the player whose turn it is.
    Won,
}

/// What came of a command. `player` is an index into [`MazeGame::players`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MazeEvent {
    Pushed(Entrance),
    Walked {
        player: usize,
        way: Direction,
    },
    /// The walk reached the treasure, which ends the turn or the game.
    Scored {
        player: usize,
        way: Direction,
    },
    TurnEnded,
}

impl MazeEvent {
    pub fn ends_turn(self) -> bool {
        matches!(self, Self::Scored { .. } | Self::TurnEnded)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("that cannot be done in this part of a turn")]
    OutOfTurn,
    #[error("only the spare can be pushed in, at one of the entrances")]
    NoSuchPush,
    #[error("that line was just pushed that way")]
    Repeated,
    #[error("a wall is in the way")]
    Wall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub cell: MazeCell,
    pub treasures: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MazeGame {
    pub options: Options,
    pub board: Board,
    pub players: Vec<Player>,
    /// Never under a player, until the game is won.
    pub treasure: MazeCell,
    pub turn: usize,
    pub phase: MazePhase,
    last_entrance: Option<Entrance>,
    /// Turns since anyone scored.
    turns_without_score: u32,
    /// They are not sent, so that no player can foresee the next treasure.
    #[serde(skip, default = "unknown_dice")]
    dice: Dice,
}

impl MazeGame {
    /// `players` is held between 1 and [`MAX_SEATS`]. They start in the corners, the first two opposite.
    pub fn new(options: Options, players: usize, seed: u64) -> Self {
        let mut dice = Dice::new(seed, BOARD_STREAM);
        let board = Board::shuffled(options, &mut dice);
        let far = board.side() - 1;
        let corners = [(0, far), (far, 0), (0, 0), (far, far)];
        let start = |&(column, row)| Player { cell: MazeCell { column, row }, treasures: 0 };
        let players: Vec<Player> = corners[..players.clamp(1, MAX_SEATS)].iter().map(start).collect();
        let treasure = free_cell(&board, &players, &mut dice);
        Self {
            options,
            board,
            players,
            treasure,
            turn: 0,
            phase: MazePhase::Pushing,
            last_entrance: None,
            turns_without_score: 0,
            dice,
        }
    }

    /// An illegal command changes nothing.
    pub fn step(&mut self, command: MazeCommand) -> Result<MazeEvent, IllegalMove> {
        match (self.phase, command) {
            (MazePhase::Pushing, MazeCommand::Push(push)) => self.push(push),
            (MazePhase::Walking, MazeCommand::Walk(way)) => self.walk(way),
            (MazePhase::Walking, MazeCommand::EndTurn) => {
                self.turns_without_score = self.turns_without_score.saturating_add(1);
                self.pass_turn();
                Ok(MazeEvent::TurnEnded)
            }
            _ => Err(IllegalMove::OutOfTurn),
        }
    }

    /// Where the player whose turn it is stands.
    pub fn here(&self) -> MazeCell {
        self.players[self.turn].cell
    }

    pub fn banned_entrance(&self) -> Option<Entrance> {
        self.last_entrance.filter(|_| self.options.bans_repeats)
    }

    fn push(&mut self, push: TilePush) -> Result<MazeEvent, IllegalMove> {
        if !self.board.pushes().any(|possible| possible == push) {
            return Err(IllegalMove::NoSuchPush);
        }
        if self.banned_entrance() == Some(push.entrance) {
            return Err(IllegalMove::Repeated);
        }
        self.board = self.board.pushed(push);
        for cell in self.players.iter_mut().map(|player| &mut player.cell).chain([&mut self.treasure]) {
            *cell = self.board.carried(*cell, push.entrance);
        }
        self.last_entrance = Some(push.entrance);
        self.phase = MazePhase::Walking;
        Ok(MazeEvent::Pushed(push.entrance))
    }

    fn walk(&mut self, way: Direction) -> Result<MazeEvent, IllegalMove> {
        let player = self.turn;
        let cell = self.board.through(self.here(), way).ok_or(IllegalMove::Wall)?;
        self.players[player].cell = cell;
        if cell != self.treasure {
            return Ok(MazeEvent::Walked { player, way });
        }
        self.players[player].treasures += 1;
        self.turns_without_score = 0;
        if self.players[player].treasures == TREASURES_TO_WIN {
            self.phase = MazePhase::Won;
        } else {
            self.treasure = free_cell(&self.board, &self.players, &mut self.dice);
            self.pass_turn();
        }
        Ok(MazeEvent::Scored { player, way })
    }

    fn pass_turn(&mut self) {
        self.turn = (self.turn + 1) % self.players.len();
        self.phase = MazePhase::Pushing;
    }
}

fn unknown_dice() -> Dice {
    Dice::new(0, BOARD_STREAM)
}

fn free_cell(board: &Board, players: &[Player], dice: &mut Dice) -> MazeCell {
    let free: Vec<MazeCell> =
        board.cells().filter(|&cell| players.iter().all(|player| player.cell != cell)).collect();
    free[dice.index(free.len())]
}

/// Plays a whole game between computers. Returns it as it was won.
pub fn play_out(options: Options, skills: &[Skill], seed: u64) -> Result<MazeGame, IllegalMove> {
    let mut game = MazeGame::new(options, skills.len(), seed);
    let mut computer = Computer::new(seed);
    while game.phase != MazePhase::Won {
        for command in computer.plan(&game, skills[game.turn]).commands() {
            game.step(command)?;
        }
    }
    Ok(game)
}
