//! The light, the materials and the weather of each world. Its pictures are painted by `shaders/worlds/`.

use glam::{IVec3, Vec3};

use super::Light;
use crate::level::World;

pub struct Look {
    /// The colour of the haze.
    pub horizon: Light,
    pub sunlight: Light,
    /// What lights the shadows.
    pub skylight: Light,
    /// Its y is no longer than its x, since the shadows are baked in one sweep across the field.
    sun: Vec3,
    /// What lies on tops and in joints, such as snow or moss.
    pub cap: Light,
    /// How much of the tops it covers: 0 for none, and 1 as a rule.
    pub cap_share: f32,
    /// How strongly the brightest parts of the rock and the cap shine.
    pub rock_glow: f32,
    /// From 0 for matt ground to 1 for wet.
    pub gloss: f32,
    /// The share of the sunlight that a passing cloud takes.
    pub cloud_shade: f32,
    pub pool: Pool,
    pub weather: Weather,
}

/// What lies in the pits.
pub struct Pool {
    pub height: f64,
    /// On the walls where they meet it.
    pub light: Light,
    /// How many units up the walls its light reaches.
    pub light_reach: f32,
    /// How strongly its brightest parts shine, also on the ground around.
    pub glow: f32,
    /// The share of the light that it mirrors at a slant.
    pub mirror: f32,
    /// Its picture seems to lie this many units under its surface.
    pub depth: f32,
    /// In tiles a cycle.
    pub drift: u8,
    /// The slope of its ripples.
    pub waves: f32,
}

/// Motes in the air.
pub struct Weather {
    /// With effects there are more.
    pub count: u32,
    pub color: Light,
    pub opacity: f32,
    /// In boxes a cycle, which comes to 20 units/s each.
    pub velocity: IVec3,
    pub radius: f32,
    /// Each is drawn out along this many units for each of its velocity.
    pub streak: f32,
    /// How many units each swings to and fro.
    pub sway: f32,
    /// From 0 for a steady one to 1 for one that goes out now and then.
    pub twinkle: f32,
}

impl Look {
    pub fn of(world: World) -> &'static Self {
        match world {
            World::Meadow => &MEADOW,
            World::Canyon => &CANYON,
            World::Glacier => &GLACIER,
            World::Lagoon => &LAGOON,
            World::Inferno => &INFERNO,
            World::Summit => &SUMMIT,
            World::Garden => &GARDEN,
            World::Aurora => &AURORA,
            World::Storm => &STORM,
            World::Cosmos => &COSMOS,
        }
    }

    pub fn to_sun(&self) -> Vec3 {
        self.sun.normalize()
    }
}

/// From the numbers of a paint program.
const fn rgb(red: u8, green: u8, blue: u8) -> Light {
    const fn light(stored: u8) -> f32 {
        (stored as f32 / 255.0) * (stored as f32 / 255.0)
    }
    Light::new(light(red), light(green), light(blue))
}

const WATER: Pool = Pool {
    height: -72.0,
    light: rgb(3, 8, 14),
    light_reach: 30.0,
    glow: 0.0,
    mirror: 0.4,
    depth: 0.0,
    drift: 1,
    waves: 0.03,
};
const MIST: Pool =
    Pool { height: -200.0, light_reach: 130.0, mirror: 0.0, depth: 90.0, drift: 2, waves: 0.0, ..WATER };

const SNOW: Weather = Weather {
    count: 110,
    color: Light::ONE,
    opacity: 0.9,
    velocity: IVec3::new(2, 0, -4),
    radius: 2.6,
    streak: 0.0,
    sway: 14.0,
    twinkle: 0.0,
};
const SPARKS: Weather =
    Weather { count: 60, opacity: 1.0, velocity: IVec3::ZERO, radius: 3.0, sway: 40.0, twinkle: 1.0, ..SNOW };

const MEADOW: Look = Look {
    horizon: rgb(186, 222, 248),
    sunlight: Light::new(1.0, 0.96, 0.83),
    skylight: Light::new(0.24, 0.35, 0.55),
    sun: Vec3::new(-0.62, -0.31, 0.72),
    cap: rgb(70, 132, 48),
    cap_share: 0.8,
    rock_glow: 0.0,
    gloss: 0.05,
    cloud_shade: 0.5,
    pool: Pool { mirror: 0.25, ..WATER },
    weather: Weather {
        count: 50,
        color: rgb(255, 252, 220),
        velocity: IVec3::new(2, 1, 0),
        sway: 30.0,
        ..SNOW
    },
};

const CANYON: Look = Look {
    horizon: rgb(250, 206, 158),
    sunlight: Light::new(1.2, 1.02, 0.78),
    skylight: Light::new(0.28, 0.31, 0.46),
    sun: Vec3::new(-0.74, -0.25, 0.62),
    cap: rgb(240, 204, 148),
    cap_share: 0.7,
    cloud_shade: 0.3,
    pool: Pool { light: rgb(40, 20, 16), ..MIST },
    weather: Weather {
        count: 70,
        color: rgb(255, 226, 176),
        opacity: 0.6,
        velocity: IVec3::new(11, -2, 0),
        radius: 1.8,
        streak: 0.5,
        ..SNOW
    },
    ..MEADOW
};

const GLACIER: Look = Look {
    horizon: rgb(186, 222, 250),
    sunlight: Light::new(1.0, 0.98, 0.92),
    skylight: Light::new(0.22, 0.34, 0.58),
    sun: Vec3::new(0.7, -0.3, 0.65),
    cap: rgb(244, 248, 255),
    cap_share: 1.5,
    rock_glow: 0.0,
    gloss: 0.35,
    cloud_shade: 0.3,
    pool: Pool { mirror: 0.3, waves: 0.015, ..WATER },
    weather: SNOW,
};

