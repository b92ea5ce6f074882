//! The game as solids and marbles: tiles with their walls, the spare, the arrows and the coin.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::easing::smooth;
use super::frame;
use super::geometry::{GAP, MARBLE_RADIUS, TILE_DEPTH, along, beside, place, rolled};
use super::maze_match::{BOUNCES, MazeMatch};
use super::motion::MatchMotion;
use crate::party::maze::{Direction, Entrance, MazeCell, MazePhase, MazeTile};
use crate::render::diorama::{
    Backdrop, Diorama, DioramaMarble, Lamp, Mark, MarkForm, Material, Shape, Solid, Wisp, WispForm,
};
use crate::render::offscreen::Picture;
use crate::render::{Camera, Light};

const TILE_WIDTH: f32 = 0.985;
const WALL_WIDTH: f32 = 0.17;
const WALL_HEIGHT: f32 = 0.24;
const COIN_RADIUS: f32 = 0.29;
const DROP_HEIGHT: f32 = 7.0;

const GOLD: Light = vec3(1.0, 0.6, 0.04);

/// What the tiles of one kind look like.
#[derive(Clone, Copy)]
struct Paint {
    floor: Light,
    wall: Light,
    wall_material: Material,
    wall_bevel: f32,
    glow: f32,
}

impl Paint {
    const HEDGED: Self = Self {
        floor: vec3(0.62, 0.5, 0.34),
        wall: vec3(0.07, 0.26, 0.055),
        wall_material: Material::Leaves,
        wall_bevel: 0.05,
        glow: 0.0,
    };
    /// Of the tiles that never move.
    const WALLED: Self = Self {
        floor: vec3(0.5, 0.42, 0.34),
        wall: vec3(0.11, 0.09, 0.24),
        wall_material: Material::Bricks,
        wall_bevel: 0.018,
        glow: 0.0,
    };

    /// For the spare, and the line that it would push.
    fn highlighted(self) -> Self {
        Self { floor: vec3(0.86, 0.76, 0.58), wall: vec3(0.17, 0.42, 0.06), glow: 0.1, ..self }
    }
}

/// All that one frame shows.
pub struct MazeScene<'a> {
    pub maze: &'a MazeMatch,
    pub camera: Camera,
    pub poster: &'a Arc<Picture>,
    /// The tile that a click would walk to.
    pub pointed_at: Option<MazeCell>,
    /// From 0, face up, to 1, with the poster up.
    pub flip: f32,
    /// For what moves by itself, such as the coin.
    pub seconds: f32,
    pub reduced_motion: bool,
}

impl MazeScene<'_> {
    pub fn diorama(&self) -> Diorama {
        let drift = if self.reduced_motion { 0.0 } else { self.seconds };
        let mut diorama = Diorama::new(self.camera, Backdrop::Clouds, drift);
        // Face down it leans toward the eye, and sways.
        let flip = smooth(self.flip);
        diorama.tilt = Quat::from_rotation_y(flip * (-0.16 + 0.08 * (0.6 * drift).sin()))
            * Quat::from_rotation_x(flip * (PI + 0.35));
        let side = f32::from(self.maze.game.board.side());
        if self.flip < 1.0 {
            add_board(&mut diorama, self.maze, self.pointed_at, drift);
            frame::add_lanterns(&mut diorama, side);
        }
        frame::add_base(&mut diorama, side, self.poster);
        diorama
    }
}

/// The point that a close camera should keep in sight.
pub fn focus(maze: &MazeMatch) -> Vec3 {
    match maze.game.phase {
        MazePhase::Pushing if !maze.is_scoring() => spare_place(maze),
        _ => place(&maze.game.board, maze.game.players[maze.active()].cell),
    }
}

fn add_board(diorama: &mut Diorama, maze: &MazeMatch, pointed_at: Option<MazeCell>, seconds: f32) {
    let game = &maze.game;
    let board = &maze.game.board;
    let tint = Light::from(maze.participants[maze.active()].character.color);
    let is_walking = game.phase == MazePhase::Walking && !matches!(maze.motion, MatchMotion::Slide(_));
    let is_choosing = game.phase == MazePhase::Pushing && !maze.is_scoring();
    let reachable = board.reachable(game.here());
    for cell in board.cells() {
        let mut paint = if cell.is_fixed() { Paint::WALLED } else { Paint::HEDGED };
        if is_walking && reachable.contains(cell) {
            let paleness = if pointed_at == Some(cell) { 0.85 } else { 0.42 };
            paint.floor = tint.lerp(Light::ONE, paleness);
            paint.glow = 0.25;
        } else if is_choosing && maze.held.entrance.moves(cell) {
            paint = paint.highlighted();
        }
        add_tile(diorama, board.tile(cell), tile_place(maze, cell), 0.0, paint);
    }
    let paint = if is_choosing { Paint::HEDGED.highlighted() } else { Paint::HEDGED };
    add_tile(diorama, maze.held.tile, spare_place(maze), maze.twist, paint);
    if is_choosing {
        add_arrows(diorama, maze);
    }
    add_marbles(diorama, maze, seconds);
    add_coin(diorama, maze, seconds);
}

