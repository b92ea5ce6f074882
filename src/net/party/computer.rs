//! The party games' computer players, for a server's seats and for a bot. They are told what a person is.

use super::{PartyCommand, PartyUpdate};
use crate::party::maze::{Computer, MazePhase, MazeUpdate, Skill, rest_of_walk};
use crate::party::seek::friend::{Friend, Tactics};
use crate::race::rival::Strength;

pub struct PartyComputer {
    maze: Computer,
    skill: Skill,
    friend: Friend,
}

impl PartyComputer {
    /// Hide'n Seek's friends have only one strength.
    pub fn new(seed: u64, strength: Strength) -> Self {
        let skill = match strength {
            Strength::Novice => Skill::Classic,
            Strength::Skilled => Skill::Keen,
            Strength::Expert => Skill::Expert,
        };
        Self { maze: Computer::new(seed), skill, friend: Friend::new(Tactics::Cover) }
    }

    /// For the seat in turn: as much of its turn as can be decided now.
    pub fn decide(&mut self, position: &PartyUpdate) -> Vec<PartyCommand> {
        match position {
            PartyUpdate::Maze(MazeUpdate { game, .. }) => {
                let commands = match game.phase {
                    MazePhase::Pushing => self.maze.plan_among_people(game, self.skill).commands().collect(),
                    MazePhase::Walking => rest_of_walk(game),
                    MazePhase::Won => Vec::new(),
                };
                commands.into_iter().map(PartyCommand::Maze).collect()
            }
            PartyUpdate::Seek(update) => vec![PartyCommand::Seek(self.friend.decide(&update.view))],
        }
    }

    /// Forgets the rest of a turn that somebody else may have finished.
    pub fn begin_turn(&mut self) {
        self.friend = Friend::new(Tactics::Cover);
    }
}
