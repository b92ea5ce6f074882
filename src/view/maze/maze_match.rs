//! A game in progress. Commands wait in a queue, and each is animated before the next is taken.
//! The rules' state is the state after the animation that is playing.

use std::collections::VecDeque;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::time::Duration;

use glam::Quat;

use super::characters::{CHARACTERS, Character};
use super::easing::settling;
use super::geometry::{beside, rolled};
use crate::audio::{Audio, Cue};
use crate::party::maze::{
    Computer, Direction, Entrance, IllegalMove, MazeCell, MazeCommand, MazeEvent, MazeGame, MazePhase,
    Options, PlayedBy, TilePush,
};

/// How long the word about a refused command stays up.
const REFUSAL_SECONDS: f32 = 2.0;
/// The shares of its drop at which the coin strikes the floor.
pub const BOUNCES: [f32; 4] = [0.36, 0.68, 0.88, 1.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MatchMotion {
    /// Nothing moves, until a command comes.
    Wait,
    Deal,
    Drop,
    Think,
    Slide(Entrance),
    Roll {
        player: usize,
        way: Direction,
        scores: bool,
    },
    Collect {
        player: usize,
    },
}

impl MatchMotion {
    fn seconds(self) -> f32 {
        match self {
            Self::Wait | Self::Deal => 0.0,
            Self::Drop => 1.2,
            Self::Think => 1.3,
            Self::Slide(_) => 0.5,
            Self::Roll { .. } => 0.17,
            Self::Collect { .. } => 0.55,
        }
    }
}

pub struct Participant {
    pub character: &'static Character,
    pub seat: PlayedBy,
    /// A person's own, in place of the character's.
    pub own_name: Option<String>,
    /// How its marble lies once it has stopped rolling.
    pub rotation: Quat,
}

impl Participant {
    pub fn name(&self) -> &str {
        self.own_name.as_deref().unwrap_or(self.character.name)
    }

    /// To begin a sentence with.
    pub fn subject(&self) -> String {
        self.own_name.clone().unwrap_or_else(|| format!("The {}", self.character.name))
    }
}

pub struct MazeMatch {
    pub game: MazeGame,
    /// One for each of the game's players.
    pub participants: Vec<Participant>,
    pub motion: MatchMotion,
    age: f32,
    /// Where the spare is held, and how it is turned.
    pub held: TilePush,
    /// The spare as it is seen, on its way there: its bearing from the middle, and the turn that it has yet to make.
    pub bearing: f32,
    pub twist: f32,
    pub played: Duration,
    /// How many turns computers have taken.
    pub computer_turns: usize,
    /// With the seconds that it has left.
    pub refusal: Option<(IllegalMove, f32)>,
    waiting: VecDeque<MazeCommand>,
    computer: Computer,
    /// Where the computer will put the spare down after its push.
    spare_left_at: Option<Entrance>,
}

impl MazeMatch {
    /// The first person at the table has the player's name.
    pub fn new(seats: &[Option<PlayedBy>], options: Options, seed: u64, player_name: Option<&str>) -> Self {
        let participant = |(character, seat): (_, &Option<PlayedBy>)| {
            Some(Participant {
                character,
                seat: (*seat)?,
                own_name: None,
                rotation: Quat::from_rotation_x(1.0),
            })
        };
        let mut participants: Vec<Participant> =
            CHARACTERS.iter().zip(seats).filter_map(participant).collect();
        if let Some(first) = participants.iter_mut().find(|participant| participant.seat == PlayedBy::Human) {
            first.own_name = player_name.map(str::to_owned);
        }
        let game = MazeGame::new(options, participants.len(), seed);
        let held = TilePush { entrance: Entrance { line: 1, way: Direction::South }, tile: game.board.spare };
        Self {
            bearing: beside(&game.board, held.entrance).to_angle(),
            game,
            participants,
            motion: MatchMotion::Deal,
            age: 0.0,
            held,
            twist: 0.0,
            played: Duration::ZERO,
            computer_turns: 0,
            refusal: None,
            waiting: VecDeque::new(),
            computer: Computer::new(seed),
            spare_left_at: None,
        }
    }

    /// How far the motion has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.age / self.motion.seconds().max(f32::EPSILON)).min(1.0)
    }

    /// The player whose turn is being shown.
    pub fn active(&self) -> usize {
        match self.motion {
            MatchMotion::Roll { player, .. } | MatchMotion::Collect { player } => player,
            _ => self.game.turn,
        }
    }

    pub fn is_scoring(&self) -> bool {
        matches!(self.motion, MatchMotion::Roll { scores: true, .. } | MatchMotion::Collect { .. })
    }

    pub fn is_over(&self) -> bool {
        self.game.phase == MazePhase::Won && self.motion == MatchMotion::Wait
    }

    /// The part of a turn that a person may now give commands for.
    pub fn human_phase(&self) -> Option<MazePhase> {
        let is_human = self.participants[self.game.turn].seat == PlayedBy::Human;
        (is_human && !self.is_scoring() && !self.waiting.contains(&MazeCommand::EndTurn))
            .then_some(self.game.phase)
    }

    pub fn hold_at(&mut self, entrance: Entrance, audio: &mut Audio) {
        if std::mem::replace(&mut self.held.entrance, entrance) != entrance {
            audio.cue(Cue::MenuMove);
        }
    }

    /// By quarter turns clockwise, or the other way if negative.
    pub fn turn_spare(&mut self, quarters: i8) {
        self.held.tile = self.held.tile.turned(quarters.rem_euclid(4) as usize);
        self.twist += f32::from(quarters) * FRAC_PI_2;
    }

    /// A push does not wait, so that the keys that follow it are already taken for walking.
    pub fn push(&mut self, audio: &mut Audio) {
        self.execute(MazeCommand::Push(self.held), audio);
    }

    pub fn queue(&mut self, command: MazeCommand) {
        self.waiting.push_back(command);
    }

    pub fn has_queued(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn walk_to(&mut self, cell: MazeCell) {
        match self.game.board.route(self.game.here(), cell) {
            Some(route) => self.waiting = route.into_iter().map(MazeCommand::Walk).collect(),
            None => self.refusal = Some((IllegalMove::Wall, REFUSAL_SECONDS)),
        }
    }

    pub fn advance(&mut self, seconds: f32, audio: &mut Audio) {
        if self.game.phase != MazePhase::Won {
            self.played += Duration::from_secs_f32(seconds);
        }
        self.refusal = self.refusal.map(|(why, left)| (why, left - seconds)).filter(|&(_, left)| left > 0.0);
        let to_go = beside(&self.game.board, self.held.entrance).to_angle() - self.bearing;
        self.bearing += ((to_go + PI).rem_euclid(TAU) - PI) * settling(11.0, seconds);
        self.twist *= 1.0 - settling(14.0, seconds);

        let before = self.progress();
        self.age += seconds;
        if self.motion == MatchMotion::Drop && BOUNCES.iter().any(|&at| before < at && at <= self.progress())
        {
            audio.cue(Cue::Clink);
        }
        while self.age >= self.motion.seconds() {
            let spare_time =
                if self.motion == MatchMotion::Wait { 0.0 } else { self.age - self.motion.seconds() };
            self.start_next_motion(audio);
            if self.motion == MatchMotion::Wait && self.waiting.is_empty() {
                break;
            }
            self.age = spare_time;
        }
    }

    /// Begins whatever follows the motion that has ended.
    fn start_next_motion(&mut self, audio: &mut Audio) {
        match (std::mem::replace(&mut self.motion, MatchMotion::Wait), self.game.phase) {
            (MatchMotion::Roll { player, scores: true, .. }, _) => {
                audio.cue(Cue::Treasure);
                self.motion = MatchMotion::Collect { player };
            }
            (_, MazePhase::Won) => {}
            (MatchMotion::Deal | MatchMotion::Collect { .. }, _) => {
                audio.cue(Cue::Bray);
                self.motion = MatchMotion::Drop;
            }
            (_, phase) => match (self.waiting.pop_front(), self.participants[self.game.turn].seat.skill()) {
                (Some(command), _) => self.execute(command, audio),
                (None, Some(skill)) if phase == MazePhase::Pushing => {
                    let plan =
                        if self.participants.iter().any(|participant| participant.seat == PlayedBy::Human) {
                            self.computer.plan_among_people(&self.game, skill)
                        } else {
                            self.computer.plan(&self.game, skill)
                        };
                    self.spare_left_at = Some(plan.spare_left_at);
                    let quarters = (0..4).find(|&quarters| self.held.tile.turned(quarters) == plan.push.tile);
                    self.turn_spare(quarters.unwrap_or(0) as i8);
                    self.held = plan.push;
                    self.waiting.extend(plan.commands());
                    self.motion = MatchMotion::Think;
                    self.computer_turns += 1;
                }
                (None, _) => {}
            },
        }
    }

    fn execute(&mut self, command: MazeCommand, audio: &mut Audio) {
        let event = match self.game.step(command) {
            Ok(event) => event,
            Err(illegal) => {
                self.refusal = Some((illegal, REFUSAL_SECONDS));
                return audio.cue(Cue::Impact { speed: 120.0 });
            }
        };
        log::info!("maze {event:?}");
        self.age = 0.0;
        self.refusal = None;
        match event {
            MazeEvent::Pushed(entrance) => {
                audio.cue(Cue::Slide);
                self.held = TilePush { entrance: entrance.opposite(), tile: self.game.board.spare };
                self.bearing = beside(&self.game.board, self.held.entrance).to_angle();
                self.twist = 0.0;
                self.held.entrance = self.spare_left_at.take().unwrap_or(self.held.entrance);
                self.motion = MatchMotion::Slide(entrance);
            }
            MazeEvent::Walked { player, way } | MazeEvent::Scored { player, way } => {
                let scores = matches!(event, MazeEvent::Scored { .. });
                if scores {
                    self.waiting.clear();
                }
                audio.cue(Cue::Impact { speed: 75.0 });
                self.participants[player].rotation =
                    (rolled(way, 1.0) * self.participants[player].rotation).normalize();
                self.motion = MatchMotion::Roll { player, way, scores };
            }
            MazeEvent::TurnEnded => audio.cue(Cue::MenuSelect),
        }
    }
}
