//! A computer's marble. It sees the race as a player does and answers with a player's `Command`.
//! Fifteen times a second it tries small changes to its next 1.6 s of steering, and keeps those that cost less.
//! Where that is not enough, as at a jump, it rehearses a stunt.

mod cost_map;
mod forecast;
mod plan;
mod rehearsal;
mod stunt;
#[cfg(test)]
mod tests;
mod unstick;

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Collisions, Command, Course, Race, Racer, Status, TIME_LIMIT};
use crate::base::dice::Dice;
use crate::ground::FIELD;
use crate::physics::{Marble, Push};
use forecast::{Forecast, PointMass, STRIDES, Steering, TICKS_PER_STRIDE};
pub use plan::RivalPlan;
use rehearsal::Rehearsal;
use stunt::Stunt;
use unstick::Unsticker;

/// It avoids the marbles within this many units.
const NOTICE_DISTANCE: f64 = 400.0;
/// Its cruising speed differs from its strength's by up to this share.
const SPEED_VARIATION: f64 = 0.1;
/// It hurries unless it has this many seconds to spare, and this many more for a second try at each stunt.
const SPARE_SECONDS: f64 = 3.0;
const STUNT_SECONDS: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Strength {
    Novice,
    #[default]
    Skilled,
    Expert,
}

#[derive(Clone, Copy)]
struct Ability {
    /// Its cruising speed, in units/s.
    cruise: f64,
    /// How many changes it tries at each decision.
    variations: usize,
    /// How far its push strays from the one that it chose, where a full push is 1.
    steering_noise: f64,
    /// The most ticks that it takes to get away at the start.
    reaction: f64,
}

/// A ridge or a jump leaves no room for less, so there every rival does its best.
const FULL_EFFORT: Ability =
    Ability { cruise: f64::INFINITY, variations: 24, steering_noise: 0.0, reaction: 0.0 };

impl Strength {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Skilled, Self::Expert];

    pub fn name(self) -> &'static str {
        match self {
            Self::Novice => "Novice",
            Self::Skilled => "Skilled",
            Self::Expert => "Expert",
        }
    }

    fn ability(self) -> Ability {
        match self {
            Self::Novice => Ability { cruise: 450.0, variations: 9, steering_noise: 0.5, reaction: 60.0 },
            Self::Skilled => Ability { cruise: 600.0, variations: 14, steering_noise: 0.25, reaction: 40.0 },
            Self::Expert => Ability { reaction: 20.0, ..FULL_EFFORT },
        }
    }
}

/// Drives one marble through one race.
pub struct Rival {
    plan: Arc<RivalPlan>,
    cost_map: usize,
    ability: Ability,
    dice: Dice,
    steering: Steering,
    unsticker: Unsticker,
    rehearsal: Option<Rehearsal>,
    command: Command,
    /// The tick of its next decision.
    due: u32,
}

impl Rival {
    /// Seeds that follow one another take different lines. The same seed in the same race drives the same way.
    pub fn new(plan: Arc<RivalPlan>, strength: Strength, seed: u64) -> Self {
        let mut rival = Self {
            cost_map: (seed % plan.cost_maps.len() as u64) as usize,
            plan,
            ability: strength.ability(),
            dice: Dice::from_seed(seed),
            steering: [DVec2::Y; STRIDES],
            unsticker: Unsticker::default(),
            rehearsal: None,
            command: Command::default(),
            due: 0,
        };
        rival.ability.cruise *= 1.0 + SPEED_VARIATION * rival.dice.signed();
        rival.due = (rival.ability.reaction * (0.75 + 0.25 * rival.dice.signed())) as u32;
        rival
    }

    /// To be asked once a tick. The race may be a prediction, whose ticks now and then repeat or jump.
    pub fn command(&mut self, course: &Course, race: &Race, seat: usize) -> Command {
        let is_free = |racer: &&Racer| matches!(racer.status, Status::Racing | Status::Parked);
        let Some(racer) = race.racers().get(seat).filter(is_free) else {
            self.unsticker = Unsticker::default();
            self.rehearsal = None;
            self.command = Command::default();
            return self.command;
        };
        if race.tick().0 >= self.due {
            self.due = race.tick().0.saturating_add(TICKS_PER_STRIDE);
            self.command = match self.drive_stunt(course, racer) {
                Some(push) => push.into(),
                None => self.decide(course, race, seat, racer),
            };
        }
        self.command
    }

