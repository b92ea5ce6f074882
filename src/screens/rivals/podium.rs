//! The end of a cup: the first three drop on to their steps,
//! beside the table of everyone's points.

use egui::{Align2, CornerRadius, Painter, Rect, Ui, UiBuilder, pos2, vec2};

use crate::session::Session;
use crate::store::medals::Medal;
use crate::store::settings::Action;
use crate::ui::canvas::Canvas;
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, INK, MUTED, TEXT};
use crate::ui::{self, fitted_text, keys, medal, text};
use crate::view::cup::Standing;
use crate::view::results::{ordinal, total_points};
use crate::view::table::TableRow;

/// The last marble has come to rest on its step after this long.
pub const CEREMONY_SECONDS: f64 = 2.4;
const WIDTH: f32 = 620.0;
const TABLE_WIDTH: f32 = 250.0;
const HEIGHT: f32 = 214.0;
const MARBLE_RADIUS: f32 = 27.0;
/// For each place.
const STEPS: [(Medal, f32); 3] = [(Medal::Gold, 124.0), (Medal::Silver, 94.0), (Medal::Bronze, 72.0)];
/// How far across the podium the first three stand.
const COLUMNS: [f32; 3] = [1.0, 0.0, 2.0];

/// The `players` have the first seats. `seconds` have passed since it was first shown.
pub fn show(
    ui: &Ui,
    session: &Session,
    input: &Input,
    name: &str,
    standings: &[Standing],
    players: usize,
    seconds: f64,
) -> Option<Action> {
    ui::panel(ui, "podium", Align2::CENTER_CENTER, ui.max_rect().center(), WIDTH, |ui| {
        let canvas = Canvas::of(ui);
        let is_low = canvas == Canvas::Sideways;
        ui::line(ui, name, if is_low { 12.0 } else { 16.0 }, MUTED);
        let words = match standings.iter().find(|standing| standing.seat < players) {
            Some(Standing { points: 0, .. }) | None => "No points this time".to_owned(),
            Some(Standing { place: 1, .. }) if players == 1 => "You win the cup!".to_owned(),
            Some(Standing { place, .. }) if players == 1 => format!("You are {} in the cup", ordinal(*place)),
            Some(Standing { place: 1, .. }) if standings[1].place == 1 => "The cup is shared!".to_owned(),
            Some(Standing { place: 1, entrant, .. }) => format!("{} wins the cup!", entrant.name),
            Some(Standing { place, entrant, .. }) => {
                format!("{} is {} in the cup", entrant.name, ordinal(*place))
            }
        };
        ui::line(ui, &words, if is_low { 24.0 } else { 36.0 }, ACCENT);
        let gap = if is_low { 0.0 } else { 6.0 };
        ui.add_space(gap);
        let room = ui::strip(ui, HEIGHT);
        let has_table = standings.len() > STEPS.len();
        let steps = Rect::from_center_size(room.center(), vec2(WIDTH - TABLE_WIDTH - 28.0, HEIGHT));
        let is_table_beside = has_table && canvas != Canvas::Upright;
        let steps = if is_table_beside { steps.translate(room.min - steps.min) } else { steps };
        for (index, standing) in standings.iter().take(STEPS.len()).enumerate() {
            let width = steps.width() / 3.0;
            let column =
                Rect::from_min_size(steps.min + vec2(COLUMNS[index] * width, 0.0), vec2(width, HEIGHT));
            show_step(
                ui.painter(),
                column.shrink2(vec2(2.0, 0.0)),
                standing,
                standing.seat < players,
                seconds - 0.45 * (2 - index) as f64,
            );
        }
        if is_table_beside {
            show_table(
                &mut ui.new_child(UiBuilder::new().max_rect(room.with_min_x(room.right() - TABLE_WIDTH))),
                standings,
                players,
            );
        } else if has_table {
            show_table(ui, standings, players);
        }
        ui.add_space(gap + 2.0);
        let row = [(Action::Start, "Done"), (Action::Restart, "Race the cup again"), (Action::Back, "Menu")];
        keys::buttons(ui, &session.settings.race_keys, input, &row)
    })
}

/// Its marble has been dropping for `seconds`, if that is positive.
fn show_step(painter: &Painter, column: Rect, standing: &Standing, is_lit: bool, seconds: f64) {
    let (medal, height) = STEPS[standing.place - 1];
    let step = column.with_min_y(column.bottom() - height);
    painter.rect_filled(step, CornerRadius { nw: 10, ne: 10, sw: 3, se: 3 }, medal::color(medal));
    text(
        painter,
        step.center_top() + vec2(0.0, 26.0),
        Align2::CENTER_CENTER,
        &standing.place.to_string(),
        36.0,
        INK,
    );
    let points = ui::counted(standing.points as usize, "point");
    text(painter, step.center_top() + vec2(0.0, 56.0), Align2::CENTER_CENTER, &points, 13.0, INK);
    if seconds > 0.0 {
        let bounce = (36.0 * (-3.5 * seconds).exp() * (7.0 * seconds).cos().abs()) as f32;
        let center = pos2(step.center().x, step.top() - MARBLE_RADIUS - bounce);
        standing.entrant.show_badge(painter, center, MARBLE_RADIUS);
        let color = if is_lit { ACCENT } else { TEXT };
        let over = center - vec2(0.0, MARBLE_RADIUS + 4.0);
        fitted_text(painter, over, Align2::CENTER_BOTTOM, &standing.entrant.name, 16.0, color, step.width());
    }
}

fn show_table(ui: &mut Ui, standings: &[Standing], players: usize) {
    for standing in standings {
        let row = TableRow::of_entrant(standing.place, standing.entrant, standing.seat < players);
        row.show(ui, &[total_points(standing.points)]);
    }
}
