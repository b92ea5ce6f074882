//! Dust from a hard landing, what discs and rings throw up, and confetti at the finish.
//! They are only for show: nothing in the race can touch them.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use crate::level::DiscKind;
use crate::physics::tuning::{RADIUS, TICK};
use crate::render::{Light, RING_COLOR, Rod, SPRING_COLOR};

/// Turning by this many radians each time spreads any number of things evenly round a circle.
const GOLDEN_ANGLE: f64 = 2.399_963;
const CONFETTI_COLORS: [[f32; 3]; 5] =
    [[1.0, 0.7, 0.05], [1.0, 0.08, 0.1], [0.05, 0.5, 1.0], [0.1, 0.9, 0.25], [1.0, 1.0, 1.0]];
const SAND_COLOR: Light = Light::new(0.3, 0.16, 0.05);
const ICE_COLOR: Light = Light::new(0.9, 0.97, 1.0);
const BOOST_COLOR: Light = Light::new(1.0, 0.62, 0.1);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Dust,
    Confetti,
    /// A crumb of sand or ice, which is thrown and falls back.
    Grain,
    /// A shining streak along its own way.
    Spark,
}

struct Particle {
    kind: Kind,
    position: DVec3,
    velocity: DVec3,
    color: Light,
    /// From 0 to 1 over its life.
    age: f64,
}

#[derive(Default)]
pub struct Particles {
    alive: Vec<Particle>,
    /// Ticks of trail so far, which spreads each from the last.
    trail_ticks: u32,
}

impl Particles {
    pub fn dust(&mut self, at: DVec3, marble_velocity: DVec3, impact: f64, color: Light) {
        self.alive.extend((0..10).map(|index| {
            let outward =
                DVec2::from_angle(f64::from(index) * GOLDEN_ANGLE).extend(0.15 + 0.4 * scatter(index));
            let velocity = outward * (0.4 * impact).min(330.0) + 0.6 * marble_velocity.with_z(0.0);
            Particle { kind: Kind::Dust, position: at + outward * 14.0, velocity, color, age: 0.0 }
        }));
    }

    pub fn confetti(&mut self, at: DVec3, marble_velocity: DVec3) {
        self.alive.extend((0..140).map(|index| {
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            let spray = DVec2::from_angle(f64::from(index) * GOLDEN_ANGLE)
                * 480.0
                * (f64::from(index) / 140.0).sqrt();
            Particle {
                kind: Kind::Confetti,
                position: DVec3::new(at.x + side * 380.0, at.y + 100.0 + 0.4 * marble_velocity.y, 0.0),
                velocity: (spray - DVec2::X * side * 330.0).extend(350.0 + 650.0 * scatter(3 * index + 1)),
                color: CONFETTI_COLORS[index as usize % CONFETTI_COLORS.len()].into(),
                age: 0.0,
            }
        }));
    }

    /// One tick of what a marble leaves behind it on a disc.
    pub fn trail(&mut self, disc: DiscKind, marble: DVec3, marble_velocity: DVec3) {
        self.trail_ticks = self.trail_ticks.wrapping_add(1);
        let outward = DVec2::from_angle(f64::from(self.trail_ticks) * GOLDEN_ANGLE).extend(0.0);
        let upward = DVec3::Z * (0.4 + 0.6 * scatter(self.trail_ticks));
        let foot = marble - DVec3::Z * 0.7 * RADIUS + outward * 0.6 * RADIUS;
        match disc {
            DiscKind::Sand => {
                self.add(
                    Kind::Grain,
                    foot,
                    0.45 * marble_velocity + 110.0 * outward + 300.0 * upward,
                    SAND_COLOR,
                );
            }
            DiscKind::Ice if self.trail_ticks.is_multiple_of(2) => {
                self.add(
                    Kind::Grain,
                    foot,
                    0.7 * marble_velocity + 130.0 * outward + 170.0 * upward,
                    ICE_COLOR,
                );
            }
            DiscKind::Boost { .. } => {
                for side in [outward, -outward] {
                    let velocity = 1.1 * marble_velocity + 190.0 * side + 130.0 * upward;
                    self.add(Kind::Spark, marble + side * RADIUS, velocity, BOOST_COLOR);
                }
            }
            DiscKind::Ice | DiscKind::Spring { .. } => {}
        }
    }

