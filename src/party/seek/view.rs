//! All that the party knows, and all that a player can say, as plain data.
//! The screen and the computer friends are given this and never the game itself.

use serde::{Deserialize, Serialize};

use super::bear::{Bear, CamperCells};
use super::grid::{Facing, Grid, MapCell};
use super::map::{Obstacles, Tile};
use super::paths::Paths;
use super::sight::Observer;
use super::tuning::{
    AMBUSH_FACTOR, CAMPER_ANGLE, CAMPER_SIGHT, MISS_PER_CELL, STRIKE_HARM, THROW_HARM, THROW_RANGE,
};

/// For the camper whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeekCommand {
    /// Turns that way, which must be straight, and steps unless something proves to be there.
    Step(Facing),
    Face(Facing),
    /// Strikes the Bear if it is next to the camper, or else throws at it.
    Attack,
    EndTurn,
}

/// Why a command is not carried out. It follows from the view alone, so trying one reveals nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum IllegalCommand {
    #[error("the game is over")]
    Over,
    #[error("no steps are left this turn")]
    NoSteps,
    #[error("steps are never diagonal")]
    Diagonal,
    #[error("only one attack a turn")]
    HasAttacked,
    #[error("this camper cannot see the Bear")]
    Unseen,
    #[error("the Bear is out of range")]
    TooFar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeekOutcome {
    DrivenOff,
    AllDown,
    /// The last round has passed.
    Draw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SeekPhase {
    Camper(CamperTurn),
    Bear,
    Over(SeekOutcome),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CamperTurn {
    pub camper: usize,
    pub steps_left: u8,
    pub has_attacked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Camper {
    pub cell: MapCell,
    pub facing: Facing,
    /// With none left a camper is down, and neither sees nor blocks.
    pub hearts: u8,
    pub sees_bear: bool,
}

/// The Bear as it was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub cell: MapCell,
    pub facing: Facing,
    /// It may have moved since.
    pub is_stale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    Stick,
    Stone,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CampersView {
    /// `None` for what nobody has seen yet.
    pub ground: Grid<Option<Tile>>,
    /// Sorted.
    pub in_sight: Vec<MapCell>,
    pub camp: MapCell,
    pub campers: Vec<Camper>,
    pub sighting: Option<Sighting>,
    pub courage: u16,
    pub round: u16,
    pub phase: SeekPhase,
}

impl Camper {
    pub fn is_up(&self) -> bool {
        self.hearts > 0
    }

    pub fn viewer(&self) -> Observer {
        Observer { cell: self.cell, facing: self.facing, angle: CAMPER_ANGLE, radius: Some(CAMPER_SIGHT) }
    }
}

impl Sighting {
    pub(super) fn bear(self) -> Bear {
        Bear { cell: self.cell, facing: self.facing, lead: None }
    }
}

impl Weapon {
    /// The one that reaches from one cell to the other.
    pub fn between(camper: MapCell, bear: MapCell) -> Option<Self> {
        let is_in_range = camper.distance_squared(bear) <= THROW_RANGE.pow(2);
        is_in_range.then_some(if camper.touches(bear) { Self::Stick } else { Self::Stone })
    }

    /// In percent.
    pub fn chance(self, camper: MapCell, bear: MapCell) -> i32 {
        match self {
            Self::Stick => 100,
            Self::Stone => 100 - MISS_PER_CELL * camper.distance_squared(bear).isqrt(),
        }
    }

    pub fn harm(self, is_ambush: bool) -> u16 {
        let harm = if self == Self::Stick { STRIKE_HARM } else { THROW_HARM };
        if is_ambush { AMBUSH_FACTOR * harm } else { harm }
    }
}

impl CampersView {
    pub fn turn(&self) -> Option<CamperTurn> {
        if let SeekPhase::Camper(turn) = self.phase { Some(turn) } else { None }
    }

    pub fn outcome(&self) -> Option<SeekOutcome> {
        if let SeekPhase::Over(outcome) = self.phase { Some(outcome) } else { None }
    }

    pub fn is_in_sight(&self, cell: MapCell) -> bool {
        self.in_sight.binary_search(&cell).is_ok()
    }

    /// The Bear, if anyone sees it now.
    #[cfg(any(feature = "client", test))]
    pub fn bear(&self) -> Option<Sighting> {
        self.sighting.filter(|_| self.campers.iter().any(|camper| camper.sees_bear))
    }

    /// Whether the Bear would see the camper whose turn it is there, as far as the party can tell.
    #[cfg(feature = "client")]
    pub fn is_watched(&self, cell: MapCell) -> bool {
        let fresh = self.sighting.filter(|sighting| !sighting.is_stale);
        fresh.zip(self.turn()).is_some_and(|(sighting, turn)| {
            let mut others = self.standing();
            others[turn.camper] = None;
            cell != sighting.cell && sighting.bear().sees(self, &others, cell)
        })
    }

    /// What the camper whose turn it is would attack with.
    pub fn weapon(&self) -> Result<Weapon, IllegalCommand> {
        let turn = self.turn().ok_or(IllegalCommand::Over)?;
        let camper = self.campers[turn.camper];
        if turn.has_attacked {
            return Err(IllegalCommand::HasAttacked);
        }
        let bear = self.sighting.filter(|_| camper.sees_bear).ok_or(IllegalCommand::Unseen)?;
        Weapon::between(camper.cell, bear.cell).ok_or(IllegalCommand::TooFar)
    }

    pub fn allows(&self, command: SeekCommand) -> Result<CamperTurn, IllegalCommand> {
        let turn = self.turn().ok_or(IllegalCommand::Over)?;
        match command {
            SeekCommand::Step(_) if turn.steps_left == 0 => Err(IllegalCommand::NoSteps),
            SeekCommand::Step(way) if !Facing::STRAIGHT.contains(&way) => Err(IllegalCommand::Diagonal),
            SeekCommand::Attack => self.weapon().map(|_| turn),
            _ => Ok(turn),
        }
    }

    /// The walks of a camper from `start` over ground that is known to be free.
    pub fn walks(&self, camper: usize, start: MapCell, steps: u8) -> Paths {
        let mut others = self.standing();
        others[camper] = self.sighting.filter(|sighting| !sighting.is_stale).map(|sighting| sighting.cell);
        Paths::within(start, steps, |cell| {
            self.ground.get(cell).flatten().is_some_and(|tile| !tile.is_solid())
                && !others.contains(&Some(cell))
        })
    }

    pub(super) fn standing(&self) -> CamperCells {
        std::array::from_fn(|index| self.campers.get(index).filter(|each| each.is_up()).map(|each| each.cell))
    }
}

/// What has not been seen is taken to be open.
impl Obstacles for CampersView {
    fn is_solid(&self, cell: MapCell) -> bool {
        self.ground.get(cell).is_none_or(|known| known.is_some_and(Tile::is_solid))
    }
}

/// The commands that follow a walk.
pub fn steps_along(start: MapCell, walk: &[MapCell]) -> impl Iterator<Item = SeekCommand> {
    let from = std::iter::once(start).chain(walk.iter().copied());
    from.zip(walk).map(|(from, &to)| SeekCommand::Step(Facing::toward(from, to)))
}
