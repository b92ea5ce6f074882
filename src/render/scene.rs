//! Everything that one frame shows, as plain data.
//! The renderer adds the scenery that every course has.

use std::cmp::Ordering;
use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3};

use super::{Camera, Pattern, Terrain};
use crate::level::{Bump, Color, Ring};

/// Whatever moves in a pattern repeats a whole number of times in this many seconds, so its time can start again.
const PATTERN_PERIOD: f64 = 60.0;
/// No heap of holes within the limits is this deep.
pub const BELOW_ALL: f64 = -1e8;

/// A colour as an amount of light: the square of its stored value, which is close to sRGB and far cheaper.
pub type Light = Vec3;

impl From<Color> for Light {
    fn from(color: Color) -> Self {
        let stored = Vec3::from_array(color.0.map(f32::from)) / 255.0;
        stored * stored
    }
}

#[derive(Clone)]
pub struct Scene {
    pub terrain: Arc<Terrain>,
    pub camera: Camera,
    pub sight: Sight,
    /// How far into the race the moving ground is.
    pub ground_seconds: f64,
    /// Moves the weather, the pools and the patterns of discs and rings, which go on while the ground stands still. It may start anywhere.
    pub pattern_seconds: f64,
    /// It looks right only while [`Self::pattern_seconds`] runs.
    pub has_weather: bool,
    /// Without them, the pits go down as far as their formula does.
    pub has_pools: bool,
    /// By the marble that the camera follows.
    pub rings_taken: usize,
    /// The first is the one that the camera follows.
    pub balls: Vec<Ball>,
    pub rods: Vec<Rod>,
    /// Drawn only with the effects.
    pub trail: Vec<Rod>,
}

impl Scene {
    pub fn new(terrain: Arc<Terrain>, camera: Camera, sight: Sight) -> Self {
        Self {
            terrain,
            camera,
            sight,
            ground_seconds: 0.0,
            pattern_seconds: 0.0,
            has_weather: false,
            has_pools: true,
            rings_taken: 0,
            balls: Vec::new(),
            rods: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// As the plain bumps that they now are.
    pub(super) fn moving_bumps(&self) -> Vec<Bump> {
        self.terrain.level.movers().map(|mover| mover.bump_at(self.ground_seconds)).collect()
    }

    /// Small enough for f32.
    pub(super) fn pattern_time(&self) -> f64 {
        self.pattern_seconds.rem_euclid(PATTERN_PERIOD)
    }

    /// The same, from 0 to 1.
    pub(super) fn cycle(&self) -> f64 {
        self.pattern_time() / PATTERN_PERIOD
    }

    /// No ray goes lower. An eye that is under the pools sees the pits without them.
    pub(super) fn pool_height(&self) -> f64 {
        let height = self.terrain.mood.look().pool.height;
        if self.has_pools && self.camera.eye.z > height { height } else { BELOW_ALL }
    }

    pub(super) fn next_ring(&self) -> Option<&Ring> {
        self.terrain.level.rings().nth(self.rings_taken)
    }

    pub(super) fn rings(&self) -> impl Iterator<Item = (&Ring, RingState)> {
        let state = |index: usize| match index.cmp(&self.rings_taken) {
            Ordering::Less => RingState::Taken,
            Ordering::Equal => RingState::Next,
            Ordering::Greater => RingState::Later,
        };
        self.terrain.level.rings().enumerate().map(move |(index, ring)| (ring, state(index)))
    }

    pub(super) fn is_finish_shut(&self) -> bool {
        self.rings_taken < self.terrain.level.rings().count()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RingState {
    Taken,
    Next,
    Later,
}

/// How much of the course can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    pub far: bool,
    pub fog: bool,
}

impl Default for Sight {
    fn default() -> Self {
        Self { far: false, fog: true }
    }
}

impl Sight {
    /// How far rays go.
    pub fn reach(self) -> f64 {
        if self.far { 1e7 } else { 3300.0 }
    }

    /// From here on, the ground dissolves into the sky.
    pub(super) fn fade_start(self) -> f64 {
        self.reach() * if self.fog { 0.8 } else { 0.96 }
    }
}

/// A glass marble.
#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub center: DVec3,
    pub radius: f64,
    pub turn: DQuat,
    pub color: Light,
    pub pattern: Pattern,
    pub opacity: f32,
    /// The height of the ground that its shadow falls on.
    pub floor: f64,
    /// Whether it is outlined where the ground hides it.
    pub shows_through: bool,
}

/// A tapered rod with round ends: a post, an arrow, a line or, with both ends together, a bead or a puff.
#[derive(Clone, Copy, Debug)]
pub struct Rod {
    pub ends: [DVec3; 2],
    pub radii: [f64; 2],
    pub color: Light,
    pub opacity: f32,
    /// From 0, solid, to 1, a mist.
    pub softness: f32,
    /// From 0, lit by the sun, to 1, shining in its own colour.
    pub glow: f32,
    /// The share of its opacity that it keeps behind the ground.
    pub through: f32,
}

impl Rod {
    pub fn new(from: DVec3, to: DVec3, radius: f64, color: Light) -> Self {
        Self {
            ends: [from, to],
            radii: [radius; 2],
            color,
            opacity: 1.0,
            softness: 0.0,
            glow: 0.0,
            through: 0.0,
        }
    }

    pub fn bead(center: DVec3, radius: f64, color: Light) -> Self {
        Self::new(center, center, radius, color)
    }
}
