//! A stretch of the solver's run that rivals copy, because their own forecast does not get them through it:
//! a jump, a drop or a long run-up. An [`Approach`] is one way to drive it, from wherever the marble is.

use std::ops::Range;

use glam::{DVec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::itinerary::{Itinerary, Whereabouts};
use super::point_mass::TICKS_PER_STRIDE;
use crate::base::dice::Dice;
use crate::ground::{FIELD, Ground};
use crate::physics::tuning::{RADIUS, TICK};
use crate::physics::{Marble, Push};
use crate::race::Tick;
use crate::race::solver::Run;

/// In matching a marble to a waypoint, 1 unit/s of velocity counts as this many units of position.
const VELOCITY_WEIGHT: f64 = 0.2;
/// A marble passes at most this many waypoints in a stride.
const MAX_WAYPOINTS_PASSED: usize = 3;
/// How fast a marble closes in on the line, in units/s for each unit that it is off, and at most.
const CLOSING_RATE: f64 = 3.0;
const MAX_CLOSING_SPEED: f64 = 320.0;
/// A velocity that is off by this many units/s calls for a full push.
const FULL_PUSH_ERROR: f64 = 110.0;
/// A marble that backs up heads for the waypoint this many behind it, at this many units/s.
const BACKING_REACH: usize = 5;
const BACKING_SPEED: f64 = 700.0;
/// It backs up past this many waypoints. The solver passes fifteen a second.
const RUN_UP_WAYPOINTS: Range<usize> = 12..84;

/// A marble joins the line from within this many units,
const JOINING_DISTANCE: f64 = 500.0;
/// unless something between them is this many units higher than both.
const WALL_HEIGHT: f64 = 60.0;
/// Units to the left of the line, out of the way of those who come up it. The first is the usual one.
const PASSING_LANES: [f64; 5] = [110.0, 220.0, -110.0, -220.0, 0.0];

/// The solver's marble at the beginning of a stride.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Waypoint {
    position: DVec2,
    velocity: DVec2,
    push: DVec2,
    rings_taken: usize,
    /// The line comes back the other way here later, so those who are ahead would meet a marble head on.
    has_oncoming: bool,
}

impl Waypoint {
    fn mismatch(&self, marble: &Marble) -> f64 {
        self.position.distance(marble.position.xy())
            + VELOCITY_WEIGHT * self.velocity.distance(marble.velocity.xy())
    }

