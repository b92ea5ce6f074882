//! Who sits in each seat: the fairy tale's three brothers and its innkeeper.
//! Each has a pattern as well as a colour, so that nobody has to tell them apart by colour.

use egui::{Color32, Painter, Pos2, Stroke, Vec2, vec2};

use crate::level::Color;
use crate::party::maze::MAX_SEATS;
use crate::render::diorama::DioramaPattern;

pub struct Character {
    pub name: &'static str,
    pub color: Color,
    pub pattern: DioramaPattern,
}

pub static CHARACTERS: [Character; MAX_SEATS] = [
    Character { name: "Joiner", color: Color([236, 40, 44]), pattern: DioramaPattern::Swirl },
    Character { name: "Miller", color: Color([36, 104, 244]), pattern: DioramaPattern::Bands },
    Character { name: "Turner", color: Color([20, 170, 72]), pattern: DioramaPattern::Spots },
    Character { name: "Innkeeper", color: Color([176, 52, 216]), pattern: DioramaPattern::Quarters },
];

impl Character {
    /// Its marble, flat.
    pub fn draw(&self, painter: &Painter, center: Pos2, radius: f32) {
        let Color([red, green, blue]) = self.color;
        let pale = Color32::from_gray(245);
        let at = |offset: Vec2| center + offset * radius;
        let stroke = Stroke::new(0.2 * radius, pale);
        painter.circle_filled(center, radius, Color32::from_rgb(red, green, blue));
        match self.pattern {
            DioramaPattern::Swirl => {
                let point = |step: i8| at(vec2(0.4 * (f32::from(step) * 0.39).sin(), f32::from(step) / 8.5));
                painter.line((-8..=8).map(point).collect(), stroke);
            }
            DioramaPattern::Bands => {
                for (half, down) in [(0.78, -0.55), (0.98, 0.0), (0.78, 0.55)] {
                    painter.line_segment([at(vec2(-half, down)), at(vec2(half, down))], stroke);
                }
            }
            DioramaPattern::Spots => {
                for offset in
                    (0..5_u8).map(|spot| 0.62 * Vec2::angled(1.257 * f32::from(spot))).chain([Vec2::ZERO])
                {
                    painter.circle_filled(at(offset), 0.19 * radius, pale);
                }
            }
            DioramaPattern::Quarters => {
                for side in [-0.95, 0.95] {
                    let arc = (0..=6_u8).map(|step| at(side * Vec2::angled(0.262 * f32::from(step))));
                    painter.add(egui::Shape::convex_polygon(
                        arc.chain([center]).collect(),
                        pale,
                        Stroke::NONE,
                    ));
                }
            }
        }
    }
}
