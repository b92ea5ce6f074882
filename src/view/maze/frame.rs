//! What holds the board: a wooden tray with the poster on its back, and a lantern at each corner.

use std::f32::consts::PI;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::geometry::TILE_DEPTH;
use crate::render::Light;
use crate::render::diorama::{Diorama, Lamp, Material, Poster, Shape, Solid, Wisp, WispForm};
use crate::render::offscreen::Picture;

const BASE_DEPTH: f32 = 0.3;
/// How far the tray reaches beyond the tiles.
const RIM: f32 = 0.24;
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];
const WOOD: Light = vec3(0.26, 0.1, 0.035);
const BRASS: Light = vec3(0.24, 0.15, 0.05);

/// `side` is in tiles.
pub fn add_base(diorama: &mut Diorama, side: f32, poster: &Arc<Picture>) {
    let middle = -TILE_DEPTH - 0.5 * BASE_DEPTH;
    let size = Vec2::splat(side + 2.0 * RIM).extend(BASE_DEPTH);
    let tray = Solid::new(Shape::Box, Vec3::Z * middle, size, WOOD);
    diorama.solids.push(Solid { bevel: 0.07, gloss: 0.3, material: Material::Wood, ..tray });
    for corner in CORNERS {
        let center = (corner * (0.5 * side + RIM - 0.04)).extend(middle);
        let boss = Solid::new(Shape::Cylinder, center, vec3(0.46, 0.46, BASE_DEPTH + 0.1), BRASS);
        diorama.solids.push(Solid { bevel: 0.05, gloss: 0.8, ..boss });
    }
    diorama.poster = Some(Poster {
        picture: Arc::clone(poster),
        center: -Vec3::Z * (TILE_DEPTH + BASE_DEPTH + 0.01),
        size: Vec2::splat(side),
        turn: Quat::from_rotation_x(PI),
    });
}

pub fn add_lanterns(diorama: &mut Diorama, side: f32) {
    for corner in CORNERS {
        let place = corner * (0.5 * side + RIM - 0.04);
        let post = Solid::new(Shape::Cylinder, place.extend(0.08), vec3(0.1, 0.1, 0.4), BRASS);
        let bowl = Solid::new(Shape::Cone, place.extend(0.3), vec3(0.32, 0.32, 0.2), BRASS);
        let bowl = Solid { turn: Quat::from_rotation_x(PI), ..bowl };
        diorama.solids.extend([post, bowl].map(|part| Solid { gloss: 0.8, shadow: 0.0, ..part }));
        let flicker = (8.0 * diorama.seconds + corner.dot(vec2(1.0, 2.3))).sin();
        diorama.lamps.push(Lamp { place, reach: 2.6, strength: 0.34 + 0.03 * flicker });
        diorama.wisps.push(Wisp::new(WispForm::Glow, place.extend(0.5), 0.8, vec3(1.0, 0.3, 0.03), 0.45));
        diorama.wisps.push(Wisp::new(WispForm::Flame, place.extend(0.72), 0.22, vec3(1.0, 0.16, 0.01), 1.0));
    }
}
