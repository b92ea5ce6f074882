//! What stands on the cells: trees, rocks, the fire and the Bear's den, and the small things that live among them.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::figures::{light, place};
use crate::party::seek::grid::MapCell;
use crate::party::seek::map::Tile;
use crate::render::diorama::{Diorama, Lamp, Material, Shape, Solid, Wisp, WispForm};

/// From the camp's cell. It burns at a corner, so that nobody stands in it.
const FIRE_OFFSET: Vec2 = vec2(0.52, 0.52);

/// Four numbers from 0 to 1, which are the same for a cell in every frame.
fn chances(cell: MapCell) -> [f32; 4] {
    let mixed =
        (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32 ^ 0x5bd1).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ (mixed >> 14)).to_le_bytes().map(|byte| f32::from(byte) / 255.0)
}

fn rooted(shape: Shape, center: Vec3, size: Vec3, color: [u8; 3], material: Material) -> Solid {
    Solid { material, is_rooted: true, gloss: 0.0, ..Solid::new(shape, center, size, light(color)) }
}

pub fn add_cell(diorama: &mut Diorama, cell: MapCell, tile: Tile) {
    match tile {
        Tile::Ground => add_undergrowth(diorama, cell),
        Tile::Tree => {
            let trunk = rooted(
                Shape::Cylinder,
                place(cell).extend(0.15),
                vec3(0.22, 0.22, 0.3),
                [128, 88, 58],
                Material::Wood,
            );
            diorama.solids.extend([pine(cell, 1.0), Solid { shadow: 0.0, ..trunk }]);
        }
        Tile::Wall => diorama.solids.push(rock(cell)),
        Tile::Camp => add_fire(diorama, place(cell) + FIRE_OFFSET),
        Tile::Cave => add_den(diorama, place(cell)),
    }
}

/// For a cell that is not on the map.
pub fn add_deep_forest(diorama: &mut Diorama, cell: MapCell) {
    let [chance, across, along, _] = chances(cell);
    if chance < 0.55 {
        let tree = pine(cell, 1.35);
        let center = tree.center + 0.7 * vec3(across - 0.5, along - 0.5, 0.0);
        diorama.solids.push(Solid { center, shadow: 0.0, ..tree });
    }
}

fn pine(cell: MapCell, scale: f32) -> Solid {
    let [height, girth, turn, hue] = chances(cell);
    let size = scale * Vec2::splat(1.0 + 0.14 * girth).extend(1.15 + 0.35 * height);
    let center = place(cell).extend(0.2 + 0.5 * size.z);
    let color = [36 + (44.0 * hue) as u8, 122 + (20.0 * girth) as u8, 92 - (26.0 * hue) as u8];
    Solid {
        turn: Quat::from_rotation_z(TAU * turn),
        grain: hue,
        ..rooted(Shape::Pine, center, size, color, Material::Fur)
    }
}

fn rock(cell: MapCell) -> Solid {
    let [height, shade, turn, grain] = chances(cell);
    let grey = 150 + (30.0 * shade) as u8;
    let size = vec3(1.06, 1.02, 0.95 + 0.35 * height);
    let center = place(cell).extend(0.32 * size.z);
    let rock = rooted(Shape::Boulder, center, size, [grey, grey, grey + 14], Material::Rock);
    Solid { turn: Quat::from_rotation_z(TAU * turn), grain, ..rock }
}

/// Small, and off the cell's middle, so that it is not taken for cover or for a mark.
fn add_undergrowth(diorama: &mut Diorama, cell: MapCell) {
    let [chance, side, size, grain] = chances(cell);
    let foot = place(cell) + 0.4 * Vec2::from_angle(TAU * side);
    if chance < 0.16 {
        let size = (0.13 + 0.1 * size) * vec3(1.2, 1.0, 0.8);
        let pebble = rooted(Shape::Boulder, foot.extend(0.03), size, [160, 156, 160], Material::Rock);
        diorama.solids.push(Solid { grain, shadow: 0.5, ..pebble });
    } else if chance < 0.22 {
        let stalk =
            rooted(Shape::Cone, foot.extend(0.06), vec3(0.07, 0.07, 0.12), [240, 230, 210], Material::Plain);
        let cap =
            rooted(Shape::Sphere, foot.extend(0.13), vec3(0.16, 0.16, 0.08), [214, 150, 84], Material::Plain);
        diorama.solids.extend([stalk, cap].map(|part| Solid { shadow: 0.0, ..part }));
    }
}

