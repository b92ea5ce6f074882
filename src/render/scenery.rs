//! What stands around every course: lamps along its edges, and the finish gate with its beams.
//! None of it is on the field, so none of it can be hit.

use glam::{DVec2, DVec3};

use super::{Light, Rod, Terrain};
use crate::ground::FIELD;

const LAMP_SPACING: f64 = 500.0;
const GATE_HEIGHT: f64 = 430.0;
const ARCH_BEADS: u32 = 25;
const WHITE: Light = Light::splat(0.9);

pub struct Banner {
    pub center: DVec3,
    /// In x and z.
    pub half_size: DVec2,
    pub square: f64,
}

pub struct Scenery {
    pub rods: Vec<Rod>,
    pub banner: Banner,
    /// Over the finish while it is open.
    pub beams: Vec<Rod>,
    /// Across it while it is shut.
    pub barrier: Banner,
}

impl Scenery {
    pub fn new(terrain: &Terrain) -> Self {
        let height = |x: f64, y: f64| terrain.landscape.still().height(DVec2::new(x, y));
        let kerb = terrain.mood.kerb;
        let flame = Light::new(1.0, 0.9, 0.6);
        let mut rods = Vec::new();
        for side in [-1.0, 1.0] {
            for index in 0..(2.0 * FIELD.y / LAMP_SPACING) as u32 {
                let y = f64::from(index) * LAMP_SPACING - FIELD.y;
                let foot = DVec3::new(side * (FIELD.x + 5.0), y, height(side * FIELD.x, y) - 20.0);
                let top = foot + DVec3::Z * if index % 2 == 0 { 110.0 } else { 70.0 };
                if foot.z > -60.0 {
                    rods.push(Rod::new(foot, top - DVec3::Z * 12.0, 3.5, WHITE));
                    rods.push(Rod { glow: 0.35, ..Rod::bead(top, 11.0, kerb) });
                }
            }
        }

        // The gate clears whatever ground the level puts on the line, within reason.
        let highest = (-7..=7).map(|step| height(f64::from(step) * 100.0, FIELD.y)).fold(0.0, f64::max);
        let top = GATE_HEIGHT + 0.5 * highest.min(600.0);
        let span = FIELD.x + 26.0;
        let mut beams = Vec::new();
        for x in [-span, span] {
            let at = |z: f64| DVec3::new(x, FIELD.y, z);
            rods.push(Rod::new(at(-60.0), at(top), 26.0, WHITE));
            let beam = Rod::new(at(top), at(top + 2600.0), 50.0, flame);
            beams.push(Rod { radii: [70.0, 20.0], opacity: 0.7, softness: 1.0, glow: 1.0, ..beam });
        }
        for bead in 0..ARCH_BEADS {
            let turn = DVec2::from_angle(std::f64::consts::PI * f64::from(bead) / f64::from(ARCH_BEADS - 1));
            let center = DVec3::new(span * turn.x, FIELD.y - 10.0, top + 480.0 * turn.y);
            rods.push(Rod { glow: 0.3, ..Rod::bead(center, 44.0, if bead % 2 == 0 { kerb } else { flame }) });
        }
        let half_size = DVec2::new(span, 1.5 * span / 15.0);
        let banner = Banner { center: DVec3::new(0.0, FIELD.y, top - 110.0), half_size, square: span / 15.0 };
        let half_height = 0.5 * (banner.center.z - half_size.y);
        let barrier = Banner {
            center: banner.center.with_z(half_height),
            half_size: half_size.with_y(half_height),
            ..banner
        };
        Self { rods, banner, beams, barrier }
    }
}
