//! The computer players. Each weighs a fixed number of positions, so it plays alike on every machine:
//! on the 7×7 board `classic` weighs 12, `keen` 48 and `expert` at most 48 + 48 × 48.

use super::stalemate::{self, PushAndWalk, Stalemate};
use super::{Board, CellSet, Direction, Entrance, MazeCell, MazeCommand, MazeGame, TilePush};
use crate::base::dice::Dice;

/// More than any turn that does not reach the treasure is worth.
const SCORING: f64 = 1e6;
/// For each push that would reach the treasure, the odds that it comes to nothing:
/// in the hands of the next player, of a later one, and in the expert's own after the others have pushed.
const NEXT_MISSES: f64 = 0.7;
const LATER_MISSES: f64 = 0.95;
const OWN_MISSES: f64 = 0.8;
/// The expert stops spoiling by degrees, over this many turns in which nobody scores.
const PATIENCE: f64 = 12.0;
/// What one step nearer the treasure is worth, as a share of the treasure.
const STEP_WORTH: f64 = 0.01;
/// Chance settles ties. It counts for more with each turn that nobody scores, so no stalemate lasts.
const TIE_BREAK: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// Tries a random quarter of the pushes, as in 2001.
    Classic,
    /// Tries every push, and gets as near the treasure as it can.
    Keen,
    /// Also looks a turn ahead, and spoils the others' chances.
    Expert,
}

/// Who gives a player's commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedBy {
    Human,
    Computer(Skill),
}

impl PlayedBy {
    pub const ALL: [Self; 4] = [
        Self::Human,
        Self::Computer(Skill::Classic),
        Self::Computer(Skill::Keen),
        Self::Computer(Skill::Expert),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Computer(Skill::Classic) => "classic",
            Self::Computer(Skill::Keen) => "keen",
            Self::Computer(Skill::Expert) => "expert",
        }
    }

    pub fn skill(self) -> Option<Skill> {
        match self {
            Self::Human => None,
            Self::Computer(skill) => Some(skill),
        }
    }
}

/// A whole turn.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedTurn {
    pub push: TilePush,
    /// Where the next player finds the spare, which is usually where it fell out.
    pub spare_left_at: Entrance,
    walk: Vec<Direction>,
    scores: bool,
}

impl PlannedTurn {
    pub fn commands(self) -> impl Iterator<Item = MazeCommand> {
        let end = (!self.scores).then_some(MazeCommand::EndTurn);
        [MazeCommand::Push(self.push)]
            .into_iter()
            .chain(self.walk.into_iter().map(MazeCommand::Walk))
            .chain(end)
    }
}

/// How things stand after a push.
struct Position {
    push: TilePush,
    board: Board,
    here: MazeCell,
    treasure: MazeCell,
    reachable: CellSet,
}

/// Where to walk to, and how good that is.
struct WalkGoal {
    cell: MazeCell,
    worth: f64,
}

/// Plays for every computer in a game.
pub struct Computer {
    dice: Dice,
    stalemate: Stalemate,
}

impl Computer {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed, super::COMPUTER_STREAM), stalemate: Stalemate::default() }
    }

    /// As [`Self::plan`], at a table where a person may be undoing its pushes.
    pub fn plan_among_people(&mut self, game: &MazeGame, skill: Skill) -> PlannedTurn {
        let is_stalemate = self.stalemate.observe(game);
        let mut plan = self.plan(game, skill);
        if is_stalemate && !plan.scores {
            match stalemate::way_round(game) {
                Some(PushAndWalk { push, goal }) => plan = Position::after(game, push).plan(goal),
                None => {
                    let is_other_line =
                        |entrance: &Entrance| ![plan.push.entrance, plan.spare_left_at].contains(entrance);
                    let others: Vec<Entrance> = game.board.entrances().filter(is_other_line).collect();
                    plan.spare_left_at = others[self.dice.index(others.len())];
                }
            }
        }
        self.stalemate.remember(plan.push.entrance);
        plan
    }

    /// For the player who is to push.
    pub fn plan(&mut self, game: &MazeGame, skill: Skill) -> PlannedTurn {
        let mut pushes: Vec<TilePush> =
            game.board.pushes().filter(|push| Some(push.entrance) != game.banned_entrance()).collect();
        self.dice.shuffle(&mut pushes);
        if skill == Skill::Classic {
            pushes.truncate(pushes.len() / 4);
        }
        let positions: Vec<Position> = pushes.into_iter().map(|push| Position::after(game, push)).collect();
        let tie_break =
            TIE_BREAK * f64::from(game.turns_without_score + 1) * f64::from(game.turns_without_score + 1);
        let scoring = positions.iter().find(|position| position.scores());
        let weighed = scoring.map_or(&positions[..], std::slice::from_ref).iter().map(|position| {
            let goal = match skill {
                _ if position.scores() => WalkGoal { cell: position.treasure, worth: SCORING },
                Skill::Classic => {
                    WalkGoal { worth: position.reachable.count().into(), ..position.best_goal(|_| 0.0) }
                }
                Skill::Keen => position.best_goal(|_| tie_break * self.dice.share()),
                Skill::Expert => {
                    let worth = position.prospects(game);
                    position.best_goal(|cell| worth(cell) + tie_break * self.dice.share())
                }
            };
            (position, goal)
        });
        let (position, goal) = weighed
            .max_by(|(_, a), (_, b)| a.worth.total_cmp(&b.worth))
            .expect("a ban leaves other entrances");
        position.plan(goal.cell)
    }
}

