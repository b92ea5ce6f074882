//! What ice, sand, boosts and springs do to a marble that touches them.

use glam::{DVec3, Vec3Swizzles};

use super::tuning::*;
use super::{Footing, Marble};
use crate::level::{Disc, DiscKind, heading_vector};

/// How a surface takes a marble's push, holds it and slows it.
#[derive(Clone, Copy, Debug)]
pub struct Traction {
    pub push: f64,
    pub friction: f64,
    pub rolling_drag: f64,
    pub rolling_resistance: f64,
    pub twist_drag: f64,
}

impl Traction {
    const PLAIN: Self = Self {
        push: PUSH,
        friction: FRICTION,
        rolling_drag: ROLLING_DRAG,
        rolling_resistance: ROLLING_RESISTANCE,
        twist_drag: TWIST_DRAG,
    };
    const ICE: Self = Self {
        push: ICE_PUSH,
        friction: ICE_FRICTION,
        rolling_drag: 0.0,
        rolling_resistance: 0.0,
        twist_drag: 0.0,
    };
    const SAND: Self = Self { rolling_drag: SAND_DRAG, rolling_resistance: SAND_RESISTANCE, ..Self::PLAIN };

    #[inline]
    pub fn of(disc: Option<&Disc>) -> &'static Self {
        match disc.map(|disc| disc.kind) {
            Some(DiscKind::Ice) => &Self::ICE,
            Some(DiscKind::Sand) => &Self::SAND,
            Some(DiscKind::Boost { .. } | DiscKind::Spring { .. }) | None => &Self::PLAIN,
        }
    }
}

impl Marble {
    /// What a boost or a spring does in one substep.
    pub(super) fn drive(&mut self, disc: DiscKind, footing: Footing, seconds: f64) {
        match disc {
            DiscKind::Boost { heading } => self.boost(heading, footing.normal, seconds),
            DiscKind::Spring { height } => self.spring(height, footing),
            DiscKind::Ice | DiscKind::Sand => {}
        }
    }

    /// The spin grows with the speed, or the marble would skid and lose two sevenths of the gain.
    fn boost(&mut self, heading: f64, normal: DVec3, seconds: f64) {
        let level = heading_vector(heading);
        let along_ground = (level * normal.z).extend(-level.dot(normal.xy())).normalize_or_zero();
        let gain = (BOOST_SPEED - self.velocity.dot(along_ground)).clamp(0.0, BOOST_ACCELERATION * seconds);
        self.velocity += along_ground * gain;
        self.spin += normal.cross(along_ground) * (gain / RADIUS);
    }

    /// `v² = 2·g·height`, unless the ground already climbs under the marble faster than that.
    fn spring(&mut self, height: f64, footing: Footing) {
        let Footing { normal, ground_speed, .. } = footing;
        let climb = (ground_speed - normal.xy().dot(self.velocity.xy())) / normal.z;
        self.velocity.z = (2.0 * GRAVITY * height).sqrt().max(climb.min(self.velocity.z));
        self.footing = None;
    }
}
