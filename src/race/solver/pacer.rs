//! A guide that judges a marble by a run that finishes: the later the moment of that run that it is like, the better.
//! So it knows where to brake and how fast a jump must be, and a beam that follows it keeps each little gain.

use glam::{DVec2, DVec3};

use super::guide::{Guide, PACE};
use super::moves;
use crate::physics::Marble;
use crate::physics::tuning::TICK;
use crate::race::{Command, Course, Race, Racer};

const TICKS_PER_MOMENT: u32 = 3;
/// A marble is compared with the moments from so many seconds before its own to so many after.
const MOST_BEHIND: f64 = 2.0;
const MOST_AHEAD: f64 = 6.0;
/// A marble is compared by where it would coast to in this many seconds, and with this weight by where it is.
const COASTING_TIME: f64 = 0.7;
const PLACE_WEIGHT: f64 = 0.5;
/// In units, for each ring that the run has taken and the marble has not. No short cut is worth that.
const RING_COST: f64 = 100_000.0;

#[derive(Clone, Copy)]
struct Moment {
    leg: usize,
    position: DVec3,
    coasts_to: DVec2,
    /// In seconds, with penalties.
    clock: f64,
}

pub struct Pacer<'a> {
    /// It answers all but what remains.
    map: &'a dyn Guide,
    moments: Vec<Moment>,
    /// To stray this many units from the run costs as many, and twice as far four times that.
    leeway: f64,
}

impl<'a> Pacer<'a> {
    pub fn new(course: &Course, map: &'a dyn Guide, moves: &[Command], leeway: f64) -> Self {
        let mut moments = Vec::new();
        let mut last = Race::solo(course).first().clone();
        moves::replay(course, moves, |_, race| {
            last.clone_from(race.first());
            if race.tick().0.is_multiple_of(TICKS_PER_MOMENT) {
                moments.push(Moment::of(last.rings_taken(), &last.marble, last.clock()));
            }
        });
        // The run goes straight on past the finish, or a marble would lose by nearing that fast.
        let interval = f64::from(TICKS_PER_MOMENT) * TICK;
        for count in 1..=(COASTING_TIME / interval) as u32 {
            let seconds = f64::from(count) * interval;
            let position = last.marble.position + last.marble.velocity * seconds;
            moments.push(Moment::of(
                last.rings_taken(),
                &Marble { position, ..last.marble },
                last.clock() + seconds,
            ));
        }
        Self { map, moments, leeway }
    }
}

impl Moment {
    fn of(leg: usize, marble: &Marble, clock: f64) -> Self {
        let coasts_to = (marble.position + marble.velocity * COASTING_TIME).truncate();
        Self { leg, position: marble.position, coasts_to, clock }
    }
}

impl Guide for Pacer<'_> {
    fn remaining(&self, race: &Race) -> f64 {
        let racer = race.first();
        let now = Moment::of(racer.rings_taken(), &racer.marble, racer.clock());
        let first = self.moments.partition_point(|moment| moment.clock < now.clock - MOST_BEHIND);
        let end = self.moments.partition_point(|moment| moment.clock < now.clock + MOST_AHEAD);
        let remaining_from = |moment: &Moment| {
            let straying = moment.coasts_to.distance_squared(now.coasts_to)
                + PLACE_WEIGHT * moment.position.distance_squared(now.position);
            let rings_behind = moment.leg.saturating_sub(now.leg) as f64;
            straying / self.leeway + rings_behind * RING_COST - moment.clock * PACE
        };
        self.moments[first..end].iter().map(remaining_from).fold(f64::INFINITY, f64::min)
    }

    fn headway(&self, racer: &Racer) -> f64 {
        self.map.headway(racer)
    }

    fn heading(&self, leg: usize, at: DVec2) -> DVec2 {
        self.map.heading(leg, at)
    }

    fn run_up_axis(&self, racer: &Racer) -> DVec2 {
        self.map.run_up_axis(racer)
    }

    fn meets_movers(&self, racer: &Racer, within: f64) -> bool {
        self.map.meets_movers(racer, within)
    }
}
