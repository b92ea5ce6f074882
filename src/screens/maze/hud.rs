//! What is drawn over a game: a card for each player, what to do next,
//! buttons for the mouse, and the keys.

use egui::{Align2, Color32, Painter, Rect, Stroke, Ui, pos2, vec2};

use super::help;
use super::setup::seat_label;
use crate::party::maze::{MazeCommand, MazePhase, TREASURES_TO_WIN};
use crate::session::Session;
use crate::store::settings::MazeAction;
use crate::ui::input::Input;
use crate::ui::theme::{ACCENT, CORNER, DANGER, MARGIN, MUTED, RAISED, TEXT};
use crate::ui::{self, keys, page};
use crate::view::maze::maze_match::MazeMatch;
use crate::view::maze::motion::MatchMotion;
use crate::view::turn_clock::TurnClock;

/// From the window's left edge to the cards' right one.
pub const WIDTH: f32 = 168.0;
pub const CARD: egui::Vec2 = vec2(WIDTH - MARGIN, 66.0);

/// Thanked while a computer thinks. All are invented.
const SPONSORS: [&str; 10] = [
    "Table-Be-Set: dinner in three words",
    "Bricklebrit Savings: stand well behind",
    "Cudgel & Sack, debt collectors",
    "The Honest Inn: we mind your luggage",
    "Nanny's Leaves: never quite enough",
    "Beanstalk Lifts: the sky is the ground floor",
    "Seven-League Cobblers: walk less",
    "Breadcrumb Maps: mostly still there",
    "Spindle Mattresses: a hundred-year trial",
    "Gingerbread Homes: eat the mortgage",
];

/// Returns whether the menu's button was clicked.
pub fn show(
    ui: &Ui,
    maze: &mut MazeMatch,
    session: &mut Session,
    input: &Input,
    turn_clock: Option<TurnClock>,
) -> bool {
    let room = page::room(ui);
    let painter = ui.painter();
    let mut pen = room.left_top();
    for player in 0..maze.participants.len() {
        card(painter, Rect::from_min_size(pen, CARD), maze, player, turn_clock);
        pen.y += CARD.y + 6.0;
    }
    let clock = time_played(maze);
    ui::text(painter, pen + vec2(0.5 * CARD.x, 12.0), Align2::CENTER_CENTER, &clock, 17.0, MUTED);
    let (words, color) = status(maze);
    ui::headline(
        painter,
        pos2(0.5 * (room.left() + CARD.x + room.right()), room.top() + 10.0),
        &words,
        16.0,
        color,
    );

    let mut foot = room.left_bottom() - vec2(0.0, 42.0);
    let mut button = |label, is_lit| {
        foot.y -= 34.0;
        page::button(ui, Rect::from_min_size(foot, vec2(CARD.x, 29.0)), label, is_lit)
    };
    let is_menu_clicked = button("Menu", false);
    match maze.human_phase() {
        Some(MazePhase::Pushing) => {
            if button("Push it in", true) {
                maze.push(&mut session.audio);
            }
            if button("Turn the spare", false) {
                maze.turn_spare(1);
            }
        }
        Some(MazePhase::Walking) if button("End the turn", true) => maze.queue(MazeCommand::EndTurn),
        _ => {}
    }

    use MazeAction::*;
    let mut row: Vec<(&[MazeAction], &str)> = match maze.human_phase() {
        Some(MazePhase::Pushing) => {
            vec![(&[Left, Right], "Carry"), (&[Up, Down], "Turn"), (&[Confirm], "Push")]
        }
        Some(MazePhase::Walking) => vec![(&[Left, Up, Down, Right], "Walk"), (&[Confirm], "End the turn")],
        _ => vec![(&[TiltUp, TiltDown], "Tilt")],
    };
    row.extend([(&[Orbit][..], "Orbit"), (&[Zoom], "Zoom"), (&[Pause], "Menu")]);
    row.extend((!input.is_pad_in_use).then_some((&[Help][..], "Help")));
    let legends: Vec<_> =
        row.iter().map(|(actions, _)| help::legend(actions, &session.settings.maze_keys, input)).collect();
    let hints: Vec<_> = legends.iter().zip(row).map(|(legend, (_, does))| (legend.as_str(), does)).collect();
    keys::hint_bar(painter, room.center_bottom() - vec2(0.0, 12.0), &hints);
    is_menu_clicked
}

/// Online it counts for no score, and is not shown.
pub fn time_played(maze: &MazeMatch) -> String {
    if maze.relay().is_some() { String::new() } else { clock(maze.played.as_secs()) }
}

pub fn clock(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

pub fn status(maze: &MazeMatch) -> (String, Color32) {
    let participant = &maze.participants[maze.active()];
    let name = participant.name();
    match (maze.refusal, maze.human_phase()) {
        (Some((illegal, _)), _) => (ui::sentence(&illegal.to_string()), DANGER),
        _ if maze.is_scoring() => (format!("{} takes the gold!", participant.subject()), ACCENT),
        (_, Some(MazePhase::Pushing)) => (format!("{name}: push the spare tile in"), TEXT),
        (_, Some(_)) if maze.game.board.reachable(maze.game.here()).contains(maze.game.treasure) => {
            (format!("{name}: the way to the gold is open!"), ACCENT)
        }
        (_, Some(_)) => (format!("{name}: walk, then end the turn"), TEXT),
        _ if maze.relay().is_some() && !matches!(maze.motion, MatchMotion::Deal | MatchMotion::Drop) => {
            (format!("{name} moves"), TEXT)
        }
        _ if matches!(maze.motion, MatchMotion::Deal | MatchMotion::Drop | MatchMotion::Wait) => {
            ("Bricklebrit!".to_owned(), ACCENT)
        }
        _ => (format!("Thanks to {}", SPONSORS[maze.computer_turns % SPONSORS.len()]), TEXT),
    }
}

pub fn card(painter: &Painter, rect: Rect, maze: &MazeMatch, player: usize, turn_clock: Option<TurnClock>) {
    let participant = &maze.participants[player];
    let is_active = player == maze.active();
    ui::plate(painter, rect);
    if is_active {
        painter.rect_stroke(rect, CORNER, Stroke::new(2.0, ACCENT), egui::StrokeKind::Inside);
    }
    participant.character.draw(painter, rect.min + vec2(23.0, 24.0), 13.0);
    let about = if is_active && maze.motion == MatchMotion::Think {
        "Thinking…".to_owned()
    } else {
        participant.note.map_or_else(|| seat_label(participant.seat), ui::sentence)
    };
    let name_at = rect.min + vec2(43.0, 17.0);
    ui::fitted_text(
        painter,
        name_at,
        Align2::LEFT_CENTER,
        participant.name(),
        17.0,
        TEXT,
        rect.width() - 50.0,
    );
    ui::text(painter, rect.min + vec2(43.0, 34.0), Align2::LEFT_CENTER, &about, 11.0, MUTED);
    if let Some(turn_clock) = turn_clock.filter(|turn_clock| is_active && turn_clock.seat == player) {
        let at = rect.right_top() + vec2(-10.0, 34.0);
        ui::text(painter, at, Align2::RIGHT_CENTER, &turn_clock.words(), 14.0, turn_clock.color());
        turn_clock.show_bar(painter, rect);
    }
    for coin in 0..TREASURES_TO_WIN {
        let color = if coin < maze.game.players[player].treasures { ACCENT } else { RAISED };
        painter.circle_filled(rect.min + vec2(16.0 + 13.5 * coin as f32, 52.0), 5.2, color);
    }
}