    /// `None` unless a stunt is at hand and it knows how to go on with it.
    fn drive_stunt(&mut self, course: &Course, racer: &Racer) -> Option<Push> {
        let stunts = &self.plan.stunts;
        if !self.rehearsal.as_ref().is_some_and(|rehearsal| rehearsal.is_under_way(&stunts[rehearsal.stunt]))
        {
            let at_hand = self.stunt_at_hand(racer.marble.position.xy());
            if at_hand != self.rehearsal.as_ref().map(|rehearsal| rehearsal.stunt) {
                self.rehearsal = at_hand.map(Rehearsal::new);
            }
        }
        let rehearsal = self.rehearsal.as_mut()?;
        let stunt = &stunts[rehearsal.stunt];
        let push = rehearsal.steer(&course.still_ground(), stunt, &racer.marble, &mut self.dice)?;
        self.unsticker = Unsticker::default();
        Some(push)
    }

    /// At its favourite speed, one more mishap would cost it the finish.
    fn is_short_of_time(&self, racer: &Racer) -> bool {
        let y = racer.marble.position.y;
        let stunts_ahead = self.plan.stunts.iter().filter(|stunt| stunt.beyond.y > y).count();
        let needed = (FIELD.y - y) / self.ability.cruise + STUNT_SECONDS * stunts_ahead as f64;
        racer.clock() + needed + SPARE_SECONDS > TIME_LIMIT.seconds()
    }

    fn stunt_at_hand(&self, at: DVec2) -> Option<usize> {
        let remaining = |at: DVec2| self.plan.cost_maps[self.cost_map].way_to_finish(at).remaining;
        let is_ahead = |stunt: &Stunt| remaining(at) > remaining(stunt.beyond);
        self.plan.stunts.iter().position(|stunt| is_ahead(stunt) && stunt.is_near(at))
    }

    fn decide(&mut self, course: &Course, race: &Race, seat: usize, racer: &Racer) -> Command {
        let cost_map = &self.plan.cost_maps[self.cost_map];
        let at = racer.marble.position.xy();
        self.unsticker.update(at, cost_map);
        let Some(goal) = self.unsticker.goal() else {
            return Command { push: Push::NONE, give_up: true };
        };
        let is_full_effort = self.unsticker.is_full_effort()
            || cost_map.calls_for_speed(&course.still_ground(), at)
            || self.is_short_of_time(racer);
        let ability = if is_full_effort { FULL_EFFORT } else { self.ability };
        let forecast = Forecast {
            ground: &course.still_ground(),
            cost_map,
            goal,
            cruise: ability.cruise,
            start: PointMass::of(&racer.marble),
            others: marbles_near(race, seat).map(PointMass::of).collect(),
        };

        self.steering.copy_within(1.., 0);
        let mut best = forecast.score(self.steering);
        forecast.consider(&mut best, forecast.first_guess());
        for variation in 0..ability.variations {
            let change = if variation == 0 { swerve } else { vary };
            let steering = change(&best.steering, &mut self.dice);
            forecast.consider(&mut best, steering);
        }
        self.steering = best.steering;
        let push = self.steering[0] + self.dice.vector() * ability.steering_noise;
        Push::new(push.x, push.y).into()
    }
}

/// The others that this seat's marble might soon hit.
fn marbles_near(race: &Race, seat: usize) -> impl Iterator<Item = &Marble> {
    let at = race.racers()[seat].marble.position.xy();
    let is_in_the_way = move |&(other_seat, other): &(usize, &Racer)| {
        let is_solid = race.collisions() == Collisions::On && other.is_clear && !other.is_done();
        other_seat != seat && is_solid && other.marble.position.xy().distance(at) < NOTICE_DISTANCE
    };
    race.racers().iter().enumerate().filter(is_in_the_way).map(|(_, other)| &other.marble)
}

/// One full push for a while, then the old steering.
fn swerve(steering: &Steering, dice: &mut Dice) -> Steering {
    let mut swerved = *steering;
    swerved[..=dice.below(STRIDES)].fill(dice.vector().normalize_or_zero());
    swerved
}

/// Adds a push to some strides. Half of the time it takes that off the next ones, which changes lane.
fn vary(steering: &Steering, dice: &mut Dice) -> Steering {
    let first = dice.below(STRIDES + 4).saturating_sub(4);
    let length = 2 + dice.below(8);
    let size = dice.signed();
    let lean = dice.vector() * (0.1 + 1.6 * size * size);
    let leans = [lean, -lean].into_iter().take(1 + dice.below(2));
    let mut varied = *steering;
    for (pushes, lean) in varied[first..].chunks_mut(length).zip(leans) {
        pushes.iter_mut().for_each(|push| *push = (*push + lean).clamp_length_max(1.0));
    }
    varied
}
