//! What a newcomer needs on the play screen: the goal, what each mark means, and what to do next.

use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Ui, Vec2, vec2};

use super::hud::{self, paint};
use crate::party::seek::tuning::THROW_RANGE;
use crate::party::seek::view::{CamperTurn, IllegalCommand, Weapon};
use crate::ui;
use crate::ui::theme::{ACCENT, DANGER, GOOD, TEXT};
use crate::view::seek::board::SeekBoard;
use crate::view::seek::figures::{CROSS, DOT, PAW};

pub(super) const LEGEND_SIZE: Vec2 = vec2(196.0, ROW * (1 + GOAL.len() + LEGEND.len()) as f32 + 16.0);
const PADDING: f32 = 11.0;
const ROW: f32 = 18.0;
const SIZE: f32 = 12.5;

type Icon = fn(&Painter, Pos2);

const GOAL: [&str; 2] = ["Hit it until its courage is 0,", "and hide between hits."];
const LEGEND: [(Icon, &str); 4] = [
    (dot, "You can walk here"),
    (cross, "The Bear sees you here"),
    (paw, "Where it was last seen"),
    (heart, "Its attack takes one"),
];

pub(super) fn show_advice(ui: &Ui, board: &SeekBoard, turn: CamperTurn) {
    let (words, color) = advice(board, turn);
    ui::headline(ui.painter(), ui.max_rect().center_bottom() - vec2(0.0, 55.0), &words, 15.0, color);
}

pub(super) fn show_legend(painter: &Painter, corner: Pos2) {
    ui::plate(painter, Rect::from_min_size(corner, LEGEND_SIZE));
    let mut pen = corner + vec2(PADDING, 16.0);
    ui::text(painter, pen, Align2::LEFT_CENTER, "Drive off the Bear!", 15.0, ACCENT);
    for words in GOAL {
        pen.y += ROW - 1.0;
        ui::text(painter, pen, Align2::LEFT_CENTER, words, SIZE, TEXT);
    }
    pen.y += 4.0;
    for (icon, words) in LEGEND {
        pen.y += ROW;
        icon(painter, pen + vec2(6.0, 0.0));
        ui::text(painter, pen + vec2(19.0, 0.0), Align2::LEFT_CENTER, words, SIZE, TEXT);
    }
}

pub(super) fn advice(board: &SeekBoard, turn: CamperTurn) -> (String, Color32) {
    let view = board.view();
    let own = view.campers[turn.camper].cell;
    let is_seen = board.is_watched(own);
    let (words, color) = match view.weapon() {
        Ok(weapon) => {
            let what = if weapon == Weapon::Stick { "Your stick" } else { "A stone" };
            let [plain, ambush] = [false, true].map(|is_ambush| weapon.harm(is_ambush));
            return match is_seen {
                true => (
                    format!("{what} takes {plain} courage from here, or {ambush} from off the crosses"),
                    ACCENT,
                ),
                false => (format!("It does not see you. {what} takes {ambush} courage: attack!"), ACCENT),
            };
        }
        Err(IllegalCommand::TooFar) if turn.steps_left > 0 => {
            return (
                format!("Get within {THROW_RANGE} cells to throw a stone, or keep off the crosses"),
                TEXT,
            );
        }
        Err(_) if is_seen && turn.steps_left > 0 => {
            ("The Bear sees you! Walk to a dot without a cross", DANGER)
        }
        Err(_) if is_seen => ("The Bear sees you, and may charge when the turn ends", DANGER),
        Err(_) if turn.has_attacked => ("You are hidden. End the turn", GOOD),
        Err(_) if view.bear().is_some() => ("To attack, get a clear view of the Bear", TEXT),
        Err(_) if turn.steps_left == 0 => ("Turn to look about, which is free. Then end the turn", TEXT),
        Err(_) => ("Find the Bear. You see only what is in front of you", TEXT),
    };
    (words.to_owned(), color)
}

fn dot(painter: &Painter, center: Pos2) {
    painter.circle_filled(center, 3.5, paint(DOT));
}

fn cross(painter: &Painter, center: Pos2) {
    for arm in [vec2(4.5, 4.5), vec2(4.5, -4.5)] {
        painter.line_segment([center - arm, center + arm], Stroke::new(2.4, paint(CROSS)));
    }
}

pub(super) fn paw(painter: &Painter, center: Pos2) {
    painter.circle_filled(center + vec2(0.0, 2.6), 3.6, paint(PAW));
    for toe in [vec2(-5.0, -1.4), vec2(-2.0, -4.2), vec2(2.0, -4.2), vec2(5.0, -1.4)] {
        painter.circle_filled(center + toe, 1.7, paint(PAW));
    }
}

fn heart(painter: &Painter, center: Pos2) {
    hud::heart(painter, center, DANGER);
}
