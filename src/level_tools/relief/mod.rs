//! The ground seen from straight above, shaded in the level's own colours, with +y up the picture.
//! It needs no graphics adapter, and serves every map from a thumbnail to the `map` command's.

mod extras;

use glam::{DVec2, DVec3, UVec2};

use crate::ground::{FIELD, Ground, Surface, on_field};
use crate::level::{Color, Level, SQUARE};
use crate::race::DEADLY_HEIGHT;
pub use extras::{Pixel, RING, paint_discs, paint_ring};

/// Deadly ground, and the line round it.
pub const PIT: Color = Color([14, 10, 20]);
pub const PIT_RIM: Color = Color([255, 72, 64]);
const RIM_PIXELS: f64 = 1.5;

/// Toward the light, which comes from the top left as on any relief map.
const LIGHT: DVec2 = DVec2::new(-0.8, 0.6);
const SUNLIT: DVec3 = DVec3::new(255.0, 250.0, 232.0);
const SHADED: DVec3 = DVec3::new(20.0, 22.0, 48.0);
/// At this slope, and at this height in units, half of their shading is reached.
const HALF_SLOPE: f64 = 0.7;
const HALF_HEIGHT: f64 = 300.0;
/// The share of the checker's contrast that is kept. All of it would drown the relief.
const CHECKER_CONTRAST: f64 = 0.25;

/// A rectangle of the field's plane, cut into square pixels. It may reach beyond the field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Region {
    pub center: DVec2,
    pub units_per_pixel: f64,
    /// In pixels.
    pub size: UVec2,
}

impl Region {
    /// From the picture's top left corner, in pixels, to the field.
    pub fn to_field(self, pixel: DVec2) -> DVec2 {
        self.center + (pixel - 0.5 * self.size.as_dvec2()) * self.pixel_step()
    }

    pub fn to_pixel(self, at: DVec2) -> DVec2 {
        (at - self.center) / self.pixel_step() + 0.5 * self.size.as_dvec2()
    }

    fn pixel_step(self) -> DVec2 {
        DVec2::new(self.units_per_pixel, -self.units_per_pixel)
    }
}

/// RGBA bytes in sRGB, top row first. Pixels are opaque on the field and all zeros beyond it.
/// It shows the discs, the rings and the movers' tracks, and the movers themselves if `ground` has them.
pub fn draw(level: &Level, ground: &Ground, region: Region) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(4 * region.size.x as usize * region.size.y as usize);
    let rings = Vec::from_iter(level.rings());
    for row in 0..region.size.y {
        for column in 0..region.size.x {
            let at = region.to_field(UVec2::new(column, row).as_dvec2() + 0.5);
            if on_field(at) {
                let surface = ground.surface(at);
                let pixel = Pixel { at, size: region.units_per_pixel };
                let color = extras::paint_discs(checker(level, at, pixel.size), ground.landscape(), pixel);
                let color = mark_pit(shade(color, &surface), &surface, pixel.size);
                let color = extras::paint_tracks(color, ground.landscape(), pixel);
                let color = rings.iter().fold(color, |color, ring| extras::paint_ring(color, ring, pixel));
                bytes.extend([color.x, color.y, color.z, 255.0].map(|part| (part + 0.5) as u8));
            } else {
                bytes.extend([0; 4]);
            }
        }
    }
    bytes
}

pub fn rgb(color: Color) -> DVec3 {
    DVec3::from(color.0.map(f64::from))
}

/// Smooth over a pixel, and fading out before squares are so small that they would shimmer.
fn checker(level: &Level, at: DVec2, units_per_pixel: f64) -> DVec3 {
    let square_wave = |along: f64| {
        let phase = along / (2.0 * SQUARE) - f64::from((along / (2.0 * SQUARE)) as u32);
        let from_edge = ((phase - 0.5).abs() - 0.25) * 2.0 * SQUARE;
        (2.0 * from_edge / units_per_pixel).clamp(-1.0, 1.0)
    };
    // Counted from the middle of an even square beyond the field's corner.
    let from_even = at + DVec2::splat(FIELD.y + 1.5 * SQUARE);
    let visibility = (SQUARE / units_per_pixel / 4.0 - 0.5).clamp(0.0, 1.0);
    let evenness = square_wave(from_even.x) * square_wave(from_even.y) * visibility;
    rgb(level.odd).lerp(rgb(level.even), 0.5 + 0.5 * CHECKER_CONTRAST * evenness)
}

