//! The things on the table, each made of a few solids: trees, rocks, the fire, the campers and the Bear.
//! A cell is one unit wide, and north is +y.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Quat, Vec2, Vec3, vec3};

use crate::level::Color;
use crate::party::seek::grid::{Facing, MapCell};
use crate::party::seek::map::Tile;
use crate::party::seek::paths::Paths;
use crate::party::seek::tuning::MAX_CAMPERS;
use crate::render::Light;
use crate::render::diorama::{DioramaMarble, DioramaPattern, Shape, Solid};

pub const CAMPER_RADIUS: f32 = 0.41;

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

pub fn light(color: [u8; 3]) -> Light {
    Color(color).into()
}

/// A shining mark that lies on the ground.
pub fn disc(place: Vec2, width: f32, height: f32, color: [u8; 3]) -> Solid {
    let solid =
        Solid::new(Shape::Cylinder, place.extend(0.0), vec3(width, width, 2.0 * height), light(color));
    Solid { glow: 1.0, shadow: 0.0, bevel: 0.0, ..solid }
}

/// A dot on each cell in reach, and larger ones along the walk to the cell that is pointed at.
pub fn walk_dots(walks: &Paths, pointed_at: Option<MapCell>) -> Vec<Solid> {
    let goal = pointed_at.filter(|&cell| walks.steps_to(cell).is_some());
    let walk = goal.map(|cell| walks.to(cell)).unwrap_or_default();
    let dot = |cell: &MapCell| {
        let width = if walk.contains(cell) { 0.42 } else { 0.19 };
        disc(place(*cell), width, 0.035, [255, 255, 240])
    };
    walks.reached()[1..].iter().map(dot).collect()
}

/// What stands on a cell.
pub fn scenery(cell: MapCell, tile: Tile) -> Vec<Solid> {
    // From 0 to 1, and the same for a cell in every frame.
    let variation = ((cell.x * 37 + cell.y * 101 + cell.x * cell.y * 13) % 16) as f32 / 15.0;
    let pose = FigurePose::at(cell, Facing::East);
    let upright = |shape, base: f32, width: f32, height: f32, color| {
        pose.part(shape, vec3(0.0, 0.0, base + 0.5 * height), vec3(width, width, height), color)
    };
    match tile {
        Tile::Ground => Vec::new(),
        Tile::Tree => vec![
            upright(Shape::Cylinder, 0.0, 0.24, 0.3, [120, 82, 54]),
            upright(Shape::Cone, 0.2, 1.02, 0.8, [26, 112 + (24.0 * variation) as u8, 78]),
            upright(
                Shape::Cone,
                0.62,
                0.72,
                0.66 + 0.2 * variation,
                [44, 142 + (24.0 * variation) as u8, 88],
            ),
        ],
        Tile::Wall => {
            let grey = 146 + (26.0 * variation) as u8;
            let rock = upright(Shape::Box, -0.1, 0.96, 0.72 + 0.2 * variation, [grey, grey, grey + 16]);
            vec![Solid { bevel: 0.14, turn: Quat::from_rotation_z(0.14 * (variation - 0.5)), ..rock }]
        }
        Tile::Camp => {
            let ring = Facing::ALL.map(|facing| {
                let offset = place(facing.offset()).normalize().extend(0.12) * 0.38;
                pose.part(Shape::Sphere, offset, vec3(0.2, 0.2, 0.15), [170, 164, 160])
            });
            let embers =
                [disc(pose.place, 0.56, 0.02, [236, 92, 30]), disc(pose.place, 0.3, 0.03, [255, 208, 90])];
            ring.into_iter().chain(embers).collect()
        }
        Tile::Cave => vec![disc(pose.place, 0.9, 0.01, [22, 14, 14])],
    }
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

/// Shows which way a figure faces.
pub fn pointer(pose: FigurePose, color: [u8; 3]) -> Solid {
    let cone = pose.part(Shape::Cone, vec3(0.66, 0.0, 0.14), vec3(0.12, 0.44, 0.34), color);
    Solid { turn: pose.heading * Quat::from_rotation_y(FRAC_PI_2), glow: 0.9, shadow: 0.0, ..cone }
}

pub fn bear(pose: FigurePose) -> Vec<Solid> {
    const FUR: [u8; 3] = [140, 84, 46];
    const DARK_FUR: [u8; 3] = [96, 56, 32];
    let lump = |offset: Vec3, size: Vec3, color| pose.part(Shape::Sphere, offset, size, color);
    let mut parts = vec![
        lump(vec3(-0.16, 0.0, 0.56), vec3(1.12, 0.92, 0.9), FUR),
        lump(vec3(0.36, 0.0, 0.98), Vec3::splat(0.7), FUR),
        lump(vec3(0.68, 0.0, 0.94), vec3(0.38, 0.32, 0.27), [226, 184, 134]),
        lump(vec3(0.85, 0.0, 1.0), Vec3::splat(0.14), [20, 14, 14]),
        lump(vec3(-0.72, 0.0, 0.68), Vec3::splat(0.2), DARK_FUR),
    ];
    for side in [-1.0, 1.0] {
        parts.extend([
            lump(vec3(0.26, 0.29 * side, 1.28), vec3(0.17, 0.27, 0.27), DARK_FUR),
            Solid { glow: 1.0, ..lump(vec3(0.6, 0.15 * side, 1.17), Vec3::splat(0.11), [255, 236, 150]) },
            lump(vec3(0.24, 0.33 * side, 0.2), vec3(0.4, 0.32, 0.5), DARK_FUR),
            lump(vec3(-0.42, 0.33 * side, 0.2), vec3(0.4, 0.32, 0.5), DARK_FUR),
        ]);
    }
    parts
}

/// Marks where the Bear was last seen.
pub fn paw_print(pose: FigurePose) -> Vec<Solid> {
    const COLOR: [u8; 3] = [255, 150, 60];
    let pad = |turn: f32, reach: f32, width: f32| {
        let offset = (Vec2::from_angle(turn) * reach - Vec2::new(0.12, 0.0)).extend(0.0);
        disc(pose.place + (pose.heading * offset).truncate(), width, 0.05, COLOR)
    };
    let toes = [-1.5, -0.5, 0.5, 1.5].map(|toe| pad(0.8 * FRAC_PI_4 * toe, 0.46, 0.23));
    toes.into_iter().chain([pad(0.0, 0.0, 0.52)]).collect()
}
