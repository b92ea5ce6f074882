//! Where the parts of the HUD are, and the room that they leave for the glade.

use egui::{Align2, Pos2, Rect, Ui, Vec2, vec2};

use super::{guide, overview};
use crate::party::seek::tuning::MAX_CAMPERS;
use crate::ui::canvas::Canvas;
use crate::ui::handheld::{self, BUTTON_HEIGHT, GAP, Stage, cut_bottom, cut_left, cut_right, cut_top};
use crate::ui::theme::MARGIN;
use crate::ui::{self, page};

const CARD: Vec2 = vec2(118.0, 44.0);
const BEAR_CARD_WIDTH: f32 = 226.0;
const TOUCH_BEAR_CARD_WIDTH: f32 = 240.0;
const ORDERS_WIDTH: f32 = 132.0;
const ADVICE_HEIGHT: f32 = 40.0;
/// The camera keeps margins for a desktop's bars, so it is told of this many times the room that is free.
const MARGINS_ALLOWANCE: Vec2 = vec2(1.12, 1.28);

pub struct PlayLayout {
    /// Of the first camper. The others follow to its right.
    pub card: Rect,
    pub bear: Rect,
    /// The top left corner.
    pub legend: Pos2,
    /// Which of its corners is where.
    pub overview: (Align2, Pos2),
    pub stage: Stage,
    pub touch: Option<TouchPlaces>,
}

/// What takes the place of the keys.
pub struct TouchPlaces {
    /// For the help and the menu.
    pub pages: Rect,
    pub turns: Rect,
    pub attack: Rect,
    pub end: Rect,
    pub advice: Rect,
}

impl PlayLayout {
    pub fn new(ui: &Ui) -> Self {
        let window = ui::picture(ui);
        match Canvas::of(ui) {
            Canvas::Upright => Self::upright(window, page::room(ui)),
            _ if handheld::is_for_fingers(ui) => Self::wide(window, page::room(ui)),
            _ => Self::desktop(window, ui.max_rect().shrink2(vec2(MARGIN, 8.0))),
        }
    }

    fn desktop(window: Rect, mut room: Rect) -> Self {
        let mut top = cut_top(&mut room, CARD.y);
        Self {
            card: Rect::from_min_size(top.min, CARD),
            bear: cut_right(&mut top, BEAR_CARD_WIDTH),
            legend: room.min,
            overview: (Align2::RIGHT_TOP, room.right_top()),
            stage: Stage::whole(window),
            touch: None,
        }
    }

    fn wide(window: Rect, mut room: Rect) -> Self {
        let mut top = cut_top(&mut room, CARD.y);
        let bear = cut_right(&mut top, TOUCH_BEAR_CARD_WIDTH);
        let mut left = cut_left(&mut room, guide::LEGEND_SIZE.x);
        let legend = cut_top(&mut left, guide::LEGEND_SIZE.y).min;
        let advice = cut_bottom(&mut room, ADVICE_HEIGHT);
        let mut right = cut_right(&mut room, ORDERS_WIDTH);
        let touch = TouchPlaces {
            pages: cut_top(&mut right, BUTTON_HEIGHT),
            end: cut_bottom(&mut right, BUTTON_HEIGHT),
            attack: cut_bottom(&mut right, BUTTON_HEIGHT),
            turns: cut_bottom(&mut right, BUTTON_HEIGHT),
            advice,
        };
        let overview = (Align2::LEFT_BOTTOM, left.left_bottom());
        Self { card: first_card(top), bear, legend, overview, stage: stage(window, room), touch: Some(touch) }
    }

    fn upright(window: Rect, mut room: Rect) -> Self {
        let card = first_card(cut_top(&mut room, CARD.y));
        let mut head = cut_top(&mut room, CARD.y + GAP + guide::LEGEND_SIZE.y);
        let mut right = cut_right(&mut head, overview::WIDEST);
        let bear = cut_top(&mut head, CARD.y);
        let mut foot = cut_bottom(&mut room, BUTTON_HEIGHT);
        let turns = cut_left(&mut foot, ORDERS_WIDTH);
        let half = 0.5 * (foot.width() - GAP);
        let touch = TouchPlaces {
            pages: cut_top(&mut right, CARD.y),
            turns,
            attack: cut_left(&mut foot, half),
            end: foot,
            advice: cut_bottom(&mut room, ADVICE_HEIGHT),
        };
        let overview = (Align2::RIGHT_TOP, right.right_top());
        Self { card, bear, legend: head.min, overview, stage: stage(window, room), touch: Some(touch) }
    }
}

fn first_card(row: Rect) -> Rect {
    let width = (row.width() + GAP) / MAX_CAMPERS as f32 - GAP;
    Rect::from_min_size(row.min, vec2(width.min(CARD.x), CARD.y))
}

fn stage(window: Rect, free: Rect) -> Stage {
    Stage { window, free: free.scale_from_center2(MARGINS_ALLOWANCE) }
}
