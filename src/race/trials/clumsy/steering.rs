//! How the driver follows its line: where on it it thinks it is, and which keys that calls for.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec3Swizzles};

use super::Sight;
use super::lessons::{Lessons, RUN_UP, Target};
use crate::physics::Push;
use crate::race::trials::safe_line::{Pace, STEP, Stop};

/// It aims at the line this many units and seconds ahead, and so many seconds on ice.
const AIM_DISTANCE: f64 = 110.0;
const AIM_TIME: f64 = 0.45;
const AIM_TIME_ON_ICE: f64 = 0.8;
/// It heeds a speed limit this many seconds before it gets there.
const FORESIGHT: f64 = 0.3;
/// It presses no key against an error of fewer units/s than this.
const IGNORED_ERROR: f64 = 45.0;
/// After this many decisions without a gain it backs up,
const PATIENCE: u32 = 10;
/// and after this many it stops going back for a run-up.
const LONGEST_RETREAT: u32 = 45;
/// It looks for itself on the line within this many units of where it last was.
const SEARCH_DISTANCE: f64 = 500.0;
/// It has reached a stop when it is this many points before it.
const ARRIVAL: usize = 3;
/// A line that passes a place again within this many units passes the same place.
const SAME_PLACE: f64 = 60.0;
/// It aims within this share of a target's radius.
const BULLSEYE: f64 = 0.4;
/// In units/s: how fast it goes back for a missed ring.
const RETURN_SPEED: f64 = 380.0;
/// In 1/s: how fast it closes on the place where it waits.
const SETTLING_RATE: f64 = 1.2;
/// There, below this many units/s, it taps at one decision in this many, and looks what came of that.
const TAPPING_SPEED: f64 = 170.0;
const DECISIONS_PER_TAP: u32 = 3;
/// It takes about this many seconds to turn round.
const TURNING_TIME: f64 = 0.55;

#[derive(Clone, Copy, PartialEq)]
enum Errand {
    Onward,
    BackFromRidge,
    /// To the point of this index, for a run-up.
    BackTo(usize),
    /// It was put back beyond a place to wait, so it waits where it is.
    WaitAt(DVec2),
}

#[derive(Clone)]
pub struct Steering<'a> {
    pub lessons: &'a Lessons<'a>,
    /// In units/s: the speed that it likes on a straight.
    cruise: f64,
    /// The factor by which it is off when it keeps to a speed that the line gives.
    speed_error: f64,
    leg: RangeInclusive<usize>,
    pub index: usize,
    best_index: usize,
    decisions: u32,
    pub decisions_stalled: u32,
    errand: Errand,
}

impl<'a> Steering<'a> {
    pub fn new(lessons: &'a Lessons<'a>, cruise: f64, speed_error: f64) -> Self {
        let leg = lessons.leg_at(0);
        let start = lessons.course.start().position.xy();
        let index = lessons.line.nearest(0..=lessons.line.index_ahead(0, SEARCH_DISTANCE), start);
        Self {
            lessons,
            cruise,
            speed_error,
            leg,
            index,
            best_index: 0,
            decisions: 0,
            decisions_stalled: 0,
            errand: Errand::Onward,
        }
    }

    /// After a fall: the latest part of the line that it has driven, of those that pass this place.
    pub fn begin_again(&mut self, at: DVec2) {
        let line = self.lessons.line;
        let known = 0..=line.index_ahead(self.index, SEARCH_DISTANCE).min(*self.leg.end());
        let distance = |index: usize| line.points[index].at.distance(at);
        let least = distance(line.nearest(known.clone(), at));
        let latest = known.rev().find(|&index| distance(index) <= least + SAME_PLACE).unwrap();
        let earliest = (0..=latest).rev().take_while(|&index| distance(index) <= least + SAME_PLACE).last();
        self.index = line.nearest(earliest.unwrap().max(latest.saturating_sub(8))..=latest, at);
        self.leg = self.lessons.leg_at(self.index);
        self.best_index = 0;
        self.decisions_stalled = 0;
        if let Some(run_up) = line.points[self.index].run_up {
            self.errand = Errand::BackTo(run_up.max(*self.leg.start()));
        } else if self.has_to_cross() {
            self.errand = Errand::WaitAt(at);
        } else if self.errand != Errand::BackFromRidge {
            self.errand = Errand::Onward;
        }
    }

