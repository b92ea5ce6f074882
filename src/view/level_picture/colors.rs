//! The colours of a level's small picture, in sRGB from 0 to 255: a sketch of what the shaders draw.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::ground::{DEADLY_HEIGHT, Ground, on_field};
use crate::level::{Color, Level, SQUARE, World};
use crate::level_tools::relief::{PIT, Pixel, paint_discs, paint_ring, rgb};

const TO_SUN: DVec3 = DVec3::new(-0.62, -0.3, 0.725);
const SKYLIGHT: DVec3 = DVec3::new(0.5, 0.52, 0.62);
const SUNLIGHT: DVec3 = DVec3::new(0.66, 0.63, 0.52);
const PIT_RIM: Color = Color([255, 226, 110]);
/// In units of height, above and below the deadly one.
const RIM_REACH: f64 = 14.0;

/// What is behind the course.
pub struct Backdrop {
    zenith: DVec3,
    horizon: DVec3,
    mountains: DVec3,
    depths: DVec3,
}

impl Backdrop {
    pub fn of(level: &Level) -> Self {
        let colors = match level.world {
            Some(World::Summit) => [[70, 130, 214], [255, 218, 160], [196, 170, 176], [240, 222, 214]],
            Some(World::Garden) => [[150, 140, 214], [255, 204, 204], [200, 150, 184], [150, 128, 170]],
            Some(World::Aurora) => [[8, 16, 48], [50, 190, 140], [22, 56, 80], [10, 24, 52]],
            Some(World::Storm) => [[44, 52, 70], [140, 154, 168], [84, 98, 116], [36, 64, 82]],
            Some(World::Cosmos) => [[6, 4, 24], [72, 36, 120], [40, 22, 80], [8, 6, 28]],
            _ => [[60, 130, 226], [190, 220, 246], [136, 164, 196], [140, 176, 216]],
        };
        let [zenith, horizon, mountains, depths] = colors.map(|color| rgb(Color(color)));
        Self { zenith, horizon, mountains, depths }
    }

    /// `place` is in widths of the picture, from its left and down from the horizon.
    pub fn color(&self, place: DVec2) -> DVec3 {
        let skyline = 0.012 * (17.0 * place.x).sin() + 0.007 * (43.0 * place.x + 1.0).sin();
        if place.y < skyline {
            return self.horizon.lerp(self.zenith, (-place.y / 0.15).clamp(0.0, 1.0));
        }
        self.mountains.lerp(self.depths, (place.y / 0.22).clamp(0.0, 1.0))
    }
}

/// `size` is that of a sample there, in units.
pub fn of_ground(level: &Level, ground: &Ground, at: DVec2, size: f64) -> DVec3 {
    let surface = ground.surface(at);
    let depth = DEADLY_HEIGHT - surface.height;
    if depth > RIM_REACH {
        return of_side(level).lerp(rgb(PIT), (depth / 200.0).min(1.0));
    }
    if depth > -RIM_REACH {
        return rgb(PIT_RIM);
    }
    let squares = (at / SQUARE).floor().element_sum();
    let checker = rgb(if squares % 2.0 == 0.0 { level.even } else { level.odd });
    let pixel = Pixel { at, size: 2.0 * size };
    let color = paint_discs(checker, ground.landscape(), pixel);
    let normal = (-surface.slope).extend(1.0).normalize();
    let sun = if is_shaded(ground, at.extend(surface.height)) { 0.0 } else { normal.dot(TO_SUN).max(0.0) };
    let lit = color * (SKYLIGHT * (0.75 + 0.25 * normal.z) + SUNLIGHT * sun);
    level.rings().fold(lit, |color, ring| paint_ring(color, ring, Pixel { at, size: 3.0 * size }))
}

/// Of the cliffs round the field.
pub fn of_side(level: &Level) -> DVec3 {
    0.3 * rgb(level.even).midpoint(rgb(level.odd))
}

fn is_shaded(ground: &Ground, point: DVec3) -> bool {
    let mut toward_sun = (1..=10).map(|step| point + TO_SUN * 8.0 * f64::from(step * (step + 1)));
    toward_sun.any(|there| on_field(there.xy()) && ground.height(there.xy()) > there.z)
}
