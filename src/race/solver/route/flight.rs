//! Where a marble in the air will come down if nothing steers it. A route judges it there, and not by what it is over.

use glam::{DVec2, Vec3Swizzles};

use crate::ground::on_field;
use crate::level::HALF_LENGTH;
use crate::physics::tuning::{GRAVITY, RADIUS};
use crate::race::{Course, FALL_HEIGHT, Race, rings};

/// In seconds.
const STEP: f64 = 0.04;
const MAX_STEPS: u32 = 100;

pub struct Landing {
    pub leg: usize,
    pub at: DVec2,
    pub velocity: DVec2,
    /// From now.
    pub seconds: f64,
    pub is_fall: bool,
}

impl Landing {
    /// A marble on the ground, or only just off it, lands where it is.
    pub fn of(course: &Course, race: &Race) -> Self {
        let racer = race.first();
        let marble = &racer.marble;
        let mut landing = Self {
            leg: racer.rings_taken(),
            at: marble.position.xy(),
            velocity: marble.velocity.xy(),
            seconds: 0.0,
            is_fall: false,
        };
        if marble.footing.is_some() {
            return landing;
        }
        for step in 1..=MAX_STEPS {
            let seconds = f64::from(step) * STEP;
            let velocity = marble.velocity.with_z(marble.velocity.z - GRAVITY * seconds);
            let position = marble.position + (marble.velocity + velocity) * (0.5 * seconds);
            let ground = race.ground(course).after(seconds);
            if on_field(position.xy()) && position.z - RADIUS <= ground.height(position.xy()) {
                let normal = ground.surface(position.xy()).normal();
                landing.velocity = (velocity - normal * velocity.dot(normal).min(0.0)).xy();
                break;
            }
            if position.z < FALL_HEIGHT {
                landing.is_fall = true;
                break;
            }
            landing.leg += rings::count_passed(&course.rings()[landing.leg..], landing.at, position.xy());
            landing.at = position.xy();
            landing.seconds = seconds;
            if landing.has_finished(course) {
                break;
            }
        }
        landing
    }

    fn has_finished(&self, course: &Course) -> bool {
        self.leg == course.rings().len() && self.at.y > HALF_LENGTH
    }
}
