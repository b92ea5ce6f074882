//! A small picture of a level, from above and behind its busiest stretch. It is drawn on the CPU, so any thread can.
//! The camera is level and its picture shifted, so each column of pixels is one straight walk over the ground.

mod colors;

use egui::{Color32, ColorImage};
use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::ground::{DEADLY_HEIGHT, FIELD, Ground, Landscape, on_field};
use crate::level::Level;
use colors::Backdrop;

/// Its width over its height.
pub const ASPECT: f32 = 1.5;
/// Each pixel is the mean of this many samples each way.
const SAMPLES: usize = 2;
/// In widths of the picture: the lens, and how far the horizon is from the top over flat ground.
const FOCAL_LENGTH: f64 = 0.86;
const HORIZON: f64 = 0.13;
/// The length of course that the picture is about.
const STRETCH: f64 = 2400.0;
/// From the ground in the middle of the stretch's near end.
const EYE_OFFSET: DVec3 = DVec3::new(430.0, -950.0, 640.0);
/// The camera looks this far to the left for each unit up the course.
const TURN: f64 = 0.24;
const NEAREST: f64 = 250.0;
const FARTHEST: f64 = 9000.0;
/// How deep pits and the field's sides are drawn.
const BOTTOM: f64 = -420.0;

struct Painter<'a> {
    level: &'a Level,
    ground: Ground<'a>,
    backdrop: Backdrop,
    eye: DVec3,
    /// In widths of the picture, from its top.
    horizon: f64,
    /// In samples.
    width: usize,
    height: usize,
}

pub fn draw(level: &Level, width: usize) -> ColorImage {
    let height = (width as f32 / ASPECT) as usize;
    let landscape = Landscape::new(level);
    let ground = landscape.at(0.0);
    let eye = viewpoint(level, &ground);
    let painter = Painter {
        level,
        ground,
        backdrop: Backdrop::of(level),
        eye,
        horizon: horizon(&ground, eye),
        width: SAMPLES * width,
        height: SAMPLES * height,
    };
    let mut sums = vec![DVec3::ZERO; width * height];
    for column in 0..painter.width {
        for (row, color) in painter.column(column).into_iter().enumerate() {
            sums[row / SAMPLES * width + column / SAMPLES] += color;
        }
    }
    let mean = |sum: &DVec3| {
        let [red, green, blue] = (*sum / (SAMPLES * SAMPLES) as f64).to_array().map(|part| part as u8);
        Color32::from_rgb(red, green, blue)
    };
    ColorImage::new([width, height], sums.iter().map(mean).collect())
}

/// Behind the stretch in which the ground bends most, counting discs and rings too.
fn viewpoint(level: &Level, ground: &Ground) -> DVec3 {
    const STEP: f64 = 100.0;
    let extras = level.discs().map(|disc| disc.center).chain(level.rings().map(|ring| ring.center));
    let extras = Vec::from_iter(extras.chain(level.movers().map(|mover| mover.bump.center())));
    let across = |y: f64| (-6..=6).map(move |step| DVec2::new(f64::from(step) * STEP, y));
    let live_height = |at: DVec2| ground.height(at).max(DEADLY_HEIGHT);
    let bend = |at: DVec2| {
        let around = live_height(at - DVec2::Y * STEP) + live_height(at + DVec2::Y * STEP);
        (around - 2.0 * live_height(at)).abs().min(40.0)
    };
    let interest = |y: f64| {
        let extras_here = extras.iter().filter(|at| (y..y + STEP).contains(&at.y)).count();
        across(y).map(bend).sum::<f64>() + 500.0 * extras_here as f64
    };
    let rows = Vec::from_iter((1..(2.0 * FIELD.y / STEP) as u32).map(|row| f64::from(row) * STEP - FIELD.y));
    let interests = Vec::from_iter(rows.iter().copied().map(interest));
    let sums = interests.windows((STRETCH / STEP) as usize).map(|stretch| stretch.iter().sum::<f64>());
    let near_end =
        rows.iter().zip(sums).max_by(|one, other| one.1.total_cmp(&other.1)).map_or(0.0, |(&y, _)| y);

    let beneath = rows.iter().filter(|y| (near_end + EYE_OFFSET.y..=near_end + 600.0).contains(y));
    let heights = Vec::from_iter(beneath.flat_map(|&y| across(y)).map(live_height));
    let mean = heights.iter().sum::<f64>() / heights.len() as f64;
    let highest = heights.iter().copied().fold(mean, f64::max);
    DVec3::new(0.0, near_end, mean.max(highest - 0.6 * EYE_OFFSET.z)) + EYE_OFFSET
}

/// Over a descent it moves up, so that the middle of the stretch stays in the middle of the picture.
fn horizon(ground: &Ground, eye: DVec3) -> f64 {
    let depth = 0.5 * STRETCH - EYE_OFFSET.y;
    let heights =
        [-400.0, 0.0, 400.0].map(|x| ground.height(DVec2::new(x, eye.y + depth)).max(DEADLY_HEIGHT));
    let drop = eye.z - EYE_OFFSET.z - heights.iter().sum::<f64>() / heights.len() as f64;
    HORIZON - FOCAL_LENGTH * drop.max(0.0) / depth
}

impl Painter<'_> {
    /// From the top down.
    fn column(&self, column: usize) -> Vec<DVec3> {
        let width = self.width as f64;
        let across = (column as f64 + 0.5) / width;
        let sky = |row: usize| self.backdrop.color(DVec2::new(across, row as f64 / width - self.horizon));
        let mut colors = Vec::from_iter((0..self.height).map(sky));
        let forward = DVec2::new(-TURN, 1.0).normalize();
        let way = forward - forward.perp() * (across - 0.5) / FOCAL_LENGTH;
        let row_of = |height: f64, depth: f64| {
            let row = (self.horizon + FOCAL_LENGTH * (self.eye.z - height) / depth) * width;
            (row.round() as usize).min(self.height)
        };
        // Every row from this one down has been painted. `None` until the walk gets to the field.
        let mut top = None;
        let growth = 1.0 + 1.5 / width;
        let depths = std::iter::successors(Some(NEAREST), |depth| Some(depth * growth));
        for depth in depths.take_while(|&depth| depth < FARTHEST) {
            let at = self.eye.xy() + way * depth;
            if !on_field(at) {
                continue;
            }
            let row = row_of(self.ground.height(at).max(BOTTOM), depth);
            let below = top.unwrap_or_else(|| row_of(BOTTOM, depth));
            if row < below {
                let color = match top {
                    Some(_) => {
                        colors::of_ground(self.level, &self.ground, at, depth / (FOCAL_LENGTH * width))
                    }
                    None => colors::of_side(self.level),
                };
                let haze = (depth / FARTHEST).powi(2);
                colors[row..below].iter_mut().for_each(|behind| *behind = color.lerp(*behind, haze));
            }
            top = Some(row.min(below));
        }
        colors
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ground::testing::level_of;

    #[test]
    fn it_shows_what_the_level_has_wherever_on_the_course_that_is() {
        let empty = level_of("");
        let ring_pixels = |level: &Level| {
            let picture = draw(level, 96);
            assert_eq!(picture.resolution(), [96, 64]);
            let is_green = |pixel: &&Color32| pixel.g().saturating_sub(pixel.r().max(pixel.b())) > 40;
            picture.pixels().iter().filter(is_green).count()
        };
        for y in [-5000, 0, 5000] {
            let level = level_of(&format!("ring 0 {y} 300"));
            assert!(ring_pixels(&level) > ring_pixels(&empty) + 10, "{y}");
        }
    }
}
