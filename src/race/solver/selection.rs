//! Chooses the races that the search plays on from: the most promising, and those least like the others.
//! Variety is what finds braking in time and the way out of a dead end.

use std::collections::{HashMap, HashSet};

use glam::{DVec3, IVec2, IVec3, Vec3Swizzles};
use rustc_hash::FxBuildHasher;

use super::moves::MoveNode;
use crate::physics::Marble;
use crate::race::{Course, Race, Racer};

/// What each earlier marble in the same [`Neighborhood`] costs, in units of distance.
const NEIGHBORHOOD_COST: f64 = 40.0;
/// What it would cost the last of them if the whole beam were of one [`SpeedClass`].
const SPEED_CLASS_COST: f64 = 3000.0;
/// The same, where lag counts too. Marbles lag alike if their headway is within about so many units.
const LAG_CLASS_COST: f64 = 25_000.0;
const LAG_STEP: f64 = 250.0;

/// What the beam must not be all of one kind in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variety {
    OfSpeed,
    /// Before moving ground. A marble that lags may meet it at speed just as it opens, while the first stands waiting.
    OfSpeedAndLag,
}

/// A race that a beam may play on from.
pub struct Candidate {
    pub race: Race,
    /// In units of distance; the lower, the more promising.
    pub cost: f64,
    pub headway: f64,
    pub node: MoveNode,
}

/// Marbles that share this count as the same, and only the first is played on.
#[derive(PartialEq, Eq, Hash)]
struct RoundedState {
    position: IVec3,
    velocity: IVec3,
    falls: u32,
    rings_taken: usize,
}

/// A rough position and velocity. Each visit makes one cost more, which drives the beam out of a dead end.
#[derive(PartialEq, Eq, Hash)]
struct Neighborhood {
    position: IVec2,
    velocity: IVec2,
    rings_taken: usize,
}

/// How a marble is moving, anywhere. Some slow ones are kept in case all the fast ones are about to fall.
#[derive(PartialEq, Eq, Hash)]
struct SpeedClass {
    speed: i32,
    is_airborne: bool,
}

fn round_to(vector: DVec3, step: f64) -> IVec3 {
    (vector / step).round().as_ivec3()
}

impl RoundedState {
    fn of(racer: &Racer) -> Self {
        let Marble { position, velocity, .. } = racer.marble;
        Self {
            position: round_to(position, 16.0),
            velocity: round_to(velocity, 50.0),
            falls: racer.falls,
            rings_taken: racer.rings_taken(),
        }
    }
}

impl Neighborhood {
    fn of(racer: &Racer) -> Self {
        Self {
            position: round_to(racer.marble.position, 100.0).xy(),
            velocity: round_to(racer.marble.velocity, 220.0).xy(),
            rings_taken: racer.rings_taken(),
        }
    }
}

impl SpeedClass {
    fn of(marble: &Marble) -> Self {
        Self { speed: (marble.velocity.xy().length() / 160.0) as i32, is_airborne: marble.footing.is_none() }
    }
}

/// What the search has played on from. The tables are only looked up, so their order never matters.
pub struct Selector {
    /// Where the ground moves, a place that led nowhere before may do so now.
    forgets: bool,
    played: HashSet<RoundedState, FxBuildHasher>,
    visits: HashMap<Neighborhood, u32, FxBuildHasher>,
}

impl Selector {
    pub fn new(course: &Course) -> Self {
        Self {
            forgets: course.landscape().has_movers(),
            played: HashSet::default(),
            visits: HashMap::default(),
        }
    }

    /// The best first.
    pub fn select(
        &mut self,
        mut candidates: Vec<Candidate>,
        width: usize,
        variety: Variety,
    ) -> Vec<Candidate> {
        let rank = |candidates: &mut Vec<Candidate>| candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        rank(&mut candidates);
        let mut seen = HashSet::with_capacity_and_hasher(candidates.len(), FxBuildHasher);
        candidates.retain(|candidate| {
            let rounded = RoundedState::of(candidate.race.first());
            !self.played.contains(&rounded) && seen.insert(rounded)
        });

        let mut in_neighborhood = HashMap::with_capacity_and_hasher(candidates.len(), FxBuildHasher);
        for candidate in &mut candidates {
            let neighborhood = Neighborhood::of(candidate.race.first());
            let earlier_visits =
                |neighborhood: &Neighborhood| self.visits.get(neighborhood).copied().unwrap_or(0);
            let ahead = in_neighborhood.entry(neighborhood).or_insert_with_key(earlier_visits);
            candidate.cost += f64::from(*ahead) * NEIGHBORHOOD_COST;
            *ahead += 1;
        }
        rank(&mut candidates);

        let mut of_speed_class = HashMap::with_hasher(FxBuildHasher);
        for candidate in &mut candidates {
            let (lag, class_cost) = match variety {
                Variety::OfSpeed => (0, SPEED_CLASS_COST),
                Variety::OfSpeedAndLag => ((candidate.headway / LAG_STEP).floor() as i32, LAG_CLASS_COST),
            };
            let ahead =
                of_speed_class.entry((SpeedClass::of(&candidate.race.first().marble), lag)).or_insert(0.0);
            candidate.cost += *ahead * class_cost / width as f64;
            *ahead += 1.0;
        }
        rank(&mut candidates);

        candidates.truncate(width);
        if self.forgets {
            return candidates;
        }
        for racer in candidates.iter().map(|candidate| candidate.race.first()) {
            self.played.insert(RoundedState::of(racer));
            *self.visits.entry(Neighborhood::of(racer)).or_default() += 1;
        }
        candidates
    }
}
