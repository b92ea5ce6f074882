//! The camera that follows the action. It takes in all that the turn is about, and moves only when it must,
//! so that the cell under the pointer stays there.

use egui::{Pos2, Rect};
use glam::{DVec2, UVec2, Vec2, Vec3, vec3};

use super::figures::{cell_at, place};
use crate::party::seek::grid::MapCell;
use crate::party::seek::view::CampersView;
use crate::render::{Camera, View};
use crate::ui::handheld::Stage;

/// The fewest cells that it takes in.
const CLOSEST: Vec2 = Vec2::new(11.0, 9.0);
/// It closes in once it takes in this many cells more than it needs.
const SLACK: f32 = 3.0;
/// A Bear that is more cells than this from the camper in turn is left to the map.
const BEAR_RANGE: i32 = 10;
/// From the middle of the picture toward the eye.
const TO_EYE: Vec3 = vec3(0.0, -0.574, 0.819);
/// Degrees.
const FOV: f64 = 30.0;
/// The eye's distance for each cell that has to fit between the bars, and across a square window.
const DISTANCE_PER_ROW: f32 = 2.02;
const DISTANCE_PER_COLUMN: f32 = 2.3;

/// A rectangle of the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub middle: Vec2,
    size: Vec2,
}

impl Patch {
    pub fn at(cell: MapCell) -> Self {
        Self { middle: place(cell), size: Vec2::ONE }
    }

    fn with(self, other: Self) -> Self {
        let low = (self.middle - 0.5 * self.size).min(other.middle - 0.5 * other.size);
        let high = (self.middle + 0.5 * self.size).max(other.middle + 0.5 * other.size);
        Self { middle: low.midpoint(high), size: high - low }
    }

    /// From the north-west, and no more than `reach` from the middle.
    pub fn cells(self, reach: MapCell) -> impl Iterator<Item = MapCell> {
        let half = (0.5 * self.size).min(place(reach).abs()) * Vec2::new(1.0, -1.0);
        let [first, last] = [self.middle - half, self.middle + half].map(cell_at);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| MapCell::new(x, y)))
    }

    pub fn lerp(self, goal: Self, share: f32) -> Self {
        Self { middle: self.middle.lerp(goal.middle, share), size: self.size.lerp(goal.size, share) }
    }

    /// What to take in first.
    pub fn opening(view: &CampersView) -> Self {
        let needed = action(view).unwrap_or(Self::at(view.camp));
        Self { size: needed.size.max(CLOSEST), ..needed }
    }

    /// What to take in after this. Only a new turn brings it closer.
    pub fn following(self, view: &CampersView, is_new_turn: bool) -> Self {
        let Some(needed) = action(view) else { return self };
        let least = needed.size.max(CLOSEST);
        let is_too_wide = is_new_turn && (self.size - least).max_element() >= SLACK;
        let size = if is_too_wide { least } else { self.size.max(least) };
        let play = 0.5 * (size - needed.size);
        let nearest = self.middle.clamp(needed.middle - play, needed.middle + play);
        let is_recentred = is_new_turn && (is_too_wide || nearest != self.middle);
        Self { middle: if is_recentred { needed.middle } else { nearest }, size }
    }

    pub fn camera(self, stage: Stage) -> Camera {
        let free = stage.free.size() / stage.window.height();
        let distance =
            (DISTANCE_PER_ROW * self.size.y / free.y).max(DISTANCE_PER_COLUMN * self.size.x / free.x);
        // Perspective makes the near half larger, so the camera aims a little short.
        let target = (self.middle - 0.05 * self.size * Vec2::Y).extend(0.0);
        stage.aim(Camera {
            eye: (target + TO_EYE * distance).as_dvec3(),
            target: target.as_dvec3(),
            fov: FOV,
        })
    }
}

/// The camper in turn with all its walks and the Bear, or else the Bear with the camper who is nearest to it.
fn action(view: &CampersView) -> Option<Patch> {
    let bear = view.sighting.filter(|bear| !bear.is_stale).map(|bear| bear.cell);
    let is_near_bear =
        |cell: MapCell| bear.is_some_and(|bear| bear.distance_squared(cell) <= BEAR_RANGE.pow(2));
    let mut cells = Vec::new();
    if let Some(turn) = view.turn() {
        let own = view.campers[turn.camper].cell;
        cells.extend(view.walks(turn.camper, own, turn.steps_left).reached());
        cells.extend(bear.filter(|_| is_near_bear(own)));
    } else {
        let bear = bear?;
        let standing = view.campers.iter().filter(|camper| camper.is_up()).map(|camper| camper.cell);
        cells.push(bear);
        cells.extend(
            standing.min_by_key(|&cell| bear.distance_squared(cell)).filter(|&cell| is_near_bear(cell)),
        );
    }
    // The Bear's head stands over the cell behind it.
    let head = bear.filter(|bear| cells.contains(bear)).map(|bear| bear - MapCell::new(0, 1));
    cells.into_iter().chain(head).map(Patch::at).reduce(Patch::with)
}

/// Between points of the window and points of the table.
pub struct Projection {
    view: View,
    window: Rect,
}

impl Projection {
    pub fn new(camera: Camera, window: Rect) -> Self {
        let size = UVec2::new(window.width() as u32, window.height() as u32).max(UVec2::ONE);
        Self { view: camera.view(size), window }
    }

    pub fn on_screen(&self, point: Vec3) -> Pos2 {
        let clip = self.view.clip(point.as_dvec3()).as_vec3();
        self.window.center() + egui::vec2(clip.x, -clip.y) / clip.z * 0.5 * self.window.size()
    }

    /// Where the line of sight through a point of the window is this high.
    pub fn under(&self, pointer: Pos2, height: f64) -> Vec2 {
        let share = (pointer - self.window.min) / self.window.size();
        let ray = self.view.ray(DVec2::new(share.x.into(), share.y.into()));
        (self.view.eye + ray * (height - self.view.eye.z) / ray.z).truncate().as_vec2()
    }

    /// All the floor that is in the picture, and this many cells round it.
    pub fn floor(&self, margin: f32) -> Patch {
        let corner = |pointer| Patch { middle: self.under(pointer, 0.0), size: Vec2::splat(2.0 * margin) };
        corner(self.window.left_top())
            .with(corner(self.window.right_top()))
            .with(corner(self.window.left_bottom()))
    }
}