    pub fn find_itself(&mut self, sight: &Sight) {
        self.decisions += 1;
        let line = self.lessons.line;
        let first = line.index_ahead(self.index, -SEARCH_DISTANCE).max(*self.leg.start());
        let last =
            line.index_ahead(self.index, SEARCH_DISTANCE.max(FORESIGHT * sight.speed())).min(*self.leg.end());
        self.index = line.nearest(first..=last.max(first), sight.at());
        if let Some(index) = self.later_pass(sight) {
            self.index = index;
            self.leg = self.lessons.leg_at(index);
            self.errand = Errand::Onward;
        }
        let is_busy = self.index > self.best_index || self.is_waiting();
        self.decisions_stalled = if is_busy { 0 } else { self.decisions_stalled + 1 };
        self.best_index = self.best_index.max(self.index);
        if self.next_stop() == Some(Stop::TurnBack) && self.has_arrived() && !self.owes_ring(sight) {
            self.leg = self.lessons.leg_at(*self.leg.end());
        }
        self.choose_errand(sight);
    }

    /// Rings stay taken after a fall. So where the line comes this way again beyond one of them, it goes on from there.
    fn later_pass(&self, sight: &Sight) -> Option<usize> {
        let Lessons { line, rings, .. } = self.lessons;
        let beyond = line.index_ahead(self.index, SEARCH_DISTANCE);
        let taken = rings[..sight.rings_taken].iter().find(|ring| ring.index > beyond)?;
        let end = rings.get(sight.rings_taken).map_or(line.last(), |ring| ring.index);
        let can_join = |&index: &usize| {
            let at = line.points[index].at;
            let velocity = sight.marble.velocity.xy();
            let sideways = velocity - (line.points[index + 1].at - at).normalize_or_zero() * sight.speed();
            at.distance(sight.at()) < SAME_PLACE && sideways.length() < RETURN_SPEED
        };
        (taken.index..end).rfind(can_join)
    }

    fn choose_errand(&mut self, sight: &Sight) {
        let point = self.lessons.line.points[self.index];
        if self.errand == Errand::Onward && self.decisions_stalled == PATIENCE && !self.owes_ring(sight) {
            if let Some(run_up) = point.run_up {
                self.errand = Errand::BackTo(run_up.max(*self.leg.start()));
            } else if self.lessons.has_ridge_ahead(self.index) {
                self.errand = Errand::BackFromRidge;
            }
        }
        let turns_at = self.lessons.line.index_ahead(self.index, -TURNING_TIME * sight.speed());
        match self.errand {
            Errand::BackFromRidge => {
                let has_room = (self.best_index - self.index) as f64 * STEP >= RUN_UP;
                if has_room || self.index <= self.leg.start() + ARRIVAL {
                    self.errand = Errand::Onward;
                }
            }
            Errand::BackTo(goal)
                if turns_at <= goal + ARRIVAL || self.decisions_stalled > LONGEST_RETREAT =>
            {
                let place = self.lessons.line.points[goal].at;
                self.errand = if self.has_to_cross() { Errand::WaitAt(place) } else { Errand::Onward };
                // It rolls on backward for a moment, which must not count as another failure.
                self.best_index = self.index;
                self.decisions_stalled = PATIENCE + 1;
            }
            Errand::Onward | Errand::BackTo(_) | Errand::WaitAt(_) => {}
        }
    }

    /// Whether it is between a place to wait and the far side of the moving ground.
    fn has_to_cross(&self) -> bool {
        self.lessons.line.points[*self.leg.start()].stop == Some(Stop::Wait)
            && self.index < self.lessons.end_of_crossing(&self.leg)
    }

    fn next_stop(&self) -> Option<Stop> {
        self.lessons.line.points[*self.leg.end()].stop
    }

    fn has_arrived(&self) -> bool {
        self.index + ARRIVAL >= *self.leg.end()
    }

    /// Whether it is level with its next ring, or past it.
    fn owes_ring(&self, sight: &Sight) -> bool {
        let ring = self.lessons.rings.get(sight.rings_taken);
        ring.is_some_and(|ring| ring.index <= (self.index + ARRIVAL).min(*self.leg.end()))
    }

    pub fn is_waiting(&self) -> bool {
        matches!(self.errand, Errand::WaitAt(_)) || self.next_stop() == Some(Stop::Wait) && self.has_arrived()
    }

    /// Whether it must now either go through moving ground or hold back.
    pub fn is_at_crossing(&self, sight: &Sight) -> bool {
        let must_brake = self.stopping_speed(sight) < sight.speed();
        self.is_waiting()
            || self.errand == Errand::Onward && self.next_stop() == Some(Stop::Wait) && must_brake
    }

    /// Returns the index at which it will be across.
    pub fn go_across(&mut self) -> usize {
        if self.errand == Errand::Onward {
            let beyond = self.lessons.leg_at(*self.leg.end());
            self.leg = *self.leg.start()..=*beyond.end();
            return self.lessons.end_of_crossing(&beyond).min(beyond.end().saturating_sub(ARRIVAL));
        }
        self.errand = Errand::Onward;
        self.lessons.end_of_crossing(&self.leg).min(self.leg.end().saturating_sub(ARRIVAL))
    }