fn add_den(diorama: &mut Diorama, middle: Vec2) {
    let hollow =
        rooted(Shape::Cylinder, middle.extend(0.0), vec3(0.8, 0.8, 0.02), [30, 20, 18], Material::Fur);
    diorama.solids.push(hollow);
    for bone in [0.4, 2.5, 4.2] {
        let center = (middle + 0.36 * Vec2::from_angle(bone)).extend(0.04);
        let turn = Quat::from_rotation_z(bone + 0.4) * Quat::from_rotation_x(FRAC_PI_2);
        let plain = rooted(Shape::Cylinder, center, vec3(0.06, 0.06, 0.3), [236, 228, 206], Material::Plain);
        diorama.solids.push(Solid { turn, shadow: 0.0, ..plain });
    }
}

fn add_fire(diorama: &mut Diorama, middle: Vec2) {
    let seconds = diorama.seconds;
    for stone in (0..8_u8).map(f32::from) {
        let center = (middle + 0.27 * Vec2::from_angle(TAU * stone / 8.0)).extend(0.04);
        let plain = Solid::new(Shape::Boulder, center, vec3(0.18, 0.16, 0.14), light([120, 114, 116]));
        diorama.solids.push(Solid {
            turn: Quat::from_rotation_z(2.1 * stone),
            material: Material::Rock,
            ..plain
        });
    }
    for log in [0.3, 1.35, 2.4] {
        let turn = Quat::from_rotation_z(log) * Quat::from_rotation_x(1.35);
        let plain =
            Solid::new(Shape::Cylinder, middle.extend(0.08), vec3(0.09, 0.09, 0.44), light([84, 46, 26]));
        diorama.solids.push(Solid { turn, material: Material::Wood, ..plain });
    }
    let flicker = 0.6 * (9.0 * seconds).sin() + 0.4 * (14.3 * seconds).sin();
    diorama.lamps.push(Lamp { place: middle, reach: 3.4, strength: 0.7 + 0.08 * flicker });
    diorama.wisps.push(Wisp::new(WispForm::Glow, middle.extend(0.25), 0.85, vec3(1.0, 0.25, 0.02), 0.5));
    for (side, radius) in [(-0.09, 0.22), (0.1, 0.25), (0.0, 0.36 + 0.025 * flicker)] {
        let center = middle.extend(0.0) + vec3(side, 0.75 * radius, 0.1 + 0.55 * radius);
        diorama.wisps.push(Wisp::new(WispForm::Flame, center, radius, vec3(1.0, 0.16, 0.01), 1.0));
    }
    for spark in (0..6_u8).map(f32::from) {
        let life = (0.45 * seconds + spark / 6.0).fract();
        let drift = 0.3 * life * Vec2::from_angle(2.4 * spark + 3.0 * life) + vec2(0.3 * life * life, 0.0);
        let center = (middle + drift).extend(0.5 + 1.7 * life);
        diorama.wisps.push(Wisp::new(WispForm::Glow, center, 0.07, vec3(1.0, 0.5, 0.08), 2.0 * (1.0 - life)));
        let puff = (0.16 * seconds + spark / 6.0).fract();
        let center =
            middle.extend(0.7) + vec3(0.9 * puff * puff + 0.08 * (3.0 * spark).sin(), 0.0, 2.4 * puff);
        let opacity = 0.16 * (PI * puff).sin();
        diorama.wisps.push(Wisp::new(
            WispForm::Smoke,
            center,
            0.2 + 0.5 * puff,
            vec3(0.3, 0.28, 0.34),
            opacity,
        ));
    }
}

/// Over a few of the cells, whatever is on them, so that they tell nothing of what the mist hides.
pub fn firefly(cell: MapCell, seconds: f32) -> Option<Wisp> {
    let [pace, phase, turn, chance] = chances(cell);
    let time = seconds * (0.35 + 0.3 * pace) + 20.0 * phase;
    let brightness = (2.6 * time).sin();
    (chance < 0.08 && brightness > 0.0).then(|| {
        let wander = vec3(time.sin(), (0.7 * time + TAU * turn).cos(), 0.3 * (1.9 * time).sin());
        let center = place(cell).extend(0.9) + 0.9 * wander;
        Wisp::new(WispForm::Glow, center, 0.13, vec3(0.6, 1.0, 0.1), 1.5 * brightness)
    })
}
