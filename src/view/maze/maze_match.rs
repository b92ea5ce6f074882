//! A game in progress. Commands wait in a queue, and each is animated before the next is taken.
//! The rules' state is the state after the animation that is playing.

use std::collections::VecDeque;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::time::Duration;

use super::characters::CHARACTERS;
use super::easing::settling;
use super::geometry::{beside, rolled};
use super::motion::MatchMotion;
use super::participant::Participant;
use super::relay::MazeRelay;
use crate::audio::{Audio, Cue};
use crate::party::maze::{
    Computer, Direction, Entrance, IllegalMove, MazeCell, MazeCommand, MazeEvent, MazeGame, MazeMove,
    MazePhase, Options, PlayedBy, TilePush,
};

/// How long the word about a refused command stays up.
const REFUSAL_SECONDS: f32 = 2.0;
/// The shares of its drop at which the coin strikes the floor.
pub const BOUNCES: [f32; 4] = [0.36, 0.68, 0.88, 1.0];

/// Where the moves come from that no person here makes.
enum Others {
    Computer(Computer),
    Server(MazeRelay),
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
    others: Others,
    /// Where the computer will put the spare down after its push.
    spare_left_at: Option<Entrance>,
}

impl MazeMatch {
    /// The first person at the table has the player's name.
    pub fn new(seats: &[Option<PlayedBy>], options: Options, seed: u64, player_name: Option<&str>) -> Self {
        let participant =
            |(character, seat): (_, &Option<PlayedBy>)| Some(Participant::new(character, (*seat)?));
        let mut participants: Vec<Participant> =
            CHARACTERS.iter().zip(seats).filter_map(participant).collect();
        if let Some(first) = participants.iter_mut().find(|participant| participant.seat == PlayedBy::Human) {
            first.own_name = player_name.map(str::to_owned);
        }
        let game = MazeGame::new(options, participants.len(), seed);
        Self::with(game, participants, Others::Computer(Computer::new(seed)))
    }

    /// From wherever a server's game has got to.
    pub fn online(game: MazeGame) -> Self {
        let characters = CHARACTERS.iter().take(game.players.len());
        let participants = characters.map(|character| Participant::new(character, PlayedBy::Human)).collect();
        Self::with(game, participants, Others::Server(MazeRelay::default()))
    }

    fn with(game: MazeGame, participants: Vec<Participant>, others: Others) -> Self {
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
            others,
            spare_left_at: None,
        }
    }

    /// `None` unless it is online.
    pub fn relay(&self) -> Option<&MazeRelay> {
        if let Others::Server(relay) = &self.others { Some(relay) } else { None }
    }

    /// With the game on show.
    pub fn relay_mut(&mut self) -> Option<(&mut MazeRelay, &mut MazeGame)> {
        if let Others::Server(relay) = &mut self.others { Some((relay, &mut self.game)) } else { None }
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
        (self.is_own_turn() && !self.is_scoring() && !self.waiting.contains(&MazeCommand::EndTurn))
            .then_some(self.game.phase)
    }

    fn is_own_turn(&self) -> bool {
        match &self.others {
            Others::Computer(_) => self.participants[self.game.turn].seat == PlayedBy::Human,
            Others::Server(relay) => relay.may_move(self.game.turn),
        }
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
            if matches!(self.motion, MatchMotion::Collect { .. })
                && self.relay().is_some_and(MazeRelay::awaits_next_turn)
            {
                self.age = self.motion.seconds();
                break;
            }
            let spare_time =
                if self.motion == MatchMotion::Wait { 0.0 } else { self.age - self.motion.seconds() };
            self.start_next_motion(audio);
            if self.motion == MatchMotion::Wait && !self.has_more_to_show() {
                break;
            }
            self.age = spare_time;
        }
    }

    pub fn has_more_to_show(&self) -> bool {
        self.has_queued() || self.relay().is_some_and(|relay| !relay.unshown.is_empty())
    }

    /// Begins whatever follows the motion that has ended.
    fn start_next_motion(&mut self, audio: &mut Audio) {
        if self.relay().is_some() && !self.is_own_turn() {
            self.waiting.clear();
        }
        match std::mem::replace(&mut self.motion, MatchMotion::Wait) {
            MatchMotion::Roll { player, scores: true, .. } => {
                audio.cue(Cue::Treasure);
                self.motion = MatchMotion::Collect { player };
            }
            MatchMotion::Deal | MatchMotion::Collect { .. } if self.game.phase != MazePhase::Won => {
                audio.cue(Cue::Bray);
                self.motion = MatchMotion::Drop;
            }
            _ if let Some(command) = self.waiting.pop_front() => self.execute(command, audio),
            ended if self.relay().is_some() => self.show_update(ended == MatchMotion::Aim, audio),
            _ => self.plan_computers_turn(),
        }
    }

    fn plan_computers_turn(&mut self) {
        let skill =
            self.participants[self.game.turn].seat.skill().filter(|_| self.game.phase == MazePhase::Pushing);
        let (Some(skill), Others::Computer(computer)) = (skill, &mut self.others) else { return };
        let plan = if self.participants.iter().any(|participant| participant.seat == PlayedBy::Human) {
            computer.plan_among_people(&self.game, skill)
        } else {
            computer.plan(&self.game, skill)
        };
        self.spare_left_at = Some(plan.spare_left_at);
        self.aim(plan.push);
        self.waiting.extend(plan.commands());
        self.motion = MatchMotion::Think;
        self.computer_turns += 1;
    }

    /// A push is aimed first.
    fn show_update(&mut self, is_aimed: bool, audio: &mut Audio) {
        let Some((relay, _)) = self.relay_mut() else { return };
        let Some(update) = relay.unshown.pop_front() else { return };
        if let Some(MazeMove { command: MazeCommand::Push(push), .. }) =
            update.last_move.filter(|_| !is_aimed)
        {
            relay.unshown.push_front(update);
            self.aim(push);
            self.motion = MatchMotion::Aim;
            return;
        }
        self.game = update.game;
        if let Some(last_move) = update.last_move {
            self.animate(last_move.event, audio);
        }
        // After a skip, or a push that the server did not take, the spare in hand is not the game's.
        if (0..4).all(|quarters| self.game.board.spare.turned(quarters) != self.held.tile) {
            self.held.tile = self.game.board.spare;
        }
    }

    fn aim(&mut self, push: TilePush) {
        let quarters = (0..4).find(|&quarters| self.held.tile.turned(quarters) == push.tile);
        self.turn_spare(quarters.unwrap_or(0) as i8);
        self.held = push;
    }

    fn execute(&mut self, command: MazeCommand, audio: &mut Audio) {
        let event = match self.game.step(command) {
            Ok(event) => event,
            Err(illegal) => {
                self.refusal = Some((illegal, REFUSAL_SECONDS));
                return audio.cue(Cue::Impact { speed: 120.0 });
            }
        };
        if let Some((relay, _)) = self.relay_mut() {
            relay.send(MazeMove { command, event });
        }
        self.animate(event, audio);
    }

    fn animate(&mut self, event: MazeEvent, audio: &mut Audio) {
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
