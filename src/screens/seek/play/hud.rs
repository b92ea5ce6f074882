//! The party's hearts and the Bear's courage along the top,
//! and what the camper in turn can still do along the foot.

use egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::layout::PlayLayout;
use super::orders::{self, Order};
use crate::party::seek::tuning::{COURAGE, HEARTS, LAST_ROUND};
use crate::party::seek::view::{CamperTurn, CampersView, SeekOutcome, SeekPhase, Weapon};
use crate::session::Session;
use crate::ui::canvas::Canvas;
use crate::ui::handheld::GAP;
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, CORNER, DANGER, GOOD, INK, MUTED, RAISED, TEXT};
use crate::ui::{self, keys};
use crate::view::seek::figures::{CAMPERS, PAW};
use crate::view::turn_clock::TurnClock;

const HEART_SPACING: f32 = 13.0;
const SMALLEST_NAME: f32 = 11.0;
const FOOT: egui::Vec2 = vec2(730.0, 34.0);

pub struct CamperLabel {
    pub name: String,
    /// Who plays it.
    pub note: &'static str,
}

pub fn verdict(outcome: SeekOutcome) -> (&'static str, Color32) {
    match outcome {
        SeekOutcome::DrivenOff => ("The Bear runs off!", GOOD),
        SeekOutcome::AllDown => ("All campers are down", DANGER),
        SeekOutcome::Draw => ("Dawn breaks: a draw", ACCENT),
    }
}

