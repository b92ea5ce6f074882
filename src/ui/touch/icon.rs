//! The pictures on touch buttons, which the typeface lacks.

use std::f32::consts::TAU;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Icon {
    Pause,
    Restart,
    Graph,
    Arrows,
    Eye,
    Fog,
}

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, radius: f32, color: Color32) {
        let pen = Pen { painter, center, radius, color };
        match self {
            Self::Pause => {
                pen.bar(-0.42, -0.8);
                pen.bar(0.42, -0.8);
            }
            Self::Restart => {
                let on_circle = |share: f32| 0.8 * Vec2::angled(TAU * (0.43 - 0.78 * share));
                pen.curve(on_circle);
                pen.arrowhead(on_circle(1.0), on_circle(1.0).normalized().rot90());
            }
            Self::Graph => {
                for (across, top) in [(-0.7, 0.1), (0.0, -0.8), (0.7, -0.3)] {
                    pen.bar(across, top);
                }
            }
            Self::Arrows => {
                let corner = vec2(-0.6, 0.6);
                for way in [Vec2::UP, Vec2::RIGHT] {
                    pen.curve(|share| corner + 1.1 * share * way);
                    pen.arrowhead(corner + 1.1 * way, way);
                }
            }
            Self::Eye => {
                for lid in [-0.7, 0.7] {
                    pen.curve(|share| vec2(2.4 * share - 1.2, lid * (0.5 * TAU * share).sin()));
                }
                painter.circle_filled(center, 0.35 * radius, color);
            }
            Self::Fog => {
                for down in [-0.6, 0.0, 0.6] {
                    pen.curve(|share| vec2(2.0 * share - 1.0, down + 0.14 * (TAU * share).sin()));
                }
            }
        }
    }
}

/// It takes places in radii from the centre.
struct Pen<'a> {
    painter: &'a Painter,
    center: Pos2,
    radius: f32,
    color: Color32,
}

impl Pen<'_> {
    fn place(&self, offset: Vec2) -> Pos2 {
        self.center + self.radius * offset
    }

    fn bar(&self, across: f32, top: f32) {
        let corners = [vec2(across - 0.22, top), vec2(across + 0.22, 0.8)].map(|corner| self.place(corner));
        self.painter.rect_filled(Rect::from_points(&corners), 1, self.color);
    }

    /// From share 0 to 1.
    fn curve(&self, at: impl Fn(f32) -> Vec2) {
        const STEPS: u8 = 16;
        let points = (0..=STEPS).map(|step| self.place(at(f32::from(step) / f32::from(STEPS))));
        self.painter.line(points.collect(), Stroke::new(0.2 * self.radius, self.color));
    }

    fn arrowhead(&self, base: Vec2, way: Vec2) {
        let corners =
            [0.6 * way, -0.42 * way.rot90(), 0.42 * way.rot90()].map(|corner| self.place(base + corner));
        self.painter.add(Shape::convex_polygon(corners.to_vec(), self.color, Stroke::NONE));
    }
}
