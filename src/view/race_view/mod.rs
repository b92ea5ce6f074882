//! One player's view of a race: what it keeps from tick to tick, and the cues that it makes.
//! It goes by what it sees in each sample, so a corrected prediction does no harm.

mod rings;
mod stuck;
mod touch;

use std::sync::Arc;

use glam::{DVec3, Vec3Swizzles};

use super::PatternClock;
use super::animation::{MarbleAnimation, MarblePose};
use super::camera::{Chase, Lens};
use super::ground_clock::GroundClock;
use super::particles::Particles;
use super::sample::{MarbleSample, RaceSample, Timing};
use super::{Entrant, LoadedLevel, log_event};
use crate::audio::Cue;
use crate::ground::Ground;
use crate::physics::tuning::TICK;
use crate::race::{Event, EventKind, Racer, Status, TIME_LIMIT};
use crate::store::replay::Replay;
use rings::RingLog;
use stuck::StuckWatch;

/// The last seconds are counted aloud.
pub(super) const HURRY_SECONDS: f64 = 10.0;
/// This many seconds after the end, the marbles have stopped on the platform and the confetti has fallen.
const SETTLING_SECONDS: f64 = 5.5;
/// How a marble is seen to bounce off a shut finish, in units/s, and how many units that shakes the camera.
const REBOUND: DVec3 = DVec3::new(0.0, -900.0, 320.0);
const SHUT_JOLT: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// One marble in the level's colour, with splits and perhaps a ghost.
    Solo,
    /// Named marbles, with their order.
    Group,
}

