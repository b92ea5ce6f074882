//! The room that each page leaves for the board, and where the HUD for fingers has its parts.

use egui::{Rect, Ui, vec2};

use super::{hud, setup};
use crate::ui::canvas::Canvas;
use crate::ui::handheld::{
    self, BUTTON_HEIGHT, GAP, SetupPage, Stage, cut_bottom, cut_left, cut_right, cut_top,
};
use crate::ui::{self, page};

/// The share of a desktop window's height that is under each of the bars at its top and its foot.
const BAR_SHARE: f32 = 0.08;
const BUTTONS_WIDTH: f32 = 140.0;
const MENU_WIDTH: f32 = 76.0;
const LINE_HEIGHT: f32 = 18.0;

pub struct TouchLayout {
    pub cards: Vec<Rect>,
    pub clock: Rect,
    pub status: Rect,
    pub hint: Rect,
    pub menu: Rect,
    pub turn: Rect,
    /// For the push, and then for the end of the turn.
    pub confirm: Rect,
    board: Rect,
}

impl TouchLayout {
    pub fn new(ui: &Ui, players: usize) -> Self {
        if Canvas::of(ui) == Canvas::Upright {
            Self::upright(page::room(ui), players)
        } else {
            Self::wide(page::room(ui), players)
        }
    }

    fn upright(mut room: Rect, players: usize) -> Self {
        let height = players.div_ceil(2) as f32 * (hud::CARD.y + GAP) - GAP;
        let cards = page::cells(cut_top(&mut room, height), players, 2, GAP).collect();
        let clock = cut_top(&mut room, LINE_HEIGHT);
        let mut foot = cut_bottom(&mut room, BUTTON_HEIGHT);
        let menu = cut_left(&mut foot, MENU_WIDTH);
        let half = 0.5 * (foot.width() - GAP);
        let turn = cut_left(&mut foot, half);
        let hint = cut_bottom(&mut room, LINE_HEIGHT);
        let status = cut_bottom(&mut room, LINE_HEIGHT);
        Self { cards, clock, status, hint, menu, turn, confirm: foot, board: room }
    }

    fn wide(mut room: Rect, players: usize) -> Self {
        let mut left = cut_left(&mut room, hud::CARD.x);
        let mut right = cut_right(&mut room, BUTTONS_WIDTH);
        Self {
            cards: (0..players).map(|_| cut_top(&mut left, hud::CARD.y)).collect(),
            clock: cut_top(&mut left, LINE_HEIGHT),
            status: cut_top(&mut room, LINE_HEIGHT),
            hint: cut_bottom(&mut room, LINE_HEIGHT),
            menu: cut_top(&mut right, BUTTON_HEIGHT),
            confirm: cut_bottom(&mut right, BUTTON_HEIGHT),
            turn: cut_bottom(&mut right, BUTTON_HEIGHT),
            board: room,
        }
    }
}

/// `flip` is from 0, in play, to 1, beside the set-up.
pub fn stage(ui: &Ui, players: usize, flip: f32) -> Stage {
    let window = ui::picture(ui);
    let right_of = |width: f32| {
        let left = (ui.max_rect().left() + width).min(0.6 * window.width());
        window.with_min_x(left).shrink2(vec2(0.0, BAR_SHARE * window.height()))
    };
    let in_play =
        if handheld::is_for_fingers(ui) { TouchLayout::new(ui, players).board } else { right_of(hud::WIDTH) };
    let at_rest = SetupPage::new(ui, setup::OPTION_ROWS).map_or(right_of(setup::WIDTH), |page| page.scene);
    Stage { window, free: in_play.lerp_towards(&at_rest, flip) }
}
