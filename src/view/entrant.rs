//! Who is in a race: a name, a colour and a pattern, so that no two differ by colour alone,
//! and the flat badge that stands for their marble in lists.

use std::f32::consts::{PI, TAU};

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::level::Color;
use crate::net::protocol::{Designs, NetEntrant};
use crate::race::MAX_RACERS;
use crate::render::Pattern;
use crate::store::designs::Design;
use crate::ui::theme::{INK, TEXT};
use crate::view::hud;

const LIVERIES: [(Color, Pattern); MAX_RACERS] = [
    (Color([232, 44, 52]), Pattern::Swirl),
    (Color([36, 104, 245]), Pattern::Stripes),
    (Color([250, 186, 10]), Pattern::Spots),
    (Color([20, 160, 70]), Pattern::Checks),
    (Color([150, 62, 235]), Pattern::Halves),
    (Color([250, 112, 16]), Pattern::Belt),
    (Color([10, 184, 205]), Pattern::Segments),
    (Color([245, 70, 170]), Pattern::Cage),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: String,
    pub color: Color,
    pub pattern: Pattern,
}

impl Entrant {
    /// Each `livery` below [`MAX_RACERS`] has a colour and a pattern of its own.
    pub fn new(name: &str, livery: usize) -> Self {
        let (color, pattern) = LIVERIES[livery % LIVERIES.len()];
        Self { name: name.to_owned(), color, pattern }
    }

    /// Nobody's marble, to show a design on.
    pub fn showing(design: Design) -> Self {
        Self::new("", 0).with_design(design)
    }

    pub fn with_design(self, design: Design) -> Self {
        let pattern = match design {
            Design::Classic => self.pattern,
            Design::Star => Pattern::Star,
            Design::Eye => Pattern::Eye,
            Design::Flame => Pattern::Flame,
            Design::Lightning => Pattern::Lightning,
            Design::Galaxy => Pattern::Galaxy,
            Design::GoldLeaf => Pattern::GoldLeaf,
        };
        Self { pattern, ..self }
    }

    /// A member of a room, with the design that the server has announced for them.
    pub fn of_member(member: &NetEntrant, designs: &Designs) -> Self {
        Self::new(&member.name, member.livery).with_design(designs.of(&member.name))
    }

    /// The marble of a race against the clock, which has its level's colour.
    pub(super) fn unnamed(color: Color) -> Self {
        Self { name: String::new(), color, pattern: Pattern::Swirl }
    }

    pub fn paint(&self) -> Color32 {
        hud::paint(self.color)
    }

    pub fn show_badge(&self, painter: &Painter, center: Pos2, radius: f32) {
        painter.circle_filled(center, radius, self.paint());
        let at = |offset: Vec2| center + offset * radius;
        let line = |points: &[Vec2], width: f32| {
            painter.line(points.iter().copied().map(at).collect(), Stroke::new(width * radius, TEXT));
        };
        let wedge = |from: f32, angle: f32| {
            let arc = (0..=8_u8).map(|step| at(Vec2::angled(from + angle * f32::from(step) / 8.0)));
            painter.add(Shape::convex_polygon(arc.chain([center]).collect(), TEXT, Stroke::NONE));
        };
        let chord = |down: f32, width: f32| {
            let half = (1.0 - down * down).sqrt() - 0.04;
            line(&[vec2(-half, down), vec2(half, down)], width);
        };
        match self.pattern {
            Pattern::Swirl => {
                let bend = |down: f32| vec2(0.42 * (PI * down).sin(), 0.94 * down);
                line(&Vec::from_iter((-8..=8_i8).map(|step| bend(f32::from(step) / 8.0))), 0.3);
            }
            Pattern::Stripes => [-0.5, 0.0, 0.5].into_iter().for_each(|down| chord(down, 0.22)),
            Pattern::Spots => {
                for (across, down) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
                    painter.circle_filled(at(vec2(across, down) * 0.37), 0.25 * radius, TEXT);
                }
            }
            Pattern::Checks => [0.0, PI].into_iter().for_each(|from| wedge(from, TAU / 4.0)),
            Pattern::Halves => wedge(-TAU / 8.0, PI),
            Pattern::Belt => chord(0.0, 0.62),
            Pattern::Segments => (0..3_u8).for_each(|third| wedge(f32::from(third) * TAU / 3.0, TAU / 6.0)),
            Pattern::Cage => {
                [vec2(0.68, 0.68), vec2(0.68, -0.68)].into_iter().for_each(|end| line(&[-end, end], 0.22));
            }
            Pattern::Star => {
                let point = |fifth: u8| 0.7 * Vec2::angled(TAU * (0.4 * f32::from(fifth) - 0.25));
                (0..5).for_each(|fifth| line(&[point(fifth), point(fifth + 1)], 0.2));
            }
            Pattern::Eye => {
                painter.circle_filled(center, 0.62 * radius, TEXT);
                painter.add(Shape::ellipse_filled(center, vec2(0.18, 0.56) * radius, INK));
            }
            Pattern::Flame => {
                painter.circle_filled(at(vec2(0.0, 0.25)), 0.42 * radius, TEXT);
                let tip = [vec2(-0.38, 0.08), vec2(0.12, -0.75), vec2(0.41, 0.16)];
                painter.add(Shape::convex_polygon(tip.map(at).into(), TEXT, Stroke::NONE));
            }
            Pattern::Lightning => {
                line(&[vec2(0.25, -0.8), vec2(-0.25, 0.05), vec2(0.25, -0.05), vec2(-0.25, 0.8)], 0.22);
            }
            Pattern::Galaxy => {
                let arm = |out: f32| 0.8 * out * Vec2::angled(4.0 * out.abs());
                line(&Vec::from_iter((-10..=10_i8).map(|step| arm(f32::from(step) / 10.0))), 0.18);
            }
            Pattern::GoldLeaf => {
                for middle in [vec2(-0.36, -0.24), vec2(0.38, -0.16), vec2(-0.04, 0.42)] {
                    let flake =
                        [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|tip| at(middle + 0.34 * tip));
                    painter.add(Shape::convex_polygon(flake.into(), TEXT, Stroke::NONE));
                }
            }
        }
        painter.circle_stroke(center, 0.94 * radius, Stroke::new(0.14 * radius, INK));
    }
}