pub(super) fn paint([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// A camper's colour, from this point rightward. Returns where it ends.
pub fn badge(painter: &Painter, left: Pos2, camper: usize) -> f32 {
    let center = left + vec2(7.0, 0.0);
    painter.circle(center, 7.0, paint(CAMPERS[camper].color), Stroke::new(1.0, INK));
    painter.circle_filled(center - vec2(2.2, 2.4), 1.8, TEXT);
    left.x + 14.0
}

pub fn heart(painter: &Painter, center: Pos2, color: Color32) {
    for side in [-1.0, 1.0] {
        painter.circle_filled(center + vec2(2.8 * side, -2.0), 3.3, color);
    }
    let tip =
        [vec2(-5.6, -0.2), vec2(0.0, -2.0), vec2(5.6, -0.2), vec2(0.0, 6.0)].map(|corner| center + corner);
    painter.add(Shape::convex_polygon(tip.to_vec(), color, Stroke::NONE));
}

fn card(painter: &Painter, rect: Rect, is_in_turn: bool) -> Rect {
    ui::plate(painter, rect);
    if is_in_turn {
        painter.rect_stroke(rect, CORNER, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
    }
    rect.shrink2(vec2(11.0, 13.5))
}

pub(super) fn show_party(
    ui: &Ui,
    layout: &PlayLayout,
    view: &CampersView,
    labels: &[CamperLabel],
    clock: Option<TurnClock>,
) {
    let painter = ui.painter();
    for (index, (camper, label)) in view.campers.iter().zip(labels).enumerate() {
        let rect = layout.card.translate(vec2(index as f32 * (layout.card.width() + GAP), 0.0));
        let is_in_turn = view.turn().is_some_and(|turn| turn.camper == index);
        let inner = card(painter, rect, is_in_turn);
        let name_at = pos2(badge(painter, inner.left_top(), index) + 5.0, inner.top());
        let color = if camper.is_up() { TEXT } else { MUTED };
        let width = rect.right() - 6.0 - name_at.x;
        let size = ui::size_to_fit(painter, &label.name, 15.0, width).max(SMALLEST_NAME);
        ui::fitted_text(painter, name_at, Align2::LEFT_CENTER, &label.name, size, color, width);
        for each in 0..HEARTS {
            let color = if each < camper.hearts { DANGER } else { RAISED };
            heart(painter, inner.left_bottom() + vec2(5.0 + HEART_SPACING * f32::from(each), 1.0), color);
        }
        let note_at = inner.right_bottom() + vec2(2.0, 1.0);
        let note = if camper.is_up() { label.note } else { "down" };
        let size = Canvas::of(ui).legible(10.0);
        if let Some(clock) = clock.filter(|clock| is_in_turn && clock.seat == index) {
            ui::text(painter, note_at, Align2::RIGHT_CENTER, &clock.words(), 13.0, clock.color());
            clock.show_bar(painter, rect);
        } else if keys::width_of(painter, note, size)
            < inner.width() + 1.0 - HEART_SPACING * f32::from(HEARTS)
        {
            ui::text(painter, note_at, Align2::RIGHT_CENTER, note, size, MUTED);
        }
    }
    let inner = card(painter, layout.bear, view.phase == SeekPhase::Bear);
    ui::text(
        painter,
        inner.left_top(),
        Align2::LEFT_CENTER,
        &format!("Bear's courage {}", view.courage),
        14.0,
        TEXT,
    );
    let round = format!("round {}/{LAST_ROUND}", view.round);
    ui::text(painter, inner.right_top(), Align2::RIGHT_CENTER, &round, 11.0, MUTED);
    let bar = Rect::from_center_size(inner.center_bottom(), vec2(inner.width(), 8.0));
    let share = f32::from(view.courage) / f32::from(COURAGE[view.campers.len() - 1]);
    painter.rect_filled(bar, 4, RAISED);
    painter.rect_filled(bar.split_left_right_at_fraction(share).0, 4, paint(PAW));
}

/// Each hint is also a button. Returns the one that was clicked.
pub(super) fn show_orders(
    ui: &Ui,
    session: &Session,
    input: &Input,
    view: &CampersView,
    awaited: Option<CamperTurn>,
    labels: &[CamperLabel],
) -> Option<Order> {
    let painter = ui.painter();
    let center = ui.max_rect().center_bottom() - vec2(0.0, 25.0);
    let Some(turn) = awaited else {
        let words = who_moves(view, labels)?;
        let width = (keys::width_of(painter, &words, 15.0) + 40.0).max(170.0);
        ui::plate(painter, Rect::from_center_size(center, vec2(width, FOOT.y)));
        ui::text(painter, center, Align2::CENTER_CENTER, &words, 15.0, TEXT);
        return None;
    };
    let foot = Rect::from_center_size(center, FOOT);
    ui::plate(painter, foot);
    ui.interact(foot, ui.scope_id().with("foot"), Sense::CLICK);
    let row = Order::HINTED.map(|(order, does)| {
        let does = match order {
            Order::Step(_) => steps_words(turn),
            Order::Attack => attack_words(view, turn),
            _ => does.to_owned(),
        };
        let legend = orders::legend(order, session, input);
        let width = keys::width_of(painter, &format!("{legend}{does}"), 13.0);
        (order, legend, does, width)
    });
    let padding = (foot.width() - row.iter().map(|(.., width)| width).sum::<f32>()) / row.len() as f32;
    let mut left = foot.left();
    let mut clicked = None;
    for (index, (order, legend, does, width)) in row.into_iter().enumerate() {
        let rect = Rect::from_x_y_ranges(left..=left + width + padding, foot.y_range()).shrink(3.0);
        left += width + padding;
        let response = ui.interact(rect, ui.scope_id().with(("order", index)), Sense::CLICK);
        let is_button = !matches!(order, Order::Step(_));
        if (is_button && response.hovered()) || (order == Order::Attack && view.weapon().is_ok()) {
            painter.rect(rect, 9, RAISED, Stroke::new(1.0, ACCENT), StrokeKind::Inside);
        }
        keys::hints(painter, rect.center(), &[(&legend, &does)]);
        clicked = clicked.or((is_button && response.clicked()).then_some(order));
    }
    clicked
}

pub(super) fn who_moves(view: &CampersView, labels: &[CamperLabel]) -> Option<String> {
    match view.phase {
        SeekPhase::Camper(turn) => Some(format!("{} moves", labels[turn.camper].name)),
        SeekPhase::Bear => Some("The Bear moves".to_owned()),
        SeekPhase::Over(_) => None,
    }
}

pub(super) fn steps_words(turn: CamperTurn) -> String {
    format!("{} left", ui::counted(turn.steps_left.into(), "step"))
}

pub(super) fn attack_words(view: &CampersView, turn: CamperTurn) -> String {
    match view.weapon().ok().zip(view.sighting) {
        Some((Weapon::Stick, _)) => "Strike".to_owned(),
        Some((stone, bear)) => format!("Throw, {}%", stone.chance(view.campers[turn.camper].cell, bear.cell)),
        None if turn.has_attacked => "Attacked".to_owned(),
        None => "Attack".to_owned(),
    }
}
