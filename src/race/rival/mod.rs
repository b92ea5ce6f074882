//! A computer's marble. It sees the race as a player does and answers with a player's `Command`.
//! Fifteen times a second it tries changes to its next seconds of steering, and keeps those that cost less.
//! Where that is not enough, as at a jump, it rehearses a stunt.

mod cost_map;
mod fast_march;
mod forecast;
mod ground_costs;
mod itinerary;
#[cfg(test)]
mod living_tests;
mod plan;
mod point_mass;
mod rehearsal;
mod search;
mod spring_jump;
mod strength;
mod stunt;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod timetable;
mod unstick;

use std::sync::Arc;

use glam::{DVec2, Vec3Swizzles};

use super::{Collisions, Command, Course, Race, Racer, Status, TIME_LIMIT};
use crate::base::dice::Dice;
use crate::physics::{Marble, Push};
use forecast::{Forecast, MAX_STRIDES, Prospect, Steering, USUAL_STRIDES};
use itinerary::{Itinerary, Outlook, Whereabouts};
pub use plan::RivalPlan;
use point_mass::{PointMass, TICKS_PER_STRIDE};
use rehearsal::{LoneMarble, Rehearsal};
use strength::Ability;
pub use strength::Strength;
use stunt::Stunt;
use unstick::Unsticker;

/// It heeds the marbles within this many units.
const NOTICE_DISTANCE: f64 = 500.0;
/// Its cruising speed differs from its strength's by up to this share.
const SPEED_VARIATION: f64 = 0.1;
/// It keeps this many seconds in hand for a second try at each stunt.
const STUNT_SECONDS: f64 = 14.0;
/// Early in a stunt it drops back to this many units behind another,
/// and brakes with this much of its push for that.
const STUNT_SPACING: f64 = 110.0;
const GIVING_WAY: f64 = 0.2;
/// Above this many units/s, which the push alone does not reach, it looks further ahead.
const HIGH_SPEED: f64 = 900.0;
/// Within this many units of a spring that it needs, it makes no errors,
/// and allows itself this many times the jump's speed.
const SPRING_DISTANCE: f64 = 1100.0;
const SPRING_SPEED_MARGIN: f64 = 1.3;

