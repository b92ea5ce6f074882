//! The ways of steering that a rival thinks of at one decision. The forecast keeps the best of them.
//! Small changes to its pushes polish a line. Braking, waiting and aiming at a boost or a spring find a new one.

use glam::{DVec2, Vec3Swizzles};

use super::forecast::{Forecast, Prospect, Steering, Stride, USUAL_STRIDES};
use super::point_mass::STRIDE;
use super::spring_jump::{LAUNCH_RANGE, Launch};
use crate::base::dice::Dice;
use crate::level::Ring;
use crate::physics::tuning::{GRAVITY, PUSH};

/// A velocity that is off by this many units/s calls for a full push.
const FULL_PUSH_ERROR: f64 = 245.0;
/// How fast it closes in on a line, in units/s for each unit that it is off.
const CLOSING_RATE: f64 = 3.0;
/// What it reckons on slowing by, in units/s².
const BRAKING: f64 = 450.0;
/// The most seconds ahead of itself at which it reads the map.
const MAX_LEAD: f64 = 0.5;
/// The speeds that it thinks of keeping to, in units/s. It may also back off for a while.
const BACKING_SPEED: f64 = 250.0;
const MIN_CHOSEN_SPEED: f64 = 80.0;
const MAX_CHOSEN_SPEED: f64 = 900.0;
/// The longest run-up to a spring, and how near to its beginning is near enough.
const MAX_RUN_UP: f64 = 900.0;
const RUN_UP_REACHED: f64 = 150.0;

/// `last` is what it chose a stride ago.
pub fn best_steering(forecast: &Forecast, last: &Steering, dice: &mut Dice) -> Steering {
    let mut search = SteeringSearch { forecast, best: Steering::NONE, dice };
    search.carry_on(last);
    forecast.consider(&mut search.best, 0, |_, now, _| Follower::FLAT_OUT.push(forecast, now));
    search.swerve();
    for _ in 1..forecast.ability.variations {
        search.lean();
    }
    if forecast.is_long() || search.best.ends_in_a_fall {
        for _ in 0..forecast.ability.variations / 3 {
            search.slow_down();
            search.aim();
        }
    }
    search.best
}

struct SteeringSearch<'a> {
    forecast: &'a Forecast<'a>,
    best: Steering,
    dice: &'a mut Dice,
}

impl SteeringSearch<'_> {
    /// With the same pushes, and then steering back to the same path.
    fn carry_on(&mut self, last: &Steering) {
        let forecast = self.forecast;
        forecast
            .consider(&mut self.best, 0, |stride, now, _| repeat(forecast, now, &last.strides, stride + 1));
        forecast
            .consider(&mut self.best, 0, |stride, now, _| retrace(forecast, now, &last.strides, stride + 1));
    }

    /// One full push for a while, then the old steering.
    fn swerve(&mut self) {
        let forecast = self.forecast;
        let last = self.dice.below(USUAL_STRIDES);
        let push = self.dice.vector().normalize_or_zero();
        forecast.consider(&mut self.best, 0, |stride, now, old| {
            if stride <= last { push } else { repeat(forecast, now, old, stride) }
        });
    }

    /// Adds a push to some strides. Half of the time it takes that off the next ones, which changes lane.
    /// A long forecast would then stray far, so it mostly goes back to the old path or to the map's way.
    fn lean(&mut self) {
        let forecast = self.forecast;
        let first = self.dice.below(self.best.strides.len() + 4).saturating_sub(4);
        let length = 2 + self.dice.below(8);
        let size = self.dice.signed();
        let lean = self.dice.vector() * (0.1 + 1.6 * size * size);
        let leans = &[lean, -lean][..=self.dice.below(2)];
        let ending =
            if forecast.is_long() { *self.dice.pick(&[repeat, retrace, go_flat_out]) } else { repeat };
        forecast.consider(&mut self.best, first, |stride, now, old| {
            match leans.get((stride - first) / length) {
                Some(&lean) => (repeat(forecast, now, old, stride) + lean).clamp_length_max(1.0),
                None => ending(forecast, now, old, stride),
            }
        });
    }

    /// Follows the map's way slowly for a while, or waits, and then goes on. One time in four it goes on at once.
    fn slow_down(&mut self) {
        let forecast = self.forecast;
        let first = self.some_early_stride();
        let end = first + self.dice.below(forecast.strides * 4 / 3).saturating_sub(forecast.strides / 3);
        let then = Follower::random(self.dice);
        let slowly = Follower { speed: self.dice.within(-BACKING_SPEED..MAX_CHOSEN_SPEED), ..then };
        forecast.consider(&mut self.best, first, |stride, now, _| {
            let follower = if stride < end { slowly } else { then };
            follower.push(forecast, now)
        });
    }

    /// At a boost or a spring that is near. Without one it thinks once more of slowing down.
    fn aim(&mut self) {
        let forecast = self.forecast;
        let first = self.some_early_stride();
        let place = self.best.strides.get(first).map_or(forecast.start.place, |stride| stride.from.place);
        let is_near = |launch: &&Launch| launch.at.distance(place.at) < LAUNCH_RANGE;
        let mut near = forecast.itinerary.map(place).launches.iter().filter(is_near);
        let choice = self.dice.below(near.clone().count() + 1);
        let Some(launch) = near.nth(choice) else { return self.slow_down() };
        let mut aimer = Aimer::new(launch, self.dice);
        forecast.consider(&mut self.best, first, |_, now, _| aimer.push(forecast, now));
    }

    fn some_early_stride(&mut self) -> usize {
        let share = self.dice.share();
        (share * share * self.best.strides.len() as f64) as usize
    }
}

