//! One player's view of a race: what it keeps from tick to tick, and the cues that it makes.
//! It goes by what it sees in each sample, so a corrected prediction does no harm.

use std::sync::Arc;

use super::animation::{MarbleAnimation, MarblePose};
use super::camera::{Chase, Lens};
use super::ground_clock::GroundClock;
use super::particles::Particles;
use super::sample::{MarbleSample, RaceSample, Timing};
use super::{Entrant, LoadedLevel, log_event};
use crate::audio::{Cue, Rolling};
use crate::ground::Ground;
use crate::physics::tuning::TICK;
use crate::race::{Event, EventKind, Status, TIME_LIMIT};
use crate::render::Light;
use crate::store::replay::Replay;

/// The last seconds are counted aloud.
pub(super) const HURRY_SECONDS: f64 = 10.0;
/// A marble that has not got `LEAST_PROGRESS` units further in this many seconds may be stuck.
const STUCK_SECONDS: f64 = 4.0;
const LEAST_PROGRESS: f64 = 10.0;
/// This many seconds after the end, the marbles have stopped on the platform and the confetti has fallen.
const SETTLING_SECONDS: f64 = 5.5;
/// Another marble's hits fade to silence over this many units.
const EARSHOT: f64 = 900.0;
/// Glass on glass rings like a hit on the ground that is this many units/s harder.
const KNOCK_RING: f64 = 140.0;
/// A landing softer than this, in units/s, raises no dust.
const DUSTY_IMPACT: f64 = 260.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// One marble in the level's colour, with splits and perhaps a ghost.
    Solo,
    /// Named marbles, with their order.
    Group,
}

