//! Across the top: the chosen level's name and idea, and its medal times with the player's best among them.

use egui::{Align2, Color32, Mesh, Painter, Rect, Ui, vec2};

use super::Tour;
use crate::level::tour;
use crate::race::Time;
use crate::store::medals::Medal;
use crate::store::standing::LevelStanding;
use crate::ui::theme::{ACCENT, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, medal};

const LADDER_WIDTH: f32 = 160.0;
const RUNG_HEIGHT: f32 = 22.0;
const LADDER_PADDING: f32 = 8.0;
/// How far below the banner's top the sky is darkened for its words.
const SHADE_HEIGHT: f32 = 190.0;

impl Tour {
    pub(super) fn show_banner(&self, ui: &Ui, room: Rect) {
        let painter = ui.painter();
        shade_sky(painter, ui::picture(ui).with_max_y(room.top() + SHADE_HEIGHT));
        let listed = &self.stop.built_in().listed;
        let width = room.width() - LADDER_WIDTH - 22.0;
        let corner = room.min + vec2(8.0, 2.0);
        let mut caption =
            format!("{} · level {}", tour::cups()[self.stop.cup].name, self.stop.built_in_index() + 1);
        if let Some(total) = self.standing.cups[self.stop.cup].best_total {
            caption += &format!(" · {}total {total}", if self.canvas.is_phone() { "" } else { "best " });
        }
        let size = if self.canvas.is_phone() {
            ui::size_to_fit(painter, &caption, 13.0, width + 10.0)
        } else {
            13.0
        };
        ui::text(painter, corner, Align2::LEFT_TOP, &caption, size, TEXT);
        let size = ui::size_to_fit(painter, &listed.name, 40.0, width);
        let name_width = ui::keys::width_of(painter, &listed.name, size);
        ui::headline(painter, corner + vec2(0.5 * name_width, 39.0), &listed.name, size, ACCENT);
        let about = painter.layout(listed.about.clone().unwrap_or_default(), ui::font(14.0), TEXT, width);
        let about_corner = corner + vec2(0.0, 66.0);
        for outline in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.5), vec2(1.0, 1.5)] {
            painter.galley_with_override_text_color(about_corner + outline, about.clone(), INK);
        }
        painter.galley(about_corner, about, TEXT);
        show_ladder(painter, room, self.standing.at(self.stop));
    }
}

/// Darkest at the top, and easing out to nothing.
fn shade_sky(painter: &Painter, rect: Rect) {
    const STRENGTHS: [f32; 5] = [0.66, 0.6, 0.42, 0.14, 0.0];
    let mut mesh = Mesh::default();
    for (row, strength) in (0_u32..).zip(STRENGTHS) {
        let down = row as f32 / (STRENGTHS.len() - 1) as f32;
        for across in [0.0, 1.0] {
            mesh.colored_vertex(ui::within(rect, across, down), INK.gamma_multiply(strength));
        }
        if row > 0 {
            mesh.add_triangle(2 * row - 2, 2 * row - 1, 2 * row);
            mesh.add_triangle(2 * row - 1, 2 * row, 2 * row + 1);
        }
    }
    painter.add(mesh);
}

/// In the top right corner of `room`, the fastest first.
fn show_ladder(painter: &Painter, room: Rect, standing: &LevelStanding) {
    let size = vec2(LADDER_WIDTH, 5.0 * RUNG_HEIGHT + 2.0 * LADDER_PADDING);
    let plate = Align2::RIGHT_TOP.align_size_within_rect(size, room);
    ui::plate(painter, plate);
    let inner = plate.shrink(LADDER_PADDING);
    let rung = |row: usize| {
        Rect::from_min_size(inner.min + vec2(0.0, row as f32 * RUNG_HEIGHT), vec2(inner.width(), RUNG_HEIGHT))
    };
    let own_row = Medal::BEST_FIRST.len() - standing.medal_count();
    painter.rect_filled(rung(own_row), 7, RAISED);
    show_rung(painter, rung(own_row), "Your best", standing.best, TEXT);
    for (index, medal) in Medal::BEST_FIRST.into_iter().enumerate() {
        let is_earned = index >= own_row;
        let rect = rung(if is_earned { index + 1 } else { index });
        medal::draw(painter, rect.left_center() + vec2(14.0, 0.0), 8.5, medal, is_earned);
        let color = if is_earned { medal::color(medal) } else { MUTED };
        show_rung(
            painter,
            rect.with_min_x(rect.left() + 23.0),
            medal.name(),
            standing.medals.time(medal),
            color,
        );
    }
}

fn show_rung(painter: &Painter, rect: Rect, label: &str, time: Option<Time>, color: Color32) {
    let rect = rect.shrink2(vec2(6.0, 0.0));
    let time = time.map_or("–".to_owned(), |time| time.to_string());
    ui::text(painter, rect.left_center(), Align2::LEFT_CENTER, label, 13.0, color);
    ui::text(painter, rect.right_center(), Align2::RIGHT_CENTER, &time, 13.0, color);
}