/// For a turn whose push somebody else has made: to the treasure, or as near to it as the passages lead.
pub fn rest_of_walk(game: &MazeGame) -> Vec<MazeCommand> {
    let here = game.here();
    let nearest = game.board.reachable(here).iter().min_by_key(|cell| cell.distance(game.treasure));
    let goal = nearest.unwrap_or(here);
    let walk = game.board.route(here, goal).unwrap_or_default();
    let scores = goal == game.treasure && !walk.is_empty();
    walk.into_iter().map(MazeCommand::Walk).chain((!scores).then_some(MazeCommand::EndTurn)).collect()
}

impl Position {
    fn after(game: &MazeGame, push: TilePush) -> Self {
        let board = game.board.pushed(push);
        let [here, treasure] = [game.here(), game.treasure].map(|cell| board.carried(cell, push.entrance));
        Self { push, board, here, treasure, reachable: board.reachable(here) }
    }

    fn plan(&self, goal: MazeCell) -> PlannedTurn {
        let walk = self.board.route(self.here, goal).unwrap_or_default();
        PlannedTurn {
            push: self.push,
            spare_left_at: self.push.entrance.opposite(),
            walk,
            scores: self.scores(),
        }
    }

    fn scores(&self) -> bool {
        self.reachable.contains(self.treasure)
    }

    /// By nearness to the treasure, and whatever `bonus` adds.
    fn best_goal(&self, mut bonus: impl FnMut(MazeCell) -> f64) -> WalkGoal {
        let goal = |cell: MazeCell| WalkGoal {
            cell,
            worth: bonus(cell) - STEP_WORTH * f64::from(cell.distance(self.treasure)),
        };
        let best = self.reachable.iter().map(goal).max_by(|a, b| a.worth.total_cmp(&b.worth));
        best.unwrap_or(WalkGoal { cell: self.here, worth: 0.0 })
    }

    /// For a cell to stop on: the odds of taking the treasure next turn, less those of losing it before then.
    fn prospects(&self, game: &MazeGame) -> impl Fn(MazeCell) -> f64 + use<> {
        let openings = self.openings(game);
        let all_miss = move |misses: f64, cell: MazeCell| libm::pow(misses, openings[cell.index()].into());
        let stays: f64 = (1..game.players.len())
            .map(|later| {
                let rival = game.players[(game.turn + later) % game.players.len()].cell;
                let misses = if later == 1 { NEXT_MISSES } else { LATER_MISSES };
                all_miss(misses, self.board.carried(rival, self.push.entrance))
            })
            .product();
        let stays = libm::pow(stays, (1.0 - f64::from(game.turns_without_score) / PATIENCE).max(0.0));
        move |cell| stays * (1.0 - all_miss(OWN_MISSES, cell)) - (1.0 - stays)
    }

    /// For each cell, how many of the next pushes would join it to the treasure.
    /// Passages run both ways, so one flood from the treasure answers for every cell.
    fn openings(&self, game: &MazeGame) -> [u8; CellSet::CAPACITY] {
        let mut openings = [0; CellSet::CAPACITY];
        let is_allowed = |next: &TilePush| !game.options.bans_repeats || next.entrance != self.push.entrance;
        for next in self.board.pushes().filter(is_allowed) {
            let board = self.board.pushed(next);
            for cell in board.reachable(board.carried(self.treasure, next.entrance)).iter() {
                openings[board.carried(cell, next.entrance.opposite()).index()] += 1;
            }
        }
        openings
    }
}
