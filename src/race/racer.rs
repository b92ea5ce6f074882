//! One marble under the rules: the clock, the rings, the finish, falls and their penalty.
//! Within a tick a finish beats a fall, and a fall beats the time-out.

use std::cmp::Ordering;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::safe_spot::{self, Rescue};
use super::safe_trail::{SafeTrail, Setback};
use super::{Command, Course, EventKind, FALL_HEIGHT, PLATFORM_LENGTH, TIME_LIMIT, Tick, Time, rings};
use crate::ground::{FIELD, Ground, on_field};
use crate::level::{HALF_LENGTH, HALF_WIDTH};
use crate::physics::crowd::{Body, Knock};
use crate::physics::tuning::{BOUNCE, BOUNCE_THRESHOLD, GRAVITY, RADIUS, TICK, TICKS_PER_SECOND};
use crate::physics::{Footing, Marble};

/// Marbles that close slower than this, in units/s, only lean on each other, which is no event.
const LEAST_KNOCK: f64 = 40.0;
/// The share of its speed that a finished marble loses each second.
const PLATFORM_BRAKING: f64 = 2.4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Status {
    Racing,
    /// Still on its safe spot after a fall, for this many more ticks.
    Held(Tick),
    /// Free to go after a fall. It stays put until it is pushed, on a slope too.
    Parked,
    Finished(Time),
    TimedOut,
    /// Its player has left.
    Retired,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ClockMode {
    Own,
    /// Rivals share one clock, so nothing can be added to it for one of them.
    Shared,
}

/// How a fall's five seconds are split between the clock and the hold, and whether time runs out.
#[derive(Clone, Copy)]
pub(super) struct ClockRules {
    added: Tick,
    held: Tick,
    is_timed: bool,
}

impl ClockRules {
    pub(super) fn new(clock: ClockMode, is_timed: bool) -> Self {
        let added = if clock == ClockMode::Own { 4 } else { 0 };
        Self { added: Tick(added * TICKS_PER_SECOND), held: Tick((5 - added) * TICKS_PER_SECOND), is_timed }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Racer {
    pub marble: Marble,
    pub status: Status,
    pub falls: u32,
    /// False from a fall until it is on its way again and apart from the others. Till then it cannot be hit.
    pub is_clear: bool,
    /// With penalties. It stops when the racer is done.
    pub(super) clock: Tick,
    pub(super) last_touch: DVec2,
    pub(super) last_rescue: Option<Rescue>,
    pub(super) rings_taken: usize,
    /// It stays empty on a plain level.
    pub(super) trail: SafeTrail,
}

/// How a marble is lost.
#[derive(Clone, Copy, Debug)]
enum Loss {
    FellOrGaveUp,
    FinishShut,
}

impl Racer {
    pub(super) fn new(marble: Marble) -> Self {
        let last_touch = marble.position.xy();
        Self {
            marble,
            status: Status::Racing,
            falls: 0,
            is_clear: true,
            clock: Tick(0),
            last_touch,
            last_rescue: None,
            rings_taken: 0,
            trail: SafeTrail::default(),
        }
    }

    /// In seconds, with penalties; after a finish, the finishing time.
    pub fn clock(&self) -> f64 {
        self.finish_time().map_or(self.clock.seconds(), Time::seconds)
    }

    /// Also the index of the next one.
    pub fn rings_taken(&self) -> usize {
        self.rings_taken
    }

    pub fn finish_time(&self) -> Option<Time> {
        match self.status {
            Status::Finished(time) => Some(time),
            _ => None,
        }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.status, Status::Finished(_) | Status::TimedOut | Status::Retired)
    }

    /// `Less` if this one is ahead.
    pub(super) fn compare_places(&self, other: &Self, course: &Course) -> Ordering {
        match (self.finish_time(), other.finish_time()) {
            (Some(time), Some(other_time)) => time.cmp(&other_time),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => (self.status == Status::Retired)
                .cmp(&(other.status == Status::Retired))
                .then(other.rings_taken.cmp(&self.rings_taken))
                .then_with(|| self.compare_distances(other, course)),
        }
    }

    /// To the next ring or the finish line, which is the same for both.
    fn compare_distances(&self, other: &Self, course: &Course) -> Ordering {
        let own = self.marble.position.xy();
        let others = other.marble.position.xy();
        match course.rings().get(self.rings_taken) {
            Some(ring) => own.distance(ring.center).total_cmp(&others.distance(ring.center)),
            None => others.y.total_cmp(&own.y),
        }
    }

    /// The part of a tick before the marbles move. Returns whether this one is to move.
    #[inline]
    pub(super) fn begin_tick(&mut self, command: Command, report: &mut impl FnMut(EventKind)) -> bool {
        if !self.is_done() {
            self.clock.0 += 1;
        }
        match self.status {
            Status::Finished(_) => brake_on_platform(&mut self.marble),
            Status::Held(Tick(1)) => {
                self.status = Status::Parked;
                report(EventKind::Released);
            }
            Status::Held(Tick(left)) => self.status = Status::Held(Tick(left - 1)),
            Status::Parked if command != Command::default() => self.status = Status::Racing,
            Status::Parked | Status::Racing | Status::TimedOut | Status::Retired => {}
        }
        self.status == Status::Racing
    }

    /// The part of a tick after the marbles have moved.
    pub(super) fn end_tick(
        &mut self,
        course: &Course,
        ground: &Ground,
        moved: Option<&Body>,
        command: Command,
        rules: ClockRules,
        report: &mut impl FnMut(EventKind),
    ) {
        if let Some(body) = moved {
            let crossing = self.roll(course, body, report);
            let loss = match crossing {
                Some(time) if self.rings_taken >= course.rings().len() => {
                    self.status = Status::Finished(time);
                    report(EventKind::Finished(time));
                    return;
                }
                Some(_) => {
                    report(EventKind::FinishShut);
                    Some(Loss::FinishShut)
                }
                None => {
                    (command.give_up || self.marble.position.z < FALL_HEIGHT).then_some(Loss::FellOrGaveUp)
                }
            };
            if let Some(loss) = loss {
                report(EventKind::Fell { position: self.marble.position, velocity: self.marble.velocity });
                self.fall(course, loss, rules);
                self.ride(ground);
                return;
            }
        } else if self.finish_time().is_none() {
            self.ride(ground);
        }
        if rules.is_timed && self.clock >= TIME_LIMIT && !self.is_done() {
            self.status = Status::TimedOut;
            report(EventKind::TimedOut);
        }
    }

    /// A marble that is not simulated may still have moving ground under it, as at a start that a mover crosses.
    fn ride(&mut self, ground: &Ground) {
        let at = self.marble.position.xy();
        if ground.may_move_at(at) && on_field(at) {
            let resting = ground.rest_sphere(at, RADIUS);
            if self.marble.footing.is_some() || self.marble.position.z < resting.z {
                self.marble.position = resting;
            }
        }
    }

    /// `ground` is the course's, as it now is.
    pub(super) fn carry_over(&mut self, course: &Course, ground: &Ground) {
        let at = self.marble.position.xy().clamp(-FIELD, FIELD);
        let resting = Marble::resting(ground, at);
        self.last_rescue = None;
        self.rings_taken = self.rings_taken.min(course.rings().len());
        if resting.position.z < FALL_HEIGHT {
            let on_trail = self.trail.go_back(course.landscape(), Setback::Usual { lost_at: at });
            self.marble =
                on_trail.or_else(|| safe_spot::find(course.landscape(), at, None)).unwrap_or(course.start());
            self.status = Status::Parked;
            self.last_touch = self.marble.position.xy();
        } else if self.status != Status::Racing {
            self.marble = resting;
        } else if self.marble.position.z < resting.position.z {
            self.marble.position = resting.position;
        }
    }

    /// Returns the time at which the marble crossed the line over the field, if it did.
    fn roll(&mut self, course: &Course, body: &Body, report: &mut impl FnMut(EventKind)) -> Option<Time> {
        let from = self.marble.position;
        let to = body.marble.position;
        self.marble = body.marble;
        if body.touch.impact > 0.0 {
            report(EventKind::Impact { speed: body.touch.impact });
        }
        if let Some(Knock { by, speed }) = body.knock.filter(|knock| knock.speed >= LEAST_KNOCK) {
            report(EventKind::Knocked { by, speed });
        }
        if let Some(disc) = body.touch.entered {
            report(EventKind::EnteredDisc(disc));
        }
        if self.marble.footing.is_some() || body.touch.entered.is_some() {
            self.last_touch = to.xy();
        }
        let has_crossed = from.y <= HALF_LENGTH && to.y > HALF_LENGTH;
        let crossing = has_crossed
            .then(|| (HALF_LENGTH - from.y) / (to.y - from.y))
            .filter(|&share| from.lerp(to, share).x.abs() <= HALF_WIDTH);
        if !course.is_plain() {
            self.take_rings(course, from, from.lerp(to, crossing.unwrap_or(1.0)), report);
            if self.marble.footing.is_some() {
                self.trail.roll(course.landscape(), from.xy(), to.xy());
            }
        }
        crossing.map(|share| Time::from_seconds(self.clock.seconds() - (1.0 - share) * TICK))
    }

    /// Only the part of the move before the marble has fallen counts.
    fn take_rings(&mut self, course: &Course, from: DVec3, to: DVec3, report: &mut impl FnMut(EventKind)) {
        if from.z < FALL_HEIGHT {
            return;
        }
        let live_share = if to.z < FALL_HEIGHT { (from.z - FALL_HEIGHT) / (from.z - to.z) } else { 1.0 };
        let untaken = course.rings().get(self.rings_taken..).unwrap_or_default();
        for _ in 0..rings::count_passed(untaken, from.xy(), from.lerp(to, live_share).xy()) {
            report(EventKind::RingTaken { ring: self.rings_taken });
            self.rings_taken += 1;
            self.trail.note_ring();
        }
    }

    fn fall(&mut self, course: &Course, loss: Loss, rules: ClockRules) {
        let mut lost_at = self.last_touch;
        let spot = if course.is_plain() {
            // A marble that flew backward off its last touch gains nothing by falling.
            lost_at.y = lost_at.y.min(self.marble.position.y);
            safe_spot::find(course.landscape(), lost_at, self.last_rescue)
        } else {
            let is_repeated = self.last_rescue.is_some_and(|last| last.is_repeated_at(lost_at));
            let setback = match loss {
                Loss::FinishShut => Setback::BeforeLastRing,
                Loss::FellOrGaveUp if is_repeated => Setback::Repeated { lost_at },
                Loss::FellOrGaveUp => Setback::Usual { lost_at },
            };
            self.trail.go_back(course.landscape(), setback)
        };
        self.marble = spot.unwrap_or(course.start());
        self.last_touch = self.marble.position.xy();
        self.last_rescue = Some(Rescue { lost_at, put_at: self.last_touch });
        self.falls += 1;
        self.is_clear = false;
        self.clock.0 += rules.added.0;
        self.status = Status::Held(rules.held);
    }
}

/// The platform is scenery: a flat floor that always brings the marble to rest within its bounds.
fn brake_on_platform(marble: &mut Marble) {
    let far_corner = DVec2::new(HALF_WIDTH, HALF_LENGTH + PLATFORM_LENGTH) - 4.0 * RADIUS;
    let edge = far_corner.copysign(marble.velocity.xy());
    let top_speed = ((edge - marble.position.xy()) * edge.signum()).max(DVec2::ZERO) * PLATFORM_BRAKING;
    let rolling = (marble.velocity.xy() * (1.0 - PLATFORM_BRAKING * TICK)).clamp(-top_speed, top_speed);
    marble.velocity = rolling.extend(marble.velocity.z - GRAVITY * TICK);
    marble.position += marble.velocity * TICK;
    marble.footing = (marble.position.z <= RADIUS).then_some(Footing::firm(DVec3::Z));
    if marble.footing.is_some() {
        let impact = -marble.velocity.z;
        marble.position.z = RADIUS;
        marble.velocity.z = if impact > BOUNCE_THRESHOLD { impact * BOUNCE } else { 0.0 };
        marble.spin = DVec3::Z.cross(marble.velocity) / RADIUS;
    }
}
