//! The end of a party game: who won, and what each player has to show for it.

use egui::{Align2, Color32, Rect, Ui, vec2};

use crate::net::GameKind;
use crate::net::party::{PartyPlace, PartyResults};
use crate::party::seek::tuning::HEARTS;
use crate::screens::network::calls;
use crate::screens::seek;
use crate::session::Session;
use crate::store::settings::Action;
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, DANGER, MUTED, RAISED, TEXT};
use crate::ui::{self, keys};
use crate::view::maze::characters::CHARACTERS;

const WIDTH: f32 = 400.0;
const ROW_HEIGHT: f32 = 28.0;
/// For the score, at the right of a row.
const SCORE_WIDTH: f32 = 80.0;

/// Returns the button that was pressed.
pub fn show(
    ui: &Ui,
    session: &Session,
    input: &Input,
    results: &PartyResults,
    own_seat: Option<usize>,
) -> Option<Action> {
    let (title, color) = title(results, own_seat);
    let buttons = [
        (Action::Start, if results.is_last { "Menu" } else { "Lobby" }),
        (Action::GiveUp, calls::praise(results.game).words()),
        (Action::Back, "Leave"),
    ];
    ui::panel(ui, "party results", Align2::CENTER_CENTER, ui.max_rect().center(), WIDTH, |ui| {
        ui::line(ui, &format!("{} · game {}", results.game.title(), results.heat), 13.0, MUTED);
        let heading = ui::strip(ui, 34.0);
        ui::label(ui.painter(), heading, &title, 28.0, color);
        for place in &results.places {
            let row = ui::strip(ui, ROW_HEIGHT);
            show_place(ui, row, results.game, place, own_seat == Some(place.seat));
        }
        ui.add_space(6.0);
        keys::buttons(ui, &session.settings.race_keys, input, &buttons)
    })
}

fn title(results: &PartyResults, own_seat: Option<usize>) -> (String, Color32) {
    if let Some((words, color)) = results.outcome.map(seek::verdict) {
        return (words.to_owned(), color);
    }
    match results.places.iter().find(|place| place.has_won) {
        Some(winner) if Some(winner.seat) == own_seat => ("You win!".to_owned(), ACCENT),
        Some(winner) => (format!("{} wins!", winner.name), ACCENT),
        None => ("The game is over".to_owned(), TEXT),
    }
}

fn show_place(ui: &Ui, row: Rect, game: GameKind, place: &PartyPlace, is_own: bool) {
    let painter = ui.painter();
    if is_own {
        painter.rect_filled(row, 8, RAISED.gamma_multiply(0.6));
    }
    let left = row.left_center() + vec2(10.0, 0.0);
    let right = row.right_center() - vec2(10.0, 0.0);
    let color = if is_own { ACCENT } else { TEXT };
    let width = right.x - SCORE_WIDTH - left.x - 28.0;
    ui::fitted_text(painter, left + vec2(28.0, 0.0), Align2::LEFT_CENTER, &place.name, 17.0, color, width);
    if game == GameKind::Maze {
        CHARACTERS[place.seat].draw(painter, left + vec2(10.0, 0.0), 10.0);
        ui::text(
            painter,
            right,
            Align2::RIGHT_CENTER,
            &ui::counted(place.score as usize, "coin"),
            16.0,
            color,
        );
        return;
    }
    seek::badge(painter, left + vec2(3.0, 0.0), place.seat);
    for heart in 0..HEARTS {
        let color = if u32::from(heart) < place.score { DANGER } else { MUTED.gamma_multiply(0.3) };
        seek::heart(painter, right - vec2(16.0 * f32::from(HEARTS - heart) - 8.0, 0.0), color);
    }
}