fn go_flat_out(forecast: &Forecast, now: &Prospect, _: &[Stride], _: usize) -> DVec2 {
    Follower::FLAT_OUT.push(forecast, now)
}

/// The old push.
fn repeat(forecast: &Forecast, now: &Prospect, old: &[Stride], stride: usize) -> DVec2 {
    old.get(stride).map_or_else(|| Follower::FLAT_OUT.push(forecast, now), |old| old.push)
}

/// Back to where the old steering is at the same time.
fn retrace(forecast: &Forecast, now: &Prospect, old: &[Stride], stride: usize) -> DVec2 {
    let Some(old) = old.get(stride) else { return Follower::FLAT_OUT.push(forecast, now) };
    let lag = old.from.place.at - now.place.at;
    let error = (old.from.point_mass.velocity - now.point_mass.velocity).xy() + lag * CLOSING_RATE;
    (old.push + error / FULL_PUSH_ERROR).clamp_length_max(1.0)
}

/// Toward `speed` along `heading`, against any drift and any slope.
fn push_toward(heading: DVec2, speed: f64, now: &Prospect) -> DVec2 {
    let velocity = now.point_mass.velocity.xy();
    let downhill = now.point_mass.normal.map_or(DVec2::ZERO, |normal| normal.xy() * (GRAVITY / PUSH));
    let wanted = (speed - velocity.dot(heading)) / FULL_PUSH_ERROR - downhill.dot(heading);
    let against = velocity / FULL_PUSH_ERROR + downhill;
    (heading * wanted.clamp(-1.0, 1.0) - against.reject_from_normalized(heading)).clamp_length_max(1.0)
}

/// Steers along the map's way.
#[derive(Clone, Copy)]
struct Follower {
    /// In units/s.
    speed: f64,
    /// It reads the map where it will be in so many seconds.
    lead: f64,
    /// It brakes so as to come to the next ring at no more than this many units/s.
    ring_speed: f64,
}

impl Follower {
    const FLAT_OUT: Self = Self { speed: f64::INFINITY, lead: STRIDE, ring_speed: f64::INFINITY };

    /// Flat out as often as not.
    fn random(dice: &mut Dice) -> Self {
        let mut some_speed = || {
            let speed = dice.within(MIN_CHOSEN_SPEED..MAX_CHOSEN_SPEED);
            *dice.pick(&[speed, f64::INFINITY])
        };
        Self { speed: some_speed(), ring_speed: some_speed(), lead: dice.within(STRIDE..MAX_LEAD) }
    }

    fn push(self, forecast: &Forecast, now: &Prospect) -> DVec2 {
        if now.point_mass.is_sprung {
            return forecast.push_in_flight(now);
        }
        let ahead = now.place.at + now.point_mass.velocity.xy() * self.lead;
        let place = now.place.moved_to(ahead, &forecast.itinerary.rings);
        let speed_for = |ring: &Ring| {
            let distance = (ring.center.distance(ahead) - ring.radius).max(0.0);
            (self.ring_speed * self.ring_speed + 2.0 * BRAKING * distance).sqrt()
        };
        let for_ring = forecast.itinerary.rings.get(place.rings_taken).map_or(f64::INFINITY, speed_for);
        push_toward(forecast.heading(place), self.speed.min(for_ring), now)
    }
}

#[derive(Clone, Copy)]
enum AimingStep {
    GoingToRunUp(DVec2),
    LiningUp,
    Launched,
}

/// Steers on to a boost or a spring, and then along the map's way.
struct Aimer {
    step: AimingStep,
    at: DVec2,
    direction: DVec2,
    speed: f64,
    /// For each unit that it is off the line, it aims this many short of the launch.
    rounding: f64,
    then: Follower,
}

impl Aimer {
    fn new(launch: &Launch, dice: &mut Dice) -> Self {
        let run_up = launch.at - launch.direction * dice.within(0.0..MAX_RUN_UP);
        let takes_run_up = launch.speed.is_some() && dice.below(3) == 0;
        Self {
            step: if takes_run_up { AimingStep::GoingToRunUp(run_up) } else { AimingStep::LiningUp },
            at: launch.at,
            direction: (launch.direction + dice.vector() * 0.15).normalize(),
            speed: launch.speed.map_or(f64::INFINITY, |speed| speed * dice.within(0.8..1.6)),
            rounding: dice.within(0.0..2.5),
            then: Follower::random(dice),
        }
    }

    fn push(&mut self, forecast: &Forecast, now: &Prospect) -> DVec2 {
        let at = now.place.at;
        let offset = at - self.at;
        self.step = match self.step {
            AimingStep::GoingToRunUp(run_up) if at.distance(run_up) < RUN_UP_REACHED => AimingStep::LiningUp,
            AimingStep::LiningUp if offset.dot(self.direction) > 0.0 => AimingStep::Launched,
            step => step,
        };
        match self.step {
            AimingStep::GoingToRunUp(run_up) => {
                push_toward((run_up - at).normalize_or(DVec2::Y), CLOSING_RATE * at.distance(run_up), now)
            }
            AimingStep::LiningUp => {
                let short =
                    (self.rounding * offset.perp_dot(self.direction).abs()).min(0.6 * offset.length());
                push_toward((-offset - self.direction * short).normalize_or(self.direction), self.speed, now)
            }
            AimingStep::Launched => self.then.push(forecast, now),
        }
    }
}