    /// A crown that shoots up after the marble.
    pub fn spring(&mut self, marble: DVec3, marble_velocity: DVec3) {
        for outward in circle(14).map(|way| way.extend(0.0)) {
            let velocity = marble_velocity.with_z(620.0) + 210.0 * outward;
            self.add(Kind::Spark, marble + (outward - DVec3::Z) * RADIUS, velocity, SPRING_COLOR);
        }
    }

    /// A halo that faces the camera, and goes with the marble as it spreads.
    pub fn ring(&mut self, marble: DVec3, marble_velocity: DVec3) {
        for outward in circle(22).map(|way| DVec3::new(way.x, 0.5 * way.y, 0.87 * way.y)) {
            self.add(
                Kind::Spark,
                marble + outward * 1.3 * RADIUS,
                1.25 * marble_velocity + 420.0 * outward,
                RING_COLOR,
            );
        }
    }

    fn add(&mut self, kind: Kind, position: DVec3, velocity: DVec3, color: Light) {
        self.alive.push(Particle { kind, position, velocity, color, age: 0.0 });
    }

    pub fn tick(&mut self) {
        self.alive.retain_mut(|particle| {
            // In 1/s, units/s² and seconds.
            let (drag, weight, life) = match particle.kind {
                Kind::Dust => (5.0, 0.0, 0.6),
                Kind::Confetti => (1.8, 260.0, 5.0),
                Kind::Grain => (1.0, 1300.0, 0.38),
                Kind::Spark => (1.6, 0.0, 0.45),
            };
            particle.velocity -= (particle.velocity * drag + DVec3::Z * weight) * TICK;
            particle.position += particle.velocity * TICK;
            particle.age += TICK / life;
            particle.age < 1.0
        });
    }

    pub fn rods(&self, share: f64) -> impl Iterator<Item = Rod> {
        self.alive.iter().zip(0..).map(move |(particle, index)| {
            let Particle { kind, color, age, .. } = *particle;
            let center = particle.position + particle.velocity * (share - 1.0) * TICK;
            match kind {
                Kind::Dust => {
                    let puff = Rod::bead(center, 10.0 + 22.0 * age.sqrt(), color);
                    Rod { opacity: 0.6 * (1.0 - age) as f32, softness: 1.0, glow: 0.7, ..puff }
                }
                Kind::Confetti => {
                    let tumble = DVec2::from_angle(f64::from(index) + 40.0 * age) * 5.0;
                    let half = DVec3::new(tumble.x, 0.0, tumble.y);
                    let strip = Rod::new(center - half, center + half, 2.6, color);
                    Rod { opacity: (5.0 * (1.0 - age) as f32).min(1.0), glow: 0.6, ..strip }
                }
                Kind::Grain => Rod { glow: 0.6, ..Rod::bead(center, 3.2 - 1.6 * age, color) },
                Kind::Spark => {
                    let tail = center - (0.035 * particle.velocity).clamp_length_max(45.0);
                    let streak = Rod { radii: [3.0, 0.5], ..Rod::new(center, tail, 0.0, color) };
                    Rod { opacity: (2.0 * (1.0 - age) as f32).min(1.0), glow: 1.0, ..streak }
                }
            }
        })
    }
}

/// Unit vectors at even steps.
fn circle(count: u32) -> impl Iterator<Item = DVec2> {
    (0..count).map(move |index| DVec2::from_angle(TAU * f64::from(index) / f64::from(count)))
}

/// Evenly spread from 0 to 1.
fn scatter(index: u32) -> f64 {
    (f64::from(index) * std::f64::consts::SQRT_2).fract()
}
