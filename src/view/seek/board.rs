//! A view as a tabletop: lit where the party sees, dim where it remembers, and dark elsewhere.
//! It holds the view on show and eases the figures and the camera toward it.

use egui::{Pos2, Rect, pos2};
use glam::{DVec2, UVec2, Vec2, Vec3, vec3};

use super::figures::{self, CAMPERS, FigurePose, light, place};
use crate::party::seek::grid::{Grid, MapCell};
use crate::party::seek::map::{Obstacles, Tile};
use crate::party::seek::sight::is_line_clear;
use crate::party::seek::view::CampersView;
use crate::render::Camera;
use crate::render::diorama::{Backdrop, Diorama, DioramaMarble, Shape, Solid};

/// The most cells that the camera takes in. On a larger map it follows the camper whose turn it is.
const FRAMED: Vec2 = Vec2::new(25.0, 19.0);
/// The cells that are drawn around the middle of the picture, each way.
const DRAWN: MapCell = MapCell::new(26, 15);
/// From the middle of the table toward the eye.
const TO_EYE: Vec3 = vec3(0.0, -0.56, 0.83);
/// Degrees.
const FOV: f64 = 30.0;
/// Figures cover all but 1/e of their way in this many seconds.
const EASING: f32 = 0.06;
const SETTLING_SECONDS: f32 = 1.2;

pub struct SeekBoard {
    view: CampersView,
    campers: Vec<FigurePose>,
    /// Only while it is seen.
    bear: Option<FigurePose>,
    focus: Vec2,
    since_change: f32,
}

impl SeekBoard {
    pub fn new(view: CampersView) -> Self {
        let campers = view.campers.iter().map(|camper| FigurePose::at(camper.cell, camper.facing)).collect();
        let mut board = Self { focus: place(view.camp), view, campers, bear: None, since_change: 0.0 };
        board.advance(SETTLING_SECONDS);
        board
    }

    pub fn view(&self) -> &CampersView {
        &self.view
    }

    pub fn show(&mut self, view: CampersView) {
        self.bear = view.bear().map(|bear| self.bear.unwrap_or(FigurePose::at(bear.cell, bear.facing)));
        self.view = view;
        self.since_change = 0.0;
    }

    pub fn is_settled(&self) -> bool {
        self.since_change >= SETTLING_SECONDS
    }

    pub fn advance(&mut self, seconds: f32) {
        self.since_change += seconds;
        let share = 1.0 - (-seconds / EASING).exp();
        for (pose, camper) in self.campers.iter_mut().zip(&self.view.campers) {
            pose.approach(FigurePose::at(camper.cell, camper.facing), share);
        }
        if let Some(bear) = self.view.bear() {
            let goal = FigurePose::at(bear.cell, bear.facing);
            self.bear.get_or_insert(goal).approach(goal, share);
        }
        if let Some(turn) = self.view.turn() {
            let share = 1.0 - (-seconds / (4.0 * EASING)).exp();
            self.focus = self.focus.lerp(self.campers[turn.camper].place, share);
        }
    }

    /// The middle of the map, and its size.
    fn bounds(&self) -> [Vec2; 2] {
        let size = self.view.ground.size();
        [0.5 * place(size - MapCell::new(1, 1)), place(size).abs()]
    }

    /// For a window of this shape.
    pub fn camera(&self, window: Rect) -> Camera {
        let [middle, size] = self.bounds();
        let framed = size.clamp(0.4 * FRAMED, FRAMED);
        let slack = 0.5 * (size - framed).max(Vec2::ZERO);
        // Perspective makes the near half larger, so the camera aims a little short.
        let target = self.focus.clamp(middle - slack, middle + slack).extend(0.0) - 0.5 * Vec3::Y;
        let distance = (2.06 * framed.y).max(2.16 * framed.x / window.aspect_ratio());
        Camera { eye: (target + TO_EYE * distance).as_dvec3(), target: target.as_dvec3(), fov: FOV }
    }

    fn lens(&self, window: Rect) -> crate::render::View {
        self.camera(window).view(UVec2::new(window.width() as u32, window.height() as u32).max(UVec2::ONE))
    }

    pub fn on_screen(&self, window: Rect, point: Vec3) -> Pos2 {
        let clip = self.lens(window).clip(point.as_dvec3()).as_vec3();
        window.center() + egui::vec2(clip.x, -clip.y) / clip.z * 0.5 * window.size()
    }