/// Something for a solo race's HUD to announce.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Message {
    Fell,
    /// The clock at a split, and the seconds behind the run that is raced against.
    Split {
        clock: f64,
        gap: Option<f64>,
    },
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
    pub(super) level: LoadedLevel,
    pub(super) style: Style,
    pub(super) timing: Timing,
    /// By seat.
    pub(super) marbles: Vec<ShownMarble>,
    pub(super) standings: Vec<usize>,
    pub(super) followed: usize,
    pub(super) camera: Chase,
    lens: Lens,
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
    /// The followed marble's farthest y since its last fall.
    furthest: f64,
    seconds_without_progress: f64,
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
        let own = start.marbles[followed];
        Self {
            camera: Chase::settled(&level.terrain.landscape.still(), lens, own.position, own.velocity),
            level,
            style: Style::Group,
            timing: start.timing,
            marbles: entrants.into_iter().zip(&start.marbles).map(shown).collect(),
            standings: start.standings.clone(),
            followed,
            lens,
            particles: Particles::default(),
            share: 0.0,
            clock: start.seconds,
            ground_clock: GroundClock::standing_at(start.seconds),
            ghost: None,
            message: None,
            count: None,
            furthest: own.position.y,
            seconds_without_progress: 0.0,
            seconds_over: 0.0,
            cues: Vec::new(),
        }
    }

    /// Cuts to another marble, for one who only watches.
    pub(super) fn follow(&mut self, seat: usize) {
        if seat != self.followed && seat < self.marbles.len() {
            self.followed = seat;
            self.furthest = f64::NEG_INFINITY;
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
        let animation = &self.own().animation;
        let ground = &self.level.terrain.landscape.still();
        self.camera = Chase::settled(ground, self.lens, animation.focus(), animation.pose().velocity);
    }

    /// Call it once for each new tick, never for one that is simulated again.
    pub(super) fn tick(&mut self, now: &RaceSample, lens: Lens) {
        self.ground_clock.tick(now.seconds);
        if let Some((_, age)) = &mut self.message {
            *age += TICK;
        }
        for &event in &now.events {
            self.show_hit(event);
        }
        for (seat, &sample) in now.marbles.iter().enumerate().take(self.marbles.len()) {
            if let Some(event) = self.marbles[seat].update(sample)
                && seat == self.followed
            {
                self.announce(event);
            }
        }
        self.standings.clone_from(&now.standings);
        self.particles.tick();
        self.lens = lens;
        let animation = &self.marbles[self.followed].animation;
        self.camera.follow(&self.level.terrain.landscape.still(), lens, animation.focus(), animation.pose());
        self.watch_progress();
        self.keep_time(now);
    }

    /// Hits are the only events that leave no trace in the race.
    fn show_hit(&mut self, Event { seat, kind }: Event) {
        let Some(pose) = self.marbles.get(seat).map(|marble| marble.animation.pose()) else { return };
        let (speed, shakes_camera) = match kind {
            EventKind::Impact { speed } if speed > DUSTY_IMPACT => {
                self.raise_dust(pose, speed);
                (speed, true)
            }
            EventKind::Impact { speed } => (speed, false),
            EventKind::Knocked { speed, .. } => (speed + KNOCK_RING, true),
            _ => return,
        };
        if shakes_camera && seat == self.followed {
            self.camera.jolt((speed / 110.0).min(10.0));
        }
        let nearness = 1.0 - pose.position.distance(self.own().animation.pose().position) / EARSHOT;
        if nearness > 0.0 {
            self.cues.push(Cue::Impact { speed: (speed * nearness * nearness) as f32 });
        }
    }

    fn raise_dust(&mut self, pose: MarblePose, speed: f64) {
        let terrain = &self.level.terrain;
        let color = terrain.mood.even.midpoint(terrain.mood.odd).lerp(Light::ONE, 0.55);
        self.particles.dust(
            terrain.landscape.at(self.ground_clock.current).nearest(pose.position).point,
            pose.velocity,
            speed,
            color,
        );
    }

    /// What has just become of the followed marble.
    fn announce(&mut self, event: EventKind) {
        let sample = self.own().sample;
        let cue = match event {
            EventKind::Fell { .. } => {
                self.message = Some((Message::Fell, 0.0));
                Cue::Fall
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
            | EventKind::RingTaken { .. }
            | EventKind::FinishShut => return,
        };
        self.cues.push(cue);
        if let Some(name) = event.log_name()
            && self.timing != Timing::Recorded
        {
            log_event(name, sample.clock);
        }
    }

    /// `gap` is the seconds behind the run that is raced against, if there is one.
    pub(super) fn announce_split(&mut self, clock: f64, gap: Option<f64>) {
        self.message = Some((Message::Split { clock, gap }, 0.0));
        self.cues.push(Cue::Split { ahead: gap.is_none_or(|gap| gap <= 0.0) });
    }

    fn watch_progress(&mut self) {
        let MarbleSample { position, status, .. } = self.own().sample;
        if position.y > self.furthest + LEAST_PROGRESS || status != Status::Racing {
            self.furthest = position.y;
            self.seconds_without_progress = 0.0;
        } else {
            self.seconds_without_progress += TICK;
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

    /// The followed marble's sound.
    pub fn rolling(&self) -> Rolling {
        self.own().sample.rolling()
    }

    /// The race is over and nothing in sight moves any more. From the platform, the course is out of sight.
    pub fn has_settled(&self) -> bool {
        let is_on_course = !matches!(self.own().sample.status, Status::Finished(_));
        self.seconds_over > SETTLING_SECONDS && !(is_on_course && self.level.terrain.landscape.has_movers())
    }

    pub(super) fn is_stuck(&self) -> bool {
        self.seconds_without_progress > STUCK_SECONDS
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
    fn update(&mut self, now: MarbleSample) -> Option<EventKind> {
        let before = std::mem::replace(&mut self.sample, now);
        let pose = self.animation.pose();
        let was_held = matches!(before.status, Status::Held(_));
        let event = match now.status {
            Status::Held(_) if now.falls > before.falls && !self.animation.is_falling() => {
                self.animation.fell(pose.position, pose.velocity);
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
