//! The marble's designs in a row, seen from close by and drawn as they are in a race.

use std::sync::Arc;

use glam::{DQuat, DVec3};

use super::Entrant;
use crate::level::{Color, Level, World};
use crate::physics::tuning::RADIUS;
use crate::render::{Ball, Camera, Detail, Scene, Sight, Terrain};
use crate::store::designs::Design;

const SPACING: f64 = 74.0;
/// Out of sight of the finish, whose banner would be behind the words.
const ROW_Y: f64 = 500.0;
/// From the middle of the marble that is looked at.
const EYE: DVec3 = DVec3::new(0.0, -205.0, 24.0);
const AIM: DVec3 = DVec3::new(0.0, 0.0, -3.0);
/// In radians a second.
const SPIN: f64 = 0.7;
/// The camera covers two thirds of its way in this many seconds.
const GLIDE_SECONDS: f64 = 0.12;
/// The marble that is looked at is this much larger.
const SWELLING: f64 = 0.45;

pub struct Showcase {
    terrain: Arc<Terrain>,
    /// Where the camera is along the row, counted in marbles.
    place: f64,
    seconds: f64,
}

impl Showcase {
    /// `first` is an index into [`Design::ALL`].
    pub fn new(first: usize) -> Self {
        let floor = Level {
            even: Color([226, 222, 246]),
            odd: Color([150, 140, 214]),
            marble: Entrant::showing(Design::Classic).color,
            bumps: Vec::new(),
            extras: Vec::new(),
            world: Some(World::Summit),
        };
        Self { terrain: Terrain::new(Arc::new(floor), Detail::Draft), place: first as f64, seconds: 0.0 }
    }

    /// With reduced motion the camera cuts from one marble to the next.
    pub fn advance(&mut self, wanted: usize, seconds: f64, is_calm: bool) {
        self.seconds += seconds;
        let remaining = if is_calm { 0.0 } else { (-seconds / GLIDE_SECONDS).exp() };
        self.place = wanted as f64 + (self.place - wanted as f64) * remaining;
    }

    pub fn scene(&self) -> Scene {
        let looked_at = center_at(self.place, RADIUS * (1.0 + SWELLING));
        let camera = Camera { eye: looked_at + EYE, target: looked_at + AIM, fov: 44.0 };
        let mut scene = Scene::new(Arc::clone(&self.terrain), camera, Sight::default());
        scene.balls.extend((0_u8..).zip(Design::ALL).map(|(index, design)| self.ball(index.into(), design)));
        scene
    }

    fn ball(&self, place: f64, design: Design) -> Ball {
        let Entrant { color, pattern, .. } = Entrant::showing(design);
        let radius = RADIUS * (1.0 + SWELLING * (1.0 - (place - self.place).abs()).max(0.0));
        Ball {
            center: center_at(place, radius),
            radius,
            turn: DQuat::from_rotation_z(SPIN * self.seconds + place) * DQuat::from_rotation_y(0.9),
            color: color.into(),
            pattern,
            opacity: 1.0,
            floor: 0.0,
            shows_through: false,
        }
    }
}

fn center_at(place: f64, radius: f64) -> DVec3 {
    DVec3::new((place - 0.5 * (Design::ALL.len() - 1) as f64) * SPACING, ROW_Y, radius)
}