    /// The Bear stands taller than its cell, and a pointer on any of it means the Bear.
    pub fn cell_under(&self, window: Rect, pointer: Pos2) -> Option<MapCell> {
        let share = pos2(pointer.x / window.width(), pointer.y / window.height());
        let lens = self.lens(window);
        let ray = lens.ray(DVec2::new(share.x.into(), share.y.into()));
        let at_height = |height: f64| {
            let point = (lens.eye + ray * (height - lens.eye.z) / ray.z).round();
            MapCell::new(point.x as i32, -point.y as i32)
        };
        let bear = self.view.bear().map(|bear| bear.cell).filter(|&cell| cell == at_height(0.7));
        bear.or(Some(at_height(0.0))).filter(|&cell| self.view.ground.contains(cell))
    }

    pub fn diorama(&self, camera: Camera) -> Diorama {
        let mut diorama = Diorama::new(camera, Backdrop::NightForest, 0.0);
        let [middle, size] = self.bounds();
        let table =
            Solid::new(Shape::Box, middle.extend(-0.42), (size + 0.5).extend(0.6), light([20, 24, 44]));
        diorama.solids.push(Solid { bevel: 0.12, gloss: 0.0, shadow: 0.0, ..table });
        let corner = MapCell::new(camera.target.x as i32, -camera.target.y as i32) - DRAWN;
        for cell in Grid::filled(DRAWN * 2, ()).cells().map(|cell| cell + corner) {
            if let Some(tile) = self.view.ground.get(cell).flatten() {
                self.add_cell(cell, tile, &mut diorama.solids);
            }
        }
        self.add_figures(&mut diorama);
        diorama
    }

    fn add_cell(&self, cell: MapCell, tile: Tile, solids: &mut Vec<Solid>) {
        const MOONLIGHT: Vec3 = vec3(0.012, 0.022, 0.06);
        const LANTERN: Vec3 = vec3(2.1, 1.3, 0.95);
        let grass = light(if (cell.x + cell.y) % 2 == 0 { [112, 168, 86] } else { [98, 152, 78] });
        let grass = if self.is_in_lantern_light(cell) { grass * LANTERN } else { 0.62 * grass };
        let floor = Solid::new(Shape::Box, place(cell).extend(-0.08), vec3(0.98, 0.98, 0.16), grass);
        let is_in_sight = self.view.is_in_sight(cell);
        let parts =
            figures::scenery(cell, tile).into_iter().chain([Solid { bevel: 0.0, gloss: 0.0, ..floor }]);
        solids.extend(parts.map(|solid| match is_in_sight {
            true => solid,
            false => Solid { color: 0.13 * solid.color + MOONLIGHT, ..solid },
        }));
        if !tile.is_solid() && self.view.is_watched(cell) {
            let stroke = Solid {
                shape: Shape::Box,
                size: vec3(0.56, 0.06, 0.012),
                ..figures::disc(place(cell), 0.0, 0.0, [206, 48, 44])
            };
            let turned = |turn: f32| Solid { turn: glam::Quat::from_rotation_z(turn), ..stroke };
            solids.extend([1.0, -1.0].map(|side| turned(side * std::f32::consts::FRAC_PI_4)));
        }
    }

    /// In the sight of the camper whose turn it is.
    fn is_in_lantern_light(&self, cell: MapCell) -> bool {
        let view = &self.view;
        let is_blocked = |each: MapCell| {
            view.is_solid(each)
                || view.campers.iter().any(|camper| camper.is_up() && camper.cell == each)
                || view.bear().is_some_and(|bear| bear.cell == each)
        };
        view.turn().map(|turn| view.campers[turn.camper].viewer()).is_some_and(|viewer| {
            viewer.covers(cell) && view.is_in_sight(cell) && is_line_clear(viewer.cell, cell, is_blocked)
        })
    }

    fn add_figures(&self, diorama: &mut Diorama) {
        for (index, (camper, &pose)) in self.view.campers.iter().zip(&self.campers).enumerate() {
            let marble = figures::camper(index, pose);
            if camper.is_up() {
                diorama.marbles.push(marble);
                diorama.solids.push(figures::pointer(pose, CAMPERS[index].color));
            } else {
                diorama.marbles.push(DioramaMarble {
                    center: pose.place.extend(-0.16),
                    brightness: 0.35,
                    ..marble
                });
            }
            if self.view.turn().is_some_and(|turn| turn.camper == index) {
                diorama.solids.push(figures::disc(pose.place, 1.12, 0.04, [255, 250, 230]));
            }
        }
        match (self.bear, self.view.sighting) {
            (Some(pose), _) => diorama.solids.extend(figures::bear(pose)),
            (None, Some(last)) => {
                diorama.solids.extend(figures::paw_print(FigurePose::at(last.cell, last.facing)))
            }
            (None, None) => {}
        }
    }
}