    pub fn keys(&self, sight: &Sight) -> Push {
        let is_tapping = self.is_waiting() && sight.speed() < TAPPING_SPEED;
        if is_tapping && !self.decisions.is_multiple_of(DECISIONS_PER_TAP) {
            return Push::NONE;
        }
        let key = |error: f64| if error.abs() > IGNORED_ERROR { error.signum() } else { 0.0 };
        let error = self.wanted_velocity(sight) - sight.marble.velocity.xy();
        Push::new(key(error.x), key(error.y))
    }

    fn wanted_velocity(&self, sight: &Sight) -> DVec2 {
        let line = self.lessons.line;
        let at = sight.at();
        let toward = |place: DVec2| (place - at).normalize_or(DVec2::Y);
        let aim_time = if self.lessons.is_icy(at) { AIM_TIME_ON_ICE } else { AIM_TIME };
        let reach = AIM_DISTANCE + aim_time * sight.speed();
        let behind = line.points[line.index_ahead(self.index, -reach).max(*self.leg.start())].at;
        let aim_index = line.index_ahead(self.index, reach).min(*self.leg.end());
        let aim = line.points[aim_index].at;
        let ring = self.lessons.rings.get(sight.rings_taken);
        match (self.errand, ring) {
            (Errand::WaitAt(place), _) => (place - at) * SETTLING_RATE,
            (Errand::BackTo(_) | Errand::BackFromRidge, _) => toward(behind) * self.own_speed(),
            (Errand::Onward, Some(ring))
                if self.owes_ring(sight) && at.distance(ring.center) > ring.radius =>
            {
                let is_far_past = line.index_ahead(self.index, -reach) > ring.index;
                toward(if is_far_past { behind } else { ring.center })
                    * RETURN_SPEED.min(self.speed(sight).max(150.0))
            }
            (Errand::Onward, _) if self.is_waiting() => (aim - at) * SETTLING_RATE,
            (Errand::Onward, _) => {
                let targets = ring.into_iter().chain(&self.lessons.launchers);
                let on_the_way = targets.filter(|target| (self.index..=aim_index).contains(&target.index));
                let next = on_the_way.min_by_key(|target| target.index);
                toward(next.map_or(aim, |target| aim_through(target, at, aim))) * self.speed(sight)
            }
        }
    }

    fn own_speed(&self) -> f64 {
        self.cruise.min(self.lessons.speed_for_bends(self.index))
    }

    fn speed(&self, sight: &Sight) -> f64 {
        let flat_out = sight.speed() + 4.0 * IGNORED_ERROR;
        let limit = self.least_ahead(&self.lessons.speed_limits, sight) * self.speed_error;
        let speed = match self.lessons.line.points[self.index].pace {
            Pace::Free if self.lessons.has_ridge_ahead(self.index) => flat_out.min(limit),
            Pace::Free | Pace::AtMost(_) => self.own_speed().min(limit),
            Pace::AtLeast(speed) => (speed * self.speed_error + IGNORED_ERROR).clamp(sight.speed(), flat_out),
            Pace::Exactly(speed) => (speed * self.speed_error).min(flat_out),
        };
        speed.min(self.stopping_speed(sight))
    }

    fn stopping_speed(&self, sight: &Sight) -> f64 {
        // A stop inside the leg is a wait that it has chosen to roll through.
        let stops_next = *self.lessons.leg_at(self.index).end() == *self.leg.end();
        if stops_next { self.least_ahead(&self.lessons.stopping_speeds, sight) } else { f64::INFINITY }
    }

    /// The least of some speeds along the line, from here to where it will soon be.
    fn least_ahead(&self, speeds: &[f64], sight: &Sight) -> f64 {
        let last = self.lessons.line.index_ahead(self.index, FORESIGHT * sight.speed()).min(*self.leg.end());
        speeds[self.index..last.max(self.index + 1)].iter().copied().fold(f64::INFINITY, f64::min)
    }
}

/// `aim`, or else the nearest thing to it that leads well through the target.
fn aim_through(target: &Target, at: DVec2, aim: DVec2) -> DVec2 {
    if at.distance(target.center) < target.radius {
        return aim;
    }
    let closest = at + (target.center - at).project_onto_normalized((aim - at).normalize_or(DVec2::Y));
    let miss = closest - target.center;
    if miss.length() <= BULLSEYE * target.radius {
        return aim;
    }
    target.center + miss.clamp_length_max(BULLSEYE * target.radius)
}
