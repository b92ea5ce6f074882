//! The campers, the Bear, and the marks on the ground about them. A cell is one unit wide, and north is +y.

use glam::{Quat, Vec2, Vec3, vec3};

use crate::level::Color;
use crate::party::seek::grid::{Facing, MapCell};
use crate::party::seek::paths::Paths;
use crate::party::seek::tuning::MAX_CAMPERS;
use crate::render::Light;
use crate::render::diorama::{DioramaMarble, DioramaPattern, Mark, MarkForm, Material, Shape, Solid};

pub const CAMPER_RADIUS: f32 = 0.41;
/// The colours of the marks, which the legend shares.
pub const DOT: [u8; 3] = [255, 255, 240];
pub const CROSS: [u8; 3] = [255, 72, 64];
pub const PAW: [u8; 3] = [255, 150, 60];

pub struct Look {
    pub name: &'static str,
    pub color: [u8; 3],
    pattern: DioramaPattern,
}

pub const CAMPERS: [Look; MAX_CAMPERS] = [
    Look { name: "Ruby", color: [250, 80, 84], pattern: DioramaPattern::Swirl },
    Look { name: "Sky", color: [72, 164, 255], pattern: DioramaPattern::Bands },
    Look { name: "Amber", color: [255, 196, 48], pattern: DioramaPattern::Spots },
    Look { name: "Violet", color: [200, 116, 255], pattern: DioramaPattern::Quarters },
];

/// Where a figure is drawn, on its way to its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FigurePose {
    pub place: Vec2,
    /// Turns +x to the way that it faces.
    pub heading: Quat,
    pub roll: Quat,
}

impl FigurePose {
    pub fn at(cell: MapCell, facing: Facing) -> Self {
        let heading = Quat::from_rotation_z(place(facing.offset()).to_angle());
        Self { place: place(cell), heading, roll: Quat::from_rotation_x(0.6) }
    }

    /// Covers this share of the way, rolling as a marble would.
    pub fn approach(&mut self, goal: Self, share: f32) {
        let way = (goal.place - self.place) * share;
        self.roll = (Quat::from_scaled_axis(way.perp().extend(0.0) / CAMPER_RADIUS) * self.roll).normalize();
        self.place += way;
        self.heading = self.heading.slerp(goal.heading, share).normalize();
    }

    fn part(&self, shape: Shape, offset: Vec3, size: Vec3, color: [u8; 3]) -> Solid {
        let center = self.place.extend(0.0) + self.heading * offset;
        Solid { turn: self.heading, ..Solid::new(shape, center, size, light(color)) }
    }
}

pub fn place(cell: MapCell) -> Vec2 {
    Vec2::new(cell.x as f32, -cell.y as f32)
}

pub fn cell_at(place: Vec2) -> MapCell {
    MapCell::new(place.x.round() as i32, -place.y.round() as i32)
}

pub fn light(color: [u8; 3]) -> Light {
    Color(color).into()
}

/// A dot on each cell in reach, larger ones along the walk to the cell that is pointed at, and a frame round that.
pub fn walk_marks(walks: &Paths, pointed_at: Option<MapCell>) -> Vec<Mark> {
    let goal = pointed_at.filter(|&cell| walks.steps_to(cell).is_some());
    let walk = goal.map(|cell| walks.to(cell)).unwrap_or_default();
    let dot = |cell: &MapCell| {
        let radius = if walk.contains(cell) { 0.19 } else { 0.1 };
        Mark::new(MarkForm::Dot, place(*cell), radius, light(DOT))
    };
    let frame = goal.map(|cell| Mark::new(MarkForm::Frame, place(cell), 0.47, light(DOT)));
    walks.reached()[1..].iter().map(dot).chain(frame).collect()
}

pub fn camper(index: usize, pose: FigurePose) -> DioramaMarble {
    let center = pose.place.extend(CAMPER_RADIUS);
    let Look { color, pattern, .. } = &CAMPERS[index];
    DioramaMarble {
        center,
        radius: CAMPER_RADIUS,
        turn: pose.roll,
        color: light(*color),
        pattern: *pattern,
        brightness: 1.15,
    }
}

/// Shows which way a figure faces. To the north it lies further out, or the figure would hide it.
pub fn pointer(pose: FigurePose, color: [u8; 3]) -> Mark {
    let way = (pose.heading * Vec3::X).truncate();
    let distance = 0.64 + 0.26 * way.y.max(0.0);
    Mark {
        heading: way.to_angle(),
        ..Mark::new(MarkForm::Arrow, pose.place + distance * way, 0.24, light(color))
    }
}

/// It breathes, and sways its head.
pub fn bear(pose: FigurePose, seconds: f32) -> Vec<Solid> {
    const FUR: [u8; 3] = [158, 98, 54];
    const DARK_FUR: [u8; 3] = [112, 66, 38];
    const MUZZLE: [u8; 3] = [232, 190, 138];
    const BLACK: [u8; 3] = [20, 14, 14];
    const NECK: Vec3 = vec3(0.3, 0.0, 1.02);
    let lump = |offset, size, color| pose.part(Shape::Sphere, offset, size, color);
    let furry = |solid: Solid| Solid { material: Material::Fur, gloss: 0.0, ..solid };
    let shiny = |solid: Solid| Solid { gloss: 1.0, shadow: 0.0, ..solid };
    let nod = Quat::from_rotation_z(0.16 * (1.1 * seconds).sin()) * Quat::from_rotation_y(-0.25);
    let on_head = |offset: Vec3, size, color| Solid {
        turn: pose.heading * nod,
        ..lump(NECK + nod * offset, size, color)
    };
    let breath = 1.0 + 0.03 * (2.4 * seconds).sin();
    let mut parts = vec![
        furry(lump(vec3(-0.22, 0.0, 0.6), vec3(1.1, 0.98 * breath, 0.92 * breath), FUR)),
        furry(lump(vec3(0.08, 0.0, 0.78), vec3(0.8, 0.9, 0.88) * breath, FUR)),
        furry(lump(vec3(-0.78, 0.0, 0.72), Vec3::splat(0.22), DARK_FUR)),
        furry(on_head(vec3(0.14, 0.0, 0.08), vec3(0.72, 0.78, 0.68), FUR)),
        on_head(vec3(0.48, 0.0, 0.0), vec3(0.4, 0.34, 0.28), MUZZLE),
        shiny(on_head(vec3(0.66, 0.0, 0.07), vec3(0.12, 0.17, 0.12), BLACK)),
    ];
    for side in [-1.0, 1.0] {
        parts.extend([
            furry(on_head(vec3(0.04, 0.31 * side, 0.39), vec3(0.17, 0.28, 0.28), DARK_FUR)),
            on_head(vec3(0.1, 0.31 * side, 0.4), vec3(0.08, 0.16, 0.16), MUZZLE),
            Solid { glow: 1.0, ..on_head(vec3(0.39, 0.16 * side, 0.23), Vec3::splat(0.13), [255, 236, 150]) },
            shiny(on_head(vec3(0.435, 0.16 * side, 0.255), Vec3::splat(0.07), BLACK)),
        ]);
        for along in [0.26, -0.46] {
            parts.push(furry(lump(vec3(along, 0.34 * side, 0.28), vec3(0.38, 0.34, 0.66), DARK_FUR)));
            parts.push(furry(lump(vec3(along + 0.1, 0.35 * side, 0.07), vec3(0.42, 0.32, 0.2), DARK_FUR)));
        }
    }
    parts
}
