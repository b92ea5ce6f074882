//! The explorer's memory: the best race to have reached each place at each rough velocity
//! and, before moving ground, at each rough moment. It chooses which of them is tried from next.

use std::collections::BTreeMap;

use glam::{IVec2, Vec3Swizzles};

use super::guide::Guide;
use super::moves::Branch;
use crate::base::dice::Dice;
use crate::race::Racer;
use crate::race::field_grid::FieldGrid;

/// Each cell is one place.
const GRID: FieldGrid = FieldGrid::new(100.0);
/// Velocities that round to the same multiple of this many units/s are alike.
const VELOCITY_STEP: f64 = 160.0;
/// What each earlier try from a place costs, in units of distance. One is drawn for each choice:
/// the least stays at the obstacle, and the greatest spreads over all the ground that has been reached.
const TRY_COSTS: [f64; 5] = [10.0, 40.0, 200.0, 2000.0, 100_000.0];
/// A try from the same arrival costs this many times as much.
const REPEAT_FACTOR: f64 = 4.0;
/// When the fastest arrival is wanted, each earlier try from it counts as this many units/s less.
const REPEAT_SLOWING: f64 = 30.0;
/// Within this many units of moving ground, arrivals so many ticks apart are unlike.
pub const WAITING_DISTANCE: f64 = 500.0;
const TICKS_PER_MOMENT: u32 = 72;

struct Arrival {
    branch: Branch,
    /// In steps of [`VELOCITY_STEP`].
    velocity: IVec2,
    /// `None` where the earliest is the best.
    moment: Option<u32>,
    cost: f64,
    tries: u32,
}

struct Place {
    arrivals: Vec<Arrival>,
    /// The least that remained for any of them.
    remaining: f64,
    tries: u32,
}

pub struct Archive<'a> {
    guide: &'a dyn Guide,
    places: Vec<Place>,
    /// For each leg and cell of the grid that has been reached, its index in `places`.
    place_at: BTreeMap<(usize, usize), usize>,
}

impl<'a> Archive<'a> {
    pub fn new(guide: &'a dyn Guide, start: &Branch) -> Self {
        let mut archive = Self { guide, places: Vec::new(), place_at: BTreeMap::new() };
        archive.offer(start);
        archive
    }

    /// Returns whether it was kept, as the first of its like or the best.
    pub fn offer(&mut self, branch: &Branch) -> bool {
        let racer = branch.race.first();
        let cost = self.guide.cost(&branch.race);
        let remaining = self.guide.remaining(&branch.race);
        let velocity = (racer.marble.velocity.xy() / VELOCITY_STEP).round().as_ivec2();
        let may_wait = self.guide.meets_movers(racer, WAITING_DISTANCE);
        let moment = may_wait.then(|| branch.race.tick().0 / TICKS_PER_MOMENT);
        let arrival = || Arrival { branch: branch.clone(), velocity, moment, cost, tries: 0 };
        let place = self.place(racer);
        place.remaining = place.remaining.min(remaining);
        match place.arrivals.iter_mut().find(|like| like.velocity == velocity && like.moment == moment) {
            Some(like) if like.cost <= cost => return false,
            Some(like) => *like = arrival(),
            None => place.arrivals.push(arrival()),
        }
        true
    }

    /// What to try from, and how often its place has now been chosen.
    pub fn choose(&mut self, dice: &mut Dice) -> (Branch, u32) {
        let try_cost = *dice.pick(&TRY_COSTS);
        let place = least(&mut self.places, |place| place.remaining + try_cost * f64::from(place.tries));
        place.tries += 1;
        // Jumps and climbs take speed, which the earliest arrival seldom has.
        let wants_speed = dice.below(2) == 0;
        let arrival = least(&mut place.arrivals, |arrival| {
            let tries = f64::from(arrival.tries);
            if wants_speed {
                REPEAT_SLOWING * tries - arrival.branch.race.first().marble.velocity.length()
            } else {
                arrival.cost + REPEAT_FACTOR * try_cost * tries
            }
        });
        arrival.tries += 1;
        (arrival.branch.clone(), place.tries)
    }

    fn place(&mut self, racer: &Racer) -> &mut Place {
        let cell = GRID.index(GRID.cell_at(racer.marble.position.xy()));
        let index = *self.place_at.entry((racer.rings_taken(), cell)).or_insert_with(|| {
            self.places.push(Place { arrivals: Vec::new(), remaining: f64::INFINITY, tries: 0 });
            self.places.len() - 1
        });
        &mut self.places[index]
    }
}

fn least<T>(items: &mut [T], cost: impl Fn(&T) -> f64) -> &mut T {
    let costed = items.iter_mut().map(|item| (cost(item), item));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).expect("the start is a place, and a place has an arrival").1
}
