//! The HUD's small map of the ground near the marble.
//! All that stands still is drawn when it is first shown, and a window slides over it.

use std::sync::{Arc, OnceLock};

use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Mesh, Painter, Pos2, Rect, Shape, Stroke, TextureHandle, TextureId, Ui, pos2, vec2,
};
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::paint;
use crate::ground::{DEADLY_HEIGHT, FIELD};
use crate::level::{Bump, Ring};
use crate::level_tools::relief::{self, Region};
use crate::render::Terrain;
use crate::ui::theme::{DANGER, GOOD, INK, MUTED, TEXT};
use crate::view::RaceView;

const UNITS_PER_TEXEL: f64 = 8.0;
/// The share of the window that lies behind the marble: more where the way may lead back.
const BEHIND: f64 = 0.22;
const BEHIND_WITH_RINGS: f64 = 0.36;
/// The heights, in units, at which a moving bump's contours are drawn.
const FOOT_HEIGHT: f64 = 8.0;
const SHOULDER_HEIGHT: f64 = 90.0;

pub struct Minimap {
    terrain: Arc<Terrain>,
    texture: OnceLock<TextureHandle>,
}

impl Minimap {
    pub fn new(terrain: Arc<Terrain>) -> Self {
        Self { terrain, texture: OnceLock::new() }
    }

    fn draw(&self) -> ColorImage {
        let size = (2.0 * FIELD / UNITS_PER_TEXEL).as_uvec2();
        let region = Region { center: DVec2::ZERO, units_per_pixel: UNITS_PER_TEXEL, size };
        let bytes = relief::draw(&self.terrain.level, &self.terrain.landscape.still(), region);
        ColorImage::from_rgba_premultiplied([size.x as usize, size.y as usize], &bytes)
    }

    fn texture(&self, ui: &Ui) -> TextureId {
        self.texture.get_or_init(|| ui.ctx().load_texture("minimap", self.draw(), Default::default())).id()
    }

    /// The whole field on its side, with the finish at the right. Returns where each place of it is drawn.
    pub fn show_whole(&self, ui: &Ui, rect: Rect) -> impl Fn(DVec2) -> Pos2 + use<> {
        let mut mesh = Mesh::with_texture(self.texture(ui));
        mesh.add_rect_with_uv(rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        for Vertex { uv, .. } in &mut mesh.vertices {
            *uv = pos2(uv.y, 1.0 - uv.x);
        }
        ui.painter().add(mesh);
        move |at| {
            let shares = (0.5 + 0.5 * at / FIELD).as_vec2();
            rect.clamp(rect.lerp_inside(vec2(shares.y, shares.x)))
        }
    }

    /// The field's width fills `rect`'s.
    pub fn show(
        &self,
        ui: &Ui,
        rect: Rect,
        view: &RaceView,
        others: impl IntoIterator<Item = (DVec3, Color32)>,
    ) {
        let marble = view.own();
        let rings = view.level.waypoints.rings();
        let length = 2.0 * FIELD.x * f64::from(rect.height() / rect.width());
        let behind = if rings.is_empty() { BEHIND } else { BEHIND_WITH_RINGS };
        let near = (marble.sample.position.y - behind * length).clamp(-FIELD.y, FIELD.y - length);
        let down_texture = |y: f64| (0.5 - 0.5 * y / FIELD.y) as f32;
        let part = Rect::from_min_max(pos2(0.0, down_texture(near + length)), pos2(1.0, down_texture(near)));
        ui.painter().image(self.texture(ui), rect, part, Color32::WHITE);

        let window = Window { painter: ui.painter_at(rect), rect, near, length };
        let seconds = view.ground_clock.between(view.share);
        for mover in self.terrain.landscape.movers() {
            window.show_moving(mover.bump_at(seconds));
        }
        if let Some(start) = self.terrain.level.start() {
            window.show_start(start);
        }
        window.show_rings(rings, marble.sample.rings_taken);

        for (other, color) in others {
            let place = window.place(other.xy());
            if rect.contains(place) {
                ui.painter().circle(place, 3.0, color, Stroke::new(1.0, INK));
            }
        }
        let place = rect.clamp(window.place(marble.sample.position.xy()));
        ui.painter().circle_filled(place, 5.5, INK);
        ui.painter().circle(place, 3.0, marble.entrant.paint(), Stroke::new(1.4, TEXT));
    }
}

/// The part of the field that is shown, on which all that changes in a race is drawn.
struct Window {
    /// It clips to `rect`.
    painter: Painter,
    rect: Rect,
    /// The y of its lower edge, and its length up the course.
    near: f64,
    length: f64,
}

impl Window {
    fn place(&self, at: DVec2) -> Pos2 {
        let shares = DVec2::new(0.5 + 0.5 * at.x / FIELD.x, 1.0 - (at.y - self.near) / self.length).as_vec2();
        self.rect.lerp_inside(vec2(shares.x, shares.y))
    }

    fn points(&self, units: f64) -> f32 {
        (units / self.length) as f32 * self.rect.height()
    }

    /// A hill as two contours, and a hollow with its deadly part inside it.
    fn show_moving(&self, bump: Bump) {
        let contour = |height: f64, fill: Color32, line: Stroke| {
            let closeness = (height / bump.height.abs()).sqrt();
            if closeness < 1.0 {
                let radius = self.points(bump.radius * (1.0 - closeness).sqrt());
                self.painter.circle(self.place(bump.center()), radius, fill, line);
            }
        };
        if bump.height < 0.0 {
            contour(FOOT_HEIGHT, TEXT.gamma_multiply(0.55), Stroke::new(1.0, INK));
            contour(SHOULDER_HEIGHT, TEXT, Stroke::new(0.7, MUTED));
        } else {
            contour(FOOT_HEIGHT, INK.gamma_multiply(0.3), Stroke::NONE);
            contour(-DEADLY_HEIGHT, paint(relief::PIT), Stroke::new(1.0, paint(relief::PIT_RIM)));
        }
    }

    fn show_start(&self, at: DVec2) {
        let corners =
            [vec2(0.0, -4.5), vec2(4.5, 3.5), vec2(-4.5, 3.5)].map(|corner| self.place(at) + corner);
        self.painter.add(Shape::convex_polygon(corners.to_vec(), TEXT, Stroke::new(1.0, INK)));
    }

    /// The next one is bold, and waits at the edge while it is beyond it. Until the last is taken, the finish is barred.
    fn show_rings(&self, rings: &[Ring], taken: usize) {
        let radius = |ring: &Ring| self.points(ring.radius).max(2.5);
        for (index, ring) in rings.iter().enumerate() {
            let color = if index < taken { INK.gamma_multiply(0.35) } else { INK };
            self.painter.circle_stroke(self.place(ring.center), radius(ring), Stroke::new(1.0, color));
        }
        let Some(next) = rings.get(taken) else { return };
        let bar =
            Rect::from_min_size(self.place(FIELD * DVec2::new(-1.0, 1.0)), vec2(self.rect.width(), 6.0));
        self.painter.rect_filled(bar, 0, TEXT);
        self.painter.extend(Shape::dashed_line(
            &[bar.left_center(), bar.right_center()],
            Stroke::new(6.0, DANGER),
            6.0,
            6.0,
        ));

        let center = self.rect.clamp(self.place(next.center));
        self.painter.circle(center, radius(next), GOOD.gamma_multiply(0.8), Stroke::new(2.5, INK));
        self.painter.circle_filled(center, 1.5, INK);
    }
}