/// How far a sliding line has yet to go, as a share.
fn slide(maze: &MazeMatch) -> Option<(Entrance, f32)> {
    let MatchMotion::Slide(entrance) = maze.motion else { return None };
    Some((entrance, 1.0 - smooth(maze.progress())))
}

fn tile_place(maze: &MazeMatch, cell: MazeCell) -> Vec3 {
    let board = &maze.game.board;
    let behind = slide(maze).filter(|(entrance, _)| entrance.moves(cell)).map(|(entrance, to_go)| {
        // The spare closes the gap before the line gives way.
        let tiles = to_go * (1.0 + GAP);
        along(entrance.way) * if cell == board.first_cell(entrance) { tiles } else { tiles.min(1.0) }
    });
    place(board, cell) - behind.unwrap_or_default()
}

/// It is carried round a square, so it never passes over the board.
fn spare_place(maze: &MazeMatch) -> Vec3 {
    let outward = Vec2::from_angle(maze.bearing);
    let reach = f32::from(maze.game.board.side() / 2) + 1.0 + GAP;
    let behind = slide(maze)
        .map(|(entrance, to_go)| along(entrance.way) * (to_go * (1.0 + GAP)).min(1.0) * (1.0 + GAP));
    (outward * (reach / outward.abs().max_element())).extend(0.0) - behind.unwrap_or_default()
}

/// What was pushed off leaps back over its line.
fn rider_place(maze: &MazeMatch, cell: MazeCell) -> Vec3 {
    let board = &maze.game.board;
    match slide(maze).filter(|&(entrance, _)| board.first_cell(entrance) == cell) {
        Some((entrance, to_go)) => {
            let from = place(board, board.first_cell(entrance.opposite()));
            place(board, cell).lerp(from, to_go) + Vec3::Z * (7.0 * to_go * (1.0 - to_go))
        }
        None => tile_place(maze, cell),
    }
}

fn add_tile(diorama: &mut Diorama, tile: MazeTile, center: Vec3, twist: f32, paint: Paint) {
    let turn = Quat::from_rotation_z(twist);
    // It goes by the tile's openings, since it must not change as the tile slides.
    let grain = Direction::CLOCKWISE
        .into_iter()
        .fold(0.0, |sum, way| 0.5 * sum + 0.37 * f32::from(tile.is_open(way)));
    let block = |at: Vec3, size: Vec3, color| Solid {
        turn,
        grain,
        ..Solid::new(Shape::Box, center + turn * at, size, color)
    };
    let floor = block(-0.5 * TILE_DEPTH * Vec3::Z, vec3(TILE_WIDTH, TILE_WIDTH, TILE_DEPTH), paint.floor);
    diorama.solids.push(Solid { glow: paint.glow, bevel: 0.015, material: Material::Paving, ..floor });
    let inset = 0.5 * (TILE_WIDTH - WALL_WIDTH);
    let mut wall = |at: Vec3, size: Vec2| {
        let sunk =
            block(at + (0.5 * WALL_HEIGHT - 0.02) * Vec3::Z, size.extend(WALL_HEIGHT + 0.04), paint.wall);
        diorama.solids.push(Solid {
            gloss: 0.0,
            bevel: paint.wall_bevel,
            material: paint.wall_material,
            ..sunk
        });
    };
    // Each side owns the corner that is clockwise from it, unless it is open and the next side's wall takes that.
    for way in Direction::CLOCKWISE {
        let outward = along(way);
        let onward = along(way.turned(1));
        if !tile.is_open(way) {
            let short = if tile.is_open(way.turned(3)) { 0.0 } else { WALL_WIDTH };
            let size = outward.abs() * WALL_WIDTH + onward.abs() * (TILE_WIDTH - short);
            wall(outward * inset + onward * (0.5 * short), size.truncate());
        } else if tile.is_open(way.turned(1)) {
            wall((outward + onward) * inset, Vec2::splat(WALL_WIDTH));
        }
    }
}

fn add_arrows(diorama: &mut Diorama, maze: &MazeMatch) {
    let board = &maze.game.board;
    let spare = spare_place(maze);
    for entrance in board.entrances().filter(|&entrance| Some(entrance) != maze.game.banned_entrance()) {
        let way = along(entrance.way).truncate();
        let place = beside(board, entrance) + 0.15 * way;
        let radius = 0.24 * (place.distance(spare.truncate()) - 0.5).clamp(0.0, 1.0);
        let arrow = Mark::new(MarkForm::Arrow, place, radius, vec3(1.0, 0.8, 0.3));
        diorama.marks.push(Mark { heading: way.to_angle(), ..arrow });
    }
}