/// Drives one marble through one race.
pub struct Rival {
    plan: Arc<RivalPlan>,
    itinerary: usize,
    ability: Ability,
    dice: Dice,
    steering: Steering,
    /// A spring threw it, and it has not come to rest on the ground since.
    is_sprung: bool,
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
            itinerary: (seed % plan.itineraries.len() as u64) as usize,
            plan,
            ability: strength.ability(),
            dice: Dice::from_seed(seed),
            steering: Steering::NONE,
            is_sprung: false,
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
            self.is_sprung = point_mass::is_sprung(course.landscape(), &racer.marble, self.is_sprung);
            self.command = match self.drive_stunt(course, race, seat, racer) {
                Some(push) => push.into(),
                None => self.decide(course, race, seat, racer),
            };
        }
        self.command
    }

    fn itinerary(&self) -> &Itinerary {
        &self.plan.itineraries[self.itinerary]
    }

    /// `None` unless a stunt is at hand and it knows how to go on with it.
    fn drive_stunt(&mut self, course: &Course, race: &Race, seat: usize, racer: &Racer) -> Option<Push> {
        let stunts = &self.plan.stunts;
        if !self.rehearsal.as_ref().is_some_and(|rehearsal| rehearsal.is_under_way(&stunts[rehearsal.stunt]))
        {
            let place = Whereabouts::of(racer);
            let is_at_hand = |stunt: &Stunt| stunt.is_ahead(self.itinerary(), place) && stunt.is_near(place);
            let at_hand = stunts.iter().position(is_at_hand);
            if at_hand != self.rehearsal.as_ref().map(|rehearsal| rehearsal.stunt) {
                self.rehearsal = at_hand.map(Rehearsal::new);
            }
        }
        let rehearsal = self.rehearsal.as_mut()?;
        let stunt = &stunts[rehearsal.stunt];
        let push = rehearsal.steer(course, stunt, LoneMarble::of(racer, race.tick()), &mut self.dice)?;
        self.unsticker = Unsticker::default();
        let may_give_way = rehearsal.has_time_to_spare() && race.collisions() == Collisions::On;
        if may_give_way && marbles_near(race, seat).any(|other| is_close_behind(&racer.marble, &other)) {
            let heading = racer.marble.velocity.xy().normalize_or_zero();
            let eased = push.direction() - heading * (push.direction().dot(heading) + GIVING_WAY).max(0.0);
            return Some(Push::new(eased.x, eased.y));
        }
        Some(push)
    }

    fn decide(&mut self, course: &Course, race: &Race, seat: usize, racer: &Racer) -> Command {
        let itinerary = &self.plan.itineraries[self.itinerary];
        let place = Whereabouts::of(racer);
        let outlook = itinerary.outlook(course, place);
        let far_strides = self.steering.strides.get(USUAL_STRIDES..).unwrap_or_default();
        let promised = far_strides.last().map(|stride| stride.from.place);
        self.unsticker.update(course, itinerary, place, promised, outlook);
        let Some(goal) = self.unsticker.goal() else {
            return Command { push: Push::NONE, give_up: true };
        };
        let velocity = racer.marble.velocity.xy();
        let looks_far = !course.is_plain() || velocity.length() > HIGH_SPEED;
        let point_mass = PointMass { is_sprung: self.is_sprung, ..PointMass::of(&racer.marble) };
        let forecast = Forecast {
            ground: course.ground_at(race.tick().seconds()),
            itinerary,
            goal,
            ability: self.ability_now(racer, outlook).unwrap_or(Ability::FULL_EFFORT),
            caution: self.unsticker.caution(),
            strides: if looks_far { MAX_STRIDES } else { USUAL_STRIDES },
            start: Prospect { point_mass, place, cost: 0.0 },
            others: marbles_near(race, seat).collect(),
            collisions: race.collisions(),
        };
        self.steering = search::best_steering(&forecast, &self.steering, &mut self.dice);
        let chosen = self.steering.strides.first().map_or(DVec2::ZERO, |stride| stride.push);
        let noise = self.dice.vector() * forecast.ability.steering_noise;
        let push = forecast.ability.restrain(chosen, velocity) + noise;
        Push::new(push.x, push.y).into()
    }

    /// `None` when nothing but its best will do.
    fn ability_now(&self, racer: &Racer, outlook: Outlook) -> Option<Ability> {
        if self.unsticker.is_full_effort() || outlook.calls_for_speed || self.steering.ends_in_a_fall {
            return None;
        }
        let place = Whereabouts::of(racer);
        let stunts_ahead =
            self.plan.stunts.iter().filter(|stunt| stunt.is_ahead(self.itinerary(), place)).count();
        let reserve = self.ability.spare_seconds + STUNT_SECONDS * stunts_ahead as f64;
        let seconds = TIME_LIMIT.seconds() - racer.clock() - reserve;
        let remaining = self.plan.itineraries[0].remaining(place);
        let mut ability = self.ability;
        ability.cruise = self.plan.timetable.cruise_to_finish(remaining, seconds, ability.cruise)?;
        for launch in &self.itinerary().map(place).launches {
            if let Some(speed) = launch.speed.filter(|_| launch.at.distance(place.at) < SPRING_DISTANCE) {
                ability = Ability {
                    cruise: ability.cruise.max(SPRING_SPEED_MARGIN * speed),
                    ..Ability::FULL_EFFORT
                };
            }
        }
        Some(ability)
    }
}

/// Of two marbles that go the same way, at most one is behind the other.
fn is_close_behind(marble: &Marble, other: &PointMass) -> bool {
    let gap = (other.position - marble.position).xy();
    let goes_the_same_way = other.velocity.xy().dot(marble.velocity.xy()) > 0.0;
    let is_behind = gap.dot((other.velocity + marble.velocity).xy()) > 0.0;
    goes_the_same_way && is_behind && gap.length() < STUNT_SPACING
}

/// The others that are in this seat's way, or soon may be.
fn marbles_near(race: &Race, seat: usize) -> impl Iterator<Item = PointMass> {
    let at = race.racers()[seat].marble.position.xy();
    let is_in_the_way = move |&(other_seat, other): &(usize, &Racer)| {
        let is_solid = other.is_clear && !other.is_done();
        other_seat != seat && is_solid && other.marble.position.xy().distance(at) < NOTICE_DISTANCE
    };
    race.racers().iter().enumerate().filter(is_in_the_way).map(|(_, other)| PointMass::of(&other.marble))
}