/// Something for the HUD to announce.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Message {
    Fell,
    /// It fell at the finish, with rings left to take.
    FinishShut,
    Split(Split),
    /// `number` counts from 1. Practice has no splits.
    Ring {
        number: usize,
        split: Option<Split>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Split {
    pub clock: f64,
    /// The seconds behind the run that is raced against, or behind the first of a group.
    pub gap: Option<f64>,
}

pub(super) struct ShownMarble {
    pub entrant: Entrant,
    pub animation: MarbleAnimation,
    /// The latest.
    pub sample: MarbleSample,
    /// Its finish or time-out has been announced, which happens once however often it is predicted.
    is_announced: bool,
}

pub struct RaceView {
    pub(super) pattern_clock: PatternClock,
    pub(super) level: LoadedLevel,
    pub(super) style: Style,
    pub(super) timing: Timing,
    /// By seat.
    pub(super) marbles: Vec<ShownMarble>,
    pub(super) standings: Vec<usize>,
    pub(super) followed: usize,
    pub(super) camera: Chase,
    pub(super) lens: Lens,
    pub(super) particles: Particles,
    /// How far the frame is from the last tick to the next.
    pub(super) share: f64,
    /// The latest that the clock has been, in seconds.
    pub(super) clock: f64,
    pub(super) ground_clock: GroundClock,
    pub(super) ghost: Option<Arc<Replay>>,
    /// With its age in seconds.
    pub(super) message: Option<(Message, f64)>,
    /// The last number of the countdown that was heard.
    count: Option<u32>,
    rings: RingLog,
    stuck: StuckWatch,
    seconds_over: f64,
    cues: Vec<Cue>,
}

impl RaceView {
    /// Of a race of one marble.
    pub(super) fn solo(level: LoadedLevel, start: &RaceSample, lens: Lens) -> Self {
        let entrant = Entrant::unnamed(level.terrain.level.marble);
        Self { style: Style::Solo, ..Self::group(level, start, vec![entrant], 0, lens) }
    }

    /// There is an entrant for each seat of the race, and `followed` is one of the seats.
    pub(super) fn group(
        level: LoadedLevel,
        start: &RaceSample,
        entrants: Vec<Entrant>,
        followed: usize,
        lens: Lens,
    ) -> Self {
        let shown = |(entrant, &sample): (Entrant, &MarbleSample)| ShownMarble {
            entrant,
            animation: MarbleAnimation::new(MarblePose::first(&sample)),
            sample,
            is_announced: sample.is_done(),
        };
        let own = &start.marbles[followed];
        let around = level.surroundings(start.seconds, own.rings_taken);
        Self {
            camera: Chase::settled(around, lens, MarblePose::first(own)),
            level,
            style: Style::Group,
            timing: start.timing,
            marbles: entrants.into_iter().zip(&start.marbles).map(shown).collect(),
            standings: start.standings.clone(),
            followed,
            lens,
            particles: Particles::default(),
            pattern_clock: PatternClock::default(),
            share: 0.0,
            clock: start.seconds,
            ground_clock: GroundClock::standing_at(start.seconds),
            ghost: None,
            message: None,
            count: None,
            rings: RingLog::new(start, followed),
            stuck: StuckWatch::default(),
            seconds_over: 0.0,
            cues: Vec::new(),
        }
    }

    /// Cuts to another marble, for one who only watches.
    pub(super) fn follow(&mut self, seat: usize) {
        if seat != self.followed && seat < self.marbles.len() {
            self.followed = seat;
            self.rings.announced = self.own().sample.rings_taken;
            self.message = None;
            self.stuck = StuckWatch::default();
            self.settle_camera();
        }
    }

    /// Cuts to the same race on another version of its level, which has no ghost.
    pub(super) fn change_level(&mut self, level: LoadedLevel, now: &RaceSample) {
        for (marble, &sample) in self.marbles.iter_mut().zip(&now.marbles) {
            let pose = MarblePose { position: sample.position, ..marble.animation.pose() };
            marble.animation = MarbleAnimation::new(pose);
            marble.sample = sample;
            if self.style == Style::Solo {
                marble.entrant.color = level.terrain.level.marble;
            }
        }
        self.level = level;
        self.timing = now.timing;
        self.ground_clock = GroundClock::standing_at(now.seconds);
        self.ghost = None;
        self.message = None;
        self.rings = RingLog::new(now, self.followed);
        self.stuck = StuckWatch::default();
        self.particles = Particles::default();
        self.settle_camera();
    }

    /// While no ticks pass, so that a change of window or settings does not wait for the next.
    pub(super) fn rest(&mut self, lens: Lens) {
        if self.lens != lens {
            self.lens = lens;
            self.settle_camera();
        }
    }

    fn settle_camera(&mut self) {
        let ShownMarble { animation, sample, .. } = self.own();
        let around = self.level.surroundings(self.ground_clock.current, sample.rings_taken);
        self.camera =
            Chase::settled(around, self.lens, MarblePose { position: animation.focus(), ..animation.pose() });
    }

    /// Call it once for each new tick, never for one that is simulated again.
    pub(super) fn tick(&mut self, now: &RaceSample, lens: Lens) {
        self.ground_clock.tick(now.seconds);
        if let Some((_, age)) = &mut self.message {
            *age += TICK;
        }
        for &event in &now.events {
            self.show_touch(event);
        }
        for (seat, &sample) in now.marbles.iter().enumerate().take(self.marbles.len()) {
            let was_turned_away = now.events.contains(&Event { seat, kind: EventKind::FinishShut });
            let event = self.marbles[seat].update(sample, was_turned_away.then_some(REBOUND));
            match event.filter(|_| seat == self.followed) {
                Some(fall @ EventKind::Fell { .. }) if was_turned_away => {
                    self.announce(EventKind::FinishShut);
                    self.log(fall);
                }
                Some(event) => self.announce(event),
                None => {}
            }
        }
        self.watch_rings(now);
        self.leave_trail();
        self.standings.clone_from(&now.standings);
        self.particles.tick();
        self.lens = lens;
        let ShownMarble { animation, sample, .. } = &self.marbles[self.followed];
        let around = self.level.surroundings(now.seconds, sample.rings_taken);
        self.camera.follow(around, lens, animation.focus(), animation.pose());
        self.stuck.watch(&self.level.waypoints, sample);
        self.keep_time(now);
    }

    /// What has just become of the followed marble.
    fn announce(&mut self, event: EventKind) {
        let sample = self.own().sample;
        let cue = match event {
            EventKind::Fell { .. } => {
                self.message = Some((Message::Fell, 0.0));
                Cue::Fall
            }
            EventKind::FinishShut => {
                self.message = Some((Message::FinishShut, 0.0));
                self.camera.jolt(SHUT_JOLT);
                Cue::FinishShut
            }
            EventKind::Released => Cue::Return,
            EventKind::Finished(_) => {
                self.particles.confetti(sample.position, sample.velocity);
                Cue::Finish
            }
            EventKind::TimedOut => Cue::TimeUp,
            EventKind::Impact { .. }
            | EventKind::Knocked { .. }
            | EventKind::EnteredDisc(_)
            | EventKind::RingTaken { .. } => return,
        };
        self.cues.push(cue);
        self.log(event);
    }

    fn log(&self, event: EventKind) {
        if let Some(name) = event.log_name()
            && self.timing != Timing::Recorded
        {
            log_event(name, self.own().sample.clock);
        }
    }

    /// Where the level has rings, this adds to the word of the one that was taken in this tick.
    pub(super) fn announce_split(&mut self, split: Split) {
        if let Some((Message::Ring { split: of_ring, .. }, _)) = &mut self.message {
            *of_ring = Some(split);
        } else if self.level.waypoints.rings().is_empty() {
            self.message = Some((Message::Split(split), 0.0));
            self.cues.push(Cue::Split { ahead: split.gap.is_none_or(|gap| gap <= 0.0) });
        }
    }

    fn keep_time(&mut self, now: &RaceSample) {
        let own = self.own().sample;
        let count_before = self.seconds_left().ceil();
        // Alone, a fall adds to the marble's clock. In a group, the race's clock runs on after a marble is done.
        self.clock = self.clock.max(now.seconds).max(own.clock);
        let count = self.seconds_left().ceil();
        let is_running_out = self.timing == Timing::Limited && !own.is_done();
        if is_running_out && count < count_before && (1.0..=HURRY_SECONDS).contains(&count) {
            self.cues.push(Cue::Countdown { seconds_left: count as u32 });
        }
        if self.count.take().is_some() {
            log_event("started", 0.0);
            self.cues.push(Cue::Countdown { seconds_left: 0 });
        }
        if self.is_over() {
            self.seconds_over += TICK;
        }
    }

    /// Sounds the count before the start, with this many seconds to go. The first tick is the start.
    pub(super) fn count_down(&mut self, seconds_to_go: f64) {
        let count = seconds_to_go.ceil().max(1.0) as u32;
        if self.count != Some(count) {
            self.count = Some(count);
            // The calm tick of the last seconds; their alarm is kept for the start.
            self.cues.push(Cue::Countdown { seconds_left: u32::MAX });
        }
    }

    pub(super) fn count(&self) -> Option<u32> {
        self.count
    }

    /// The sounds that were made since the last call.
    pub(super) fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.cues)
    }

    /// Whether the weather and the patterns keep the picture moving while no ticks pass.
    pub fn has_moving_patterns(&self) -> bool {
        !self.lens.is_calm
    }

    /// The race is over and nothing in sight moves any more. From the platform, the course is out of sight.
    pub fn has_settled(&self) -> bool {
        let is_on_course = !matches!(self.own().sample.status, Status::Finished(_));
        self.seconds_over > SETTLING_SECONDS && !(is_on_course && self.level.terrain.landscape.has_movers())
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.stuck.is_stuck(&self.level.terrain.landscape, self.own().sample.position.xy())
    }

    /// From 0 at the start to 1 at the finish.
    pub fn progress(&self, racer: &Racer) -> f32 {
        self.level.waypoints.progress(racer.marble.position.xy(), racer.rings_taken())
    }

    pub(super) fn progress_of(&self, marble: &MarbleSample) -> f32 {
        self.level.waypoints.progress(marble.position.xy(), marble.rings_taken)
    }

    pub(super) fn is_over(&self) -> bool {
        self.marbles.iter().all(|marble| marble.sample.is_done())
    }

    pub(super) fn seconds_left(&self) -> f64 {
        (TIME_LIMIT.seconds() - self.clock).max(0.0)
    }

    /// At the moment that is drawn.
    pub(super) fn ground(&self) -> Ground<'_> {
        self.level.terrain.landscape.at(self.ground_clock.between(self.share))
    }

    /// The followed marble.
    pub(super) fn own(&self) -> &ShownMarble {
        &self.marbles[self.followed]
    }

    /// All but the followed marble and those whose players have left.
    pub(super) fn others(&self) -> impl Iterator<Item = &ShownMarble> {
        let seats = (0..self.marbles.len()).filter(|&seat| seat != self.followed);
        seats.map(|seat| &self.marbles[seat]).filter(|marble| marble.sample.status != Status::Retired)
    }
}

