//! How a marble on a course is shown: the camera, the spin, dust, a fall and the return from it.
//! A live race and a replay both feed it one tick at a time, and it draws between the ticks.

pub mod chase;
mod particles;
mod playback;
mod ticker;
pub mod vectors;

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3Swizzles};

use super::services::Overlays;
use crate::ground::{DEADLY_HEIGHT, on_field};
use crate::physics::tuning::{GRAVITY, RADIUS, TICK};
use crate::render::{Ball, Light, Rod, Scene, Terrain};
use chase::{Chase, Lens};
use particles::Particles;
pub use playback::Playback;
pub use ticker::Ticker;

/// Within the second that a fallen marble is held: it drops out of sight, the camera travels, and it is lowered.
const DROP_SECONDS: f64 = 0.3;
const RETURN_SECONDS: f64 = 0.95;
const RETURN_HEIGHT: f64 = 260.0;
/// A landing softer than this, in units/s, raises no dust.
const DUSTY_IMPACT: f64 = 260.0;

/// The marble at one tick.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub position: DVec3,
    pub velocity: DVec3,
    pub turn: DQuat,
    pub is_grounded: bool,
}

impl Look {
    pub fn at_rest(position: DVec3) -> Self {
        Self { position, velocity: DVec3::ZERO, turn: DQuat::IDENTITY, is_grounded: true }
    }
}

/// A fall that is being shown. The rules have already put the marble on its safe spot.
#[derive(Clone, Copy, Debug)]
struct Fall {
    position: DVec3,
    velocity: DVec3,
    seconds: f64,
}

pub struct Stage {
    pub terrain: Arc<Terrain>,
    chase: Chase,
    previous: Look,
    current: Look,
    fall: Option<Fall>,
    particles: Particles,
}

impl Stage {
    pub fn new(terrain: Arc<Terrain>, look: Look, lens: Lens) -> Self {
        let chase = Chase::settled(&terrain.ground, lens, look.position, look.velocity);
        Self { terrain, chase, previous: look, current: look, fall: None, particles: Particles::default() }
    }

    pub fn look(&self) -> Look {
        self.current
    }

    /// Tell it of the tick's fall, landing or finish first.
    pub fn tick(&mut self, look: Look, lens: Lens) {
        self.previous = if self.fall.is_some() { look } else { self.current };
        self.current = look;
        self.particles.tick();
        self.fall.take_if(|fall| fall.seconds >= RETURN_SECONDS);
        let mut focus = look.position;
        if let Some(fall) = &mut self.fall {
            fall.seconds += TICK;
            let watched = fall.position.with_z(fall.position.z.max(0.0));
            focus = watched.lerp(focus, ease(DROP_SECONDS - 0.1, RETURN_SECONDS - 0.15, fall.seconds));
        }
        self.chase.follow(&self.terrain.ground, lens, focus, look.velocity);
    }

    pub fn fell(&mut self, position: DVec3, velocity: DVec3) {
        self.fall = Some(Fall { position, velocity, seconds: 0.0 });
    }

    pub fn landed(&mut self, speed: f64) {
        if speed > DUSTY_IMPACT {
            let color = self.terrain.mood.even.midpoint(self.terrain.mood.odd).lerp(Light::ONE, 0.55);
            self.particles.dust(
                self.terrain.ground.nearest(self.current.position).point,
                self.current.velocity,
                speed,
                color,
            );
            self.chase.jolt((speed / 110.0).min(10.0));
        }
    }

    pub fn finished(&mut self) {
        self.particles.confetti(self.current.position, self.current.velocity);
    }

    /// `share` of the way from the last tick to this one.
    pub fn scene(&self, share: f64, overlays: Overlays) -> Scene {
        let mut scene = Scene::new(Arc::clone(&self.terrain), self.chase.camera(share), overlays.sight);
        let position = self.previous.position.lerp(self.current.position, share);
        let marble = Ball {
            shows_through: true,
            ..self.ball(position, self.previous.turn.slerp(self.current.turn, share))
        };
        match self.fall {
            Some(fall) => {
                self.show_fall(&mut scene, marble, Fall { seconds: fall.seconds + share * TICK, ..fall })
            }
            None => scene.balls.push(marble),
        }
        scene.rods.extend(self.particles.rods(share));
        if overlays.vectors && self.fall.is_none() {
            scene
                .rods
                .extend(vectors::Frame::at(&self.terrain.ground, Look { position, ..self.current }).arrows());
        }
        scene
    }

    /// A marble in the level's colour, over its shadow.
    pub fn ball(&self, center: DVec3, turn: DQuat) -> Ball {
        let floor = if on_field(center.xy()) {
            self.terrain.ground.height(center.xy()).max(DEADLY_HEIGHT)
        } else {
            0.0
        };
        // Tilted, so that the swirl does not roll on its own axis of symmetry.
        let turn = turn * DQuat::from_rotation_y(0.7);
        let color = self.terrain.level.marble.into();
        Ball { center, radius: RADIUS, turn, color, opacity: 1.0, floor, shows_through: false }
    }

    fn show_fall(&self, scene: &mut Scene, marble: Ball, fall: Fall) {
        let Fall { position, velocity, seconds } = fall;
        // The walls of a pit would stop it, so it keeps only a little of its way.
        let drift = velocity.xy() * 0.12 * (1.0 - (-seconds / 0.12).exp());
        let center = position + drift.extend(velocity.z * seconds - 0.5 * GRAVITY * seconds * seconds);
        let opacity = 1.0 - ease(0.0, 1.5 * DROP_SECONDS, seconds) as f32;
        scene.balls.push(Ball { center, opacity, ..marble });

        let lowered = ease(DROP_SECONDS, RETURN_SECONDS, seconds);
        let center = marble.center + DVec3::Z * RETURN_HEIGHT * (1.0 - lowered).powi(2);
        scene.balls.push(Ball { center, opacity: (3.0 * lowered as f32).min(1.0), ..marble });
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