fn add_marbles(diorama: &mut Diorama, maze: &MazeMatch, seconds: f32) {
    let players = &maze.game.players;
    for (index, (player, participant)) in players.iter().zip(&maze.participants).enumerate() {
        let mut foot = rider_place(maze, player.cell);
        let mut turn = participant.rotation;
        let mut radius = MARBLE_RADIUS;
        if let MatchMotion::Roll { player, way, .. } = maze.motion
            && player == index
        {
            let to_go = 1.0 - maze.progress();
            foot -= along(way) * to_go;
            turn = rolled(way, -to_go) * turn;
        } else if players.iter().filter(|other| other.cell == player.cell).count() > 1 {
            // Marbles that share a tile each take a corner of it.
            let corner = [vec2(-1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0)][index];
            radius = 0.19;
            foot += (corner * 0.16).extend(0.0);
        }
        let color = participant.character.color.into();
        let pattern = participant.character.pattern;
        diorama.marbles.push(DioramaMarble {
            center: foot + Vec3::Z * radius,
            radius,
            turn,
            color,
            pattern,
            brightness: 1.0,
        });
        if index == maze.active() {
            diorama.wisps.push(Wisp::new(WispForm::Pool, foot + 0.02 * Vec3::Z, 0.75, color, 0.4));
            let center = foot + Vec3::Z * (1.25 + 0.07 * (5.0 * seconds).sin());
            let pointer = Solid::new(Shape::Cone, center, vec3(0.3, 0.3, 0.42), color);
            diorama.solids.push(Solid {
                turn: Quat::from_rotation_x(PI),
                glow: 0.55,
                shadow: 0.0,
                ..pointer
            });
        }
    }
}

fn add_coin(diorama: &mut Diorama, maze: &MazeMatch, seconds: f32) {
    let game = &maze.game;
    let progress = maze.progress();
    let cell = if maze.is_scoring() { game.players[maze.active()].cell } else { game.treasure };
    let (height, size, spin) = match maze.motion {
        MatchMotion::Deal => return,
        MatchMotion::Wait if game.phase == MazePhase::Won => return,
        MatchMotion::Drop => (bounce(progress), 1.0, 2.0 * TAU * smooth(progress)),
        MatchMotion::Collect { .. } => {
            (2.2 * progress.sqrt(), 1.5 * (1.0 - progress.powi(4)), 2.0 * TAU * progress)
        }
        _ => (0.0, 1.0, 0.0),
    };
    let foot = rider_place(maze, cell);
    // It leans, so that its face shows from above too.
    let turn = Quat::from_rotation_z(2.2 * seconds + spin) * Quat::from_rotation_x(0.75);
    let center = foot + Vec3::Z * (COIN_RADIUS + height);
    for (radius, thickness, color) in [
        (1.0, 0.08, GOLD * vec3(0.6, 0.42, 0.3)),
        (0.8, 0.095, GOLD),
        (0.4, 0.12, GOLD * vec3(0.8, 0.62, 0.5)),
    ] {
        let size = size * Vec2::splat(2.0 * COIN_RADIUS * radius).extend(thickness);
        diorama.solids.push(Solid {
            turn,
            bevel: 0.02,
            gloss: 0.5,
            glow: 0.35,
            ..Solid::new(Shape::Cylinder, center, size, color)
        });
    }
    diorama.lamps.push(Lamp { place: foot.truncate(), reach: 1.5, strength: 0.15 / (1.0 + height) });
    diorama.marks.push(Mark::new(MarkForm::Ring, foot.truncate(), 0.33 * size.min(1.0), GOLD));
    for spark in (0..5_u8).map(f32::from) {
        let life = (0.6 * seconds + spark / 5.0).fract();
        let at = center + (Vec2::from_angle(2.5 * spark + seconds) * 0.3).extend(0.9 * life);
        let radius = 0.2 * size * (PI * life).sin();
        diorama.wisps.push(Wisp::new(WispForm::Sparkle, at, radius, vec3(1.0, 0.85, 0.35), 1.0));
    }
}

/// The coin's height: parabolas of one gravity between its strikes.
fn bounce(progress: f32) -> f32 {
    let gravity = DROP_HEIGHT / (BOUNCES[0] * BOUNCES[0]);
    let next = BOUNCES.iter().position(|&at| progress <= at).unwrap_or(BOUNCES.len() - 1);
    let last = next.checked_sub(1).map_or(-BOUNCES[0], |last| BOUNCES[last]);
    gravity * (progress - last) * (BOUNCES[next] - progress)
}