fn shade(color: DVec3, surface: &Surface) -> DVec3 {
    let slope = surface.slope.length();
    let facing = -surface.slope.dot(LIGHT) / (slope + HALF_SLOPE);
    let steepness = slope / (slope + 4.0 * HALF_SLOPE);
    let altitude = if surface.height >= 0.0 {
        0.6 * surface.height / (surface.height + HALF_HEIGHT)
    } else {
        -0.5 * (surface.height / DEADLY_HEIGHT).min(1.0)
    };
    let tint = |color: DVec3, light: f64| color.lerp(if light > 0.0 { SUNLIT } else { SHADED }, light.abs());
    tint(tint(color, altitude), 0.45 * facing - 0.3 * steepness)
}

fn mark_pit(color: DVec3, surface: &Surface, units_per_pixel: f64) -> DVec3 {
    let drop_per_pixel = (surface.slope.length() * units_per_pixel).max(1e-9);
    let pixels_inside = (DEADLY_HEIGHT - surface.height) / drop_per_pixel;
    // The slope says little about the distance to a pit from ground that is not even a dip.
    let rim =
        if surface.height < 0.0 { (pixels_inside + 0.5 + 0.5 * RIM_PIXELS).clamp(0.0, 1.0) } else { 0.0 };
    let pit = (pixels_inside + 0.5 - 0.5 * RIM_PIXELS).clamp(0.0, 1.0);
    color.lerp(rgb(PIT_RIM), rim).lerp(rgb(PIT), pit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::Landscape;
    use crate::ground::testing::{bump, level_of};

    const REGION: Region = Region { center: DVec2::ZERO, units_per_pixel: 5.0, size: UVec2::new(320, 400) };

    fn color_at(x: f64, y: f64) -> [u8; 4] {
        let bumps = vec![bump(300.0, 600.0, 150.0, 400.0), bump(-300.0, 600.0, 150.0, 55.0)];
        let level = Level {
            even: Color([200, 0, 0]),
            odd: Color([0, 0, 200]),
            marble: PIT,
            bumps,
            extras: Vec::new(),
            world: None,
        };
        let bytes = draw(&level, &Landscape::of_bumps(&level.bumps).still(), REGION);
        let pixel = REGION.to_pixel(DVec2::new(x, y)).as_uvec2();
        bytes.as_chunks().0[(pixel.y * REGION.size.x + pixel.x) as usize]
    }

    #[test]
    fn up_the_course_is_up_the_picture() {
        assert_eq!(REGION.to_field(DVec2::ZERO), DVec2::new(-800.0, 1000.0));
        assert_eq!(REGION.to_pixel(DVec2::new(800.0, -1000.0)), DVec2::new(320.0, 400.0));
    }

    #[test]
    fn the_checker_is_the_fields_and_ends_with_it() {
        assert_eq!([color_at(50.0, 50.0), color_at(-50.0, -50.0)], [[125, 0, 75, 255]; 2]);
        assert_eq!(color_at(-50.0, 50.0), [75, 0, 125, 255]);
        assert_eq!(color_at(750.0, 0.0), [0; 4]);
    }

    #[test]
    fn each_extra_has_a_pattern_of_its_own_in_grey_and_paints_nothing_far_from_it() {
        let region = Region { size: UVec2::splat(100), ..REGION };
        let grey = |rows: &str| {
            let level = level_of(rows);
            let bytes = draw(&level, &Landscape::new(&level).still(), region);
            Vec::from_iter(
                bytes.chunks(4).map(|pixel| pixel[..3].iter().map(|&part| i32::from(part)).sum::<i32>()),
            )
        };
        let rows =
            ["", "ice 0 0 150", "sand 0 0 150", "boost 0 0 150 0", "boost 0 0 150 180", "spring 0 0 150 90"];
        let more = ["ring 0 0 150", "pulse 0 0 150 99 4", "pulse 0 0 150 -99 4", "slide 0 0 150 -99 50 0 4"];
        let pictures = Vec::from_iter(rows.into_iter().chain(more).map(|row| (row, grey(row))));
        for (index, (row, picture)) in pictures.iter().enumerate() {
            assert_eq!(picture[..1000], pictures[0].1[..1000], "{row}");
            for (other_row, other) in &pictures[..index] {
                let different = picture.iter().zip(other).filter(|(a, b)| (**a - **b).abs() > 60).count();
                assert!(different > 200, "{row} and {other_row}: {different}");
            }
        }
    }

    #[test]
    fn a_hole_is_marked_and_a_dip_is_not() {
        assert_eq!(color_at(300.0, 600.0)[..3], PIT.0);
        assert!(color_at(-300.0, 600.0)[0] > 40);
    }
}
