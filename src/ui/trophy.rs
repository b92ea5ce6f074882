//! The trophy for a cup won against rivals: bronze for novices, silver for skilled ones and gold for experts.
//! As on a medal, pips tell them apart without their colours.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use super::medal;
use super::theme::INK;
use crate::race::rival::Strength;
use crate::store::medals::Medal;

/// Of one that has yet to be won.
const SHADOW: Color32 = Color32::from_rgb(84, 78, 138);

/// It is `2 * radius` tall. `beaten` is the strongest field that it was won against.
pub fn draw(painter: &Painter, center: Pos2, radius: f32, beaten: Option<Strength>) {
    let (color, pips): (_, &[f32]) = match beaten {
        None => (SHADOW, &[]),
        Some(Strength::Novice) => (medal::color(Medal::Bronze), &[0.0]),
        Some(Strength::Skilled) => (medal::color(Medal::Silver), &[-0.19, 0.19]),
        Some(Strength::Expert) => (medal::color(Medal::Gold), &[-0.34, 0.0, 0.34]),
    };
    let at = |across: f32, down: f32| center + vec2(across, down) * radius;
    for side in [-1.0, 1.0] {
        painter.circle_stroke(at(0.64 * side, -0.48), 0.28 * radius, Stroke::new(0.14 * radius, color));
    }
    let half_bowl = [(0.66, -1.0), (0.64, -0.45), (0.52, -0.08), (0.32, 0.17), (0.1, 0.28)];
    let right = half_bowl.iter().map(|&(across, down)| at(across, down));
    let left = half_bowl.iter().rev().map(|&(across, down)| at(-across, down));
    painter.add(Shape::convex_polygon(right.chain(left).collect(), color, Stroke::NONE));
    painter.rect_filled(Rect::from_min_max(at(-0.12, 0.2), at(0.12, 0.8)), 0, color);
    painter.rect_filled(Rect::from_min_max(at(-0.5, 0.7), at(0.5, 1.0)), 2, color);
    for &across in pips {
        painter.circle_filled(at(across, -0.52), 0.12 * radius, color.lerp_to_gamma(INK, 0.65));
    }
}