const LAGOON: Look = Look {
    horizon: rgb(250, 156, 136),
    sunlight: Light::new(1.4, 0.98, 0.66),
    skylight: Light::new(0.42, 0.38, 0.6),
    sun: Vec3::new(-0.72, 0.36, 0.6),
    cap: rgb(62, 126, 98),
    cap_share: 0.9,
    rock_glow: 0.0,
    gloss: 0.5,
    cloud_shade: 0.2,
    pool: WATER,
    weather: Weather {
        count: 45,
        color: rgb(255, 200, 214),
        velocity: IVec3::new(4, -1, -1),
        sway: 26.0,
        ..SNOW
    },
};

const INFERNO: Look = Look {
    horizon: rgb(150, 48, 22),
    sunlight: Light::new(1.1, 0.88, 0.76),
    skylight: Light::new(0.42, 0.26, 0.24),
    sun: Vec3::new(0.62, -0.25, 0.74),
    cap: rgb(44, 36, 40),
    cap_share: 0.7,
    rock_glow: 1.6,
    gloss: 0.2,
    cloud_shade: 0.45,
    pool: Pool {
        height: -64.0,
        light: Light::new(1.1, 0.16, 0.008),
        light_reach: 125.0,
        glow: 1.0,
        mirror: 0.0,
        waves: 0.06,
        ..WATER
    },
    weather: Weather {
        count: 90,
        color: rgb(255, 160, 50),
        velocity: IVec3::new(1, 0, 5),
        streak: 0.6,
        twinkle: 0.6,
        ..SPARKS
    },
};

const SUMMIT: Look = Look {
    horizon: rgb(250, 204, 190),
    sunlight: Light::new(1.35, 1.06, 0.8),
    skylight: Light::new(0.36, 0.41, 0.62),
    sun: Vec3::new(0.76, 0.16, 0.62),
    gloss: 0.25,
    cap_share: 1.2,
    pool: Pool { light: rgb(42, 44, 80), ..MIST },
    weather: Weather { count: 60, velocity: IVec3::new(-8, 0, -1), radius: 2.0, streak: 0.3, ..SNOW },
    ..GLACIER
};

const GARDEN: Look = Look {
    horizon: rgb(150, 140, 160),
    sunlight: Light::new(0.82, 0.8, 0.8),
    skylight: Light::new(0.27, 0.33, 0.46),
    sun: Vec3::new(0.68, 0.12, 0.72),
    cap: rgb(66, 124, 56),
    cap_share: 0.0,
    rock_glow: 0.25,
    gloss: 0.2,
    cloud_shade: 0.3,
    pool: Pool { waves: 0.012, drift: 0, ..WATER },
    weather: Weather { color: rgb(230, 255, 110), radius: 3.6, ..SPARKS },
};

const AURORA: Look = Look {
    horizon: rgb(36, 92, 112),
    sunlight: Light::new(0.62, 0.76, 0.92),
    skylight: Light::new(0.15, 0.33, 0.38),
    sun: Vec3::new(-0.66, -0.2, 0.72),
    cap: rgb(214, 228, 244),
    rock_glow: 0.3,
    gloss: 0.6,
    cloud_shade: 0.0,
    pool: Pool { mirror: 0.8, waves: 0.012, ..WATER },
    weather: Weather { count: 70, velocity: IVec3::new(0, 0, -2), radius: 2.0, twinkle: 0.7, ..SNOW },
    ..GLACIER
};

const STORM: Look = Look {
    horizon: rgb(116, 132, 142),
    sunlight: Light::new(0.78, 0.8, 0.78),
    skylight: Light::new(0.3, 0.36, 0.44),
    sun: Vec3::new(0.6, 0.2, 0.77),
    cap: rgb(62, 92, 70),
    cap_share: 0.7,
    rock_glow: 0.0,
    gloss: 1.0,
    cloud_shade: 0.55,
    pool: Pool { drift: 4, waves: 0.09, ..WATER },
    weather: Weather {
        count: 110,
        color: rgb(206, 220, 236),
        opacity: 0.5,
        velocity: IVec3::new(-14, 0, -55),
        radius: 0.9,
        streak: 0.4,
        sway: 0.0,
        twinkle: 0.0,
    },
};

const COSMOS: Look = Look {
    horizon: rgb(48, 36, 96),
    sunlight: Light::new(1.05, 0.98, 1.0),
    skylight: Light::new(0.26, 0.22, 0.46),
    sun: Vec3::new(-0.68, -0.25, 0.69),
    cap: rgb(110, 206, 246),
    cap_share: 0.0,
    rock_glow: 1.3,
    gloss: 0.8,
    cloud_shade: 0.0,
    pool: Pool { height: -130.0, light: rgb(24, 12, 56), depth: 500.0, drift: 1, ..MIST },
    weather: Weather { color: rgb(170, 214, 255), velocity: IVec3::new(0, -2, 1), radius: 2.2, ..SPARKS },
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::DEADLY_HEIGHT;

    #[test]
    fn every_sun_can_be_swept_and_every_pool_covers_only_deadly_ground() {
        for world in World::ALL {
            let look = Look::of(world);
            assert!(look.sun.y.abs() <= look.sun.x.abs() && look.sun.z > 0.0, "{world:?}");
            assert!(look.pool.height < DEADLY_HEIGHT, "{world:?}");
        }
    }
}