    /// `units` to the left of it.
    fn beside(&self, units: f64) -> DVec2 {
        self.position + self.velocity.normalize_or_zero().perp() * units
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Stunt {
    waypoints: Vec<Waypoint>,
    /// A marble that has got here has the hard part behind it.
    pub beyond: Whereabouts,
}

impl Stunt {
    /// `ticks` must not be empty, and must lie within the run's commands.
    pub fn new(run: &Run, ticks: Range<usize>, beyond: Whereabouts) -> Self {
        let waypoint = |tick: usize| Waypoint {
            position: run.trail[tick].position.xy(),
            velocity: (run.trail[tick + 1].position - run.trail[tick].position).xy() / TICK,
            push: run.commands[tick].push.direction(),
            rings_taken: run.trail[tick].rings_taken,
            has_oncoming: false,
        };
        let mut waypoints: Vec<Waypoint> = ticks.step_by(TICKS_PER_STRIDE as usize).map(waypoint).collect();
        for index in 0..waypoints.len() {
            let Waypoint { position, velocity, .. } = waypoints[index];
            let is_oncoming = |later: &Waypoint| {
                later.position.distance(position) < PASSING_LANES[0] && later.velocity.dot(velocity) < 0.0
            };
            waypoints[index].has_oncoming = waypoints[index..].iter().any(is_oncoming);
        }
        Self { waypoints, beyond }
    }

    pub fn line(&self) -> impl Iterator<Item = DVec2> {
        self.waypoints.iter().map(|waypoint| waypoint.position)
    }

    /// The numbers of rings taken along it.
    pub fn legs(&self) -> Range<usize> {
        self.waypoints[0].rings_taken..self.waypoints[self.waypoints.len() - 1].rings_taken + 1
    }

    /// It is so too for a marble that took a ring on it and was then put back.
    pub fn is_ahead(&self, itinerary: &Itinerary, place: Whereabouts) -> bool {
        if place.rings_taken <= self.beyond.rings_taken {
            return itinerary.remaining(place) > itinerary.remaining(self.beyond);
        }
        let remaining = |at: DVec2| itinerary.remaining(Whereabouts { at, ..place });
        let is_before = |at: DVec2| remaining(at) > remaining(self.beyond.at);
        self.legs().contains(&place.rings_taken)
            && is_before(self.waypoints[0].position)
            && is_before(place.at)
    }

    pub fn is_near(&self, place: Whereabouts) -> bool {
        self.open_to(place).any(|(_, waypoint)| waypoint.position.distance(place.at) < JOINING_DISTANCE)
    }

    /// The waypoints, with their indices, at which a marble can join without leaving out a ring.
    fn open_to(&self, place: Whereabouts) -> impl Iterator<Item = (usize, &Waypoint)> {
        self.waypoints
            .iter()
            .take_while(move |waypoint| waypoint.rings_taken <= place.rings_taken)
            .enumerate()
    }

    /// The index of the waypoint among `indices` that is most like the marble.
    fn best_match(&self, marble: &Marble, indices: Range<usize>) -> usize {
        self.least(indices, |waypoint| waypoint.mismatch(marble))
    }

    fn least(&self, indices: Range<usize>, measure: impl Fn(&Waypoint) -> f64) -> usize {
        let first = indices.start;
        let measured = (first..indices.end.min(self.waypoints.len()))
            .map(|index| (measure(&self.waypoints[index]), index));
        measured.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(first, |(_, index)| index)
    }
}

/// Going back down the line for a run-up.
#[derive(Clone, Copy, Debug)]
struct Backing {
    to_waypoint: usize,
    /// Units to the left of the line, out of the way of those who come up it.
    lane: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Approach {
    /// The index of the waypoint that it has come to.
    pub waypoint: usize,
    backing: Option<Backing>,
    /// Units to the left of the line.
    lane: f64,
    /// In place of `lane`, where there is oncoming traffic.
    passing_lane: f64,
    /// Times the solver's speed.
    pace: f64,
    /// It stands still until then, for the ground to move.
    sets_off: Tick,
}

impl Approach {
    /// Joins the line where it is most like the marble, and copies it.
    pub fn joining(stunt: &Stunt, ground: &Ground, marble: &Marble, place: Whereabouts) -> Option<Self> {
        let in_reach = |(_, waypoint): &(usize, &Waypoint)| is_in_reach(ground, place.at, waypoint.position);
        let waypoints = stunt.open_to(place).filter(in_reach);
        let (waypoint, _) = waypoints.min_by(|a, b| a.1.mismatch(marble).total_cmp(&b.1.mismatch(marble)))?;
        Some(Self {
            waypoint,
            backing: None,
            lane: 0.0,
            passing_lane: PASSING_LANES[0],
            pace: 1.1,
            sets_off: Tick(0),
        })
    }

    /// In a lane and at a pace that are more often near to these than far from them.
    pub fn varied(self, dice: &mut Dice) -> Self {
        let reach = *dice.pick(&[0.1, 0.4, 1.0, 1.0]);
        Self {
            lane: (self.lane + 90.0 * reach * dice.signed()).clamp(-120.0, 120.0),
            passing_lane: *dice.pick(&PASSING_LANES[..4]),
            pace: (self.pace + 0.3 * reach * dice.signed()).clamp(0.75, 1.5),
            ..self
        }
    }

    pub fn with_run_up(self, dice: &mut Dice) -> Self {
        let lane = *dice.pick(&PASSING_LANES);
        let waypoints = RUN_UP_WAYPOINTS.start + dice.below(RUN_UP_WAYPOINTS.len());
        Self { backing: Some(Backing { to_waypoint: self.waypoint.saturating_sub(waypoints), lane }), ..self }
    }

    pub fn setting_off_at(self, sets_off: Tick) -> Self {
        Self { sets_off, ..self }
    }

    pub fn is_waiting(&self, now: Tick) -> bool {
        !self.is_backing() && now < self.sets_off
    }

    /// Whether the marble has every ring that the solver had at its waypoint.
    pub fn has_the_rings(&self, stunt: &Stunt, place: Whereabouts) -> bool {
        place.rings_taken >= stunt.waypoints[self.waypoint].rings_taken
    }

    pub fn is_backing(&self) -> bool {
        self.backing.is_some()
    }

    pub fn has_ended(&self, stunt: &Stunt) -> bool {
        !self.is_backing() && self.waypoint + 1 >= stunt.waypoints.len()
    }

    /// How many units the marble is from its waypoint.
    pub fn distance_off(&self, stunt: &Stunt, marble: &Marble) -> f64 {
        stunt.waypoints[self.waypoint].position.distance(marble.position.xy())
    }

    /// The push for the next stride.
    pub fn steer(&mut self, stunt: &Stunt, marble: &Marble, now: Tick) -> Push {
        let push = match self.backing {
            Some(backing) => self.back_up(backing, stunt, marble),
            None if self.is_waiting(now) => -marble.velocity.xy() / FULL_PUSH_ERROR,
            None => self.follow(stunt, marble),
        };
        let push = push.clamp_length_max(1.0);
        Push::new(push.x, push.y)
    }

    fn follow(&mut self, stunt: &Stunt, marble: &Marble) -> DVec2 {
        self.waypoint = stunt.best_match(marble, self.waypoint..self.waypoint + MAX_WAYPOINTS_PASSED + 1);
        let waypoint = &stunt.waypoints[self.waypoint];
        let heading = waypoint.velocity.normalize_or(DVec2::Y);
        let lane = if waypoint.has_oncoming { self.passing_lane } else { self.lane };
        let off_line = (waypoint.beside(lane) - marble.position.xy()).reject_from_normalized(heading);
        let closing = (off_line * CLOSING_RATE).clamp_length_max(MAX_CLOSING_SPEED);
        let error = (waypoint.velocity * self.pace + closing - marble.velocity.xy()) / FULL_PUSH_ERROR;
        // However much speed is lacking, steering keeps its share of the push.
        let along = error.dot(heading).clamp(-2.0, 2.0);
        waypoint.push + heading * along + error.reject_from_normalized(heading)
    }

    fn back_up(&mut self, backing: Backing, stunt: &Stunt, marble: &Marble) -> DVec2 {
        let at = marble.position.xy();
        let behind = self.waypoint.saturating_sub(BACKING_REACH);
        self.waypoint = stunt.least(behind..self.waypoint + 1, |waypoint| waypoint.position.distance(at));
        if self.waypoint <= backing.to_waypoint {
            self.backing = None;
        }
        let goal = stunt.waypoints[self.waypoint.saturating_sub(BACKING_REACH)].beside(backing.lane);
        ((goal - at).normalize_or_zero() * BACKING_SPEED - marble.velocity.xy()) / FULL_PUSH_ERROR
    }
}

fn is_in_reach(ground: &Ground, from: DVec2, to: DVec2) -> bool {
    let distance = from.distance(to);
    if distance >= JOINING_DISTANCE {
        return false;
    }
    let height = |at: DVec2| ground.height(at.clamp(-FIELD, FIELD));
    let highest = height(from).max(height(to)) + WALL_HEIGHT;
    let steps = (distance / (2.0 * RADIUS)).ceil();
    (1..steps as u32).all(|step| height(from.lerp(to, f64::from(step) / steps)) < highest)
}
