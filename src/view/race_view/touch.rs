//! What is seen and heard where marbles meet the ground and each other: hits, discs, rolling and moving ground.

use glam::Vec3Swizzles;

use super::RaceView;
use crate::audio::{Cue, Rolling, RollingSurface};
use crate::level::{DiscKind, Mover};
use crate::physics::tuning::TICK;
use crate::race::{Event, EventKind};
use crate::render::Light;
use crate::view::animation::MarblePose;
use crate::view::ground_clock::GroundClock;

/// Another marble's hits fade to silence over this many units.
const EARSHOT: f64 = 900.0;
/// Glass on glass rings like a hit on the ground that is this many units/s harder.
const KNOCK_RING: f64 = 140.0;
/// A landing softer than this, in units/s, raises no dust.
const DUSTY_IMPACT: f64 = 260.0;
/// A slower marble, in units/s, throws up no sand or ice.
const LEAST_TRAIL_SPEED: f64 = 120.0;
/// A moving bump rumbles loudest from this height and this speed, and fades over this many units from its foot.
const LOUD_HEIGHT: f64 = 200.0;
const LOUD_SPEED: f64 = 400.0;
const RUMBLE_RANGE: f64 = 800.0;

impl RaceView {
    /// Hits and discs leave no trace in the race, so they are shown from their events.
    pub(super) fn show_touch(&mut self, Event { seat, kind }: Event) {
        let Some(pose) = self.marbles.get(seat).map(|marble| marble.animation.pose()) else { return };
        let (speed, shakes_camera) = match kind {
            EventKind::Impact { speed } if speed > DUSTY_IMPACT => {
                self.raise_dust(pose, speed);
                (speed, true)
            }
            EventKind::Impact { speed } => (speed, false),
            EventKind::Knocked { speed, .. } => (speed + KNOCK_RING, true),
            EventKind::EnteredDisc(disc) => return self.show_disc(seat, pose, disc),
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

    /// `pose` is from just before it came on to the disc.
    fn show_disc(&mut self, seat: usize, pose: MarblePose, disc: DiscKind) {
        let cue = match disc {
            DiscKind::Boost { .. } => Cue::Boost,
            DiscKind::Spring { height } => {
                self.particles.spring(pose.position, pose.velocity);
                Cue::Spring { height: height as f32 }
            }
            DiscKind::Ice | DiscKind::Sand => return,
        };
        if seat == self.followed {
            self.cues.push(cue);
        }
    }

    /// What the followed marble throws up from the disc that it rolls on.
    pub(super) fn leave_trail(&mut self) {
        let MarblePose { position, velocity, .. } = self.own().animation.pose();
        if let Some(disc) = self.disc_underneath()
            && velocity.length() > LEAST_TRAIL_SPEED
        {
            self.particles.trail(disc, position, velocity);
        }
    }

    /// The followed marble's sound, and that of the ground about it.
    pub fn rolling(&self) -> Rolling {
        let marble = &self.own().sample;
        let floor = match self.disc_underneath() {
            Some(DiscKind::Ice) => RollingSurface::Ice,
            Some(DiscKind::Sand) => RollingSurface::Sand,
            Some(DiscKind::Boost { .. } | DiscKind::Spring { .. }) | None => RollingSurface::Plain,
        };
        let movers = self.level.terrain.landscape.movers().iter();
        let quake: f64 = if marble.is_done() { 0.0 } else { movers.map(|mover| self.rumble_of(mover)).sum() };
        Rolling {
            speed: marble.velocity.length() as f32,
            slip: marble.slip as f32,
            grounded: marble.is_grounded,
            floor,
            quake: quake.min(1.0) as f32,
        }
    }

    fn disc_underneath(&self) -> Option<DiscKind> {
        let marble = &self.own().sample;
        let is_touching = marble.is_grounded && !marble.is_done();
        self.level
            .terrain
            .landscape
            .disc_at(marble.position.xy())
            .filter(|_| is_touching)
            .map(|disc| disc.kind)
    }

    /// It goes by how far the bump has just moved, so it is silent while the ground's time stands still.
    fn rumble_of(&self, mover: &Mover) -> f64 {
        let GroundClock { previous, current } = self.ground_clock;
        let before = mover.bump_at(previous);
        let now = mover.bump_at(current);
        let speed = (now.center().distance(before.center()) + (now.height - before.height).abs()) / TICK;
        let distance = self.own().sample.position.xy().distance(now.center());
        let nearness = (1.0 - (distance - now.radius) / RUMBLE_RANGE).clamp(0.0, 1.0);
        nearness * nearness * (speed / LOUD_SPEED).min(1.0) * (mover.bump.height.abs() / LOUD_HEIGHT).min(1.0)
    }
}