impl ShownMarble {
    /// Moves on by a tick. Returns what has become of it since the last.
    /// If it has fallen, it is seen to leave with the `rebound` in place of its own velocity.
    fn update(&mut self, now: MarbleSample, rebound: Option<DVec3>) -> Option<EventKind> {
        let before = std::mem::replace(&mut self.sample, now);
        let pose = self.animation.pose();
        let was_held = matches!(before.status, Status::Held(_));
        let event = match now.status {
            Status::Held(_) if now.falls > before.falls && !self.animation.is_falling() => {
                self.animation.fell(pose.position, rebound.unwrap_or(pose.velocity));
                Some(EventKind::Fell { position: pose.position, velocity: pose.velocity })
            }
            _ if now.falls < before.falls => {
                // A predicted fall did not happen after all.
                self.animation = MarbleAnimation::new(pose);
                None
            }
            Status::Parked | Status::Racing if was_held => Some(EventKind::Released),
            Status::Finished(time) if !self.is_announced => Some(EventKind::Finished(time)),
            Status::TimedOut if !self.is_announced => Some(EventKind::TimedOut),
            _ => None,
        };
        self.is_announced |= matches!(event, Some(EventKind::Finished(_) | EventKind::TimedOut));
        self.animation.tick(pose.next(&now));
        event
    }
}
