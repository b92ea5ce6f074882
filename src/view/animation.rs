//! One marble as it is shown: between two ticks, or dropping out of sight and being lowered on to its safe spot.

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::sample::MarbleSample;
use crate::physics::tuning::{GRAVITY, RADIUS, TICK};
use crate::render::{Ball, Light, Rod, Scene};

/// Within the second that a fallen marble is held: it drops out of sight, the camera travels, and it is lowered.
const DROP_SECONDS: f64 = 0.3;
const RETURN_SECONDS: f64 = 0.95;
const RETURN_HEIGHT: f64 = 260.0;
/// In units/s: where a trail begins to show, and where it is whole.
const TRAIL_SPEEDS: [f64; 2] = [560.0, 1100.0];
const TRAIL_SECONDS: f64 = 0.11;

/// A marble as it is drawn at one tick.
#[derive(Clone, Copy, Debug)]
pub struct MarblePose {
    pub position: DVec3,
    pub velocity: DVec3,
    pub turn: DQuat,
    pub is_grounded: bool,
}

impl MarblePose {
    pub fn at_rest(position: DVec3) -> Self {
        Self { position, velocity: DVec3::ZERO, turn: DQuat::IDENTITY, is_grounded: true }
    }

    /// Of a marble that has not been shown before.
    pub fn first(marble: &MarbleSample) -> Self {
        Self::at_rest(marble.position).next(marble)
    }

    /// A tick later.
    pub fn next(self, marble: &MarbleSample) -> Self {
        let MarbleSample { position, velocity, rotation, is_grounded, .. } = *marble;
        Self { position, velocity, turn: rotation.after(self.turn), is_grounded }
    }
}

/// A fall that is being shown. The rules have already put the marble on its safe spot.
#[derive(Clone, Copy, Debug)]
struct Fall {
    position: DVec3,
    velocity: DVec3,
    seconds: f64,
}

pub struct MarbleAnimation {
    previous: MarblePose,
    current: MarblePose,
    fall: Option<Fall>,
}

impl MarbleAnimation {
    pub fn new(pose: MarblePose) -> Self {
        Self { previous: pose, current: pose, fall: None }
    }

    pub fn pose(&self) -> MarblePose {
        self.current
    }

    pub fn is_falling(&self) -> bool {
        self.fall.is_some()
    }

    /// Tell it of the tick's fall first.
    pub fn tick(&mut self, pose: MarblePose) {
        self.previous = if self.fall.is_some() { pose } else { self.current };
        self.current = pose;
        self.fall.take_if(|fall| fall.seconds >= RETURN_SECONDS);
        if let Some(fall) = &mut self.fall {
            fall.seconds += TICK;
        }
    }

    pub fn fell(&mut self, position: DVec3, velocity: DVec3) {
        self.fall = Some(Fall { position, velocity, seconds: 0.0 });
    }

    /// Where a camera that follows it should be looking.
    pub fn focus(&self) -> DVec3 {
        self.fall.map_or(self.current.position, |fall| {
            let watched = fall.position.with_z(fall.position.z.max(0.0));
            watched.lerp(self.current.position, ease(DROP_SECONDS - 0.1, RETURN_SECONDS - 0.15, fall.seconds))
        })
    }

    /// `share` of the way from the last tick to this one.
    pub fn between(&self, share: f64) -> MarblePose {
        let position = self.previous.position.lerp(self.current.position, share);
        MarblePose { position, turn: self.previous.turn.slerp(self.current.turn, share), ..self.current }
    }

    /// A streak of light behind it, which grows with its speed.
    pub fn trail(&self, color: Light, share: f64) -> Option<Rod> {
        let MarblePose { position, velocity, .. } = self.between(share);
        let strength = ease(TRAIL_SPEEDS[0], TRAIL_SPEEDS[1], velocity.length());
        let start = position - 0.6 * RADIUS * velocity.normalize_or_zero();
        let streak = Rod::new(start, start - velocity * TRAIL_SECONDS, 0.0, color.lerp(Light::ONE, 0.35));
        let opacity = 0.75 * strength as f32;
        let streak =
            Rod { radii: [1.1 * RADIUS, 0.15 * RADIUS], opacity, softness: 1.0, glow: 1.0, ..streak };
        (strength > 0.0 && !self.is_falling()).then_some(streak)
    }

    /// `marble` is its ball at [`Self::between`].
    pub fn show(&self, scene: &mut Scene, marble: Ball, share: f64) {
        match self.fall {
            Some(fall) => Fall { seconds: fall.seconds + share * TICK, ..fall }.show(scene, marble),
            None => scene.balls.push(marble),
        }
    }
}

impl Fall {
    fn show(self, scene: &mut Scene, marble: Ball) {
        let Self { position, velocity, seconds } = self;
        // The walls of a pit would stop it, so it keeps only a little of its way.
        let drift = velocity.xy() * 0.12 * (1.0 - (-seconds / 0.12).exp());
        let center = position + drift.extend(velocity.z * seconds - 0.5 * GRAVITY * seconds * seconds);
        let opacity = 1.0 - ease(0.0, 1.5 * DROP_SECONDS, seconds) as f32;
        scene.balls.push(Ball { center, opacity, ..marble });

        let lowered = ease(DROP_SECONDS, RETURN_SECONDS, seconds);
        let center = marble.center + DVec3::Z * RETURN_HEIGHT * (1.0 - lowered).powi(2);
        scene.balls.push(Ball { center, opacity: (3.0 * lowered as f32).min(marble.opacity), ..marble });
        let beam = Rod::new(
            marble.center,
            marble.center + DVec3::Z * 2.0 * RETURN_HEIGHT,
            0.0,
            Light::new(1.0, 0.95, 0.75),
        );
        let opacity = 0.75 * (std::f64::consts::PI * lowered).sin() as f32;
        scene.rods.push(Rod { radii: [2.2 * RADIUS, RADIUS], opacity, softness: 1.0, glow: 1.0, ..beam });
    }
}

fn ease(start: f64, end: f64, value: f64) -> f64 {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
