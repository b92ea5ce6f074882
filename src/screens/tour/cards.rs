//! The plate at the foot: a card for each level of the chosen cup, with its picture, best time and medal.

use egui::epaint::RectShape;
use egui::text::LayoutJob;
use egui::{
    Align, Align2, Color32, Painter, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui,
    pos2, vec2,
};

use super::choices::Choice;
use super::{Click, Focus, Tour, choices};
use crate::platform::job::JobCache;
use crate::platform::job::Wake;
use crate::store::standing::{LevelStanding, Stop};
use crate::ui::canvas::{Canvas, SMALLEST_TEXT};
use crate::ui::theme::{ACCENT, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, medal, touch};
use crate::view::level_picture;

const PADDING: f32 = 12.0;
const GAP: f32 = 9.0;
const CORNER: u8 = 8;
const NAME_HEIGHT: f32 = 26.0;
/// Upright, where a long name takes two lines.
const TALL_NAME_HEIGHT: f32 = 38.0;
/// In pixels. Pictures are made in steps of width, so that dragging the window's edge does not remake them.
const WIDTH_STEP: usize = 96;
const WIDEST_PICTURE: usize = 480;
/// In points: the narrowest with room for a time and a medal side by side.
const SMALLEST_PICTURE: f32 = 78.0;
/// The whole Tour in one size, and some to spare.
const PICTURES_KEPT: usize = 35;
/// Of a card that is neither chosen nor pointed at.
const DIMMED: Color32 = Color32::from_gray(205);

pub struct Cards {
    pictures: JobCache<(Stop, usize), TextureHandle>,
}

impl Cards {
    pub fn new(wake: &Wake) -> Self {
        Self { pictures: JobCache::new(PICTURES_KEPT, wake) }
    }

    /// `None` until it has been drawn.
    fn picture(&mut self, ui: &Ui, stop: Stop, points_wide: f32) -> Option<egui::TextureId> {
        let pixels = (points_wide * ui.pixels_per_point()) as usize + 1;
        let width = pixels.next_multiple_of(WIDTH_STEP).min(WIDEST_PICTURE);
        let context = ui.ctx().clone();
        let draw = move || {
            context.load_texture(
                "level",
                level_picture::draw(&stop.built_in().level, width),
                TextureOptions::LINEAR,
            )
        };
        self.pictures.get((stop, width), draw).map(|texture| texture.id())
    }
}

impl Tour {
    /// The plate stands on the foot of `room`.
    pub(super) fn show_cards(&mut self, ui: &Ui, room: Rect) -> Option<Click> {
        let count = self.standing.cups[self.stop.cup].levels.len();
        let pitch = (room.width() - 2.0 * PADDING + GAP) / count as f32;
        let size = vec2(1.0, 1.0 / level_picture::ASPECT) * (pitch - GAP);
        let buttons_height = choices::height(self.canvas);
        let plate =
            room.with_min_y(room.bottom() - size.y - self.name_height() - buttons_height - 2.0 * PADDING);
        ui::plate(ui.painter(), plate);
        let inner = plate.shrink(PADDING);
        let mut click = None;
        for level in 0..count {
            let rect = Rect::from_min_size(inner.min + vec2(level as f32 * pitch, 0.0), size);
            if self.show_card(ui, Stop { level, ..self.stop }, rect) {
                click = Some(Click::Level(level));
            }
        }
        let lit = match self.focus {
            Focus::Choice(choice) => Some(choice),
            _ => touch::is_in_use(ui).then_some(Choice::Race),
        };
        let chosen = choices::show(ui, inner.with_min_y(inner.bottom() - buttons_height), lit);
        click.or(chosen.map(|choice| Click::Press(Focus::Choice(choice))))
    }

    fn name_height(&self) -> f32 {
        if self.canvas == Canvas::Upright { TALL_NAME_HEIGHT } else { NAME_HEIGHT }
    }

    /// `rect` is the picture's. Returns whether the card was clicked.
    fn show_card(&mut self, ui: &Ui, stop: Stop, rect: Rect) -> bool {
        let whole = rect.with_max_y(rect.bottom() + self.name_height() - 4.0);
        let response = ui.interact(whole, ui.scope_id().with(("card", stop.level)), Sense::CLICK);
        let is_chosen = stop == self.stop;
        let painter = ui.painter();
        match self.cards.picture(ui, stop, rect.width()) {
            Some(picture) => {
                let tint = if is_chosen || response.hovered() { Color32::WHITE } else { DIMMED };
                let all_of_it = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
                painter.add(RectShape::filled(rect, CORNER, tint).with_texture(picture, all_of_it));
            }
            None => drop(painter.rect_filled(rect, CORNER, RAISED)),
        }
        if is_chosen {
            let color = if self.focus == Focus::Levels { ACCENT } else { MUTED };
            painter.rect_stroke(rect, CORNER, Stroke::new(3.0, color), StrokeKind::Outside);
        }
        show_result(painter, rect, self.standing.at(stop));
        let name = &stop.built_in().listed.name;
        let color = if is_chosen { ACCENT } else { TEXT };
        let width = rect.width() + 0.5 * GAP;
        let at = rect.center_bottom() + vec2(0.0, 0.5 * NAME_HEIGHT);
        if self.canvas == Canvas::Upright {
            let mut job = LayoutJob::simple(name.clone(), ui::font(SMALLEST_TEXT), color, width);
            job.halign = Align::Center;
            painter.galley(at - vec2(0.0, 8.0), painter.layout_job(job), color);
        } else {
            ui::text(
                painter,
                at,
                Align2::CENTER_CENTER,
                name,
                self.canvas.legible(ui::size_to_fit(painter, name, 13.0, width)),
                color,
            );
        }
        response.clicked()
    }
}

fn show_result(painter: &Painter, picture: Rect, standing: &LevelStanding) {
    if let Some(best) = standing.best {
        let backing = painter.add(egui::Shape::Noop);
        let at = picture.left_bottom() + vec2(8.0, -12.0);
        let words = ui::text(painter, at, Align2::LEFT_CENTER, &best.to_string(), 12.0, TEXT);
        painter.set(backing, RectShape::filled(words.expand2(vec2(4.0, 1.0)), 5, INK.gamma_multiply(0.8)));
    }
    if let Some(earned) = standing.medal() {
        // On a small picture the time takes all of the foot.
        let down =
            if picture.width() < SMALLEST_PICTURE { picture.top() + 14.0 } else { picture.bottom() - 14.0 };
        let center = pos2(picture.right() - 14.0, down);
        painter.circle_filled(center, 11.5, INK);
        medal::draw(painter, center, 10.0, earned, true);
    }
}
