//! The rows of every table of results: a race's, a cup's, a set's totals and the best times.

use egui::{Align2, Color32, Ui, vec2};

use super::Entrant;
use crate::ui::theme::{ACCENT, MUTED, RAISED, TEXT};
use crate::ui::{self, fitted_text, text};

/// Between a row's ends and its words.
pub const INSET: f32 = 8.0;
const PLACE_WIDTH: f32 = 28.0;
const BADGE_WIDTH: f32 = 28.0;
const BADGE_RADIUS: f32 = 10.0;

#[derive(Clone, Copy)]
pub struct RowSize {
    pub height: f32,
    pub text: f32,
}

impl RowSize {
    pub const SMALL: Self = Self { height: 16.0, text: 14.0 };
    pub const USUAL: Self = Self { height: 22.0, text: 16.0 };
    pub const LARGE: Self = Self { height: 29.0, text: 23.0 };
}

/// One of the columns to the right of the name.
pub struct Figure {
    pub words: String,
    /// Where it ends, in points from the right of the row.
    pub from_right: f32,
    pub size: f32,
    pub color: Color32,
}

pub struct TableRow<'a> {
    pub size: RowSize,
    /// From 1.
    pub place: Option<usize>,
    /// Whose marble is shown before the name.
    pub badge: Option<&'a Entrant>,
    pub name: &'a str,
    /// The player's own row is.
    pub is_lit: bool,
}

impl<'a> TableRow<'a> {
    pub fn named(name: &'a str, size: RowSize) -> Self {
        Self { size, place: None, badge: None, name, is_lit: false }
    }

    pub fn of_entrant(place: usize, entrant: &'a Entrant, is_lit: bool) -> Self {
        Self { size: RowSize::USUAL, place: Some(place), badge: Some(entrant), name: &entrant.name, is_lit }
    }

    /// A figure in the size and the colour of the name.
    pub fn figure(&self, words: impl ToString, from_right: f32) -> Figure {
        Figure { words: words.to_string(), from_right, size: self.size.text, color: self.color() }
    }

    /// Fills a panel from side to side. The name is cut short where it would reach the figures.
    pub fn show(&self, ui: &mut Ui, figures: &[Figure]) {
        let strip = ui::strip(ui, self.size.height);
        let painter = ui.painter();
        if self.is_lit {
            painter.rect_filled(strip.expand2(vec2(0.0, 2.0)), 8, RAISED);
        }
        let mut name_at = strip.left_center();
        if let Some(place) = self.place {
            let center = name_at + vec2(PLACE_WIDTH / 2.0, 0.0);
            text(painter, center, Align2::CENTER_CENTER, &place.to_string(), self.size.text, self.color());
            name_at.x += PLACE_WIDTH;
        } else {
            name_at.x += INSET;
        }
        if let Some(entrant) = self.badge {
            entrant.show_badge(painter, name_at + vec2(BADGE_RADIUS + 1.0, 0.0), BADGE_RADIUS);
            name_at.x += BADGE_WIDTH;
        }
        let mut figures_left = strip.right();
        for Figure { words, from_right, size, color } in figures {
            let end = strip.right_center() - vec2(*from_right, 0.0);
            let drawn = text(painter, end, Align2::RIGHT_CENTER, words, *size, *color);
            figures_left = figures_left.min(drawn.left());
        }
        let width = figures_left - INSET - name_at.x;
        fitted_text(painter, name_at, Align2::LEFT_CENTER, self.name, self.size.text, self.color(), width);
    }

    fn color(&self) -> Color32 {
        if self.is_lit { ACCENT } else { TEXT }
    }
}

/// The names of the columns, each with where it ends.
pub fn show_headings(ui: &mut Ui, headings: &[(&str, f32)]) {
    let strip = ui::strip(ui, 15.0);
    for &(heading, from_right) in headings {
        text(
            ui.painter(),
            strip.right_center() - vec2(from_right, 0.0),
            Align2::RIGHT_CENTER,
            heading,
            12.0,
            MUTED,
        );
    }
}
