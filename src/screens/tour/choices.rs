//! What can be done with the chosen level and its cup, and the row of buttons that offers it.

use std::sync::Arc;

use egui::{Rect, Ui, vec2};

use crate::base::problem::RefusedFile;
use crate::screens::Route;
use crate::screens::rivals::FirstContest;
use crate::session::race_plan::{Mode, RacePlan};
use crate::store::leaderboards::FirstTable;
use crate::store::standing::Stop;
use crate::store::{author_runs, catalog};
use crate::ui::canvas::Canvas;
use crate::ui::form::Step;
use crate::ui::{keys, page};

const BUTTON_HEIGHT: f32 = 30.0;
const GAP: f32 = 5.0;
/// Before the first button that is about the whole cup.
const WIDE_GAP: f32 = 18.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Race,
    Practice,
    Watch,
    Records,
    Cup,
    CupWithRivals,
}

impl Choice {
    const ALL: [Self; 6] =
        [Self::Race, Self::Practice, Self::Watch, Self::Records, Self::Cup, Self::CupWithRivals];

    pub fn previous(mut self) -> Self {
        Step::Previous.cycle(&mut self, &Self::ALL);
        self
    }

    pub fn next(mut self) -> Self {
        Step::Next.cycle(&mut self, &Self::ALL);
        self
    }

    fn label(self) -> &'static str {
        match self {
            Self::Race => "Race",
            Self::Practice => "Practice",
            Self::Watch => "Watch",
            Self::Records => "Records",
            Self::Cup => "Whole cup",
            Self::CupWithRivals => "With rivals",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Race => "Race this level against the clock",
            Self::Practice => "Drive it without the clock",
            Self::Watch => "Watch the solver’s run",
            Self::Records => "See its ten best times",
            Self::Cup => "Race the cup’s five levels for a total",
            Self::CupWithRivals => "Race the cup against rivals, for a trophy",
        }
    }

    pub fn route(self, stop: Stop) -> Result<Route, RefusedFile> {
        let cup = &catalog::cups()[stop.cup];
        let entry = cup.entries[stop.level].clone();
        Ok(match self {
            Self::Race => Route::Race(RacePlan::level(entry)?),
            Self::Practice => Route::Race(RacePlan::level(entry)?.with_mode(Mode::Practice)),
            Self::Watch => {
                let mut run = author_runs::built_in(stop.built_in_index());
                run.level_name = entry.name;
                Route::Viewer(Arc::new(run))
            }
            Self::Records => Route::Records(FirstTable::Level(Box::new(entry))),
            Self::Cup => Route::Race(RacePlan::set(cup.clone())?),
            Self::CupWithRivals => Route::Rivals(FirstContest::Cup(stop.cup)),
        })
    }
}

/// That of [`show`].
pub fn height(canvas: Canvas) -> f32 {
    let row = canvas.target(BUTTON_HEIGHT);
    if canvas == Canvas::Upright { 2.0 * row + GAP } else { row }
}

/// In one row or, upright, in two. Returns the one that was clicked.
pub fn show(ui: &Ui, room: Rect, lit: Option<Choice>) -> Option<Choice> {
    let rects = match Canvas::of(ui) {
        Canvas::Upright => Vec::from_iter(page::cells(room, Choice::ALL.len(), 3, GAP)),
        Canvas::Full | Canvas::Sideways => in_a_row(ui, room),
    };
    let mut clicked = None;
    for (choice, rect) in Choice::ALL.into_iter().zip(rects) {
        if page::button(ui, rect, choice.label(), lit == Some(choice)) {
            clicked = Some(choice);
        }
    }
    clicked
}

/// Each button is as wide as its label, and a share of what is left.
fn in_a_row(ui: &Ui, row: Rect) -> Vec<Rect> {
    let widths = Choice::ALL.map(|choice| keys::width_of(ui.painter(), choice.label(), page::BUTTON_TEXT));
    let count = Choice::ALL.len() as f32;
    let spare = (row.width() - widths.iter().sum::<f32>() - WIDE_GAP - (count - 2.0) * GAP) / count;
    let mut corner = row.min;
    let mut rects = Vec::new();
    for (choice, width) in Choice::ALL.into_iter().zip(widths) {
        let rect = Rect::from_min_size(corner, vec2(width + spare, row.height()));
        corner.x = rect.right() + if choice.next() == Choice::Cup { WIDE_GAP } else { GAP };
        rects.push(rect);
    }
    rects
}
