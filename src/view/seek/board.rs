//! A view as a glade at night. It holds the view on show, and eases the figures, the light and the camera toward it.

use egui::{Pos2, Rect};
use glam::{Vec2, Vec3};

use super::camera::{Patch, Projection};
use super::figures::{self, CAMPERS, CROSS, FigurePose, PAW, cell_at, light, place};
use super::glade::{Glade, REACH};
use super::scenery;
use crate::party::seek::grid::MapCell;
use crate::party::seek::view::CampersView;
use crate::render::Camera;
use crate::render::diorama::{Backdrop, Diorama, DioramaMarble, Lamp, Lawn, Mark, MarkForm};
use crate::ui::handheld::Stage;

/// Each covers all but 1/e of its way in this many seconds.
const FIGURE_EASING: f32 = 0.06;
const LIGHT_EASING: f32 = 0.1;
const CAMERA_EASING: f32 = 0.22;
const SETTLING_SECONDS: f32 = 1.4;
/// Things this many cells outside the picture still reach into it.
const OVERHANG: f32 = 1.2;

pub struct SeekBoard {
    view: CampersView,
    campers: Vec<FigurePose>,
    /// Only while it is seen.
    bear: Option<FigurePose>,
    glade: Glade,
    /// What the camera takes in, and what it is on its way to.
    framed: Patch,
    goal: Patch,
    since_change: f32,
    /// For what moves only for show. `None` with reduced motion.
    seconds: Option<f32>,
}

impl SeekBoard {
    pub fn new(view: CampersView) -> Self {
        let campers = view.campers.iter().map(|camper| FigurePose::at(camper.cell, camper.facing)).collect();
        let goal = Patch::opening(&view);
        let mut glade = Glade::default();
        glade.show(&view, cell_at(goal.middle));
        let mut board =
            Self { view, campers, bear: None, glade, framed: goal, goal, since_change: 0.0, seconds: None };
        board.advance(SETTLING_SECONDS, true);
        board
    }

    pub fn view(&self) -> &CampersView {
        &self.view
    }

    pub fn show(&mut self, view: CampersView) {
        let turn_of = |view: &CampersView| view.turn().map(|turn| turn.camper);
        self.goal = self.goal.following(&view, turn_of(&view) != turn_of(&self.view));
        self.glade.show(&view, cell_at(self.goal.middle));
        self.bear = view.bear().map(|bear| self.bear.unwrap_or(FigurePose::at(bear.cell, bear.facing)));
        self.view = view;
        self.since_change = 0.0;
    }

    pub fn is_settled(&self) -> bool {
        self.since_change >= SETTLING_SECONDS
    }

    /// With reduced motion only the figures move: the camera cuts, and the light switches.
    pub fn advance(&mut self, seconds: f32, reduced_motion: bool) {
        self.since_change += seconds;
        self.seconds = (!reduced_motion).then(|| self.seconds.unwrap_or(0.0) + seconds);
        let share = |easing: f32| 1.0 - (-seconds / easing).exp();
        for (pose, camper) in self.campers.iter_mut().zip(&self.view.campers) {
            pose.approach(FigurePose::at(camper.cell, camper.facing), share(FIGURE_EASING));
        }
        if let Some(bear) = self.view.bear() {
            let goal = FigurePose::at(bear.cell, bear.facing);
            self.bear.get_or_insert(goal).approach(goal, share(FIGURE_EASING));
        }
        self.glade.approach(if reduced_motion { 1.0 } else { share(LIGHT_EASING) });
        self.framed =
            if reduced_motion { self.goal } else { self.framed.lerp(self.goal, share(CAMERA_EASING)) };
    }

    pub fn camera(&self, stage: Stage) -> Camera {
        self.framed.camera(stage)
    }

    /// The cell in the middle of the picture.
    pub fn middle(&self) -> MapCell {
        cell_at(self.goal.middle)
    }

    pub fn on_screen(&self, stage: Stage, point: Vec3) -> Pos2 {
        Projection::new(self.camera(stage), stage.window).on_screen(point)
    }

    /// The Bear stands taller than its cell, and a pointer on any of it means the Bear.
    pub fn cell_under(&self, stage: Stage, pointer: Pos2) -> Option<MapCell> {
        let projection = Projection::new(self.camera(stage), stage.window);
        let at_height = |height| cell_at(projection.under(pointer, height));
        let bear = self.view.bear().map(|bear| bear.cell).filter(|&cell| cell == at_height(0.7));
        bear.or(Some(at_height(0.0))).filter(|&cell| self.view.ground.contains(cell))
    }

    pub fn is_watched(&self, cell: MapCell) -> bool {
        self.glade.cells.get(&cell).is_some_and(|known| known.is_watched)
    }

    pub fn diorama(&self, camera: Camera, window: Rect) -> Diorama {
        let projection = Projection::new(camera, window);
        let in_picture = projection.floor(OVERHANG);
        let middle = cell_at(projection.under(window.center(), 0.0));
        let mut lawn = Lawn { middle: place(middle).as_ivec2(), cells: Vec::new() };
        let mut diorama = Diorama::new(camera, Backdrop::Clouds, self.seconds.unwrap_or(0.0));
        for cell in in_picture.cells(REACH) {
            if let Some(known) = self.glade.cells.get(&cell) {
                lawn.cells.push((place(cell).as_ivec2(), known.light));
                scenery::add_cell(&mut diorama, cell, known.tile);
                diorama.marks.extend(
                    known.is_watched.then(|| Mark::new(MarkForm::Cross, place(cell), 0.22, light(CROSS))),
                );
            } else if !self.view.ground.contains(cell) {
                scenery::add_deep_forest(&mut diorama, cell);
            }
            diorama.wisps.extend(self.seconds.and_then(|seconds| scenery::firefly(cell, seconds)));
        }
        self.add_campers(&mut diorama);
        self.add_bear(&mut diorama);
        Diorama { backdrop: Backdrop::Lawn(lawn), ..diorama }
    }

    fn add_campers(&self, diorama: &mut Diorama) {
        for (index, (camper, &pose)) in self.view.campers.iter().zip(&self.campers).enumerate() {
            let marble = figures::camper(index, pose);
            if camper.is_up() {
                diorama.marbles.push(marble);
                diorama.marks.push(figures::pointer(pose, CAMPERS[index].color));
            } else {
                diorama.marbles.push(DioramaMarble {
                    center: pose.place.extend(-0.16),
                    brightness: 0.35,
                    ..marble
                });
            }
            if self.view.turn().is_some_and(|turn| turn.camper == index) {
                diorama.marks.push(Mark::new(MarkForm::Ring, pose.place, 0.56, light([255, 250, 230])));
                diorama.lamps.push(Lamp { place: pose.place, reach: 2.2, strength: 0.3 });
            }
        }
    }

    fn add_bear(&self, diorama: &mut Diorama) {
        match (self.bear, self.view.sighting) {
            (Some(pose), _) => {
                diorama.solids.extend(figures::bear(pose, diorama.seconds));
                diorama.marks.push(Mark::new(MarkForm::Ring, pose.place, 0.66, light(PAW)));
            }
            (None, Some(last)) => {
                let heading = Vec2::to_angle(place(last.facing.offset()));
                diorama
                    .marks
                    .push(Mark { heading, ..Mark::new(MarkForm::Paw, place(last.cell), 0.46, light(PAW)) });
            }
            (None, None) => {}
        }
    }
}
